"""The rules that no recorded trace shows."""

import math
import random

import numpy as np
import pytest

from fracas_games.batch import Batch
from fracas_games.game import find_game
from soccer_match import CODES, Trained

HOMES = {"l1": (-50, 0), "l2": (-20, 12), "l3": (-20, -12), "r1": (50, 0), "r2": (20, 12), "r3": (20, -12)}


def in_play(**settings):
    trained = Trained(**settings)
    for name, place in HOMES.items():
        trained.place(name, *place)
    trained.train("start")
    trained.train("play_on")
    return trained


def kick(power, direction=0):
    return {"action": "kick", "power": power, "direction": direction}


def calls_in(trained, cycles):
    calls = []
    for _ in range(cycles):
        trained.step()
        calls += trained.calls
    return calls


def catch_at_own_goal(trained):
    trained.place("ball", -49, 0, vx=0, vy=0)
    trained.step(l1={"action": "catch"})


def test_a_draw_brings_extra_time_which_refills_capacity_alone():
    trained = in_play(half_cycles=5, extra_half_cycles=3, kick_off_wait=2)
    assert calls_in(trained, 11) == ["half_time", "before_kick_off", "kick_off_r"]
    trained["l2"].stamina, trained["l2"].capacity = 3000, 0
    assert calls_in(trained, 3) == ["time_extended", "before_kick_off", "kick_off_l"]
    assert trained["l2"].stamina == 3000 + 3 * 45
    assert calls_in(trained, 8) == ["time_extended", "before_kick_off", "kick_off_r", "time_up", "time_over"]
    assert (trained.over, trained.match.time) == (True, 16)


def test_a_winner_needs_no_extra_time_and_goals_add_up_over_rounds():
    trained = in_play(half_cycles=5, extra_half_cycles=3, kick_off_wait=2)
    trained.place("ball", 51, 3, vx=2)
    while not trained.over:
        trained.step()
    assert (trained.match.time, trained.view("r2").goals_against) == (10, 1)
    trained.next_round()
    assert (trained.view("l2").goals_for, trained.mode) == (0, "before_kick_off")
    assert [score[:2] for score in trained.batch.scores(0)] == [(1, 1), (0, 0)]


def test_a_goalie_cannot_carry_the_ball_into_the_other_goal():
    trained = in_play()
    catch_at_own_goal(trained)
    trained.step(l1={"action": "move", "x": 54, "y": 0})
    assert trained.calls == ["catch_fault_l"]


def test_a_goalie_may_catch_its_own_kick_only_after_an_opponents():
    for opponent_first, call in ((True, "free_kick_l"), (False, "back_pass_l")):
        trained = in_play()
        trained.place("ball", -49, 0)
        trained.place("r2", -48.3, 0)
        trained.step(r2=kick(0) if opponent_first else {})
        trained.step(l1=kick(0))
        catch_at_own_goal(trained)
        assert trained.calls == ["goalie_catch_ball_l", call]


def test_a_stretched_catch_is_a_matter_of_chance_and_a_fumble_bounces_back():
    held = 0
    for seed in range(60):
        trained = in_play(seed=seed)
        trained["l1"].build.catch_stretch = 1.25
        trained.place("ball", -50 + 1.35, 0, vx=-0.5)  # A quarter of the way in from 1.5 m to 0.9 m.
        trained.step(l1={"action": "catch"})
        held += trained.mode == "goalie_catch_ball_l"
        assert trained["ball"].vx == pytest.approx(0 if trained.match.holder == 0 else 0.47)
    assert 6 <= held <= 26


def test_two_deliberate_fouls_from_behind_send_a_player_off():
    trained = in_play(foul_chance=1.0)
    for cards in (["yellow_card_l_2"], ["yellow_card_l_2", "red_card_l_2"]):
        trained.train("play_on")
        trained.place("r2", 10.66, 5, body=0, vx=0, vy=0, fouled=0)
        trained.step(r2={"action": "dash"})
        trained.place("l2", 10, 5)
        trained.place("ball", 11.05, 5)
        trained.step(l2={"action": "tackle", "foul": True})
        assert trained.calls == ["foul_charge_l", *cards]
    assert trained.batch.seats["asked"][0].tolist() == [True, False, True, True, True, True]


