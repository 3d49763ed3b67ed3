"""A game's records as messages, and the other way round."""

import functools
import struct
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec import inspect

from fracas_protocol.codec import Codec
from fracas_protocol.declaration import Declaration
from fracas_protocol.errors import explain
from fracas_protocol.layout import WORD_SIZE, leaves
from fracas_protocol.messages import RoundEnd, Tick
from fracas_protocol.records import packer, reader, writer


class BadOrder(Exception):
    pass


class Wire:
    def __init__(self, declaration: Declaration) -> None:
        self.declaration = declaration
        layout, view = declaration.layout, inspect.type_info(declaration.view)
        assert isinstance(view, inspect.StructType)
        self._unpack_views = packer(layout.view).iter_unpack
        self._read_view = reader(layout.view, view, "view")
        items: dict[str, Any] = {field.name: getattr(field.type, "type", field.type) for field in view.fields}
        self._lists = [
            (packer(row).iter_unpack, reader(row, items[name].item_type))
            for name, row in layout.lists.items()
        ]
        self.list_names = list(layout.lists)
        self.order_size = layout.order.size
        self.pack_order = writer(layout.order, "seat", "tick", "order")
        self.empty_order = declaration.order()
        self._order_fields = {at // WORD_SIZE: leaf for at, leaf in leaves(layout.order.fields[-1])}
        self._decoders: dict[type[Codec], Callable[[Any], Any]] = {}

    def messages(self, views: memoryview, lists: list[memoryview]) -> Iterator[object]:
        """A `tick` or a `round_end` for each view record."""
        rows = [
            list(map(read, unpack(data))) if data else []
            for (unpack, read), data in zip(self._lists, lists, strict=True)
        ]
        read_view = self._read_view
        for row in self._unpack_views(views):
            if row[3]:
                yield RoundEnd(row[0], row[2], read_view(row, *rows))
            else:
                yield Tick(row[0], row[1], row[2], read_view(row, *rows))

    def read_order(self, codec: Codec, order: object) -> Any:
        """`order` is still encoded, or else made of plain values. Raises BadOrder."""
        try:
            if type(order) is msgspec.Raw:
                decode = self._decoders.get(type(codec))
                if decode is None:
                    decode = self._decoders[type(codec)] = codec.decoder(self.declaration.order)
                return decode(order)
            return msgspec.convert(order, self.declaration.order)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            fields = ", ".join(self.declaration.order.__struct_fields__)
            raise BadOrder(f"{explain(error)}. An order is an object with any of: {fields}") from None

    def order_record(self, codec: Codec, seat: int, tick: int, order: object) -> bytes:
        try:
            return self.pack_order(seat, tick, self.read_order(codec, order))
        except (struct.error, UnicodeError) as error:  # An integer past 64 bits, or half a surrogate pair.
            raise BadOrder(explain(error)) from None

    def invalid_word(self, word: int) -> str:
        """What is wrong with an order record whose word of that index failed its check."""
        field = self._order_fields[word]
        wanted = f"one of {field.values}" if field.type == "enum" else "a finite number"
        return f"`{field.name}` must be {wanted}"


wire_of = functools.cache(Wire)
