"""Who plays whom, and who wins, in each format."""

import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas_protocol.errors import FracasError
from fracas_server.specs import MatchSpec
from fracas_server.tournaments.formats import STAGES, count_matches, make_draw
from fracas_server.tournaments.ledger import PLACE, Ledger, places
from fracas_server.tournaments.standings import Table
from made_up import event_of, result_of


def play(entrants, scores=lambda players: [-player for player in players], outcomes=None, **keys):
    """By default the earlier entry wins. Gives the stages, the fixtures and the table."""
    event, entries = event_of(entrants, **keys)
    draw = make_draw(event, len(entries), 7)
    ledger, stages, fixtures = Ledger(draw.seats), [], []
    for stage in STAGES[event.format](draw, ledger):
        new, rows = list(stage.fixtures()), []
        for fixture in new:
            spec = MatchSpec("", "tanks", [entries[player] for player in fixture.players], 1, 0)
            result = result_of(spec, scores(fixture.players), outcomes and outcomes(fixture.players))
            rows.append(places(fixture, result.players))
        ledger.apply(ledger.pages_with(np.array([one.number for one in new]), np.array(rows, PLACE)))
        stages.append(stage)
        fixtures += new
    assert [fixture.number for fixture in fixtures] == list(range(len(fixtures)))
    assert len(fixtures) <= count_matches(draw)
    return stages, fixtures, Table(draw, [entry.name for entry in entries], ledger)


def by_chance(seed):
    dice = random.Random(seed)
    return lambda players: [dice.randrange(3) for _ in players]


def ranks(table):
    return [(row.rank, row.name) for row in table.standings]


@settings(max_examples=30)
@given(st.integers(2, 13), st.integers(1, 5))
def test_a_round_robin_gives_every_pair_its_repeats_with_seats_swapped(entrants, repeats):
    _, fixtures, _ = play(entrants, repeats=repeats)
    met = Counter(frozenset(fixture.players) for fixture in fixtures)
    assert len(met) == math.comb(entrants, 2)
    assert set(met.values()) == {repeats}
    for before, fixture in itertools.pairwise(fixtures):
        if fixture.turn:
            assert fixture.players == before.players[::-1]


@pytest.mark.parametrize("entrants", [8, 9])
def test_a_round_robin_keeps_everyone_at_work_and_shares_out_the_first_seat(entrants):
    _, fixtures, _ = play(entrants, repeats=1)
    for start in range(0, len(fixtures), 4):
        assert len({player for fixture in fixtures[start : start + 4] for player in fixture.players}) == 8
    firsts = Counter(fixture.players[0] for fixture in fixtures)
    assert max(firsts.values()) - min(firsts[player] for player in range(entrants)) <= 1


def test_challengers_meet_the_others_and_not_each_other():
    _, fixtures, table = play(5, format="gauntlet", challengers=2)
    assert Counter(tuple(sorted(one.players)) for one in fixtures) == dict.fromkeys(
        itertools.product((0, 1), (2, 3, 4)), 2
    )
    assert [row.played for row in table.by_entry] == [6, 6, 4, 4, 4]


@settings(max_examples=40)
@given(st.integers(2, 6), st.integers(0, 9), st.integers(1, 4))
def test_in_a_melee_groups_are_full_and_everyone_has_each_seat_equally_often(size, more, stages):
    _, fixtures, table = play(size + more, format="melee", group_size=size, stages=stages)
    assert all(len(set(fixture.players)) == size for fixture in fixtures)
    seated = Counter(place for fixture in fixtures for place in enumerate(fixture.players))
    assert len(seated) == size * (size + more)
    assert len(set(seated.values())) == 1
    assert table.standings[0].name == "b0"
    assert sum(row.points for row in table.standings) == pytest.approx(len(fixtures) * size / 2, abs=1e-4)


