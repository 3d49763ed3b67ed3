"""Runs a bot or a team that was written for Robocode Tank Royale."""
