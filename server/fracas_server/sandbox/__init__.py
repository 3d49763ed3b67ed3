"""Builds and runs submitted code under bubblewrap. `docs/sandbox.md` says what holds, and how."""
