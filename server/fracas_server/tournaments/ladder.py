"""The ladder: whoever is there challenges the rival that it would learn most from."""

from collections.abc import Iterable

import numpy as np

from fracas_server.tournaments.ledger import Array, Fixture
from fracas_server.tournaments.ratings import ELO_PER_LOGIT, win_chance
from fracas_server.tournaments.schedule import Group
from fracas_server.tournaments.standings import Table
from fracas_server.tournaments.views import Rating

REST_SECONDS = 5.0  # Between draws.
GUEST_GROUPS = 3  # That one bot can be in at a time, unless it only answers challenges.
_UNRATED = Rating(0, -2000, 2000)


def challenges(
    table: Table, present: Array, eager: Array, under_way: Iterable[Fixture], seats: int
) -> list[Group]:
    """A group for each `eager` bot whose last challenge is over, least certain first."""
    ratings = [row.rating or _UNRATED for row in table.by_entry]
    strengths = np.array([rating.elo for rating in ratings]) / ELO_PER_LOGIT
    doubts = np.array([rating.high - rating.low for rating in ratings]) ** 2
    met = table.pairs.wins + table.pairs.draws + table.pairs.losses
    room, waiting = np.where(eager, GUEST_GROUPS, len(ratings)) * present, set(np.flatnonzero(eager).tolist())

    def book(group: list[int]) -> None:
        room[group] -= 1
        met[np.ix_(group, group)] += seats
        waiting.discard(group[0])

    for fixture in {one.number - one.turn: one for one in under_way}.values():
        book(np.roll(fixture.players, fixture.turn).tolist())
    groups = []
    for player in sorted(waiting, key=lambda player: (-doubts[player], player)):
        chance = win_chance(strengths - strengths[player])
        worth = chance * (1 - chance) * (doubts + doubts[player]) / (1 + met[player])
        free = np.flatnonzero((room > 0) & (np.arange(len(room)) != player))
        if room[player] > 0 and len(free) >= seats - 1:
            book(group := [player, *free[np.argsort(-worth[free], kind="stable")[: seats - 1]].tolist()])
            groups.append(tuple(group))
    return groups
