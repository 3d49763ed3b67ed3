"""Converts between declared objects and their records.

Plain seats pay for this on every tick, so each type gets one generated expression instead of a walk
over its fields. Only declarations go into that code, never anything that a bot sent.
"""

import struct
from collections.abc import Callable
from typing import Any

from msgspec import inspect

from fracas_protocol.layout import ABSENT, Field, bare, leaves

_ABSENT_FLOAT = struct.unpack("<d", struct.pack("<q", ABSENT))[0]
_FORMATS = {"f64": "d", "i64": "q", "enum": "q", "bool": "?7x", "span": "qq"}


def packer(layout: Field) -> struct.Struct:
    """Turns a record into a flat tuple of its values, and back."""
    formats = (_FORMATS.get(leaf.type, f"{leaf.size}s") for _, leaf in leaves(layout))
    return struct.Struct("<" + "".join(formats))


class _Source:
    """An expression being written, and the objects that it names."""

    def __init__(self) -> None:
        self._names: dict[str, object] = {}

    def name(self, value: object) -> str:
        name = f"_{len(self._names)}"
        self._names[name] = value
        return name

    def function(self, parameters: str, expression: str) -> Callable[..., Any]:
        function: Callable[..., Any] = eval(f"lambda {parameters}: {expression}", self._names)
        return function


def reader(layout: Field, declared: inspect.Type, part: str | None = None) -> Callable[..., Any]:
    """A function of (flat tuple, *whole lists) that builds the object in a record, or in one `part`."""
    source = _Source()
    columns: dict[int, int] = {}
    lists: list[int] = []
    for offset, leaf in leaves(layout):
        columns[offset] = len(columns) + len(lists)
        if leaf.type == "span":
            lists.append(offset)

    def construct(kind: Any, field: Field, offset: int) -> str:
        inner = {one.name: one for one in field.fields}
        arguments = (read(inner[one.name], one.type, offset) for one in kind.fields)
        return f"{source.name(kind.cls)}({', '.join(arguments)})"

    def read(field: Field, declared: inspect.Type, base: int) -> str:
        kind, offset = bare(declared)[0], base + field.offset
        value = f"row[{columns.get(offset)}]"
        if isinstance(kind, inspect.UnionType):
            members: Any = kind.types
            codes = field.fields[0].values
            options = (f"{construct(one, field, offset)} if {value} == {codes[one.tag]}" for one in members)
            return f"({' else '.join(options)} else None)"
        if field.type == "record":
            return construct(kind, field, offset)
        if field.type == "span":
            return f"list{offset}[{value}:{value} + row[{columns[offset] + 1}]]"
        if field.type == "enum":
            return f"{source.name({code: word for word, code in field.values.items()})}.get({value})"
        if isinstance(kind, inspect.StrType):  # Its record has room for more, which readers would refuse.
            return f"{value}.rstrip(bytes(1)).decode(errors='replace')[:{kind.max_length}]"
        if field.optional:
            return (
                f"(None if {value} {f'!= {value}' if field.type == 'f64' else f'== {ABSENT}'} else {value})"
            )
        return value

    target = next((field for field in layout.fields if field.name == part), layout)
    expression = read(target, declared, -layout.offset if target is layout else 0)
    return source.function(", ".join(["row", *(f"list{at}" for at in lists)]), expression)


def writer(layout: Field, *parameters: str) -> Callable[..., bytes]:
    """A function that packs one record. It takes the record's fields that are named, or else one object."""
    source = _Source()

    def write(field: Field, value: str) -> str:
        if field.type == "record":
            return ", ".join(write(inner, f"{value}.{inner.name}") for inner in field.fields)
        if field.type == "enum":
            return f"{source.name(field.values | {None: ABSENT})}[{value}]"
        if field.type == "text":
            return f"{value}.encode()"
        if field.optional:
            absent = source.name(_ABSENT_FLOAT if field.type == "f64" else ABSENT)
            return f"({absent} if {value} is None else {value})"
        return value

    pack = source.name(packer(layout).pack)
    if not parameters:
        return source.function("it", f"{pack}({write(layout, 'it')})")
    values = ", ".join(write(field, field.name) for field in layout.fields)
    return source.function(", ".join(parameters), f"{pack}({values})")
