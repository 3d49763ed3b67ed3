"""Tells from an enemy's energy when it has fired, and keeps its waves until they pass."""

import math
from dataclasses import dataclass, field

from fracas import hypot, several, tanks
from fracas.tanks.bullets import LEAST_POWER, MOST_POWER, damage_of, heat_of
from fracas_bots.tanks.champion import danger, steps, waves
from fracas_bots.tanks.champion.danger import Gunners, Threat
from fracas_bots.tanks.champion.waves import Habit
from fracas_bots.tanks.common.enemies import MOST_TANKS, Enemy
from fracas_bots.tanks.common.guns import Shot
from fracas_bots.tanks.common.motion import HALF_SIZE, TOP_SPEED
from fracas_jit import outlined

MOST_THREATS = 32
EXPECTED = 0  # The index of the wave that a cool gun may fire in the coming tick.
EXPECTATION = 0.5  # The belief in that wave.
PAST = 16  # Ticks for which it recalls its own movement.
START_HEAT, RAM_DAMAGE, DRAIN = 3.0, 0.6, 0.1
ROUNDING = 1e-6


@dataclass
class Account:
    """An enemy's energy and gun."""

    energy: float = 0.0  # What it should have, unless it has fired since it was last seen.
    power: float = 2.0  # Of its last shot.
    cool_at: float = 0.0  # A turn.
    company: float = 0.0  # Its distance from the nearest other enemy.
    habit: Habit = field(default_factory=Habit)


@dataclass
class Lookout:
    accounts: list[Account] = several(Account, MOST_TANKS)
    threats: list[Threat] = several(Threat, MOST_THREATS)
    gunners: Gunners = field(default_factory=Gunners)
    selves: list[Enemy] = several(Enemy, PAST)  # This tank as its enemies saw it, by turn.
    habits: list[Habit] = several(Habit, PAST)
    shot: Shot = field(default_factory=Shot)
    drain: float = 0.0  # What every tank is losing in a tick, for want of activity.
    news: bool = False  # A wave has appeared in this tick.


def forget_threats(lookout: Lookout) -> None:
    for index in range(MOST_THREATS):
        lookout.threats[index].wave.flying = False


def start_round(lookout: Lookout, cooling: float) -> None:
    forget_threats(lookout)
    for player in range(MOST_TANKS):
        lookout.accounts[player].cool_at = START_HEAT / cooling


def note_self(lookout: Lookout, view: tanks.View, new_round: bool) -> None:
    me, at, before = view.me, view.turn % PAST, (view.turn - 1) % PAST
    now, last = lookout.selves[at], lookout.selves[before]
    now.gap = 0 if new_round else 1
    now.x, now.y, now.heading, now.speed, now.last_speed = me.x, me.y, me.heading, me.speed, last.speed
    now.energy = me.energy
    now.turn_rate = now.gap * tanks.relative(me.heading - last.heading)
    waves.note_habit(lookout.habits[at], lookout.habits[before], now)


def note_events(lookout: Lookout, view: tanks.View, spent: float) -> None:
    """Enter what hits and rams did to each enemy's energy. This tank's own shows whether the drain is on."""
    energy, crashed = lookout.selves[(view.turn - 1) % PAST].energy - spent, False
    for event in view.events:
        if event.kind == "bullet_hit":
            lookout.accounts[event.player].energy -= damage_of(event.bullet.power)
            energy += 3 * event.bullet.power
        elif event.kind == "hit_by_bullet":
            lookout.accounts[event.bullet.owner].energy += 3 * event.bullet.power
            energy -= damage_of(event.bullet.power)
        elif event.kind == "hit_robot":
            lookout.accounts[event.player].energy -= RAM_DAMAGE
            energy -= RAM_DAMAGE
        elif event.kind == "hit_wall":
            crashed = True
    if not crashed:
        lookout.drain = DRAIN if abs(energy - DRAIN - view.me.energy) < ROUNDING else 0.0


@outlined
def identify(lookout: Lookout, bullet: tanks.Bullet, turn: int) -> None:
    """Learn from a bullet that has ended, and drop its wave."""
    best, least = -1, 100.0  # In a melee, a wave's start is a guess.
    for index in range(EXPECTED + 1, MOST_THREATS):
        wave = lookout.threats[index].wave
        if wave.flying and wave.player == bullet.owner and abs(wave.power - bullet.power) < 0.01:
            error = abs(hypot(bullet.x - wave.x, bullet.y - wave.y) - waves.radius(wave, turn))
            if error < least:
                best, least = index, error
    if best >= 0:
        lookout.threats[best].wave.flying = False
        danger.learn(lookout.gunners, lookout.threats[best], bullet.heading)
        reconsider(lookout)


