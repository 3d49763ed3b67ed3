"""Sumo, the game that `docs/add-a-game.md` builds."""
