"""How a game looks to a policy: what it observes, what it can do, and what it is paid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from fracas import Floats, Memory
from fracas_games.game import Score
from fracas_protocol.declaration import find_declaration, registered


def forget(view: Any, memory: Any) -> None:
    pass


def unpaid(view: Any, memory: Any) -> float:
    return 0.0


def never(view: Any, memory: Any) -> bool:
    return False


@dataclass(frozen=True)
class Task:
    """Register one under the entry point group `fracas.tasks`, by its game's name.

    The functions that take a memory are compiled in an environment, as a bot's are, and run as they are in
    `policy_bot`. They get a seat's view and its memory, and so know only what a bot would.
    """

    size: int
    observe: Callable[[Any, Any, Floats], None]  # (view, memory, out). Fills `size` zeros.
    # For each number of an action, the values from -1 to 1 that discrete actions choose among.
    levels: tuple[tuple[float, ...], ...]
    act: Callable[[Any, Any, Any], None]  # (action, memory, order), on every tick of a step.
    memory: type[Memory] = Memory  # New in each round.
    track: Callable[[Any, Any], None] = forget  # (view, memory), first, on every view.
    reward: Callable[[Any, Any], float] = unpaid  # (view, memory), on every view.
    # (scores, player), as ordinary Python: is added to the reward when the round ends.
    bonus: Callable[[Sequence[Score], int], float] | None = None
    cut_short: Callable[[Any, Any], bool] = never  # Whether a round's last view is a truncation.
    bound: float = 1.0  # Observations are clipped to this, either side of 0.
    rival: str | None = None  # The built-in that plays the other seats. By default the game's first rival.
    takes_turns: bool = False  # Otherwise a seat that is not asked for an order has left the round.


def find_task(game: str) -> Task:
    """The game's own, or else one that is derived from its declaration."""
    declaration = find_declaration(game)
    if entry := registered("fracas.tasks").get(declaration.name):
        task: Task = entry.load()
        return task
    from fracas_envs.derived import derived_task

    return derived_task(declaration)
