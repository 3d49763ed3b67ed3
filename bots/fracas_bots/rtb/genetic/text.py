"""A tree as text: a statement on each line, after the name of its branch. Indentation is only for the eye."""

from collections.abc import Iterator
from pathlib import Path

from fracas_bots.rtb.genetic.instructions import SETS, InstructionSet, Statement
from fracas_bots.rtb.genetic.machine import GREATEST_HEIGHT, MOST_STATEMENTS
from fracas_bots.rtb.genetic.tree import Tree
from fracas_protocol.errors import FracasError, unknown
from fracas_protocol.text_files import read_text

VERSION = 1


def write_tree(tree: Tree, instructions: int, comment: str = "") -> str:
    lines = [f"fracas-tree {VERSION}", f"instructions {instructions}"]
    lines += [f"# {line}" for line in comment.splitlines()]
    return "\n".join([*lines, "", *_lines(tree, "", ""), ""])


def _lines(tree: Tree, indent: str, label: str) -> Iterator[str]:
    yield f"{indent}{label}{tree.statement}"
    for name, branch in zip(tree.statement.function.branches, tree.branches, strict=True):
        yield from _lines(branch, indent + "  ", f"{name}: ")


def read_tree(path: Path) -> Tree:
    text = read_text(path)
    try:
        return parse_tree(text)
    except FracasError as error:
        raise FracasError(f"{path}: {error}") from None


def parse_tree(text: str) -> Tree:
    reader = _Reader(text)
    try:
        return reader.read()
    except FracasError as error:
        raise FracasError(f"Line {reader.line}: {error}") from None


class _Reader:
    def __init__(self, text: str) -> None:
        self.line, self._statements = 1, 0
        self._rest = enumerate(text.lower().splitlines(), 1)

    def read(self) -> Tree:
        version = self._heading("fracas-tree", VERSION)
        if version != str(VERSION):
            raise FracasError(f"This tree has the format {version}, and this Fracas reads only {VERSION}.")
        sets = {str(number): instructions for number, instructions in SETS.items()}
        name = self._heading("instructions", max(SETS))
        if name not in sets:
            raise unknown("instruction set", name, sets)
        tree = self._tree(sets[name], self._words(), 1)
        if self._words():
            raise FracasError("The tree is already complete. To do two things, put them under a `conc2`.")
        return tree

    def _words(self) -> list[str]:
        """Those of the next line that has any; none at the end of the file."""
        for self.line, text in self._rest:  # noqa: B020
            if words := text.partition("#")[0].replace(":", ": ").split():
                return [word[:40] for word in words]
        return []

    def _heading(self, key: str, example: int) -> str:
        words = self._words()
        if len(words) != 2 or words[0] != key:
            raise FracasError(f"A tree needs a line here such as `{key} {example}`.")
        return words[1]

    def _tree(self, instructions: InstructionSet, words: list[str], depth: int) -> Tree:
        self._statements += 1
        if self._statements > MOST_STATEMENTS or depth > GREATEST_HEIGHT:
            raise FracasError(
                f"A tree has at most {MOST_STATEMENTS:,} statements, on {GREATEST_HEIGHT} levels."
            )
        statement, line = _statement(instructions, words), self.line
        branches = []
        for name in statement.function.branches:
            words = self._words()
            if words[:1] != [f"{name}:"]:
                raise FracasError(f"`{statement}` on line {line} still needs its branch `{name}:`.")
            branches.append(self._tree(instructions, words[1:], depth + 1))
        return Tree(statement, branches)


def _statement(instructions: InstructionSet, words: list[str]) -> Statement:
    if not words:
        raise FracasError("A statement is missing.")
    name, *terminals = words
    if name not in instructions.functions:
        raise unknown("function", name, instructions.functions)
    function = instructions.functions[name]
    if len(terminals) != len(function.kinds):
        form = " ".join([name, *("|".join(kind.values) for kind in function.kinds)])
        raise FracasError(f"Write this as `{form}`.")
    for kind, word in zip(function.kinds, terminals, strict=True):
        if word not in kind.values:
            raise unknown(kind.name, word, kind.values)
    return instructions.statement(function, tuple(terminals))
