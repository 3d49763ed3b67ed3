"""Checks a compiled bot's every order against the same bot run as plain Python."""

from msgspec import inspect

from fracas_protocol.layout import bare
from fracas_protocol.messages import RoundEnd, Tick
from fracas_protocol.records import packer, reader, writer


class Twins:
    """Give it a new Contest and a player's index, play, and see how many orders were `checked`."""

    def __init__(self, contest, player=0):
        self.contest, self.player, compiled = contest, player, contest.players[player]
        self.compiled, self.plain = compiled, compiled.bot.player(1, packed=False)
        self.step_contest, contest.step = contest.step, self.step
        for memory in compiled.memories.values():
            self.plain.start(memory.start)
        layout, view = compiled.bot.declaration.layout, inspect.type_info(compiled.bot.declaration.view)
        self.read_view = reader(layout.view, view, "view")
        declared = {field.name: bare(field.type)[0] for field in view.fields}
        self.rows = [
            (packer(row), reader(row, declared[name].item_type)) for name, row in layout.lists.items()
        ]
        self.view_format, self.pack_order = packer(layout.view), writer(layout.order, "seat", "tick", "order")
        self.checked = 0

    def step(self, ticks=1):
        playing = self.step_contest(1)
        views, records = self.contest.last_views(self.player)
        lists = [
            list(map(read, row_format.iter_unpack(rows.tobytes())))
            for rows, (row_format, read) in zip(records, self.rows, strict=True)
        ]
        plain = []
        for row in self.view_format.iter_unpack(views.tobytes()):
            (seat, tick, round, final), view = row[:4], self.read_view(row, *lists)
            plain.append(RoundEnd(seat, round, view) if final else Tick(seat, tick, round, view))
        expected = [self.pack_order(act.seat, act.tick, act.order) for act in self.plain.answer(plain)]
        assert self.compiled.orders[: len(expected)].tobytes() == b"".join(expected), plain
        self.checked += len(expected)
        return playing
