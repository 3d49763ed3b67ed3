"""Fill in an order. A later action replaces an earlier one, so turn the neck last."""

import math

from fracas.arithmetic import clamp, hypot
from fracas.soccer.geometry import angle_of, bearing_to, distance_to, project, relative
from fracas.soccer.motion import kick_rate, turn_limit
from fracas_protocol.soccer import Me, Order


def dash(order: Order, power: float, direction: float) -> None:
    order.action, order.power, order.direction = "dash", power, direction


def move(order: Order, x: float, y: float) -> None:
    """Jump there: before a kick-off, or as a goalie that holds the ball."""
    order.action, order.x, order.y = "move", x, y


def turn(me: Me, order: Order, degrees: float) -> None:
    """Turn the body that far, or as far as its speed allows."""
    order.action, order.direction = "turn", clamp(degrees * 180 / turn_limit(me), -180.0, 180.0)


def run_to(me: Me, order: Order, x: float, y: float, power: float) -> None:
    """Turn towards the point if need be, or else dash."""
    bearing = bearing_to(me, x, y)
    if abs(bearing) > max(12.0, angle_of(distance_to(me, x, y), 0.5)):
        turn(me, order, bearing)
    else:
        dash(order, power, 0.0)


def kick(me: Me, order: Order, x: float, y: float, vx: float, vy: float, angle: float, speed: float) -> None:
    """Send a ball at (x, y), moving at (vx, vy), along `angle`: at `speed`, or as near as a kick can."""
    rate = kick_rate(me, x, y)
    unit_x, unit_y = project(0.0, 0.0, angle, 1.0)
    along, across = vx * unit_x + vy * unit_y, vy * unit_x - vx * unit_y
    spare = math.sqrt(max(10_000 * rate * rate - across * across, 0.0))
    speed = clamp(speed, along - spare, along + spare)
    push_x, push_y = speed * unit_x - vx, speed * unit_y - vy
    order.action, order.power = "kick", min(hypot(push_x, push_y) / rate, 100.0)
    order.direction = relative(angle_of(push_x, push_y) - me.body)


def look_at(me: Me, order: Order, x: float, y: float) -> None:
    """Turn the neck towards a point, allowing for a turn that is already in the order."""
    turned = order.direction * turn_limit(me) / 180 if order.action == "turn" else 0.0
    order.turn_neck = clamp(relative(bearing_to(me, x, y) - turned), -90.0, 90.0) - me.neck
