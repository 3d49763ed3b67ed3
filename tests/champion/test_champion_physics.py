"""What `champion` predicts, against what the game's own kernels do."""

import math

import numpy as np
import pytest

from fracas import tanks
from fracas_bots.tanks.champion import danger, neighbours, waves
from fracas_bots.tanks.champion.driving import Pose, advance, steer
from fracas_bots.tanks.champion.waves import Wave
from fracas_games.batch import Batch
from fracas_games.game import find_game
from fracas_protocol.layout import dtype

GAME = find_game("tanks")


class Duel:
    """Tanks with cold guns, each at an (x, y, heading)."""

    def __init__(self, *places, seed=0):
        self.batch = Batch(GAME, GAME.make_rules({"inactivity_ticks": 100_000}), 2)
        self.batch.open(seed, range(2))
        self.batch.advance()
        self.tanks = self.batch.state.tanks[0]
        for tank, (x, y, heading) in zip(self.tanks, places, strict=True):
            tank["x"], tank["y"], tank["left"], tank["bottom"], tank["heat"] = x, y, x - 18, y - 18, 0
            tank["body"] = tank["gun"] = math.radians(heading % 360)

    def step(self, *orders):
        records = np.zeros(2, dtype(tanks.DECLARATION.layout.order))
        records["tick"] = self.batch.matches["tick"][0]
        for record, order in zip(records, orders, strict=False):
            for name, value in order.items():
                record["order"][name] = value
        self.batch.submit(np.arange(2), records)
        self.batch.advance()


def wave_from(x, y, heading, power):
    east, north = tanks.project(0, 0, heading, 1)
    wave = Wave(True, x=x, y=y, speed=tanks.bullet_speed(power), heading=heading, east=east, north=north)
    waves.forget_contact(wave)
    return wave


def test_movement_is_predicted_exactly_through_reversals_and_walls():
    random, pose, crashes = np.random.default_rng(1), Pose(400, 300, 77), 0
    duel = Duel((400, 300, 77), (-500, -500, 0))  # The other is parked out of the way.
    for _ in range(150):
        speed, turn = random.choice([-8, 8, 0, random.uniform(-8, 8)]), random.normal(0, 5)
        for _ in range(random.integers(1, 50)):
            duel.tanks[0]["energy"] = 100
            duel.step({"speed": speed, "turn": turn})
            crashes += advance(pose, speed, turn, 800, 600)
            tank = duel.tanks[0]
            assert (pose.x, pose.y, pose.speed) == pytest.approx(
                (tank["x"], tank["y"], tank["speed"]), abs=1e-6
            )
            assert tanks.relative(pose.heading - math.degrees(tank["body"])) == pytest.approx(0, abs=1e-6)
    assert crashes > 20


def test_steering_stops_at_any_place_and_lines_up():
    random = np.random.default_rng(2)
    for _ in range(50):
        pose = Pose(400, 300, random.uniform(0, 360), random.uniform(-8, 8))
        x, y = random.uniform(150, 450, 2)
        for _ in range(120):
            advance(pose, *steer(pose, x, y, 30), 800, 600)
        assert math.hypot(pose.x - x, pose.y - y) < 3
        assert (pose.speed, pose.heading % 180) == pytest.approx((0, 30))


@pytest.mark.parametrize("seed", range(12))
def test_a_bullet_hits_just_inside_the_predicted_contact_and_misses_just_outside(seed):
    random = np.random.default_rng(seed)
    direction, heading, power = random.uniform(0, 360), random.uniform(0, 360), random.uniform(0.1, 3)
    gunner, order = tanks.project(400, 300, direction, -200), {"speed": 8, "turn": random.uniform(-4, 4)}
    wave, pose, turn = wave_from(*gunner, direction, power), Pose(400, 300, heading), 0
    while not waves.sweep(wave, turn, pose.x, pose.y):
        advance(pose, order["speed"], order["turn"], 800, 600)
        turn += 1

    def hits(offset):
        duel = Duel((*gunner, direction + offset), (400, 300, heading))
        for tick in range(turn + 1):
            duel.step({"fire": power if tick == 0 else 0}, order)
        return duel.batch.state.teams[0][0]["score"]["hits"]

    low, high = waves.offset_of(wave.low), waves.offset_of(wave.high)
    assert [hits(offset) for offset in (low - 0.001, low + 0.001, high - 0.001, high + 0.001)] == [0, 1, 1, 0]


def test_a_bullet_in_a_shadow_is_shot_down():
    random, shaded = np.random.default_rng(3), 0
    for seed in range(40):
        own_heading, bins = 270 + random.choice([-1, 1]) * random.uniform(20, 35), np.ones(danger.BINS)
        bullet = tanks.Bullet(id=0, owner=1, power=1.0, heading=own_heading, x=500.0, y=300.0)
        danger.cast_shadow(bins, wave_from(300, 300, 90, 2), 0, bullet)
        for dark in np.flatnonzero(bins < 1e-9):
            offset = (dark + 0.5 - danger.BINS / 2) * danger.BIN_WIDTH
            duel = Duel((300, 300, 90 + offset), (500, 300, own_heading), seed=seed)
            duel.step({"fire": 2}, {"fire": 1})
            for _ in range(10):  # Too few for either to reach a wall or a tank.
                duel.step()
            assert duel.batch.state.round[0]["bullet_count"] == 0
            shaded += 1
    assert shaded > 10


def test_the_search_finds_the_nearest_waves_of_the_same_enemy():
    random, log = np.random.default_rng(4), neighbours.Log()
    log.weights[:] = [neighbours.STRANGER] + [1] * (waves.FEATURES - 1)
    points = random.random((300, waves.FEATURES))
    points[:, 0] = np.arange(300) % 2
    for number, point in enumerate(points[1:], 1):
        neighbours.remember(log, Wave(escape=-2.0, features=point), number)
    assert neighbours.search(log, Wave(escape=-2.0, features=points[0]), 5) == 5
    nearest = 2 * np.argsort(((points[::2] - points[0]) ** 2).sum(axis=1))[1:6]
    assert log.offsets[:5].tolist() == nearest.tolist()
    assert neighbours.search(log, Wave(escape=1.0, features=points[0] + 2), 5) == 0
