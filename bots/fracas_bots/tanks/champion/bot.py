"""Surfs the waves of its rival's bullets, and aims by where that rival went before."""

import math
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from fracas import several, tanks
from fracas.tanks.bullets import LEAST_POWER
from fracas_bots.tanks.champion import gun, lookout, risk, routes, steps, waves
from fracas_bots.tanks.champion.gun import Gun
from fracas_bots.tanks.champion.lookout import Lookout
from fracas_bots.tanks.champion.risk import Field
from fracas_bots.tanks.champion.routes import Planner
from fracas_bots.tanks.common.enemies import MOST_TANKS, Enemy, best_target, track
from fracas_bots.tanks.common.guns import LONGEST_FLIGHT, SWING_TICKS
from fracas_bots.tanks.common.radar import Radar, radar_turn
from fracas_jit import outlined
from fracas_protocol.messages import Start

SEATS = 32  # Each holds 2 MB of logs.


@dataclass
class Memory(tanks.Memory):
    step: Annotated[int, Meta(ge=steps.ROUTES, le=steps.SHADOWS)] = steps.SHADOWS
    trials: Annotated[int, Meta(ge=1, le=200)] = 8  # Routes tried in a tick.

    enemies: list[Enemy] = several(Enemy, MOST_TANKS)
    radar: Radar = field(default_factory=Radar)
    lookout: Lookout = field(default_factory=Lookout)
    ground: Field = field(default_factory=Field)
    planner: Planner = field(default_factory=Planner)
    gun: Gun = field(default_factory=Gun)
    fired: float = 0.0  # The power of the last order.

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.moves.steady_gun = self.moves.steady_radar = True
        for sized in (self.ground, self.gun.shot, self.lookout.shot):
            sized.width, sized.height = float(self.rules.width), float(self.rules.height)


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    if memory.new_round:
        start_round(view, memory)
    look(view, memory)
    order.radar_turn = radar_turn(view, memory.radar, memory.enemies, memory.player_count, 0)
    drive(view, memory, order)
    fire(view, memory, order)
    aim(view, memory, order)


def start_round(view: tanks.View, memory: Memory) -> None:
    lookout.start_round(memory.lookout, memory.rules.gun_cooling)
    routes.stay(memory.planner.route, view.me)
    memory.gun.target = -1
    for index in range(LONGEST_FLIGHT):
        memory.gun.waves[index].flying = False


@outlined
def look(view: tanks.View, memory: Memory) -> None:
    watch, enemies = memory.lookout, memory.enemies
    track(view, enemies, memory.player_count, memory.new_round)
    lookout.note_self(watch, view, memory.new_round)
    lookout.note_company(watch, enemies, memory.player_count)
    watch.news = watch.threats[lookout.EXPECTED].wave.flying = False
    lookout.note_events(watch, view, memory.fired)
    for scan in view.scans:
        lookout.note_sighting(watch, scan.player, enemies[scan.player], memory.rules.gun_cooling)
        gun.follow_waves(memory.gun, scan.player, enemies[scan.player])
        if view.others == 1 and memory.step >= steps.HEAT_WAVES:
            lookout.expect_shot(watch, scan.player, enemies[scan.player], view.turn)
    for event in view.events:  # Only now, since a bullet may hit in the tick that it was fired.
        if event.kind == "hit_by_bullet":
            lookout.identify(watch, event.bullet, view.turn)
        elif event.kind == "bullet_hit_bullet":
            lookout.identify(watch, event.other, view.turn)
        elif event.kind == "bullet_hit":
            memory.gun.hits[event.player] += 1
    if memory.fired > 0:  # The new bullet casts shadows.
        lookout.reconsider(watch)
    if memory.step < steps.SURFING:
        lookout.forget_threats(watch)
    lookout.assess(watch, view, memory.step)


@outlined
def drive(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    ground, watch = memory.ground, memory.lookout
    ground.restless = view.others > 1 or memory.step < steps.SURFING
    risk.survey(ground, view, memory.enemies, watch.accounts, memory.player_count)
    trials = 4 * memory.trials if watch.news else memory.trials
    routes.plan(memory.planner, view, ground, watch.threats, trials, memory)
    routes.follow(memory.planner, view, ground, order)


def fire(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    """Fire the shot that was aimed in the last tick, if the gun got there."""
    me, own = view.me, memory.gun
    on_target = own.target >= 0 and abs(tanks.relative(me.gun_heading - own.heading)) < own.tolerance
    reserve = own.shot.power + LEAST_POWER / 2 if memory.step >= steps.ENERGY else 0.0
    if on_target and me.gun_heat == 0 and me.energy > reserve:
        order.fire = own.shot.power
        own.shots[own.target] += 1
    memory.fired = order.fire


@outlined
def aim(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    me, own, pose = view.me, memory.gun, memory.planner.pose
    wait = math.inf if order.fire > 0 else me.gun_heat / memory.rules.gun_cooling
    if own.target < 0 or not memory.enemies[own.target].tracked or not 0 < wait < SWING_TICKS:
        own.target = best_target(me, memory.enemies, memory.player_count)
    if own.target < 0:
        return
    enemy, shot, wave = memory.enemies[own.target], own.shot, own.waves[view.turn % LONGEST_FLIGHT]
    shot.x, shot.y, shot.delay = pose.x, pose.y, view.turn + 1 - enemy.seen
    shot.power = 3.0 if enemy.distance < 250 else 1.0
    if memory.step >= steps.ENERGY:
        shot.power = gun.thrifty_power(own, me, enemy)
    waves.launch(wave, own.target, view.turn + 1, shot, enemy, memory.lookout.accounts[own.target].habit)
    width, offset = gun.half_width(shot, enemy), wave.linear
    if memory.step >= steps.GUESS_FACTORS:
        # Only the last aim before a shot counts, and the one before it brings the gun near enough.
        searching = wait < 2.001 and enemy.energy > 0
        offset = gun.best_offset(own.log, wave, width) if searching else wave.circular
    own.heading, own.tolerance = wave.heading + offset, width / 2
    order.gun_turn = tanks.relative(own.heading - me.gun_heading)


bot = tanks.bot(tick, Memory, compiled="always", seats=SEATS)
