"""What the radar has told of each enemy, and which of them to shoot at."""

import math
from dataclasses import dataclass

from fracas import tanks

MOST_TANKS = 32
LOST_AFTER = 24  # Ticks. A turning radar passes every 8.
PREDICTABLE, WEAK = 0.1, 16.0  # A gun's error, and the energy that one strong bullet takes.


@dataclass
class Enemy:
    """Its latest sighting, and the one before."""

    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    speed: float = 0.0
    energy: float = 0.0
    direction: float = 0.0  # The heading from this tank to it.
    distance: float = 0.0
    turn_rate: float = 0.0  # Degrees a tick, between the two sightings.
    last_x: float = 0.0
    last_y: float = 0.0
    last_heading: float = 0.0
    last_speed: float = 0.0
    gap: int = 0  # Ticks between the two; 0 if it has only just been found.
    seen: int = 0  # The turn of the latest.
    tracked: bool = False  # Alive, and not lost.
    error: float = 1.0  # The learning gun's recent squared error.


def track(view: tanks.View, enemies: list[Enemy], count: int, new_round: bool) -> None:
    for player in range(count):
        if new_round or view.turn - enemies[player].seen > LOST_AFTER:
            enemies[player].tracked = False
    for scan in view.scans:
        enemy = enemies[scan.player]
        enemy.gap = view.turn - enemy.seen if enemy.tracked else 0
        enemy.last_x, enemy.last_y = enemy.x, enemy.y
        enemy.last_heading, enemy.last_speed = enemy.heading, enemy.speed
        enemy.x, enemy.y = tanks.position_of(view.me, scan)
        enemy.heading, enemy.speed, enemy.energy = scan.heading, scan.speed, scan.energy
        enemy.direction, enemy.distance = tanks.absolute(view.me.heading + scan.bearing), scan.distance
        enemy.turn_rate = tanks.relative(enemy.heading - enemy.last_heading) / enemy.gap if enemy.gap else 0.0
        enemy.seen, enemy.tracked = view.turn, True
    for event in view.events:
        if event.kind == "robot_death":
            enemies[event.player].tracked = False


def note_error(enemy: Enemy, error: float) -> None:
    enemy.error += 0.05 * (error - enemy.error)


def best_target(me: tanks.Me, enemies: list[Enemy], count: int) -> int:
    """The nearest, where one that is predictable or weak counts as nearer. -1 if there is none."""
    best, least = -1, math.inf
    for player in range(count):
        enemy = enemies[player]
        if enemy.tracked:
            distance = tanks.distance_to(me, enemy.x, enemy.y)
            distance /= (2 if enemy.error < PREDICTABLE else 1) * (3 if enemy.energy <= WEAK else 1)
            if distance < least:
                best, least = player, distance
    return best
