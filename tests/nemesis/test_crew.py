"""What the tanks do without learning."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas import tanks
from fracas_bots.tanks.common import enemies, guns, motion, radar
from fracas_bots.tanks.nemesis import Enemy, Shot, driver
from fracas_games.tanks.motion import next_speed
from fracas_protocol.tanks import HitByBullet

ME = tanks.Me(400, 300, 0, 8, 0, 0, 0, 100)


@given(st.floats(-8, 8), st.floats(-8, 8))
def test_speed_changes_as_in_the_game(speed, wanted):
    assert motion.next_speed(speed, wanted) == pytest.approx(next_speed(speed, wanted))


@pytest.mark.parametrize(
    ("bearings", "middle", "width"), [([70], 70, 0), ([350, 30, 10], 10, 40), ([0, 100, 200], 100, 200)]
)
def test_the_least_span_holds_every_enemy(bearings, middle, width):
    found = radar.least_span(np.array(bearings, float), len(bearings))
    assert (found[0] % 360, found[1]) == (middle, width)


@pytest.mark.parametrize(("sweep_every", "sweeps"), [(15, 4), (0, 0)])
def test_the_radar_goes_right_round_after_so_many_scans(sweep_every, sweeps):
    state, heading, behind = radar.Radar(), 0.0, 0
    for turn in range(100):
        view = tanks.View(turn, 1, tanks.Me(400, 300, 0, 0, 0, heading % 360, 0, 100), [], [], [])
        ahead = [Enemy(x=400, y=500, seen=turn, tracked=True)]
        heading += np.clip(radar.radar_turn(view, state, ahead, 1, sweep_every), -45, 45)
        behind += 157.5 <= heading % 360 < 202.5
    assert behind == sweeps


@pytest.mark.parametrize(
    ("farther", "chosen"),
    [({}, 0), ({"error": 0.01}, 1), ({"energy": 10}, 1), ({"energy": 1, "tracked": False}, 0)],
)
def test_a_farther_target_must_be_predictable_or_weak(farther, chosen):
    usual = {"x": 400, "energy": 80, "tracked": True}
    assert enemies.best_target(ME, [Enemy(y=400, **usual), Enemy(y=450, **usual | farther)], 2) == chosen


def test_the_spray_covers_the_middle_and_both_ends_of_its_base():
    headings = [guns.spray(Enemy(y=200), Shot(), number, 20) for number in range(3)]
    assert 200 * np.tan(np.radians(headings)) == pytest.approx([0, 10, -10])


@pytest.mark.parametrize(("later", "owner", "bolts"), [(20, 1, True), (20, 2, False), (90, 1, False)])
def test_it_bolts_across_one_enemys_steady_fire(later, owner, bolts):
    state, memory, order = driver.Driver(), tanks.Memory(), tanks.Order()
    for turn, shooter in ((10, 1), (10 + later, owner)):
        hit = HitByBullet(0, tanks.Bullet(0, shooter, 1, 30, 0, 0))
        driver.drive(tanks.View(turn, 2, ME, [], [], [hit]), state, memory, order)
    assert (state.gait == "bolt") == bolts
    assert not bolts or abs(state.bolt_heading - 30) == 90
