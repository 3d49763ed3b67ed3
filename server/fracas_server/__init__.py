"""The network around the batch core: connections, clocks, bots' processes, the lobby and tournaments."""