@settings(max_examples=150)
@given(st.integers(2, 16), st.integers(1, 16), st.integers())
def test_swiss_never_repeats_a_pairing_or_a_bye(entrants, stages, seed):
    stages = min(stages, entrants - 1 + entrants % 2)
    drawn, _, _ = play(entrants, by_chance(seed), format="swiss", stages=stages, repeats=1)
    pairs = [frozenset(pair) for stage in drawn for pair in stage.groups()]
    byes = [player for stage in drawn for player in stage.byes]
    assert len(set(pairs)) == len(pairs) == stages * (entrants // 2)
    assert len(set(byes)) == len(byes) == stages * (entrants % 2)
    for stage in drawn:
        assert sorted([*itertools.chain(*stage.groups()), *stage.byes]) == list(range(entrants))


def test_swiss_with_nine_pairs_the_leaders_and_gives_the_last_a_bye():
    stages, _, table = play(9, format="swiss")
    assert [stage.byes for stage in stages[:2]] == [[8], [7]]
    assert [sorted(pair) for pair in stages[1].groups()][:2] == [[0, 2], [4, 6]]
    assert len(stages) == 4
    assert (table.standings[0].name, table.standings[0].points) == ("b0", 8)
    points = {row.name: row.points for row in table.standings}
    for player, row in enumerate(table.by_entry):
        assert row.points == row.wins + 2 * row.byes
        assert row.buchholz == sum(points[record.rival] for record in table.report(player).rivals)
    merits = [(row.points, row.buchholz) for row in table.standings]
    assert merits == sorted(merits, reverse=True)


def test_single_elimination_gives_the_top_seeds_byes_and_keeps_them_apart():
    stages, _, table = play(6, format="single-elimination")
    assert [(stage.name, list(stage.groups()), stage.byes) for stage in stages] == [
        ("Quarter-finals", [(3, 4), (2, 5)], [0, 1]),
        ("Semi-finals", [(0, 3), (1, 2)], []),
        ("Final", [(0, 1)], []),
    ]
    assert ranks(table) == [(1, "b0"), (2, "b1"), (3, "b2"), (3, "b3"), (5, "b4"), (5, "b5")]
    (final,) = table.bracket(3)[-1].pairings
    assert (final.players, final.points, final.matches, final.winner) == (
        ["b0", "b1"],
        [2, 0],
        ["3-9", "3-10"],
        "b0",
    )


def test_a_level_tie_goes_to_the_higher_score_and_then_to_the_higher_seed():
    def first_seat_wins(players):
        return [10 + players[0], 0]

    assert ranks(play(2, first_seat_wins, format="single-elimination")[2]) == [(1, "b1"), (2, "b0")]
    absent = play(2, outcomes=lambda players: ["no_show"] * 2, format="single-elimination")
    assert ranks(absent[2]) == [(1, "b0"), (2, "b1")]


@settings(max_examples=80)
@given(st.integers(2, 20), st.integers())
def test_in_double_elimination_all_but_the_champion_lose_twice(entrants, seed):
    _, _, table = play(entrants, by_chance(seed), format="double-elimination")
    pairings = [pairing for stage in table.bracket(1) for pairing in stage.pairings]
    lost = Counter(name for one in pairings for name in one.players if name != one.winner)
    champion, *others = table.standings
    assert champion.name == pairings[-1].winner
    assert lost[champion.name] <= 1
    assert [lost[row.name] for row in others] == [2] * len(others)
    assert (others[0].rank, others[0].name in pairings[-1].players) == (2, True)


def test_ranks_follow_points_then_score_and_equals_share_one():
    scores = {(0, 1): (5, 5), (0, 2): (3, 1), (0, 3): (3, 1), (1, 2): (3, 1), (1, 3): (3, 1), (2, 3): (2, 2)}

    def scripted(players):
        return scores.get(players) or scores[players[::-1]][::-1]

    assert ranks(play(4, scripted)[2]) == [(1, "b0"), (1, "b1"), (3, "b2"), (3, "b3")]
    scores[1, 3] = 4, 1
    table = play(4, scripted)[2]
    assert ranks(table) == [(1, "b1"), (2, "b0"), (3, "b2"), (3, "b3")]
    top = table.standings[0]
    assert (top.played, top.wins, top.draws, top.losses, top.points, top.score) == (6, 4, 2, 0, 5, 24)
    assert top.share == pytest.approx((0.5 + 0.75 + 0.8) / 3, abs=1e-6)


@pytest.mark.parametrize("outcome", ["crashed", "no_show"])
def test_a_forfeit_gives_the_rival_the_point_and_nobody_any_score(outcome):
    def outcomes(players):
        return [outcome if player == 2 else "ok" for player in players]

    first, second, quitter = play(3, lambda players: [(30, 10, 999)[one] for one in players], outcomes)[
        2
    ].by_entry
    assert (first.points, first.score, first.share) == (4, 60, 0.75)
    assert (second.points, second.score, second.share) == (2, 20, 0.25)
    assert (quitter.losses, quitter.score, quitter.share, quitter.forfeits) == (4, 0, 0, 4)
    if outcome == "no_show":
        undisturbed = play(2)[2].by_entry
        assert [first.rating, second.rating, quitter.rating] == [*(row.rating for row in undisturbed), None]
    else:
        assert quitter.rating.elo < second.rating.elo


def test_those_who_stay_in_a_melee_share_only_their_own_part_of_it():
    def outcomes(players):
        return ["crashed" if player > 1 else "ok" for player in players]

    table = play(4, lambda players: [(30, 10, 50, 50)[one] for one in players], outcomes, format="melee")[2]
    assert [row.share for row in table.by_entry] == [0.375, 0.125, 0, 0]
    assert [row.points for row in table.by_entry] == pytest.approx([4, 8 / 3, 0, 0])
    assert [(one.wins, one.draws, one.losses) for one in table.report(2).rivals] == [(0, 0, 4)] * 3


@pytest.mark.parametrize(
    ("entrants", "keys", "message"),
    [
        (1, {}, "at least 2 bots"),
        (40, {"format": "melee", "group_size": 33}, "2 to 32 bots"),
        (3, {"format": "melee", "group_size": 4}, "at least 4 bots"),
        (4, {"format": "swiss", "stages": 4}, "at most 3 stages"),
        (3, {"format": "gauntlet", "challengers": 3}, "no rival"),
        (3, {"format": "sprt"}, "compares 2 bots"),
        (2000, {"repeats": 1_000_000}, "an event holds 10,000,000"),
        (2, {"stages": 3}, "no use for 'stages'"),
        (2, {"format": "swis"}, "Did you mean 'swiss'"),
        (2, {"repeat": 3}, "Did you mean 'repeats'"),
        (2, {"timing": {"deadline": 5}}, r"\[timing\] key 'deadline'. Did you mean 'deadline_ms'"),
        (2, {"format": "sprt", "sprt": {"elo0": 40}}, "elo1 must be more than elo0"),
        (2, {"name": "a\x1b[2J"}, "printable"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(entrants, keys, message):
    with pytest.raises(FracasError, match=message):
        play(entrants, **keys)


def test_the_way_that_settings_are_typed_does_not_matter():
    typed = event_of(2, Format="Round Robin", RULES={"Width": "900"}, Timing={"Deadline-MS": 50})
    assert typed == event_of(2, rounds=10, rules={"width": 900}, timing={"deadline_ms": 50})
