"""What a robot is told."""

import math
from typing import Any

import numpy as np

from fracas_games.game import append
from fracas_games.rtb.contact import Mover, first_contact
from fracas_games.rtb.state import Battle
from fracas_jit import Record

NO_COORDINATES, RELATIVE_COORDINATES = 0, 1


def level(energy: float, rules: Record) -> float:
    return float(np.rint(energy / rules.energy_levels) * rules.energy_levels)


def scan(battle: Battle, rules: Record, index: int) -> None:
    robot = battle.robots[index]
    angle, reading = robot.radar.angle + robot.body.angle, robot.reading
    ray = Mover(robot.x, robot.y, math.cos(angle), math.sin(angle), 0.0)
    contact = first_contact(battle, rules, ray, index)
    reading.object, reading.distance, reading.angle = contact.object, contact.time, robot.radar.angle
    reading.energy, reading.teammate, reading.earlier_events = 0.0, False, robot.event_count
    if contact.object == "robot":
        seen = battle.robots[contact.which]
        reading.energy, reading.teammate = (
            level(seen.energy, rules),
            robot.team != 0 and seen.team == robot.team,
        )


def note_motion(robot: Record, rules: Record, time: float) -> None:
    robot.time, robot.seen_speed = time, math.sqrt(robot.vx * robot.vx + robot.vy * robot.vy)
    robot.seen_x, robot.seen_y, robot.seen_heading = robot.x, robot.y, robot.body.angle
    if rules.coordinates == NO_COORDINATES:
        robot.seen_x = robot.seen_y = robot.seen_heading = 0.0
    elif rules.coordinates == RELATIVE_COORDINATES:
        robot.seen_x -= robot.start_x
        robot.seen_y -= robot.start_y
        robot.seen_heading -= robot.start_heading


def observe(battle: Battle, seat: int, view: Record, lists: Any) -> None:
    index = battle.seats[seat].robot
    robot = battle.robots[index]
    me, radar, reading = view.me, view.radar, robot.reading
    view.time, view.robots_left = robot.time, battle.round.living
    me.x, me.y, me.heading, me.speed = robot.seen_x, robot.seen_y, robot.seen_heading, robot.seen_speed
    me.cannon_angle, me.energy, me.charge, me.alive = (
        robot.cannon.angle,
        robot.level,
        robot.charge,
        robot.alive,
    )
    me.shots_lost = robot.shots_lost
    radar.object, radar.distance, radar.angle = reading.object, reading.distance, reading.angle
    radar.energy, radar.teammate, radar.earlier_events = (
        reading.energy,
        reading.teammate,
        reading.earlier_events,
    )
    for number in range(robot.event_count):
        row, event = lists[0][append(view.events)], battle.events[index, number]
        row.kind, row.object, row.angle, row.parts = event.kind, event.object, event.angle, event.parts
