"""A record of a match, for learning curves: a page for each tenth of the lessons, and one for the rest."""

from dataclasses import dataclass
from enum import IntEnum

from fracas import Floats, floats, tanks
from fracas_bots.tanks.sarsa.learning import ACTIONS, FEATURES

EXAM = 10  # The last page.


class Tally(IntEnum):
    ROUNDS = 0
    WINS = 1
    TICKS = 2
    SCANS = 3  # Ticks with one.
    HITS = 4
    MISSES = 5
    STRUCK = 6
    DISTANCE = 7
    RADAR_TURN = 8  # Degrees to the right, less those to the left.


@dataclass
class Journal:
    page: int = 0
    tallies: Floats = floats(EXAM + 1, len(Tally))
    weights: Floats = floats(EXAM + 1, ACTIONS, FEATURES)  # As each page ended.


def note_tick(view: tanks.View, journal: Journal) -> None:
    tallies = journal.tallies[journal.page]
    tallies[Tally.TICKS.value] += 1
    tallies[Tally.SCANS.value] += len(view.scans) > 0
    tallies[Tally.DISTANCE.value] += abs(view.me.speed)
    for event in view.events:
        tallies[Tally.WINS.value] += event.kind == "win"
        tallies[Tally.HITS.value] += event.kind == "bullet_hit"
        tallies[Tally.MISSES.value] += event.kind == "bullet_missed"
        tallies[Tally.STRUCK.value] += event.kind == "hit_by_bullet"


def note_order(order: tanks.Order, journal: Journal) -> None:
    journal.tallies[journal.page, Tally.RADAR_TURN.value] += order.radar_turn


def note_round(journal: Journal, weights: Floats) -> None:
    journal.tallies[journal.page, Tally.ROUNDS.value] += 1
    for action in range(ACTIONS):
        for feature in range(FEATURES):
            journal.weights[journal.page, action, feature] = weights[action, feature]
