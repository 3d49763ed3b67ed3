"""How far a player can get in a given time, and so who wins a rolling ball."""

import math

import numpy as np

from fracas import hypot, soccer
from fracas_bots.soccer.champion.ball import flight_of
from fracas_bots.soccer.champion.mind import NOBODY, Figure, Flight, Mind
from fracas_bots.soccer.race import NEVER, TRUSTED
from fracas_jit import outlined
from fracas_protocol.pitch import BALL_DECAY, HALF_LENGTH, HALF_WIDTH

LONGEST = 100  # Cycles that it looks ahead.
_ROLLED = np.array([soccer.coasting(BALL_DECAY, cycles) for cycles in range(LONGEST + 1)])
CERTAIN = 3.5  # Standard deviations.


def rolled(cycles: int) -> float:
    """How many times its velocity the ball covers."""
    times: float = _ROLLED[cycles]
    return times


def ball_at(flight: Flight, cycles: int) -> tuple[float, float]:
    times = rolled(cycles)
    return flight[0] + flight[2] * times, flight[1] + flight[3] * times


def room_at(x: float, y: float) -> float:
    """The distance to the nearest line; less than 0 outside the pitch."""
    return min(HALF_LENGTH - abs(x), HALF_WIDTH - abs(y))


def odds(deviations: float) -> float:
    """The chance that a margin of that many standard deviations holds."""
    return 1.0 if deviations >= CERTAIN else 1 / (1 + math.exp(-1.7 * max(deviations, -9.0)))


def sprint(runner: Figure, cycles: float) -> float:
    """Metres from a standing start. This form is within 2% of the sum over the dashes."""
    cycles = max(cycles, 0.0)
    return runner.speed * cycles * (1 - runner.lag * cycles / (cycles * cycles + runner.lag))


def coasted(runner: Figure, cycles: int) -> tuple[float, float]:
    times = (1 + runner.lag) * cycles * cycles / (cycles * cycles + runner.lag)
    return runner.x + runner.vx * times, runner.y + runner.vy * times


def turning_cycles(runner: Figure, cosine: float) -> float:
    return min(1 - cosine, 1 + runner.pace)


@outlined
def shortfall(runner: Figure, x: float, y: float, cycles: int, reaction: float, lunge: float) -> float:
    """By how many metres it misses a ball that is there in that many cycles, with a turn or without."""
    from_x, from_y = coasted(runner, cycles)
    distance = hypot(x - from_x, y - from_y)
    cosine = ((x - from_x) * runner.facing_x + (y - from_y) * runner.facing_y) / (distance + 1e-9)
    ahead = max(cosine, 0.0)
    cosine += 0.5 * (1 - runner.sure)
    # One that is already running that way has nothing to react to.
    dashes = cycles - runner.down - reaction * (1 - runner.pace * ahead * ahead)
    sidestep = (0.4 + (0.5 if cosine > 0 else 0.3) * cosine * cosine) * sprint(runner, dashes)
    covered = max(sprint(runner, dashes - turning_cycles(runner, cosine)), sidestep)
    if cycles < runner.down:
        return distance
    return distance - covered - runner.grasp - lunge * (1.0 if dashes > 2 else max(cosine, 0.0))


@outlined
def arrival(runner: Figure, flight: Flight, reaction: float, care: float, limit: int) -> float:
    """Cycles until it can play the ball, or NEVER. The fraction is less the more it has in hand.

    With a `care` of 1 it has room for the usual errors.
    """
    speed, cycle = hypot(flight[2], flight[3]), 0
    while cycle <= limit:
        x, y = ball_at(flight, cycle)
        short = shortfall(runner, x, y, cycle, reaction, 0.0)
        short += care * (0.2 + 0.025 * speed * rolled(cycle) + 0.12 * runner.age + 0.5 * runner.blur)
        if short <= 0:
            return cycle + 0.9 / (1 - short)
        cycle += 1 + int(short / _closing_speed(speed, cycle))
    return NEVER


def _closing_speed(speed: float, cycle: int) -> float:
    """The most that a player gains on the ball in a cycle, so that hopeless cycles can be skipped."""
    return speed * (1 - (1 - BALL_DECAY) * rolled(cycle)) + 1.1


@outlined
def survival(mind: Mind, flight: Flight, cycles: int, reaction: float) -> tuple[float, int]:
    """The chance that no rival gets to the ball in that many cycles, and the first cycle of real danger."""
    style, speed, chance, danger = mind.style, hypot(flight[2], flight[3]), 1.0, cycles
    for rival in mind.rivals:
        if rival.age > TRUSTED:
            continue
        stale, least, cycle = min(rival.age, 8), CERTAIN, 1
        while cycle <= cycles and least > -CERTAIN:
            x, y = ball_at(flight, cycle)
            short = shortfall(rival, x, y, cycle, reaction, style.lunge) - 0.1 * stale
            error = 0.2 + 0.02 * speed * rolled(cycle) + 0.03 * cycle + 0.12 * stale + 0.5 * rival.blur
            error *= style.doubt
            if short < error:
                danger = min(danger, cycle)
            least = min(least, short / error)
            cycle += 1 + int(max(short - least * error, 0.0) / (_closing_speed(speed, cycle) + 0.4))
        chance *= odds(least)
    return chance, danger


@outlined
def run_race(mind: Mind) -> None:
    """Our goalie is left out of its teammates' reckoning."""
    flight = flight_of(mind.ball)
    mind.mine = arrival(mind.mates[mind.me], flight, 0.0, 0.0, LONGEST)
    mind.mate, mind.rival, mind.first_mate, mind.first_rival = NEVER, NEVER, NOBODY, NOBODY
    for index in range(mind.size):
        mate, rival = mind.mates[index], mind.rivals[index]
        if index != 0 and index != mind.me and mate.age <= TRUSTED:
            cycles = arrival(mate, flight, 0.0, 0.0, min(int(mind.mate), LONGEST)) + 0.1 * mate.age
            if cycles < mind.mate:
                mind.mate, mind.first_mate = cycles, index
        if rival.age <= TRUSTED:
            cycles = arrival(rival, flight, 0.0, 0.0, min(int(mind.rival), LONGEST))
            if cycles < mind.rival:
                mind.rival, mind.first_rival = cycles, index
    ours = min(mind.mine, mind.mate)
    if abs(mind.rival - ours) >= 1.5:  # A close race changes nobody's mind.
        mind.ours = ours < mind.rival
    mind.focus_x, mind.focus_y = ball_at(flight, min(int(min(ours, mind.rival)), 30))
