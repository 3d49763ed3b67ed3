"""Reads what a team sends. No sockets and no state here."""

import functools
import itertools
import re
from typing import Any, NamedTuple

from fracas_protocol.rcssserver import LONGEST_NAME

LARGEST_NUMBER = 1e9
# A command's name and the rest of it, or else all that is left of the datagram, with neither.
_COMMAND = re.compile(r'\s*+\(\s*+([a-z_]++)((?:[^()"]++|"[^"]*+"|\([^()"]*+\))*+)\)\s*+|(?s:.+)', re.ASCII)
_NUMBER = r"[-+]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?+\d++)?+"
_TOKEN = re.compile(rf'({_NUMBER})(?![^\s()])|("[^"]*+"|[^\s()"]++|\S)', re.ASCII)
_SPEECH = re.compile(r'\s*+(?:"([-A-Za-z0-9 ().+*/?<>_]*+)"\s*+|([-A-Za-z0-9 ().+*/?<>_]++))')
_NAME = re.compile(rf"[-+._a-zA-Z0-9]{{1,{LONGEST_NAME}}}")
_WHOLE = re.compile(r"\s*+\(\s*+([a-z_]++)(.*)\)\s*+", re.ASCII | re.DOTALL)
_BARE = ("done", "bye", "sense_body", "score", "synch_see", "gaussian_see")


class Command(NamedTuple):
    """The six main commands are all called `act`, and their value is the fields of an order."""

    name: str
    value: Any = None


class Request(NamedTuple):
    """An `init`, or with a `number` a `reconnect`."""

    team: str
    version: float = 0.0
    goalie: bool = False
    number: int = 0


ILLEGAL = Command("illegal")


def text_of(datagram: bytes) -> str:
    return datagram.partition(b"\0")[0].decode("latin-1")


def tokens(text: str) -> list[float | str]:
    """Numbers, brackets and words."""
    return [
        max(min(float(number), LARGEST_NUMBER), -LARGEST_NUMBER) if number else word
        for number, word in _TOKEN.findall(text)
    ]


def split_command(text: str) -> tuple[str, str]:
    """The name and the rest of a datagram that holds one command, as a coach's does. Both empty if not."""
    found = _WHOLE.fullmatch(text)
    return (found[1], found[2]) if found else ("", "")


def read_commands(text: str) -> list[Command]:
    """A player's. As in rcssserver, those before a mistake count, and the list then ends with ILLEGAL."""
    commands = list(itertools.starmap(_command, _COMMAND.findall(text))) or [ILLEGAL]
    return commands[: commands.index(ILLEGAL) + 1] if ILLEGAL in commands else commands


@functools.lru_cache(1024)  # Most commands recur to the letter.
def _command(name: str, rest: str) -> Command:
    if name == "say":
        found = _SPEECH.fullmatch(rest)
        return Command(name, found[1] or found[2] or "") if found else ILLEGAL
    values = tokens(rest)
    if fields := _action(name, values):
        return Command("act", {"action": name, **fields})
    match name, values:
        case "turn_neck", [float(moment)]:
            return Command(name, moment)
        case (("change_focus" | "pointto"), [float(distance), float(direction)]):
            return Command(name, (distance, direction))
        case "change_view", ["narrow" | "normal" | "wide" as width, *more] if more in ([], ["high"], ["low"]):
            return Command(name, None if more == ["low"] else width)
        case "attentionto", [str(team), float(number)] if number.is_integer():
            return Command(name, (team.strip('"'), int(number)))
        case (("attentionto" | "pointto"), ["off"]):
            return Command(name)
        case "ear", ["(", "on" | "off" as state, *words, ")"] if len(words) <= 2:
            return Command(name, (state == "on", tuple(map(str, words))))
        case "clang", ["(", "ver", float(least), float(most), ")"]:
            return Command(name, (int(least), int(most)))
        case "compression", [float(level)]:
            return Command(name, level)
    return Command(name) if name in _BARE and not values else ILLEGAL


def _action(name: str, values: list[float | str]) -> dict[str, Any] | None:
    match name, values:
        case "dash", [float(power)]:
            return {"power": power}
        case (("dash" | "kick"), [float(power), float(direction)]):
            return {"power": power, "direction": direction}
        case (("turn" | "catch" | "tackle"), [float(direction)]):
            return {"direction": direction}
        case "tackle", [float(direction), "on" | "true" | "off" | "false" as foul]:
            return {"direction": direction, "foul": foul in ("on", "true")}
        case "move", [float(x), float(y)]:
            return {"x": x, "y": y}
        case "dash", [_, *_]:
            return _legs(values)
    return None


def _legs(values: list[float | str]) -> dict[str, Any] | None:
    legs: dict[str, tuple[float, float]] = {}
    for at in range(0, len(values), 5):
        match values[at : at + 5]:
            case ["(", "l" | "left" | "r" | "right" as leg, float(power), float(direction), ")"] if (
                leg[0] not in legs
            ):
                legs[leg[0]] = power, direction
            case _:
                return None
    both = (*legs.get("l", (0.0, 0.0)), *legs.get("r", (0.0, 0.0)))
    return dict(zip(("power", "direction", "right_power", "right_direction"), both, strict=True))


def read_request(text: str) -> Request | str:
    """What a newcomer sends, or else the name of rcssserver's error for it."""
    name, rest = split_command(text)
    if name not in ("init", "reconnect"):
        return "unknown_command"
    team, rest = re.findall(r"\s*([^\s()]*)(.*)", rest, re.DOTALL)[0]
    if not _NAME.fullmatch(team):
        return "illegal_teamname"
    values = tokens(rest)
    match name, [value for value in values if value not in ("(", ")", "goalie")]:
        case "init", ([] | [str()]):  # The word is a coach's own name.
            return Request(team)
        case "init", (["version", float(version)] | [_, "version", float(version)]):
            return Request(team, version, "goalie" in values)
        case "reconnect", [float(number)] if number >= 1:
            return Request(team, number=int(number))
    return "illegal_command_form"
