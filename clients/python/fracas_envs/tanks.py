"""Tanks, for a policy. It sees from the tank's own body, and attends to the nearest enemy."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import fracas
from fracas import Floats, clamp, tanks
from fracas_envs.task import Task
from fracas_protocol.messages import MAX_TEAM_SIZE, Start

TOP_SPEED, TOP_TURN, TOP_GUN_TURN, TOP_RADAR_TURN, TOP_POWER = 8.0, 10.0, 20.0, 45.0, 3.0
LONG_AGO = 30  # Ticks.
RADAR_OVERSHOOT = 15.0
FAR = 800.0


@dataclass
class Memory(fracas.Memory):
    width: float = 0.0
    height: float = 0.0
    enemies: int = 1  # At the start of a round.
    speed: float = 0.0
    energy: float = 0.0
    gain: float = 0.0  # Of energy, in the last tick.
    gun_bearing: float = 0.0  # The turn onto the enemy.
    radar_bearing: float = 0.0
    # The enemy, as it was last seen.
    enemy: int = -1
    unseen: int = LONG_AGO
    bearing: float = 0.0
    distance: float = 0.0
    enemy_heading: float = 0.0
    enemy_speed: float = 0.0
    enemy_turn: float = 0.0
    enemy_energy: float = 0.0
    direction: float = 0.0  # Towards it, from north.
    # The last shot that a fall in its energy gave away.
    shot_power: float = 0.0
    shot_ticks: float = 0.0  # Until it arrives.

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.width, self.height = start.rules["width"], start.rules["height"]


def short_way(angle: float) -> float:
    """Like `tanks.relative`, but with neither a branch nor a division."""
    return angle - 360 * math.floor(angle * (1 / 360) + 0.5)


def sine(angle: float) -> float:
    """To within 0.002, from two parabolas. The library's would take a twentieth of a whole step."""
    angle = short_way(angle)
    rough = angle * (180 - abs(angle)) * (1 / 8100)
    return rough * (0.775 + 0.225 * abs(rough))


def tank_of(seen: Any) -> int:
    """One number for each tank of a match."""
    number: int = seen.player * MAX_TEAM_SIZE + seen.number
    return number


def track(view: tanks.View, memory: Memory) -> None:
    me = view.me
    memory.gain = me.energy - memory.energy if view.turn > 0 else 0.0
    memory.speed, memory.energy = me.speed, me.energy
    memory.enemies = max(memory.enemies, view.others - view.mates)
    memory.unseen = min(memory.unseen + 1, LONG_AGO)
    memory.shot_ticks = max(memory.shot_ticks - 1, 0.0)
    for event in view.events:
        if (event.kind == "bullet_hit" or event.kind == "hit_robot") and tank_of(event) == memory.enemy:
            memory.enemy_energy = event.energy
    for scan in view.scans:
        if scan.player == memory.you:
            continue
        known = tank_of(scan) == memory.enemy and memory.unseen < LONG_AGO
        turned = short_way(scan.heading - memory.enemy_heading)
        memory.enemy_turn = turned / memory.unseen if known else 0.0
        fall = memory.enemy_energy - scan.energy
        if known and 0.09 < fall < TOP_POWER + 0.01:
            memory.shot_power, memory.shot_ticks = fall, scan.distance / tanks.bullet_speed(fall)
        memory.enemy, memory.unseen, memory.distance = tank_of(scan), 0, scan.distance
        memory.enemy_heading, memory.enemy_speed, memory.enemy_energy = scan.heading, scan.speed, scan.energy
        memory.direction = me.heading + scan.bearing
        break
    memory.bearing = short_way(memory.direction - me.heading)
    memory.gun_bearing = short_way(memory.direction - me.gun_heading)
    memory.radar_bearing = short_way(memory.direction - me.radar_heading)


