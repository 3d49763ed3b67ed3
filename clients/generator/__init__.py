"""Writes the protocol's schema and test vectors, and the types of every client."""
