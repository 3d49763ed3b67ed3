"""Plays matches on the workers of a Dask scheduler. It needs the `cluster` extra."""