def room(size: float, to_middle: float, step: float) -> tuple[float, float]:
    """How far the walls of one axis are, ahead and behind, on a heading with that much of a step along it."""
    stretch, spare = 1 / (abs(step) + 1e-6), math.copysign(1.0, step) * to_middle
    return (size / 2 + spare) * stretch, (size / 2 - spare) * stretch


def observe(view: tanks.View, memory: Memory, out: Floats) -> None:
    me = view.me
    east, north = sine(me.heading), sine(me.heading + 90)
    middle_x, middle_y = memory.width / 2 - me.x, memory.height / 2 - me.y
    out[0] = me.speed / TOP_SPEED
    out[1] = me.energy / 200
    out[2] = me.gun_heat / 2
    across, along = room(memory.width, middle_x, east), room(memory.height, middle_y, north)
    out[3], out[4] = min(across[0], along[0]) / 300, min(across[1], along[1]) / 300
    out[5] = (middle_x * north - middle_y * east) / 500
    out[6] = (middle_x * east + middle_y * north) / 500
    out[7] = (view.others - view.mates) / memory.enemies
    out[8] = memory.unseen / LONG_AGO
    if memory.enemy >= 0:
        out[9] = memory.distance / FAR
        out[10], out[11] = sine(memory.bearing), sine(memory.bearing + 90)
        crossing, speed = memory.enemy_heading - memory.direction, memory.enemy_speed / TOP_SPEED
        out[12], out[13] = speed * sine(crossing), speed * sine(crossing + 90)
        out[14] = memory.enemy_turn / TOP_TURN
        out[15] = memory.enemy_energy / 200
        out[16] = memory.gun_bearing / 45
        out[17] = memory.radar_bearing / 180
        out[18] = memory.shot_ticks / 40
        out[19] = memory.shot_power / TOP_POWER if memory.shot_ticks > 0 else 0.0


def act(action: Sequence[float], memory: Memory, order: tanks.Order) -> None:
    """The gun follows the enemy, with the lead that the action asks for. The radar looks after itself."""
    limit = tanks.turn_limit(memory.speed)
    order.speed, order.turn = TOP_SPEED * action[0], clamp(TOP_TURN * action[1], -limit, limit)
    order.radar_turn = TOP_RADAR_TURN
    if memory.unseen < 3:
        power = TOP_POWER * max(action[3], 0.0)
        aim = memory.gun_bearing + action[2] * math.degrees(TOP_SPEED / tanks.bullet_speed(power))
        order.gun_turn = clamp(short_way(aim - order.turn), -TOP_GUN_TURN, TOP_GUN_TURN)
        sweep = memory.radar_bearing + RADAR_OVERSHOOT * fracas.sign(memory.radar_bearing)
        order.radar_turn = sweep - order.turn - order.gun_turn
        order.fire = power if abs(aim) < TOP_GUN_TURN / 2 else 0.0


def act_directly(action: Sequence[float], memory: Memory, order: tanks.Order) -> None:
    order.speed, order.turn = TOP_SPEED * action[0], TOP_TURN * action[1]
    order.gun_turn, order.radar_turn = TOP_GUN_TURN * action[2], TOP_RADAR_TURN * action[3]
    order.fire, order.rescan = TOP_POWER * action[4], True


def reward(view: tanks.View, memory: Memory) -> float:
    paid = memory.gain / 50
    for event in view.events:
        if event.kind == "bullet_hit" and event.player != memory.you:
            paid += event.bullet.power / 10
        elif event.kind == "win":
            paid += 1.0
        elif event.kind == "death":
            paid -= 1.0
    return paid


_THREE, _FIRE = (-1.0, 0.0, 1.0), (0.0, 1 / 3, 1.0)
TASK = Task(20, observe, (_THREE, _THREE, (-1.0, -0.5, 0.0, 0.5, 1.0), _FIRE), act, Memory, track, reward)
DIRECT = replace(TASK, levels=(_THREE, _THREE, _THREE, _THREE, _FIRE), act=act_directly)
