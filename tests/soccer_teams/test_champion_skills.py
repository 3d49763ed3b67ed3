"""The champion's belief and skills, as plain Python against the real rules, with noise and the view cone."""

import math
from statistics import fmean

import pytest
from msgspec import structs

from fracas import soccer
from fracas_bots.soccer.champion import moves
from fracas_bots.soccer.champion.ball import put
from fracas_bots.soccer.champion.figures import fix, set_motion
from fracas_bots.soccer.champion.mind import PASS, Player
from fracas_bots.soccer.champion.reach import survival
from fracas_bots.soccer.champion.talk import hear, speak
from fracas_bots.soccer.champion.team import bot
from fracas_protocol.messages import Start
from soccer_match import Trained


def member(number):
    player, rules = Player(), {"team_size": 3}
    player.begin(Start(1, "drill", "soccer", 0, ["us", "them"], 1, 1, 0, rules, "player", number))
    return player


class Drill:
    """The left team's players that are placed play as the champion. All others stand still."""

    def __init__(self, ball, seed=1, **places):
        self.match = Trained(seed, noise=1.0)
        self.players = {name: member(int(name[1:])) for name in places if name[0] == "l"}
        for name, player in self.players.items():
            self.think(name, player)  # It is shown the player types.
        self.match.train("start")
        self.match.train("play_on")
        for name, (x, y, body) in places.items():
            self.match.place(name, x, y, body=body)
        self.match.place("ball", **dict(zip(("x", "y", "vx", "vy"), ball, strict=True)))
        self.ball = self.match["ball"]
        for player in self.players.values():
            put(player.mind.ball, ball, 1.0, 1.0)

    def think(self, name, player):
        view, order = self.match.view(name), soccer.Order()
        for stage in bot.stages:
            stage(view, player, order)
        return structs.asdict(order)

    def step(self):
        self.match.step(**{name: self.think(name, player) for name, player in self.players.items()})

    def until(self, condition, cycles):
        for _ in range(cycles):
            self.step()
            if condition():
                return True
        return False

    def gap(self, name):
        return math.hypot(self.ball.x - self.match[name].x, self.ball.y - self.match[name].y)


def test_the_filter_knows_a_far_ball_better_than_a_sighting_does():
    filtered, sighted = [], []
    for seed in range(4):
        drill = Drill((18.0, -6.0, 0.3, 0.9), seed, l1=(-1.0, 0.0, 0.0))
        for cycle in range(12):
            seen, x, y = drill.match.view("l1").ball, drill.ball.x, drill.ball.y
            drill.step()
            if cycle > 3 and seen.seen:
                believed = drill.players["l1"].mind.ball
                filtered.append(math.hypot(believed.x - x, believed.y - y))
                sighted.append(math.hypot(seen.x - x, seen.y - y))
    assert fmean(filtered) < 0.8 * fmean(sighted)


@pytest.mark.parametrize("bearing", [-40.0, -10.0, 25.0, 55.0])
def test_a_stride_turns_and_runs_at_once(bearing):
    match, order = Trained(), soccer.Order()
    match.train("play_on")
    match.place("l2", 10.0, 10.0, body=0.0, vx=0.4)
    moves.stride(match.view("l2").me, member(2).mind, order, bearing, 100.0)
    match.step(l2=structs.asdict(order))
    assert match["l2"].body == pytest.approx(bearing, abs=3)
    assert match["l2"].x > 10.7


@pytest.mark.parametrize("ball", [(15.0, -5.0, -1.2, 1.0), (2.0, 3.0, 1.3, 0.2), (-12.0, 1.0, 2.2, 0.3)])
def test_it_intercepts_as_soon_as_the_ball_allows(ball):
    drill = Drill(ball, l2=(0.0, 0.0, 0.0))
    soonest = soccer.interception(drill.match.view("l2").me, *ball)[0]
    assert drill.until(lambda: drill.gap("l2") < 1.085, soonest + 2)


def test_a_rival_in_the_lane_spoils_a_pass_and_one_beside_it_does_not():
    mind = member(2).mind
    chances = []
    for aside in (0.5, 4.5, 9.0):
        fix(mind.rivals[1], 10.0, aside, 0.2)
        set_motion(mind.rivals[1], 0.0, 0.0, 180.0)
        chances.append(survival(mind, (0.0, 0.0, 2.5, 0.0), 7, 1.2)[0])
    assert chances[0] < 0.05 < chances[1] < 0.99 < chances[2]


def test_it_sets_a_long_shot_up_to_reach_full_speed():
    drill = Drill((34.2, 0.0, 0.0, 0.0), l2=(35.0, 0.0, 0.0), r1=(51.0, 6.0, 180.0))
    assert drill.until(lambda: math.hypot(drill.ball.vx, drill.ball.vy) > 2.5, 14)
    assert drill.until(lambda: drill.match.mode == "goal_l", 12)


def test_it_dribbles_at_pace():
    drill = Drill((-19.4, 0.3, 0.0, 0.0), l2=(-20.0, 0.0, 0.0))
    assert drill.until(lambda: drill.ball.x > 0, 30)
    assert drill.gap("l2") < 3


def test_the_goalie_stops_a_hard_shot_that_is_not_at_it():
    for side in (-1, 1):
        drill = Drill((-32.0, 0.0, -2.7, 0.45 * side), l1=(-49.0, 0.0, 80.0))
        assert drill.until(lambda drill=drill: drill.gap("l1") < 1.3, 12)
        assert not drill.until(lambda drill=drill: drill.match.mode == "goal_r", 8)


def test_a_called_pass_tells_where_the_ball_is_going_and_for_whom():
    passer, listener, order = member(2).mind, member(3).mind, soccer.Order(action="kick")
    put(passer.ball, (-31.3, 20.1, 0.4, 0.0), 0.0, 0.0)
    passer.ball.push_x, passer.ball.push_y, passer.plan.kind, passer.plan.receiver = 1.5, -2.0, PASS, 2
    speak(Trained().view("l2"), passer, order)
    assert 0 < order.signal < 2**31
    hear(listener, 1, order.signal)
    assert (listener.ball.x, listener.ball.y) == pytest.approx((-31.3, 20.1), abs=0.25)
    assert (listener.ball.vx, listener.ball.vy) == pytest.approx((1.9, -2.0), abs=0.05)
    assert listener.receiver == listener.me
