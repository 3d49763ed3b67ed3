"""Plays any number of battles in the same few slots."""

from collections.abc import Iterator, Mapping, Sequence

from fracas import Bot
from fracas_bots.training.contest import Contest

SLOTS = 32  # Enough to share the cost of a call, and few enough to stay in the processor's cache.


class Ring:
    """For one-round battles between bots that have the same code as these."""

    def __init__(self, bots: Sequence[Bot], rules: Mapping[str, object]) -> None:
        self._contest = Contest(bots, range(SLOTS), 1, rules)

    def fight(self, battles: Sequence[tuple[Sequence[Bot], int]]) -> Iterator[tuple[list[float], int]]:
        """Takes the bots and the seed of each battle, and gives the players' scores in it and its ticks."""
        contest, batch = self._contest, self._contest.batch
        for first in range(0, len(battles), SLOTS):
            contest.begin(battles[first : first + SLOTS])
            contest.play_out()
            ticks = batch.matches["tick"].tolist()
            yield from [([one.score for one in batch.scores(slot)], ticks[slot]) for slot in contest.slots]
