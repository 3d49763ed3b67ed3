"""What a moving disc meets first, and whether a spot is clear. All else is taken to stand still."""

import math
from typing import Any, NamedTuple

from fracas_games.rtb.constants import CELLS
from fracas_games.rtb.shapes import disc_time, touches_wall, wall_time
from fracas_games.rtb.state import Battle
from fracas_jit import Record, Records, outlined
from fracas_protocol.rtb import NEVER

NOBODY = -1
_SLACK = 1e-6  # Keeps the shortcuts on the safe side of rounding.


class Mover(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float
    size: float


class Contact(NamedTuple):
    time: float
    object: Any  # A word of `fracas_protocol.rtb.Object`.
    which: int


def first_contact(battle: Battle, rules: Record, mover: Mover, itself: int) -> Contact:
    """Ties go to robots, shots, walls, cookies and mines, in that order. `itself` is a robot to ignore."""
    first = Contact(NEVER, "nothing", NOBODY)
    for index in range(len(battle.robots)):
        robot = battle.robots[index]
        if robot.present and index != itself:
            first = _earlier(first, _time_to(robot, rules.robot_radius, mover), "robot", index)
    first = _first_disc(first, battle.shots, battle.round.shot_count, rules.shot_radius, mover, "shot")
    walls = rules.walls
    for index in range(rules.wall_count):
        time = wall_time(walls[index], mover.x, mover.y, mover.vx, mover.vy, mover.size)
        first = _earlier(first, time, "wall", index)
    first = _first_disc(
        first, battle.cookies, battle.round.cookie_count, rules.cookie_radius, mover, "cookie"
    )
    return _first_disc(first, battle.mines, battle.round.mine_count, rules.mine_radius, mover, "mine")


def _first_disc(
    first: Contact, discs: Records, count: int, radius: float, mover: Mover, object: Any
) -> Contact:
    for index in range(count):
        first = _earlier(first, _time_to(discs[index], radius, mover), object, index)
    return first


@outlined
def find_contact(battle: Battle, rules: Record, mover: Mover, itself: int) -> Contact:
    """The same as `first_contact`, for the callers that seldom get here."""
    return first_contact(battle, rules, mover, itself)


def _time_to(disc: Record, radius: float, mover: Mover) -> float:
    return disc_time(disc.x - mover.x, disc.y - mover.y, mover.vx, mover.vy, radius + mover.size)


def _earlier(first: Contact, time: float, object: Any, index: int) -> Contact:
    return Contact(time, object, index) if time < first.time else first


def moves_freely(battle: Battle, rules: Record, mover: Mover) -> bool:
    """A quick way to be sure that a robot or shot meets nothing in this step, as most do not."""
    half = rules.step_seconds / 2
    x, y = mover.x + half * mover.vx, mover.y + half * mover.vy
    reach = mover.size + half * math.sqrt(mover.vx * mover.vx + mover.vy * mover.vy) + _SLACK
    # The one disc within reach is the mover itself.
    return _far_from_walls(rules, x, y, reach) and _discs_within(battle, rules, x, y, reach) == 1


def _far_from_walls(rules: Record, x: float, y: float, reach: float) -> bool:
    column, row = (x - rules.left) * rules.columns_a_metre, (y - rules.bottom) * rules.rows_a_metre
    inside = (column >= 0) & (column < CELLS) & (row >= 0) & (row < CELLS)
    return bool(inside and rules.clearance[int(column), int(row)] > reach)


def _discs_within(battle: Battle, rules: Record, x: float, y: float, reach: float) -> int:
    count = _count_within(battle.shots, battle.round.shot_count, x, y, rules.shot_radius + reach)
    count += _count_within(battle.cookies, battle.round.cookie_count, x, y, rules.cookie_radius + reach)
    count += _count_within(battle.mines, battle.round.mine_count, x, y, rules.mine_radius + reach)
    for index in range(len(battle.robots)):
        count += battle.robots[index].present & _within(
            battle.robots[index], x, y, rules.robot_radius + reach
        )
    return count


def _count_within(discs: Records, length: int, x: float, y: float, distance: float) -> int:
    count = 0
    for index in range(length):
        count += _within(discs[index], x, y, distance)
    return count


def _within(disc: Record, x: float, y: float, distance: float) -> bool:
    dx, dy = disc.x - x, disc.y - y
    return bool(dx * dx + dy * dy <= distance * distance)


@outlined
def is_clear(battle: Battle, rules: Record, x: float, y: float, size: float) -> bool:
    """Whether a disc there touches nothing, and is hidden from every exclusion point."""
    if _discs_within(battle, rules, x, y, size) > 0:
        return False
    if not _far_from_walls(rules, x, y, size):
        for index in range(rules.wall_count):
            if touches_wall(rules.walls[index], x, y, size):
                return False
    for index in range(rules.exclusion_count):
        dx, dy = rules.exclusions[index, 0] - x, rules.exclusions[index, 1] - y
        distance = math.sqrt(dx * dx + dy * dy)
        ray = Mover(x, y, dx / distance, dy / distance, 0.0)
        if distance <= size or distance <= find_contact(battle, rules, ray, NOBODY).time:
            return False
    return True
