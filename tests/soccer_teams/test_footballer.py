"""The world model and the skills, as plain Python against the real rules, with noise and the view cone."""

import math

import pytest
from msgspec import structs

from fracas import soccer
from fracas_bots.soccer import skills
from fracas_bots.soccer.calls import call_pass, hear
from fracas_bots.soccer.kicks import Kick, safety
from fracas_bots.soccer.player import Mind
from fracas_bots.soccer.race import Race, offside_line, run_race
from fracas_bots.soccer.world import LOST, World, expect, observe, place
from soccer_match import Trained


class Drill:
    """l2 stands on the centre spot, facing +x."""

    def __init__(self, **ball):
        self.match, self.world = Trained(noise=1.0), World()
        self.match.train("play_on")
        self.match.place("l2", 0.0, 0.0, body=0.0)
        self.match.place("ball", **ball)
        self.ball = self.match["ball"]

    def run(self, cycles, tactic=lambda me, order: None):
        for _ in range(cycles):
            view, order = self.match.view("l2"), soccer.Order()
            observe(view, self.world, 2)
            if self.world.ball.age < LOST:
                tactic(view.me, order)
                skills.watch(view.me, self.world, order, 0.0)
            expect(view.me, self.world, order)
            self.match.step(l2=structs.asdict(order))

    def chase_then(self, skill):
        def tactic(me, order):
            if skills.has_ball(me, self.world.ball):
                skill(me, order)
            else:
                skills.intercept(me, self.world.ball, order, 100.0)

        return tactic

    @property
    def gap(self):
        return math.hypot(self.ball.x - self.match["l2"].x, self.ball.y - self.match["l2"].y)


def test_a_ball_that_is_not_where_it_was_is_lost():
    drill = Drill(x=10.0, y=0.0)
    drill.run(4)
    assert (drill.world.ball.x, drill.world.ball.y) == pytest.approx((10, 0), abs=0.6)
    drill.match.place("ball", -20.0, 0.0)
    drill.run(3)
    assert drill.world.ball.age == LOST


def test_a_player_too_far_off_for_its_number_gets_one_track():
    drill = Drill(x=10.0, y=0.0)
    drill.match.place("r2", 48.0, 5.0)
    drill.run(12)
    assert [round(rival.x / 10) for rival in drill.world.rivals if rival.age < LOST] == [5]


def test_it_stops_a_ball_that_would_pass_by_and_holds_it():
    drill = Drill(x=15.0, y=3.0, vx=-2.0)
    drill.run(30, drill.chase_then(lambda me, order: skills.hold(me, drill.world, order)))
    assert drill.gap < 1
    assert drill.ball.x > -5


@pytest.mark.parametrize("target", [(20, 0), (0, -15), (-18, 9)])
def test_a_pass_goes_where_it_is_meant_to(target):
    drill, sent, misses = Drill(x=0.7, y=0.2), [], []

    def tactic(me, order):
        if not any(sent):
            sent.append(skills.pass_to(me, drill.world.ball, order, *target, 1.0))

    for _ in range(25):
        drill.run(1, tactic)
        misses.append(math.dist((drill.ball.x, drill.ball.y), target))
    assert min(misses) < 2


def test_it_turns_and_dribbles_at_a_run():
    drill = Drill(x=0.7, y=0.0)
    down = drill.chase_then(lambda me, order: skills.dribble(me, drill.world.ball, order, me.x, me.y + 4))
    drill.run(40, down)
    assert drill.ball.y > 22
    assert drill.gap < 2.5


def test_the_race_goes_to_whoever_the_ball_is_rolling_towards():
    world, race = World(), Race()
    place(world.mates[1], 15.0, 0.0, 0.0, 0.0)
    place(world.rivals[3], -6.0, 0.0, 0.0, 0.0)
    for speed, ours in ((2.0, True), (0.0, False)):
        place(world.ball, 0.0, 0.0, speed, 0.0)
        run_race(world, race, 2)
        assert race.ours is ours


def test_the_offside_line_is_the_same_whether_or_not_the_goalie_is_seen():
    world = World()
    place(world.rivals[4], 20.0, 3.0, 0.0, 0.0)
    place(world.rivals[5], 24.0, -9.0, 0.0, 0.0)
    assert offside_line(world) == 24
    place(world.rivals[7], 49.0, 0.0, 0.0, 0.0)
    assert offside_line(world) == 24


def test_a_lane_is_safer_the_farther_the_rival_is_from_it():
    world, chances = World(), []
    for aside in (0.0, 4.0, 12.0):
        place(world.rivals[2], 10.0, aside, 0.0, 0.0)
        chances.append(safety(world, 20.0, 0.0, 2.5, 10, 0.0))
    assert 0 == chances[0] < chances[1] < chances[2]


def test_a_called_pass_tells_its_receiver_where_the_ball_is_going():
    order, receiver, other = soccer.Order(), Mind(number=11), Mind(number=4)
    call_pass(Kick(x=-50.0, y=0.0, speed=2.0, receiver=11), order)
    for mind in (receiver, other):
        hear(order.signal, mind)
    assert order.signal < 2**31
    assert receiver.called
    assert not other.called
    assert (receiver.world.ball.vx, receiver.world.ball.vy) == pytest.approx((-1.88, 0))
