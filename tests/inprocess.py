"""Plays compiled bots against each other on the batch core, with no sockets."""

import numpy as np

from fracas_games.batch import Batch
from fracas_games.chance import seat_seed
from fracas_games.game import find_game
from fracas_protocol.layout import dtype
from fracas_protocol.messages import Start, Ticks


class Contest:
    """One match for each seed, all at once, with one bot on each side."""

    def __init__(self, bots, seeds, rounds=1, **rules):
        game = find_game(bots[0].game_name)
        self.batch = Batch(game, game.make_rules(rules), len(bots))
        self.players = [bot.player(len(seeds), packed=True) for bot in bots]
        self.rounds = rounds
        self.slots = []
        for label, seed in enumerate(seeds, 1):
            self.slots.append(self.batch.open(seed, [label] * len(bots)))
            for you, player in enumerate(self.players):
                player.start(
                    Start(label, "", game.name, you, [""] * len(bots), rounds, seat_seed(seed, you), 0, rules)
                )
        self.order_type = dtype(game.declaration.layout.order)
        self.list_names = list(game.declaration.layout.lists)

    def step(self):
        """Advance every match by a tick. Tells whether any is still playing."""
        batch = self.batch
        news, ended, _ = batch.advance()
        sides = news % len(self.players)
        for side, player in enumerate(self.players):
            places = news[sides == side]
            views, lists = batch.observe(places)
            ticks = Ticks(batch.game.name, views.data, dict(zip(self.list_names, lists, strict=True)))
            for acts in player.answer([ticks]):
                batch.submit(places[~views["final"]], np.frombuffer(bytearray(acts.orders), self.order_type))
        for slot in ended.tolist():
            if batch.matches["round"][slot] + 1 < self.rounds:
                batch.next_round(slot)
        return len(news) > 0

    def play(self):
        """The players' scores in each match."""
        while self.step():
            pass
        return [self.batch.scores(slot) for slot in self.slots]

    @property
    def ticks(self):
        return int(self.batch.matches["tick"].sum())
