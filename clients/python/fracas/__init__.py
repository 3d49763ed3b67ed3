"""Write a bot for Fracas. `docs/first-bot.md` is the guide; `fracas.tanks` has that game's helpers."""

from fracas.arithmetic import clamp, hypot, random, sign
from fracas.bot import Bot
from fracas.memory import Memory
from fracas.notes import circle, label, line, log

__all__ = ["Bot", "Memory", "circle", "clamp", "hypot", "label", "line", "log", "random", "sign"]
