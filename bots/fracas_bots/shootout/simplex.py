"""Solves a zero-sum matrix game by the simplex method, in room that is given to it, so that it compiles.

With payoffs A made positive, the minimiser's program is: the most sum(y) with A y <= 1 and y >= 0. That sum
is 1 over the value. y, scaled, is the minimiser's strategy, and the dual's solution is the maximiser's.
"""

from dataclasses import dataclass

from fracas import Floats, Ints, floats, ints
from fracas_bots.shootout.grid import DIVES, KICKS

SHIFT = 1.0
TOLERANCE = 1e-9


@dataclass
class MatrixGame:
    """Fill the corner of `table` with what the row player gains, from 0 to 1. Solving overwrites it."""

    table: Floats = floats(KICKS + 1, DIVES + 1)
    row_strategy: Floats = floats(KICKS)
    column_strategy: Floats = floats(DIVES)
    # The variable that each stands for. Those of y come first, and then one slack for each row.
    row_labels: Ints = ints(KICKS)
    column_labels: Ints = ints(DIVES)


def solve(game: MatrixGame, rows: int, columns: int) -> float:
    """Fill both strategies, and give the value."""
    table = game.table
    for row in range(rows):
        for column in range(columns):
            table[row, column] += SHIFT
        table[row, columns], game.row_labels[row], game.row_strategy[row] = 1.0, columns + row, 0.0
    for column in range(columns):
        table[rows, column], game.column_labels[column], game.column_strategy[column] = -1.0, column, 0.0
    table[rows, columns] = 0.0

    entering = _entering(game, rows, columns)
    while entering >= 0:
        _pivot(game, rows, columns, _leaving(game, rows, columns, entering), entering)
        entering = _entering(game, rows, columns)

    value: float = 1 / table[rows, columns]
    for row in range(rows):
        if game.row_labels[row] < columns:
            game.column_strategy[game.row_labels[row]] = max(table[row, columns], 0.0) * value
    for column in range(columns):
        if game.column_labels[column] >= columns:
            game.row_strategy[game.column_labels[column] - columns] = max(table[rows, column], 0.0) * value
    return value - SHIFT


def _entering(game: MatrixGame, rows: int, columns: int) -> int:
    """Here and in `_leaving` the lowest label wins. That is Bland's rule, under which ties cannot cycle."""
    best = -1
    for column in range(columns):
        improves = game.table[rows, column] < -TOLERANCE
        if improves and (best < 0 or game.column_labels[column] < game.column_labels[best]):
            best = column
    return best


def _leaving(game: MatrixGame, rows: int, columns: int, entering: int) -> int:
    best, least = -1, 0.0
    for row in range(rows):
        if game.table[row, entering] > TOLERANCE:
            ratio = max(game.table[row, columns], 0.0) / game.table[row, entering]
            tied = abs(ratio - least) <= TOLERANCE * TOLERANCE
            if best < 0 or (game.row_labels[row] < game.row_labels[best] if tied else ratio < least):
                best, least = row, ratio
    return best


def _pivot(game: MatrixGame, rows: int, columns: int, leaving: int, entering: int) -> None:
    table = game.table
    pivot, table[leaving, entering] = table[leaving, entering], 1.0
    for column in range(columns + 1):
        table[leaving, column] /= pivot
    for row in range(rows + 1):
        if row != leaving:
            factor, table[row, entering] = table[row, entering], 0.0
            for column in range(columns + 1):
                table[row, column] -= factor * table[leaving, column]
    label = game.row_labels[leaving]
    game.row_labels[leaving], game.column_labels[entering] = game.column_labels[entering], label
