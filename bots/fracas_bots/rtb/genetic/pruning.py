"""Removes the branches that can never be taken, of which evolution leaves many."""

from fracas_bots.rtb.genetic import machine
from fracas_bots.rtb.genetic.instructions import Statement
from fracas_bots.rtb.genetic.tree import Tree

Known = tuple[tuple[Statement, int], ...]  # The tests on the way here, each with the branch that it took.
YES, NO = range(2)


def prune(tree: Tree, known: Known = ()) -> Tree:
    """A tree that gives the same orders. What a robot senses does not change while its tree runs."""
    statement = tree.statement
    if statement.function.operation == machine.BOTH:
        return Tree(statement, [prune(branch, known) for branch in tree.branches])
    if not tree.branches:
        return tree
    for earlier, taken in known:
        if (forced := _implied(statement, earlier, taken)) is not None:
            return prune(tree.branches[forced], known)
    branches = [prune(branch, (*known, (statement, way))) for way, branch in enumerate(tree.branches)]
    return branches[0] if len({branch.code for branch in branches}) == 1 else Tree(statement, branches)


def _implied(test: Statement, earlier: Statement, taken: int) -> int | None:
    """The branch that `test` must take, if the earlier test settles that."""
    if test is earlier:
        return taken
    operation = test.function.operation
    if operation != earlier.function.operation or test.operands[:-1] != earlier.operands[:-1]:
        return None
    if operation == machine.IF_SEEN and taken == YES:
        return NO  # The radar sees one thing at a time.
    if operation == machine.IF_BELOW and (test.operands[-1] > earlier.operands[-1]) == (taken == YES):
        return taken
    return None
