"""Write a bot for Fracas. `docs/first-bot.md` is the guide; `fracas.tanks` has that game's helpers."""

from fracas.arithmetic import clamp, hypot, random, sign
from fracas.bot import Bot
from fracas.memory import Memory

__all__ = ["Bot", "Memory", "clamp", "hypot", "random", "sign"]
