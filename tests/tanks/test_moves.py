"""The SDK's geometry, and its moves as the real rules carry them out."""

import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fracas import tanks
from fracas.tanks.moves import make_moves, track_moves
from fracas_games.batch import Batch
from fracas_games.game import find_game
from fracas_protocol.layout import dtype
from fracas_protocol.records import writer
from fracas_protocol.tanks import DECLARATION, HitRobot, HitWall

repeatable = settings(max_examples=40, derandomize=True, deadline=None, database=None)
angles = st.floats(-720, 720)
headings = st.floats(0, 360, exclude_max=True)
pack_order = writer(DECLARATION.layout.order, "seat", "tick", "order")


def apart(one, other):
    return abs(math.remainder(one - other, 360))


class Tank:
    """In the middle of a large field, with a tank that does nothing at `rival`."""

    def __init__(self, heading=0, x=2500, y=2500, rival=(100, 100)):
        game = find_game("tanks")
        self.batch = Batch(game, game.make_rules({"width": 5000, "height": 5000}), 2)
        self.batch.open(0, [0, 1])
        self.batch.advance()
        for tank, (left, up) in zip(self.batch.state.tanks[0], [(x, y), rival], strict=True):
            tank["x"], tank["y"], tank["left"], tank["bottom"] = left, up, left - 18, up - 18
            tank["body"] = tank["gun"] = tank["radar"] = math.radians(heading)
        self.state = self.batch.state.tanks[0, 0]
        self.memory = tanks.Memory()
        self.moves = self.memory.moves
        self.sense()

    def sense(self):
        records, (_, _, rows) = self.batch.observe(np.array([0]))
        kinds, codes = rows["kind"], DECLARATION.codes
        events = [HitWall(0) for _ in rows[kinds == codes["hit_wall"]]]
        events += [HitRobot(1, 0, 0, bool(row["at_fault"])) for row in rows[kinds == codes["hit_robot"]]]
        self.me = tanks.Me(*records[0]["view"]["me"].item())
        self.view = tanks.View(0, 1, self.me, [], [], events)
        track_moves(self.view, self.memory, tanks.Order())

    def step(self, ticks=1, **fields):
        for _ in range(ticks):
            order, tick = tanks.Order(**fields), self.batch.matches["tick"][0]
            make_moves(self.view, self.memory, order)
            packed = bytearray(pack_order(0, tick, order) + pack_order(1, tick, tanks.Order()))
            self.batch.submit(np.arange(2), np.frombuffer(packed, dtype(DECLARATION.layout.order)))
            self.batch.advance()
            self.sense()

    def finish(self):
        """Play until it is at rest, and give its speed in each tick."""
        speeds = []
        while not tanks.is_idle(self.memory) or self.me.speed != 0:
            assert len(speeds) < 400, "it never comes to rest"
            self.step()
            speeds.append(self.me.speed)
        return speeds


@repeatable
@given(angles)
@example(180)
@example(-180)
def test_angles_keep_their_direction(angle):
    assert -180 <= tanks.relative(angle) <= 180
    assert 0 <= tanks.absolute(angle) <= 360
    assert apart(tanks.relative(angle), angle) < 1e-9
    assert apart(tanks.absolute(angle), angle) < 1e-9


@repeatable
@given(headings, st.floats(1, 1000))
def test_heading_and_distance_undo_a_projection(heading, distance):
    me = tanks.Me(100, 200, 0, 0, 0, 0, 0, 100)
    x, y = tanks.project(me.x, me.y, heading, distance)
    assert apart(tanks.heading_to(me, x, y), heading) < 1e-6
    assert tanks.distance_to(me, x, y) == pytest.approx(distance)


def test_bearings_are_clockwise_from_the_body():
    me = tanks.Me(100, 200, heading=60, speed=0, gun_heading=350, radar_heading=120, gun_heat=0, energy=100)
    assert tanks.position_of(me, tanks.Scan(1, 30, 50, 0, 0, 100)) == pytest.approx((150, 200))
    assert (tanks.gun_bearing(me, 30), tanks.radar_bearing(me, 30)) == (100, -30)


def test_the_helpers_agree_with_the_rules():
    tank = Tank()
    tank.state["heat"], tank.state["speed"] = 0, -6
    tank.step(fire=2, turn=90)
    assert tank.me.heading == pytest.approx(tanks.turn_limit(-6))
    assert tank.batch.state.bullets[0, 0]["y"] == 2500 + tanks.bullet_speed(2)


def test_a_drive_of_100_speeds_up_and_brakes_in_time():
    tank = Tank()
    tanks.drive(tank.memory, 100)
    assert tank.finish() == [1, 2, 3, 4, 5, 6, 7, *[8] * 7, 7, 5, 3, 1, 0]
    assert (tank.me.x, tank.me.y) == (2500, 2600)


