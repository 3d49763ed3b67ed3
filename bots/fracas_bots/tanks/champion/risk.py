"""The risk of being at a place at some time, from the enemies and walls around it."""

import math
from dataclasses import dataclass

from fracas import Floats, clamp, floats, hypot, several, tanks
from fracas_bots.tanks.champion.lookout import Account
from fracas_bots.tanks.common.enemies import MOST_TANKS, Enemy
from fracas_bots.tanks.common.motion import TOP_SPEED, inside

HORIZON = 32  # Ticks.
RADAR_TURN = 8  # Ticks for a full circle.
GUN_REACH, RAM_REACH = 300.0, 90.0  # The distances at which an enemy's gun, and its ram, are a risk of 1.
WALL_RISK, WALL_REACH = 0.5, 100.0
LINE_OF_FIRE, LINE_WIDTH = 2.0, 50.0  # The added risk of staying where an enemy sees it now.
LEASH, LEASH_SLACK = 600.0, 200.0


@dataclass
class Hazard:
    """An enemy, going on as it is."""

    x: Floats = floats(HORIZON + 1)
    y: Floats = floats(HORIZON + 1)
    strength: float = 0.0
    company: float = 0.0
    east: float = 0.0  # The direction of its line of fire.
    north: float = 0.0


@dataclass
class Field:
    """The battlefield, as it looks in this tick."""

    width: float = 0.0
    height: float = 0.0
    hazards: list[Hazard] = several(Hazard, MOST_TANKS)
    count: int = 0
    restless: bool = False  # Not every shot will be seen, so it must keep off the lines of fire.
    side_on: float = 0.0  # The heading across the nearest enemy's line of fire.
    anchor_x: float = 0.0  # It keeps within `leash` of here, so as to stay in the fight on a large field.
    anchor_y: float = 0.0
    leash: float = 0.0


def survey(field: Field, view: tanks.View, enemies: list[Enemy], accounts: list[Account], count: int) -> None:
    me, nearest = view.me, math.inf
    field.count = 0
    patrol(field, view.turn)
    for player in range(count):
        enemy = enemies[player]
        if not enemy.tracked:
            continue
        hazard = field.hazards[field.count]
        field.count += 1
        x, y, heading = enemy.x, enemy.y, enemy.heading
        for ahead in range(enemy.seen - view.turn, HORIZON + 1):
            hazard.x[max(ahead, 0)], hazard.y[max(ahead, 0)] = x, y
            heading += enemy.turn_rate
            x, y = tanks.project(x, y, heading, enemy.speed)
            x, y = inside(x, field.width), inside(y, field.height)
        hazard.strength = 1.0 if view.others == 1 else clamp(enemy.energy / (me.energy + 1), 0.5, 2.0)
        hazard.company = accounts[player].company
        direction = tanks.heading_to(me, hazard.x[0], hazard.y[0])
        hazard.east, hazard.north = tanks.project(0.0, 0.0, direction, 1.0)
        distance = hypot(hazard.x[0] - me.x, hazard.y[0] - me.y)
        if distance < nearest:
            nearest, field.side_on = distance, direction + 90
            field.anchor_x, field.anchor_y, field.leash = hazard.x[0], hazard.y[0], LEASH


def patrol(field: Field, turn: int) -> None:
    """With no enemy in the radar's reach, it follows a point that tours the field."""
    angle = turn * TOP_SPEED / (max(field.width, field.height) / 3)
    field.anchor_x = field.width * (0.5 + math.sin(angle) / 3)
    field.anchor_y = field.height * (0.5 + math.cos(angle) / 3)
    field.leash = 0.0 if turn > RADAR_TURN else math.inf


def risk_at(field: Field, x: float, y: float, ahead: int) -> float:
    across = max(0.0, 1 - min(x, field.width - x) / WALL_REACH)
    along = max(0.0, 1 - min(y, field.height - y) / WALL_REACH)
    risk = WALL_RISK * (across + along) * (across + along)  # A corner leaves no way out.
    risk += max(0.0, hypot(x - field.anchor_x, y - field.anchor_y) - field.leash) / LEASH_SLACK
    for index in range(field.count):
        hazard = field.hazards[index]
        east, north = hazard.x[ahead] - x, hazard.y[ahead] - y
        squared = east * east + north * north + 1
        shots = hazard.strength * GUN_REACH * GUN_REACH / squared
        if squared > hazard.company * hazard.company:  # Most tanks fire at the nearest.
            shots /= 2
        if field.restless:
            aside = ((hazard.x[0] - x) * hazard.north - (hazard.y[0] - y) * hazard.east) / LINE_WIDTH
            shots *= 1 + LINE_OF_FIRE / (1 + aside * aside)
        ram = RAM_REACH * RAM_REACH / max(squared, 400.0)
        risk += shots + ram * ram * ram
    return float(risk)
