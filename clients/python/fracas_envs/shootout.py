"""The shootout, for a policy. A step is a kick or a dive: player 0 shoots, and player 1 keeps goal."""

from collections.abc import Sequence

from fracas import Floats, Memory
from fracas_envs.task import Task
from fracas_protocol.shootout import HARDEST_KICK, HIGHEST_KICK, STRONGEST_WIND, WIDEST_KICK, Order, View


def observe(view: View, memory: Memory, out: Floats) -> None:
    out[0], out[1], out[2] = view.role == "keeper", view.phase == "play", view.wind / STRONGEST_WIND
    out[3], out[4] = view.seen.direction / WIDEST_KICK, view.seen.height / HIGHEST_KICK
    out[5] = view.seen.power / HARDEST_KICK
    for last in view.events:
        out[6], out[7], out[8] = last.kind == "goal", last.kind == "save", last.kind == "miss"
        out[9], out[10] = last.kick.direction / WIDEST_KICK, last.kick.height / HIGHEST_KICK
        out[11], out[12] = last.dive.angle / WIDEST_KICK, last.dive.height / HIGHEST_KICK


def act(action: Sequence[float], memory: Memory, order: Order) -> None:
    """A dive has the scale of a kick, so that equal actions meet."""
    order.direction = order.angle = round(action[0] * WIDEST_KICK)
    order.height, order.power = round((action[1] + 1) / 2 * HIGHEST_KICK), round(action[2] * HARDEST_KICK)


def reward(view: View, memory: Memory) -> float:
    for last in view.events:
        return 1.0 if (last.kind == "goal") == (view.role == "shooter") else -1.0
    return 0.0


def _spread(steps: int) -> tuple[float, ...]:
    return tuple(2 * step / steps - 1 for step in range(steps + 1))


_LEVELS = (_spread(2 * WIDEST_KICK), _spread(HIGHEST_KICK), _spread(2 * HARDEST_KICK))
TASK = Task(13, observe, _LEVELS, act, reward=reward, takes_turns=True)
