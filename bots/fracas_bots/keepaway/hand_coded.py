"""Keepers that hold until a taker is near, and then pass to a teammate that is open."""

from fracas_bots.keepaway.scripted import team

bot = team("hand-coded")
