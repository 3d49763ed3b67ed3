"""The adapter's messages, word for word against those that rcssserver 19.0.0 sent in the same cycles."""

import re
from pathlib import Path

import numpy as np
import pytest

from fracas_adapters.robocup.adapter import unpack
from fracas_adapters.robocup.commands import text_of, tokens
from fracas_adapters.robocup.footballer import Footballer
from fracas_adapters.robocup.scenery import LANDMARKS
from fracas_adapters.robocup.side import Side
from fracas_protocol.messages import Start, Ticks
from soccer_traces import begin, lines_of, play

TRACE = Path(__file__).parents[1] / "soccer" / "traces" / "senses.jsonl.gz"
TEAMS = ["Left", "Right"]
NUMBER = re.compile(r"-?\d[-+.\de]*")


class Notebook(list):
    """In place of a socket."""

    open = True

    def __bool__(self):
        return True

    def send(self, text):
        self.append(text)

    def send_raw(self, datagram):
        self.append(text_of(bytes(datagram)))


def footballer(name):
    you = "lr".index(name[0])
    side = Side(Start(1, "match", "soccer", you, TEAMS, 1, 7, 0, {}), real_time=False)
    side.take_name(TEAMS[you])
    player = Footballer(side, int(name[1:]))
    player.peer, player.version = Notebook(), 18
    return player


def sense(trained, name, player):
    views, lists = trained.batch.observe_bytes(np.array([trained.names.index(name)]))
    [sensed] = unpack(
        Ticks("soccer", bytes(views), dict(zip(trained.wire.list_names, map(bytes, lists), strict=True)))
    )
    player.side.view = sensed.view
    player.take(sensed)


def numbers(text):
    return list(map(float, NUMBER.findall(text)))


def entries(sight):
    """Details between 20 and 40 m are a matter of luck, as is a player's number with them."""
    for name, figures in re.findall(r"\(\(([^)]*)\) ([^)]*)\)", sight):
        values = [180.0 if value == -180 else value for value in tokens(figures)]
        if len(values) == 3:  # The game does not show that a player whose number is unseen kicks or tackles.
            values.pop()
        yield name, values, 20 < values[0] < 40 and name[0] != "l"


def exchanges():
    """What rcssserver and the adapter said to a player after a cycle."""
    header, start, *steps = lines_of(TRACE)
    trained = begin(header, start)
    players = {name: footballer(name) for name in ("l1", "l2", "r5")}
    for name, player in players.items():
        sense(trained, name, player)
    for step in steps:
        for name, player in players.items():
            for command in step.get("commands", {}).get(name, []):
                words = [f'"{command[1]}"'] if command[0] == "say" else command[1:]
                player.obey(f"({command[0]} {' '.join(map(str, words))})")
            player.take_order()
        play(trained, step)
        for name, player in players.items():
            theirs = step["messages"][name]
            if any(text.startswith("(see ") for text in theirs):
                trained[name].since_look = 0  # The cycle of the first is random.
            player.peer.clear()
            sense(trained, name, player)
            player.tell()
            yield theirs, list(player.peer)


@pytest.fixture(scope="module")
def said():
    everything = list(exchanges())

    def of_kind(kind):
        for both in everything:
            yield [[text for text in texts if text.startswith(f"({kind} ")] for texts in both]

    return of_kind


def test_sense_body_is_rcssservers_with_every_count(said):
    bodies = list(said("sense_body"))
    assert len(bodies) > 150
    for [theirs], [ours] in bodies:
        assert NUMBER.sub("N", ours) == NUMBER.sub("N", theirs)
        assert numbers(ours) == pytest.approx(numbers(theirs), abs=1e-3, rel=1e-5)


def test_speech_is_heard_as_from_rcssserver(said):
    def spoken(texts):
        return sorted(text.split(" ", 2)[2] for text in texts if '"' in text)

    heard = [(spoken(theirs), spoken(ours)) for theirs, ours in said("hear")]
    assert sum(len(theirs) for theirs, _ in heard) > 20
    assert all(theirs == ours for theirs, ours in heard)


def test_sights_have_rcssservers_landmarks_lines_and_bodies(said):
    names, lucky = set(), []
    for theirs, ours in said("see"):
        if not theirs:
            continue
        for (name, values, by_luck), (our_name, our_values, _) in zip(
            entries(theirs[0]), entries(ours[0]), strict=True
        ):
            names.add(name)
            if by_luck and (len(values) > 3) != (len(our_values) > 3):
                name, our_name = name.rpartition('"')[0] or name, our_name.rpartition('"')[0] or our_name
            if by_luck and name[0] in "fg":
                lucky.append((len(values) > 2, len(our_values) > 2))
            count = 2 if by_luck and min(len(values), len(our_values)) <= 3 else None
            assert (our_name, our_values[:count]) == (name, pytest.approx(values[:count], abs=1e-6))
    assert names >= {*LANDMARKS, "l l", "l r", "l t", "l b", "b", "F", "P"}
    theirs, ours = np.mean(lucky, axis=0)
    assert abs(theirs - ours) < 0.1
