"""A team. Its first two tanks spot, the rest are droids, and all circle and shoot one enemy at a time."""

from dataclasses import dataclass

from fracas import Floats, Ints, clamp, floats, ints, sign, tanks
from fracas_protocol.messages import MAX_TEAM_SIZE, Start

TARGET, HERE = 1, 2  # Signals: where the enemy is, and where the sender is.
SPOTTERS = 2
STALE = 4  # Ticks.
RANGE, CLEARANCE, MARGIN = 200.0, 45.0, 60.0


@dataclass
class Memory(tanks.Memory):
    number: int = 1
    spotter: int = 0  # The teammate whose target it is. The lowest number has the say.
    age: int = STALE  # Of the target's place.
    x: float = 0.0
    y: float = 0.0
    way: float = 1.0  # Round the target.
    mates: Floats = floats(MAX_TEAM_SIZE + 1, 2)
    heard: Ints = ints(MAX_TEAM_SIZE + 1)  # The turn in which each teammate last said where it is.

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.number = start.number or 1


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    me = view.me
    memory.age = STALE if memory.new_round else memory.age + 1
    order.droid = memory.number > SPOTTERS
    listen(view, memory)
    order.signal, order.signal_x, order.signal_y = HERE, me.x, me.y
    order.radar_turn = 45.0
    if memory.number <= SPOTTERS and spot(view, memory) and view.turn % 2 == 0:
        order.signal, order.signal_x, order.signal_y = TARGET, memory.x, memory.y
    circle(view, memory, order)
    if memory.age < STALE:
        aim = tanks.heading_to(me, memory.x, memory.y)
        order.gun_turn = clamp(tanks.relative(aim - me.gun_heading - order.turn), -20.0, 20.0)
        sweep = tanks.relative(aim - me.radar_heading)
        order.radar_turn = sweep + 15 * sign(sweep) - order.turn - order.gun_turn
        if abs(tanks.relative(aim - me.gun_heading)) < 8 and is_clear(view, memory):
            order.fire = 3.0 if tanks.distance_to(me, memory.x, memory.y) < 1.5 * RANGE else 1.0


def listen(view: tanks.View, memory: Memory) -> None:
    for event in view.events:
        if event.kind == "message" and event.signal == HERE:
            memory.mates[event.number, 0], memory.mates[event.number, 1] = event.x, event.y
            memory.heard[event.number] = view.turn
        elif event.kind == "message" and (event.number <= memory.spotter or memory.age >= STALE):
            memory.spotter, memory.age, memory.x, memory.y = event.number, 0, event.x, event.y
        elif event.kind == "hit_wall" or (event.kind == "hit_robot" and event.at_fault):
            memory.way = -memory.way


def spot(view: tanks.View, memory: Memory) -> bool:
    """Take the nearest enemy in sight for the target, unless a senior teammate has named one."""
    for scan in view.scans:
        if scan.player != memory.you and (memory.number <= memory.spotter or memory.age >= STALE):
            memory.x, memory.y = tanks.position_of(view.me, scan)
            memory.spotter, memory.age = memory.number, 0
            return True
    return False


def circle(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    me, rules = view.me, memory.rules
    around = tanks.heading_to(me, memory.x, memory.y) + 180 + 30 * memory.way
    x, y = tanks.project(memory.x, memory.y, around, RANGE)
    x, y = clamp(x, MARGIN, rules.width - MARGIN), clamp(y, MARGIN, rules.height - MARGIN)
    if tanks.distance_to(me, x, y) < CLEARANCE:
        memory.way = -memory.way
    bearing = tanks.relative(tanks.heading_to(me, x, y) - me.heading)
    order.speed = 8.0 if abs(bearing) <= 90 else -8.0
    limit = tanks.turn_limit(me.speed)
    order.turn = clamp(bearing if order.speed > 0 else tanks.relative(bearing + 180), -limit, limit)


def is_clear(view: tanks.View, memory: Memory) -> bool:
    """Whether no teammate stands in the line of fire."""
    me = view.me
    for number in range(len(memory.heard)):
        if 0 <= view.turn - memory.heard[number] < STALE:
            x, y = memory.mates[number, 0], memory.mates[number, 1]
            distance = tanks.distance_to(me, x, y)
            line_x, line_y = tanks.project(me.x, me.y, me.gun_heading, distance)
            if abs(line_x - x) < CLEARANCE and abs(line_y - y) < CLEARANCE:
                return False
    return True


bot = tanks.bot(tick, Memory, compiled=True)
