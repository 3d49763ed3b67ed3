"""Keepers that never pass."""

from fracas_bots.keepaway.scripted import team

bot = team("hold")
