"""What `fracas evolve` needs to know of these robots."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from fracas_bots.rtb.genetic import variation
from fracas_bots.rtb.genetic.instructions import SETS
from fracas_bots.rtb.genetic.machine import GREATEST_HEIGHT
from fracas_bots.rtb.genetic.pruning import prune
from fracas_bots.rtb.genetic.robot import SHIPPED
from fracas_bots.rtb.genetic.robot import bot_running as bot_running
from fracas_bots.rtb.genetic.text import read_tree, write_tree
from fracas_bots.rtb.genetic.tree import Tree, decode
from fracas_protocol.errors import FracasError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BOT = "evolved"


@dataclass(frozen=True)
class Breeder(variation.Breeder):
    set_number: int

    def decode(self, code: bytes) -> Tree:
        return decode(code, self.instructions)

    def write(self, tree: Tree, comment: str) -> str:
        return write_tree(prune(tree), self.set_number, comment)


def breeder(instructions: int, max_height: int) -> Breeder:
    if instructions not in SETS:
        raise FracasError(f"`instructions` is the number of a set, from {min(SETS)} to {max(SETS)}.")
    if not variation.LOWEST <= max_height <= GREATEST_HEIGHT:
        raise FracasError(f"`max_height` is from {variation.LOWEST} to {GREATEST_HEIGHT}.")
    return Breeder(SETS[instructions], max_height, instructions)


def draw(file: Path | None) -> "Figure":
    from fracas_bots.rtb.genetic.drawing import draw_tree

    return draw_tree(read_tree(file or SHIPPED))
