"""Learns by SARSA to scan, aim, fire and move at once, or one skill: `task=still`, `moving` or `evade`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from fracas import Bot, tanks
from fracas.learning import Course, Played
from fracas_bots.tanks.common.measures import hit_rate
from fracas_bots.tanks.sarsa.tactics import Memory, round_end, tick
from fracas_protocol.errors import unknown


def share_dodged(played: Played, place: int) -> float:
    return 1 - hit_rate(played, 1 - place)


@dataclass
class Fight(Memory):
    kind: ClassVar[str] = "sarsa fight"
    shipped: ClassVar[Path | None] = Path(__file__).with_name("fight.npz")
    course: ClassVar[Course] = Course(("crazy", "track-fire", "walls", "spinbot", "tracker"), 100, 10)


@dataclass
class Still(Memory):
    kind: ClassVar[str] = "sarsa still"
    course: ClassVar[Course] = Course(("sitting-duck",), 10, 3, measure="hit rate", read=hit_rate)


@dataclass
class Moving(Memory):
    kind: ClassVar[str] = "sarsa moving"
    course: ClassVar[Course] = Course(("creeper:rest=60",), 15, 10, measure="hit rate", read=hit_rate)


@dataclass
class Evade(Memory):
    kind: ClassVar[str] = "sarsa evade"
    course: ClassVar[Course] = Course(("track-fire",), 45, 10, measure="share dodged", read=share_dodged)


MEMORIES: dict[str, type[Memory]] = {"fight": Fight, "still": Still, "moving": Moving, "evade": Evade}
DEFAULTS: dict[str, dict[str, object]] = {
    "fight": {"n": 30, "rate": 0.002, "recall": 8, "lead": "arc", "power": 2, "learning": False},
    "still": {"n": 100, "gamma": 0.99, "epsilon": 0.2, "rate": 0.001, "shift": False},
    "moving": {"n": 500, "gamma": 0.9, "epsilon": 0.15, "rate": 0.0005, "recall": 0},
    # The case study's step is a whole move of 8 ticks, so its gamma of 0.9 is about 0.99 a tick.
    "evade": {"n": 100, "gamma": 0.99, "epsilon": 0.15, "rate": 0.0001, "recall": 0},
}


def bot(options: Mapping[str, object]) -> Bot:
    task = str(options.get("task", "fight")).lower()
    if task not in MEMORIES:
        raise unknown("task", task, MEMORIES)
    defaults = DEFAULTS[task] | {"task": task}
    return tanks.bot(tick, MEMORIES[task], round_end=round_end, compiled=True, options=defaults)
