"""The conversation between a server and a plain bot."""

import asyncio
import json
import random

import msgpack
import pytest

from support import ENCODINGS, until
from venue import blaze

either_encoding = pytest.mark.parametrize("encoding", ENCODINGS)


def act(tick, order, **fields):
    return {"type": "act", "tick": tick, "order": order, **fields}


async def speed_at(bot, tick):
    return (await bot.expect("tick", tick=tick))["view"]["me"]["speed"]


@either_encoding
async def test_a_match_has_every_tick_once_then_round_ends_and_one_end(venue, encoding):
    alice, result = await venue.duel(encoding, rounds=3)
    end = await alice.play(blaze)
    result = await result

    start = alice.seen("start")[0]
    assert (start["game"], start["you"], start["players"], start["rounds"]) == (
        "tanks",
        0,
        ["alice", "bob"],
        3,
    )
    assert start["rules"]["width"] == 800
    assert [tick["tick"] for tick in alice.seen("tick")] == list(range(result.ticks))
    rest = [(one["type"], one.get("round")) for one in alice.received[2:] if one["type"] != "tick"]
    assert rest == [("round_end", 0), ("round_end", 1), ("round_end", 2), ("end", None)]
    for round_end in alice.seen("round_end"):
        assert sum(event["kind"] in ("win", "death") for event in round_end["view"]["events"]) == 1
    assert [(one["name"], one["score"], one["outcome"]) for one in end["players"]] == [
        (one.name, one.score, "ok") for one in result.players
    ]


async def test_the_connection_serves_the_next_match_under_a_new_seat(venue):
    alice, bob = await venue.join("alice"), await venue.join("bob")
    venue.play("alice", "bob")
    venue.play("bob", "alice")
    await asyncio.gather(alice.play(blaze, matches=2), bob.play(blaze, matches=2))
    first, second = alice.seen("start")
    assert first["seat"] != second["seat"]
    assert (first["you"], second["you"]) == (0, 1)


@either_encoding
async def test_packets_may_split_and_join_messages_anywhere(venue, encoding):
    alice, bob = await venue.connect(encoding), await venue.join("bob")
    for byte in alice.encode({"type": "hello", "protocol": 1, "name": "é", "games": ["tanks"]}):
        alice.send(bytes([byte]))
        await asyncio.sleep(0.001)
    await alice.expect("welcome", name="é")
    venue.play("é", "bob")
    venue.spawn(bob.play())
    await alice.skip_to("tick")
    second = alice.encode(act(1, {"speed": 8}))
    alice.send(act(0, {"speed": 8}), act(0, {}), second[:9])
    assert await speed_at(alice, 1) == 1
    alice.send(second[9:])
    assert await speed_at(alice, 2) == 2


async def test_crlf_and_blank_lines_change_nothing(venue):
    alice, bob = await venue.connect(), await venue.join("bob")
    alice.send(b'{"type":"hello","protocol":1,"name":"alice","games":["tanks"],"new":[1]}\r\n\r\n')
    venue.play("alice", "bob")
    venue.spawn(bob.play())
    await alice.skip_to("tick")
    alice.send(b'\n \t\r\n{"type": "act", "tick": 0, "order": {"speed": 8}, "mood": "fine"} \r\n\r\n')
    assert await speed_at(alice, 1) == 1
    assert not alice.seen("error")


@either_encoding
@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"protocol": 2}, "bad_protocol", "protocol 1"),
        ({"type": "act"}, "bad_hello", "type"),
        ({"name": ""}, "bad_hello", "name"),
        ({"seats": 0}, "bad_hello", "seats"),
        ({"seats": 10**9}, "bad_hello", "seats"),
        ({"games": ["tonks"]}, "unknown_game", "Did you mean 'tanks'"),
        ({"token": "x" * 20_000}, "too_large", "16384 bytes"),
    ],
)
async def test_a_bad_hello_is_explained_and_hung_up_on(venue, encoding, fields, code, words):
    bot = await venue.connect(encoding)
    bot.send({"type": "hello", "protocol": 1, "name": "alice", "games": ["tanks"], **fields})
    assert words in (await bot.expect("error", code=code, fatal=True))["message"]
    assert await bot.receive() is None


