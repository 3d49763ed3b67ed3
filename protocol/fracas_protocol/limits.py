"""The limits that an order's declaration sets on its text and numbers, for orders that come packed.

Plain orders meet them in the decoder, and the batch core checks only what any record must satisfy.
"""

import functools
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from fracas_protocol.declaration import Declaration
from fracas_protocol.layout import Field, bare
from fracas_protocol.records import packer, writer

_LIMITS = ("gt", "ge", "lt", "le", "multiple_of", "max_length")


class Limit(NamedTuple):
    field: Field
    offset: int  # In an order record.
    declared: Any
    default: bytes
    column: struct.Struct  # Picks the field out of an order record.

    def is_unused(self, records: bytes) -> bool:
        """Whether all of them leave the field out, which is far quicker to tell than their faults."""
        return set(self.column.iter_unpack(records)) <= {(self.default,)}

    def fault(self, record: bytes) -> str | None:
        raw = record[self.offset : self.offset + self.field.size]
        if raw == self.default or (self.field.optional and raw == b"\xff" * len(raw)):
            return None
        try:
            value = (
                raw.rstrip(b"\0").decode() if self.field.type == "text" else packer(self.field).unpack(raw)[0]
            )
            msgspec.convert(value, self.declared)
        except (UnicodeError, msgspec.ValidationError) as error:
            return f"{error} for `{self.field.name}`"
        return None


@functools.cache
def limits_of(declaration: Declaration) -> list[Limit]:
    layout = declaration.layout.order
    empty = writer(layout, "seat", "tick", "order")(0, 0, declaration.order())

    def find(part: Any, record: Field, base: int) -> Iterator[Limit]:
        for declared, field in zip(msgspec.structs.fields(part), record.fields, strict=True):
            kind, offset = bare(inspect.type_info(declared.type))[0], base + field.offset
            if isinstance(kind, inspect.StructType):
                yield from find(kind.cls, field, offset)
            elif any(getattr(kind, limit, None) is not None for limit in _LIMITS):
                column = struct.Struct(f"{offset}x{field.size}s{layout.size - offset - field.size}x")
                yield Limit(field, offset, declared.type, column.unpack(empty)[0], column)

    return list(find(declaration.order, layout.fields[-1], layout.fields[-1].offset))
