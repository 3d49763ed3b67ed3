"""The turning of body, cannon and radar."""

import math

import numpy as np

from fracas_games.rtb.effects import tell
from fracas_games.rtb.state import Battle
from fracas_jit import Record, outlined
from fracas_protocol.rtb import BODY, CANNON, NEVER, RADAR

FREE, TO_UP, TO_DOWN, SWEEP_UP, SWEEP_DOWN = range(5)
_STILL = 1e-10
_REVERSED = 8  # Beside the bits of the parts that arrived lie those of the parts that reversed.


def command_turns(robot: Record, order: Record, rules: Record) -> None:
    body, cannon, radar = order.body, order.cannon, order.radar
    if body.kind == "rotate" or body.kind == "rotate_by":
        _command(robot.body, body, rules.body_turn_limit, False)
    if cannon.kind != "keep":
        _command(robot.cannon, cannon, rules.cannon_turn_limit, cannon.speed < 0)
    if radar.kind != "keep":
        alike = cannon.speed == radar.speed and cannon.low == radar.low and cannon.high == radar.high
        down = robot.cannon.mode == SWEEP_DOWN if cannon.kind == "sweep" and alike else radar.speed < 0
        _command(robot.radar, radar, rules.radar_turn_limit, down)


@outlined
def _command(part: Record, turn: Record, limit: float, down: bool) -> None:
    """`down` is the way that a sweep starts, if nothing else decides it."""
    speed = min(abs(turn.speed), limit)
    if turn.kind == "rotate":
        set_turn(part, math.copysign(speed, turn.speed), -NEVER, NEVER, FREE)
    elif turn.kind == "sweep":
        low, high = _bounded(turn.low), _bounded(turn.high)
        _wrap(part, (low + high) / 2)
        if abs(part.rate) > _STILL:
            down = part.rate < 0
        down = part.angle >= high or (down and part.angle > low)
        set_turn(part, -speed if down else speed, low, high, SWEEP_DOWN if down else SWEEP_UP)
    else:
        amount = turn.angle
        if turn.kind == "rotate_to":
            _wrap(part, _bounded(turn.angle))
            amount = _bounded(turn.angle) - part.angle
        if amount > 0:
            set_turn(part, speed, -NEVER, part.angle + amount, TO_UP)
        else:
            set_turn(part, -speed, part.angle + amount, NEVER, TO_DOWN)


def set_turn(part: Record, rate: float, low: float, high: float, mode: int) -> None:
    part.rate, part.low, part.high, part.mode = rate, low, high, mode


def _bounded(angle: float) -> float:
    return min(max(angle, -NEVER), NEVER)


def _wrap(part: Record, around: float) -> None:
    if abs(part.angle - around) > 3:  # Any nearer, and there is no whole turn to take off.
        part.angle -= np.rint((part.angle - around) / math.tau) * math.tau


def turn_parts(battle: Battle, index: int, seconds: float) -> None:
    robot = battle.robots[index]
    heading = robot.body.angle
    ends = BODY * _turn(robot.body, seconds) + CANNON * _turn(robot.cannon, seconds)
    ends += RADAR * _turn(robot.radar, seconds)
    if robot.body.angle != heading:
        robot.dx, robot.dy = math.cos(robot.body.angle), math.sin(robot.body.angle)
    if ends % _REVERSED:
        tell(robot, battle.events[index], "rotation_reached", "nothing", 0.0, ends % _REVERSED)
    if ends >= _REVERSED:
        tell(robot, battle.events[index], "sweep_reversed", "nothing", 0.0, ends // _REVERSED)


def _turn(part: Record, seconds: float) -> int:
    part.angle += seconds * part.rate
    return 0 if part.low < part.angle < part.high else _stop_at_end(part)


@outlined
def _stop_at_end(part: Record) -> int:
    """Gives 1 if the part arrived, and _REVERSED if its sweep turned back."""
    if (part.mode == TO_UP and part.angle >= part.high) or (part.mode == TO_DOWN and part.angle <= part.low):
        part.angle = part.high if part.mode == TO_UP else part.low
        set_turn(part, 0.0, -NEVER, NEVER, FREE)
        return 1
    outcome = 0
    if part.mode == SWEEP_UP and part.angle >= part.high:
        part.angle, part.rate, part.mode, outcome = part.high, -part.rate, SWEEP_DOWN, _REVERSED
    if part.mode == SWEEP_DOWN and part.angle <= part.low:
        part.angle, part.rate, part.mode, outcome = part.low, -part.rate, SWEEP_UP, _REVERSED
    return outcome
