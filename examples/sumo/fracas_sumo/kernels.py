"""The rules."""

import math
from typing import Any

from fracas_games.chance import uniform
from fracas_games.game import Inputs, append
from fracas_jit import Record
from fracas_sumo.state import Bout

GIRTH = 1.0  # A wrestler's radius.
THRUST, GLIDE, BUMP = 0.02, 0.96, 0.6


def start_round(bout: Bout, inputs: Inputs) -> None:
    bout.ring.radius, bout.ring.tick = inputs.rules.radius, 0
    for seat in range(len(bout.wrestlers)):
        one, chance = bout.wrestlers[seat], inputs.streams[seat]
        angle = 2 * math.pi * (seat + uniform(chance) / 2) / len(bout.wrestlers)
        distance = bout.ring.radius * (0.4 + 0.4 * uniform(chance))
        one.x, one.y = distance * math.cos(angle), distance * math.sin(angle)
        one.vx, one.vy, one.standing, one.fell = 0.0, 0.0, True, False


def step(bout: Bout, inputs: Inputs) -> bool:
    bout.ring.tick += 1
    bout.ring.radius = inputs.rules.radius * (1 - bout.ring.tick / inputs.rules.ticks)
    for seat in range(len(bout.wrestlers)):
        push(bout.wrestlers[seat], inputs.orders[seat])
    for seat in range(len(bout.wrestlers)):
        for other in range(seat):
            bounce(bout.wrestlers[seat], bout.wrestlers[other])
    standing = fallen = 0
    for seat in range(len(bout.wrestlers)):
        one = bout.wrestlers[seat]
        move(one, bout.ring, inputs.seats[seat].out)
        standing, fallen = standing + one.standing, fallen + one.fell
    for one in bout.wrestlers:
        if one.standing:
            one.score += fallen
            one.wins += standing == 1
    return standing <= 1


def push(one: Record, order: Record) -> None:
    length = max(math.hypot(order.x, order.y), 1.0)
    one.vx = one.vx * GLIDE + THRUST * order.x / length
    one.vy = one.vy * GLIDE + THRUST * order.y / length


def bounce(one: Record, other: Record) -> None:
    """Bellies are like a pinball table's bumpers."""
    dx, dy = one.x - other.x, one.y - other.y
    distance = math.hypot(dx, dy)
    if one.standing and other.standing and 0 < distance < 2 * GIRTH:
        force = BUMP / distance
        one.vx, one.vy = one.vx + force * dx, one.vy + force * dy
        other.vx, other.vy = other.vx - force * dx, other.vy - force * dy


def move(one: Record, ring: Record, forfeited: bool) -> None:
    if one.standing:
        one.x, one.y = one.x + one.vx, one.y + one.vy
    one.fell = one.standing and (forfeited or math.hypot(one.x, one.y) >= ring.radius)
    one.standing = one.standing and not one.fell


def must_act(bout: Bout, seat: int) -> bool:
    return bool(bout.wrestlers[seat].standing)


def observe(bout: Bout, seat: int, view: Record, lists: Any) -> None:
    view.ring = bout.ring.radius
    describe(bout.wrestlers[seat], view.me)
    for other in range(len(bout.wrestlers)):
        if other != seat and bout.wrestlers[other].standing:
            describe(bout.wrestlers[other], lists[0][append(view.rivals)])


def describe(one: Record, body: Record) -> None:
    body.x, body.y, body.vx, body.vy = one.x, one.y, one.vx, one.vy


def carry_on(order: Record) -> None:
    """A late wrestler goes on pushing the same way."""
