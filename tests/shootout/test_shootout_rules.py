"""The rules of the shootout, on the real kernels."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas_games.batch import Batch
from fracas_games.game import find_game
from fracas_protocol.layout import dtype
from fracas_protocol.shootout import DECLARATION

GAME = find_game("shootout")
WORDS = {code: word for word, code in DECLARATION.codes.items()}


class Pitch:
    """Many matches in step, all given the same orders."""

    def __init__(self, matches=1, **rules):
        self.batch = Batch(GAME, GAME.make_rules({"learn_kicks": 0} | rules), 2)
        for seed in range(matches):
            self.batch.open(seed, [1, 2])
        self.advance()

    def advance(self):
        news, ended, _ = self.batch.advance()
        self.places, self.over = news.copy(), len(ended) > 0
        views, [events] = self.batch.observe(self.places)
        self.ticks, self.views, self.events = views["tick"].copy(), views["view"].copy(), events.copy()

    def act(self, **fields):
        orders = np.zeros(len(self.places), dtype(DECLARATION.layout.order))
        orders["tick"] = self.ticks
        for name, value in fields.items():
            orders["order"][name] = value
        self.batch.submit(self.places, orders)
        self.advance()

    def attempt(self, direction, height, angle, reach, power=0):
        """Gives the share of each outcome."""
        self.act(direction=direction, height=height, power=power)
        self.act(angle=angle, height=reach)
        return {
            kind: np.mean(self.events["kind"] == DECLARATION.codes[kind]) for kind in ("goal", "save", "miss")
        }

    def word(self, field):
        return WORDS[self.views[field][0]]


def test_a_kick_is_relayed_and_both_hear_the_result():
    pitch = Pitch(learn_kicks=1, play_kicks=1)
    assert (pitch.places.tolist(), pitch.word("role"), pitch.word("phase")) == ([0], "shooter", "learn")
    assert not len(pitch.events)
    pitch.act(direction=-1, height=1)
    assert (pitch.places.tolist(), pitch.word("role"), pitch.word("phase")) == ([1], "keeper", "learn")
    assert pitch.views["seen"].tolist() == [(-1, 1, 0)]
    pitch.act(angle=2)
    assert (pitch.word("phase"), pitch.views["seen"].tolist()) == ("play", [(0, 0, 0)])
    [heard] = pitch.events
    assert (WORDS[heard["kind"]], WORDS[heard["phase"]], heard["dive"].item()) == ("goal", "learn", (2, 0))
    pitch.act(direction=1)
    assert pitch.events.tolist() == [heard.item()]
    pitch.act(angle=1)
    assert pitch.over
    assert [WORDS[kind] for kind in pitch.events["kind"]] == ["save", "save"]


@pytest.mark.parametrize(("change_ends", "second_shooter"), [(True, 1), (False, 0)])
def test_only_the_play_phase_scores_and_ends_change(change_ends, second_shooter):
    pitch = Pitch(learn_kicks=2, play_kicks=4, change_ends=change_ends)
    goal, save, miss = (0, 1, 2, 0), (0, 1, 0, 1), (3, 0, 0, 0)
    for attempt in (goal, save, goal, miss, save, miss):
        pitch.attempt(*attempt)
    assert pitch.batch.scores(0) == [
        (1, 0, {"kicks": 4, "goals": 1, "misses": 2, "saves": 0}),
        (3, 1, {"kicks": 0, "goals": 0, "misses": 0, "saves": 1}),
    ]
    pitch.batch.next_round(0)
    pitch.advance()
    assert (pitch.places.tolist(), pitch.word("role"), len(pitch.events)) == ([second_shooter], "shooter", 0)


def overlap(centre, half, low, high):
    return max(min(centre + half, high) - max(centre - half, low), 0) / (2 * half)


@pytest.mark.parametrize(("gravity", "power"), [(0, 0), (0, 1), (0, -1), (9.81, 0), (9.81, 1)])
def test_chances_are_those_of_the_rules_page(gravity, power):
    pitch, speed = Pitch(400, power=True, gravity=gravity, play_kicks=1000), 22 + 6 * power
    pace = speed / 22
    for direction, height, angle, reach in itertools.product((-2, 1, 3), range(4), (-2, 1), range(3)):
        x, y = 1.6 * direction, 0.2 + height - gravity * (11 / speed) ** 2 / 2
        on_target = overlap(x, 0.6 * pace, -3.66, 3.66) * overlap(y, 0.3 * pace, -9, 2.44)
        left, right = max(1.6 * angle - 0.8 / pace, -3.66), 1.6 * angle + 0.8 / pace
        low, high = 0.2 + reach - 0.5 / pace, min(0.2 + reach + 0.5 / pace, 2.44)
        saved = overlap(x, 0.6 * pace, left, right) * overlap(y, 0.3 * pace, low if low > 0 else -9, high)
        expected = {"goal": on_target - saved, "save": saved, "miss": 1 - on_target}
        for kind, share in pitch.attempt(direction, height, angle, reach, power).items():
            chance = expected[kind]
            assert share == pytest.approx(chance, abs=4 * (abs(chance * (1 - chance)) / 400) ** 0.5 + 0.003)


def test_the_wind_is_told_beforehand_and_carries_the_ball():
    pitch = Pitch(600, wind=4)
    winds = pitch.views["wind"]
    assert set(winds.tolist()) == set(range(-4, 5))
    pitch.attempt(0, 0, 0, 0)
    assert pitch.events["wind"].tolist() == winds.tolist()
    assert 0.55 < np.abs(pitch.events["x"] - 0.25 * winds).max() <= 0.6005


@pytest.mark.parametrize(
    ("sight", "directions"),
    [("exact", {2: 1}), ("rough", {1: 0.25, 2: 0.5, 3: 0.25}), ("blind", {0: 1})],
)
def test_the_keeper_sees_only_what_its_sight_allows(sight, directions):
    pitch = Pitch(800, sight=sight)
    pitch.act(direction=2, height=1)
    seen, counts = np.unique(pitch.views["seen"]["direction"], return_counts=True)
    assert dict(zip(seen.tolist(), counts / 800, strict=True)) == pytest.approx(directions, abs=0.06)
    assert len(np.unique(pitch.views["seen"]["height"])) == len(directions)
    assert not len(pitch.events)


@settings(max_examples=30)
@given(st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(-4, 4), min_size=5, max_size=5), st.booleans())
def test_any_order_is_clamped(numbers, power):
    pitch = Pitch(power=power)
    pitch.attempt(*numbers)
    direction, height, strength = pitch.events["kick"][0].item()
    limits = [(-3, 3), (0, 3), (-2, 2), (0, 2), (-power, power)]
    clamped = [min(max(number, low), high) for number, (low, high) in zip(numbers, limits, strict=True)]
    assert [direction, height, *pitch.events["dive"][0].item(), strength] == clamped


def test_a_late_player_does_not_repeat_its_order():
    pitch = Pitch()
    pitch.attempt(2, 2, -2, 1)
    for seat in range(2):
        pitch.batch.skip(seat)
        pitch.advance()
    assert (pitch.events["kick"].tolist(), pitch.events["dive"].tolist()) == ([(0, 0, 0)], [(0, 0)])


def test_a_forfeit_ends_the_round_at_once_and_gives_away_the_points_left():
    pitch = Pitch(learn_kicks=1, play_kicks=10)
    for _ in range(3):
        pitch.attempt(0, 1, 2, 0)
    pitch.batch.forfeit(0)
    pitch.advance()
    assert pitch.over
    assert not len(pitch.events)
    assert [score.score for score in pitch.batch.scores(0)] == [2, 8]
