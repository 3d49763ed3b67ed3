"""Turning and driving, into walls and into other tanks."""

import math

from fracas_games.tanks.energy import LEAST_ENERGY, change_energy, drain, kill
from fracas_games.tanks.geometry import (
    PI,
    TAU,
    boxes_overlap,
    clamp,
    direction_of,
    refresh_box,
    relative,
    wrap,
)
from fracas_games.tanks.order_of_play import comes_first, draw_turns
from fracas_games.tanks.scoring import score_ram
from fracas_games.tanks.senses import tell, tell_of_ram
from fracas_games.tanks.state import HALF_SIZE, Battle
from fracas_jit import Record
from fracas_protocol.tanks import RAM_DAMAGE

MAX_SPEED = 8.0
BODY_RATE, GUN_RATE, RADAR_RATE = math.radians(10), math.radians(20), math.radians(45)
SNAP = 1e-5


def move_tanks(battle: Battle, rules: Record, stream: Record) -> None:
    """Each tank makes its whole move before the next begins."""
    draining = battle.round.idle > rules.inactivity_ticks
    turns = battle.turns[: len(battle.tanks)]
    draw_turns(battle, turns, stream)
    for seat in turns:
        tank = battle.tanks[seat]
        if not tank.alive:
            continue
        tank.last_x, tank.last_y = tank.x, tank.y
        tank.last_body, tank.last_gun, tank.last_radar = tank.body, tank.gun, tank.radar
        tank.heat = max(0.0, tank.heat - rules.gun_cooling)
        if not tank.blocked:
            turn_body(tank)
        turn_gun_and_radar(tank)
        tank.speed = next_speed(tank.speed, clamp(tank.command.speed, MAX_SPEED))
        if tank.speed != 0:
            step_along_body(tank, tank.speed)
            refresh_box(tank)
            hit_wall(battle, seat, rules)
        tank.blocked = False
        rammed = tank_in_the_way(battle, seat, stream)
        if rammed >= 0:
            ram(battle, seat, rammed)
        if draining:
            drain(battle, seat)


def turn_body(tank: Record) -> None:
    wanted = tank.command.body
    turn = clamp(wanted, (0.4 + 0.6 * (1 - abs(tank.speed) / MAX_SPEED)) * BODY_RATE)
    tank.body = wrap(tank.body + turn)
    tank.gun += turn
    tank.radar += turn
    if wanted != 0 and turn == wanted:
        for point in (0.0, PI / 2, PI, 3 * PI / 2, TAU):
            if abs(tank.body - point) < SNAP:
                tank.body = wrap(point)


def turn_gun_and_radar(tank: Record) -> None:
    turn = clamp(tank.command.gun, GUN_RATE)
    tank.gun = wrap(tank.gun + turn)
    tank.radar = wrap(tank.radar + turn + clamp(tank.command.radar, RADAR_RATE))


def next_speed(speed: float, target: float) -> float:
    """A tank gains 1 a tick and sheds 2. Passing through 0, it brakes for only part of the tick."""
    sign = -1.0 if target < 0 else 1.0
    speed, target = sign * speed, sign * target
    if speed >= 0:
        return sign * max(speed - 2, min(target, speed + 1))
    braking = -speed / 2
    return sign * min(target, speed + (2 * min(1.0, braking) + max(0.0, 1 - braking)))


def step_along_body(tank: Record, distance: float) -> None:
    east, north = direction_of(tank.ahead, tank.body)
    tank.x += distance * east
    tank.y += distance * north


def hit_wall(battle: Battle, seat: int, rules: Record) -> None:
    """A tank that crossed a wall slides back along its path, and stops."""
    tank = battle.tanks[seat]
    east, north = rules.width - HALF_SIZE, rules.height - HALF_SIZE
    shift_x = min(max(tank.x, HALF_SIZE), east) - tank.x
    shift_y = min(max(tank.y, HALF_SIZE), north) - tank.y
    if shift_x == 0 and shift_y == 0:
        return
    slanted = tank.body % (PI / 2) != 0
    if shift_x != 0:
        wall = 3 * PI / 2 if shift_x > 0 else PI / 2
        shift_y = shift_x / math.tan(tank.body) if slanted else 0.0
    else:
        wall = PI if shift_y > 0 else 0.0
        shift_x = shift_y * math.tan(tank.body) if slanted else 0.0
    battle.events[tell(battle, seat, "hit_wall")].bearing = math.degrees(relative(wall - tank.body))
    tank.x = min(max(tank.x + shift_x, HALF_SIZE), east)
    tank.y = min(max(tank.y + shift_y, HALF_SIZE), north)
    refresh_box(tank)
    tank.energy -= max(abs(tank.speed) / 2 - 1, 0.0)
    if tank.energy < LEAST_ENERGY:
        tank.energy = 0.0
    tank.speed = 0.0


def direction_to(tank: Record, other: Record) -> float:
    return math.atan2(other.x - tank.x, other.y - tank.y)


def tank_in_the_way(battle: Battle, seat: int, stream: Record) -> int:
    """The tank that this one has driven into. Ramming stops it, so there is one at most."""
    tank, first, found = battle.tanks[seat], -1, 0
    for index in range(len(battle.tanks)):
        other = battle.tanks[index]
        if index != seat and other.alive and boxes_overlap(tank, other):
            aside = abs(relative(direction_to(tank, other) - tank.body))
            if (tank.speed > 0 and aside < PI / 2) or (tank.speed < 0 and aside > PI / 2):
                first = index if comes_first(battle, found, stream) else first
                found += 1
    return first


def ram(battle: Battle, seat: int, rammed: int) -> None:
    tank, other = battle.tanks[seat], battle.tanks[rammed]
    direction = direction_to(tank, other)
    step_along_body(tank, -tank.speed)  # Its box stays where it overlaps, as in Robocode.
    tank.speed, tank.blocked = 0.0, True
    change_energy(battle.round, tank, -RAM_DAMAGE)
    change_energy(battle.round, other, -RAM_DAMAGE)
    if other.energy == 0:
        kill(battle, rammed)
    score_ram(battle, tank, rammed, RAM_DAMAGE)
    tell_of_ram(battle, seat, rammed, relative(direction - tank.body), True)
    tell_of_ram(battle, rammed, seat, relative(PI + direction - other.body), False)
