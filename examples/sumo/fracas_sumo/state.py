"""What a bout consists of."""

from typing import NamedTuple

import numpy as np

from fracas_jit import Record, Records
from fracas_sumo.declaration import Rules

RING = np.dtype([("radius", "f8"), ("tick", "i8")], align=True)
MOTION = [("x", "f8"), ("y", "f8"), ("vx", "f8"), ("vy", "f8")]
WRESTLER = np.dtype([*MOTION, ("standing", "?"), ("fell", "?"), ("score", "i8"), ("wins", "i8")], align=True)


class Bout(NamedTuple):
    ring: Record
    wrestlers: Records


def create_state(rules: Rules, players: int, slots: int) -> Bout:
    return Bout(np.zeros(slots, RING), np.zeros((slots, players), WRESTLER))
