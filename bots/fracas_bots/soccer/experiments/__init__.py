"""Experiments in soccer and keepaway, for `fracas reproduce`."""
