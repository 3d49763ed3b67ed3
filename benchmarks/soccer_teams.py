"""The figures of docs/games/soccer-teams.md: a team's results against a rival, half from each end.

Without --rival, that is the RoboCup team in the folder that ROBOCUP_TEAM names, with its coach.
"""

import argparse
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from fracas_bots.lab import Row, derive_seed
from fracas_server.replays.replay import open_replay
from robocup_venues import FRACAS, leave_the_network, required
from soccer_replays import print_means


def play(settings: argparse.Namespace, number: int) -> tuple[float, float]:
    """Goals for and against. A match whose replay is there already is not played again."""
    replay, ends = replay_of(settings, number), -1 if number % 2 else 1
    if not replay.exists():
        teams = [settings.team, settings.rival or "robocup:" + required("ROBOCUP_TEAM")][::ends]
        unfinished = replay.with_stem("unfinished-" + replay.stem)
        options = {"seed": derive_seed(settings.seed, "soccer teams", number), "replay": unfinished}
        options |= {"deadline-ms": 0, "silence-seconds": 120, "set": f"coaches={not settings.rival}"}
        command = [
            *FRACAS,
            "match",
            "soccer",
            *teams,
            *(f"--{name}={value}" for name, value in options.items()),
        ]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        unfinished.rename(replay)
    ours, theirs = open_replay(replay).ending.players[::ends]
    assert all(team.outcome == "ok" and not team.missed_ticks for team in (ours, theirs)), replay
    return ours.score, theirs.score


def replay_of(settings: argparse.Namespace, number: int) -> Path:
    return (
        settings.replays
        / f"{settings.team}-{Path(settings.rival or 'robocup').name}-{settings.seed}-{number}.fracas"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("team", help="a built-in, with any options")
    parser.add_argument("--rival", help="a BOT, played under the default rules")
    parser.add_argument("--matches", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="matches at once")
    parser.add_argument("--replays", type=Path, help="a folder to keep them in, and to resume from")
    settings = parser.parse_args()
    if not settings.rival:
        leave_the_network()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(settings.jobs) as pool:
        settings.replays = settings.replays or Path(scratch)
        settings.replays.mkdir(parents=True, exist_ok=True)
        numbers = range(settings.matches)
        scored, conceded = np.array(list(pool.map(lambda number: play(settings, number), numbers))).T
        margins = scored - conceded
        margin = Row.of("goal difference", margins)
        print(f"{settings.team}: {sum(margins > 0)} won, {sum(margins == 0)} drawn, {sum(margins < 0)} lost")
        print(f"Goals a match: {scored.mean():.2f} for, {conceded.mean():.2f} against")
        print(f"Goal difference: {margin.ours:+.2f}, 95% interval {margin.low:+.2f} to {margin.high:+.2f}")
        print_means(replay_of(settings, number) for number in numbers)


if __name__ == "__main__":
    main()
