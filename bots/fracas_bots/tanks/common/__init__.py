"""What several of the built-in tanks share."""
