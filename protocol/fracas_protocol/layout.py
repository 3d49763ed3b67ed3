"""How a declared type lies in memory as a record, for kernels and for packed messages.

Every field starts on a multiple of eight bytes and is little-endian. A record can therefore also be
read as a row of 64-bit words, which lets one kernel check and copy the orders of every game.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, inspect

if TYPE_CHECKING:
    import numpy as np

WORD_SIZE = 8
ABSENT = -1  # All bits set: what an optional field holds when it is left out.


class Field(Struct, omit_defaults=True):
    """One field of a record. `offset` counts bytes from the start of the record that holds it."""

    name: str
    type: Literal["f64", "i64", "bool", "enum", "text", "span", "record"]
    size: int = WORD_SIZE
    offset: int = 0
    optional: bool = False
    values: dict[str, int] = {}
    fields: list["Field"] = []


class PackedLayout(Struct):
    """The records of one game's packed messages."""

    view: Field
    lists: dict[str, Field]
    order: Field


def record(name: str, fields: Iterable[Field]) -> Field:
    """Lay fields end to end."""
    placed = list(fields)
    size = 0
    for field in placed:
        field.offset = size
        size += field.size
    return Field(name, "record", size, fields=placed)


def leaves(field: Field, base: int = 0) -> Iterator[tuple[int, Field]]:
    """The fields that are not records, in order, with their offsets in the outermost record."""
    if field.type != "record":
        yield base, field
    for inner in field.fields:
        yield from leaves(inner, base + inner.offset)


def bare(kind: inspect.Type) -> tuple[inspect.Type, bool]:
    """A type without its description and its `| None`, and whether it had the latter."""
    if isinstance(kind, inspect.Metadata):
        return bare(kind.type)
    if isinstance(kind, inspect.UnionType) and kind.includes_none and len(kind.types) == 2:
        return bare(next(one for one in kind.types if not isinstance(one, inspect.NoneType)))[0], True
    return kind, False


class Planner:
    """Lays types out. It numbers enum values as it meets them, so that each has one code in a game."""

    def __init__(self, codes: dict[str, int]) -> None:
        self.codes = dict(codes)
        self.lists: dict[str, Field] = {}

    def plan(self, name: str, declared: inspect.Type) -> Field:
        kind, optional = bare(declared)
        match kind:
            case inspect.FloatType():
                return Field(name, "f64", optional=optional)
            case inspect.IntType(ge=least) if not optional or (least is not None and least >= 0):
                return Field(name, "i64", optional=optional)
            case inspect.LiteralType(values=values) if all(isinstance(value, str) for value in values):
                return Field(name, "enum", optional=optional, values=self._number(map(str, values)))
            case _ if optional:
                pass
            case inspect.BoolType():
                return Field(name, "bool")
            case inspect.StrType(max_length=int(length)):
                most_utf8_bytes = 4 * length
                return Field(name, "text", -(-most_utf8_bytes // WORD_SIZE) * WORD_SIZE)
            case inspect.ListType(item_type=item):
                self.lists[name] = self.plan(name, item)
                return Field(name, "span", 2 * WORD_SIZE)
            case inspect.StructType(fields=fields) | inspect.DataclassType(fields=fields):
                return record(name, [self.plan(field.name, field.type) for field in fields])
            case inspect.UnionType(types=members) if all(getattr(one, "tag", None) for one in members):
                return self._flatten(name, members)
        raise TypeError(
            f"The field {name!r} cannot be part of a record. Use float, int, bool, a Literal of words, "
            "text with a max_length, or a class of those."
        )

    def _flatten(self, name: str, members: Iterable[Any]) -> Field:
        """Tagged Structs share one record, which has the tag and every field of any of them."""
        members = list(members)
        tag = Field(members[0].tag_field, "enum", values=self._number(member.tag for member in members))
        fields: dict[str, Field] = {}
        for member in members:
            for field in member.fields:
                planned = self.plan(field.name, field.type)
                if fields.setdefault(field.name, planned) != planned:
                    raise TypeError(f"The field {field.name!r} needs one type in every kind of {name!r}.")
        return record(name, [tag, *fields.values()])

    def _number(self, words: Iterable[str]) -> dict[str, int]:
        return {word: self.codes.setdefault(word, len(self.codes)) for word in words}


def dtype(field: Field) -> "np.dtype[Any]":
    """The NumPy type of a field or record."""
    import numpy as np  # Plain bots never get here, and start faster without it.

    if field.type == "record":
        parts = {inner.name: (dtype(inner), inner.offset) for inner in field.fields}
        return np.dtype(
            {
                "names": list(parts),
                "formats": [kind for kind, _ in parts.values()],
                "offsets": [offset for _, offset in parts.values()],
                "itemsize": field.size,
                "aligned": True,
            }
        )
    if field.type == "span":
        return np.dtype([("start", "<i8"), ("count", "<i8")], align=True)
    return np.dtype({"f64": "<f8", "bool": "?", "text": f"S{field.size}"}.get(field.type, "<i8"))
