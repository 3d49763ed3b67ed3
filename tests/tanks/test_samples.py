"""The sample bots, against figures and tracks recorded from the originals in Robocode 1.9.3.9.

SAMPLE_MATCHES, SAMPLE_ROUNDS and SAMPLE_SEED make the comparison of shares longer; `-s` shows its table.
"""

import csv
import math
import os
from pathlib import Path

import numpy as np
import pytest

from fracas import load_bot
from fracas_bots.training.contest import Contest
from fracas_bots.training.loop import answer
from fracas_jit import compile_function
from fracas_protocol.declaration import registered
from twins import Twins

BOTS = {name: load_bot(entry.value, {}) for name, entry in registered("fracas.bots.tanks").items()}
with (Path(__file__).parent / "sample-pairs.csv").open() as file:
    PAIRS = list(csv.DictReader(file))
SAMPLES = sorted({pair[side] for pair in PAIRS for side in "ab"})


def compare(pair, seeds, rounds):
    """Our figures less Robocode's: the share, damage a round, and the round's length as a fraction."""
    contest = Contest([BOTS[pair["a"]], BOTS[pair["b"]]], seeds, rounds)
    a, b = zip(*(played.players for played in contest.play()), strict=True)
    played = len(seeds) * rounds
    gaps = {
        "share": sum(one.score for one in a) / sum(one.score for one in a + b) - float(pair["share_a"]),
        "ticks": contest.ticks / played / int(pair["mean_ticks"]) - 1,
    }
    for part in ("bullet_damage", "ram_damage"):
        for side, scores in (("a", a), ("b", b)):
            recorded = int(pair[f"{part}_{side}"]) / int(pair["rounds"])
            gaps[f"{part}_{side}"] = sum(score.stats[part] for score in scores) / played - recorded
    print(f"{pair['a']:13}{pair['b']:11}", *(f"{name} {gap:+.3f}" for name, gap in gaps.items()))
    return gaps


def test_shares_damage_and_round_lengths_agree_with_robocode():
    first = int(os.environ.get("SAMPLE_SEED", 0))
    seeds = range(first, first + int(os.environ.get("SAMPLE_MATCHES", 100)))
    rows = [compare(pair, seeds, int(os.environ.get("SAMPLE_ROUNDS", 2))) for pair in PAIRS]
    assert len(rows) == 36
    # The mean and the worst gap allowed. Most of it is the sampling error of 200 rounds on each side.
    limits = {"share": (0.025, 0.08), "ticks": (0.05, 0.25), "bullet_damage": (3, 15), "ram_damage": (0.5, 4)}
    for figure, (mean, worst) in limits.items():
        gaps = np.abs([gap for row in rows for name, gap in row.items() if name.startswith(figure)])
        print(f"{figure}: mean gap {gaps.mean():.3f}, worst {gaps.max():.3f}")
        assert gaps.mean() < mean, figure
        assert gaps.max() < worst, figure


@pytest.mark.parametrize(
    "names",
    [
        ["walls", "tracker"],
        ["spinbot", "ram-fire"],
        ["corners", "crazy"],
        ["fire", "track-fire"],
        SAMPLES,
    ],
    ids="+".join,
)
def test_plain_and_compiled_bots_give_the_same_orders(names):
    contest = Contest([BOTS[name] for name in names], range(3), rounds=3)
    pairs = [Twins(contest, player) for player in range(len(contest.players))]
    contest.play()
    assert all(twins.checked > 300 for twins in pairs)


def test_each_sample_says_what_it_does():
    assert len(SAMPLES) == 9
    for name in SAMPLES:
        tactics = BOTS[name].stages[1]
        assert len(tactics.__globals__["__doc__"].splitlines()[0]) > 10
        assert BOTS[name].compiled


