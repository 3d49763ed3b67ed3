"""Recording matches, keeping the recordings, and reading them. `docs/replays.md` has the format."""