async def test_a_browser_is_told_what_the_port_is_for(venue):
    browser = await venue.connect()
    browser.send(b"GET / HTTP/1.1\r\n\r\n")
    assert "port for bots" in (await browser.expect("error", code="bad_stream"))["message"]


async def test_packed_seats_need_messagepack(venue):
    bot = await venue.connect("json")
    bot.hello("alice", packed=True)
    assert "MessagePack" in (await bot.expect("error", code="bad_hello"))["message"]


@either_encoding
async def test_the_first_act_counts_and_only_a_later_tick_is_an_error(venue, encoding):
    alice, _ = await venue.duel(encoding)
    await alice.expect("tick", tick=0)
    alice.send(act(1, {"speed": -8}))
    await alice.expect("error", code="bad_tick", tick=1)
    alice.send(act(0, {"speed": 8}), act(0, {"speed": -8}))
    assert await speed_at(alice, 1) == 1
    alice.send(act(0, {"speed": -8}), act(1, {"speed": 1e300}))
    assert await speed_at(alice, 2) == 2


BAD_ORDERS = {
    '{"speed":8,"turn":"left"}': "turn",
    '{"speed":8,"fire":true}': "fire",
    '{"speed":8,"rescan":1}': "rescan",
    '{"speed":8,"turn":null}': "turn",
    '{"speed":8,"sped":8}': "sped",
    '{"speed":8,"turn":NaN}': "turn",
    '{"speed":8,"gun_turn":Infinity}': "gun_turn",
    '{"speed":8,"fire":-Infinity}': "fire",
    '{"speed":8,"turn":1e999}': "turn",
    "null": "object",
    "[8]": "object",
}


@either_encoding
async def test_a_bad_order_is_named_and_counts_as_empty(venue, encoding):
    alice, _ = await venue.duel(encoding)
    await alice.expect("tick")
    for number, (order, named) in enumerate(BAD_ORDERS.items()):
        tick = 2 * number + 1
        alice.send(act(tick - 1, {"speed": 8}))
        assert await speed_at(alice, tick) == 1
        line = f'{{"type":"act","tick":{tick},"order":{order}}}\n'
        alice.send(line.encode() if encoding == "json" else json.loads(line))
        error = await alice.expect("error", code="bad_order", seat=1, tick=tick)
        assert named in error["message"], order
        assert await speed_at(alice, tick + 1) == 0, order


@pytest.mark.parametrize(
    ("encoding", "messages"),
    [
        (
            "json",
            [
                b"nonsense\n",
                b"[]\n",
                b'{"type":"\xff"}\n',
                b'{"type":"\\ud800"}\n',
                b'{"type":"act","tick":NaN,"order":{}}\n',
                b'{"type":"act","tick":' + b"9" * 5000 + b"}\n",
                b'{"x":' + b"[" * 30_000 + b"]" * 30_000 + b"}\n",
            ],
        ),
        (
            "msgpack",
            [
                7,
                msgpack.ExtType(5, b""),
                {(1, 2): 3},
                b"\x81\xa4type\xa1\xff",
                b"\xc7\x0c\xff" + b"\x7f" * 12,
            ],
        ),
    ],
)
async def test_a_bad_message_is_reported_and_the_tick_stays_open(venue, encoding, messages):
    alice, _ = await venue.duel(encoding)
    await alice.expect("tick")
    mistakes = [{"type": "hello"}, {"tick": 0, "order": {}}, act("0", {}), act(-1, {}), act(2**63, {})]
    for message in [*messages, *mistakes, {"type": "acts", "game": "tanks", "orders": ""}]:
        alice.send(message)
        await alice.expect("error", code="bad_message")
    alice.send(act(0, {"speed": 8}))
    assert await speed_at(alice, 1) == 1


async def test_orders_that_only_a_lenient_parser_reads_break_nothing(venue):
    alice, _ = await venue.duel()
    for order in ('{"\\ud800":1}', '{"turn":1' + "0" * 400 + "}", '{"turn":NaN,"fire":1' + "0" * 400 + "}"):
        tick = (await alice.expect("tick"))["tick"]
        alice.send(f'{{"type":"act","tick":{tick},"order":{order}}}\n'.encode())
        await alice.expect("error", code="bad_order")


