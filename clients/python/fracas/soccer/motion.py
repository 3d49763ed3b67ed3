"""What the ball and a player will do, noise and collisions aside."""

import math

from fracas.arithmetic import hypot
from fracas.soccer.geometry import bearing_to, distance_to, project
from fracas_protocol.pitch import (
    BALL_DECAY,
    BALL_TOP_SPEED,
    KICK_RATE,
    PLAYER_TOP_SPEED,
    TACKLE_LENGTH,
    TACKLE_WIDTH,
    TOUCHING,
    dash_efficiency,
)
from fracas_protocol.soccer import Me


def coasting(decay: float, cycles: int) -> float:
    """How many times its present velocity a body covers in that many cycles."""
    total, step = 0.0, 1.0
    for _ in range(cycles):
        total += step
        step *= decay
    return total


def ball_after(x: float, y: float, vx: float, vy: float, cycles: int) -> tuple[float, float]:
    reach = coasting(BALL_DECAY, cycles)
    return x + vx * reach, y + vy * reach


def pass_speed(distance: float, arrival_speed: float) -> float:
    """The speed to give the ball, for it to have `arrival_speed` left after `distance`."""
    return min(arrival_speed + distance * (1 - BALL_DECAY), BALL_TOP_SPEED)


def can_kick(me: Me, x: float, y: float) -> bool:
    """Whether a ball there is within reach."""
    return distance_to(me, x, y) <= TOUCHING + me.kickable_margin


def kick_rate(me: Me, x: float, y: float) -> float:
    """The acceleration that each unit of power gives a ball there."""
    gap = distance_to(me, x, y) - TOUCHING
    return KICK_RATE * (1 - (abs(bearing_to(me, x, y)) / 180 + gap / me.kickable_margin) / 4)


def tackle_chance(me: Me, x: float, y: float) -> float:
    ahead, aside = project(0.0, 0.0, bearing_to(me, x, y), distance_to(me, x, y))
    along = ahead * ahead / (TACKLE_LENGTH * TACKLE_LENGTH)
    across = aside * aside / (TACKLE_WIDTH * TACKLE_WIDTH)
    return max(1 - along * along * along - across * across * across, 0.0) if ahead > 0 else 0.0


def dash_acceleration(me: Me, power: float, direction: float) -> float:
    """`direction` is from the body, -180 to 180."""
    return me.effort * power * me.dash_rate * dash_efficiency(direction)


def turn_limit(me: Me) -> float:
    """The most that the body can turn in this cycle."""
    return 180 / (1 + me.inertia * hypot(me.vx, me.vy))


def top_speed(me: Me) -> float:
    return min(dash_acceleration(me, 100.0, 0.0) / (1 - me.decay), PLAYER_TOP_SPEED)


def cycles_to_reach(me: Me, x: float, y: float, within: float) -> int:
    """About how long it takes to turn, run, and come that close."""
    distance = distance_to(me, x, y)
    if distance <= within:
        return 0
    bearing = abs(bearing_to(me, x, y))
    astray = bearing - math.degrees(math.asin(max(within, 0.0) / distance))
    turns = 0 if astray <= 0 else 1 if astray <= turn_limit(me) else 2
    # Getting up to speed costs a fixed distance, of which a running start makes up some.
    start = hypot(me.vx, me.vy) * math.cos(math.radians(bearing)) if turns == 0 else 0.0
    lag = (top_speed(me) * me.decay - start) / (1 - me.decay)
    return turns + max(math.ceil((distance - within + lag) / top_speed(me)), 1)


def interception(me: Me, x: float, y: float, vx: float, vy: float) -> tuple[int, float, float]:
    """In how many cycles, and where, a rolling ball can first be kicked."""
    cycles = 0
    while cycles < 200 and cycles_to_reach(me, x, y, TOUCHING + 0.7 * me.kickable_margin) > cycles:
        cycles, x, y, vx, vy = cycles + 1, x + vx, y + vy, vx * BALL_DECAY, vy * BALL_DECAY
    return cycles, x, y
