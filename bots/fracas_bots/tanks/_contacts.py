"""What the sample tanks have noticed and not yet acted on.

A busy Robocode robot still reacts to an event one tick late, but not two. Several of the samples
would lose their target without that.
"""

from dataclasses import dataclass, field

from fracas import tanks

_TOO_OLD = 2  # Ticks.


@dataclass
class Contact:
    """The latest brush of one kind with another tank."""

    age: int = _TOO_OLD
    player: int = 0
    bearing: float = 0.0
    distance: float = 0.0  # Of a scan.
    energy: float = 0.0  # Of a bump: what the other tank has left.
    at_fault: bool = False  # Of a bump.


@dataclass
class Memory(tanks.Memory):
    scan: Contact = field(default_factory=Contact)
    bump: Contact = field(default_factory=Contact)
    shot: Contact = field(default_factory=Contact)  # A bullet that hit this tank.


def notice(view: tanks.View, memory: Memory, only: int = -1) -> None:
    """Call it on every tick. It keeps the nearest enemy scanned, or else `only` that player."""
    scan, bump, shot = memory.scan, memory.bump, memory.shot
    for contact in (scan, bump, shot):
        contact.age = _TOO_OLD if memory.new_round else contact.age + 1
    for seen in view.scans:
        if scan.age > 0 and seen.player != memory.you and (only < 0 or seen.player == only):
            scan.age, scan.player, scan.bearing, scan.distance = 0, seen.player, seen.bearing, seen.distance
    for event in view.events:
        if event.kind == "hit_robot" and bump.age > 0:
            bump.age, bump.player, bump.bearing = 0, event.player, event.bearing
            bump.energy, bump.at_fault = event.energy, event.at_fault
        elif event.kind == "hit_by_bullet":
            shot.age, shot.player, shot.bearing = 0, event.bullet.owner, event.bearing


def take(contact: Contact) -> bool:
    """Whether there is a contact to act on. Each is given once."""
    fresh = contact.age < _TOO_OLD
    contact.age = _TOO_OLD
    return fresh
