"""Turns views into the ticks that a Tank Royale bot expects."""

import math

from msgspec import Raw

from fracas import tanks
from fracas.tanks.bullets import damage_of
from fracas_adapters.tank_royale import messages as royale
from fracas_adapters.tank_royale.controls import Controls
from fracas_adapters.tank_royale.lineup import Lineup
from fracas_protocol.tanks import DROID_BONUS, HitRobot

_TANK_SIZE = 36.0


def direction(heading: float) -> float:
    return (450.0 - heading) % 360.0


class Narrator:
    """Tells one round. Events gather until they are reported, so that a late bot loses none."""

    def __init__(
        self, lineup: Lineup, round: int, view: tanks.View, bot: royale.BotHandshake, draws: bool
    ) -> None:
        self.round_number, self.turn_number, self.view = round + 1, view.turn + 1, view
        self.controls = Controls(bool(bot.is_droid))
        self._lineup, self._before, self._id = lineup, lineup.before, lineup.my_id
        self._is_droid, self._is_early, self._draws = bool(bot.is_droid), bot.is_early, draws
        self._enemies, self._shots, self._last_wall_turn = view.others - view.mates, 0, -1
        self._events: list[royale.Event | Raw] = []

    def see(self, view: tanks.View) -> None:
        """A dead tank's last view comes when the round ends, and is told as if it came at once."""
        last, self.view = self.view, view
        self.turn_number += 1
        if view.turn == last.turn + 1:
            self._enemies = view.others - view.mates
        self.controls.advance()
        if view.me.gun_heat > last.me.gun_heat:
            self._tell_of_shot(last.me)
        for event in view.events:
            self._tell(event)
        for scan in () if self._is_droid else view.scans:  # Its `droid` order may have come too late.
            x, y = tanks.position_of(view.me, scan)
            other = self._before[scan.player] + scan.number
            self._events.append(
                royale.ScannedBotEvent(
                    self.turn_number, self._id, other, scan.energy, x, y, direction(scan.heading), scan.speed
                )
            )

    def report(self, mail: list[Raw]) -> royale.TickEventForBot:
        view, me, motion = self.view, self.view.me, self.controls.motion
        events, self._events = self._events + mail, []
        state = royale.BotState(
            me.energy + DROID_BONUS if self._is_droid and view.turn == 0 else me.energy,
            me.x,
            me.y,
            direction(me.heading),
            direction(me.gun_heading + self.controls.gun_lag),
            direction(me.radar_heading),
            0.0 - motion.sweep,
            me.speed,
            0.0 - motion.body,
            0.0 - motion.gun,
            0.0 - motion.radar,
            me.gun_heat,
            self._enemies,
            self._is_droid,
            self._draws,
        )
        bullets = [self._bullet(bullet) for bullet in view.bullets]
        enemies = self._enemies if self._is_early else None
        return royale.TickEventForBot(self.turn_number, self.round_number, state, bullets, events, enemies)

    def _bullet(self, bullet: tanks.Bullet) -> royale.BulletState:
        owner = self._before[bullet.owner] + bullet.number
        unique = bullet.id * self._lineup.tanks + owner
        return royale.BulletState(unique, owner, bullet.power, bullet.x, bullet.y, direction(bullet.heading))

    def _tell_of_shot(self, last: tanks.Me) -> None:
        start, power = self._lineup.start, self.controls.last_power
        bullet = tanks.Bullet(
            self._shots, start.you, power, last.gun_heading, last.x, last.y, start.number or 1
        )
        self._events.append(royale.BulletFiredEvent(self.turn_number, self._bullet(bullet)))
        self._shots += 1

    def _tell(self, event: tanks.Event) -> None:
        turn, tell = self.turn_number, self._events.append
        if event.kind == "bullet_missed":
            tell(royale.BulletHitWallEvent(turn, self._bullet(event.bullet)))
        elif event.kind == "bullet_hit":
            self._tell_of_hit(self._before[event.player] + event.number, event.bullet, event.energy)
        elif event.kind == "hit_by_bullet":
            self._tell_of_hit(self._id, event.bullet, self.view.me.energy)
        elif event.kind == "bullet_hit_bullet":
            tell(royale.BulletHitBulletEvent(turn, self._bullet(event.bullet), self._bullet(event.other)))
        elif event.kind == "hit_wall" and self._last_wall_turn != turn - 1:  # At home, never twice running.
            self._last_wall_turn = turn
            tell(royale.BotHitWallEvent(turn, self._id))
        elif event.kind == "hit_robot":
            self._tell_of_collision(event)
        elif event.kind == "robot_death":
            tell(royale.BotDeathEvent(turn, self._before[event.player] + event.number))
        elif event.kind == "death":
            tell(royale.BotDeathEvent(turn, self._id))
        elif event.kind == "win":
            tell(royale.WonRoundEvent(turn))

    def _tell_of_hit(self, victim: int, bullet: tanks.Bullet, energy: float) -> None:
        damage = damage_of(bullet.power)
        self._events.append(
            royale.BulletHitBotEvent(self.turn_number, victim, self._bullet(bullet), damage, energy)
        )

    def _tell_of_collision(self, hit: HitRobot) -> None:
        me, tank = self.view.me, (hit.player, hit.number)
        hits = (
            one for one in self.view.events if one.kind == "hit_robot" and (one.player, one.number) == tank
        )
        if next(hits) is not hit:  # Each ran into the other, which is one collision at home.
            return
        # Unless the radar saw it too, only its bearing is known, and that the two boxes touch.
        angle = math.radians(me.heading + hit.bearing)
        reach = _TANK_SIZE / max(abs(math.sin(angle)), abs(math.cos(angle)))
        seen = (tanks.position_of(me, scan) for scan in self.view.scans if (scan.player, scan.number) == tank)
        x, y = next(seen, tanks.project(me.x, me.y, me.heading + hit.bearing, reach))
        other = self._before[hit.player] + hit.number
        self._events.append(
            royale.BotHitBotEvent(self.turn_number, self._id, other, hit.energy, x, y, hit.at_fault)
        )
