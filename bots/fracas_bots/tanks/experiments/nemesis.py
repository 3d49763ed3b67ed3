"""`fracas reproduce nemesis`: the tables and figures of Uthama's report, and `nemesis-2` beside them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

from fracas import load_bot
from fracas.learning import Played
from fracas_bots.lab import Lab, Row
from fracas_bots.tanks.common.measures import hit_rate
from fracas_bots.tanks.experiments import nemesis_figures as figures
from fracas_bots.tanks.experiments import nemesis_offline as offline
from fracas_bots.tanks.nemesis.gunner import FIRST_SPRAY
from fracas_bots.tanks.nemesis.own_gun import is_file
from fracas_protocol.errors import FracasError

RIVALS = ("spinbot", "crazy", "walls")
GUNS = {
    "spray": "nemesis:gun=spray",
    "point": "nemesis:gun=point",
    "linear": "nemesis:gun=linear",
    "neural": "nemesis:gun=neural",
    "circular": "nemesis:gun=circular",
    "nemesis-2": "nemesis-2:power=1,model=none",
}
# These tell why a figure differs from the paper's, or take an excuse away from a baseline.
VARIANTS = {
    "neural (one tick's lead)": ("nemesis:gun=neural,lead=tick", ("spinbot", "crazy")),
    "spray (120 wide)": ("nemesis:gun=spray,spray_width=120", ("crazy",)),
    "circular (no sweeps)": ("nemesis:gun=circular,sweep_every=0", RIVALS),
}
GUNNERS = {
    "greed 0.8": "nemesis:greed=0.8",
    "greed 1": "nemesis:greed=1",
    "greed 0.8 (discount 0.5)": "nemesis:greed=0.8,discount=0.5",
    "greed 0.8 (one tick's lead)": "nemesis:greed=0.8,lead=tick",
}
LEARNERS = {"nemesis": GUNNERS["greed 0.8"], "nemesis-2": "nemesis-2:gun=auto"}  # Both as shipped.
PUBLISHED = {
    "spray vs spinbot": 0.18,
    "point vs spinbot": 0.23,
    "linear vs spinbot": 0.26,
    "neural vs spinbot": 0.32,
    "spray vs crazy": 0.22,
    "point vs crazy": 0.13,
    "linear vs crazy": 0.17,
    "neural vs crazy": 0.14,
    "no Q-learning vs crazy": 0.14,
    "greed 0.8 vs crazy": 0.26,
    "greed 1 vs crazy": 0.16,
}
PUBLISHED_TABLE = (
    (-0.3, -0.5, 0.0, -0.5, 16.3, 2.5),
    (0.0, 0.25, 0.15, 0.25, 19.0, 5.5),
    (0.45, 0.15, -0.2, -0.5, 11.0, 1.5),
)


class Settings(Struct):
    gun: str = ""  # A file with a gun of your own, to measure beside the others.
    model: str = ""  # What `fracas train` saved for it.


@dataclass
class Matches:
    """Plays each pairing once, however many tables need it, and every pairing on the same seeds."""

    lab: Lab
    seeds: list[int]
    played: dict[tuple[str, str], list[Played]] = field(default_factory=dict)

    def rounds(self, bot: str) -> int:
        """Only nemesis-2 goes on improving after its first few."""
        return (15 if bot == GUNS["nemesis-2"] else 4) if self.lab.quick else 100

    async def play(self, pairings: Sequence[tuple[str, str]]) -> None:
        async def one(bot: str, rival: str) -> None:
            bots = [f"{bot},dump={self.lab.scratch}", rival]
            self.played[bot, rival] = await self.lab.play("tanks", bots, self.seeds, self.rounds(bot))

        await asyncio.gather(*(one(*pairing) for pairing in dict.fromkeys(pairings)))

    def memories(self, bot: str, rival: str) -> list[dict[str, Any]]:
        return [self.lab.dump(self.lab.scratch, played) for played in self.played[bot, rival]]

    def hit_row(self, name: str, bot: str, rival: str) -> Row:
        measure = f"{name} vs {rival}"
        return Row.of(measure, map(hit_rate, self.played[bot, rival]), PUBLISHED.get(measure))


def own_gun(settings: Settings) -> dict[str, str]:
    if not (settings.gun or settings.model):
        return {}
    if not is_file(settings.gun):
        raise FracasError("Name a gun of your own with --set gun=FILE.py. The built-in ones are always run.")
    if "," in settings.gun + settings.model:
        raise FracasError("A bot's options cannot hold a comma, so neither can the path of a gun or a model.")
    options = {"gun": settings.gun, "model": settings.model or "none"}
    load_bot("fracas_bots.tanks.nemesis.first:bot", options).fresh_memory().check()
    path = Path(settings.gun)
    return {
        path.name if path.stem in GUNS else path.stem: "nemesis:gun={gun},model={model}".format(**options)
    }


def untrained(learner: str) -> str:
    return f"{learner}:model=none,learning=false"


def gunner_rows(matches: Matches) -> list[Row]:
    rows = [matches.hit_row("no Q-learning", GUNS["neural"], "crazy")]
    rows += [matches.hit_row(name, bot, "crazy") for name, bot in GUNNERS.items()]
    for name, bot in GUNNERS.items():
        taken = [memory["bursts.taken"][1] for memory in matches.memories(bot, "crazy")]
        rows.append(Row.of(f"share of spray, {name}", (one[FIRST_SPRAY:].sum() / one.sum() for one in taken)))
    tables = np.array([memory["brain.table"] for memory in matches.memories(GUNNERS["greed 0.8"], "crazy")])
    for (state, action), published in np.ndenumerate(PUBLISHED_TABLE):
        rows.append(
            Row.of(f"final Q, state {state}, action {action}", tables[:, state, action], float(published))
        )
    figures.q_tables(matches.lab, np.array(PUBLISHED_TABLE), tables)
    return rows


def learner_rows(matches: Matches) -> list[Row]:
    rows = []
    for name, bot in LEARNERS.items():
        for rival, called in (("crazy", "crazy"), (untrained(name), "its untrained self")):
            wins = (played.players[0].wins / matches.rounds(bot) for played in matches.played[bot, rival])
            rows.append(Row.of(f"rounds that {name} wins against {called}", wins))
    return rows


async def run(lab: Lab) -> list[Row]:
    guns = GUNS | own_gun(lab.settings(Settings))
    matches = Matches(lab, lab.seeds("nemesis", 3 if lab.quick else 8))
    trials = [(name, bot, rival) for rival in RIVALS for name, bot in guns.items()]
    if not lab.quick:
        trials += [(name, bot, rival) for name, (bot, rivals) in VARIANTS.items() for rival in rivals]
    pairings = [(bot, rival) for _, bot, rival in trials]
    pairings += [(bot, "crazy") for bot in (*GUNNERS.values(), *LEARNERS.values())]
    pairings += [(bot, untrained(name)) for name, bot in LEARNERS.items()]
    lab.say(f"Playing {len(set(pairings))} pairings on {len(matches.seeds)} seeds.")
    melee = [f"{GUNS['neural']},dump={lab.scratch}", *RIVALS]
    _, [brawl] = await asyncio.gather(matches.play(pairings), lab.play("tanks", melee, matches.seeds[:1], 1))

    lab.say("Training networks on what the radar saw.")
    rows = [matches.hit_row(*trial) for trial in trials]
    figures.hit_rates(lab, rows, list(guns), RIVALS)
    watched = {rival: matches.memories(GUNS["neural"], rival) for rival in RIVALS}
    logs = {rival: [offline.logbook_in(memory) for memory in watched[rival]] for rival in RIVALS}
    rows += offline.hidden_sizes(lab, logs) + offline.learning_rates(lab, logs["walls"])
    rows += gunner_rows(matches) + learner_rows(matches)

    second = {rival: matches.memories(GUNS["nemesis-2"], rival) for rival in RIVALS}
    figures.movement(lab, {rival: logs[rival][0] for rival in RIVALS})
    figures.radar(lab, offline.logbook_in(lab.dump(lab.scratch, brawl)), RIVALS)
    figures.learning_curves(lab, {"neural": watched, "nemesis-2": second})
    figures.weights(lab, watched["crazy"][0], second["crazy"][0])
    return rows
