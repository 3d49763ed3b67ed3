"""Classic Robocode's rules, which `docs/games/tanks.md` states. Angles in here are radians."""
