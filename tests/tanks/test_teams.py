"""Teams, droids and signals."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas_bots.tanks import spinbot, squad
from fracas_bots.training.contest import Contest
from fracas_games.batch import Batch
from fracas_protocol.errors import FracasError
from support import fracas, fracas_json
from tanks_match import GAME, Match

FIRE = {"fire": 3}


def lined_up(teams, *places, **rules):
    """Each place is (x, y), and every gun points north."""
    match = Match(teams.count(",") + 1, teams=teams, **rules)
    for seat, (x, y) in enumerate(places):
        match.put(seat, x, y)
    return match


def shoot(match, seat):
    match.tanks[seat]["heat"] = 0
    match.step(*[{}] * seat, FIRE)
    while len(match.view(seat)["bullets"]) and not match.over:
        match.step()


def test_a_leader_starts_with_200_and_a_lone_tank_with_100():
    match = Match(3, teams="3, 1", team_size=2)
    assert [tuple(seat) for seat in match.batch.seating] == [
        (0, "leader", 1),
        (0, "tank", 2),
        (0, "tank", 3),
        (1, "tank", 1),
        (2, "leader", 1),
        (2, "tank", 2),
    ]
    assert match.tanks["energy"].tolist() == [200, 100, 100, 100, 200, 100]
    assert [(match.view(seat)["others"], match.view(seat)["mates"]) for seat in (0, 3)] == [(5, 2), (5, 0)]


def test_a_droid_gains_20_once_and_is_blind_for_that_round():
    match = lined_up("2,1", (100, 100), (300, 100), (300, 300))
    match.step({}, {"droid": True, "rescan": True}, {})
    match.step({"droid": True}, {"droid": True, "rescan": True}, {})
    assert match.tanks["energy"].tolist() == [200, 120, 100]
    assert not len(match.view(1)["scans"])
    match.next_round()
    match.put(1, 300, 100), match.put(2, 300, 300), match.put(0, 100, 100)
    match.step({}, {"rescan": True})
    assert match.tanks["energy"][1] == 100
    assert match.view(1)["scans"][["player", "number"]].tolist() == [(1, 1)]


def test_a_signal_reaches_living_teammates_once_and_no_rival():
    match = Match(2, teams="2,3")
    match.step({}, {}, {}, {"signal": 2**40, "signal_x": 1.5, "signal_y": -2})
    assert [match.kinds(seat) for seat in range(5)] == [[], [], ["message"], [], ["message"]]
    assert match.view(4)["events"][["number", "signal", "x", "y"]].tolist() == [(2, 2**31 - 1, 1.5, -2)]
    match.submit({}, {}, {}, None, {})
    match.batch.skip(match.places[3])
    match.advance()
    assert match.kinds(4) == []


def test_a_round_worked_by_hand():
    match = lined_up("3,2", (100, 100), (100, 200), (300, 100), (300, 200), (500, 200))
    shoot(match, 0)  # Its own number 2.
    assert match.view(1)["events"]["bullet"][["owner", "number"]].tolist() == [(0, 1)]
    assert match.batch.scores(match.slot)[0].score == 0
    shoot(match, 2)  # The rival leader, for 16.
    match.tanks[3]["energy"] = 10
    match.put(1, 300, 150)
    shoot(match, 1)  # The last 10, and a bonus on all 26.
    assert match.kinds(4) == ["robot_death"]
    assert match.tanks["energy"][4] == 70
    assert not match.over
    match.tanks[4]["energy"] = 5
    match.put(1, 500, 150)
    shoot(match, 1)
    assert match.over
    assert all("win" in match.kinds(seat) for seat in range(3))
    won, lost = match.batch.scores(match.slot)
    expected = {"survival": 6 * 50, "last_survivor": 3 * 20, "bullet_damage": 31, "bullet_bonus": 0.2 * 31}
    assert {part: won.stats[part] for part in expected} == pytest.approx(expected)
    assert (won.wins, won.stats["firsts"], won.stats["shots"], won.stats["hits"]) == (1, 1, 4, 3)
    assert (lost.score, lost.wins, lost.stats["seconds"]) == (0, 0, 1)


def test_ramming_a_teammate_hurts_both_and_scores_nothing():
    match = lined_up("2,1", (100, 100), (100, 136.5), (500, 500))
    match.step({"speed": 8})
    assert match.view(0)["events"][["player", "number"]].tolist() == [(0, 2)]
    assert match.tanks["energy"].tolist() == [199.4, 99.4, 100]
    assert match.batch.scores(match.slot)[0].score == 0


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 6), min_size=2, max_size=4), st.integers(0, 1000))
def test_every_round_has_one_winning_team_or_a_draw(sizes, seed):
    rules = {"teams": ",".join(map(str, sizes))}
    players = Contest([squad.bot] * len(sizes), [seed], 2, rules).play()[0].players
    firsts, wins = sum(one.stats["firsts"] for one in players), sum(one.wins for one in players)
    assert firsts == 2 if wins == 2 else firsts > 2
    assert all(sum(one.stats[place] for place in ("firsts", "seconds", "thirds")) <= 2 for one in players)


def test_a_squad_with_droids_beats_as_many_spinbots():
    ours, theirs = Contest([squad.bot, spinbot.bot], [7], 30, {"team_size": 5}).play()[0].players
    assert ours.wins > 2 * theirs.wins


@pytest.mark.parametrize(
    ("rules", "players", "complaint"),
    [
        ({"team_size": 11}, 3, "32 tanks at most, and these teams have 33"),
        ({"teams": "2,2,2"}, 2, "lists 3 teams for 2 bots"),
        ({"teams": "2;2"}, 2, "teams"),
        ({"teams": "0,1"}, 2, "teams"),
    ],
)
def test_impossible_teams_are_refused(rules, players, complaint):
    with pytest.raises(FracasError, match=complaint):
        Batch(GAME, GAME.make_rules(rules), players)


@pytest.fixture
def trio(tmp_path):
    (tmp_path / "trio").mkdir()
    run = "python -m fracas fracas_bots.tanks.squad:bot"
    (tmp_path / "trio" / "bot.toml").write_text(f'run = "{run}"\nteam_size = 3\n')
    return tmp_path / "trio"


def test_a_bot_brings_its_own_team_to_a_match_that_verifies(trio):
    replay = trio / "match.fracas"
    result = fracas_json(
        "match", "tanks", "sitting-duck", trio, "--rounds", 1, "--seed", 1, "--replay", replay
    )
    assert [player["stats"]["last_survivor"] for player in result["players"]] == [0, 30]
    assert fracas_json("replay", "verify", replay)["ok"]


def test_an_event_whose_teams_could_overfill_a_match_is_refused_at_once(trio):
    event = trio.parent / "cup.toml"
    event.write_text(
        'name = "Cup"\ngame = "tanks"\nformat = "melee"\nbots = ["./trio", "walls", "crazy"]\n'
        "[rules]\nteam_size = 15\n"
    )
    done = fracas("tournament", "run", event, "--data", trio.parent / "data", code=2)
    assert "these teams have 33" in done.stderr
