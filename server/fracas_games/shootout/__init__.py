"""Penalty kicks. `docs/games/shootout.md` has the rules."""
