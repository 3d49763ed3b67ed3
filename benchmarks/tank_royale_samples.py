"""Plays all of Tank Royale's sample bots and teams, here and on its own server.

TANK_ROYALE_SAMPLES names its `sample-bots` folder, and TANK_ROYALE_JARS the folder of its jars. The command
fails if a bot here forfeits, misses a turn or prints an error.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tank_royale_home import Unavailable, battle, copy_bots, next_message

# MyFirstLeader and MyFirstDroid play as the members of MyFirstTeam.
PAIRS = (
    ("MyFirstBot", "TrackFire"),
    ("Corners", "RamFire"),
    ("Crazy", "SpinBot"),
    ("Fire", "Target"),
    ("PaintingBot", "VelociBot"),
    ("MyFirstTeam", "Walls"),
)
CROWDED = ("--set=width=400", "--set=height=400", "--set=gun_cooling=0.7", "--set=inactivity_ticks=50")
TROUBLE = re.compile(r".*(Exception|Traceback|Error|fracas:|queue size).*")


class Match(NamedTuple):
    rounds: int
    turns: int
    players: list[Counter[str]]  # Their `wins`, `shots`, `hits` and `bullet_damage`.
    faults: list[str]


def play_here(folders: list[Path], rounds: int, deadline_ms: int, *rules: str) -> Match:
    settings = [*rules, "--rounds", rounds, "--seed", 1, "--deadline-ms", deadline_ms, "--log", "--json"]
    command = [sys.executable, "-m", "fracas_cli", "match", "tanks", *folders, *settings]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    result = json.loads(done.stdout)
    faults = [found[0] for found in TROUBLE.finditer(done.stderr)][:5] + [
        f"{player['name']}: {player['outcome']}, {player['missed_ticks']} missed ticks."
        for player in result["players"]
        if player["outcome"] != "ok" or player["missed_ticks"]
    ]
    players = [Counter(wins=player["wins"], **player["stats"]) for player in result["players"]]
    return Match(result["rounds"], result["ticks"], players, faults)


def play_at_home(folders: list[Path], rounds: int, deadline_ms: int) -> Match:
    """A round is won by whoever is left, and hits on teammates do not count, as here."""
    players: list[Counter[str]] = [Counter() for _ in folders]
    names, turns = [folder.name for folder in folders], 0
    with battle(folders, rounds, deadline_ms) as controller:
        side = {
            bot["id"]: names.index((bot.get("teamName") or bot["name"]).replace(" ", ""))
            for bot in next_message(controller, "GameStartedEventForObserver")["participants"]
        }
        energy: dict[int, float] = {}
        kinds = ("BulletFiredEvent", "BulletHitBotEvent", "BotDeathEvent", "RoundEndedEventForObserver")
        for _ in range(rounds):
            while (message := next_message(controller, *kinds))["type"] == "TickEventForObserver":
                energy = {bot["id"]: bot["energy"] for bot in message["botStates"]}
                for event in message["events"]:
                    owner = side.get(event.get("bullet", {}).get("ownerId"))
                    if event["type"] == "BulletFiredEvent":
                        players[owner]["shots"] += 1
                    elif event["type"] == "BulletHitBotEvent" and side[event["victimId"]] != owner:
                        damage = max(event["damage"] + min(event["energy"], 0), 0)
                        players[owner].update(hits=1, bullet_damage=damage)
            turns += message["turnNumber"]
            if len(left := {side[id] for id, amount in energy.items() if amount >= 0}) == 1:
                players[left.pop()]["wins"] += 1
    return Match(rounds, turns, players, [])


def show(where: str, names: Sequence[str], match: Match) -> None:
    sides = [
        f"{name:12}{one['wins'] / match.rounds:5.0%}{one['shots'] / match.rounds:6.1f}"
        f"{one['hits'] / max(one['shots'], 1):5.0%}{one['bullet_damage'] / match.rounds:7.0f}"
        for name, one in zip(names, match.players, strict=True)
    ]
    rows = map("   ".join, zip(sides[::2], sides[1::2], strict=True))
    heading = f"{where:12}{match.rounds:6}{match.turns / match.rounds:6.0f}   "
    print(heading + f"\n{'':{len(heading)}}".join(rows), flush=True)
    for fault in match.faults:
        print(f"  FAULT {fault}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=["python", "java"])
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--home-rounds", type=int, default=30, help="0 leaves its own server out")
    parser.add_argument("--deadline-ms", type=int, default=100, help="on both servers")
    parser.add_argument("--only", metavar="BOT", help="play just the pair that has this bot")
    parser.add_argument("--melee", action="store_true", help="instead, all in one quick match here")
    arguments = parser.parse_args()
    if "TANK_ROYALE_SAMPLES" not in os.environ:
        raise Unavailable("Name Tank Royale's sample-bots folder in TANK_ROYALE_SAMPLES.")
    venues = (("here", play_here, arguments.rounds), ("home", play_at_home, arguments.home_rounds))
    matches = [pair for pair in PAIRS if arguments.only in (None, *pair)]
    if arguments.melee:
        matches = [sum(PAIRS, ())]
        venues = (("here", lambda *settings: play_here(*settings, *CROWDED), arguments.rounds),)
    print(f"{'':12}Rounds Turns", *[f"{'Bot':12} Wins Shots Hits Damage"] * 2, sep="   ")
    faults = 0
    with tempfile.TemporaryDirectory() as scratch:
        copy_bots(Path(os.environ["TANK_ROYALE_SAMPLES"]), Path(scratch))
        for language in arguments.languages:
            for names in matches:
                for where, play, rounds in (venue for venue in venues if venue[2]):
                    match = play(
                        [Path(scratch, language, name) for name in names], rounds, arguments.deadline_ms
                    )
                    show(f"{language} {where}", names, match)
                    faults += len(match.faults)
    sys.exit(faults > 0)


if __name__ == "__main__":
    try:
        main()
    except Unavailable as error:
        sys.exit(str(error))
