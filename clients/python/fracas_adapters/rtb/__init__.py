"""Runs a robot that was written for the original RealTimeBattle server."""
