"""A round as an `.rcg` file of version 5: the text that RoboCup's monitors and analysis tools read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from fracas_games.soccer.calls import RESTARTS
from fracas_games.soccer.kernels import BENCH_Y
from fracas_games.soccer.state import HIT_BALL, HIT_PLAYER, HIT_POST, State
from fracas_jit import Record, Records
from fracas_protocol.pitch import STOPPAGES, cone_angle
from fracas_protocol.rcssserver import SIDES, parameters, team_name
from fracas_protocol.soccer import DECLARATION, Rules

FULL_TEAM = 11
# The bits of a player's state.
STANDING, GOALIE, SENT_OFF, FOULED, YELLOW_CARD, RED_CARD = 0x1, 0x8, 0x100, 0x20000, 0x40000, 0x80000
ATTEMPTS = {"kick": (0x2, 0x4), "catch": (0x10, 0x20), "tackle": (0x1000, 0x2000)}  # Each with its fault.
COLLISIONS = {HIT_BALL: 0x440, HIT_PLAYER: 0x800, HIT_POST: 0x10000}

_WORDS: dict[int, Any] = {code: word for word, code in DECLARATION.codes.items()}
_COUNTED = ("kick", "dash", "turn", "catch", "move", "turn_neck", "change_view", "say", "tackle")
_MOTION = ["x", "y", "vx", "vy", "body", "neck", "stamina", "effort", "recovery", "capacity"]
_STATUS = ["type", "width", "did", "tried", "tackling", "fouled", "cards", "collided", "playing", "spoke"]
_PLAYER = " ((%s %d) %d %#x %.4f %.4f %.4f %.4f %.3f %.3f (v h %d) (s %g %g %g %g) (c" + " %d" * 9 + " 0 0))"


def lines(rules: Rules, players: Sequence[str], states: Iterable[State]) -> Iterator[str]:
    """`states` are the round's first, and then that after each tick."""
    left = team_name(players[0])
    names, said = f"{left} {team_name(players[1], left)}", dict[str, str]()
    figures = [_Figure(side, number) for side in SIDES for number in range(1, FULL_TEAM + 1)]
    present = [figure for figure in figures if figure.number <= rules.team_size]
    for state in states:
        match = state.match
        if not said:
            yield "ULG5\n"
            yield from (f"{line}\n" for line in parameters(rules, list(match["builds"].view(np.recarray))))
        time, goals = int(match["time"]), match["teams"]["goals"]
        for kind, news in (("playmode", _mode(match)), ("team", f"{names} {goals[0]} {goals[1]}")):
            if said.get(kind) != news:
                said[kind] = news
                yield f"({kind} {time} {news})\n"
        if match["kicked_off"]:  # rcssserver too records nothing before.
            yield _show(time, match["ball"], match["members"], present, figures)


def _mode(match: Record) -> str:
    mode: str = _WORDS[match["mode"]]
    if mode in STOPPAGES:
        return f"{mode}_{SIDES[1 - match['restart']]}"
    return f"{mode}_{SIDES[match['restart']]}" if mode in RESTARTS else mode


def _show(
    time: int, ball: Record, members: Records, present: list["_Figure"], figures: list["_Figure"]
) -> str:
    columns = (
        zip(*(members[field].tolist() for field in fields), strict=True) for fields in (_MOTION, _STATUS)
    )
    for figure, motion, status in zip(present, *columns, strict=False):
        figure.update(motion, *status)
    place = " ".join(f"{ball[field]:.4f}" for field in _MOTION[:4])
    return f"(show {time} ((b) {place}){''.join(figure.text for figure in figures)})\n"


class _Figure:
    """One of the 22, which every line shows. Those that are not playing stand beside the pitch."""

    def __init__(self, side: str, number: int) -> None:
        self.side, self.number = side, number
        self._bench = (3.0 * number * (1 if side == "r" else -1), BENCH_Y, 0.0, 0.0)
        self._counts: Counter[str] = Counter()
        self._neck, self._width, self._attempt = 0.0, "normal", 0
        self._write(0, 0, (*self._bench, *[0.0] * 6))

    def update(self, motion: tuple[float, ...], build: int, *status: int) -> None:
        width, did, tried = (_WORDS[code] for code in status[:3])
        tackling, fouled, cards, collided, playing, spoke = status[3:]
        counts, neck = self._counts, motion[5]
        counts[tried if tried == "tackle" else did] += 1
        counts["turn_neck"] += neck != self._neck
        counts["change_view"] += width != self._width
        counts["say"] += spoke
        self._neck, self._width = neck, width
        if not playing:
            return self._write(build, SENT_OFF | RED_CARD, (*self._bench, *motion[4:]))
        state = STANDING | GOALIE * (self.number == 1) | FOULED * (fouled > 0) | YELLOW_CARD * (cards > 0)
        if tried in ATTEMPTS:
            attempt, fault = ATTEMPTS[tried]
            self._attempt = attempt | fault * (did != tried)
        if tried in ATTEMPTS or tackling:
            state |= self._attempt
        if collided:
            state |= sum(bits for hit, bits in COLLISIONS.items() if collided & hit)
        return self._write(build, state, motion)

    def _write(self, build: int, state: int, motion: tuple[float, ...]) -> None:
        view = cone_angle(self._width)  # type: ignore[arg-type]
        counts = map(self._counts.__getitem__, _COUNTED)
        self.text = _PLAYER % (self.side, self.number, build, state, *motion[:6], view, *motion[6:], *counts)
