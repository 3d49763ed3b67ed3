"""Learns each enemy's moves with a neural gun, and picks its gun by Q-learning."""

import dataclasses
import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import FunctionType
from typing import Annotated, Any, Literal

from msgspec import Meta

from fracas import Bot, several, tanks
from fracas.learning import Arrays, Course
from fracas_bots.tanks.common import guns
from fracas_bots.tanks.common.enemies import MOST_TANKS
from fracas_bots.tanks.common.measures import hit_rate
from fracas_bots.tanks.nemesis import bipolar, gunner, logbook
from fracas_bots.tanks.nemesis import neural_gun as learning_gun
from fracas_bots.tanks.nemesis.crew import SEATS, Crew, fires, look, manoeuvre
from fracas_bots.tanks.nemesis.own_gun import OwnGun, check_savable, is_file, load_gun
from fracas_protocol.errors import FracasError, unknown
from fracas_protocol.messages import Start

FIXED_GUNS = ("spray", "point", "linear", "circular")
RESERVE = 5.0  # With no more energy than this, it holds fire.
Rate = Annotated[float, Meta(ge=0, le=10)]


@dataclass
class Mount:
    gun: Literal["learning", "spray", "point", "linear", "circular"] = "learning"


@dataclass
class Memory(Crew):
    course = Course(("crazy",), matches=20, rounds=3, measure="hit rate", read=hit_rate)

    gun: str = "neural"
    q_learning: bool = True  # The gunner chooses between `gun` and the spray. Naming a gun turns it off.
    greed: Annotated[float, Meta(ge=0, le=1)] = 0.8
    discount: Annotated[float, Meta(ge=0, le=1)] = 1.0
    rate: Rate = 0.2
    spray_width: Annotated[float, Meta(ge=0, le=5000)] = 20.0

    mount: Mount = field(default_factory=Mount)
    bursts: list[gunner.Burst] = several(gunner.Burst, MOST_TANKS)
    log: logbook.Logbook = field(default_factory=logbook.Logbook)

    def begin(self, start: Start) -> None:
        super().begin(start)
        name: Any = self.gun.lower()
        self.mount.gun = name if name in FIXED_GUNS else "learning"


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    aim, shot = memory.aim, memory.shot
    take_in(view, memory)
    for scan in view.scans:
        enemy = memory.enemies[scan.player]
        logbook.write(memory.log, memory.round, scan.player, enemy)
        learning_gun.observe(memory.minds[scan.player].gun, enemy, memory.rate if memory.learning else 0.0)
    if view.me.energy > RESERVE and fires(view, memory, order):
        memory.bursts[aim.target].shots += 1
    manoeuvre(view, memory, order)
    if aim.target < 0:
        return

    enemy, mind, gun = memory.enemies[aim.target], memory.minds[aim.target], memory.mount.gun
    shot.power = 1.0
    if memory.q_learning:
        burst = memory.bursts[aim.target]
        action = gunner.choose(mind.table, burst, memory, memory.greed, memory.discount, memory.learning)
        shot.power = gunner.POWERS[action]
        gun = "spray" if action >= gunner.FIRST_SPRAY else gun
    if memory.power > 0:
        shot.power = memory.power

    if gun == "learning":
        heading = learning_gun.aim(mind.gun, enemy, shot)
    elif gun == "spray":
        heading = guns.spray(enemy, shot, memory.shots_at[aim.target], memory.spray_width)
    elif gun == "point":
        heading = guns.point(enemy, shot)
    elif gun == "linear":
        heading = guns.linear(enemy, shot)
    else:
        heading = guns.circular(enemy, shot)
    order.gun_turn = tanks.relative(heading - view.me.gun_heading)


def take_in(view: tanks.View, memory: Memory) -> None:
    look(view, memory)
    for event in view.events:
        if event.kind == "bullet_hit":
            memory.bursts[event.player].hits += 1
    if memory.round == 0 and view.turn < logbook.LINES:
        memory.log.radar[view.turn] = view.me.radar_heading


@dataclass
class Brain(gunner.Brain):
    gun: learning_gun.Knowledge = field(default_factory=learning_gun.Knowledge)


@dataclass
class NeuralMemory(Memory):
    kind = "nemesis"
    shipped = Path(__file__).with_name("nemesis.npz")

    hidden: Annotated[int, Meta(ge=0, le=bipolar.MOST_HIDDEN)] = 0  # 0 takes the model's, or the paper's.
    lead: Literal["flight", "tick"] = "flight"
    epochs: Annotated[int, Meta(ge=0, le=10_000)] = 0  # Of offline training on the logbook, after a match.
    offline_rate: Rate = 0.8

    brain: Brain = field(default_factory=Brain)
    minds: list[Brain] = several(Brain, MOST_TANKS)

    def untrained(self, start: Start) -> None:
        self.brain.gun.network.size = self.hidden or bipolar.HIDDEN
        bipolar.randomise(self.brain.gun.network, start.seed)

    def adopt(self, arrays: Arrays) -> None:
        super().adopt(arrays)
        size = self.brain.gun.network.size
        if not 0 < size <= bipolar.MOST_HIDDEN or self.hidden not in (0, size):
            raise ValueError(f"it has {size} hidden nodes")

    def begin(self, start: Start) -> None:
        super().begin(start)
        for mind in self.minds:
            mind.gun.one_tick = self.lead == "tick"

    def review(self) -> None:
        if self.learning and self.epochs:
            rows = logbook.examples(self.log)
            logbook.train_offline(self.brain.gun.network, rows, self.offline_rate, self.epochs)


@functools.cache
def _fitted_with(gun: OwnGun) -> Bot:
    """The same tactics, with the gun's module where the neural gun's was."""
    brain = dataclasses.make_dataclass(
        "Brain", [("gun", gun.knowledge, field(default_factory=gun.knowledge))], bases=(gunner.Brain,)
    )

    def untrained(memory: Memory, start: Start) -> None:
        if hasattr(gun.module, "untrained"):
            gun.module.untrained(memory.brain.gun, start.seed)

    def check(memory: Memory) -> None:
        Memory.check(memory)
        if memory.save:
            check_savable(gun)

    memory = dataclasses.make_dataclass(
        "OwnMemory",
        [("brain", brain, field(default_factory=brain)), ("minds", list, several(brain, MOST_TANKS))],
        bases=(Memory,),
        namespace={"kind": "nemesis with its own gun", "untrained": untrained, "check": check},
    )
    own_tick = FunctionType(tick.__code__, globals() | {"learning_gun": gun.module})
    if getattr(gun.module, "COMPILED", False):
        return tanks.bot(own_tick, memory, round_end=take_in, compiled="always", seats=SEATS)
    return tanks.bot(own_tick, memory, round_end=take_in)


def bot(options: Mapping[str, object]) -> Bot:
    gun = str(options.get("gun", "neural"))
    if is_file(gun):
        made = _fitted_with(load_gun(Path(gun)))
    elif gun.lower() in ("neural", *FIXED_GUNS):
        made = tanks.bot(tick, NeuralMemory, round_end=take_in, compiled="always", seats=SEATS)
    else:
        problem = unknown("gun", gun, ("neural", *FIXED_GUNS))
        raise FracasError(f"{problem} A gun of your own is a file whose name ends in .py.")
    return dataclasses.replace(made, options={"q_learning": "gun" not in options, **options})
