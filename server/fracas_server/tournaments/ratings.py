"""Bradley-Terry ratings. They depend on who beat whom how often, and so never on the order of results."""

import functools
import math

import numpy as np
from threadpoolctl import threadpool_limits

from fracas_server.tournaments.ledger import Array
from fracas_server.tournaments.views import Rating

ELO_PER_LOGIT = 400 / math.log(10)
Z_95 = 1.959964
_PRECISION = 1e-4  # In logits: a fiftieth of an Elo point.
_LONGEST_STEP = 2.0


def win_chance(lead: Array) -> Array:
    """For a lead in logits."""
    chance: Array = 0.5 + 0.5 * np.tanh(lead / 2)
    return chance


@functools.cache
def _keep_to_one_core() -> None:
    """The linear algebra's own threads spin while they wait, which slows both it and the matches."""
    threadpool_limits(1, "blas")


def rate(beat: Array) -> list[Rating | None]:
    """`beat[a, b]` is how often a beat b, a draw counting half."""
    ratings: list[Rating | None] = [None] * len(beat)
    rated = np.flatnonzero(beat.sum(axis=0) + beat.sum(axis=1))
    if len(rated):
        _keep_to_one_core()
        strengths, information = _fit(beat[np.ix_(rated, rated)])
        covariance = np.linalg.inv(information)
        # That of each bot's distance from the average, which is all that results can tell.
        variances = covariance.diagonal() - 2 * covariance.mean(axis=1) + covariance.mean()
        elos, margins = (
            ELO_PER_LOGIT * (strengths - strengths.mean()),
            ELO_PER_LOGIT * Z_95 * np.sqrt(variances),
        )
        for player, elo, margin in zip(rated.tolist(), elos.tolist(), margins.tolist(), strict=True):
            ratings[player] = Rating(*(round(value, 1) + 0.0 for value in (elo, elo - margin, elo + margin)))
    return ratings


def _fit(beat: Array) -> tuple[Array, Array]:
    """Newton's method. Each bot also gets one draw with a bot of strength 0, so a clean sweep is finite."""
    games, wins = beat + beat.T, beat.sum(axis=1) + 0.5
    strengths = np.log(wins / (beat.sum(axis=0) + 0.5))
    longest, last_step = _LONGEST_STEP, np.zeros(len(beat))
    while True:
        chances, prior = win_chance(strengths[:, None] - strengths), win_chance(strengths)
        expected = games * chances
        information = expected * (chances - 1)
        np.fill_diagonal(information, prior * (1 - prior) - information.sum(axis=1))
        step = np.linalg.solve(information, wins - expected.sum(axis=1) - prior)
        size = np.abs(step).max()
        if min(size, longest) < _PRECISION:
            return strengths, information
        if size > longest and step @ last_step < 0:  # Far out, where the curve is flat, it can overshoot.
            longest /= 2
        last_step = step * min(1, longest / size)
        strengths += last_step
