"""Where Robocode shuffles, so do we: otherwise the first seat wins most collisions."""

from fracas_games.chance import below, shuffle
from fracas_games.tanks.state import Battle
from fracas_jit import Record, Records


def draw_turns(battle: Battle, turns: Records, stream: Record) -> None:
    """Fill `turns` with its own indices, in the order of play."""
    for index in range(len(turns)):
        turns[index] = index
    if not battle.round.listed:
        shuffle(stream, turns)


def comes_first(battle: Battle, rivals: int, stream: Record) -> bool:
    """Whether a candidate precedes the `rivals` found before it, as it would in a shuffled search."""
    return rivals == 0 or (not battle.round.listed and below(stream, rivals + 1) == 0)
