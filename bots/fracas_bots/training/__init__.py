"""Trains bots on the batch core, with no sockets. The only package of the bots that knows the games."""
