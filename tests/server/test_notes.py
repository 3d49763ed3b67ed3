"""`log` and `draw` on their way from a bot to its match."""

import math

import pytest

from fracas import Memory
from fracas.notes import label, take_notes
from fracas_protocol.messages import Start
from fracas_server.match import Match
from support import ENCODINGS
from venue import blaze

LOG = {"type": "log", "text": "hello"}
CIRCLE = {"kind": "circle", "x": 1, "y": 2, "radius": 3}
DRAW = {"type": "draw", "shapes": [CIRCLE]}


@pytest.fixture
def notes(monkeypatch):
    kept = []
    monkeypatch.setattr(
        Match, "note", lambda match, seat, note, size: kept.append((seat.label, type(note).__name__, size))
    )
    return kept


async def all_is_read(bot):
    """The next message is the answer to this one, so those before it caused no error."""
    bot.send({"type": "marker"})
    assert "marker" in (await bot.expect("error"))["message"]


async def test_notes_reach_the_match_with_their_size(venue, notes):
    alice, _ = await venue.duel("msgpack")
    await alice.expect("tick")
    alice.send(LOG, DRAW)
    await all_is_read(alice)
    assert notes == [(1, "Log", len(alice.encode(LOG))), (1, "Draw", len(alice.encode(DRAW)))]


async def test_a_log_without_a_seat_goes_to_the_one_held_longest(venue, notes):
    alice, bob = await venue.join("alice", seats=2), await venue.join("bob", seats=2)
    venue.spawn(bob.play(matches=9))
    first = venue.play("alice", "bob")
    venue.play("alice", "bob")
    await alice.skip_to("tick", seat=2)
    first.cancel()
    venue.play("alice", "bob")
    await alice.skip_to("tick", seat=3)

    alice.send(LOG, {**LOG, "seat": 3}, {**DRAW, "seat": 3}, {**LOG, "seat": 1}, DRAW, {**LOG, "seat": 9})
    await alice.expect("error", code="bad_seat", seat=None)
    await alice.expect("error", code="bad_seat", seat=9)
    assert [note[:2] for note in notes] == [(2, "Log"), (3, "Log"), (3, "Draw")]


@pytest.mark.parametrize("seats", [1, 2])
async def test_notes_between_matches_are_dropped_in_silence(venue, notes, seats):
    alice = await venue.join("alice", seats=seats)
    alice.send(LOG, DRAW)
    await all_is_read(alice)
    assert notes == []


@pytest.mark.parametrize("encoding", ENCODINGS)
async def test_bad_notes_are_refused(venue, notes, encoding):
    alice, _ = await venue.duel(encoding)
    await alice.expect("tick")
    shapes = [{**CIRCLE, "x": math.nan}, {**CIRCLE, "radius": math.inf}, {**CIRCLE, "color": "red"}, {}]
    for note in [
        {**LOG, "text": "x" * 9000},
        {**LOG, "text": 1},
        *({**DRAW, "shapes": [one]} for one in shapes),
    ]:
        alice.send(note)
        await alice.expect("error", code="bad_message")
    assert notes == []


async def test_eight_notes_with_every_order_are_no_flood(venue, notes):
    def chatter(tick):
        alice.send(*[LOG] * 8)
        return blaze(tick)

    alice, result = await venue.duel(rounds=6)
    await alice.play(chatter)
    assert len(notes) == 8 * (await result).ticks > 4000


def test_the_sdk_says_how_many_shapes_it_left_out_for_their_long_labels():
    memory = Memory()
    memory.begin(Start(1, "m", "tanks", 0, ["a", "b"], 1, 1, 100, {}, notes=True))
    for _ in range(256):
        label(memory, 0, 0, "x" * 200)
    said, drawn = take_notes(memory, 0)
    assert said.text.startswith(f"[{256 - len(drawn.shapes)} shapes were left out")
