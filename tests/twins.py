"""Checks a compiled bot's every order against the same bot run as plain Python."""

from msgspec import inspect

from fracas_protocol.layout import bare
from fracas_protocol.messages import RoundEnd, Tick
from fracas_protocol.records import packer, reader, writer


class Twins:
    """Give it each of a new Contest's players, play, and see how many orders were `checked`."""

    def __init__(self, compiled):
        self.compiled, self.plain = compiled, compiled.bot.player(1, packed=False)
        self.play_compiled, compiled.play = compiled.play, self.play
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

    def play(self, views, records):
        lists = [
            list(map(read, row_format.iter_unpack(rows.tobytes())))
            for rows, (row_format, read) in zip(records, self.rows, strict=True)
        ]
        plain = []
        for row in self.view_format.iter_unpack(views.tobytes()):
            (seat, tick, round, final), view = row[:4], self.read_view(row, *lists)
            plain.append(RoundEnd(seat, round, view) if final else Tick(seat, tick, round, view))
        expected = [self.pack_order(act.seat, act.tick, act.order) for act in self.plain.answer(plain)]
        count = self.play_compiled(views, records)
        assert self.compiled.orders[:count].tobytes() == b"".join(expected), plain
        self.checked += count
        return count