def reconsider(lookout: Lookout) -> None:
    for index in range(MOST_THREATS):
        lookout.threats[index].stale = True


def wall_damage(enemy: Enemy, habit: Habit, shot: Shot) -> float:
    """`habit` is from before the sighting, to tell whether it was still gaining speed."""
    edge = min(enemy.x, enemy.y, shot.width - enemy.x, shot.height - enemy.y) - HALF_SIZE
    if enemy.speed != 0 or edge > ROUNDING:
        return 0.0
    return max(min(abs(enemy.last_speed) + habit.gain, TOP_SPEED) / 2 - 1, 0.0)


def note_sighting(lookout: Lookout, player: int, enemy: Enemy, cooling: float) -> None:
    """Energy that nothing else explains was spent on a bullet."""
    account, shot = lookout.accounts[player], lookout.shot
    crash = wall_damage(enemy, account.habit, shot)
    power = account.energy - enemy.energy - crash - enemy.gap * lookout.drain
    account.energy = enemy.energy
    waves.note_habit(account.habit, account.habit, enemy)
    if not 0 < enemy.gap < PAST or not LEAST_POWER - ROUNDING < power < MOST_POWER + ROUNDING:
        return
    if crash > 0 and enemy.seen < account.cool_at:  # The gun is hot, so the crash was misjudged.
        return
    ago = enemy.gap // 2 + 1
    account.power, account.cool_at = power, enemy.seen - ago + heat_of(power) / cooling
    if enemy.distance > 1.5 * account.company:  # It has a far nearer target.
        return
    shot.x = enemy.x + (enemy.last_x - enemy.x) * ago / enemy.gap
    shot.y = enemy.y + (enemy.last_y - enemy.y) * ago / enemy.gap
    for index in range(EXPECTED + 1, MOST_THREATS):
        if not lookout.threats[index].wave.flying:
            add_threat(lookout, index, player, enemy.seen - ago, enemy.last_heading, 1.0)
            lookout.news = True
            break


def expect_shot(lookout: Lookout, player: int, enemy: Enemy, turn: int) -> None:
    """A gun-heat wave: dodge the shot that a cool gun can fire now, a tick before its energy shows it."""
    cool_for = turn - lookout.accounts[player].cool_at + ROUNDING
    if enemy.energy > 0 and cool_for >= 0:
        lookout.news = lookout.news or cool_for < 1
        lookout.shot.x, lookout.shot.y = enemy.x, enemy.y
        add_threat(lookout, EXPECTED, player, turn, enemy.heading, EXPECTATION)


@outlined
def add_threat(lookout: Lookout, index: int, player: int, turn: int, hull: float, belief: float) -> None:
    """A shot that was ordered at one turn was aimed at the turn before."""
    threat, aimed = lookout.threats[index], (turn - 1) % PAST
    lookout.shot.power = lookout.accounts[player].power
    waves.launch(threat.wave, player, turn, lookout.shot, lookout.selves[aimed], lookout.habits[aimed])
    danger.note_aims(threat, hull, belief)


def note_company(lookout: Lookout, enemies: list[Enemy], count: int) -> None:
    for player in range(count):
        nearest, enemy = math.inf, enemies[player]
        for other in range(count):
            if other != player and enemies[other].tracked:
                nearest = min(nearest, hypot(enemies[other].x - enemy.x, enemies[other].y - enemy.y))
        lookout.accounts[player].company = nearest


def assess(lookout: Lookout, view: tanks.View, step: int) -> None:
    """Drop the waves that have passed, and bring the odds on the rest up to date."""
    gunners = lookout.gunners
    for index in range(MOST_THREATS):
        threat = lookout.threats[index]
        wave = threat.wave
        if wave.flying and waves.sweep(wave, view.turn, view.me.x, view.me.y):
            wave.flying = False
        if wave.flying and threat.stale:
            danger.spread_odds(gunners, threat, step >= steps.KNOWN_GUNS)
            if step >= steps.SHADOWS:
                for bullet in view.bullets:
                    danger.cast_shadow(gunners.bins, wave, view.turn, bullet)
            danger.sum_odds(threat, gunners.bins)
