"""What the recorded traces cannot show: chance, crowds, seats, and the limits of our own."""

import math

import numpy as np
import pytest
from msgspec import structs

from fracas import rtb
from fracas_games.batch import Batch
from fracas_games.rtb.constants import constants
from fracas_games.rtb.game import GAME
from fracas_protocol.layout import dtype
from fracas_protocol.records import writer
from fracas_protocol.rtb import DECLARATION, Rules

ORDER = DECLARATION.layout.order.fields[-1]
CODES = DECLARATION.codes


def begin(players=2, seeds=(1,), **rules):
    batch = Batch(GAME, Rules(**rules), players)
    for seed in seeds:
        batch.open(seed, range(players))
    batch.advance()
    return batch


def step(batch, *orders):
    """The same orders in every match. Tells whether any round goes on."""
    if orders:
        batch.orders[:] = np.frombuffer(b"".join(map(writer(ORDER), orders)), dtype(ORDER))
    batch.matches["waiting"] = 0
    places, ended, _ = batch.advance()
    return len(places) > len(ended) * batch.players


def brawl(batch, steps):
    random = np.random.default_rng(0)
    for _ in range(steps):
        orders, shape = batch.orders, batch.orders.shape
        orders["accelerate"], orders["shoot"] = random.uniform(0, 3, shape), random.uniform(-2, 2, shape)
        for part in ("body", "cannon", "radar"):
            orders[part]["kind"], orders[part]["speed"] = CODES["rotate"], random.normal(0.2, 1, shape)
        step(batch)


def views(batch):
    return batch.observe(np.arange(batch.players)).records["view"]


def test_a_crowd_starts_apart_and_is_paid_by_the_order_of_its_deaths():
    batch = begin(120, start_energy=12.0, timeout=10.0)
    places = batch.state.robots[0]["x"] + 1j * batch.state.robots[0]["y"]
    assert (abs(places[:, None] - places) + 9 * np.eye(120)).min() > 1.1
    assert max(abs(places.real).max(), abs(places.imag).max()) < 10 - 0.3 - 0.6
    brawl(batch, 201)
    scores, left = batch.scores(0), views(batch)["robots_left"][0]
    assert 1 < left < 60
    assert {score.score for score in scores if score.stats["timeouts"]} == {121 - left}
    assert sum(score.score for score in scores if score.stats["deaths"]) == sum(range(1, 121 - left))


def test_the_seed_shuffles_the_order_of_play_evenly():
    orders = begin(3, range(512)).state.robots["seat"]
    counts = np.unique(orders, axis=0, return_counts=True)[1]
    assert len(counts) == 6
    assert 60 < counts.min() <= counts.max() < 115


def test_nothing_is_placed_in_sight_of_an_exclusion_point():
    batch = begin(2, range(64), arena="stadium", mine_rate=20.0)
    step(batch)
    for things in (batch.state.robots, batch.state.mines[:, 0]):
        assert np.hypot(np.maximum(abs(things["x"]) - 8, 0), things["y"]).max() < 9


def test_cookies_and_mines_come_at_their_rates_until_the_timeout():
    batch, steps = begin(2, range(128)), 1
    while step(batch):
        steps += 1
    assert steps == 2401
    assert [(score.score, score.wins) for score in batch.scores(0)] == [(1, 0), (1, 0)]
    assert batch.state.round["cookie_count"].mean() == pytest.approx(3.6, abs=0.5)
    assert batch.state.round["mine_count"].mean() == pytest.approx(7.2, abs=0.7)
    energies = batch.state.mines["energy"]
    assert 15 <= energies[energies > 0].min() < 16 < 24 < energies.max() <= 25


@pytest.mark.parametrize("arena", ["square", "orbit", "stadium"])
def test_skipping_far_walls_changes_nothing(arena):
    quick, thorough = (begin(6, range(8), arena=arena, max_acceleration=3.0) for _ in range(2))
    shared = constants(quick.rules)
    brawl(quick, 500)
    try:
        shared["clearance"] = -1
        brawl(thorough, 500)
    finally:
        constants.cache_clear()
    assert quick.state.seats["hits"].sum() > 50
    assert quick.state.robots.tobytes() == thorough.state.robots.tobytes()


