"""What the rivals have in common. They steer by radar alone, so any arena and any `coordinates` suit them."""

from dataclasses import dataclass, field

from fracas import rtb

TURRET = rtb.CANNON | rtb.RADAR
FULL_SPEED = 1000.0  # A turn goes as fast as its parts can.
LONG_AGO = -1000.0


@dataclass
class Mark:
    """The last time that something was noticed. `direction` does not turn with the body."""

    time: float = LONG_AGO
    direction: float = 0.0
    distance: float = 0.0


@dataclass
class Memory(rtb.Memory):
    rival: Mark = field(default_factory=Mark)
    cookie: Mark = field(default_factory=Mark)
    wall: Mark = field(default_factory=Mark)  # Straight ahead, or touched.
    blow: Mark = field(default_factory=Mark)  # From a shot or a robot.


def notice(view: rtb.View, memory: Memory) -> None:
    if view.time == 0:
        memory.rival.time = memory.cookie.time = memory.wall.time = memory.blow.time = LONG_AGO
    radar = view.radar
    if radar.object == "robot":
        _mark(view, memory.rival, radar.angle, radar.distance)
    elif radar.object == "cookie":
        _mark(view, memory.cookie, radar.angle, radar.distance)
    elif radar.object == "wall" and abs(rtb.relative(radar.angle)) < 0.35:
        _mark(view, memory.wall, radar.angle, radar.distance)
    for event in view.events:
        if event.kind == "collision":
            if event.object == "shot" or event.object == "robot":
                _mark(view, memory.blow, event.angle, 0.0)
            elif event.object == "cookie":
                memory.cookie.time = LONG_AGO
            elif event.object == "wall" and abs(rtb.relative(event.angle)) < 1.2:
                _mark(view, memory.wall, event.angle, memory.rules.robot_radius)


def _mark(view: rtb.View, mark: Mark, angle: float, distance: float) -> None:
    mark.time, mark.direction, mark.distance = view.time, view.me.heading + angle, distance


def age(view: rtb.View, mark: Mark) -> float:
    return view.time - mark.time


def bearing(view: rtb.View, mark: Mark) -> float:
    return rtb.relative(mark.direction - view.me.heading)


def room_ahead(view: rtb.View, memory: Memory) -> float:
    """To the wall last seen ahead, less the way that braking takes. It is forgotten on turning away."""
    wall = memory.wall
    if age(view, wall) > 4 or abs(bearing(view, wall)) > 1.2:
        return 100.0
    return wall.distance - view.me.speed * (age(view, wall) + 1)


def cruise(view: rtb.View, memory: Memory, order: rtb.Order, speed: float) -> None:
    order.accelerate = memory.rules.max_acceleration if view.me.speed < speed else 0.0
    order.brake = 1.0 if view.me.speed > speed + 0.3 or speed == 0 else 0.0


def face(view: rtb.View, memory: Memory, order: rtb.Order, mark: Mark) -> None:
    rtb.rotate_by(memory, order, rtb.BODY, FULL_SPEED, bearing(view, mark))


def watch(view: rtb.View, memory: Memory, order: rtb.Order, mark: Mark, width: float) -> None:
    """Sweep cannon and radar that far to each side of a mark."""
    middle = bearing(view, mark)
    rtb.sweep(memory, order, TURRET, FULL_SPEED, middle - width, middle + width)


def head_for(view: rtb.View, memory: Memory, order: rtb.Order, mark: Mark, speed: float) -> None:
    """Turn to a mark with an eye on it, and drive when it is nearly ahead."""
    face(view, memory, order, mark)
    watch(view, memory, order, mark, 0.08 + 0.4 * age(view, mark))
    cruise(view, memory, order, speed if abs(bearing(view, mark)) < 0.4 else 0.0)


def shoot_mine(view: rtb.View, memory: Memory, order: rtb.Order, reach: float) -> None:
    if view.radar.object == "mine" and view.radar.distance < reach:
        order.shoot = memory.rules.shot_min_energy
