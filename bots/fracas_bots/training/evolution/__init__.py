"""Genetic programming, for any game that has a `Species`. See `docs/learners/genetic.md`."""
