"""Robots whose program is a tree, as genetic programming makes them. See `docs/learners/genetic.md`."""