def test_team_mates_know_each_other_and_nobody_joins_later():
    batch = begin(3, mine_rate=0.0, cookie_rate=0.0)
    for seat, robot in enumerate(batch.state.seats[0]["robot"]):
        row = batch.state.robots[0, robot]
        row["x"], row["y"], row["body"]["angle"] = 3 * seat, 0, 0
    step(batch, rtb.Order(team=7), rtb.Order(team=7), rtb.Order())
    step(batch, rtb.Order(), rtb.Order(), rtb.Order(team=7))
    assert views(batch)["radar"][["distance", "teammate"]].tolist()[:2] == [(2.5, True), (2.5, False)]


def test_a_late_robot_drives_on_but_neither_shoots_nor_turns_again():
    batch = begin(shot_refill=100.0)
    order = rtb.Order(1.0, shoot=1.0, cannon=rtb.Turn("rotate_by", 1.0, 0.07))
    step(batch, rtb.Order(), rtb.Order())
    step(batch, order, order)
    for _ in range(3):
        batch.skip(0)
        step(batch)
    assert [score.stats["shots"] for score in batch.scores(0)] == [1, 4]
    assert views(batch)["me"]["cannon_angle"] == pytest.approx([0.07, 0.2])
    assert views(batch)["me"]["speed"] == pytest.approx([0.15, 0.15], abs=0.001)


def test_a_robot_that_forfeits_dies():
    batch = begin()
    batch.forfeit(0)
    assert not step(batch)
    assert [(score.score, score.wins) for score in batch.scores(0)] == [(1, 0), (2, 1)]


def test_the_oldest_shot_makes_way_when_an_open_arena_is_full_and_its_owner_is_told():
    batch = begin(
        arena="boundary 0 0 4 4", shooting_penalty=0.0, start_energy=1e6, max_energy=1e6, shot_refill=20.0
    )
    batch.state.robots["x"] = 1000.0, 2000.0  # Where their shots meet nothing.
    order = rtb.Order(shoot=0.5, cannon=rtb.Turn("rotate", 1.0))
    for _ in range(400):
        step(batch, order, order)
    assert batch.state.round["shot_count"][0] == batch.state.shots.shape[1] == 304
    assert [score.stats["shots"] for score in batch.scores(0)] == [399, 399]
    assert views(batch)["me"]["shots_lost"].tolist() == [399 - 152] * 2
    batch.next_round(0)
    step(batch)
    assert not views(batch)["me"]["shots_lost"].any()


def test_every_shot_of_a_great_volley_is_told_to_its_victim():
    batch = begin(arena="boundary 0 0 400 400", start_energy=1000.0, max_energy=1000.0, step_seconds=1.0)
    battle = type(batch.state)(*(array[0] for array in batch.state))
    battle.robots["x"], battle.robots["y"] = 200.0 * battle.robots["seat"], 0.0
    turns, volley = np.exp(1j * np.linspace(0, math.tau, 200, endpoint=False)), battle.shots[:200]
    volley["x"], volley["y"], volley["energy"], volley["owner"] = 9 * turns.real, 9 * turns.imag, 1.0, 1
    volley["vx"], volley["vy"], battle.round["shot_count"] = -10 * turns.real, -10 * turns.imag, 200
    told = []
    for _ in range(4):
        step(batch)
        told.append(views(batch)["events"]["count"][0])
    assert told == [66, 66, 66, 2]
    assert battle.robots["energy"][battle.seats["robot"][0]] == 800


def test_wild_orders_and_walls_that_give_energy_leave_every_number_finite():
    batch = begin(arena="boundary -2 -2 2 2 inner_circle 1000 0 0 0 3", robot_mass=0.0, shot_refill=0.0)
    wild = rtb.Turn("sweep", 1e308, 1e308, 1e308, 1e308)
    order = rtb.Order(1e308, -1e308, 1e308, structs.replace(wild, kind="rotate_by"), wild, wild)
    for _ in range(300):
        step(batch, order, order)
    assert views(batch)["me"]["speed"].max() > 1000
    assert all(math.isfinite(number) for me in views(batch)["me"].tolist() for number in me)
