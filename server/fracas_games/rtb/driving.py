"""A robot's velocity, its move, and what it runs into."""

from fracas_games.rtb.contact import Contact, Mover, find_contact, moves_freely
from fracas_games.rtb.effects import collide, remove
from fracas_games.rtb.shapes import unit, wall_normal
from fracas_games.rtb.state import MAX_CONTACTS, Battle
from fracas_jit import Record, outlined
from fracas_protocol.rtb import NEVER

_PROMPT_CONTACTS = 10  # Later ones in a move each take some time, so that a wedged robot's move ends.


def drive(battle: Battle, rules: Record, index: int) -> None:
    robot, seconds = battle.robots[index], rules.step_seconds
    grip = rules.gravity * seconds
    friction = rules.roll_friction * (1 - robot.brake) + rules.slide_friction * robot.brake
    along = (robot.vx * robot.dx + robot.vy * robot.dy) * max(0.0, 1 - grip * friction)
    across = (robot.vy * robot.dx - robot.vx * robot.dy) * max(0.0, 1 - grip * rules.slide_friction)
    air, push = min(rules.air_resistance * seconds, 0.5), seconds * robot.throttle
    robot.vx = -robot.vx * air + push * robot.dx + along * robot.dx - across * robot.dy
    robot.vy = -robot.vy * air + push * robot.dy + along * robot.dy + across * robot.dx
    if robot.vx == 0 and robot.vy == 0:
        return
    if moves_freely(battle, rules, _mover(robot, rules)):
        _advance(robot, seconds)
    else:
        _move_among_things(battle, rules, index)


def _mover(robot: Record, rules: Record) -> Mover:
    return Mover(robot.x, robot.y, robot.vx, robot.vy, rules.robot_radius)


def _advance(robot: Record, seconds: float) -> None:
    robot.x += seconds * robot.vx
    robot.y += seconds * robot.vy


@outlined
def _move_among_things(battle: Battle, rules: Record, index: int) -> None:
    robot, left, nudge = battle.robots[index], rules.step_seconds, rules.step_seconds / 50
    for earlier in range(MAX_CONTACTS):
        contact = find_contact(battle, rules, _mover(robot, rules), index)
        if contact.time > left:
            _advance(robot, left)
            return
        time = contact.time if earlier < _PROMPT_CONTACTS else max(contact.time, nudge)
        _advance(robot, time)
        left -= time
        if contact.object == "robot":
            _ram(battle, rules, index, contact.which)
            return
        if contact.object == "wall":
            _bounce(battle, rules, index, rules.walls[contact.which], nudge)
        else:
            _run_over(battle, rules, index, contact)
        if not robot.alive or left <= 0:
            return


def _armour(robot: Record, rules: Record, dx: float, dy: float) -> tuple[float, float, float]:
    """The bounce, hardness and protection of the side that faces that way."""
    if dx * robot.dx + dy * robot.dy > rules.front_cosine:
        return rules.front_bounce, rules.front_hardness, rules.front_protection
    return rules.side_bounce, rules.side_hardness, rules.side_protection


def _damage(rules: Record, kick: float, hardnesses: float, rebound: float) -> float:
    return float(0.5 * rules.robot_mass * kick * kick * 0.5 * hardnesses * (1 - rebound))


def _bounce(battle: Battle, rules: Record, index: int, wall: Record, nudge: float) -> None:
    robot = battle.robots[index]
    nx, ny = wall_normal(wall, robot.x, robot.y)
    bounce, hardness, protection = _armour(robot, rules, -nx, -ny)
    rebound = bounce * wall.bounce
    kick = -(1 + rebound) * (robot.vx * nx + robot.vy * ny)
    kick = min(max(kick, -NEVER), NEVER)  # A wall may give more than it takes, and speeds must stay finite.
    robot.vx, robot.vy = robot.vx + kick * nx, robot.vy + kick * ny
    robot.x, robot.y = robot.x + nudge * nx, robot.y + nudge * ny
    damage = _damage(rules, kick, hardness + wall.hardness, rebound)
    collide(battle, rules, index, "wall", -nx, -ny, -damage * (1 - protection))


def _ram(battle: Battle, rules: Record, index: int, other_index: int) -> None:
    robot, other = battle.robots[index], battle.robots[other_index]
    nx, ny = unit(robot.x - other.x, robot.y - other.y)
    bounce, hardness, protection = _armour(robot, rules, -nx, -ny)
    other_bounce, other_hardness, other_protection = _armour(other, rules, nx, ny)
    rebound = bounce * other_bounce
    kick = (1 + rebound) / 2 * ((other.vx - robot.vx) * nx + (other.vy - robot.vy) * ny)
    robot.vx, robot.vy = robot.vx + kick * nx, robot.vy + kick * ny
    other.vx, other.vy = other.vx - kick * nx, other.vy - kick * ny
    damage = _damage(rules, kick, hardness + other_hardness, rebound)
    collide(battle, rules, index, "robot", -nx, -ny, -damage * (1 - protection))
    collide(battle, rules, other_index, "robot", nx, ny, -damage * (1 - other_protection))


def _run_over(battle: Battle, rules: Record, index: int, contact: Contact) -> None:
    robot = battle.robots[index]
    seat = battle.seats[robot.seat]
    if contact.object == "shot":
        shot = battle.shots[contact.which]
        x, y, gain = shot.x, shot.y, -shot.energy
        battle.seats[shot.owner].hits += shot.owner != robot.seat
    elif contact.object == "cookie":
        cookie = battle.cookies[contact.which]
        x, y, gain = cookie.x, cookie.y, cookie.energy
        seat.cookies += 1
    else:
        mine = battle.mines[contact.which]
        x, y, gain = mine.x, mine.y, -mine.energy
        seat.mines += 1
    collide(battle, rules, index, contact.object, x - robot.x, y - robot.y, gain)
    remove(battle, contact.object, contact.which)
