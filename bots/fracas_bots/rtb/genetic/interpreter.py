"""Runs a tree once on every tick. Of several commands for one part the last counts, and shots add up."""

import math
from dataclasses import dataclass, field

from fracas import Floats, Ints, floats, ints, rtb
from fracas_bots.rtb.genetic import machine as m
from fracas_bots.rtb.genetic import sighting


@dataclass
class Memory(rtb.Memory):
    data: Floats = floats(2, m.DATA)  # By moment.
    rival: sighting.Sighting = field(default_factory=sighting.Sighting)
    lead: float = 0.0  # That of the last `aim`.
    waiting: Ints = ints(m.GREATEST_HEIGHT)  # The second branches of the `conc2`s above.
    program: Ints = ints(m.MOST_STATEMENTS)


def tick(view: rtb.View, memory: Memory, order: rtb.Order) -> None:
    _remember(view, memory)
    program, waiting = memory.program, memory.waiting
    at = depth = 0
    while True:
        word = int(program[at])
        operation = m.byte_of(word, 0)
        if operation == m.BOTH:
            at += 1
            waiting[depth] = at + m.size_of(int(program[at]))
            depth += 1
        elif operation <= m.COMPARE:
            at += 1
            for _ in range(_branch(memory, operation, word)):
                at += m.size_of(int(program[at]))
        else:
            _act(view, memory, order, operation, word)
            if depth == 0:
                return
            depth -= 1
            at = int(waiting[depth])


def _remember(view: rtb.View, memory: Memory) -> None:
    data, me, radar = memory.data, view.me, view.radar
    for datum in range(m.DATA):
        data[m.BEFORE, datum] = data[m.NOW, datum]
    data[m.NOW, m.DISTANCE], data[m.NOW, m.SEEN] = radar.distance, _thing(radar.object)
    data[m.NOW, m.RADAR_ANGLE], data[m.NOW, m.CANNON_ANGLE] = radar.angle, me.cannon_angle
    data[m.NOW, m.X], data[m.NOW, m.Y], data[m.NOW, m.HEADING] = me.x, me.y, me.heading
    data[m.NOW, m.SPEED], data[m.NOW, m.ENERGY] = me.speed, me.energy
    data[m.NOW, m.ROBOTS_LEFT], data[m.NOW, m.TIME] = view.robots_left, view.time
    if radar.object == "robot" or view.time == 0:
        data[m.NOW, m.RIVAL_ENERGY] = radar.energy
    touched = 0
    for event in view.events:
        if event.kind == "collision":
            touched |= 1 << _thing(event.object)
            data[m.NOW, m.COLLISION_ANGLE] = event.angle
    data[m.NOW, m.TOUCHED] = touched
    sighting.update(memory.rival, view, memory.rules)
    data[m.NOW, m.SIGHTING_AGE] = view.time - memory.rival.time
    data[m.NOW, m.SIGHTING_RANGE] = sighting.range_of(memory.rival, view)
    if view.time == 0:
        data[m.NOW, m.COLLISION_ANGLE] = memory.lead = 0.0
        for datum in range(m.DATA):
            data[m.BEFORE, datum] = data[m.NOW, datum]
    data[m.NOW, m.AIM_ERROR] = math.pi
    if view.time - memory.rival.time <= sighting.LOST:
        data[m.NOW, m.AIM_ERROR] = abs(rtb.relative(_aim(view, memory) - me.cannon_angle))


def _aim(view: rtb.View, memory: Memory) -> float:
    data, seconds = memory.data, memory.rules.step_seconds
    vx = float(data[m.NOW, m.X] - data[m.BEFORE, m.X]) / seconds
    vy = float(data[m.NOW, m.Y] - data[m.BEFORE, m.Y]) / seconds
    return sighting.aim(memory.rival, view, memory.rules, vx, vy, memory.lead)


