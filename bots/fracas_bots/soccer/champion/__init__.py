"""The strongest built-in team. `team` has a cycle from start to end."""
