"""The parser of what a team sends."""

import math

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas_adapters.robocup.commands import ILLEGAL, Command, Request, read_commands, read_request, text_of
from fracas_protocol.rcssserver import team_name
from fracas_protocol.soccer import Order

quick = settings(max_examples=150, derandomize=True, deadline=None)
numbers = st.floats(-1e6, 1e6)
gaps = st.text(" \t\n", max_size=2)
speech = st.text("abcXYZ019 ().+-*/?<>_", max_size=12)
WORDS = ["dash", "turn", "kick", "say", "ear", "on", "l", "r", "done", "init", "version", "goalie", "move"]
pieces = st.sampled_from([*WORDS, *'(((()))) "', " 1 ", " -0 ", " 1e999 ", "nan", "inf", "\xff"])
junk = st.lists(pieces, max_size=14).map("".join) | st.binary().map(text_of)


def act(action, **fields):
    return Command("act", {"action": action, **fields})


written = st.one_of(
    st.builds(lambda a, b: (f"dash {a} {b}", act("dash", power=a, direction=b)), numbers, numbers),
    st.builds(
        lambda a, b: (f"kick {a:e} {b}", act("kick", power=float(f"{a:e}"), direction=b)), numbers, numbers
    ),
    st.builds(lambda a, b: (f"move {a} {b}", act("move", x=a, y=b)), numbers, numbers),
    st.builds(lambda a: (f"tackle {a} on", act("tackle", direction=a, foul=True)), numbers),
    st.builds(lambda a: (f"turn_neck {a}", Command("turn_neck", a)), numbers),
    st.builds(lambda text: (f'say "{text}"', Command("say", text)), speech),
    st.just(("done", Command("done"))),
)
datagrams = st.lists(st.tuples(gaps, written, gaps), min_size=1, max_size=5).map(
    lambda parts: (
        "".join(f"{before}({before}{text}{after}){after}" for before, (text, _), after in parts),
        [command for _, (_, command), _ in parts],
    )
)


@quick
@given(datagrams)
def test_commands_are_read_as_written_whatever_the_spacing_and_the_brackets_in_speech(datagram):
    text, commands = datagram
    assert read_commands(text) == commands


@quick
@given(datagrams, datagrams, st.sampled_from(["(dash)", "(fly 1)", ")", "(turn nan)", "(turn 1x)", "\xff"]))
def test_commands_before_a_mistake_count_and_none_after_it(before, after, mistake):
    assert read_commands(before[0] + mistake + after[0]) == [*before[1], ILLEGAL]


@quick
@given(junk)
def test_any_text_gives_commands_that_the_game_takes(text):
    commands = read_commands(text)
    assert commands
    assert ILLEGAL not in commands[:-1]
    for name, value in commands:
        if name == "act":
            order = msgspec.convert(value, Order)
            assert all(map(math.isfinite, (order.power, order.direction, order.x, order.y)))
    assert isinstance(read_request(text), Request | str)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("(dash 1e999)", act("dash", power=1e9)),
        ("(turn -.5)", act("turn", direction=-0.5)),
        ("(dash (r 40 5))", act("dash", power=0, direction=0, right_power=40, right_direction=5)),
        ("(dash (r 1 2) (l 3 4))", act("dash", power=3, direction=4, right_power=1, right_direction=2)),
        ("(dash (l 1 2) (l 3 4))", ILLEGAL),
        ("(say hello there)", Command("say", "hello there")),
        ('(say "a,b")', ILLEGAL),
        ("(change_view wide high)", Command("change_view", "wide")),
        ("(change_view wide low)", Command("change_view", None)),
        ("(attentionto our 7)", Command("attentionto", ("our", 7))),
        ("(ear (off opp))", Command("ear", (False, ("opp",)))),
        ("(clang (ver 7 8))", Command("clang", (7, 8))),
        ("(" * 8000, ILLEGAL),
        ("(dash" + " " * 8000, ILLEGAL),
        ("", ILLEGAL),
    ],
    ids=lambda value: str(value)[:25],
)
def test_each_form_of_command(text, command):
    assert read_commands(text) == [command]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("(init A_b-1 (version 18.0) (goalie))", Request("A_b-1", 18, True)),
        ("(init 007 (goalie) (version 19))", Request("007", 19, True)),
        ("(init Left Coach_base (version 18))", Request("Left", 18)),
        ("(init Left)", Request("Left")),
        ("(reconnect Left 7)", Request("Left", number=7)),
        ("(reconnect Left 0)", "illegal_command_form"),
        ("(init SixteenLettersLo (version 18))", "illegal_teamname"),
        ('(init a"b (version 18))', "illegal_teamname"),
        ("(dash 100)", "unknown_command"),
    ],
)
def test_each_form_of_request(text, meant):
    assert read_request(text) == meant


@quick
@given(st.text(max_size=20))
def test_any_bot_gets_a_name_that_rcssserver_takes_and_that_is_not_its_rivals(name):
    first = team_name(name)
    assert team_name(name, first) != first
    for one in (first, team_name(name, first)):
        assert read_request(f"(init {one})") == Request(one)
