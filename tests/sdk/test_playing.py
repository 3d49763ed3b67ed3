"""What the SDK makes of a server's messages. No sockets here."""

import subprocess
import sys
from dataclasses import dataclass

import pytest

import fracas
from fracas import tanks
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Act, End, RoundEnd, Start, Tick


def start(seat):
    return Start(seat, "match", "darts", 0, ["me", "you"], 2, 7, 100, {})


def tick(seat, number, *events, round=0):
    return Tick(seat, number, round, {"now": number, "events": list(events)})


def player_of(tactics, **settings):
    return fracas.Bot("darts", tactics, **settings).player(2, packed=False)


def test_a_bot_that_has_fallen_behind_answers_the_newest_tick_with_the_events_merged():
    player = player_of(lambda view, memory, order: order.update(view))
    acts = player.answer(
        [start(1), start(2), tick(1, 0, "a"), tick(2, 0, "x"), tick(1, 1), tick(1, 2, "b", "c")]
    )
    assert sorted(acts, key=lambda act: act.seat) == [
        Act(2, {"now": 2, "events": ["a", "b", "c"]}, 1),
        Act(0, {"now": 0, "events": ["x"]}, 2),
    ]


def test_events_are_not_merged_into_the_next_round():
    last_views = []
    player = player_of(
        lambda view, memory, order: order.update(view), round_end=lambda view, memory: last_views.append(view)
    )
    behind = [start(1), tick(1, 0, "a"), RoundEnd(1, 0, {"events": ["b"]}), tick(1, 1, "c", round=1)]
    assert player.answer(behind) == [Act(1, {"now": 1, "events": ["c"]}, 1)]
    assert last_views == [{"events": ["a", "b"]}]


def test_a_tick_whose_match_has_ended_gets_no_answer():
    assert player_of(lambda view, memory, order: None).answer([start(1), tick(1, 0), End(1, [])]) == []


def test_memory_belongs_to_a_seat_and_lasts_across_rounds_and_a_repeated_start():
    def count(view, memory, order):
        order["count"] = memory.count = getattr(memory, "count", 0) + 1

    player = player_of(count)

    def counts(*messages):
        return {act.seat: act.order["count"] for act in player.answer(list(messages))}

    assert counts(start(1), tick(1, 0)) == {1: 1}
    assert counts(start(2), tick(1, 1, round=1), tick(2, 0)) == {1: 2, 2: 1}
    assert counts(start(1), tick(1, 2, round=1)) == {1: 3}
    assert counts(End(1, []), start(3), tick(3, 0)) == {3: 1}
    assert set(player.memories) == {2, 3}


def test_options_are_starting_values_and_a_wrong_one_names_the_nearest():
    @dataclass
    class Memory(tanks.Memory):
        power: float = 1.0

    assert tanks.bot(print, Memory, options={"Power": "2.5"}).fresh_memory().power == 2.5
    with pytest.raises(FracasError, match="Did you mean 'power'"):
        tanks.bot(print, Memory, options={"powr": "2"}).fresh_memory()


def test_importing_the_sdk_loads_nothing_heavy():
    code = "import sys, fracas, fracas.tanks; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "fracas.tanks" in loaded
    assert not {"numpy", "numba", "fracas_server", "fracas_games"} & set(loaded)
