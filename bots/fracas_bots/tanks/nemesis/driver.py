"""Weaves along a sine, with runs and spins at random. It swerves from walls, and bolts from steady fire."""

import math
from dataclasses import dataclass
from typing import Literal

from fracas import clamp, random, tanks
from fracas_bots.tanks.common.motion import TOP_SPEED

WAVE_TICKS = 48
RUN_CHANCE, SPIN_CHANCE = 0.2, 0.1  # After each wave, run or spin.
TURNING_SPEED = 4.0
WALL_MARGIN = 100.0
HITS_WITHIN, BOLT_TICKS = 40, 25


@dataclass
class Driver:
    gait: Literal["weave", "run", "spin", "bolt"] = "weave"
    ticks_left: int = 0
    way: float = 1.0  # Forwards, or -1.
    side: float = 1.0  # Of a spin, or of a wave's first bend.
    bolt_heading: float = 0.0
    hit_by: int = -1
    hit_turn: int = 0


def drive(view: tanks.View, driver: Driver, memory: tanks.Memory, order: tanks.Order) -> None:
    me = view.me
    if memory.new_round:
        driver.ticks_left, driver.hit_by = 0, -1
    react(view, driver, memory)
    if driver.ticks_left <= 0:
        choose_gait(driver, memory)
    driver.ticks_left -= 1
    course = me.heading if driver.way > 0 else me.heading + 180
    speed, turn = TOP_SPEED, 0.0
    if driver.gait == "bolt":  # Like the original's, it heeds no walls.
        turn = tanks.relative(driver.bolt_heading - course)
    elif nears_wall(me, course, memory):
        middle = tanks.heading_to(me, memory.rules.width / 2, memory.rules.height / 2)
        speed, turn = TURNING_SPEED, tanks.relative(middle - course)
    elif driver.gait == "spin":
        speed, turn = TURNING_SPEED, driver.side * 10
    elif driver.gait == "weave":
        turn = driver.side * 4 * math.cos(math.tau * driver.ticks_left / WAVE_TICKS)
    limit = tanks.turn_limit(me.speed)
    order.speed, order.turn = driver.way * speed, clamp(turn, -limit, limit)


def choose_gait(driver: Driver, memory: tanks.Memory) -> None:
    draw = random(memory)
    driver.side = 1.0 if random(memory) < 0.5 else -1.0
    if draw < RUN_CHANCE:
        driver.gait, driver.ticks_left = "run", 10 + int(30 * random(memory))
    elif draw < RUN_CHANCE + SPIN_CHANCE:
        driver.gait, driver.ticks_left = "spin", int(360 / tanks.turn_limit(TURNING_SPEED)) + 1
    else:
        driver.gait, driver.ticks_left = "weave", WAVE_TICKS


def nears_wall(me: tanks.Me, course: float, memory: tanks.Memory) -> bool:
    """Whether it is within the margin of a wall, and not yet clearly leaving that wall."""
    east, north = tanks.project(0.0, 0.0, course, 1.0)
    return (
        (me.x < WALL_MARGIN and east < 0.2)
        or (me.x > memory.rules.width - WALL_MARGIN and east > -0.2)
        or (me.y < WALL_MARGIN and north < 0.2)
        or (me.y > memory.rules.height - WALL_MARGIN and north > -0.2)
    )


def react(view: tanks.View, driver: Driver, memory: tanks.Memory) -> None:
    for event in view.events:
        if event.kind == "hit_wall" or (event.kind == "hit_robot" and event.at_fault):
            driver.way, driver.ticks_left = -1.0 if abs(event.bearing) < 90 else 1.0, 0
        elif event.kind == "hit_by_bullet":
            again = event.bullet.owner == driver.hit_by and view.turn - driver.hit_turn <= HITS_WITHIN
            driver.hit_by, driver.hit_turn = event.bullet.owner, view.turn
            if again and (driver.gait != "bolt" or driver.ticks_left <= 0):
                bolt(view.me, driver, memory, event.bullet.heading)


def bolt(me: tanks.Me, driver: Driver, memory: tanks.Memory, bullet_heading: float) -> None:
    """Across the bullet's course, to the side that has more room."""
    middle = tanks.heading_to(me, memory.rules.width / 2, memory.rules.height / 2)
    driver.bolt_heading = bullet_heading + (90 if tanks.relative(middle - bullet_heading) > 0 else -90)
    driver.way = 1.0 if abs(tanks.relative(driver.bolt_heading - me.heading)) < 90 else -1.0
    driver.gait, driver.ticks_left = "bolt", BOLT_TICKS