@repeatable
@given(st.floats(-500, 500), st.floats(2, 8), headings)
def test_a_drive_ends_at_its_distance(distance, top_speed, heading):
    tank = Tank(heading)
    tank.moves.top_speed = top_speed
    tanks.drive(tank.memory, distance)
    assert all(abs(speed) <= top_speed for speed in tank.finish())
    assert (tank.me.x, tank.me.y) == pytest.approx(tanks.project(2500, 2500, heading, distance), abs=1e-6)


@pytest.mark.parametrize(
    ("ticks", "speeds"),
    [
        (8, [6, 4, 2, 0]),  # It comes to rest at the end of a tick, which ends the drive.
        (7, [5, 3, 1, -0.5, -1.5, -2.5, -3.25, -1.25, 0]),  # It never does, and so comes back.
    ],
)
def test_a_stop_at_speed_overshoots_as_in_robocode(ticks, speeds):
    tank = Tank()
    tanks.drive(tank.memory, 1000)
    tank.step(ticks)
    tanks.stop(tank.memory)
    assert tank.finish() == speeds


def test_a_speed_set_in_the_order_wins_and_is_not_driven_back():
    tank = Tank()
    tanks.drive(tank.memory, 3)
    tank.step(2)
    tank.step(5, speed=8)
    assert tank.finish() == [5, 3, 1, 0]


@pytest.mark.parametrize(("place", "end"), [({"y": 4900}, 4982), ({"rival": (2500, 2600)}, 2560)])
def test_a_wall_or_a_ram_ends_a_drive(place, end):
    tank = Tank(**place)
    tanks.drive(tank.memory, 1000)
    tank.finish()
    assert tank.me.y == end
    assert tank.view.events


def test_running_out_of_energy_ends_the_drive_and_the_turn_but_not_the_guns():
    tank = Tank()
    tank.state["energy"], tank.state["heat"] = 1, 0
    for move in (tanks.drive, tanks.turn, tanks.turn_gun):
        move(tank.memory, 100)
    tank.step(fire=1)
    tank.finish()
    assert (tank.me.y, tank.me.heading, tank.me.gun_heading) == pytest.approx((2500, 0, 100))


@repeatable
@given(angles, angles, angles, st.booleans(), st.booleans(), st.sampled_from([0, 300]))
def test_turns_add_up_unless_steadied(body, gun, radar, steady_gun, steady_radar, distance):
    tank = Tank()
    tank.moves.steady_gun, tank.moves.steady_radar = steady_gun, steady_radar
    tanks.drive(tank.memory, distance)
    tanks.turn(tank.memory, body)
    tanks.turn_gun(tank.memory, gun)
    tanks.turn_radar(tank.memory, radar)
    tank.finish()
    gun += 0 if steady_gun else body
    radar += 0 if steady_radar else gun
    assert apart(tank.me.heading, body) < 0.01
    assert apart(tank.me.gun_heading, gun) < 0.01
    assert apart(tank.me.radar_heading, radar) < 0.01


def test_a_steady_gun_and_radar_never_waver_even_in_a_ram():
    tank = Tank(rival=(2530, 2560))
    tank.moves.steady_gun = tank.moves.steady_radar = True
    tanks.drive(tank.memory, 100)
    tanks.turn(tank.memory, 200)
    while not tanks.is_idle(tank.memory):
        tank.step()
        assert max(apart(tank.me.gun_heading, 0), apart(tank.me.radar_heading, 0)) < 1e-9
    assert tank.me.energy < 100


@repeatable
@given(headings, st.sampled_from([0, 90, 180, 270]))
@example(90, 180)
@example(180, 270)
@example(270, 0)
def test_face_goes_the_short_way_and_ends_exactly_on_the_compass(start, heading):
    tank = Tank(start)
    tanks.face(tank.memory, tank.me, heading)
    assert len(tank.finish()) <= math.ceil(apart(start, heading) / 10)
    assert tank.me.heading == heading or apart(start, heading) < 1e-9


def test_a_new_round_clears_the_moves_and_keeps_the_settings():
    tank = Tank()
    assert tank.memory.new_round
    tank.moves.top_speed, tank.moves.steady_gun = 5, True
    for move in (tanks.drive, tanks.turn, tanks.turn_gun, tanks.turn_radar):
        move(tank.memory, 1000)
    tank.step(3)
    assert not tank.memory.new_round
    tank.memory.round += 1
    tank.step()
    assert tank.memory.new_round
    assert tanks.is_idle(tank.memory)
    assert (tank.moves.top_speed, tank.moves.steady_gun) == (5, True)
