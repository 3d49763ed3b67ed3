"""The rules as a bot meets them: orders in degrees go into the batch core, and views come out."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fracas_bots.tanks import tracker
from fracas_bots.training.contest import Contest
from fracas_games.tanks.geometry import TAU, wrap
from tanks_match import GAME, Match

EXTREMES = [0.0, 5e-324, 0.1, 3.0, 8.0, 180.0, 1e308]


def random_orders(random, players):
    """Mostly within the limits, with some values far beyond them."""
    limits = {"speed": 8, "turn": 10, "gun_turn": 20, "radar_turn": 45, "fire": 3}
    values = random.uniform(-0.5, 1, (players, len(limits))) * list(limits.values())
    extreme = random.choice(EXTREMES, values.shape) * random.choice([-1, 1], values.shape)
    rows = np.where(random.random(values.shape) < 0.2, extreme, values).tolist()
    return [dict(zip(limits, row, strict=True), rescan=random.random() < 0.5) for row in rows]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("speed", "target", "expected"),
    [
        (0, 0, 0),
        (0, 0.3, 0.3),
        (0, 8, 1),
        (3, 3, 3),
        (3, 3.5, 3.5),
        (7.5, 8, 8),
        (8, 100, 8),
        (8, 7, 7),
        (8, 1, 6),
        (8, 0, 6),
        (1.5, 0, 0),
        (-8, 8, -6),
        (-2, 8, 0),
        (-1.5, 8, 0.25),
        (-1, 8, 0.5),
        (-1, 0.2, 0.2),
        (-0.5, 8, 0.75),
    ],
)
def test_speed_gains_one_and_sheds_two(speed, target, expected, sign):
    match = Match()
    match.put(0, 400, 300, heading=90, speed=sign * speed)
    match.put(1, 100, 100)
    match.step({"speed": sign * target})
    me = match.view(0)["me"]
    assert me["speed"] == sign * expected
    assert (me["x"], me["y"]) == pytest.approx((400 + sign * expected, 300))


@pytest.mark.parametrize(("speed", "body"), [(0, 10), (4, 7), (-8, 4)])
def test_turns_are_clamped_and_carried(speed, body):
    match = Match()
    match.put(0, 400, 300, speed=speed)
    match.step({"turn": 350, "gun_turn": 350, "radar_turn": -350})
    me = match.view(0)["me"]
    headings = (me["heading"], me["gun_heading"], me["radar_heading"])
    assert headings == pytest.approx((body, body + 20, 360 + body + 20 - 45))


def play_script(match, script):
    """`script` holds the orders by turn and seat."""
    for turn in range(200):
        match.step(*(script.get((turn, seat), {}) for seat in range(match.seats)))
        if match.over:
            return
    pytest.fail("the round did not end")


def test_a_scripted_match_scores_as_worked_out():
    match = Match(3)
    match.batch.state.round["listed"] = True  # It decides whose bullet lands first in the draw.

    # A shoots B dead (16 + 4), and then C (10).
    match.put(0, 100, 100)
    match.put(1, 100, 300, energy=20)
    match.put(2, 100, 500, energy=10)
    play_script(match, {(turn, 0): {"fire": 3} for turn in (0, 20, 40)})

    # A shoots B (4) and rams it dead in two goes. C then takes A's 10 - 1 + 3 - 1.2.
    match.next_round()
    match.put(0, 100, 100, energy=10)
    match.put(1, 100, 150, energy=4.9)
    match.put(2, 100, 500, heading=180)
    charge = {(turn, 0): {"speed": 8} for turn in range(5, 20)}
    play_script(match, {(0, 0): {"fire": 1}, **charge, (30, 2): {"fire": 3}})

    # B shoots C dead (2). A takes B's last 1 and gains 3, and in the same tick B's bullet takes those 4.
    match.next_round()
    match.put(0, 100, 100, energy=2)
    match.put(1, 110, 300, energy=1)
    match.put(2, 110, 500, energy=2)
    about_turn = {(turn, 1): {"gun_turn": 20} for turn in range(1, 10)}
    play_script(match, {(0, 1): {"fire": 0.5}, **about_turn, (30, 0): {"fire": 1}, (30, 1): {"fire": 1}})

    expected = {
        "shots": [5, 2, 1],
        "hits": [5, 2, 1],
        "survival": [100 + 50 + 50, 50, 50 + 100],
        "last_survivor": [20, 0, 20],
        "bullet_damage": [30 + 4 + 1, 2 + 4, 10.8],
        "bullet_bonus": [0.2 * (20 + 10 + 1), 0.2 * (2 + 4), 0.2 * 10.8],
        "ram_damage": [2 * 1.2, 0, 0],
        "ram_bonus": [0.3 * (4 + 2 * 0.6), 0, 0],  # The first round's 20 on B no longer count.
        "firsts": [2, 1, 1],
        "seconds": [1, 0, 1],
        "thirds": [0, 2, 1],
    }
    scores = match.batch.scores(match.slot)
    for seat, score in enumerate(scores):
        assert score.stats == pytest.approx({name: column[seat] for name, column in expected.items()})
    assert [score.score for score in scores] == pytest.approx([265.16, 57.2, 182.96])
    assert [score.wins for score in scores] == [1, 0, 1]


def first_seats_lead(listed):
    """How far its wins in self-play are above half, in standard errors."""
    contest = Contest([tracker.bot] * 2, range(2000))
    contest.batch.state.round["listed"] = listed
    first, second = np.sum([[score.wins for score in played.players] for played in contest.play()], axis=0)
    assert first + second > 1000
    return (first - second) / math.sqrt(first + second)


def test_no_seat_has_an_edge():
    assert abs(first_seats_lead(listed=False)) < 3


def test_without_the_shuffle_the_first_seat_has_an_edge():
    assert first_seats_lead(listed=True) > 10


def history(match):
    """Every view of two rounds of the same random orders, and the scores."""
    random, seen = np.random.default_rng(1), []
    for _ in range(2):
        while not match.over:
            match.step(*random_orders(random, match.seats))
            seen += map(match.bits, range(match.seats))
        match.next_round()
    return seen, match.batch.scores(match.slot)


def test_the_seed_and_the_orders_are_the_whole_match():
    rules = {"width": 400, "height": 400, "gun_cooling": 0.5, "inactivity_ticks": 0}
    alone = history(Match(4, seed=7, **rules))

    other = Match(4, seed=8, **rules)
    assert history(other)[0] != alone[0]
    beside = Match(seed=7, batch=other.batch)
    assert beside.slot != other.slot
    assert history(beside) == alone

    for _ in range(30):  # Leave bullets in flight.
        other.step(*[{"fire": 1, "speed": 8}] * 4)
    other.batch.close(other.slot)
    after = Match(seed=7, batch=other.batch)
    assert after.slot == other.slot
    assert history(after) == alone


@pytest.mark.parametrize(("width", "height"), [(400, 400), (800, 600), (400, 5000)])
def test_tanks_start_apart_and_inside_the_field(width, height):
    for players, seed in itertools.product(range(2, 33), range(3)):
        match = Match(players, seed, width=width, height=height)
        tanks = [match.view(seat)["me"] for seat in range(players)]
        for me in tanks:
            assert 36 <= me["x"] < width - 36
            assert 36 <= me["y"] < height - 36
            assert 0 <= me["heading"] == me["gun_heading"] == me["radar_heading"] < 360
            assert (me["speed"], me["energy"], me["gun_heat"]) == (0, 100, 3)
        for one, other in itertools.combinations(tanks, 2):
            assert max(abs(one["x"] - other["x"]), abs(one["y"] - other["y"])) > 35.999


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(
    players=st.integers(2, 32),
    size=st.tuples(*[st.sampled_from([400, 800, 5000])] * 2),
    cooling=st.sampled_from([0.01, 0.1, 0.5, 0.7]),
    inactivity=st.sampled_from([0, 450]),
    tireless=st.booleans(),
    seed=st.integers(0, 2**32),
)
@example(players=32, size=(400, 400), cooling=0.7, inactivity=0, tireless=False, seed=0)
@example(players=32, size=(400, 400), cooling=0.7, inactivity=450, tireless=True, seed=0)
@example(players=32, size=(5000, 5000), cooling=0.7, inactivity=450, tireless=True, seed=0)
def test_no_orders_break_the_bounds_or_the_invariants(players, size, cooling, inactivity, tireless, seed):
    width, height = size
    match = Match(players, seed, width=width, height=height, gun_cooling=cooling, inactivity_ticks=inactivity)
    bounds = GAME.list_bounds(match.batch.rules, players)
    random, totals = np.random.default_rng(seed), np.zeros(players)
    for _ in range(200):
        if tireless:  # More shots and rams than 100 energy pays for.
            match.tanks["energy"][match.tanks["alive"]] = 100
        match.step(*random_orders(random, players))
        records, (scans, bullets, events) = match.batch.observe(match.places)
        views, alive = records["view"], match.tanks["alive"]
        me = views["me"]
        for name, bound in bounds.items():
            assert views[name]["count"].max() <= bound, name
        within(me["x"], 18, width - 18)
        within(me["y"], 18, height - 18)
        within(me["speed"], -8, 8)
        within(me["gun_heat"], 0, 3)
        within(me["energy"][alive], 0, 100 * players)
        within(me["energy"][~alive], 0, 0)
        within([me["heading"], me["gun_heading"], me["radar_heading"]], 0, 360)
        within([*scans["bearing"], *events["bearing"]], -180, 180)
        within(scans["distance"], 0, 1200 + 18 * math.sqrt(2))
        within(bullets["x"], 3, width - 3)
        within(bullets["y"], 3, height - 3)
        within(bullets["power"], 0.01, 3)
        assert (bullets["owner"] == np.repeat(range(players), views["bullets"]["count"])).all()
        assert (views["others"] == alive.sum() - alive).all()
        earlier, totals = totals, np.array([score.score for score in match.batch.scores(match.slot)])
        assert (totals >= earlier).all()
        assert match.over == (alive.sum() <= 1)
        if match.over:
            match.next_round()


def within(values, low, high):
    values = np.asarray(values)
    assert ((low - 1e-9 <= values) & (values <= high + 1e-9)).all()


@pytest.mark.parametrize("power", [0.1, 3])
@pytest.mark.parametrize(("size", "cooling"), [(400, 0.7), (5000, 0.7), (5000, 0.1)])
def test_steady_fire_down_the_diagonal_stays_within_the_bound(size, cooling, power):
    match = Match(width=size, height=size, gun_cooling=cooling, inactivity_ticks=100_000)
    match.put(0, 18, 18, heading=45, energy=10_000)
    match.put(1, 18, size - 18)
    most = 0
    for _ in range(700):
        match.step({"fire": power})
        most = max(most, len(match.view(0)["bullets"]))
    assert 10 < most <= GAME.list_bounds(match.batch.rules, 2)["bullets"]


def test_a_late_seat_repeats_its_order_without_firing():
    late, punctual = Match(gun_cooling=0.7), Match(gun_cooling=0.7)
    order = {"speed": 5, "turn": 2, "gun_turn": -3, "radar_turn": 30}
    for match in (late, punctual):
        match.put(0, 400, 300)
        match.put(1, 100, 100)
        match.step({**order, "fire": 1})
    for turn in range(2, 12):
        late.step(None)
        assert late.view(0)["turn"] == turn - 1, "it did not wait"
        late.batch.skip(late.places[0])
        late.advance()
        punctual.step(order)
        assert late.bits(0) == punctual.bits(0)
    assert late.view(0)["me"]["gun_heat"] == 0
    assert late.batch.scores(late.slot)[0].stats["shots"] == 1
    late.step({"fire": 1})
    assert late.batch.scores(late.slot)[0].stats["shots"] == 2


def test_a_late_seat_does_not_repeat_an_order_from_the_last_round():
    match = Match()
    match.batch.forfeit(match.places[1])
    match.step({"speed": 8})
    match.next_round()
    match.batch.skip(match.places[0])
    match.advance()
    assert (match.view(0)["turn"], match.view(0)["me"]["speed"]) == (1, 0)


def test_a_forfeited_seat_dies_at_once_in_each_round():
    match = Match(3)
    match.step()
    match.batch.forfeit(match.places[2])
    match.step({}, {}, None)
    assert (match.kinds(0), match.told, match.over) == (["robot_death"], [0, 1], False)
    match.batch.forfeit(match.places[1])
    match.step({}, None, None)
    assert (match.kinds(0), match.told, match.over) == (["win", "robot_death"], [0], True)
    for _ in range(2):
        match.next_round()
        assert match.told == [0]
        match.step({}, None, None)
        assert (match.view(0)["turn"], match.over) == (1, True)
    scores = match.batch.scores(match.slot)
    assert [(score.score, score.wins) for score in scores] == [(3 * 120, 3), (50, 0), (0, 0)]


def test_a_view_shows_nothing_of_what_an_unseen_enemy_does():
    quiet, busy = Match(), Match()
    for match in (quiet, busy):
        match.put(0, 100, 100)
        match.put(1, 600, 300, heading=45)
    ids = set()
    for _ in range(60):
        quiet.step({"fire": 1, "rescan": True}, {})
        busy.step({"fire": 1, "rescan": True}, {"fire": 0.1, "speed": 1, "gun_turn": 1, "radar_turn": 45})
        assert busy.bits(0) == quiet.bits(0)
        ids.update(busy.view(0)["bullets"]["id"].tolist())
    assert busy.batch.scores(busy.slot)[1].stats["shots"] > 3
    assert ids == {0, 1, 2, 3, 4}


@given(st.floats(-3 * TAU, 3 * TAU))
@example(-5e-324)
@example(-TAU)
@example(TAU)
@example(2 * TAU)
def test_the_quick_way_to_wrap_an_angle_is_exact(angle):
    assert wrap(angle) == angle % TAU
