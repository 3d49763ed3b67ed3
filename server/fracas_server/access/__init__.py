"""Who may join a server, and who may run it."""
