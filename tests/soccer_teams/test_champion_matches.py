"""Short matches of the champion."""

import numpy as np
import pytest

from fracas_bots.soccer.plays import POSITIONS
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin
from fracas_protocol.errors import FracasError
from twins import Twins


def teams(*names):
    return [builtin(name, "soccer") for name in names]


def test_it_beats_the_scripted_team_from_either_end():
    for place, names in enumerate((("champion", "scripted"), ("scripted", "champion"))):
        [played] = Contest(teams(*names), [place], rules={"half_cycles": 600}).play()
        assert played.players[place].score >= played.players[1 - place].score + 2


@pytest.mark.parametrize(
    "rules",
    [
        {"team_size": 2},
        {"team_size": 5, "coaches": True, "kick_off_wait": 1},
        {"vision": "full", "noise": 0, "offside": False, "mixed_types": False},
        {"vision": "all_round", "noise": 2, "coaches": True},
    ],
)
def test_it_scores_in_every_round_under_any_rules(rules):
    contest = Contest(teams("champion", "idle"), [1], rounds=2, rules={"half_cycles": 250, **rules})
    [played] = contest.play()
    assert played.players[0].wins == 2
    assert played.players[1].score == 0


def test_a_lone_goalie_takes_its_kick_off():
    [played] = Contest(teams("champion", "idle"), [1], rules={"half_cycles": 150, "team_size": 1}).play()
    assert played.players[0].stats["kicks"] > 0


@pytest.mark.parametrize("coaches", [False, True])
def test_all_agree_on_a_line_up_in_which_the_wings_are_fast(coaches):
    contest = Contest(teams("champion", "idle"), [4], rules={"coaches": coaches})
    for _ in range(25):
        contest.step()
    line_ups = contest.players[0].records["mind"]["mates"]["position"][:11]
    assert (line_ups == line_ups[0]).all()
    assert sorted(line_ups[0]) == list(range(11))
    builds = contest.batch.state.match.view(np.ndarray)["members"]["build"][0, np.argsort(line_ups[0])]
    speeds = dict(
        zip(POSITIONS, builds["dash_rate"] * builds["effort_max"] / (1 - builds["decay"]), strict=True)
    )
    assert min(speeds["left_wing"], speeds["right_wing"]) > speeds["holding_midfielder"]


def test_an_option_out_of_range_is_refused():
    with pytest.raises(FracasError, match="doubt"):
        builtin("champion:doubt=0", "soccer").fresh_memory()


def test_compiled_and_plain_give_the_same_orders():
    contest = Contest(teams("champion", "scripted"), [3], rules={"half_cycles": 45, "kick_off_wait": 3})
    twins = Twins(contest)
    contest.play()
    assert twins.checked > 1000
