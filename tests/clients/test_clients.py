"""Every client behaves the same: each runs the echo bot of the vectors against a scripted server."""

import contextlib
import socket
import stat

import pytest

from mock_arena import VECTORS, MockArena, comparable, running, without_nulls

EXAMPLES = {example["message"]["type"]: example["message"] for example in VECTORS["encodings"]}
WELCOME = without_nulls(EXAMPLES["welcome"] | {"token": None})
START, TICK, GOODBYE = EXAMPLES["start"] | {"notes": True}, EXAMPLES["tick"], EXAMPLES["error"]


def tick_with(**fields):
    return TICK | {"view": TICK["view"] | fields}


def say_goodbye(arena, bot):
    arena.send(GOODBYE)
    done = bot.ended()
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize("conversation", VECTORS["conversations"], ids=lambda one: one["name"])
def test_the_shared_vectors(echo, arena, tmp_path, conversation):
    with running(echo, tmp_path, arena.address) as bot:
        arena.follow(conversation["steps"])
        done = bot.ended()
    assert done.returncode == conversation["exit"], done.stderr
    for stream in ("stdout", "stderr"):
        for text in conversation.get(stream, ()):
            assert text in getattr(done, stream)


def test_no_tick_is_skipped_or_repeated_over_100_rounds(echo, arena, tmp_path):
    with running(echo, tmp_path, arena.address, FRACAS_OPTIONS='{"motto": "onward"}') as bot:
        arena.receive()
        arena.send(WELCOME, EXAMPLES["start"])
        for tick in range(300):
            round_end = [EXAMPLES["round_end"]] if tick and tick % 3 == 0 else []
            arena.send(*round_end, TICK | {"tick": tick, "round": tick // 3})
            act = comparable(arena.receive())
            assert (act["tick"], act["order"]["ticks_seen"]) == (tick, tick + 1)
            assert act["order"]["final_events"] == tick // 3
        arena.send(EXAMPLES["end"])
        assert "echo ok 3 0.5 onward" in say_goodbye(arena, bot).stdout


def test_messages_may_come_in_any_pieces(echo, arena, tmp_path):
    with running(echo, tmp_path, arena.address) as bot:
        arena.receive()
        for byte in arena.encode(WELCOME, START, tick_with(heard="😀é" * 100)):
            arena.connection.sendall(bytes([byte]))
        assert comparable(arena.receive())["text"]["view"]["heard"] == "😀é" * 100
        assert arena.receive()["type"] == "act"
        arena.send(EXAMPLES["start"] | {"seat": 2}, tick_with(readings=[0.125] * 100_000) | {"seat": 2})
        assert arena.receive()["seat"] == 2
        say_goodbye(arena, bot)


@pytest.mark.parametrize(
    ("heard", "fewest_shapes"),
    [("x" * 30, 256), ("😀" * 300, 100), ("\1" * 300, 100)],
    ids=["many", "long", "escaped"],
)
def test_notes_stay_within_the_limits(echo, arena, tmp_path, heard, fewest_shapes):
    with running(echo, tmp_path, arena.address) as bot:
        arena.receive()
        arena.send(WELCOME, START)
        for tick in range(2):
            arena.send(tick_with(heard=heard, repeat=1000) | {"tick": tick})
            log, draw, act = (arena.receive() for _ in range(3))
            assert len(log["text"]) == 8192
            assert len(draw["shapes"]) >= fewest_shapes
            assert draw["shapes"][2]["text"] == heard[:200]
            assert (act["type"], act["tick"]) == ("act", tick)
        say_goodbye(arena, bot)


@pytest.mark.parametrize("example", VECTORS["token_files"], ids=lambda one: one["host"])
def test_the_token_that_a_join_code_earns_is_kept(echo, tmp_path, example):
    host, name, home = example["host"], example["name"], tmp_path / "new" / "home"
    with contextlib.closing(MockArena("::1" if ":" in host else "127.0.0.1")) as arena:
        server = arena.address.replace("127.0.0.1", host.upper())
        with running(echo, home, server, FRACAS_NAME=name, FRACAS_TOKEN="code") as bot:
            hello = without_nulls(arena.receive())
            assert (hello["name"], hello["token"], hello.get("kept_token")) == (name, "code", None)
            arena.send(WELCOME | {"name": "renamed", "token": "own"})
            arena.hang_up()
            assert arena.receive()["kept_token"] == "own"
            say_goodbye(arena, bot)
        arena.hang_up()
        file = home / "tokens" / example["file"].replace(f"_{example['port']}_", f"_{arena.port}_")
        assert file.read_text() == "own\n"
        assert stat.S_IMODE(file.stat().st_mode) == 0o600

        # This time the arguments are given, and count for more than the environment.
        with running(echo, home, "not:used", server, name, "given", FRACAS_TOKEN="code") as bot:
            hello = arena.receive()
            assert (hello["name"], hello["token"], hello["kept_token"]) == (name, "given", "own")
            say_goodbye(arena, bot)


def test_a_token_that_cannot_be_saved_is_shown(echo, arena, tmp_path):
    (tmp_path / "tokens").touch()
    with running(echo, tmp_path, arena.address) as bot:
        arena.receive()
        arena.send(WELCOME | {"token": "only-copy"})
        assert "Keep it: only-copy" in say_goodbye(arena, bot).stderr


def test_a_game_that_differs_is_named(sampler_bots, arena, tmp_path):
    """JavaScript has no types to check a view against."""
    for language in ("c", "go", "java", "python", "rust"):
        with running(sampler_bots(language, True), tmp_path, arena.address) as bot:
            arena.receive()
            arena.send(WELCOME, START, tick_with(marks="none"))
            done = bot.ended()
        arena.hang_up()
        assert (done.returncode, "server's game differs" in done.stderr) == (2, True), (language, done.stderr)


def test_a_first_connection_that_fails_says_so(echo, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        server = f"127.0.0.1:{deaf.getsockname()[1]}"
        with running(echo, tmp_path, server) as bot:
            done = bot.ended()
    assert done.returncode == 2
    assert done.stderr.startswith(f"Cannot join {server}: ")
    assert len(done.stderr.splitlines()) == 1


def test_a_server_of_another_kind_is_named(echo, arena, tmp_path):
    with running(echo, tmp_path, arena.address) as bot:
        arena.receive()
        arena.connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        done = bot.ended()
    assert done.returncode == 2
    assert "does not speak Fracas's protocol" in done.stderr


def test_bad_addresses_are_refused(echo, arena, tmp_path):
    for text in VECTORS["bad_addresses"]:
        # A client that read one of these wrongly would come to the mock.
        text = text.replace("7411", str(arena.port)).replace(str(7411 + 2**16), str(arena.port + 2**16))
        with running(echo, tmp_path, text) as bot:
            done = bot.ended()
        assert (done.returncode, "is not an address" in done.stderr) == (2, True), (text, done.stderr)
