"""The built-in bots. Each is an ordinary client, and its module's first line describes it."""
