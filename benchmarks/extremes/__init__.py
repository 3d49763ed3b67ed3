"""Plays random and extreme rules and orders with every index checked. See `docs/bad-input.md`."""
