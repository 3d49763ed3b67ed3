"""The trials of `fracas reproduce sarsa`, and what is measured in them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fracas import Floats
from fracas_bots.tanks.sarsa.journal import Tally

NET, RATE, PACE = "hits less misses a round", "hit rate", "hits in 1000 ticks"
CIRCLES, SIGHT = "radar circles a round", "share of ticks with a scan"
STRUCK, WON, SPEED = "struck in 1000 ticks", "rounds won", "mean speed"
SHARES = (RATE, SIGHT, WON)

# Each takes tallies with the kind of tally first.
MEASURES: dict[str, Callable[[Floats], Floats]] = {
    NET: lambda t: (t[Tally.HITS] - t[Tally.MISSES]) / t[Tally.ROUNDS],
    RATE: lambda t: t[Tally.HITS] / np.maximum(t[Tally.HITS] + t[Tally.MISSES], 1),
    PACE: lambda t: 1000 * t[Tally.HITS] / t[Tally.TICKS],
    CIRCLES: lambda t: np.abs(t[Tally.RADAR_TURN]) / 360 / t[Tally.ROUNDS],
    SIGHT: lambda t: t[Tally.SCANS] / t[Tally.TICKS],
    STRUCK: lambda t: 1000 * t[Tally.STRUCK] / t[Tally.TICKS],
    WON: lambda t: t[Tally.WINS] / t[Tally.ROUNDS],
    SPEED: lambda t: t[Tally.DISTANCE] / t[Tally.TICKS],
}


class Trial(NamedTuple):
    """Each run is one match: `lessons` rounds of learning from nothing, and then `exam` rounds frozen."""

    group: str  # Trials that are drawn together.
    variant: str
    task: str
    rival: str
    lessons: int
    measures: tuple[str, ...]  # The first is drawn.
    options: str = ""
    exam: int = 10
    quick: bool = False  # Whether a quick run has it.

    @property
    def name(self) -> str:
        return f"{self.group}, {self.variant}"


class Runs(NamedTuple):
    """The journals of a trial's runs."""

    tallies: Floats  # By run, page and tally.
    weights: Floats  # By run, page, action and feature.

    def measure(self, name: str, pages: int | slice) -> Floats:
        return MEASURES[name](np.moveaxis(self.tallies[:, pages], -1, 0))


PUBLISHED, UNTRAINED, PRESET, SHIPPED = "as published", "untrained", "preset weights", "shipped"
_RADAR = (PACE, NET, CIRCLES)
_CRUISER = "creeper:step=5000,rest=0,speed=2"
_HASTY = "reward=hits,recall=8,rate=0.002"  # These learn soonest against a rival that never rests.
_SHORT_SIGHTED = "gamma=0.9,rate=0.001"
_EVASION = (STRUCK, WON, SPEED)
_FIGHT = (RATE, WON, SIGHT, SPEED)

TRIALS = (
    Trial("still", PUBLISHED, "still", "sitting-duck", 30, (NET,), quick=True),
    Trial("still", UNTRAINED, "still", "sitting-duck", 0, (NET,), exam=3),
    Trial("still", PRESET, "still", "sitting-duck", 0, (NET,)),
    Trial("moving", PUBLISHED, "moving", "creeper", 100, _RADAR, quick=True),
    Trial("moving", "reward not shifted", "moving", "creeper", 100, (PACE, NET), "shift=false"),
    Trial("moving", "reward for hits", "moving", "creeper", 100, _RADAR, "reward=hits"),
    Trial("moving", "against crazy", "moving", "crazy", 100, (PACE, NET), exam=3),
    Trial("moving", UNTRAINED, "moving", "creeper:rest=10", 0, (PACE, NET), exam=3),
    Trial("moving", PRESET, "moving", "creeper:rest=10", 0, _RADAR),
    Trial("lead", "none", "moving", _CRUISER, 30, (RATE, PACE), _HASTY, 5),
    Trial("lead", "funnel", "moving", _CRUISER, 30, (RATE, PACE), f"{_HASTY},lead=funnel", 5),
    Trial("lead", "funnel and gun", "moving", _CRUISER, 30, (RATE, PACE), f"{_HASTY},lead=line", 5),
    Trial("evade", PUBLISHED, "evade", "track-fire", 450, _EVASION, f"{_SHORT_SIGHTED},waits=true", 20),
    Trial("evade", "a step a tick", "evade", "track-fire", 150, _EVASION, _SHORT_SIGHTED, 20),
    Trial("evade", "gamma 0.99", "evade", "track-fire", 450, _EVASION, exam=20, quick=True),
    Trial("evade", UNTRAINED, "evade", "track-fire", 0, _EVASION, exam=20),
    Trial("evade", PRESET, "evade", "track-fire", 0, _EVASION, exam=20),
    Trial("fight", "against crazy", "fight", "crazy", 30, _FIGHT, quick=True),
    Trial("fight", UNTRAINED, "fight", "crazy", 0, _FIGHT, exam=25, quick=True),
    Trial("fight", SHIPPED, "fight", "crazy", 0, _FIGHT, exam=25, quick=True),
    Trial("duel", SHIPPED, "fight", "sarsa:model=none", 0, (WON,), exam=25),
)
# Those whose weights are drawn, and checked against the case study's expectations.
EXAMINED = (
    f"still, {PUBLISHED}",
    f"moving, {PUBLISHED}",
    f"evade, {PUBLISHED}",
    "evade, gamma 0.99",
    "fight, against crazy",
)
