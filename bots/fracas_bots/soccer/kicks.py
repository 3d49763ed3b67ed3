"""Finds the best shot, pass, through ball, dribble and clearance for the player that has the ball."""

import math
from dataclasses import dataclass

from fracas import clamp, hypot, soccer
from fracas_bots.soccer.behaviours import CLEAR, DRIBBLE, PASS, SHOOT, THROUGH
from fracas_bots.soccer.race import TRUSTED
from fracas_bots.soccer.world import TEAM_SIZE, World, nearest
from fracas_jit import outlined
from fracas_protocol.pitch import BALL_DECAY, GOAL_Y, HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_X, PENALTY_AREA_Y

HARDEST = 2.6  # The speed that a kick can be relied on to give.
NO_KICK = -9.0


@dataclass
class Kick:
    x: float = 0.0
    y: float = 0.0
    speed: float = 0.0
    receiver: int = 0  # A number, or 0.
    chance: float = 0.0  # That no rival gets there first.
    worth: float = NO_KICK  # To compare with the others.


def survey(view: soccer.View, world: World, kicks: list[Kick], number: int, offside: float) -> None:
    for kick in kicks:
        kick.chance, kick.worth = 0.0, NO_KICK
    if view.mode != "indirect_free_kick":
        _shots(world, kicks[SHOOT])
    for index in range(1, TEAM_SIZE):  # Never to the goalie, which may not catch it.
        mate = world.mates[index]
        if index != number - 1 and mate.age <= 8 and mate.x < offside:
            _passes(world, kicks, index, view.mode == "goal_kick")
    if view.mode == "play_on" and number != 1:
        _dribbles(view.me, world, kicks[DRIBBLE])
    _clearances(world, kicks[CLEAR])


def danger(x: float, y: float) -> float:
    """What having the ball there is worth, from 0 at our goal line to nearly 1 in their goal."""
    closeness = max(1 - hypot(HALF_LENGTH - x, 1.2 * y) / 40, 0.0)
    return 0.3 * (x + HALF_LENGTH) / (2 * HALF_LENGTH) + 0.6 * closeness * closeness


@outlined
def safety(world: World, x: float, y: float, speed: float, cycles: int, head_start: float) -> float:
    """The chance that no rival stops a ball in its first cycles on the way to a point.

    `head_start` is the cycles that rivals have before it leaves; less than 0 if they are slow to see it go.
    """
    ball = world.ball
    distance = max(hypot(x - ball.x, y - ball.y), 0.01)
    unit_x, unit_y = (x - ball.x) / distance, (y - ball.y) / distance
    least = 2.0  # The narrowest miss, in units of the doubt about it.
    for rival in world.rivals:
        along = (rival.x - ball.x) * unit_x + (rival.y - ball.y) * unit_y
        across = (rival.y - ball.y) * unit_x - (rival.x - ball.x) * unit_y
        if rival.age > TRUSTED or abs(across) > cycles + head_start + 3:
            continue
        step = speed
        for cycle in range(1, cycles + 1):
            along, step = along - step, step * BALL_DECAY
            covered = 1.15 + 0.95 * max(cycle + head_start - 1.8, 0.2) + 0.15 * min(rival.age, 6)
            least = min(least, (hypot(along, across) - covered) / (0.35 + 0.1 * cycle))
        if least <= -2:
            return 0.0
    return 0.5 + 0.245 * least


def _keep_better(
    kick: Kick, x: float, y: float, speed: float, receiver: int, chance: float, worth: float
) -> None:
    if chance > 0 and worth > kick.worth:
        kick.x, kick.y, kick.speed, kick.receiver = x, y, speed, receiver
        kick.chance, kick.worth = chance, worth


def _cycles_to_roll(speed: float, distance: float) -> int:
    """0 if it stops short, or all but."""
    left = 1 - distance * (1 - BALL_DECAY) / speed
    return max(math.ceil(math.log(left) / math.log(BALL_DECAY)), 1) if left > 0.15 else 0