def _thing(name: str) -> int:
    if name == "wall":
        return m.WALL
    if name == "robot":
        return m.ROBOT
    if name == "shot":
        return m.SHOT
    if name == "cookie":
        return m.COOKIE
    return m.MINE if name == "mine" else m.NOTHING


def _branch(memory: Memory, operation: int, word: int) -> int:
    data, first, second = memory.data, m.byte_of(word, 1), m.byte_of(word, 2)
    if operation == m.COMPARE:
        now, before = data[m.NOW, first], data[m.BEFORE, first]
        return 0 if now < before else 1 if now == before else 2
    if operation == m.IF_SEEN:
        return 0 if data[first, m.SEEN] == second else 1
    if operation == m.IF_TOUCHED:
        return 0 if int(data[first, m.TOUCHED]) >> second & 1 else 1
    return 0 if data[first, second] < m.UNITS[second] * m.byte_of(word, 3) else 1


def _act(view: rtb.View, memory: Memory, order: rtb.Order, operation: int, word: int) -> None:
    rules, first, second = memory.rules, m.byte_of(word, 1), m.byte_of(word, 2)
    if operation == m.SHOOT:
        order.shoot += max(first / 4 * rules.shot_max_energy, rules.shot_min_energy)
    elif operation == m.ACCELERATE:
        order.accelerate = first / 4 * rules.max_acceleration
    elif operation == m.RETREAT:
        order.accelerate = first / 4 * rules.min_acceleration
    elif operation == m.BRAKE:
        order.brake = first / 4
    elif operation >= m.TRACK:
        _use_sighting(view, memory, order, operation, first, second)
    else:
        _turn(memory, order, operation, first, second, m.byte_of(word, 3))


def _turn(memory: Memory, order: rtb.Order, operation: int, parts: int, second: int, third: int) -> None:
    limit = rtb.turn_limit(memory.rules, parts)
    if operation == m.ROTATE:
        rtb.rotate(memory, order, parts, (limit if second == m.ANTICLOCKWISE else -limit) * third / 4)
    elif operation == m.SWEEP:
        width = second / 4 * m.WIDEST_SWEEP
        rtb.sweep(memory, order, parts, limit, -width, width)
    else:
        angle = second / 4 * math.tau
        if operation == m.TURN_TOWARDS:
            angle = rtb.relative(float(memory.data[m.NOW, second]))
        if parts & m.BODY:
            rtb.rotate_by(memory, order, m.BODY, limit, angle)
            angle = 0.0  # When the body has turned, that bearing is straight ahead.
        rtb.rotate_to(memory, order, parts, limit, angle)


def _use_sighting(
    view: rtb.View, memory: Memory, order: rtb.Order, operation: int, first: int, second: int
) -> None:
    """Once the rival is lost, radar and cannon spin together, ready to shoot when it is found."""
    rules, rival = memory.rules, memory.rival
    age = view.time - rival.time
    if operation == m.STEER:
        offset = (second if first == m.ANTICLOCKWISE else -second) * math.tau / 12
        turn = rtb.relative(rtb.angle_to(view, rival.x, rival.y) + offset)
        rtb.rotate_by(memory, order, m.BODY, rules.body_turn_limit, turn)
    elif operation == m.AIM:
        memory.lead, with_radar = first / 4, view.radar.angle + rules.cannon_turn_limit * rules.step_seconds
        angle = _aim(view, memory) if age <= sighting.LOST else with_radar
        rtb.rotate_to(memory, order, m.CANNON, rules.cannon_turn_limit, angle)
    elif age <= sighting.LOST:
        bearing, width = rtb.angle_to(view, rival.x, rival.y), m.NARROWEST_TRACK + first / 4 * age
        rtb.sweep(memory, order, m.RADAR, rules.radar_turn_limit, bearing - width, bearing + width)
    else:
        rtb.rotate(memory, order, m.RADAR, rules.cannon_turn_limit)
