"""A sequential probability ratio test on pairs of matches. `docs/statistics.md` gives the method."""

import math
from collections.abc import Iterator

import numpy as np

from fracas_server.tournaments.ledger import Array, Ledger
from fracas_server.tournaments.ratings import ELO_PER_LOGIT, Z_95
from fracas_server.tournaments.schedule import Draw, Stage
from fracas_server.tournaments.settings import Hypotheses
from fracas_server.tournaments.views import Rating, Verdict

MOST_MATCHES = 20_000  # By default.
_SCORES = np.linspace(0, 1, 5)[:, None]  # Of a pair in which a bot takes 0 to 4 half points.


def most_pairs(draw: Draw) -> int:
    return math.ceil((draw.settings.repeats or MOST_MATCHES) / 2)


def sprt(draw: Draw, ledger: Ledger) -> Iterator[Stage]:
    """Stages grow, so that many matches can be played at once but few after the verdict."""
    pairs = 0
    while pairs < most_pairs(draw):
        more = min(max(pairs // 4, 8), most_pairs(draw) - pairs)
        yield Stage(f"Pairs {pairs + 1} to {pairs + more}", 2 * pairs, lambda: [(0, 1)], 1, 2 * more)
        pairs += more
        if judge(_pair_halves(ledger)[:pairs], draw.settings.sprt or Hypotheses()).decision != "undecided":
            return


def verdict(draw: Draw, ledger: Ledger) -> Verdict:
    return judge(_pair_halves(ledger), draw.settings.sprt or Hypotheses())


def _pair_halves(ledger: Ledger) -> Array:
    """The first bot's half points in each pair, up to the first gap: quick matches must not count sooner."""
    played = np.append(ledger.rows["status"][:, 0], 0).argmin()
    rows = ledger.rows[: played - played % 2]
    lead = rows["halves"][rows["player"] == 0].astype(int) - rows["halves"][rows["player"] == 1]
    halves: Array = (1 + lead // 2).reshape(-1, 2).sum(axis=1)  # If both forfeit, it is a draw.
    return halves


def _misfit(counts: Array, elo: float) -> Array:
    """For each column of counts, the log-likelihood lost by insisting on the mean score that `elo` implies.

    The likeliest such distribution is count / (1 + t * (score - mean)), for the t that maximises this.
    """
    mean = 1 / (1 + math.exp(-elo / ELO_PER_LOGIT))
    offsets, weighted = _SCORES - mean, counts * (_SCORES - mean)
    low, width = np.full(counts.shape[1], -1 / (1 - mean)), 1 / mean + 1 / (1 - mean)
    for _ in range(30):
        width /= 2
        low += width * ((weighted / (1 + (low + width) * offsets)).sum(axis=0) > 0)
    misfit: Array = (counts * np.log1p((low + width / 2) * offsets)).sum(axis=0)
    return misfit


def judge(pair_halves: Array, test: Hypotheses) -> Verdict:
    """Stops at the first pair that takes the log-likelihood ratio past a bound, and ignores the rest."""
    lower, upper = math.log(test.beta / (1 - test.alpha)), math.log((1 - test.beta) / test.alpha)
    counts = (np.append(-1, pair_halves) == np.arange(5)[:, None]).cumsum(axis=1)  # After 0, 1, 2... pairs.
    ratios = _misfit(counts, test.elo0) - _misfit(counts, test.elo1)
    crossed = np.flatnonzero((ratios <= lower) | (ratios >= upper))
    pairs = int(crossed[0]) if len(crossed) else len(pair_halves)
    llr, seen = float(ratios[pairs]), counts[:, pairs]
    found = Verdict(
        "undecided", "", pairs, seen.tolist(), llr, lower, upper, _difference(seen) if pairs else None
    )
    found.reason = f"After {2 * pairs:,} matches the log-likelihood ratio is {llr:.2f}, "
    if llr >= upper:
        found.decision = "better"
        found.reason += f"above {upper:.2f}. A bot that led by {test.elo0:g} Elo or less "
        found.reason += f"would get this verdict at most about {100 * test.alpha:g}% of the time."
    elif llr <= lower:
        found.decision = "not_better"
        found.reason += f"below {lower:.2f}. A bot that led by {test.elo1:g} Elo or more "
        found.reason += f"would get this verdict at most about {100 * test.beta:g}% of the time."
    else:
        found.reason += f"still between {lower:.2f} and {upper:.2f}."
    return found


def _difference(counts: Array) -> Rating:
    """Half a pair lost and half a pair won are added, which keeps a clean sweep finite."""
    counts, scores = counts + np.array([0.5, 0, 0, 0, 0.5]), _SCORES[:, 0]
    mean = float(np.average(scores, weights=counts))
    error = math.sqrt(np.average((scores - mean) ** 2, weights=counts) / counts.sum())
    elo, margin = (
        ELO_PER_LOGIT * math.log(mean / (1 - mean)),
        ELO_PER_LOGIT * Z_95 * error / (mean * (1 - mean)),
    )
    return Rating(round(elo, 1), round(elo - margin, 1), round(elo + margin, 1))
