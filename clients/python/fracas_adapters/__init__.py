"""Run other systems' bots unchanged. Each adapter is just a client.

An entry point `PREFIX = "MODULE"` in the group `fracas.adapters.GAME` makes the BOT `PREFIX:PATH` run
`python -m MODULE COMMAND...`, where the command starts the program at PATH, or is PATH if that is a folder.
"""
