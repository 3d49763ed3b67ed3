"""The keepaway teams, on the real rules."""

import math
import statistics

import pytest

from fracas_bots.keepaway import scripted, situation
from fracas_bots.keepaway.sarsa import mean_seconds
from fracas_bots.keepaway.situation import Situation, assess
from fracas_bots.soccer.world import World, place
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin
from fracas_protocol.errors import FracasError
from support import fracas_json


def seconds(team, episodes, seeds=range(4), rival="takers", **rules):
    bots = [builtin(bot, "keepaway") for bot in (team, rival)]
    return statistics.fmean(map(mean_seconds, Contest(bots, list(seeds), episodes, rules).play()))


def assessed(keepers, takers, own=0):
    world, found = World(), Situation()
    for tracks, places in ((world.mates, keepers), (world.rivals, takers)):
        for track, (x, y) in zip(tracks, places, strict=False):
            place(track, x, y, 0, 0)
    assess(found, world, own, len(keepers), len(takers))
    return found


def test_the_thirteen_variables():
    found = assessed([(3, -8), (3, 4), (-3, 4)], [(-5, -2), (3, 0)], own=1)
    expected = {
        situation.OWN_TO_CENTRE: [5],
        situation.MATE_DISTANCE: [6, 12],
        situation.TAKER_DISTANCE: [4, 10],
        situation.MATE_TO_CENTRE: [5, math.hypot(3, 8)],
        situation.TAKER_TO_CENTRE: [3, math.hypot(5, 2)],
        situation.MATE_TO_TAKER: [math.hypot(2, 6), 8],
        situation.MATE_ANGLE: [math.degrees(math.atan2(6, 8)), 0],
    }
    for first, values in expected.items():
        assert found.variables[first : first + len(values)] == pytest.approx(values)
    assert found.mates[: found.mate_count].tolist() == [2, 0]


def test_only_the_nearest_four_are_ranked():
    found = assessed([(x, 0) for x in (0, 9, 2, 7, 1, 8, 3)], [(0, y) for y in (6, 5, 4, 3, 2)])
    assert (found.mates.tolist(), found.takers.tolist()) == ([4, 2, 6, 3], [4, 3, 2, 1])


@pytest.mark.parametrize(
    ("taker", "choice"),
    [((5.5, 0.5), 0), ((4, 0.5), 2), ((0.5, 4), 1), ((3, 3), 0)],
    ids=["far", "before K2", "before K3", "between them"],
)
def test_the_hand_coded_policy(taker, choice):
    assert scripted.hand_coded(scripted.Memory(), assessed([(0, 0), (8, 0), (0, 9)], [taker])) == choice


def test_the_shipped_keepers_meet_their_targets():
    hold, random, hand_coded = (seconds(name, 40) for name in ("hold", "random", "hand-coded"))
    assert 2 < hold < 3.5  # The benchmark's takers need 3.4 s.
    assert hold < random < hand_coded
    assert seconds("sarsa-keepers:learning=false", 5) > max(3 * random, hand_coded)


def test_it_learns_from_nothing_and_saves_each_keeper(tmp_path):
    model = tmp_path / "model.npz"
    seconds(f"sarsa-keepers:model=none,save={model}", 400, seeds=[9])
    assert seconds(f"sarsa-keepers:model={model},learning=false", 10) > 1.5 * seconds("random", 25)


@pytest.mark.parametrize(
    ("team", "rules"),
    [
        ("sarsa-keepers", {"keepers": 5, "takers": 4, "size": 30}),
        ("sarsa-keepers", {"vision": "cone"}),
        ("hand-coded", {"keepers": 11, "takers": 3, "size": 50}),
    ],
    ids=str,
)
def test_passing_beats_holding_under_other_rules(team, rules):
    assert seconds(team, 5, episode_cycles=300, **rules) > 1.3 * seconds("hold", 5, **rules)


def test_a_lone_keeper_can_only_hold_and_every_team_takes_alike():
    alone = seconds("hold", 3, keepers=1)
    assert seconds("random", 3, keepers=1) == seconds("sarsa-keepers", 3, keepers=1) == alone
    assert seconds("hold", 3, keepers=1, rival="sarsa-keepers") == alone


def test_over_tcp_a_match_is_the_same():
    result = fracas_json("match", "keepaway", "random", "takers", "--rounds=3", "--seed=5", "--deadline-ms=0")
    assert result["players"][0]["stats"]["mean_seconds"] == seconds("random", 3, seeds=[5])


def test_a_bad_option_is_named():
    with pytest.raises(FracasError, match="epsilon"):
        builtin("sarsa-keepers:epsilon=2", "keepaway").fresh_memory().check()
