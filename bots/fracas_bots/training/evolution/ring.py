"""Plays battles from the first tick to the last in one compiled call."""

from collections.abc import Iterator, Mapping, Sequence

from fracas import Bot
from fracas_bots.training.contest import Contest
from fracas_bots.training.loop import Loop, answer, loop_of, move_on, side_of
from fracas_jit import compile_function

SLOTS = 32  # Enough to share the cost of a call, and few enough to stay in the processor's cache.


def play_out(loop: Loop) -> None:
    while True:
        moved, told = move_on(loop)
        if not moved:
            return
        answer(loop, told)


class Ring(Contest):
    """For any number of one-round battles between bots that have the same code as these."""

    def __init__(self, bots: Sequence[Bot], rules: Mapping[str, object]) -> None:
        super().__init__(bots, range(SLOTS), 1, rules)
        self._by_label = [by_label for _, _, by_label, _ in self._sides]
        sides = [side_of(player._play_all, player._own, by_label) for player, _, by_label, _ in self._sides]
        self._loop = loop_of(self.batch, sides, self._owners.tolist())
        self._play_out = compile_function(play_out, (self._loop,), subject="the ring")

    def fight(self, battles: Sequence[tuple[Sequence[Bot], int]]) -> Iterator[tuple[list[float], int]]:
        """Takes the bots and the seed of each battle, and gives the players' scores in it and its ticks."""
        for first in range(0, len(battles), SLOTS):
            self._seat(battles[first : first + SLOTS])
            self._play_out(self._loop)
            ticks = self.batch.matches["tick"].tolist()
            yield from [([one.score for one in self.batch.scores(slot)], ticks[slot]) for slot in self.slots]

    def _seat(self, battles: Sequence[tuple[Sequence[Bot], int]]) -> None:
        while self.slots:
            self.batch.close(self.slots.pop())
        for player, places in zip(self.players, self._places_by_label, strict=True):
            player.memories.clear()
            del places[1:]
        for bots, seed in battles:
            for player, bot in zip(self.players, bots, strict=True):
                player.bot = bot
            self.slots.append(self._open(seed))
        for array, places in zip(self._by_label, self._places_by_label, strict=True):
            array[: len(places)] = places
