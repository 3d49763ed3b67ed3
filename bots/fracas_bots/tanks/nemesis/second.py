"""Drives as `nemesis` does, but predicts whole paths and judges every gun at once."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from fracas import Floats, Ints, floats, ints, random, several, tanks
from fracas.learning import Course
from fracas.tanks.bullets import LEAST_POWER
from fracas_bots.tanks.common import guns
from fracas_bots.tanks.common.enemies import MOST_TANKS, note_error
from fracas_bots.tanks.common.measures import hit_rate
from fracas_bots.tanks.nemesis import forecast, softmax, waves
from fracas_bots.tanks.nemesis.crew import SEATS, Crew, fires, look, manoeuvre, ticks_to_cool
from fracas_bots.tanks.nemesis.gunner import best_action
from fracas_bots.tanks.nemesis.habits import Situation
from fracas_bots.tanks.nemesis.waves import ACTIONS, GUNS, POWERS, RANGES, Wave
from fracas_protocol.errors import unknown
from fracas_protocol.messages import Start

ENERGY_SHARE = 0.2  # The most of its energy that one bullet may take.


@dataclass
class Brain:
    network: softmax.Network = field(default_factory=softmax.Network)
    table: Floats = floats(RANGES, ACTIONS)


@dataclass
class Plan:
    """Every gun's heading at every power, for the coming shot."""

    state: int = 0
    gun: int = -1  # The index of the only one allowed, if there is one.
    powers: Floats = floats(len(POWERS))
    headings: Floats = floats(len(POWERS), len(GUNS))
    waves_sent: int = 0


@dataclass
class Memory(Crew):
    kind = "nemesis-2"
    shipped = Path(__file__).with_name("nemesis-2.npz")
    course = Course(("crazy",), matches=40, rounds=3, measure="hit rate", read=hit_rate)

    sweep_every: Annotated[int, Meta(ge=0, le=10**6)] = 0
    gun: str = "auto"
    rate: Annotated[float, Meta(ge=0, le=0.1)] = 0.01
    replays: Annotated[int, Meta(ge=0, le=64)] = 3  # Old lessons studied with each new one.
    paths: Annotated[int, Meta(ge=1, le=forecast.MOST_PATHS)] = 12

    brain: Brain = field(default_factory=Brain)
    minds: list[Brain] = several(Brain, MOST_TANKS)
    situations: list[Situation] = several(Situation, MOST_TANKS)
    signals: softmax.Signals = field(default_factory=softmax.Signals)
    lessons: forecast.Lessons = field(default_factory=forecast.Lessons)
    outlook: forecast.Forecast = field(default_factory=forecast.Forecast)
    plan: Plan = field(default_factory=Plan)
    in_flight: list[Wave] = several(Wave, waves.MOST_WAVES)
    updates: Floats = floats(MOST_TANKS, RANGES, ACTIONS)  # Of each value in each table, in this match.
    taken: Ints = ints(ACTIONS)  # Shots by action.

    def check(self) -> None:
        super().check()
        if self.gun.lower() not in ("auto", *GUNS):
            raise unknown("gun", self.gun, ("auto", *GUNS))

    def untrained(self, start: Start) -> None:
        softmax.randomise(self.brain.network, start.seed)

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.plan.gun = GUNS.index(self.gun.lower()) if self.gun.lower() in GUNS else -1


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    look(view, memory)
    learn_movement(view, memory)
    learn_guns(view, memory)
    if fires(view, memory, order):
        send_waves(view, memory)
    manoeuvre(view, memory, order)
    if memory.aim.target >= 0:
        # Only the last aim before a shot counts. One path, a tick earlier, brings the gun near enough.
        wait = ticks_to_cool(view, memory) if order.fire == 0 else math.inf
        heading = aim(view, memory, memory.paths if wait < 1.001 else 1 if wait < 2.001 else 0)
        order.gun_turn = tanks.relative(heading - view.me.gun_heading)


def learn_movement(view: tanks.View, memory: Memory) -> None:
    lessons = memory.lessons
    known = lessons.count
    for scan in view.scans:
        player = scan.player
        forecast.follow(memory.situations[player], memory.enemies[player], player, memory.shot, lessons)
    rate, stored = memory.rate if memory.learning else 0.0, min(lessons.count, forecast.LESSONS)
    for new in range(known, lessons.count):
        for replay in range(1 + (memory.replays if memory.learning else 0)):
            at = int(stored * random(memory)) if replay else new % forecast.LESSONS
            player = lessons.player[at]
            odds = forecast.study(memory.minds[player].network, memory.signals, lessons, at, rate)
            if not replay:
                note_error(memory.enemies[player], 1 - odds)


def learn_guns(view: tanks.View, memory: Memory) -> None:
    for index in range(waves.MOST_WAVES):
        wave = memory.in_flight[index]
        if wave.flying:
            enemy = memory.enemies[wave.target]
            if memory.new_round or not enemy.tracked:
                wave.flying = False
            elif enemy.seen == view.turn:
                waves.settle(wave, enemy, memory.minds[wave.target].table, memory.updates[wave.target])


def send_waves(view: tanks.View, memory: Memory) -> None:
    plan = memory.plan
    memory.taken[memory.aim.action] += 1
    for index in range(len(POWERS)):
        wave = memory.in_flight[plan.waves_sent % waves.MOST_WAVES]
        plan.waves_sent += 1
        wave.flying, wave.target, wave.turn = memory.learning, memory.aim.target, view.turn
        wave.x, wave.y, wave.power = view.me.x, view.me.y, plan.powers[index]
        wave.state, wave.first_action = plan.state, index * len(GUNS)
        for gun in range(len(GUNS)):
            wave.headings[gun] = plan.headings[index, gun]


def aim(view: tanks.View, memory: Memory, paths: int) -> float:
    target, shot, plan, outlook = memory.aim.target, memory.shot, memory.plan, memory.outlook
    enemy, mind = memory.enemies[target], memory.minds[target]
    if paths == 0:
        return guns.circular(enemy, shot)
    # No stronger than it can afford, nor than the enemy's energy calls for.
    most = max(LEAST_POWER, min(ENERGY_SHARE * view.me.energy, enemy.energy / 4 + LEAST_POWER))
    for index in range(len(POWERS)):
        plan.powers[index] = memory.power if memory.power > 0 else min(POWERS[index], most)
    now = memory.situations[target]
    forecast.imagine(mind.network, memory.signals, now, shot, plan.powers, paths, outlook, memory)
    for index in range(len(POWERS)):
        shot.power, headings = plan.powers[index], plan.headings[index]
        headings[1], headings[2] = guns.circular(enemy, shot), guns.linear(enemy, shot)
        headings[3] = guns.point(enemy, shot)
        likeliest = forecast.likeliest(outlook.headings[index], outlook.half_widths[index], paths)
        headings[0] = likeliest if enemy.energy > 0 else headings[1]
    plan.state = waves.state_at(tanks.distance_to(view.me, enemy.x, enemy.y))
    action = best_action(mind.table, plan.state, max(plan.gun, 0), 1 if plan.gun < 0 else len(GUNS))
    memory.aim.action, shot.power = action, plan.powers[action // len(GUNS)]
    return float(plan.headings[action // len(GUNS), action % len(GUNS)])


bot = tanks.bot(tick, Memory, round_end=look, compiled="always", seats=SEATS)
