"""Makes trees, crosses them and mutates them. A terminal only ever gives way to one of its own kind."""

from dataclasses import dataclass
from random import Random

from fracas_bots.rtb.genetic.instructions import Function, InstructionSet, Kind, Statement
from fracas_bots.rtb.genetic.machine import MOST_STATEMENTS
from fracas_bots.rtb.genetic.tree import Tree

LOWEST = 2  # An action and its terminals.
TERMINAL_CROSSINGS = 0.1  # As Koza has it.
MUTANT_HEIGHT = 4


@dataclass(frozen=True)
class Breeder:
    """A child that would be too tall or too large is a copy of its parent instead."""

    instructions: InstructionSet
    max_height: int

    def ramped(self, count: int, height: int, random: Random) -> list[Tree]:
        """Ramped half-and-half: as many of each height, and half of them full. Twins are tried again."""
        heights = range(min(LOWEST + 1, height), height + 1)
        trees: list[Tree] = []
        seen: set[bytes] = set()
        for index in range(count):
            for _ in range(20):
                tree = self.grow(heights[index // 2 % len(heights)], index % 2 == 0, random)
                if tree.code not in seen:
                    break
            seen.add(tree.code)
            trees.append(tree)
        return trees

    def grow(self, height: int, full: bool, random: Random, room: int = MOST_STATEMENTS) -> Tree:
        """In a full tree every action is at the bottom, unless the room for statements runs out."""
        forks, actions = self.instructions.forks, self.instructions.actions
        if height <= LOWEST or room < 4:
            function = random.choice(actions)
        else:
            function = random.choice(forks if full else forks + actions)
        branches: list[Tree] = []
        room -= 1
        for still_to_come in reversed(range(len(function.branches))):
            branches.append(self.grow(height - 1, full, random, room - still_to_come))
            room -= branches[-1].size
        return Tree(self._with_any_terminals(function, random), branches)

    def cross(self, mother: Tree, father: Tree, random: Random) -> tuple[Tree, Tree]:
        """Swap two subtrees, or two terminals."""
        here = random.randrange(mother.size)
        hers = mother.at(here)
        if hers.statement.terminals and random.random() < TERMINAL_CROSSINGS:
            kind = random.choice(hers.statement.function.kinds)
            if matching := [at for at, tree in enumerate(father) if kind in tree.statement.function.kinds]:
                there = random.choice(matching)
                his = father.at(there)
                return (
                    mother.replaced(here, self._with_terminal(hers, kind, _terminal(his, kind))),
                    father.replaced(there, self._with_terminal(his, kind, _terminal(hers, kind))),
                )
        there = random.randrange(father.size)
        return self._grafted(mother, here, father.at(there)), self._grafted(father, there, hers)

    def mutate(self, tree: Tree, random: Random) -> Tree:
        """Somewhere, put a new fork above the subtree, draw a terminal anew, or grow a new subtree."""
        at, way = random.randrange(tree.size), random.randrange(3)
        old = tree.at(at)
        if way == 0:
            fork = self.grow(LOWEST + 1, True, random)
            return self._grafted(tree, at, fork.replaced(random.randrange(1, fork.size), old))
        if way == 1 and old.statement.terminals:
            kind = random.choice(old.statement.function.kinds)
            others = [word for word in kind.values if word != _terminal(old, kind)]
            return tree.replaced(at, self._with_terminal(old, kind, random.choice(others)))
        return self._grafted(tree, at, self.grow(MUTANT_HEIGHT, False, random))

    def _grafted(self, parent: Tree, at: int, graft: Tree) -> Tree:
        child = parent.replaced(at, graft)
        return child if child.height <= self.max_height and child.size <= MOST_STATEMENTS else parent

    def _with_any_terminals(self, function: Function, random: Random) -> Statement:
        terminals = tuple(random.choice(list(kind.values)) for kind in function.kinds)
        return self.instructions.statement(function, terminals)

    def _with_terminal(self, tree: Tree, kind: Kind, word: str) -> Tree:
        function, terminals = tree.statement.function, list(tree.statement.terminals)
        terminals[function.kinds.index(kind)] = word
        return Tree(self.instructions.statement(function, tuple(terminals)), tree.branches)


def _terminal(tree: Tree, kind: Kind) -> str:
    return tree.statement.terminals[tree.statement.function.kinds.index(kind)]
