"""Swings the radar over the least angle that holds every enemy."""

import math
from dataclasses import dataclass

from fracas import Floats, floats, tanks
from fracas_bots.tanks.common.enemies import MOST_TANKS, Enemy

RATE = 45.0
MARGIN = 30.0  # How far beyond an enemy's centre the beam goes, in units.


@dataclass
class Radar:
    way: float = 1.0  # Clockwise, or -1.
    scans: int = 0  # Swings since the last full sweep.
    sweep_left: float = 0.0  # Degrees.
    last_heading: float = 0.0
    bearings: Floats = floats(MOST_TANKS)


def least_span(bearings: Floats, count: int) -> tuple[float, float]:
    """The middle and width of the narrowest arc that holds the first `count` bearings."""
    start, least = 0.0, 360.0
    for first in range(count):
        width = 0.0
        for other in range(count):
            width = max(width, tanks.absolute(bearings[other] - bearings[first]))
        if width < least:
            start, least = bearings[first], width
    return start + least / 2, least


def radar_turn(view: tanks.View, radar: Radar, enemies: list[Enemy], count: int, sweep_every: int) -> float:
    me = view.me
    radar.sweep_left -= abs(tanks.relative(me.radar_heading - radar.last_heading))
    radar.last_heading = me.radar_heading
    found, margin = 0, 0.0
    for player in range(count):
        enemy = enemies[player]
        if enemy.tracked:
            radar.bearings[found] = tanks.heading_to(me, enemy.x, enemy.y)
            reach = MARGIN + 4 * (view.turn - enemy.seen)
            margin = max(margin, math.degrees(math.atan2(reach, tanks.distance_to(me, enemy.x, enemy.y))))
            found += 1
    if 0 < sweep_every <= radar.scans:
        radar.scans, radar.sweep_left = 0, 360.0
    if found < view.others or radar.sweep_left > RATE / 2:
        return 2 * RATE * radar.way  # Enough to be at the limit, whatever the gun does.
    middle, width = least_span(radar.bearings, found)
    edge = min(width / 2 + min(margin, RATE / 3), 170.0)
    turn = radar.way * edge - tanks.relative(me.radar_heading - middle)
    if abs(turn) <= RATE:
        radar.way, radar.scans = -radar.way, radar.scans + 1
    return turn