def test_a_foul_in_the_own_penalty_area_gives_an_indirect_free_kick():
    trained = in_play(foul_chance=1.0)
    for name, x in (("l2", -41), ("ball", -40.4), ("r2", -39.8)):
        trained.place(name, x, 5)
    trained.step(l2={"action": "tackle", "foul": True})
    calls_in(trained, 26)
    assert math.dist((trained["l2"].x, trained["l2"].y), (-41, 5)) == pytest.approx(5.8, abs=1e-4)
    assert calls_in(trained, 4) == ["indirect_free_kick_r"]


def test_the_hardest_touch_of_a_cycle_counts_and_an_untouched_ball_is_dropped():
    for powers, call in (((60, 20), "kick_in_r"), ((20, 60), "kick_in_l"), ((), "drop_ball")):
        trained = in_play()
        trained.place("ball", 0, 33.5, vy=1)
        trained.place("l2", -0.6, 33.5, body=90)
        trained.place("r2", 0.6, 33.5, body=90)
        trained.step(**dict(zip(("l2", "r2"), map(kick, powers), strict=False)))
        assert trained.calls[0] == call


def test_an_offside_in_the_goal_area_is_taken_from_its_corner():
    trained = in_play()
    for name, x, y in (("l2", 47.4, 3), ("ball", 48, 3), ("l3", 51, 3.5)):
        trained.place(name, x, y)
    trained.step(l2=kick(40))
    trained.step(l3=kick(40))
    assert (trained.mode, trained["ball"].x, trained["ball"].y) == ("offside_l", 47, 9.16)


def test_nobody_is_cleared_through_the_fence():
    for angle in range(0, 360, 15):
        trained = in_play()
        trained.place("ball", 51.5, 33)
        trained.place("r2", 51.5 + math.cos(math.radians(angle)), 33 + math.sin(math.radians(angle)))
        trained.train("corner_kick_l")
        trained.step()
        assert math.dist((trained["r2"].x, trained["r2"].y), (51.5, 33)) > 9.449
        assert (abs(trained["r2"].x) <= 57.5, abs(trained["r2"].y) <= 39) == (True, True)


def test_types_are_drawn_within_their_ranges_and_used_once_each():
    trained = Trained(mixed_types=True, coaches=True, kick_off_wait=3)
    types = trained.view("r2").types
    assert (len(types), types[0].decay, types[0].stamina_gain) == (18, 0.4, 45)
    assert len({one.dash_rate for one in types}) > 12
    for one in types:
        assert 0.75 <= 100 * one.dash_rate * one.effort_max / (1 - one.decay) <= 1.05
        assert one.inertia == pytest.approx(5 + 25 * (one.decay - 0.4))
    trained.step(l0={"substitute": 2, "player_type": 1})
    assert [(event.team, event.type) for name in ("l1", "r1") for event in trained.view(name).events] == [
        ("ours", 1),
        ("theirs", -1),
    ]
    trained.step(l0={"substitute": 3, "player_type": 1})
    trained.step()
    assert [trained.view(name).me.type for name in HOMES] == [0, 1, 2, 0, 1, 2]
    assert (trained.view("l3").me.decay, trained.view("l3").types) == (types[2].decay, [])


def test_a_coach_has_three_substitutions_and_speaks_only_while_play_is_stopped():
    trained = in_play(coaches=True)
    trained.step(l0={"substitute": 2, "player_type": 9, "say": "press"})
    assert (trained["l2"].type, trained.view("l2").events) == (0, [])
    trained.train("free_kick_r")
    for wanted in (5, 6, 18, -1, 7, 8):
        trained["l2"].stamina = 100
        trained.step(l0={"substitute": 2, "player_type": wanted, "say": "press"})
        assert (trained["l2"].stamina == 8000) == (wanted in (5, 6, 7))
    assert [(event.kind, event.text) for event in trained.view("l3").events] == [("advice", "press")]
    assert trained.view("r3").events == []


