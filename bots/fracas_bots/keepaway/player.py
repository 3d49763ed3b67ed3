"""What a keeper or a taker remembers, and how it keeps that up to date."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from fracas import Bot, soccer
from fracas.bot import Tactics
from fracas_bots.keepaway.situation import Situation
from fracas_bots.soccer import skills
from fracas_bots.soccer.race import cycles_to_ball
from fracas_bots.soccer.world import World, expect, forget, observe
from fracas_protocol.keepaway import DECLARATION, Rules
from fracas_protocol.messages import Start

FAR_AWAY = 900.0
NOBODY = -1


@dataclass
class Mind:
    world: World = field(default_factory=World)
    situation: Situation = field(default_factory=Situation)
    keeping: bool = True
    me: int = 0  # An index into the world's mates.
    mates: int = 0  # Itself included.
    rivals: int = 0
    size: float = 0.0
    episode_cycles: int = 0
    has_cone: bool = False
    receiver: int = NOBODY  # Of a pass that is teed up.
    called: int = NOBODY  # The receiver of the pass that was last heard,
    called_at: int = 0  # and when.


@dataclass
class Player(soccer.Memory):
    mind: Mind = field(default_factory=Mind)

    def begin(self, start: Start) -> None:
        super().begin(start)
        rules, mind = msgspec.convert(start.rules, Rules), self.mind
        mind.keeping, mind.me = start.role == "keeper", self.number - 1
        mind.mates, mind.rivals = (rules.keepers, rules.takers)[:: 1 if mind.keeping else -1]
        mind.size, mind.episode_cycles, mind.has_cone = (
            rules.size,
            rules.episode_cycles,
            rules.vision == "cone",
        )
        for track in mind.world.mates[mind.mates :] + mind.world.rivals[mind.rivals :]:
            track.x = (
                FAR_AWAY  # So that a player whose number cannot be read is never taken for one of these.
            )


def team_bot(tick: Tactics, memory: type[Player], **settings: Any) -> Bot:
    """Its players know where everything is by the time that `tick` runs."""
    return Bot(DECLARATION, (perceive, tick, conclude), memory, compiled="always", **settings)


def perceive(view: soccer.View, player: Player, order: soccer.Order) -> None:
    mind = player.mind
    if view.time == 0:
        forget(mind.world)
        mind.receiver = mind.called = NOBODY
    observe(view, mind.world, player.number)
    for event in view.events:
        if event.kind == "heard" and event.team == "ours" and 0 < event.signal <= mind.mates:
            mind.called, mind.called_at = event.signal - 1, view.time


def conclude(view: soccer.View, player: Player, order: soccer.Order) -> None:
    mind, world = player.mind, player.mind.world
    if mind.has_cone:
        if world.ball.age > 4:
            soccer.turn(view.me, order, 90.0)
        elif skills.has_ball(view.me, world.ball):
            skills.look_round(view.me, world, order)
        else:
            skills.watch(view.me, world, order, 30.0)
    expect(view.me, world, order)


def quicker_mates(mind: Mind) -> tuple[int, int, float]:
    """How many would reach the ball before this player; and the quickest of all, with its cycles."""
    world = mind.world
    own = cycles_to_ball(world.mates[mind.me], world.ball, 60.0)
    count, quickest, least = 0, mind.me, own
    for index in range(mind.mates):
        if index != mind.me and world.mates[index].age < 20:
            cycles = cycles_to_ball(world.mates[index], world.ball, min(own, 60.0))
            count += cycles < own
            if cycles < least:
                quickest, least = index, cycles
    return count, quickest, least
