"""The types in a schema, in the few shapes that every language can express."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from fracas_protocol.declaration import Declaration
from fracas_protocol.schema import Schema

from .sharing import enum_names, lender_of

BANNER = "Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT."


@dataclass(frozen=True)
class Scalar:
    """`figures` is an object of numbers, with any keys."""

    kind: Literal["number", "integer", "boolean", "string", "figures"]
    max_length: int | None = None


@dataclass(frozen=True)
class Enum:
    name: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Field:
    name: str
    type: "Type"
    doc: str
    optional: bool  # It may be null or left out.
    defaulted: bool  # Left out, it has a default.


@dataclass(frozen=True)
class Record:
    name: str
    doc: str
    fields: tuple[Field, ...]
    tag: str | None  # What stands for it in a union. The field that holds this is not among `fields`.


@dataclass(frozen=True)
class Union:
    """Only ever the item of a list, so that a client can drop the kinds that it does not know."""

    name: str
    tag_field: str
    members: tuple[Record, ...]


@dataclass(frozen=True)
class List:
    item: "Type"


Named = Enum | Record | Union
Type = Scalar | List | Named


@dataclass(frozen=True)
class Game:
    name: str
    summary: str
    types: list[Named]  # Each after those that it uses.
    view: Record
    order: Record
    rules: Record
    blank_order: str  # The JSON of an order that has all its defaults.
    lender: str | None  # The game whose view and order it has. Its file only gives their types new names.

    @property
    def borrowed(self) -> list[Named]:
        lent = {*parts(self.view), *parts(self.order)} if self.lender else set()
        return [named for named in self.types if named in lent]

    @property
    def own_types(self) -> list[Named]:
        borrowed = self.borrowed
        return [named for named in self.types if named not in borrowed]

    @property
    def has_events(self) -> bool:
        return any(field.name == "events" and isinstance(field.type, List) for field in self.view.fields)


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]+", name))


def constant(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|\W+", "_", name).upper()


def lettered(name: str) -> str:
    """For a word that has to stand alone as a name, and may begin with a digit."""
    return name if name[:1].isalpha() else f"N{name}"


def comment(text: str, prefix: str) -> list[str]:
    return [prefix + line for line in textwrap.wrap(" ".join(text.split()), 108 - len(prefix))]


def block_comment(text: str, indent: str = "") -> list[str]:
    lines = comment(text.replace("*/", "* /"), f"{indent} * ")
    if len(lines) > 1:
        return [f"{indent}/**", *lines, f"{indent} */"]
    return [f"{indent}/** {line.removeprefix(f'{indent} * ')} */" for line in lines]


def parts(kind: Type) -> Iterator[Named]:
    """The named types in it, itself included."""
    match kind:
        case List(item):
            yield from parts(item)
        case Enum():
            yield kind
        case Record(fields=fields):
            yield kind
            yield from (part for field in fields for part in parts(field.type))
        case Union(members=members):
            yield kind
            yield from (part for member in members for part in parts(member))


def union_of(record: Record, types: list[Named]) -> list[Union]:
    return [one for one in types if isinstance(one, Union) and record in one.members]


class _Reader:
    def __init__(self, schema: Schema, enums: Mapping[frozenset[str], str]) -> None:
        self._definitions, self._enums = schema["$defs"], enums
        self.types: dict[str, Named] = {}

    def record(self, reference: str, tag_field: str = "", without: str = "") -> Record:
        node = self._definitions[reference.rpartition("/")[2]]
        title, properties = node["title"], node["properties"]
        fields = tuple(
            self._field(title, name, inner, name not in node["required"])
            for name, inner in properties.items()
            if name not in (tag_field, without)
        )
        tag = properties[tag_field]["enum"][0] if tag_field else None
        record = Record(title, node.get("description", ""), fields, tag)
        self._keep(record)
        return record

    def blank(self, node: Schema, given: Any = None) -> Any:
        """A default with nothing left out of it but its absent fields."""
        value = node.get("default") if given is None else given
        if "$ref" not in node:
            return value
        properties = self._definitions[node["$ref"].rpartition("/")[2]]["properties"]
        filled = {name: self.blank(inner, (value or {}).get(name)) for name, inner in properties.items()}
        return {name: inner for name, inner in filled.items() if inner is not None}

    def _field(self, owner: str, name: str, node: Schema, defaulted: bool) -> Field:
        choices = node.get("anyOf", [])
        optional = len(choices) == 2 and {"type": "null"} in choices
        if optional:
            node = next(one for one in choices if one != {"type": "null"}) | {
                key: value for key, value in node.items() if key != "anyOf"
            }
        return Field(name, self._type(owner, name, node), node.get("description", ""), optional, defaulted)

    def _type(self, owner: str, name: str, node: Schema) -> Type:
        match node:
            case {"$ref": reference}:
                return self.record(reference)
            case {"enum": words} if all(isinstance(word, str) for word in words):
                return self._keep(Enum(self._enums.get(frozenset(words), owner + pascal(name)), tuple(words)))
            case {"type": "array", "items": {"discriminator": {"propertyName": tag, "mapping": mapping}}}:
                members = tuple(self.record(reference, tag) for reference in mapping.values())
                return List(self._keep(Union(pascal(name).removesuffix("s"), tag, members)))
            case {"type": "array", "items": item}:
                return List(self._type(owner, name, item))
            case {"type": "object", "additionalProperties": _}:
                return Scalar("figures")
            case {"type": "number" | "integer" | "boolean" | "string" as kind}:
                return Scalar(kind, node.get("maxLength"))
        raise TypeError(f"The clients have no type for {owner}.{name}: {node}")

    def _keep(self, named: Named) -> Named:
        if self.types.setdefault(named.name, named) != named:
            raise TypeError(f"Two types would both be called {named.name}. Rename one of them.")
        return named


def read_messages(schema: Schema) -> list[Named]:
    """The parts of messages that a bot's own code sees. Each game has its own type for `rules`."""
    reader = _Reader(schema, {})
    reader.record("Start", tag_field="type", without="rules")
    reader.record("PlayerResult")
    return list(reader.types.values())


def read_games(schema: Schema, declared: Sequence[Declaration]) -> list[Game]:
    games = []
    for declaration in declared:
        name, entry = declaration.name, schema["games"][declaration.name]
        if not re.fullmatch("[a-z][a-z0-9]*", name):
            raise TypeError(f"The game {name!r} needs a name that every language can give a module.")
        reader = _Reader(schema, enum_names(declaration))
        rules, order, view = (reader.record(entry[part]["$ref"]) for part in ("rules", "order", "view"))
        blank = json.dumps(reader.blank(entry["order"]), separators=(",", ":"))
        types, lender = list(reader.types.values()), lender_of(declaration, declared)
        games.append(Game(name, entry["summary"], types, view, order, rules, blank, lender))
    return games
