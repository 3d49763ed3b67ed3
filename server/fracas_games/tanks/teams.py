"""Who fields how many tanks. A lone tank is a team of one."""

import functools
from collections.abc import Sequence

import numpy as np
from msgspec import structs

from fracas_games.game import Seat
from fracas_jit import Records
from fracas_protocol.errors import FracasError
from fracas_protocol.tanks import MAX_TANKS, Rules

CONSTANTS = np.dtype(
    [
        *((name, "i8") for name in ("width", "height", "inactivity_ticks")),
        ("gun_cooling", "f8"),
        ("team_sizes", "i8", (MAX_TANKS,)),
    ],
    align=True,
)


def _listed(rules: Rules) -> list[int]:
    return [int(size) for size in rules.teams.split(",")] if rules.teams else []


def team_sizes(rules: Rules, players: int) -> list[int]:
    """By player. Those whom `teams` does not reach have `team_size`."""
    return (_listed(rules) + [rules.team_size] * players)[:players]


def has_teams(rules: Rules) -> bool:
    return max(team_sizes(rules, MAX_TANKS)) > 1


def with_team_sizes(rules: Rules, own_sizes: Sequence[int]) -> Rules:
    sizes = (own or usual for own, usual in zip(own_sizes, team_sizes(rules, len(own_sizes)), strict=True))
    return structs.replace(rules, teams=",".join(map(str, sizes)))


def seating(rules: Rules, players: int) -> list[Seat]:
    sizes = team_sizes(rules, players)
    if len(_listed(rules)) > players:
        raise FracasError(f"The rule `teams` lists {len(_listed(rules))} teams for {players} bots.")
    if sum(sizes) > MAX_TANKS:
        raise FracasError(f"A match holds {MAX_TANKS} tanks at most, and these teams have {sum(sizes)}.")
    if max(sizes) == 1:
        return [Seat(player) for player in range(players)]
    return [
        Seat(player, "leader" if number == 1 and size > 1 else "tank", number)
        for player, size in enumerate(sizes)
        for number in range(1, size + 1)
    ]


@functools.lru_cache(256)
def constants(rules: Rules) -> Records:
    """An array of the one record that kernels get as their rules."""
    numbers = (rules.width, rules.height, rules.inactivity_ticks, rules.gun_cooling)
    return np.array([(*numbers, team_sizes(rules, MAX_TANKS))], CONSTANTS)
