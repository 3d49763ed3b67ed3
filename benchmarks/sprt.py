"""Simulates `fracas compare` to measure its error rates: `python benchmarks/sprt.py [RUNS]`."""

import math
import sys

import numpy as np
from scipy.optimize import brentq

from fracas_server.tournaments.settings import Hypotheses
from fracas_server.tournaments.sprt import judge

# How much a seat is worth, and how close a match must be to be drawn, both in logits.
MODELS = {"independent": (0.0, 0.0), "seat matters": (2.0, 0.0), "many draws": (0.0, 1.5)}


def pair_chances(elo: float, model: str) -> np.ndarray:
    """Of taking 0 to 4 half points in a pair, for a bot whose mean score is what that lead implies."""
    seat, margin = MODELS[model]

    def chances(lead: float) -> np.ndarray:
        def match(edge: float) -> list[float]:
            win, loss = (1 / (1 + math.exp(margin - sign * edge)) for sign in (1, -1))
            return [loss, max(1 - win - loss, 0), win]

        return np.convolve(match(lead + seat), match(lead - seat))

    mean = 1 / (1 + 10 ** (-elo / 400))
    return chances(brentq(lambda lead: chances(lead) @ np.linspace(0, 1, 5) - mean, -20, 20))


def simulate(test: Hypotheses, elo: float, model: str, runs: int, seed: int) -> tuple[float, float]:
    """The share of runs that say "better", and the mean number of pairs to a verdict."""
    dice, chances, verdicts = np.random.default_rng(seed), pair_chances(elo, model), []
    for _ in range(runs):
        pairs = dice.choice(5, 256, p=chances)
        while (verdict := judge(pairs, test)).decision == "undecided":
            pairs = np.append(pairs, dice.choice(5, len(pairs), p=chances))
        verdicts.append(verdict)
    return np.mean([one.decision == "better" for one in verdicts]), np.mean([one.pairs for one in verdicts])


def main(runs: int) -> None:
    default, strict = Hypotheses(), Hypotheses(0, 60, alpha=0.01, beta=0.1)
    print(f"{runs:,} runs for each figure, with 95% margins.\n")
    print("| Test | Matches | False `better` | False `not_better` | Mean pairs |\n|---|---|---|---|---|")
    for seed, (test, model) in enumerate([*((default, model) for model in MODELS), (strict, "independent")]):
        (false, few), (true, more) = (
            simulate(test, elo, model, runs, 2 * seed + side)
            for side, elo in enumerate((test.elo0, test.elo1))
        )
        errors = [
            f"{rate:.1%} ± {1.96 * math.sqrt(rate * (1 - rate) / runs):.1%}" for rate in (false, 1 - true)
        ]
        stated = f"{test.elo0:g} or {test.elo1:g} Elo, {test.alpha:.0%} and {test.beta:.0%}"
        print(f"| {stated} | {model} | {' | '.join(errors)} | {(few + more) / 2:.0f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4000)
