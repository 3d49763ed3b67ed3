"""A C header for each game: structs, and tables that tell the client's one reader and writer their fields."""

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
)

_SCALARS = {"number": "double ", "integer": "int ", "boolean": "bool ", "figures": "const struct cJSON *"}
_KEYWORDS = frozenset(
    """auto bool break case catch char class const continue default delete do double else enum explicit export
    extern false far float for friend goto if inline int long mutable namespace near new not operator private
    protected public register restrict return short signed static struct switch template this throw true try
    typedef union unsigned using virtual void volatile while""".split()  # noqa: SIM905
)
_UTF8_BYTES = 4


def files(messages: list[Named], games: list[Game]) -> dict[str, str]:
    sources = {"messages": _header("messages", "types.h", _Writer("fracas", messages).declarations())}
    for game in games:
        writer = _Writer(game.name, game.own_types)
        view, order, rules = (writer.name(part) for part in (game.view, game.order, game.rules))
        binding = f"FRACAS_GAME({game.name}, {view}, {order}, {rules},"
        body = [*_aliases(game), *writer.declarations(), *block_comment(game.summary), binding]
        body += [f"            {json.dumps(game.blank_order)})", ""]
        sources[f"games/{game.name}"] = _header(game.name, f"{game.lender or '../fracas'}.h", body)
    return {f"include/fracas/{path}.h": text for path, text in sources.items()}


def _header(name: str, include: str, body: list[str]) -> str:
    guard = f"FRACAS_{constant(name)}_H"
    opening = [f"/* {BANNER} */", "", f"#ifndef {guard}", f"#define {guard}", "", f'#include "{include}"', ""]
    return "\n".join([*opening, *body, "#endif", ""])


def _aliases(game: Game) -> list[str]:
    lines = []
    for named in game.borrowed:
        ours, theirs = (f"{prefix}_{constant(named.name).lower()}" for prefix in (game.name, game.lender))
        lines += [f"typedef {theirs} {ours};", f"#define {ours}_type {theirs}_type"]
        words = list(named.words) if isinstance(named, Enum) else []
        if isinstance(named, Union):
            lines.append(f"typedef {theirs}_{named.tag_field} {ours}_{named.tag_field};")
            words = [str(member.tag) for member in named.members]
        for word in map(constant, words and ["unrecognised", *words]):
            lines.append(f"#define {constant(ours)}_{word} {constant(theirs)}_{word}")
        lines.append("")
    return lines


def _member(name: str) -> str:
    return name + "_" * (name in _KEYWORDS)


class _Writer:
    def __init__(self, prefix: str, types: list[Named]) -> None:
        self._prefix, self._types = prefix, types

    def name(self, named: Named) -> str:
        return f"{self._prefix}_{constant(named.name).lower()}"

    def declarations(self) -> list[str]:
        lines = []
        for named in self._types:
            match named:
                case Enum(_, words):
                    lines += self._enum(self.name(named), words)
                    lines += self._table(self.name(named), "FRACAS_ENUM", [self._word(one) for one in words])
                case Union():
                    lines += self._union(named)
                case Record():
                    lines += self._record(named)
        return lines

    def _enum(self, name: str, words: tuple[str, ...], prefix: str = "") -> list[str]:
        """The negative value makes room for words from a later server."""
        start = constant(prefix or name)
        values = [f"    {start}_UNRECOGNISED = -1,", *(f"    {start}_{constant(word)}," for word in words)]
        return [f"typedef enum {name} {{", *values, f"}} {name};"]

    def _word(self, word: str, kind: str = "NULL", offset: str = "0") -> str:
        return f"{{{json.dumps(word)}, {kind}, {offset}, FRACAS_ALWAYS, 0}}"

    def _table(self, name: str, kind: str, rows: list[str], tag_field: str | None = None) -> list[str]:
        tag = json.dumps(tag_field) if tag_field else "NULL"
        return [
            f"static const fracas_field {name}_fields[] = {{",
            *(f"    {row}," for row in rows),
            "    FRACAS_NO_MORE_FIELDS};",
            f"static const fracas_type {name}_type = {{{kind}, sizeof({name}), {name}_fields, {tag}}};",
            "",
        ]

    def _union(self, union: Union) -> list[str]:
        name, tags = self.name(union), tuple(str(member.tag) for member in union.members)
        lines = self._enum(f"{name}_{union.tag_field}", tags, prefix=name)
        lines += [f"typedef struct {name} {{", f"    {name}_{union.tag_field} {_member(union.tag_field)};"]
        lines.append("    union {")
        rows = []
        for tag, member in zip(tags, union.members, strict=True):
            label = _member(constant(member.name).lower())
            lines.append(f"        {self.name(member)} {label};")
            rows.append(self._word(tag, f"&{self.name(member)}_type", f"offsetof({name}, {label})"))
        return [*lines, "    };", f"}} {name};", *self._table(name, "FRACAS_UNION", rows, union.tag_field)]

    def _record(self, record: Record) -> list[str]:
        name = self.name(record)
        lines = [*block_comment(record.doc), f"typedef struct {name} {{"]
        texts, rows = [], []
        for field in record.fields:
            kind = field.type.item if isinstance(field.type, List) else field.type
            table = f"&{self._type_table(kind)}"
            if isinstance(kind, Scalar) and kind.max_length is not None and kind is field.type:
                text, size = f"{name}_{field.name}_type", f"sizeof((({name} *)0)->{_member(field.name)})"
                texts.append(f"static const fracas_type {text} = {{FRACAS_TEXT, {size}, NULL, NULL}};")
                table = f"&{text}"
            members, presence, companion = self._members(field)
            lines += [*block_comment(field.doc, "    "), *(f"    {member};" for member in members)]
            offsets = [f"offsetof({name}, {one})" if one else "0" for one in (_member(field.name), companion)]
            rows.append(f'{{"{field.name}", {table}, {offsets[0]}, {presence}, {offsets[1]}}}')
        if not record.fields:
            lines.append("    char nothing; /* C has no empty structs. */")
        return [*lines, f"}} {name};", *texts, *self._table(name, "FRACAS_RECORD", rows)]

    def _members(self, field: Field) -> tuple[list[str], str, str]:
        """A field's declarations, how it is present, and the member that tells of that."""
        name = _member(field.name)
        match field.type:
            case List(item):
                count = f"{field.name}_count"
                return [f"{self._spell(item)}const *{name}", f"size_t {count}"], "FRACAS_LIST", count
            case Scalar("string", int(length)):
                declaration = f"char {name}[{_UTF8_BYTES * length + 1}]"
            case kind:
                declaration = self._spell(kind) + name
        if field.optional:
            return [declaration, f"bool has_{field.name}"], "FRACAS_OPTIONAL", f"has_{field.name}"
        return [declaration], "FRACAS_ALWAYS", ""

    def _spell(self, kind: Type) -> str:
        if isinstance(kind, Scalar):
            return _SCALARS.get(kind.kind, "const char *")
        assert not isinstance(kind, List)
        return f"{self.name(kind)} "

    def _type_table(self, kind: Type) -> str:
        if isinstance(kind, Scalar):
            return f"fracas_{kind.kind}_type"
        assert not isinstance(kind, List)
        return f"{self.name(kind)}_type"
