"""Shots: their firing, their flight and their merging."""

import math

from fracas_games.rtb.contact import NOBODY, Contact, Mover, find_contact, is_clear, moves_freely
from fracas_games.rtb.effects import change_energy, collide, remove
from fracas_games.rtb.shapes import unit
from fracas_games.rtb.state import Battle, most_hits
from fracas_jit import Record, outlined


@outlined
def fire(battle: Battle, rules: Record, index: int, energy: float) -> None:
    robot, round = battle.robots[index], battle.round
    robot.charge -= energy
    battle.seats[robot.seat].shots += 1
    angle = robot.cannon.angle + robot.body.angle
    dx, dy = math.cos(angle), math.sin(angle)
    muzzle, size = rules.robot_radius + 1.5 * rules.shot_radius, 1.00001 * rules.shot_radius
    x, y = robot.x + muzzle * dx, robot.y + muzzle * dy
    vx, vy = robot.vx + dx * rules.shot_speed, robot.vy + dy * rules.shot_speed
    if is_clear(battle, rules, x, y, size):
        if round.shot_count == len(battle.shots):
            battle.robots[battle.seats[battle.shots[0].owner].robot].shots_lost += 1
            remove(battle, "shot", 0)
        shot = battle.shots[round.shot_count]
        shot.x, shot.y, shot.vx, shot.vy, shot.energy = x, y, vx, vy, energy
        shot.id, shot.owner, shot.spent = round.made, robot.seat, False
        round.shot_count += 1
        round.made += 1
    else:
        contact = find_contact(battle, rules, Mover(robot.x, robot.y, dx, dy, size), index)
        if contact.object == "shot":
            _merge(battle.shots[contact.which], rules, vx, vy, energy)
        else:
            x, y = robot.x + dx * rules.robot_radius, robot.y + dy * rules.robot_radius
            _strike(battle, rules, contact, robot.seat, x, y, energy)
    change_energy(robot, rules, -energy * min(rules.shooting_penalty, 0.5 / round.living))


def fly_shots(battle: Battle, rules: Record) -> None:
    index = 0
    while index < battle.round.shot_count:
        shot = battle.shots[index]
        if not shot.spent and moves_freely(battle, rules, _mover(shot, rules)):
            _advance(shot, rules)
            index += 1
        else:
            index = _fly_among_things(battle, rules, index)


def _mover(shot: Record, rules: Record) -> Mover:
    return Mover(shot.x, shot.y, shot.vx, shot.vy, rules.shot_radius)


def _advance(shot: Record, rules: Record) -> None:
    shot.x += rules.step_seconds * shot.vx
    shot.y += rules.step_seconds * shot.vy


@outlined
def _fly_among_things(battle: Battle, rules: Record, index: int) -> int:
    """Gives the index of the next shot to fly, since removing shots moves the later ones down."""
    shot = battle.shots[index]
    if not shot.spent:
        contact = find_contact(battle, rules, _mover(shot, rules), NOBODY)
        if contact.time > rules.step_seconds:
            _advance(shot, rules)
        elif contact.object == "shot":
            other = battle.shots[contact.which]
            _merge(shot, rules, other.vx, other.vy, other.energy)
            remove(battle, "shot", contact.which)
            index -= contact.which < index
        elif not _must_wait(battle, contact):
            _strike(battle, rules, contact, shot.owner, shot.x, shot.y, shot.energy)
            shot.spent = True
    if not battle.shots[index].spent:
        return index + 1
    remove(battle, "shot", index)
    return index


def _must_wait(battle: Battle, contact: Contact) -> bool:
    """A hit that its victim could not be told of is put off until the next tick."""
    robots = battle.robots
    return bool(contact.object == "robot" and robots[contact.which].event_count >= most_hits(len(robots)))


def _strike(
    battle: Battle, rules: Record, contact: Contact, owner: int, x: float, y: float, energy: float
) -> None:
    """A shot at (x, y) ends on something other than a shot."""
    if contact.object == "robot":
        victim = battle.robots[contact.which]
        battle.seats[owner].hits += owner != victim.seat
        collide(battle, rules, contact.which, "shot", x - victim.x, y - victim.y, -energy)
    else:
        remove(battle, contact.object, contact.which)


def _merge(shot: Record, rules: Record, vx: float, vy: float, energy: float) -> None:
    total = shot.energy + energy
    new_vx, new_vy = (
        (shot.energy * shot.vx + energy * vx) / total,
        (shot.energy * shot.vy + energy * vy) / total,
    )
    own, other, new = unit(shot.vx, shot.vy), unit(vx, vy), unit(new_vx, new_vy)
    left = (shot.energy * own[0] + energy * other[0]) * new[0]
    left += (shot.energy * own[1] + energy * other[1]) * new[1]
    too_slow = math.sqrt(new_vx * new_vx + new_vy * new_vy) < rules.shot_speed / 2
    if too_slow or left < rules.shot_min_energy or left <= 0:
        shot.spent = True
    else:
        shot.vx, shot.vy, shot.energy = new_vx, new_vy, left
