"""What the members of a team have in common during a round, and what a player and a coach share."""

import math
from typing import NamedTuple

import msgspec
import numpy as np

from fracas_adapters.robocup.gate import Peer
from fracas_adapters.robocup.scenery import NUMBERS, make_scenery
from fracas_adapters.robocup.sights import SIGHT_BYTES, compiled_writer
from fracas_jit import Records
from fracas_protocol.messages import Start
from fracas_protocol.pitch import STOPPAGES
from fracas_protocol.rcssserver import SIDES, parameters, team_name
from fracas_protocol.soccer import Call, Order, PlayerType, Rules, Substitution, View

COACH = 0  # Its number.
ENDS = {"l": "left", "r": "right"}


class Sensed(NamedTuple):
    """A view as objects, but for its sightings, which stay in the records that they came in."""

    seat: int
    tick: int
    round: int
    final: bool
    view: View
    records: tuple[Records, int, Records]  # The views, the index of this one, and the sightings.


class Side:
    def __init__(self, start: Start, real_time: bool) -> None:
        self.rules, self.real_time = msgspec.convert(start.rules, Rules), real_time
        self.letters = {"ours": SIDES[start.you], "theirs": SIDES[1 - start.you]}
        self.members: dict[int, Member] = {}  # By number.
        self.types: list[PlayerType] = []
        self.substitutions: dict[tuple[str, int], str] = {}  # The last message about each player.
        self.view: View  # Any member's newest, for what all views say alike.
        self._start, self._write = start, compiled_writer()
        self._out = np.zeros(SIGHT_BYTES, np.uint8)
        self.take_name("")

    def take_name(self, name: str) -> None:
        start = self._start
        self.names = {"ours": name, "theirs": team_name(start.players[1 - start.you], name)}
        self._scenery = make_scenery(start.you, name, self.names["theirs"], self.rules, start.seed)
        self.arms, self._booked = self._scenery["arms"][0], self._scenery["booked"][0]
        self.cards = [False] * NUMBERS
        self.team_called = {"our": "ours", "opp": "theirs"}  # By each way in which a command may name it.
        for team, letter in self.letters.items():
            self.team_called |= dict.fromkeys((letter, ENDS[letter], self.names[team]), team)

    def sight(self, sensed: Sensed, coach: bool) -> memoryview:
        """Good until the next is asked for."""
        return self._out.data[: self._write(*sensed.records, self._scenery, coach, self._out)]

    def score(self) -> str:
        return f"(score {self.view.time} {self.view.goals_for} {self.view.goals_against})"

    def mode(self) -> str:
        mode, restart = self.view.mode.replace("goalie_catch_ball", "free_kick"), self.view.restart
        if mode in STOPPAGES:
            restart = "theirs" if restart == "ours" else "ours"
        return mode if mode == "before_kick_off" or restart == "none" else f"{mode}_{self.letters[restart]}"

    def greeting(self, version: float) -> list[str]:
        messages = parameters(self.rules, self.types, not self.real_time, version)
        return [*messages, *self.substitutions.values()]

    def note_call(self, call: Call) -> str:
        """Gives it in the referee's words."""
        if call.call == "yellow_card":
            self._book(call, True)
        goals = self.view.goals_for if call.team == "ours" else self.view.goals_against
        number = goals if call.call == "goal" else call.number
        return "_".join(filter(None, (call.call, self.letters.get(call.team), str(number or ""))))

    def note_substitution(self, event: Substitution) -> str:
        self._book(event, False)
        known = f" {event.type}" if event.team == "ours" else ""
        message = self.substitutions[event.team, event.number] = f"(change_player_type {event.number}{known})"
        return message

    def _book(self, event: Call | Substitution, booked: bool) -> None:
        self._booked[NUMBERS * (event.team == "theirs") + event.number] = booked
        if event.team == "ours":
            self.cards[event.number] = booked


class Member:
    """A seat, and the program in it, if any."""

    def __init__(self, side: Side, number: int) -> None:
        self.side, self.number = side, number
        self.peer: Peer | None = None
        self.version = 0.0
        self.sensed: Sensed
        self._untold = False  # Whether that has still to be passed on.
        self.done = self.says_done = False
        self.thinking_since = -math.inf  # From the first `think` that it has not answered.

    @property
    def present(self) -> bool:
        return self.peer is not None and self.peer.open

    @property
    def keeps_step(self) -> bool:
        """Whether its `done` can be waited for."""
        return self.says_done and self.present

    def send(self, text: str) -> None:
        if self.peer:
            self.peer.send(text)

    def greet(self, peer: Peer, version: float, welcome: str) -> None:
        if self.peer:
            self.peer.close()
        self.peer, self.version, self.thinking_since = peer, version, -math.inf
        peer.on_text, peer.greeted = self.obey, True
        for message in (welcome, *self.side.greeting(version)):
            peer.send(message)

    def dismiss(self) -> None:
        """The final whistle is the one call after which every team's programs leave in good order."""
        if self.peer:
            self.send(f"(hear {self.side.view.time} referee time_over)")
            self.peer.close()

    def take(self, sensed: Sensed) -> None:
        self.sensed, self._untold = sensed, True

    def catch_up(self) -> None:
        if self._untold and self.present:
            self.tell()
        self._untold = False

    def think(self, now: float) -> None:
        if self.peer:
            self.peer.send_raw(b"(think)\0")
            self.done = False
            if self.thinking_since == -math.inf:
                self.thinking_since = now

    def tell(self) -> None:
        """Pass the newest view on."""
        raise NotImplementedError

    def obey(self, text: str) -> None:
        raise NotImplementedError

    def take_order(self) -> Order:
        raise NotImplementedError

    def forget_order(self) -> None:
        """It came too late to count."""

    def says_it_is_done(self) -> None:
        self.done = self.says_done = True
        self.thinking_since = -math.inf
