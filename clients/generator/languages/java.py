"""A Java class of nested types for each game: records for what a bot reads, plain classes for its orders."""

import html
import json

from ..model import (
    BANNER,
    Enum,
    Field,
    Game,
    List,
    Named,
    Record,
    Scalar,
    Type,
    Union,
    block_comment,
    constant,
    lettered,
    parts,
    pascal,
    union_of,
)

_PRIMITIVES = {"number": "double", "integer": "int", "boolean": "boolean"}
_OBJECTS = {
    "number": "Double",
    "integer": "Integer",
    "boolean": "Boolean",
    "string": "String",
    "figures": "java.util.Map<String, Double>",
}
_RESERVED = frozenset(
    """abstract assert boolean break byte case catch char class clone const continue default do double else
    enum extends false final finalize finally float for goto if implements import instanceof int interface
    long native new notify null package private protected public return short static super switch
    synchronized this throw throws transient true try void volatile wait while""".split()  # noqa: SIM905
)
_INDENT = "    "


def files(messages: list[Named], games: list[Game]) -> dict[str, str]:
    doc = "The parts of the server's messages that a bot sees."
    body = _declarations(messages, set())
    sources = {"fracas/Messages": _class("fracas", "final class Messages", "private Messages", doc, body)}
    for game in games:
        body = [*_descriptor(game), *_declarations(game.own_types, set(parts(game.order)))]
        # Java has no aliases, but a class inherits nested types, and `import static` finds them there.
        heading = f"class Types extends fracas.games.{game.lender}.Types" if game.lender else "class Types"
        sources[f"fracas/games/{game.name}/Types"] = _class(
            f"fracas.games.{game.name}", heading, "protected Types", game.summary, body
        )
    return {f"src/main/java/{path}.java": text for path, text in sources.items()}


def _class(package: str, heading: str, constructor: str, doc: str, body: list[str]) -> str:
    lines = [f"// {BANNER}", "", f"package {package};", ""]
    lines += ["import com.google.gson.annotations.SerializedName;", "", *_javadoc(doc)]
    lines += [f"public {heading} {{", f"{_INDENT}{constructor}() {{}}", ""]
    lines += [line and _INDENT + line for line in body[:-1]]
    return "\n".join([*lines, "}", ""])


def _descriptor(game: Game) -> list[str]:
    view, order, rules = game.view.name, game.order.name, game.rules.name
    unions = [named for named in game.types if isinstance(named, Union)]
    lines = [
        "/** What a client needs to know of this game. */",
        f"public static final fracas.Game<{view}, {order}, {rules}> GAME = new fracas.Game<>(",
        f'        "{game.name}", {view}.class, {order}.class, {rules}.class,',
        f"        {json.dumps(game.blank_order)},",
        f"        {'view -> view.events()' if game.has_events else 'null'},",
        "        java.util.List.of(",
    ]
    for union in unions:
        lines.append(f'{_INDENT * 3}new fracas.Union<>({union.name}.class, "{union.tag_field}")')
        lines += [f'{_INDENT * 4}.with("{member.tag}", {member.name}.class)' for member in union.members]
        lines[-1] += "," * (union is not unions[-1])
    lines[-1] += "));"
    return [*lines, ""]


def _declarations(types: list[Named], mutable: set[Named]) -> list[str]:
    lines = []
    for named in types:
        match named:
            case Enum(name, words):
                lines.append(f"public enum {name} {{")
                lines += [f"{_INDENT}{_named(word)} {lettered(constant(word))}," for word in words]
                lines += ["}", ""]
            case Union(name):
                lines += [f"public sealed interface {name} {{}}", ""]
            case Record(name, doc, fields) if named in mutable:
                lines += [*_javadoc(doc), f"public static final class {name} {{"]
                for field in fields:
                    lines += [*_javadoc(field.doc, _INDENT), f"{_INDENT}{_member(field, 'public ')};"]
                lines += ["}", ""]
            case Record():
                lines += _record(named, union_of(named, types))
    return lines


def _record(record: Record, unions: list[Union]) -> list[str]:
    tags = [Field(union.tag_field, Scalar("string"), "", False, False) for union in unions[:1]]
    described = [f" * @param {_name(one)} {html.escape(one.doc, False)}" for one in record.fields if one.doc]
    doc = ["/**", f" * {html.escape(' '.join(record.doc.split()), False)}".rstrip(), " *", *described, " */"]
    components = ",\n".join(f"{_INDENT * 2}{_member(field)}" for field in [*tags, *record.fields])
    implements = f" implements {', '.join(union.name for union in unions)}" if unions else ""
    declaration = f"public record {record.name}(\n{components}){implements} {{}}"
    return [*(doc if described else _javadoc(record.doc)), *declaration.split("\n"), ""]


def _javadoc(text: str, indent: str = "") -> list[str]:
    return block_comment(html.escape(text, quote=False), indent)


def _named(word: str) -> str:
    return f"@SerializedName({json.dumps(word)})"


def _name(field: Field) -> str:
    name = field.name[0] + pascal(field.name)[1:]
    return name + "_" * (name in _RESERVED)


def _member(field: Field, modifier: str = "") -> str:
    annotation = f"{_named(field.name)} " * (_name(field) != field.name)
    return f"{annotation}{modifier}{_spell(field.type, field.optional)} {_name(field)}"


def _spell(kind: Type, boxed: bool) -> str:
    match kind:
        case Scalar(scalar):
            return _OBJECTS[scalar] if boxed else _PRIMITIVES.get(scalar, _OBJECTS[scalar])
        case List(item):
            return f"java.util.List<{_spell(item, True)}>"
    return kind.name
