"""The protocol as JSON Schema, derived from the messages and the games' declarations."""

import inspect
from collections.abc import Iterable
from typing import Any

import msgspec

from fracas_protocol import messages as m
from fracas_protocol.declaration import Declaration

Schema = dict[str, Any]

CLIENT_MESSAGES = (m.Hello, m.Act, m.Log, m.Draw, m.Acts)
SERVER_MESSAGES = (m.Welcome, m.Start, m.Tick, m.RoundEnd, m.End, m.Error, m.Ticks)


def protocol_schema(games: Iterable[Declaration]) -> Schema:
    """It accepts any one message. Views, orders and rules have their own schemas, listed under `games`."""
    (client, server), definitions = _components(CLIENT_MESSAGES, SERVER_MESSAGES)
    of_games = games_schema(games)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Fracas protocol {m.PROTOCOL}",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "games": of_games["games"],
        "$defs": {
            "ClientMessage": {"anyOf": client},
            "ServerMessage": {"anyOf": server},
            **definitions,
            **of_games["$defs"],
        },
    }


def games_schema(games: Iterable[Declaration]) -> Schema:
    """A game's types are defined under names such as `game.View`."""
    schema: Schema = {"games": {}, "$defs": {}}
    for game in games:
        [(view, order, rules)], definitions = _components(
            (game.view, game.order, game.rules), prefix=f"{game.name}."
        )
        schema["games"][game.name] = {"summary": game.summary, "view": view, "order": order, "rules": rules}
        schema["$defs"] |= definitions
    return schema


def _components(*groups: tuple[type, ...], prefix: str = "") -> tuple[list[list[Schema]], Schema]:
    """References to each group's types, and the definitions that they lead to."""
    references, definitions = msgspec.json.schema_components(
        [kind for group in groups for kind in group], ref_template=f"#/$defs/{prefix}{{name}}"
    )
    # JSON Schema's patterns have no `\Z`, and their `$` means the same.
    definitions = msgspec.json.decode(msgspec.json.encode(definitions).replace(rb'\\Z"', b'$"'))
    for definition in definitions.values():
        if "description" in definition:  # Only some versions of Python take a docstring's indent off.
            definition["description"] = inspect.cleandoc(definition["description"])
    rest = iter(references)
    grouped = [[next(rest) for _ in group] for group in groups]
    return grouped, {prefix + name: definition for name, definition in definitions.items()}
