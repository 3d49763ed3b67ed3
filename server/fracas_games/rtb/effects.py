"""What happens to robots and things that are hit."""

import math
from typing import Any

from fracas_games.rtb.state import Battle
from fracas_jit import Record, Records, outlined


def change_energy(robot: Record, rules: Record, change: float) -> None:
    robot.energy = min(robot.energy + change, rules.max_energy)
    if robot.energy <= 0:
        robot.alive = False


@outlined
def tell(robot: Record, events: Records, kind: Any, object: Any, angle: float, parts: int) -> None:
    event = events[robot.event_count]
    event.kind, event.object, event.angle, event.parts = kind, object, angle, parts
    robot.event_count += 1


def collide(
    battle: Battle, rules: Record, index: int, object: Any, dx: float, dy: float, gain: float
) -> None:
    """A robot meets something that lies in the direction (dx, dy)."""
    robot = battle.robots[index]
    change_energy(robot, rules, gain)
    tell(robot, battle.events[index], "collision", object, math.atan2(dy, dx) - robot.body.angle, 0)


@outlined
def remove(battle: Battle, object: Any, index: int) -> None:
    """A shot, cookie or mine vanishes. Anything else stays."""
    round = battle.round
    if object == "shot":
        round.shot_count = _close_gap(battle.shots, round.shot_count, index)
    elif object == "cookie":
        round.cookie_count = _close_gap(battle.cookies, round.cookie_count, index)
    elif object == "mine":
        round.mine_count = _close_gap(battle.mines, round.mine_count, index)


def _close_gap(rows: Records, count: int, gap: int) -> int:
    for index in range(gap, count - 1):
        rows[index] = rows[index + 1]
    return count - 1