@outlined
def _weigh(
    world: World, kick: Kick, x: float, y: float, speed: float, cycles: int, receiver: int, head_start: float
) -> None:
    """Set what is gained if the ball is kept against what is lost if it is not."""
    gain = danger(x, y) + 0.27 * clamp((x + 10) / 50, 0.0, 1.0)  # Ground in their half is worth a risk.
    room = 1.5 + cycles / 6  # From the lines, for the ball to stray in.
    if abs(x) > HALF_LENGTH - room or abs(y) > HALF_WIDTH - room or gain <= kick.worth:
        return
    gain *= 0.9 + 0.1 * min(nearest(world.rivals, x, y, TRUSTED)[1] / 7, 1.0)
    chance = safety(world, x, y, speed, cycles, head_start)
    if receiver:
        chance *= 0.97 - 0.01 * world.mates[receiver - 1].age
    loss = 0.4 * danger(-(x + world.ball.x) / 2, -(y + world.ball.y) / 2)
    slowness = 0.0 if receiver else 0.01 + head_start / 500  # A dribble lets the defence get back.
    _keep_better(kick, x, y, speed, receiver, chance, chance * gain - (1 - chance) * loss - slowness)


def _shots(world: World, kick: Kick) -> None:
    ball = world.ball
    goalie_seen = nearest(world.rivals, HALF_LENGTH, 0.0, TRUSTED)[1] < 12
    for aim in range(-4, 5):
        y = 1.55 * aim
        distance = max(hypot(HALF_LENGTH - ball.x, y - ball.y), 0.1)
        cycles = _cycles_to_roll(HARDEST, distance)
        if cycles:
            room = (GOAL_Y - abs(y)) * max(HALF_LENGTH - ball.x, 0.3) / distance
            chance = safety(world, HALF_LENGTH, y, HARDEST, max(cycles - 1, 1), -0.7)
            chance *= min(0.5 + room / (0.1 * distance), 1.0)
            chance *= 1.0 if goalie_seen else clamp(1.4 - distance / 18, 0.0, 1.0)
            _keep_better(kick, HALF_LENGTH, y, 3.0, 0, chance, chance + room / 1000)


def _passes(world: World, kicks: list[Kick], index: int, goal_kick: bool) -> None:
    """To its feet, and to the space ahead of it."""
    ball, mate = world.ball, world.mates[index]
    for option in range(13):
        lead = 0.0 if option == 0 else 3.5 + 5 * ((option - 1) // 3)
        x, y = soccer.project(mate.x, mate.y, 40.0 * (option % 3 - 1), lead)
        distance = hypot(x - ball.x, y - ball.y)
        if distance < 4 or (goal_kick and x < 2 - PENALTY_AREA_X and abs(y) < PENALTY_AREA_Y + 2):
            continue
        speed = min(soccer.pass_speed(distance, 1.0 if option else 1.6), HARDEST)
        cycles = _cycles_to_roll(speed, distance if option else distance - 1)
        if cycles:
            if option and cycles < lead + 3:
                cycles = int(lead + 3)
                speed = distance / soccer.coasting(BALL_DECAY, cycles)
            _weigh(
                world,
                kicks[THROUGH if lead > 4 else PASS],
                x,
                y,
                speed,
                cycles,
                index + 1,
                -0.2 if lead > 4 else -0.6,
            )


def _dribbles(me: soccer.Me, world: World, kick: Kick) -> None:
    """Straight on, or a turn to one of twelve directions; with a short touch or a long one."""
    for option in range(26):
        angle = me.body if option < 2 else 30.0 * (option // 2)
        if abs(soccer.relative(angle)) > 100 and me.x < PENALTY_AREA_X:
            continue
        distance = 7.5 if option % 2 else 3.5
        x, y = soccer.project(me.x, me.y, angle, distance)
        cycles = int(distance + 1)
        turning = 0.0 if abs(soccer.relative(angle - me.body)) <= 20 else 2.0
        speed = hypot(x - world.ball.x, y - world.ball.y) / soccer.coasting(BALL_DECAY, cycles)
        _weigh(world, kick, x, y, speed, cycles, 0, turning)


def _clearances(world: World, kick: Kick) -> None:
    ball = world.ball
    for aim in range(-5, 6):
        x, y = soccer.project(ball.x, ball.y, 17.0 * aim, 30.0)
        chance = max(safety(world, x, y, HARDEST, 9, 0.0), 0.01)
        stays_in = abs(y) < HALF_WIDTH - 4 and x < HALF_LENGTH
        _keep_better(kick, x, y, 3.0, 0, chance, chance + (x - ball.x) / 100 + 0.3 * stays_in)
