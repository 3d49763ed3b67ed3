"""Refuses a match whose arena has no room for its robots. A kernel could not say so."""

import functools

import numpy as np

from fracas_games.chance import STREAM
from fracas_games.rtb.constants import constants
from fracas_games.rtb.placing import place_robots
from fracas_games.rtb.state import Battle, empty_state
from fracas_jit import Records, compile_function
from fracas_jit.rows import row_of
from fracas_protocol.errors import FracasError
from fracas_protocol.rtb import DECLARATION, Rules

_ATTEMPTS = 5


def create_state(rules: Rules, players: int, slots: int) -> Battle:
    sizes = Rules(arena=rules.arena, arena_scale=rules.arena_scale, robot_radius=rules.robot_radius)
    if not _has_room(sizes, players):
        raise FracasError(
            f"The arena has no room for {players} robots. Check its boundary and exclusion points, "
            "or raise the rule `arena_scale`."
        )
    return empty_state(rules, players, slots)


@functools.lru_cache(256)
def _has_room(rules: Rules, players: int) -> bool:
    if rules == Rules() and players <= 32:  # Known to fit, and most matches then compile nothing here.
        return True
    arguments = (empty_state(rules, players, 1), constants(rules), np.zeros(1, STREAM))
    trial = compile_function(_trial, arguments, subject="the arenas of rtb", codes=DECLARATION.codes)
    return bool(trial(*arguments))


def _trial(state: Battle, rules: Records, streams: Records) -> bool:
    return place_robots(row_of(state, 0), rules[0], streams, _ATTEMPTS)
