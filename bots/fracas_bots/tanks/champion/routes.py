"""Picks a route by driving each candidate in thought, through every wave, and adding up its risks."""

import math
from dataclasses import dataclass, field

from fracas import Ints, Memory, clamp, ints, random, tanks
from fracas.tanks.bullets import damage_of
from fracas_bots.tanks.champion import danger, waves
from fracas_bots.tanks.champion.danger import Threat
from fracas_bots.tanks.champion.driving import Pose, advance, start_from, steer
from fracas_bots.tanks.champion.lookout import MOST_THREATS
from fracas_bots.tanks.champion.risk import HORIZON, Field, risk_at
from fracas_jit import outlined

LONGEST_SURF = 56  # Ticks. A wave that is further off can be dodged later.
LONGEST_LEG = 280.0
MARGIN = 24.0  # Between a stop and a wall.
CRASH = 0.5  # The risk of hitting a wall.
CAUTION = 3.0  # The risk of a point of damage.
PATIENCE = 30.0  # A risk this many ticks off counts half: there is time to find a better route.


@dataclass
class Route:
    """Make for one stop until a certain turn, and then for the next."""

    x: float = 0.0
    y: float = 0.0
    until: int = 0
    next_x: float = 0.0
    next_y: float = 0.0


@dataclass
class Planner:
    route: Route = field(default_factory=Route)
    trial: Route = field(default_factory=Route)
    pose: Pose = field(default_factory=Pose)
    coming: Ints = ints(MOST_THREATS)  # The threats that have yet to pass the pose.


def copy_route(route: Route, source: Route) -> None:
    route.x, route.y, route.until = source.x, source.y, source.until
    route.next_x, route.next_y = source.next_x, source.next_y


def stay(route: Route, me: tanks.Me) -> None:
    route.x, route.y, route.until, route.next_x, route.next_y = me.x, me.y, 0, me.x, me.y


@outlined
def stop_near(
    x: float, y: float, heading: float, reach: float, ground: Field, memory: Memory
) -> tuple[float, float]:
    """A random place, most often near to straight ahead or behind, since a tank turns slowly."""
    swerve = 90 * (random(memory) - random(memory))
    x, y = tanks.project(x, y, heading + swerve, reach * (2 * random(memory) - 1))
    return clamp(x, MARGIN, ground.width - MARGIN), clamp(y, MARGIN, ground.height - MARGIN)


def vary(route: Route, view: tanks.View, ground: Field, memory: Memory) -> None:
    """Nudge the route, or draw one or both of its stops afresh."""
    me, draw = view.me, random(memory)
    if draw < 0.2:
        route.x, route.y = stop_near(route.x, route.y, 180 * random(memory), 40.0, ground, memory)
        route.until += int(8 * random(memory) - 4)
        return
    if draw < 0.8:
        route.x, route.y = stop_near(me.x, me.y, me.heading, LONGEST_LEG, ground, memory)
    if draw > 0.4:
        course = tanks.heading_to(me, route.x, route.y)
        route.next_x, route.next_y = stop_near(route.x, route.y, course, LONGEST_LEG, ground, memory)
        route.until = view.turn + 1 + int(HORIZON * random(memory))


@outlined
def judge(
    planner: Planner, me: tanks.Me, now: int, ground: Field, threats: list[Threat], bar: float
) -> float:
    """The risk of the trial route. It gives up once that is over `bar`."""
    route, pose, coming = planner.trial, planner.pose, planner.coming
    start_from(pose, me)
    count, risk = 0, 0.0
    for index in range(MOST_THREATS):
        if threats[index].wave.flying:
            waves.forget_contact(threats[index].wave)
            coming[count] = index
            count += 1
    for ahead in range(1, LONGEST_SURF + 1):
        first = now + ahead <= route.until
        x, y = (route.x, route.y) if first else (route.next_x, route.next_y)
        speed, turn = steer(pose, x, y, ground.side_on)
        urgency = PATIENCE / (PATIENCE + ahead)
        if advance(pose, speed, turn, ground.width, ground.height):
            risk += urgency * CRASH
        if ahead <= HORIZON and ahead % 2 == 0:
            risk += urgency * risk_at(ground, pose.x, pose.y, ahead) * 2 / HORIZON
        for place in range(count - 1, -1, -1):
            threat = threats[coming[place]]
            if waves.sweep(threat.wave, now + ahead, pose.x, pose.y) or ahead == LONGEST_SURF:
                harm = CAUTION * threat.belief * damage_of(threat.wave.power)
                risk += urgency * harm * danger.odds_of_hit(threat)
                count -= 1
                coming[place] = coming[count]
        if risk >= bar or (ahead >= HORIZON and count == 0):
            break
    return risk


def plan(
    planner: Planner, view: tanks.View, ground: Field, threats: list[Threat], trials: int, memory: Memory
) -> None:
    """The route lasts from tick to tick, so a few trials in each add up to a wide search."""
    route, least = planner.route, math.inf
    if view.turn >= route.until:
        route.x, route.y, route.until = route.next_x, route.next_y, view.turn + HORIZON
    for trial in range(trials + 1):
        copy_route(planner.trial, route)
        if trial > 0:
            vary(planner.trial, view, ground, memory)
        risk = judge(planner, view.me, view.turn, ground, threats, least)
        if risk < least:
            least = risk
            copy_route(route, planner.trial)


def follow(planner: Planner, view: tanks.View, ground: Field, order: tanks.Order) -> None:
    """Give the order, and leave in `planner.pose` where it leads."""
    route, pose = planner.route, planner.pose
    start_from(pose, view.me)
    x, y = (route.x, route.y) if view.turn < route.until else (route.next_x, route.next_y)
    order.speed, order.turn = steer(pose, x, y, ground.side_on)
    advance(pose, order.speed, order.turn, ground.width, ground.height)
