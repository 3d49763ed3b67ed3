"""A Rust module for each game, with types that serde reads and writes."""

import json

from ..model import BANNER, Enum, Game, List, Named, Record, Scalar, Type, Union, comment, lettered, pascal

_SCALARS = {
    "number": "f64",
    "integer": "i64",
    "boolean": "bool",
    "string": "String",
    "figures": "std::collections::BTreeMap<String, f64>",
}
_KEYWORDS = frozenset(
    """abstract as async await become box break const continue do dyn else enum extern false final fn for gen
    if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try
    type typeof unsafe unsized use virtual where while yield""".split()  # noqa: SIM905
)
_SERDE = ["use serde::{Deserialize, Serialize};", ""]


def files(messages: list[Named], games: list[Game]) -> dict[str, str]:
    modules = ["//! The types of each game.", ""]
    sources = {"src/messages.rs": [*_SERDE, *_declarations(messages)], "src/games/mod.rs": modules}
    for game in games:
        modules += [f"pub mod {game.name};", ""]
        sources[f"src/games/{game.name}.rs"] = [
            *comment(game.summary, "//! "),
            "",
            *_SERDE,
            *_aliases(game),
            *_descriptor(game),
            *_declarations(game.own_types),
        ]
    return {path: "\n".join([f"// {BANNER}", "", *lines]) for path, lines in sources.items()}


def _aliases(game: Game) -> list[str]:
    lines = [f"pub use super::{game.lender}::{name};" for name in sorted(one.name for one in game.borrowed)]
    return [*lines, ""] if lines else []


def _descriptor(game: Game) -> list[str]:
    unused = "_" * (not game.has_events)
    merge = ["        newer.events.splice(0..0, older.events);"] * game.has_events
    return [
        "/// A place in a match of this game.",
        f"pub type Seat = crate::Seat<{game.rules.name}>;",
        "",
        "/// Stands for this game in a [`crate::Bot`].",
        "pub struct Game;",
        "",
        "impl crate::Game for Game {",
        f'    const NAME: &\'static str = "{game.name}";',
        f'    const BLANK_ORDER: &\'static str = r#"{game.blank_order}"#;',
        f"    type View = {game.view.name};",
        f"    type Order = {game.order.name};",
        f"    type Rules = {game.rules.name};",
        "",
        f"    fn merge_events({unused}older: Self::View, {unused}newer: &mut Self::View) {{",
        *merge,
        "    }",
        "}",
        "",
    ]


def _declarations(types: list[Named]) -> list[str]:
    lines = []
    for named in types:
        match named:
            case Enum(name, words):
                variants = [(word, lettered(pascal(word))) for word in words]
                lines += _enum(name, "Copy, Eq, ", [], variants)
            case Union(name, tag_field, members):
                variants = [(str(member.tag), f"{member.name}({member.name})") for member in members]
                lines += _enum(name, "", [f'#[serde(tag = "{tag_field}")]'], variants)
                lines += [
                    f"impl crate::Union for {name} {{",
                    "    fn is_known(&self) -> bool {",
                    "        !matches!(self, Self::Unrecognised)",
                    "    }",
                    "}",
                    "",
                ]
            case Record():
                lines += _record(named)
    return lines


def _enum(name: str, traits: str, attributes: list[str], variants: list[tuple[str, str]]) -> list[str]:
    lines = [f"#[derive(Clone, {traits}Debug, PartialEq, Deserialize, Serialize)]", *attributes]
    lines.append(f"pub enum {name} {{")
    for word, variant in variants:
        lines += [f"    #[serde(rename = {json.dumps(word, ensure_ascii=False)})]", f"    {variant},"]
    return [*lines, "    /// From a later server.", "    #[serde(other)]", "    Unrecognised,", "}", ""]


def _record(record: Record) -> list[str]:
    lines = [*comment(record.doc, "/// "), "#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]"]
    lines.append(f"pub struct {record.name} {{")
    for field in record.fields:
        spelt = _spell(field.type)
        lines += comment(field.doc, "    /// ")
        if field.optional:
            spelt = f"Option<{spelt}>"
            lines.append('    #[serde(skip_serializing_if = "Option::is_none")]')
        elif isinstance(field.type, List) and isinstance(field.type.item, Union):
            lines.append('    #[serde(deserialize_with = "crate::known_kinds")]')
        elif field.defaulted and isinstance(field.type, Scalar | List):
            lines.append("    #[serde(default)]")
        lines.append(f"    pub {'r#' * (field.name in _KEYWORDS)}{field.name}: {spelt},")
    return [*lines, "}", ""]


def _spell(kind: Type) -> str:
    match kind:
        case Scalar(scalar):
            return _SCALARS[scalar]
        case List(item):
            return f"Vec<{_spell(item)}>"
    return kind.name
