import math

import pytest

from fracas import tanks
from fracas_bots.tanks.experiments.sarsa_outcomes import EXPECTED, SIDES, Policy, preset, situation
from fracas_bots.tanks.sarsa.senses import Rival, Sense, Senses, funnel, lateral, meeting_point, sense
from fracas_protocol.tanks import RobotDeath

ME = tanks.Me(400, 100, 0, 0, 0, 0, 0, 100)


def test_lateral_distance_is_signed_and_infinite_behind():
    assert lateral(45, 100) == pytest.approx(100)
    assert lateral(-90, 100) == -math.inf
    assert [funnel(0), funnel(math.inf), funnel(-math.inf)] == [1, -1, -1]


def test_a_gun_to_the_left_of_the_rival_is_anticlockwise_even_across_north():
    senses = situation(bearing=2, gun=-3)
    assert senses[Sense.GUN_ANTICLOCKWISE] == 1
    assert senses[Sense.GUN_SIDE] == pytest.approx(math.tanh(-300 * math.tan(math.radians(5)) / 40))


def test_moves_are_sensed_each_for_its_own_direction():
    senses = situation(bearing=180, distance=50, speed=3, north=220)
    assert senses[Sense.COLLIDES_AHEAD : Sense.ONWARD_BACK + 1].tolist() == [0, 1, 0, 1, 1, 0]
    assert situation(90)[Sense.CLOCKWISE] == pytest.approx(1)
    assert situation(-90)[Sense.ANTICLOCKWISE] == pytest.approx(1)


@pytest.mark.parametrize(("recall", "expected"), [(0, [1, 0, 0, 0]), (2, [1, 1, 1, 0])])
def test_a_bearing_lasts_for_recall_ticks(recall, expected):
    memory, known = Senses(recall=recall), []
    for turn in range(4):
        sense(tanks.View(turn, 1, ME, [] if turn else [tanks.Scan(1, 0, 300, 0, 0, 100)], [], []), memory)
        known.append(memory.senses[Sense.BEARING])
    assert known == expected


def test_it_keeps_to_its_rival_until_that_dies():
    memory, near, far = Senses(), tanks.Scan(1, 0, 100, 0, 0, 100), tanks.Scan(2, 9, 300, 0, 0, 100)
    watched = []
    for turn, (scan, events) in enumerate([(far, []), (near, []), (far, []), (far, [RobotDeath(1)])]):
        sense(tanks.View(turn, 2, ME, [scan], [], events), memory)
        watched.append(memory.rival.player)
    assert watched == [2, 1, 1, 2]


def test_the_funnel_leads_a_crossing_rival_by_the_bullets_flight():
    x, y = meeting_point(ME, Senses(lead="line", rival=Rival(x=400, y=400, heading=90, speed=8)))
    assert y == pytest.approx(400)
    # A bullet at 17 meets it after 20 ticks, and its near edge a tick or two sooner.
    assert 400 + 8 * 18 <= x <= 400 + 8 * 20


@pytest.mark.parametrize(
    ("task", "unmet"),
    [
        ("still", set()),
        ("moving", set()),
        (
            "evade",
            {
                "turns when hit",
                "values a move more when side on",
                "would turn to be side on",
                "turns the radar without a bearing",
                "would turn the radar towards the rival",
            },
        ),
    ],
)
def test_the_expectations_tell_what_preset_weights_do(task, unmet):
    def failing(weights):
        policy = Policy(task, weights)
        return {one.text for one in EXPECTED[task] if not all(one.holds(policy, side) for side in SIDES)}

    assert failing(preset(task).weights) == unmet
    assert len(failing(-preset(task).weights) - unmet) >= 3


def test_the_firing_angle_is_read_from_the_weights():
    assert Policy("still", preset("still").weights).firing_angle() == pytest.approx(2.6, abs=0.1)
