"""Moves that span ticks, as Robocode's robots make them.

Each function sets what is still to do, replacing what was. The driving and the three turns then go on
together, tick after tick. A field that the tactics set in an order themselves wins for that tick.
"""

import math
from dataclasses import dataclass, field

import msgspec

import fracas.memory
from fracas.arithmetic import clamp, sign
from fracas.tanks.geometry import relative, turn_limit
from fracas_protocol.messages import Start
from fracas_protocol.tanks import Me, Order, Rules, View

_CLOSE_ENOUGH = math.degrees(1e-5)  # A body that ends a turn this near to a compass point snaps to it.


@dataclass
class Moves:
    """What is still to do. A new round clears the first four; the settings stay."""

    distance: float = 0.0
    turn: float = 0.0
    gun_turn: float = 0.0
    radar_turn: float = 0.0
    top_speed: float = 8.0
    steady_gun: bool = False  # The gun keeps its heading as the body turns.
    steady_radar: bool = False  # The radar keeps its heading as the body and gun turn.
    driving: bool = False  # Speed counts against `distance`.
    overshooting: bool = False
    halted: bool = False  # The last order was given without energy.
    last_round: int = -1
    last_heading: float = 0.0
    last_gun_heading: float = 0.0
    last_radar_heading: float = 0.0


@dataclass
class Memory(fracas.memory.Memory):
    """A tank's memory: the match's rules, and the moves under way."""

    rules: Rules = field(default_factory=Rules)
    moves: Moves = field(default_factory=Moves)
    new_round: bool = False  # True on the first tick that the bot sees of each round.

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.rules = msgspec.convert(start.rules, Rules)


def drive(memory: Memory, distance: float) -> None:
    """Go this far and stop; backwards if negative. Hitting a wall or ramming a tank ends it.

    A tank that is too fast to stop in time brakes, and may then come back to the spot.
    """
    memory.moves.distance = distance


def turn(memory: Memory, degrees: float) -> None:
    memory.moves.turn = degrees


def turn_gun(memory: Memory, degrees: float) -> None:
    memory.moves.gun_turn = degrees


def turn_radar(memory: Memory, degrees: float) -> None:
    memory.moves.radar_turn = degrees


def face(memory: Memory, me: Me, heading: float) -> None:
    """Turn the body the short way to a heading."""
    memory.moves.turn = relative(heading - me.heading)


def stop(memory: Memory) -> None:
    """Drop every move. A tank in the middle of a drive brakes as for `drive(memory, 0)`."""
    moves = memory.moves
    moves.distance = moves.turn = moves.gun_turn = moves.radar_turn = 0.0


def is_idle(memory: Memory) -> bool:
    moves = memory.moves
    return moves.distance == 0 and moves.turn == 0 and moves.gun_turn == 0 and moves.radar_turn == 0


def track_moves(view: View, memory: Memory, order: Order) -> None:
    """Before the tactics: take what the tank really did off what it still has to do."""
    moves, me = memory.moves, view.me
    memory.new_round = moves.last_round != memory.round
    if memory.new_round:
        stop(memory)
        moves.driving = moves.overshooting = moves.halted = False
        moves.last_round = memory.round
    if moves.turn != 0 or moves.gun_turn != 0 or moves.radar_turn != 0:
        body = relative(me.heading - moves.last_heading)
        gun = relative(me.gun_heading - moves.last_gun_heading)
        radar = relative(me.radar_heading - moves.last_radar_heading)
        moves.turn = _left(moves.turn, body)
        moves.gun_turn = _left(moves.gun_turn, gun if moves.steady_gun else gun - body)
        moves.radar_turn = _left(moves.radar_turn, radar if moves.steady_radar else radar - gun)
    if moves.driving:
        _track_distance(view, moves)
    if me.energy == 0 or moves.halted:
        moves.distance = moves.turn = 0.0


def _left(wanted: float, done: float) -> float:
    return 0.0 if wanted == 0 or abs(wanted - done) < _CLOSE_ENOUGH else wanted - done


def _track_distance(view: View, moves: Moves) -> None:
    speed = view.me.speed
    if abs(speed) < 1e-5 and moves.overshooting:
        moves.distance, moves.overshooting = 0.0, False
    if moves.distance * speed >= 0:
        moves.overshooting = _braking_distance(abs(speed)) > abs(moves.distance)
    moves.distance -= speed
    for event in view.events:
        if event.kind == "hit_wall" or (event.kind == "hit_robot" and event.at_fault):
            moves.distance = 0.0


def _braking_distance(speed: float) -> float:
    distance = 0.0
    while speed > 2:
        speed -= 2
        distance += speed
    return distance


def _speed_to_stop_in(distance: float) -> float:
    if distance >= 20:  # Enough to stop in from any speed.
        return 8.0
    ticks = max(1.0, math.ceil((math.sqrt(4 * distance + 1) - 1) / 2))
    return 2 * (ticks - 1) + (distance - ticks * (ticks - 1)) / ticks


def make_moves(view: View, memory: Memory, order: Order) -> None:
    """After the tactics: put this tick's share of the moves into the order."""
    moves, me = memory.moves, view.me
    # A drive goes on until the tank is at rest, even if nothing is left of its distance.
    moves.driving = moves.distance != 0 or (moves.driving and order.speed == 0 and me.speed != 0)
    moves.halted = me.energy == 0
    if order.speed == 0 and moves.distance != 0:
        order.speed = sign(moves.distance) * min(moves.top_speed, _speed_to_stop_in(abs(moves.distance)))
    if order.turn == 0:
        order.turn = _last_step_within_limit(moves.turn, turn_limit(me.speed))
    if order.gun_turn == 0:
        order.gun_turn = moves.gun_turn
    if order.radar_turn == 0:
        order.radar_turn = moves.radar_turn
    if moves.steady_gun or moves.steady_radar:
        body = _coming_turn(view, order)
        if moves.steady_gun:
            order.gun_turn -= body
        if moves.steady_radar:
            order.radar_turn -= body + clamp(order.gun_turn, -20.0, 20.0)
    moves.last_heading, moves.last_gun_heading = me.heading, me.gun_heading
    moves.last_radar_heading = me.radar_heading


def _last_step_within_limit(degrees: float, limit: float) -> float:
    """A clamped turn does not snap, and a tank a rounding error off the compass scrapes into its wall."""
    return sign(degrees) * (limit - 1e-12) if -1e-12 < abs(degrees) - limit < _CLOSE_ENOUGH else degrees


def _coming_turn(view: View, order: Order) -> float:
    for event in view.events:
        if event.kind == "hit_robot" and event.at_fault:
            return 0.0
    limit = turn_limit(view.me.speed) if view.me.energy > 0 else 0.0
    return clamp(order.turn, -limit, limit)
