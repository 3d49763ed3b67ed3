"""Keepers that hold or pass at random."""

from fracas_bots.keepaway.scripted import team

bot = team("random")
