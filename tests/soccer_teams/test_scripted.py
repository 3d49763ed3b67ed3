"""Whole matches of the scripted team, judged from the referee's state."""

from collections import Counter

import numpy as np
import pytest

from fracas_bots.soccer.plays import ATTACK, BALANCED, DEFEND, usual_play
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin
from soccer_match import CODES, WORDS
from twins import Twins

RESTARTS = ("kick_off", "kick_in", "goal_kick", "free_kick", "corner_kick", "indirect_free_kick")
MATCHES = 6


def teams(*names):
    return [builtin(name, "soccer") for name in names]


def test_it_plays_football():
    contest = Contest(teams("scripted", "scripted"), range(MATCHES))
    matches = contest.batch.state.match.view(np.ndarray)[:MATCHES]
    watched = [matches["mode"], matches["mode_age"], matches["referee"]["toucher"], matches["members"]["y"]]
    history = []
    while contest.step():
        history.append([array.copy() for array in watched])
    modes, ages, touchers, ys = map(np.array, zip(*history, strict=True))
    totals = sum((Counter(team.stats) for played in contest.play() for team in played.players), Counter())

    assert 1 < totals["goals"] / MATCHES < 8
    assert totals["catches"] >= MATCHES
    assert totals["tackles"] > 10 * MATCHES
    assert totals["offsides"] < 6 * MATCHES

    before, after = touchers[:-1], touchers[1:]
    changed = (before != after) & (before >= 0) & (after >= 0)
    passes = (changed & (before // 11 == after // 11)).sum()
    assert passes > 100 * MATCHES
    assert passes > 0.55 * changed.sum()

    # The referee drops a ball that has waited for 100 cycles.
    restarting = np.isin(modes, [CODES[mode] for mode in RESTARTS])
    assert {WORDS[mode] for mode in np.unique(modes[restarting])} >= set(RESTARTS[:5])
    assert ages[restarting].max() < 99

    left_back, right_back, left_wing, right_wing = (ys[:, :, seat] for seat in (3, 4, 8, 9))
    assert (right_back - left_back > 8).mean() > 0.9
    assert (right_wing - left_wing > 8).mean() > 0.9


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"team_size": 2},
        {"team_size": 5, "coaches": True},
        {"vision": "full", "noise": 0, "offside": False, "mixed_types": False},
    ],
)
def test_it_scores_from_either_end_under_any_rules(rules):
    for place, names in enumerate((("scripted", "idle"), ("idle", "scripted"))):
        [played] = Contest(teams(*names), [1], rules={"half_cycles": 500, **rules}).play()
        assert played.players[place].score >= 2
        assert played.players[1 - place].score == 0


def test_a_lone_goalie_takes_its_kick_off():
    [played] = Contest(teams("scripted", "idle"), [1], rules={"half_cycles": 150, "team_size": 1}).play()
    assert played.players[0].stats["kicks"] > 0


def test_it_chases_a_lost_game_and_sits_on_a_won_one():
    assert [usual_play(lead, 0.95) for lead in (-1, 0, 1)] == [ATTACK, BALANCED, DEFEND]
    assert usual_play(-1, 0.1) == BALANCED


def test_compiled_and_plain_give_the_same_orders():
    contest = Contest(teams("scripted", "scripted"), [3], rules={"half_cycles": 100})
    twins = Twins(contest)
    contest.play()
    assert twins.checked > 2000
