"""Bots of our own, on Tank Royale's official APIs, in real matches."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from fracas_jit.compiler import cache_folder
from support import fracas, fracas_json

# TANK_ROYALE_JARS may name the folder of a later one.
JAVA_API = "dev.robocode.tankroyale:robocode-tankroyale-bot-api:0.17.4"
ROUNDS = 4
# The distance gone, and the turns of body, gun and radar. As at home, a drive's first step is not counted.
HELPERS = {
    "forward": [101, 0, 0, 0],
    "back": [38.5, 0, 0, 0],
    "left": [0, 33, 33, 33],
    "gun": [0, 0, -70, -70],
    "radar": [0, 0, 0, 100],
    "free_left": [0, 33, 0, 0],
    "free_gun": [0, 0, -70, 0],
}


def copy_bots(folder):
    return shutil.copytree(Path(__file__).with_name("bots"), folder / "our bots")


def java_api():
    folder = Path(os.environ.get("TANK_ROYALE_JARS") or cache_folder() / JAVA_API.replace(":", "-"))
    if not folder.exists():
        wanted = [f"-Dartifact={JAVA_API}", f"-DoutputDirectory={folder}"]
        subprocess.run(["mvn", "-q", "-B", "dependency:copy", *wanted], cwd=Path(__file__).parent, check=True)
    return max(folder.glob("*bot-api*.jar"))


def diary(path):
    return [(word, list(map(float, rest))) for word, *rest in map(str.split, path.read_text().splitlines())]


def entries(lines, wanted):
    return [numbers for word, numbers in lines if word == wanted]


@pytest.fixture(scope="module")
def duel(tmp_path_factory, warm_cache):
    """By language: the bot's diary, and its result. Whichever fires harder is spent first, and loses."""
    bots = copy_bots(tmp_path_factory.mktemp("duel"))
    (bots / "lib").mkdir()
    shutil.copy(java_api(), bots / "lib")
    rules = ["--set=width=5000", "--set=height=5000", "--set=gun_cooling=0.7", "--set=inactivity_ticks=0"]
    folders = {"python": bots / "Surveyor", "java": bots / "JavaSurveyor"}
    settings = ["--rounds", ROUNDS, "--seed", 1, "--deadline-ms", 0]
    result = fracas_json("match", "tanks", *folders.values(), *rules, *settings, timeout=240)
    assert [player["outcome"] for player in result["players"]] == ["ok", "ok"], result
    played = zip(folders.items(), result["players"], strict=True)
    return {language: (diary(folder / "diary"), player) for (language, folder), player in played}


@pytest.mark.parametrize("language", ["python", "java"])
def test_helpers_and_adjust_flags_end_exactly(duel, language):
    lines, _ = duel[language]
    for helper, expected in HELPERS.items():
        assert entries(lines, helper) == [pytest.approx(expected, abs=1e-6)] * ROUNDS, helper


@pytest.mark.parametrize("language", ["python", "java"])
def test_no_turn_is_skipped_or_doubled(duel, language):
    lines, _ = duel[language]
    rounds = []
    for word, numbers in lines:
        if word == "round":
            rounds.append([])
        elif word == "turn":
            rounds[-1].append(int(numbers[0]))
    assert len(rounds) == ROUNDS
    for turns in rounds:
        assert len(turns) > 50
        assert turns == list(range(turns[0] if language == "java" else 1, turns[-1] + 1))
    assert not entries(lines, "skipped")


@pytest.mark.parametrize(("language", "fates"), [("python", ["died", "won"]), ("java", ["won", "died"])])
def test_every_round_and_shot_is_told_once_and_the_results_are_the_servers(duel, language, fates):
    lines, player = duel[language]
    assert [word for word, _ in lines if word in fates] == fates * (ROUNDS // 2)
    assert entries(lines, "round") == [[number + 1] for number in range(ROUNDS)]
    assert len(entries(lines, "ended")) == ROUNDS
    untold = player["stats"]["shots"] - len(entries(lines, "fired"))
    assert 0 <= untold <= ROUNDS // 2 < player["stats"]["shots"]  # An API may drop what comes with a death.
    assert entries(lines, "results") == [[player["rank"], round(player["score"]), ROUNDS // 2]]


def test_results_are_reckoned_after_each_round(duel):
    ended = entries(duel["python"][0], "ended")
    assert [(rank, score) for _, rank, score in ended] == [(2, 0), (1, 60), (2, 60), (1, 120)]
    assert [turn for turn, _, _ in ended] == [turn for (turn,) in entries(duel["java"][0], "ended")]


def test_a_team_has_droids_and_messages_and_its_leader_fire_assist(tmp_path, warm_cache):
    bots = copy_bots(tmp_path)
    settings = ["--rounds", 1, "--seed", 3, "--deadline-ms", 0]
    _, crew = fracas_json("match", "tanks", "sitting-duck", bots / "Crew", *settings, timeout=240)["players"]
    captain = diary(bots / "Captain/diary")
    assert entries(captain, "start") == [[2, 200, 1, 3, 4]]
    everyones = [("energy", [120]), ("message", [2, 2, 30_000]), ("energy", [120])]
    assert diary(bots / "Private/diary-3") == everyones
    assert diary(bots / "Private/diary-4") == [*everyones, ("message", [3, 2, len("for you")])]
    # Its gun is up to 20 degrees past the duck when it fires, and seems to it never to pause.
    assert (crew["name"], crew["wins"], crew["stats"]["hits"]) == ("Crew", 1, 7)
    assert crew["stats"]["shots"] <= 7 + 4  # Some are on their way when the duck dies.
    whirls = entries(captain, "whirl")[:-1]
    assert whirls == [[pytest.approx(20)]] * len(whirls)


def test_a_bot_that_crashes_forfeits_and_its_words_are_shown(tmp_path, warm_cache):
    (tmp_path / "Broken").mkdir()
    (tmp_path / "Broken/Broken.py").write_text("# robocode_tank_royale\nraise SystemExit('No ammunition.')")
    done = fracas("match", "tanks", tmp_path / "Broken", "sitting-duck", "--rounds", 1, code=None)
    assert "No ammunition." in done.stdout + done.stderr
    assert "Broken exited with code 1 before it connected." in done.stdout + done.stderr
