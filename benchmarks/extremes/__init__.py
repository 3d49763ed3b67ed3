"""Plays random and extreme rules and orders with every index checked. See `docs/robustness-input.md`."""
