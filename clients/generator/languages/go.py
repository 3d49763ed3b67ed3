"""A Go package for each game. Blank lines between fields keep gofmt from aligning them."""

import json

from ..model import BANNER, Enum, Game, List, Named, Record, Scalar, Type, Union, comment, pascal, union_of

_SCALARS = {
    "number": "float64",
    "integer": "int",
    "boolean": "bool",
    "string": "string",
    "figures": "map[string]float64",
}


def files(messages: list[Named], games: list[Game]) -> dict[str, str]:
    sources = {"messages.go": ["package fracas", "", *_declarations(messages)]}
    for game in games:
        sources[f"games/{game.name}/{game.name}.go"] = [
            *comment(f"Package {game.name} holds the types of a game. {game.summary}", "// "),
            f"package {game.name}",
            "",
            'import "fracas"',
            *([f'import "fracas/games/{game.lender}"'] if game.lender else []),
            "",
            *_descriptor(game),
            *_aliases(game),
            *_declarations(game.own_types),
        ]
    return {path: "\n".join([f"// {BANNER}", "", *lines]) for path, lines in sources.items()}


def _descriptor(game: Game) -> list[str]:
    view, order, rules = game.view.name, game.order.name, game.rules.name
    merge = ["\t\tnewer.Events = append(older.Events, newer.Events...)"] * game.has_events
    return [
        "// Seat is a place in a match of this game.",
        f"type Seat = fracas.Seat[{rules}]",
        "",
        "// Bot plays one seat of this game.",
        f"type Bot = fracas.Bot[{view}, {order}]",
        "",
        "// Game is what fracas.Run needs to know of this game.",
        f"var Game = fracas.Game[{view}, {order}, {rules}]{{",
        f'\tName:       "{game.name}",',
        f"\tBlankOrder: `{game.blank_order}`,",
        f"\tMergeEvents: func(older, newer *{view}) {{",
        *merge,
        "\t},",
        "}",
        "",
    ]


def _aliases(game: Game) -> list[str]:
    lines = []
    for named in game.borrowed:
        names = [named.name, f"{named.name}List"] if isinstance(named, Union) else [named.name]
        lines += [*(f"type {name} = {game.lender}.{name}" for name in names), ""]
        if isinstance(named, Enum):
            words = [named.name + pascal(word) for word in named.words]
            lines += [*(f"const {word} = {game.lender}.{word}" for word in words), ""]
    return lines


def _declarations(types: list[Named]) -> list[str]:
    lines = []
    for named in types:
        match named:
            case Enum(name, words):
                lines += [f"type {name} string", ""]
                lines += [*(f"const {name}{pascal(word)} {name} = {json.dumps(word)}" for word in words), ""]
            case Union():
                lines += _union(named)
            case Record():
                lines += _record(named, union_of(named, types))
    return lines


def _record(record: Record, unions: list[Union]) -> list[str]:
    body = []
    for union in unions[:1]:
        body += ["", f"\t{pascal(union.tag_field)} string {_tags(union.tag_field)}"]
    for field in record.fields:
        spelt, tag = "*" * field.optional + _spell(field.type), field.name + ",omitempty" * field.optional
        body += ["", *comment(field.doc, "\t// "), f"\t{pascal(field.name)} {spelt} {_tags(tag)}"]
    doc = comment(f"{record.name}: {record.doc}" if record.doc else "", "// ")
    return [*doc, f"type {record.name} struct {{", *body[1:], "}", ""]


def _tags(name: str) -> str:
    return f'`msgpack:"{name}" json:"{name}"`'


def _union(union: Union) -> list[str]:
    name = union.name
    lines = comment(f"{name} is one of {', '.join(f'*{one.name}' for one in union.members)}.", "// ")
    lines += [f"type {name} interface{{ is{name}() }}", ""]
    for member in union.members:
        lines += [f"func (*{member.name}) is{name}() {{}}", ""]
    lines += [f"type {name}List []{name}", ""]
    lines += [
        "// UnmarshalMsgpack drops the kinds that it does not know.",
        f"func (list *{name}List) UnmarshalMsgpack(data []byte) (err error) {{",
        f'\t*list, err = fracas.DecodeUnions(data, "{union.tag_field}", func(tag string) {name} {{',
        "\t\tswitch tag {",
    ]
    for member in union.members:
        lines += [f'\t\tcase "{member.tag}":', f"\t\t\treturn new({member.name})"]
    return [*lines, "\t\t}", "\t\treturn nil", "\t})", "\treturn err", "}", ""]


def _spell(kind: Type) -> str:
    match kind:
        case Scalar(scalar):
            return _SCALARS[scalar]
        case List(Union(name)):
            return f"{name}List"
        case List(item):
            return f"[]{_spell(item)}"
    return kind.name
