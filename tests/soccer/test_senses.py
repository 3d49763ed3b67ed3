"""What the rule `vision` gives away, and how well the SDK foresees the rules."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec import structs

from fracas import soccer
from soccer_match import Trained

quick = settings(derandomize=True, deadline=None, max_examples=30)
angles = st.floats(-180, 180)


def scattered(**rules):
    trained = Trained(offside=False, **rules)
    trained.train("play_on")
    places = {"l1": (-50, 0), "l2": (0, 0), "l3": (-10.3, 0), "r1": (50, 1), "r2": (10.3, 1), "r3": (-2, 0)}
    for name, place in {**places, "ball": (5, 5)}.items():
        trained.place(name, *place)
    return trained


@pytest.mark.parametrize(
    ("vision", "teams", "numbers", "rival_x"),
    [
        ("cone", ["theirs", "theirs", "none"], [0, 2, 0], 9.945),
        ("all_round", ["ours"] * 2 + ["theirs"] * 3, [0, 3, 0, 2, 3], 9.945),
        ("full", ["ours"] * 2 + ["theirs"] * 3, [1, 3, 1, 2, 3], 10.3),
    ],
)
def test_vision(vision, teams, numbers, rival_x):
    trained = scattered(vision=vision)
    others = trained.view("l2").others
    assert ([other.team for other in others], [other.number for other in others]) == (teams, numbers)
    assert others[-2].x == pytest.approx(rival_x, abs=1e-3)
    trained.step()
    view = trained.view("l2")
    assert view.looked == view.ball.seen == bool(view.others) == (vision != "cone")


def test_details_fade_evenly_from_20_to_40_metres():
    trained = scattered(vision="all_round")
    trained.place("r2", 24.5, 0)
    clear = 0
    for _ in range(400):
        trained.place("ball", 5 if trained.match.time % 2 else -5, 20)  # Or it would be dropped.
        trained.step()
        clear += trained.view("l2").others[3].number > 0
    assert clear / 400 == pytest.approx(0.775, abs=0.06)


def test_a_coach_sees_and_hears_everyone_in_its_teams_frame():
    trained = scattered(coaches=True)
    trained.step(l1={"signal": 2**40}, l2={"say": "a"}, r1={"say": "b"})
    view = trained.view("r0")
    assert (len(view.others), view.others[0].x, view.ball.y) == (6, 50, -5)
    assert [(event.team, event.number, event.text, event.signal) for event in view.events] == [
        ("theirs", 1, "", 2**31 - 1),
        ("theirs", 2, "a", 0),
        ("ours", 1, "b", 0),
    ]


def test_a_player_hears_one_teammate_by_chance_or_by_choice():
    trained = scattered()

    def heard(listen_to):
        trained.step(l1={"say": "one"}, l3={"say": "three"}, r1={"say": "far"}, l2={"listen_to": listen_to})
        [event] = trained.view("l2").events
        return event.text

    assert {heard(0) for _ in range(20)} == {"one", "three"}
    assert {heard(3) for _ in range(20)} == {"three"}


def obey(trained, name, fill, *arguments):
    order = soccer.Order()
    fill(trained.view(name).me, order, *arguments)
    trained.step(**{name: structs.asdict(order)})


@quick
@given(angles, angles, angles, st.floats(0.5, 1.08), st.floats(0.5, 1))
def test_a_kick_sends_the_ball_as_asked_and_it_rolls_as_foreseen(body, side, aim, distance, speed):
    trained = scattered(vision="full")
    trained.place("r2", 20, 0, body=body)
    trained.place("ball", *soccer.project(20, 0, side, distance), vx=0.3, vy=-0.2)
    ball = trained.view("r2").ball
    assert soccer.can_kick(trained.view("r2").me, ball.x, ball.y)
    obey(trained, "r2", soccer.kick, ball.x, ball.y, ball.vx, ball.vy, aim, speed)
    assume(not trained["r2"].collided)
    trained.place("r2", 20, 20)
    trained.step()
    after = trained.view("r2").ball
    assert (after.x, after.y) == pytest.approx(
        soccer.ball_after(ball.x, ball.y, *soccer.project(0, 0, aim, speed), 2)
    )


@quick
@given(angles, angles, st.floats(0, 1.2))
def test_a_player_meets_a_rolling_ball_about_when_foreseen(body, way, speed):
    trained = scattered(vision="full")
    trained.place("l2", 10, -10, body=body)
    vx, vy = soccer.project(0, 0, way, speed)
    trained.place("ball", 25, -12, vx=vx, vy=vy)
    foreseen, view = None, trained.view("l2")
    while not soccer.can_kick(view.me, view.ball.x, view.ball.y) and view.time < 60:
        cycles, x, y = soccer.interception(view.me, view.ball.x, view.ball.y, view.ball.vx, view.ball.vy)
        foreseen = foreseen or cycles
        obey(trained, "l2", soccer.run_to, x, y, 100)
        view = trained.view("l2")
    assert abs(view.time - foreseen) <= 3
