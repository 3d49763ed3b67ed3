"""A little of `benchmarks/extremes`, as plain Python, and proof that it notices what it is there for."""

import dataclasses
import itertools
import math

import pytest

from extremes import guards
from extremes.trial import Tally, Trial
from fracas_games.game import find_game

SHOOTOUT = find_game("shootout")


def play(game, seeds, accesses):
    tally = Tally()
    try:
        for seed in seeds:
            guards.allow_accesses(accesses)
            list(itertools.islice(Trial(game, seed, tally).play(guards.PlainBatch, slots=2), 100))
    finally:
        guards.allow_accesses(math.inf)
    return tally


@pytest.mark.parametrize("game", ["keepaway", "rtb", "shootout", "soccer", "tanks"])
def test_no_rules_or_orders_pass_a_bound_or_a_finite_number(game):
    assert play(find_game(game), range(6), accesses=20_000).ticks >= 24


def before_the_start(match, count, words):
    return match.tallies[match.round.shooter - 1].score


def past_the_end(match, count, words):
    return match.tallies[2].score  # The next match's first.


def not_a_number(match, count, words):
    match.attempts[0].x = match.attempts[0].y / 0


@pytest.mark.parametrize(
    ("flaw", "error"),
    [
        ({"shoot": before_the_start}, IndexError),
        ({"shoot": past_the_end}, IndexError),
        ({"shoot": not_a_number}, FloatingPointError),
        ({"list_bounds": lambda rules, players: {"events": 0}}, (AssertionError, IndexError)),
    ],
)
def test_a_flawed_game_is_caught(flaw, error):
    with pytest.raises(error):
        play(dataclasses.replace(SHOOTOUT, **flaw), [1], math.inf)
