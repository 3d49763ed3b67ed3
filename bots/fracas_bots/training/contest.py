"""Plays compiled bots against each other in this process. A seed gives the same match as over TCP."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
import numpy as np

from fracas import Bot
from fracas.learning import Played
from fracas.packed import PackedPlayer
from fracas_games import lockstep
from fracas_games.batch import Batch, words_of
from fracas_games.chance import seat_seed
from fracas_games.game import find_game
from fracas_games.ranks import set_ranks
from fracas_jit import Records, compile_function
from fracas_protocol.messages import End, PlayerResult, Start

_numbers = itertools.count()
_ready: dict[object, Callable[..., Any]] = {}


def sort_by_player(news: Records, owners: Records, places: Records, counts: Records) -> None:
    for player in range(len(counts)):
        counts[player] = 0
    for place in news:
        player = owners[place % len(owners)]
        places[player, counts[player]] = place
        counts[player] += 1


def hand_in(desk: lockstep.Desk, place_of_label: Records, rows: Records, count: int) -> None:
    """`rows` are (label, tick, order)."""
    for index in range(count):
        lockstep.submit(desk, place_of_label[rows[index, 0]], rows[index, 1], rows[index, 2:])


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
        self.batch = batch = Batch(game, game.make_rules(rules or {}), len(bots))
        self.seeds, self.rounds = seeds, rounds
        self._names = [f"player {you}" for you in range(len(bots))]
        self._owners = np.array([seat.player for seat in batch.seating])
        members = np.bincount(self._owners).tolist()
        self.players = [
            PackedPlayer(bot, len(seeds) * count) for bot, count in zip(bots, members, strict=True)
        ]
        # A player's seats are labelled from 1, in the order that they are opened.
        self._places_by_label: list[list[int]] = [[-1] for _ in bots]
        self._starts: dict[int, list[Start]] = {}
        self.slots = [self._open(seed) for seed in seeds]

        self._places = np.zeros((len(bots), batch.seats.size), np.int64)
        self._counts = np.zeros(len(bots), np.int64)
        self._sides = [
            (player, self._places[you], np.array(self._places_by_label[you]), words_of(player.orders))
            for you, player in enumerate(self.players)
        ]
        self._sort = _compiled(sort_by_player, self._counts, self._owners, self._places, self._counts)
        self._hand_in = _compiled(hand_in, batch.desk, *self._sides[0][2:], 0)

    def _open(self, seed: int) -> int:
        batch, match = self.batch, f"contest-{next(_numbers)}"
        labels = []
        for seat in batch.seating:
            labels.append(len(self._places_by_label[seat.player]))
            self._places_by_label[seat.player].append(-1)
        slot = batch.open(seed, labels)
        self._starts[slot] = []
        rules = msgspec.to_builtins(batch.rules)
        for index, (label, (you, role, number)) in enumerate(zip(labels, batch.seating, strict=True)):
            self._places_by_label[you][label] = slot * len(labels) + index
            own_seed = seat_seed(seed, index)
            start = Start(
                label, match, batch.game.name, you, self._names, self.rounds, own_seed, 0, rules, role, number
            )
            self.players[you].start(start)
            self._starts[slot].append(start)
        return slot

    def step(self) -> bool:
        """Advance every match by a tick. Tells whether any is still playing."""
        batch = self.batch
        news, ended, unattended = batch.advance()
        self._sort(news, self._owners, self._places, self._counts)
        for (player, places, by_label, orders), count in zip(self._sides, self._counts.tolist(), strict=True):
            if count:
                views, lists = batch.observe(places[:count])
                self._hand_in(batch.desk, by_label, orders, player.play(views, tuple(lists)))
        for slot in ended.tolist():
            if batch.matches["round"][slot] + 1 < self.rounds:
                batch.next_round(slot)
        return len(news) > 0 or unattended

    def play(self) -> list[Played]:
        while self.step():
            pass
        return [self._finish(slot, seed) for slot, seed in zip(self.slots, self.seeds, strict=True)]

    def _finish(self, slot: int, seed: int) -> Played:
        results = [
            PlayerResult(name, score, wins, "ok", 0, stats)
            for name, (score, wins, stats) in zip(self._names, self.batch.scores(slot), strict=True)
        ]
        set_ranks(results)
        for start in self._starts[slot]:
            self.players[start.you].end(End(start.seat, results))
        return Played(self._starts[slot][0].match, seed, int(self.batch.matches["tick"][slot]), results)

    @property
    def ticks(self) -> int:
        return int(self.batch.matches["tick"].sum())


def _compiled(function: Callable[..., Any], *example: object) -> Callable[..., Any]:
    """The types of these functions' arguments are the same in every game."""
    if function not in _ready:
        _ready[function] = compile_function(function, example, subject="training")
    return _ready[function]
