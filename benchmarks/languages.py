"""Times one match between two starters, in each language: `python benchmarks/languages.py`.

None may be slower than Python. It needs every language's toolchain: see docs/clients.md.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import tank_royale
from client_cost import microseconds_a_tick
from fracas_cli.starters import clients_folder, languages

FRACAS = [sys.executable, "-m", "fracas_cli"]


def _play(starter: Path, rounds: int) -> float:
    match = ["match", "tanks", starter, starter, "--rounds", rounds, "--seed", 1, "--json"]
    result = json.loads(subprocess.check_output([*FRACAS, *map(str, match)]))
    if any(player["outcome"] != "ok" for player in result["players"]):
        sys.exit(f"The {starter.name} starter did not finish its match: {result['players']}")
    return float(result["ticks"] / result["seconds"])


def ticks_a_second(chosen: list[str], rounds: int, repeats: int) -> dict[str, list[float]]:
    """By language. The languages take turns, so that a slow minute falls on all of them."""
    with tempfile.TemporaryDirectory() as scratch:
        for language in chosen:
            new = [*FRACAS, "new", str(Path(scratch, language)), "--language", language]
            subprocess.run(new, check=True, stdout=subprocess.DEVNULL)
        speeds: dict[str, list[float]] = {language: [] for language in chosen}
        for _ in range(repeats):
            for language in chosen:
                speeds[language].append(_play(Path(scratch, language), rounds))
        for language in chosen:
            own, kernel = microseconds_a_tick(Path(scratch, language))
            print(f"{language:12}{own + kernel:5.1f} microseconds a tick, {kernel:.1f} of them in the kernel")
        return speeds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=languages(clients_folder()))
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    chosen = list(dict.fromkeys(["python", *arguments.languages]))
    speeds = ticks_a_second(chosen, arguments.rounds, arguments.repeats)
    print(f"{'Language':12}{'Ticks/s':>10}{'Lowest':>10}{'Highest':>10}{'Of Python':>11}")
    for language, measured in speeds.items():
        median = statistics.median(measured)
        share = median / statistics.median(speeds["python"])
        figures = "".join(f"{figure:10,.0f}" for figure in (median, min(measured), max(measured)))
        print(f"{language:12}{figures}{share:10.2f}x{'  slower than Python' * (share < 1)}")
    try:
        for language, theirs in tank_royale.ticks_a_second().items():
            ours = (
                f"; ours is {statistics.median(speeds[language]) / theirs:.1f}x" if language in speeds else ""
            )
            print(f"Tank Royale, {language}: {theirs:,.0f} ticks/s{ours} (target 5x)")
    except tank_royale.Unavailable as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
