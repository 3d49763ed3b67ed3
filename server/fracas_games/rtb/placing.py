"""Where robots start, and where cookies and mines appear."""

import math

from fracas_games.chance import below, uniform
from fracas_games.rtb.contact import is_clear
from fracas_games.rtb.state import Battle
from fracas_jit import Record, Records, outlined

_ROBOT_TRIES, _ITEM_TRIES = 1000, 100


@outlined
def _clear_spot(
    battle: Battle, rules: Record, stream: Record, size: float, tries: int
) -> tuple[bool, float, float]:
    x = y = 0.0
    for _ in range(tries):
        x, y = rules.left + rules.width * uniform(stream), rules.bottom + rules.height * uniform(stream)
        if is_clear(battle, rules, x, y, size):
            return True, x, y
    return False, x, y


def shuffle_seats(battle: Battle, stream: Record) -> None:
    """Robots take their turns one by one, and a low seat number must win nothing by that."""
    robots = battle.robots
    for seat in range(len(robots)):
        other = below(stream, seat + 1)
        robots[seat].seat = robots[other].seat
        robots[other].seat = seat
    for index in range(len(robots)):
        battle.seats[robots[index].seat].robot = index


def place_robots(battle: Battle, rules: Record, streams: Records, attempts: int) -> bool:
    """Starts again if the first robots leave no room for the rest. Tells whether all found room."""
    for _ in range(attempts):
        for index in range(len(battle.robots)):
            battle.robots[index].present = False
        roomy = True
        for index in range(len(battle.robots)):
            robot = battle.robots[index]
            stream, size = streams[robot.seat], 1.2 * rules.robot_radius
            found, robot.x, robot.y = _clear_spot(battle, rules, stream, size, _ROBOT_TRIES if roomy else 1)
            robot.body.angle, robot.present = math.tau * uniform(stream), True
            roomy &= found
        if roomy:
            return True
    return False


def spawn_items(battle: Battle, rules: Record, stream: Record) -> None:
    round = battle.round
    if uniform(stream) < rules.cookie_rate * rules.step_seconds:
        kind = (rules.cookie_min_energy, rules.cookie_max_energy, rules.cookie_radius)
        round.cookie_count += _spawn(battle, rules, stream, battle.cookies, round.cookie_count, kind)
    if uniform(stream) < rules.mine_rate * rules.step_seconds:
        kind = (rules.mine_min_energy, rules.mine_max_energy, rules.mine_radius)
        round.mine_count += _spawn(battle, rules, stream, battle.mines, round.mine_count, kind)


def _spawn(
    battle: Battle,
    rules: Record,
    stream: Record,
    items: Records,
    count: int,
    kind: tuple[float, float, float],
) -> bool:
    if count == len(items):
        return False
    (least, most, radius), item = kind, items[count]
    item.energy = least + (most - least) * uniform(stream)
    found, item.x, item.y = _clear_spot(battle, rules, stream, 2 * radius, _ITEM_TRIES)
    return found
