"""Draws a tree with its root at the left and a row for each action, which stays legible at any size."""

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from fracas_bots.rtb.genetic import machine
from fracas_bots.rtb.genetic.tree import Tree

COLUMN_INCHES, ROW_INCHES = 2.3, 0.24
MOST_PIXELS = 50e6
_ELBOW, _LABEL = 0.7, 0.78  # Where in a column a statement's line forks, and where a branch is named.


def draw_tree(tree: Tree) -> Figure:
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    lines: list[list[tuple[float, float]]] = []
    rows = columns = 0

    def place(tree: Tree, column: int) -> float:
        nonlocal rows, columns
        columns = max(columns, column + 1)
        below = [place(branch, column + 1) for branch in tree.branches]
        rows += not below
        row = (below[0] + below[-1]) / 2 if below else rows
        for name, end in zip(tree.statement.function.branches, below, strict=True):
            lines.append([(column, row), (column + _ELBOW, row), (column + _ELBOW, end), (column + 1, end)])
            axes.text(column + _LABEL, end - 0.05, name, size=7, color="0.3", va="bottom")
        box = {"boxstyle": "round,pad=0.25", "facecolor": _colour(tree), "edgecolor": "none"}
        axes.text(column, row, str(tree.statement), size=8, va="center", bbox=box)
        return row

    place(tree, 0)
    axes.add_collection(LineCollection(lines, colors="0.55", linewidths=0.8))
    axes.set(xlim=(-0.1, columns - 0.2), ylim=(rows + 1, 0))
    axes.set_axis_off()
    width, height = columns * COLUMN_INCHES, (rows + 1) * ROW_INCHES
    figure.set_size_inches(width, height)
    figure.set_dpi(min(100, (MOST_PIXELS / (width * height)) ** 0.5))
    return figure


def _colour(tree: Tree) -> str:
    colours = {machine.BOTH: "#e6e6e6", machine.SHOOT: "#f9c9b8"}
    return colours.get(tree.statement.function.operation, "#cfe2f6" if tree.branches else "#d8edcf")
