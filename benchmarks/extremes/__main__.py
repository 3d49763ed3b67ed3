"""`python -m benchmarks.extremes [GAME...] [--seeds 100] [--first 1] [--ticks 3000] [--plain]`"""

import argparse
import itertools
import sys
import time
import traceback

from fracas_games.batch import Batch
from fracas_games.game import find_game
from fracas_protocol.declaration import declarations

from .guards import PlainBatch, compile_with_checks
from .trial import Tally, Trial

SLOTS = 8


def is_sound(name: str, given: argparse.Namespace) -> bool:
    game, tally, faults = find_game(name), Tally(), 0
    for seed in range(given.first, given.first + given.seeds):
        trial, limit = Trial(game, seed, tally), None
        try:
            for _ in itertools.islice(trial.play(PlainBatch if given.plain else Batch, SLOTS), given.ticks):
                limit = limit or time.process_time() + given.seconds
                if time.process_time() > limit:
                    break
        except Exception:
            faults += 1
            print(f"{name} --first {seed} --seeds 1: {trial.players} players, {trial.settings}")
            traceback.print_exc(limit=-3, file=sys.stdout)
    fullest = ", ".join(f"{rows} {share:.0%}" for rows, share in tally.fullest.items())
    print(
        f"{name}: {tally.seeds} sets of rules, {tally.ticks:,} ticks, {tally.rounds:,} rounds, "
        f"{faults} faults. Lists at their fullest: {fullest}.",
        flush=True,
    )
    return not faults


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("games", nargs="*", metavar="GAME", help="By default, all.")
parser.add_argument("--seeds", type=int, default=100, help=f"Each draws the rules of {SLOTS} matches.")
parser.add_argument("--first", type=int, default=1, help="The first seed.")
parser.add_argument("--ticks", type=int, default=3000, help="For each seed, at most.")
parser.add_argument("--seconds", type=float, default=2, help="Of processor time for each seed, at most.")
parser.add_argument("--plain", action="store_true", help="Far slower, but a fault's traceback has its line.")
given = parser.parse_args()
if not given.plain:
    compile_with_checks()
sound = [is_sound(name, given) for name in given.games or declarations()]
sys.exit(not all(sound))
