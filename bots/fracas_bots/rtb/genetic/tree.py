"""A program as a tree. Trees never change, so a child shares most of its nodes with its parents."""

import struct
from collections.abc import Iterator, Sequence

from fracas_bots.rtb.genetic import machine
from fracas_bots.rtb.genetic.instructions import InstructionSet, Statement

_WORD = struct.Struct("<q")


class Tree:
    """`size` counts statements, and `height` levels, of which terminals are one. `code` is the program."""

    __slots__ = ("branches", "code", "height", "size", "statement")

    def __init__(self, statement: Statement, branches: Sequence["Tree"] = ()) -> None:
        self.statement, self.branches = statement, tuple(branches)
        self.size: int = 1 + sum(branch.size for branch in branches)
        self.height: int = 1 + max((branch.height for branch in branches), default=bool(statement.terminals))
        word = machine.pack(statement.function.operation, statement.operands, self.size, statement.number)
        self.code: bytes = b"".join((_WORD.pack(word), *(branch.code for branch in branches)))

    def __iter__(self) -> Iterator["Tree"]:
        """Every subtree, in prefix order."""
        waiting = [self]
        while waiting:
            yield (tree := waiting.pop())
            waiting += reversed(tree.branches)

    def at(self, index: int) -> "Tree":
        """The subtree that comes at that place in prefix order."""
        if index == 0:
            return self
        which, index = self._locate(index)
        return self.branches[which].at(index)

    def replaced(self, index: int, graft: "Tree") -> "Tree":
        if index == 0:
            return graft
        which, index = self._locate(index)
        branches = list(self.branches)
        branches[which] = branches[which].replaced(index, graft)
        return Tree(self.statement, branches)

    def _locate(self, index: int) -> tuple[int, int]:
        index -= 1
        for which, branch in enumerate(self.branches):
            if index < branch.size:
                return which, index
            index -= branch.size
        raise IndexError(index)


def decode(code: bytes, instructions: InstructionSet) -> Tree:
    """Raises ValueError unless `code` is a tree's in that set."""
    done: list[Tree] = []
    try:
        for (word,) in reversed(list(_WORD.iter_unpack(code[: _WORD.size * machine.MOST_STATEMENTS]))):
            statement = instructions.statements[word >> machine.NUMBER_SHIFT]
            done.append(Tree(statement, [done.pop() for _ in statement.function.branches]))
    except (IndexError, struct.error):
        done.clear()
    if not done or done[-1].code != code or done[-1].height > machine.GREATEST_HEIGHT + 1:
        raise ValueError("not a program of this instruction set")
    return done[-1]
