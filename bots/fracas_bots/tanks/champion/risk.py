"""The risk of being at a place at some time, from the enemies and walls around it."""

from dataclasses import dataclass

from fracas import Floats, clamp, floats, hypot, several, tanks
from fracas_bots.tanks.champion.lookout import Account
from fracas_bots.tanks.nemesis.enemies import MOST_TANKS, Enemy
from fracas_bots.tanks.nemesis.motion import inside

HORIZON = 32  # Ticks.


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
    """Risks are in points of damage, so that they can be weighed against a wave's."""

    width: float = 0.0
    height: float = 0.0
    hazards: list[Hazard] = several(Hazard, MOST_TANKS)
    count: int = 0
    restless: bool = False  # Not every shot will be seen, so it must keep off the lines of fire.
    side_on: float = 0.0  # The heading across the nearest enemy's line of fire.
    near: float = 300.0  # An enemy this far off is a risk of 1,
    ram: float = 90.0  # and one this close is as much again for its ram.
    wall: float = 0.5  # The risk at a wall,
    wall_reach: float = 100.0  # which falls to nothing this far from it.
    line_of_fire: float = 2.0


def survey(field: Field, view: tanks.View, enemies: list[Enemy], accounts: list[Account], count: int) -> None:
    me, nearest = view.me, 1e9
    field.count = 0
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


def risk_at(field: Field, x: float, y: float, ahead: int) -> float:
    across = max(0.0, 1 - min(x, field.width - x) / field.wall_reach)
    along = max(0.0, 1 - min(y, field.height - y) / field.wall_reach)
    risk = field.wall * (across + along) * (across + along)  # A corner leaves no way out.
    for index in range(field.count):
        hazard = field.hazards[index]
        east, north = hazard.x[ahead] - x, hazard.y[ahead] - y
        squared = east * east + north * north + 1
        shots = hazard.strength * field.near * field.near / squared
        if squared > hazard.company * hazard.company:  # Most tanks fire at the nearest.
            shots /= 2
        if field.restless:
            aside = ((hazard.x[0] - x) * hazard.north - (hazard.y[0] - y) * hazard.east) / 50
            shots *= 1 + field.line_of_fire / (1 + aside * aside)
        ram = field.ram * field.ram / max(squared, 400.0)
        risk += shots + ram * ram * ram
    return float(risk)