@either_encoding
async def test_damaged_messages_raise_nothing_in_the_server(venue, encoding):
    chance = random.Random(1)
    alice, _ = await venue.duel(encoding)
    (session,) = venue.host.arena.guests["alice"].sessions
    label = {"kind": "label", "x": 1.5, "y": 2, "text": "é", "color": "#aabbcc"}
    sound = [
        act(0, {"speed": 1e300, "rescan": True}, seat=1),
        {"type": "log", "text": "😀", "tick": 2**40},
        {"type": "draw", "shapes": [label], "seat": 1},
        {"type": "acts", "game": "tanks", "orders": "AAAA"},
    ]
    for _ in range(20_000):
        frame = bytearray(alice.encode(chance.choice(sound)))
        for _ in range(chance.randint(1, 3)):
            frame[chance.randrange(len(frame))] = chance.choice([chance.randrange(256), *frame[:3]])
        session.receive.__self__._credit = 100  # This is no test of floods.
        session.receive([bytes(frame)])
    assert not session.ended


@either_encoding
async def test_one_connection_plays_many_matches_at_once(venue, encoding):
    alice, bob = await venue.join("alice", encoding, seats=4), await venue.join("bob", encoding, seats=4)
    results = [venue.play("alice", "bob", seed=seed % 3) for seed in range(6)]
    await until(lambda: len(venue.matches()) == 4)
    await asyncio.gather(alice.play(blaze, matches=6), bob.play(blaze, matches=6))
    results = await asyncio.gather(*results)

    assert len({start["seat"] for start in alice.seen("start")}) == 6
    stories = [
        [tick["view"] for tick in alice.seen("tick", seat=alice.seen("start", match=result.id)[0]["seat"])]
        for result in results
    ]
    assert stories[:3] == stories[3:]  # Though some were played in slots that had been used before.
    assert stories[0] != stories[1]


async def test_with_several_seats_an_act_must_name_one(venue):
    alice, _ = await venue.duel(hello={"seats": 2})
    await alice.expect("tick")
    alice.send(act(0, {}))
    await alice.expect("error", code="bad_seat")


async def test_a_session_cannot_act_for_anothers_seat(venue):
    alice, mallory = await venue.join("alice", seats=2), await venue.join("mallory")
    await venue.join("carol")
    venue.play("alice", "carol")
    venue.play("alice", "mallory")
    hers = await alice.skip_to("tick", seat=2)
    own = await mallory.skip_to("tick")
    mallory.send(act(0, {"speed": -8}, seat=2))
    await mallory.expect("error", code="bad_seat", seat=2)
    mallory.act(own)
    alice.act(hers, speed=8)
    assert (await alice.skip_to("tick", seat=2))["view"]["me"]["speed"] == 1


async def test_a_seat_receives_nothing_that_its_sensors_do_not_give(venue):
    seed = 6_148_914_691_236_517_205
    alice, bob = await venue.join("alice"), await venue.join("bob")
    venue.play("alice", "bob", seed=seed)
    await asyncio.gather(alice.play(), bob.play(lambda tick: {"fire": 3, "speed": 3, "turn": 1}))

    everything = json.dumps(alice.received)
    his = [tick["view"] for tick in bob.seen("tick")]
    bullets = [bullet for view in his for bullet in view["bullets"]]
    assert bullets
    assert not any(
        event["kind"] == "hit_by_bullet" for one in alice.seen("tick") for event in one["view"]["events"]
    )
    places = {place[axis] for place in [view["me"] for view in his] + bullets for axis in "xy"}
    secrets = [seed, seed % 2**31, bob.seen("start")[0]["seed"], bob.welcome["resume"]]
    assert [one for one in [*secrets, *(x for x in places if x % 1)] if str(one) in everything] == []
    assert {message["type"] for message in alice.received} == {"welcome", "start", "tick", "round_end", "end"}
    assert 0 <= alice.seen("start")[0]["seed"] < 2**31
