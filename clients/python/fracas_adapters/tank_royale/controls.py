"""Turns intents into orders. Turns are clockwise here, as in `tanks`."""

from typing import NamedTuple

from fracas import clamp
from fracas.tanks import Order, View, heading_to, position_of, project, relative, turn_limit
from fracas.tanks.bullets import LEAST_POWER, MOST_POWER
from fracas_adapters.tank_royale.messages import BotIntent

_TOP_SPEED, _BRAKING, _GUN_LIMIT, _RADAR_LIMIT = 8.0, 2.0, 20.0, 45.0
_ROUNDING = 1e-6
_ON_TARGET = 0.05  # Degrees, which come to one unit at the radar's reach.
_FAR = 1e6


class Motion(NamedTuple):
    """One tick's turns, as the bot is told of them."""

    body: float = 0.0
    gun: float = 0.0
    radar: float = 0.0
    sweep: float = 0.0
    gun_slip: float = 0.0  # How much less the real gun turned.


class _Shot(NamedTuple):
    power: float
    x: float
    y: float
    is_aimed: bool = False


class Controls:
    """One round's.

    Fire assist sends a bullet straight at a tank just scanned, wherever the gun points. Here the gun must
    point there first. So the shot waits while the real gun swings over, and the radar turns back by as much.
    The bot is shown the gun where it put it, `gun_lag` beyond the real one, which then catches up.
    """

    def __init__(self, is_droid: bool) -> None:
        self.gun_lag = self.last_power = 0.0
        self.motion = self._ordered = Motion()
        self._is_droid = is_droid
        self._shot: _Shot | None = None

    def advance(self) -> None:
        """A tick has been played."""
        self.motion = self._ordered
        lag = self.gun_lag + self.motion.gun_slip
        self.gun_lag = relative(lag) if abs(lag) > _ROUNDING else 0.0

    def skip(self) -> None:
        """The order was late, so the one before is played again. The API will ask again for a shot."""
        self._ordered, self._shot = self.motion, None

    def order(self, intent: BotIntent, view: View) -> Order:
        me = view.me
        if me.energy == 0:  # At home not even a disabled tank's gun turns.
            self._ordered, self._shot = Motion(), None
            return Order()
        limit = 0.0 if view.events and _has_rammed(view) else turn_limit(me.speed)
        body = _within(-(intent.turn_rate or 0.0), limit)
        gun = gun_rate = _within(-(intent.gun_turn_rate or 0.0), _GUN_LIMIT)
        radar = radar_rate = _within(-(intent.radar_turn_rate or 0.0), _RADAR_LIMIT)
        if intent.adjust_gun_for_body_turn:
            gun = _within(gun - body, _GUN_LIMIT)
        if intent.adjust_radar_for_gun_turn:
            radar -= gun
        if intent.adjust_radar_for_body_turn:
            radar -= body
        order = Order(intent.target_speed or 0.0, body, gun, rescan=bool(intent.rescan))
        order.droid = self._is_droid and view.turn == 0
        if self.gun_lag:
            order.gun_turn = _within(relative(gun + self.gun_lag), _GUN_LIMIT)
        if me.gun_heat == 0 and (intent.firepower or self._shot):
            self._shoot(intent, view, order)
        slip = gun - order.gun_turn
        order.radar_turn = _within(radar + slip, _RADAR_LIMIT)
        self._ordered = Motion(body, gun_rate, radar_rate, body + order.gun_turn + order.radar_turn, slip)
        return order

    def _shoot(self, intent: BotIntent, view: View, order: Order) -> None:
        me, shot = view.me, self._shot or self._shot_wanted(intent, view)
        if shot is None:
            return
        if shot.is_aimed or abs(relative(heading_to(me, shot.x, shot.y) - me.gun_heading)) < _ON_TARGET:
            order.fire = self.last_power = shot.power
            self._shot = None
            return
        # It will fire from where this tick's step takes it.
        step = me.speed + clamp(_within(order.speed, _TOP_SPEED) - me.speed, -_BRAKING, _BRAKING)
        x, y = project(shot.x, shot.y, me.heading + order.turn, -step)
        swing = relative(heading_to(me, x, y) - me.gun_heading - order.turn)
        order.gun_turn = _within(swing, _GUN_LIMIT)
        self._shot = shot._replace(is_aimed=order.gun_turn == swing)

    def _shot_wanted(self, intent: BotIntent, view: View) -> _Shot | None:
        me, power = view.me, intent.firepower or 0.0
        if not LEAST_POWER <= power < me.energy:
            return None
        gun = me.gun_heading + self.gun_lag
        assisted = intent.fire_assist is not False and abs(relative(gun - me.radar_heading)) < 2 * _ROUNDING
        aim = position_of(me, view.scans[0]) if assisted and view.scans else project(me.x, me.y, gun, _FAR)
        return _Shot(min(power, MOST_POWER), *aim)


def _within(value: float, limit: float) -> float:
    return limit if value > limit else -limit if value < -limit else value


def _has_rammed(view: View) -> bool:
    """The body cannot turn in the next tick then, so there is nothing to adjust for."""
    return any(event.kind == "hit_robot" and event.at_fault for event in view.events)
