"""The limits that an order's declaration sets on its text and numbers, for orders that come packed.

Plain orders meet them in the decoder, and the batch core checks only what any record must satisfy.
"""

import functools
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

    def find(struct: Any, record: Field, base: int) -> Iterator[Limit]:
        for declared, field in zip(msgspec.structs.fields(struct), record.fields, strict=True):
            kind, offset = bare(inspect.type_info(declared.type))[0], base + field.offset
            if isinstance(kind, inspect.StructType):
                yield from find(kind.cls, field, offset)
            elif any(getattr(kind, limit, None) is not None for limit in _LIMITS):
                yield Limit(field, offset, declared.type, empty[offset : offset + field.size])

    return list(find(declaration.order, layout.fields[-1], layout.fields[-1].offset))
