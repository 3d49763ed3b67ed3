"""TypeScript declarations, and for each game the little that JavaScript needs at run time."""

import json

from ..model import BANNER, Enum, Game, List, Named, Record, Scalar, Type, Union, block_comment, union_of

_SCALARS = {"integer": "number", "figures": "Record<string, number>"}


def files(messages: list[Named], games: list[Game]) -> dict[str, str]:
    sources = {"src/messages.d.ts": _declarations(messages)}
    for game in games:
        parts = f"{game.view.name}, {game.order.name}, {game.rules.name}"
        sources[f"src/games/{game.name}.js"] = _descriptor(game)
        sources[f"src/games/{game.name}.d.ts"] = [
            'import type { Game } from "../index.js";',
            "",
            *_aliases(game),
            *_declarations(game.own_types),
            *block_comment(game.summary),
            f"export const game: Game<{parts}>;",
            "",
        ]
    return {path: "\n".join([f"// {BANNER}", "", *lines]) for path, lines in sources.items()}


def _descriptor(game: Game) -> list[str]:
    unions = {
        field.name: {"tag": union.tag_field, "kinds": [member.tag for member in union.members]}
        for field in game.view.fields
        if isinstance(field.type, List) and isinstance(union := field.type.item, Union)
    }
    return [
        "export const game = {",
        f'  name: "{game.name}",',
        f"  blankOrder: () => ({game.blank_order}),",
        f"  unions: {json.dumps(unions)},",
        "};",
        "",
    ]


def _aliases(game: Game) -> list[str]:
    if not game.lender:
        return []
    aliases = [f"export type {named.name} = {game.lender}.{named.name};" for named in game.borrowed]
    return [f'import type * as {game.lender} from "./{game.lender}.js";', "", *aliases, ""]


def _declarations(types: list[Named]) -> list[str]:
    lines = []
    for named in types:
        match named:
            case Enum(name, words):
                lines += [f"export type {name} = {' | '.join(map(json.dumps, words))};", ""]
            case Union(name, _, members):
                lines += [f"export type {name} = {' | '.join(member.name for member in members)};", ""]
            case Record(name, doc, fields, tag):
                lines += [*block_comment(doc), f"export interface {name} {{"]
                lines += [f'  {union.tag_field}: "{tag}";' for union in union_of(named, types)[:1]]
                for field in fields:
                    spelt = _spell(field.type)
                    # A `start` leaves out the fields that have their defaults.
                    absent = field.optional or (field.defaulted and name == "Start")
                    lines += block_comment(field.doc, "  ")
                    lines.append(f"  {field.name}{'?' * absent}: {spelt}{' | null' * field.optional};")
                lines += ["}", ""]
    return lines


def _spell(kind: Type) -> str:
    match kind:
        case Scalar(scalar):
            return _SCALARS.get(scalar, scalar)
        case List(item):
            return f"{_spell(item)}[]"
    return kind.name
