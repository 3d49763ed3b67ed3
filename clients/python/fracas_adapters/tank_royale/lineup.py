"""Tank Royale numbers all the tanks of a match from 1."""

import itertools

import msgspec

from fracas_protocol.messages import Start
from fracas_protocol.tanks import Rules


class Lineup:
    """A tank's id is `before[player] + number`."""

    def __init__(self, start: Start) -> None:
        self.start, self.rules = start, msgspec.convert(start.rules, Rules)
        listed = [int(size) for size in self.rules.teams.split(",") if size]
        self.sizes = sizes = (listed + [self.rules.team_size] * len(start.players))[: len(start.players)]
        *self.before, self.tanks = itertools.accumulate(sizes, initial=0)
        first = self.before[start.you] + 1
        self.my_id = first + (start.number or 1) - 1
        self.teammate_ids = [one for one in range(first, first + sizes[start.you]) if one != self.my_id]