def track(name, start, duck, ticks):
    """The bot's state after each tick against a sitting duck. Places are (x, y, heading in radians)."""
    contest = Contest([BOTS[name], BOTS["sitting-duck"]], [0])
    batch, parts = contest.batch, contest._loop.parts
    batch.advance()  # The round starts, and the tanks are set down before the bots get their first views.
    for tank, (x, y, heading) in zip(batch.state.tanks[0], (start, duck), strict=True):
        tank["x"], tank["y"], tank["left"], tank["bottom"] = x, y, np.float32(x - 18), np.float32(y - 18)
        tank["body"] = tank["gun"] = tank["radar"] = heading
    compile_function(answer, (parts, 2), subject="a test")(parts, 2)
    states = [batch.state.tanks[0, 0].copy()]
    for _ in range(ticks):
        contest.step()
        states.append(batch.state.tanks[0, 0].copy())
    return np.array(states)


@pytest.mark.parametrize(
    ("name", "start", "duck", "after_400_ticks"),
    [
        (
            "walls",
            (593.1216115871046, 375.68714875785736, 4.159660352286967),
            (763.8181175356582, 421.28010264238884, 0),  # In its way.
            (772, 558, 4.71238898038469, 97.4),
        ),
        (
            "walls",
            (222.25393206224874, 151.41526750214206, 6.030235354447672),
            (690.6310642886323, 224.45491035503454, 0),
            (122, 18, 4.71238898038469, 102),
        ),
        (
            "spinbot",
            (94.46021741712684, 139.52638140815927, 4.976465130529359),
            (669.5365517505855, 411.0334761327426, 0),
            (116.93272544362571, 127.61153848872232, 4.8237488209798896, 118),
        ),
        (
            "crazy",
            (111.88015746406154, 551.3278270401541, 3.7878373306026054),
            (91.4370646363341, 37.354751896334704, 0),
            (489.6317952178808, 189.86233431485698, 4.555782201480111, 90),
        ),
        (
            "crazy",
            (317.4029813713243, 226.90478842119362, 1.2407757688950427),
            (622.4126070060184, 339.8363927584205, 0),
            (701.5527139606448, 103.54318248004772, 1.2276857995050876, 99.8),
        ),
    ],
)
def test_it_ends_up_where_the_original_did(name, start, duck, after_400_ticks):
    last = track(name, start, duck, 400)[-1]
    assert [last[part] for part in ("x", "y", "body", "energy")] == pytest.approx(after_400_ticks, abs=1e-6)


def test_walls_goes_clockwise_along_the_walls():
    states = track("walls", (300, 200, 1.0), (400, 300, 0), 500)[100:]
    driving = states[states["speed"] > 0]
    for heading, axis, wall in ((0, "x", 18), (90, "y", 582), (180, "x", 782), (270, "y", 18)):
        side = driving[driving["body"] == math.radians(heading)]
        assert len(side) > 50
        assert side[axis] == pytest.approx(wall)
    assert set(np.degrees(driving["body"])) == {0, 90, 180, 270}
    assert np.degrees(states["gun"] - states["body"]) % 360 == pytest.approx(90)


def test_spinbot_drives_a_circle():
    states = track("spinbot", (300, 300, 0), (750, 550, 0), 200)[6:]
    assert set(states["speed"]) == {5}
    assert np.degrees(np.diff(np.unwrap(states["body"]))) == pytest.approx(6.25)
    diameter = 5 / math.sin(math.radians(6.25 / 2))
    assert (np.ptp(states["x"]), np.ptp(states["y"])) == pytest.approx((diameter, diameter), abs=0.1)


def test_crazy_zigzags_and_reverses_off_a_wall():
    states = track("crazy", (60, 300, 0), (40, 40, 0), 260)
    headings = np.degrees(np.unwrap(states["body"]))
    turning = np.sign(np.diff(headings))
    assert headings[1:-1][turning[1:] != turning[:-1]][:3] == pytest.approx([90, -90, 180])
    stopped = np.flatnonzero(states["speed"] == 0)[1]
    assert states["speed"][stopped - 1 : stopped + 3].tolist() == [8, 0, -1, -2]
