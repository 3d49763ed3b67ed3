"""The neural gun of `nemesis-2`. It learns from each tick of an enemy's, and aims by imagining its paths."""

import math
from dataclasses import dataclass, field

from fracas import Floats, Ints, Memory, floats, hypot, ints, random, tanks
from fracas_bots.tanks.common.enemies import Enemy
from fracas_bots.tanks.common.guns import LONGEST_FLIGHT, Shot, has_arrived, towards
from fracas_bots.tanks.common.motion import HALF_SIZE, next_speed
from fracas_bots.tanks.nemesis import habits, softmax
from fracas_bots.tanks.nemesis.habits import BINS, STEERINGS, THROTTLES, Situation
from fracas_bots.tanks.nemesis.softmax import Network, Signals

LESSONS = 4096
MOST_PATHS, MOST_POWERS = 64, 4
LONGEST_GAP = 10  # Ticks between sightings. Over more, what the enemy did is too uncertain to learn from.


@dataclass
class Lessons:
    """The latest ticks of all enemies, in a ring."""

    count: int = 0
    inputs: Ints = ints(LESSONS, len(BINS))
    player: Ints = ints(LESSONS)
    steering: Ints = ints(LESSONS)
    throttle: Ints = ints(LESSONS)


@dataclass
class Forecast:
    """For each power, where the enemy is on each imagined path when the bullet gets there."""

    path: Situation = field(default_factory=Situation)
    headings: Floats = floats(MOST_POWERS, MOST_PATHS)
    half_widths: Floats = floats(MOST_POWERS, MOST_PATHS)  # Of its body, in degrees.


def follow(it: Situation, enemy: Enemy, player: int, shot: Shot, lessons: Lessons) -> None:
    """Bring a situation up to the latest sighting, and note a lesson for each tick on the way."""
    if not 0 < enemy.gap <= LONGEST_GAP or enemy.energy == 0:
        habits.forget(it)
    else:
        for step in range(1, enemy.gap + 1):  # Ticks that the radar missed are filled in evenly.
            share = step / enemy.gap
            speed = enemy.speed if step == enemy.gap else next_speed(it.speed, enemy.speed)
            steering, throttle = habits.steering_of(it, enemy.turn_rate), habits.throttle_of(it, speed)
            at = lessons.count % LESSONS
            habits.describe(it, shot, lessons.inputs[at])
            lessons.player[at], lessons.steering[at], lessons.throttle[at] = player, steering, throttle
            lessons.count += 1
            habits.note_controls(it, steering, throttle, enemy.turn_rate)
            x = enemy.last_x + share * (enemy.x - enemy.last_x)
            y = enemy.last_y + share * (enemy.y - enemy.last_y)
            habits.place(it, x, y, it.heading + enemy.turn_rate, speed)
    habits.place(it, enemy.x, enemy.y, enemy.heading, enemy.speed)


def study(network: Network, signals: Signals, lessons: Lessons, at: int, rate: float) -> float:
    for aspect in range(len(BINS)):
        signals.inputs[aspect] = lessons.inputs[at, aspect]
    return softmax.train(network, signals, lessons.steering[at], lessons.throttle[at], rate)


def imagine(
    network: Network,
    signals: Signals,
    now: Situation,
    shot: Shot,
    powers: Floats,
    paths: int,
    forecast: Forecast,
    memory: Memory,
) -> None:
    """Drive the enemy on by the network's odds, that many times. `powers` are in rising order."""
    it = forecast.path
    for path in range(paths):
        habits.copy_into(it, now)
        moves = 0
        for index in range(len(powers)):
            while moves < LONGEST_FLIGHT and not has_arrived(shot, powers[index], moves, it.x, it.y):
                habits.describe(it, shot, signals.inputs)
                softmax.forward(network, signals)
                steering = softmax.pick(signals.odds, 0, STEERINGS, random(memory))
                throttle = softmax.pick(signals.odds, STEERINGS, THROTTLES, random(memory))
                habits.advance(it, steering, throttle, shot)
                moves += 1
            forecast.headings[index, path] = towards(shot, it.x, it.y)
            distance = hypot(it.x - shot.x, it.y - shot.y)
            forecast.half_widths[index, path] = math.degrees(math.atan2(HALF_SIZE, distance))


def likeliest(headings: Floats, half_widths: Floats, count: int) -> float:
    """The middle of the thickest bunch of paths that one bullet can cover."""
    best, most = 0.0, 0.0
    for candidate in range(count):
        weight = pull = 0.0
        for other in range(count):
            apart = tanks.relative(headings[other] - headings[candidate])
            reach = apart / (1.5 * half_widths[other])
            nearness = max(0.0, 1 - reach * reach)
            weight, pull = weight + nearness, pull + nearness * apart
        if weight > most:
            best, most = headings[candidate] + pull / weight, weight
    return best