def test_a_late_seat_does_nothing():
    trained = in_play()
    trained.step(l2={"action": "dash", "power": 100, "turn_neck": 10, "say": "go", "signal": 1})
    for place in range(6):
        trained.batch.skip(place)
    trained.batch.advance()
    view = trained.view("l2")
    assert (view.me.did, view.me.neck, view.events) == ("none", 10, [])


def test_noise_has_its_stated_size_and_follows_the_seed():
    def outcome(seed):
        trained = in_play(seed=seed, noise=1.0)
        trained.place("ball", 0, 0, vx=2)
        trained.step(l2={"action": "dash", "power": 100}, l3={"action": "turn", "direction": 100})
        slips = math.hypot(trained["ball"].x - 2, trained["ball"].y), abs(trained["l3"].body - 100)
        return (*slips, math.hypot(trained["l2"].x + 19.4, trained["l2"].y - 12))

    shares = np.array([outcome(seed) for seed in range(100)]) / (0.1, 10, 0.06)
    assert shares.max(axis=0) == pytest.approx([0.96] * 3, abs=0.04)
    assert shares.mean(axis=0) == pytest.approx([0.5] * 3, abs=0.1)
    assert outcome(1) == outcome(1)


@pytest.mark.parametrize(("keepers", "takers"), [(1, 1), (5, 4), (11, 11)])
def test_keepaway_seats_any_numbers_and_scores_by_the_clock(keepers, takers):
    game = find_game("keepaway")
    batch = Batch(game, game.make_rules({"keepers": keepers, "takers": takers, "episode_cycles": 300}), 2)
    slot = batch.open(1, range(keepers + takers))
    places = batch.observe(batch.advance()[0]).records["view"]["me"]
    assert (np.abs(places["x"][:keepers]) <= 1).sum() == max(keepers - 3, 0)
    assert (places["x"][keepers:] >= 7).all()  # The takers' frame is turned round.
    while not len(batch.advance()[1]):
        batch.matches["waiting"] = 0
    assert [(*score[:2], score.stats["mean_seconds"]) for score in batch.scores(slot)] == [
        (75, 1, 30),
        (25, 0, 30),
    ]


def wild_order(chance, trained, name):
    """Mostly after the ball, and often absurd."""
    me, ball = trained[name], trained["ball"]
    bearing = (math.degrees(math.atan2(ball.y - me.y, ball.x - me.x)) - me.body + 180) % 360 - 180
    if chance.random() < 0.15:
        fields = ("power", "direction", "x", "y", "right_power", "turn_neck", "move_focus", "turn_focus")
        order = {field: chance.choice([0, 1e-300, -1e308, 1e308, 50, -52.44, 7.07]) for field in fields}
        order |= {field: chance.choice([1, 2, -(2**63), 2**63 - 1]) for field in ("signal", "substitute")}
        return order | {
            "action": chance.choice(["dash", "turn", "move", "catch"]),
            "player_type": chance.randrange(20),
        }
    if math.dist((me.x, me.y), (ball.x, ball.y)) < 1.1:
        action = chance.choice(["kick", "kick", "kick", "tackle", "catch"])
        return {
            "action": action,
            "power": 100,
            "direction": chance.uniform(-60, 60),
            "foul": chance.random() < 0.5,
        }
    return {"action": "turn" if abs(bearing) > 20 else "dash", "power": 100, "direction": bearing}


@pytest.mark.parametrize("seed", range(2))
def test_wild_play_ends_on_time_with_everyone_in_bounds(seed):
    trained = Trained(seed, noise=1.0, coaches=True, half_cycles=500, kick_off_wait=5)
    chance, modes = random.Random(seed), set()
    while not trained.over:
        trained.step(**{name: wild_order(chance, trained, name) for name in trained.names})
        modes.add(trained.match.mode)
        players = trained.match.members[:6]
        assert (np.abs(players["x"]) < 59).all()
        assert (np.abs(players["y"]) < 41).all()
        assert math.hypot(trained["ball"].x, trained["ball"].y) < 70
        assert (players["stamina"] >= 0).all()
    assert trained.match.time in (1000, 1001)
    assert len(modes - {CODES["before_kick_off"], CODES["time_over"]}) >= 3
