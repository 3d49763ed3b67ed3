"""Reads and writes packed records from nothing but the layout that a server announces."""

import struct

ABSENT = b"\xff" * 8


def read_views(layout, ticks):
    """The records of a `ticks` message, as dictionaries. Fails on dirty padding."""
    lists = {name: _rows(row, ticks["lists"][name], {}) for name, row in layout["lists"].items()}
    return _rows(layout["view"], ticks["views"], lists)


def _rows(field, data, lists):
    size = field.get("size", 8)
    assert len(data) % size == 0
    return [_read(field, data[at : at + size], lists) for at in range(0, len(data), size)]


def _read(field, data, lists):
    if field.get("optional") and data == ABSENT:
        return None
    match field["type"]:
        case "record":
            return {one["name"]: _read(one, data[_extent(one)], lists) for one in field["fields"]}
        case "span":
            start, count = struct.unpack("<qq", data)
            assert start + count <= len(lists[field["name"]])
            return lists[field["name"]][start : start + count]
        case "text":
            return data.rstrip(b"\0").decode(errors="replace")
        case "bool":
            return {0: False, 1: True}[int.from_bytes(data, "little")]
        case "enum":
            words = {code: word for word, code in field["values"].items()}
            return words.get(int.from_bytes(data, "little"))
    return struct.unpack("<d" if field["type"] == "f64" else "<q", data)[0]


def _extent(field):
    return slice(field.get("offset", 0), field.get("offset", 0) + field.get("size", 8))


def write_order(layout, view, **order):
    """The record that answers a view. A value given as bytes goes in as it is."""
    return _write(layout["order"], {"seat": view["seat"], "tick": view["tick"], "order": order})


def _write(field, value):
    if isinstance(value, bytes):
        return value.ljust(field.get("size", 8), b"\0")
    if value is None:
        return ABSENT if field.get("optional") else bytes(field.get("size", 8))
    match field["type"]:
        case "record":
            return b"".join(_write(one, value.get(one["name"])) for one in field["fields"])
        case "text":
            return _write(field, value.encode())
        case "enum":
            value = field["values"][value]
    return struct.pack("<d" if field["type"] == "f64" else "<q", value)


class PackedBot:
    """Wraps a RawBot whose hello asked for packed seats in one game."""

    def __init__(self, bot):
        self.bot = bot
        ((self.game, self.layout),) = bot.welcome["layouts"].items()
        self.views = []

    async def next_views(self):
        return read_views(self.layout, await self.bot.skip_to("ticks"))

    def send(self, *records):
        self.bot.send({"type": "acts", "game": self.game, "orders": b"".join(records)})

    def act(self, view, **order):
        self.send(write_order(self.layout, view, **order))

    async def play(self, tactics, seats=1):
        while len(self.bot.seen("end")) < seats:
            while (message := await self.bot.receive())["type"] != "end":
                views = read_views(self.layout, message) if message["type"] == "ticks" else []
                self.views += views
                if asked := [view for view in views if not view["final"]]:
                    self.send(*(write_order(self.layout, view, **tactics(view)) for view in asked))
