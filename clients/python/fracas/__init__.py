"""Write a bot for Fracas. `docs/first-bot.md` is the guide; `fracas.tanks` has that game's helpers."""

from fracas.arithmetic import clamp, hypot, random, sign
from fracas.arrays import Floats, Ints, floats, ints, several
from fracas.bot import Bot, load_bot, run_bot
from fracas.memory import Memory
from fracas.notes import circle, label, line, log

__all__ = [
    "Bot",
    "Floats",
    "Ints",
    "Memory",
    "circle",
    "clamp",
    "floats",
    "hypot",
    "ints",
    "label",
    "line",
    "load_bot",
    "log",
    "random",
    "run_bot",
    "several",
    "sign",
]
