"""{{name}} spins its cannon and radar until it sees a robot, then sweeps over it, fires and closes in."""

from dataclasses import dataclass

from fracas import rtb

TURRET = rtb.CANNON + rtb.RADAR  # They turn together, so the cannon points at what the radar sees.


@dataclass
class Memory(rtb.Memory):
    """New for each match, and kept across its rounds."""

    last_seen: float = 0.0


def tick(view: rtb.View, memory: Memory, order: rtb.Order) -> None:
    radar = view.radar
    if view.time == 0:  # A new round.
        memory.last_seen = -10.0
    if radar.object == "robot":
        memory.last_seen = view.time
        rtb.sweep(memory, order, TURRET, 1.5, radar.angle - 0.2, radar.angle + 0.2)
        rtb.rotate_by(memory, order, rtb.BODY, 0.5, rtb.relative(radar.angle))
        order.shoot = 5.0
        order.accelerate, order.brake = (1.0, 0.0) if radar.distance > 5 else (0.0, 1.0)
    elif view.time - memory.last_seen > 0.6:
        rtb.rotate(memory, order, TURRET, 1.5)
        order.accelerate, order.brake = 0.0, 1.0


# It may play 64 matches at once, because all that it remembers is in `memory`.
rtb.bot(tick, Memory, seats=64).run()
