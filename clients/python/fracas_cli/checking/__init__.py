"""Puts a bot through the protocol, for `fracas check`."""
