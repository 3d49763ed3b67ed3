"""The whole tank, in matches."""

import numpy as np
import pytest

from fracas_bots.tanks.champion import danger
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin
from support import fracas, fracas_json
from twins import Twins

CIRCULAR = "nemesis:gun=circular,sweep_every=0"


def contest(*bots, rounds=35, **rules):
    return Contest([builtin(bot, "tanks") for bot in bots], [5001], rounds, rules)


def share(*bots, **settings):
    scores = [player.score for player in contest(*bots, **settings).play()[0].players]
    return scores[0] / sum(scores)


def memory_of(match):
    return match.players[0].records[0]


@pytest.mark.parametrize(
    ("rival", "least"),
    [
        *[(name, 0.99) for name in ("spinbot", "crazy", "walls")],
        *[(name, 0.95) for name in ("corners", "fire", "ram-fire", "sitting-duck", "track-fire", "tracker")],
        ("nemesis-2", 0.70),
    ],
)
def test_it_takes_its_share(rival, least):
    assert share("champion", rival) >= least


def test_the_learning_gun_beats_the_linear_one():
    linear, learning = (contest(f"champion:step={step}", "spinbot", rounds=5).play()[0] for step in (1, 2))
    rates = [one.players[0].stats["hits"] / one.players[0].stats["shots"] for one in (linear, learning)]
    assert rates[1] > rates[0] + 0.3


def test_surfing_beats_mere_movement():
    assert (
        share("champion:step=4", "nemesis-2", rounds=10)
        > share("champion:step=3", "nemesis-2", rounds=10) + 0.2
    )


@pytest.mark.parametrize("rules", [{}, {"inactivity_ticks": 0}, {"gun_cooling": 0.5}], ids=str)
def test_it_sees_the_shots_that_are_fired_and_no_others(rules):
    """`crazy` also loses energy to walls. A crash, or the drain's last bite, hides the exact loss."""
    match, checked = contest("champion", "crazy", rounds=4, **rules), 0
    state = match.batch.state
    while match.step():
        turn = state.round[0]["turn"]
        bullets = state.bullets[0][: state.round[0]["bullet_count"]]
        known = memory_of(match)["lookout"]["threats"]["wave"][1:]
        for wave in known[known["flying"] & (known["turn"] == turn - 1)]:
            if state.tanks[0][1]["speed"] == 0 or state.tanks[0][1]["energy"] == 0:
                continue
            assert wave["power"] == pytest.approx(1)
            reach = np.hypot(bullets["x"] - wave["x"], bullets["y"] - wave["y"])[bullets["owner"] == 1]
            assert np.isclose(reach, wave["speed"]).any()
            checked += 1
    assert checked >= 0.9 * state.teams[0][1]["score"]["shots"] > 5


def test_it_learns_which_gun_an_enemy_has():
    match = contest("champion", CIRCULAR, width=400, height=400)
    match.play()
    trust = memory_of(match)["lookout"]["gunners"]["trust"][1]
    assert trust[danger.CIRCULAR] > 2 * trust[danger.HEAD_ON]


def test_it_wins_a_melee():
    players = (
        contest("champion", "nemesis-2", "walls", "spinbot", "tracker", "crazy", rounds=10).play()[0].players
    )
    assert players[0].wins >= 7
    assert players[0].score == max(player.score for player in players)


def test_it_hunts_down_a_tank_beyond_its_radar():
    played = contest("champion", "sitting-duck", rounds=4, width=4000, height=4000).play()[0]
    assert played.players[0].wins == 4


def test_it_plays_a_full_field():
    played = contest("champion", *["crazy", "spinbot", "walls"] * 10, "tracker", rounds=1).play()[0]
    assert played.players[0].stats["hits"] > 0


def test_plain_and_compiled_it_gives_the_same_orders():
    match = contest("champion:trials=1", "track-fire", rounds=1)
    twins = Twins(match)
    match.play()
    assert twins.checked > 100


def test_over_tcp_it_plays_the_same_match():
    report = fracas_json(
        "match", "tanks", "champion", "walls", "--rounds", 2, "--seed", 5001, "--deadline-ms", 0
    )
    played = contest("champion", "walls", rounds=2).play()[0]
    assert report["ticks"] == played.ticks
    assert report["players"][0]["score"] == pytest.approx(played.players[0].score)


def test_a_step_that_does_not_exist_is_refused():
    assert "step" in fracas("match", "tanks", "champion:step=8", "walls", code=2).stderr
