"""Ratings and the sequential test, against theory and simulation."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import optimize

from fracas_server.tournaments.ratings import ELO_PER_LOGIT, rate, win_chance
from fracas_server.tournaments.settings import Hypotheses
from fracas_server.tournaments.sprt import judge
from sprt import simulate


def test_three_wins_in_four_is_a_lead_of_191():
    first, second = rate(np.array([[0, 30_000], [10_000, 0]]))
    assert first.elo - second.elo == pytest.approx(400 * math.log10(3), abs=0.2)
    assert first.high - first.elo == pytest.approx(
        1.96 * ELO_PER_LOGIT / math.sqrt(40_000 * 3 / 16) / 2, abs=0.11
    )


def test_intervals_cover_the_truth_95_times_in_100():
    dice, covered = np.random.default_rng(1), []
    for _ in range(300):
        truth = dice.normal(0, 0.7, 6)
        wins = np.triu(dice.binomial(20, win_chance(truth[:, None] - truth)), 1)
        ratings = rate(wins + np.tril(20 - wins.T, -1))
        elos = ELO_PER_LOGIT * (truth - truth.mean())
        covered += [rating.low <= elo <= rating.high for rating, elo in zip(ratings, elos, strict=True)]
    assert 0.93 < np.mean(covered) < 0.97


@settings(max_examples=300)
@given(arrays(float, (5, 5), elements=st.sampled_from([0, 0, 0, 0.5, 1, 7, 1000, 1_000_000])))
def test_any_results_give_the_likeliest_finite_ratings_whatever_the_order_of_entry(beat):
    np.fill_diagonal(beat, 0)
    ratings = rate(beat)
    assert [one is None for one in ratings] == list((beat + beat.T).sum(axis=0) == 0)
    for rating, reordered in zip(ratings, rate(beat[::-1, ::-1])[::-1], strict=True):
        if rating:
            assert -math.inf < rating.low <= rating.elo <= rating.high < math.inf
            assert rating.elo == pytest.approx(reordered.elo, abs=0.11)
    strengths = np.array([rating.elo / ELO_PER_LOGIT if rating else 0 for rating in ratings])
    games = beat + beat.T
    surprise = beat.sum(axis=1) - (games * win_chance(strengths[:, None] - strengths)).sum(axis=1)
    assert (abs(surprise) <= 0.5 + games.sum(axis=1) / 5000).all()  # The prior's pull, and rounding.


def test_the_likelihood_ratio_is_that_of_a_general_optimiser():
    counts, scores = np.array([3, 11, 25, 14, 6]), np.linspace(0, 1, 5)

    def likeliest(elo):
        mean = 1 / (1 + 10 ** (-elo / 400))
        rules = {"type": "eq", "fun": lambda chances: [chances.sum() - 1, chances @ scores - mean]}
        found = optimize.minimize(
            lambda chances: -counts @ np.log(chances),
            [0.2] * 5,
            bounds=[(1e-6, 1)] * 5,
            constraints=rules,
            tol=1e-10,
        )
        return -found.fun

    pairs = np.random.default_rng(1).permutation(np.repeat(range(5), counts))
    verdict = judge(pairs, Hypotheses(alpha=1e-6, beta=1e-6))
    assert (verdict.decision, verdict.pentanomial) == ("undecided", list(counts))
    assert verdict.llr == pytest.approx(likeliest(30) - likeliest(0), abs=1e-4)


@pytest.mark.parametrize(("halves", "decision"), [(4, "better"), (2, "not_better"), (0, "not_better")])
def test_unvarying_pairs_are_decided_and_nothing_after_the_verdict_counts(halves, decision):
    verdict = judge(np.array([halves] * 60 + [4 - halves] * 500), Hypotheses())
    assert verdict.decision == decision
    assert 30 < verdict.pairs < 40
    assert all(map(math.isfinite, (verdict.llr, verdict.difference.low, verdict.difference.high)))


@pytest.mark.parametrize(("elo", "stated"), [(0, 0.1), (100, 0.8)])
def test_the_error_rates_are_the_stated_ones(elo, stated):
    runs = 500
    better, _ = simulate(Hypotheses(0, 100, alpha=0.1, beta=0.2), elo, "independent", runs, seed=1)
    assert better == pytest.approx(stated, abs=3 * math.sqrt(stated * (1 - stated) / runs))
