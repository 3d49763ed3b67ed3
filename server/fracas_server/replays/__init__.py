"""Recording matches, keeping the recordings, and reading them. `docs/formats.md` has the format."""
