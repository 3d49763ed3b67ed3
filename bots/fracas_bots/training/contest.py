"""Plays compiled bots against each other in this process. A seed gives the same match as over TCP."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec

from fracas import Bot
from fracas.learning import Played
from fracas.packed import PackedPlayer
from fracas_bots.training.loop import Loop
from fracas_games.batch import Batch, Views
from fracas_games.chance import seat_seed
from fracas_games.game import find_game
from fracas_games.ranks import set_ranks
from fracas_protocol.messages import End, Start

_VIEWS_AT_ONCE = 5000  # Compiled code does not notice Ctrl-C.
_numbers = itertools.count()


class Contest:
    """One match for each seed, all at once, with one bot for each player."""

    def __init__(
        self,
        bots: Sequence[Bot],
        seeds: Sequence[int],
        rounds: int = 1,
        rules: Mapping[str, object] | None = None,
    ) -> None:
        game = find_game(bots[0].game_name)
        self.batch = batch = Batch(game, game.make_rules(rules or {}), len(bots), len(seeds))
        self.rounds, self._plain_rules = rounds, msgspec.to_builtins(batch.rules)
        self._names = [f"player {you}" for you in range(len(bots))]
        owners = [seat.player for seat in batch.seating]
        self.players = [
            PackedPlayer(bots[you], len(seeds) * count) for you, count in sorted(Counter(owners).items())
        ]
        self._loop = Loop(batch, [player.side for player in self.players], owners)
        self.slots: list[int] = []
        self.begin([(bots, seed) for seed in seeds])

    def begin(self, matches: Sequence[tuple[Sequence[Bot], int]]) -> None:
        """Start afresh with these bots and seeds: no more than at first, and bots that have the same code."""
        batch = self.batch
        while self.slots:  # So they open in order again.
            batch.close(self.slots.pop())
        for player in self.players:
            player.memories.clear()
        self.seeds, self._starts = [seed for _, seed in matches], []
        self._ended: list[int] = []
        for slot, (bots, seed) in enumerate(matches):
            self.slots.append(batch.open(seed, self._loop.labels[slot]))
            self._starts.append(self._starts_of(slot, seed))
            for start in self._starts[slot]:
                self.players[start.you].bot = bots[start.you]
                self.players[start.you].start(start)

    def step(self, ticks: int = 1) -> bool:
        """Advance every match by that many at most. Tells whether any is still playing."""
        batch = self.batch
        for slot in self._ended:
            if batch.matches["round"][slot] + 1 < self.rounds:
                batch.next_round(slot)
        moved, self._ended = self._loop.play(ticks)
        return moved

    def play_out(self) -> None:
        ticks = max(_VIEWS_AT_ONCE // self.batch.seats.size, 1)
        while self.step(ticks):
            pass

    def play(self) -> list[Played]:
        """Play out the matches, and tell the bots how they ended."""
        self.play_out()
        return list(map(self._finish, self.slots))

    def last_views(self, player: int) -> Views:
        """What it sensed in the latest tick. Its `orders` begin with its answers."""
        return self.batch.observe(self._loop.last_shown(player))

    @property
    def ticks(self) -> int:
        return int(self.batch.matches["tick"].sum())

    def _starts_of(self, slot: int, seed: int) -> list[Start]:
        match, game = f"contest-{next(_numbers)}", self.batch.game.name
        seats = enumerate(zip(self._loop.labels[slot], self.batch.seating, strict=True))
        names, rounds, rules = self._names, self.rounds, self._plain_rules
        return [
            Start(label, match, game, you, names, rounds, seat_seed(seed, seat), 0, rules, role, number)
            for seat, (label, (you, role, number)) in seats
        ]

    def _finish(self, slot: int) -> Played:
        results = self.batch.results(slot, self._names)
        set_ranks(results)
        for start in self._starts[slot]:
            self.players[start.you].end(End(start.seat, results))
        return Played(
            self._starts[slot][0].match, self.seeds[slot], int(self.batch.matches["tick"][slot]), results
        )
