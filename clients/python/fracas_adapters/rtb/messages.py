"""Turns views into the lines that an old robot expects."""

from collections.abc import Iterator, Sequence

from fracas.rtb import Event, Options, View

OBJECTS = {"nothing": -1, "robot": 0, "shot": 1, "wall": 2, "cookie": 3, "mine": 4}
_GAME_OPTIONS = (
    "body_turn_limit",
    "cannon_turn_limit",
    "radar_turn_limit",
    "max_acceleration",
    "min_acceleration",
    "start_energy",
    "max_energy",
    "energy_levels",
    "shot_speed",
    "shot_min_energy",
    "shot_max_energy",
    "shot_refill",
    "timeout",
)


class Narrator:
    """Tells one round. `rotations` is the robot's option 1: which ends of turns it wants to hear of."""

    def __init__(self, rules: Options, robots: int, rotations: int) -> None:
        self._rules, self._robots_left, self._rotations = rules, robots, rotations
        self._time = 0.0

    def opening(self, debug_level: int) -> list[str]:
        values = (
            *(getattr(self._rules, name) for name in _GAME_OPTIONS),
            debug_level,
            self._rules.coordinates,
        )
        options = (f"GameOption {number} {value:g}" for number, value in enumerate(values))
        return ["GameStarts", f"RobotsLeft {self._robots_left}", *options]

    def step(self, view: View) -> list[str]:
        if view.time > self._time:
            earlier, later = (
                view.events[: view.radar.earlier_events],
                view.events[view.radar.earlier_events :],
            )
            lines = [*self._events(earlier), *self._senses(view), *self._events(later)]
        else:  # It died before its turn.
            lines = list(self._events(view.events))
        if view.me.alive:
            lines.append(f"Energy {view.me.energy:g}")
            if view.robots_left != self._robots_left:
                lines.append(f"RobotsLeft {view.robots_left}")
        else:
            lines.append("Dead")
        self._time, self._robots_left = view.time, view.robots_left
        return lines

    def closing(self, view: View) -> list[str]:
        return ["Dead", "GameFinishes"] if view.me.alive else []

    def _events(self, events: Sequence[Event]) -> Iterator[str]:
        parts = 0
        for event in events:
            if event.kind == "collision":
                yield f"Collision {OBJECTS[event.object]} {event.angle:g}"
            elif self._rotations >= (1 if event.kind == "rotation_reached" else 2):
                parts |= event.parts
        if parts:
            yield f"RotationReached {parts}"

    def _senses(self, view: View) -> Iterator[str]:
        me, radar = view.me, view.radar
        yield f"Radar {radar.distance:g} {OBJECTS[radar.object]} {radar.angle:g}"
        if radar.object == "robot":
            yield f"RobotInfo {radar.energy:g} {radar.teammate:d}"
        if self._rules.coordinates:
            yield f"Coordinates {me.x:g} {me.y:g} {me.heading:g}"
        yield f"Info {view.time:g} {me.speed:g} {me.cannon_angle:g}"
