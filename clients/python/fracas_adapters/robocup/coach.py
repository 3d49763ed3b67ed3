"""An online coach. Its advice is too long for the game to carry, and goes straight to its players."""

import re
from collections import deque

from fracas_adapters.robocup.commands import split_command, tokens
from fracas_adapters.robocup.scenery import player_name
from fracas_adapters.robocup.side import COACH, ENDS, Member, Sensed, Side
from fracas_protocol.pitch import BALL_RADIUS, GOAL_Y, HALF_LENGTH, HALF_WIDTH
from fracas_protocol.soccer import Heard, Order, Substitution

MOST_SUBSTITUTIONS = 3
# rcssserver's limits on advice. The cycles are those of open play.
MOST_FREEFORMS, LONGEST_FREEFORM = 128, 128
FREEFORM_WAIT, FREEFORM_CYCLES, ADVICE_WINDOW, ADVICE_DELAY = 600, 20, 300, 50
_MOST_UNSAID = 64
_ADVICE = re.compile(r"\s*(\((freeform|info|advice|define|delete|meta|rule)\b[ -~\s]*\))\s*", re.ASCII)
_FREEFORM = re.compile(rf'\(freeform\s*"[^"]{{0,{LONGEST_FREEFORM}}}"\s*\)')


class Coach(Member):
    def __init__(self, side: Side) -> None:
        super().__init__(side, COACH)
        self.watching = False
        self._wishes: deque[tuple[int, int]] = deque()  # Granted, but the game takes one a cycle.
        self._types: dict[int, int] = {}  # By number, as the coach believes them to be.
        self._used: set[int] = set()
        self._substitutions = self._freeforms = self._play_on_since = 0
        self._unsaid: deque[tuple[int, str]] = deque()  # Each with the time at which it was given.
        self._windows: dict[str, int] = {}  # The last in which each kind of advice was given.

    def take(self, sensed: Sensed) -> None:
        super().take(sensed)
        if not sensed.view.types and not self._substitutions:  # Those from before the kick-off have lapsed.
            self._wishes.clear()
        if sensed.view.mode != "play_on":
            self._play_on_since = sensed.view.time

    def tell(self) -> None:
        view, side = self.sensed.view, self.side
        for event in view.events:
            if type(event) is Heard and event.text:
                self.send(
                    f'(hear {view.time} {player_name(side.names[event.team], event.number)} "{event.text}")'
                )
        if self.watching and self.peer:
            self.peer.send_raw(side.sight(self.sensed, True))

    def think(self, now: float) -> None:
        if self.watching:
            super().think(now)

    def advise(self) -> None:
        """Its players hear what is due."""
        view, side = self.side.view, self.side
        while self._unsaid and (view.mode != "play_on" or view.time - self._unsaid[0][0] >= ADVICE_DELAY):
            end, advice = ENDS[side.letters["ours"]], self._unsaid.popleft()[1]
            message = f"(hear {view.time} online_coach_{end} {advice})"
            for member in side.members.values():
                if member is not self:
                    member.send(message)

    def knows_of(self, event: Substitution) -> bool:
        """Take note of one. The coach heard of its own at once, as it does from rcssserver."""
        if event.team != "ours":
            return False
        if self._wishes and self._wishes[0] == (event.number, event.type):
            self._wishes.popleft()
            return True
        self._types[event.number] = event.type
        self._used.add(event.type)
        return False

    def loses(self, number: int) -> None:
        """That player has been sent off."""
        self._wishes = deque(wish for wish in self._wishes if wish[0] != number)
        self._types[number] = -1

    def obey(self, text: str) -> None:
        name, rest = split_command(text)
        if name == "done":
            self.says_it_is_done()
        elif name == "bye" and self.peer:
            self.peer.close()
        else:
            self.send(self._advice(rest) if name == "say" else self._answer(name, tokens(rest)))

    def _answer(self, name: str, values: list[float | str]) -> str:
        side = self.side
        match name, values:
            case "eye", ["on" | "off" as state]:
                self.watching = state == "on"
                return f"(ok eye {state})"
            case "change_player_type", [float(number), float(index)]:
                return self._substitute(int(number), int(index))
            case "change_player_type", [float(), "goalie"]:
                return "(warning cannot_change_goalie)"
            case "team_graphic", ["(", float(x), float(y), *_]:
                return f"(ok team_graphic {int(x)} {int(y)})"
            case "look", []:
                return bytes(side.sight(self.sensed, True))[:-1].decode().replace("see_global", "ok look", 1)
            case "check_ball", []:
                return f"(ok check_ball {side.view.time} {self._ball_place()})"
            case "team_names", []:
                teams = sorted(f"(team {side.letters[team]} {called})" for team, called in side.names.items())
                return f"(ok team_names {' '.join(teams)})"
            case "compression", _:
                return "(warning compression_unsupported)"
            case (
                ("" | "eye" | "change_player_type" | "team_graphic" | "look" | "check_ball" | "team_names"),
                _,
            ):
                return "(error illegal_command_form)"
        return "(error unknown_command)"

    def _ball_place(self) -> str:
        ball = self.sensed.view.ball
        if abs(ball.x) > HALF_LENGTH + BALL_RADIUS and abs(ball.y) <= GOAL_Y:
            return f"goal_{self.side.letters['theirs' if ball.x > 0 else 'ours']}"
        inside = abs(ball.x) <= HALF_LENGTH + BALL_RADIUS and abs(ball.y) <= HALF_WIDTH + BALL_RADIUS
        return "in_field" if inside else "out_of_field"

    def _substitute(self, number: int, index: int) -> str:
        """The game ignores one that it does not allow, but a coach expects to be told why."""
        side, kicked_off = self.side, not self.side.view.types
        if side.view.mode == "play_on":
            return "(warning cannot_sub_while_playon)"
        if self._substitutions == MOST_SUBSTITUTIONS or len(self._wishes) >= _MOST_UNSAID:
            return "(warning no_subs_left)"
        if not 0 <= index < len(side.types):
            return "(error out_of_range_player_type)"
        if not 1 <= number <= side.rules.team_size or self._types.get(number) == -1:
            return "(warning no_such_player)"
        if kicked_off or self._types.get(number) != index:
            if index in self._used and (index > 0 or side.rules.mixed_types):
                return "(warning no_left_of_that_type)"
            if not kicked_off:
                self._used.discard(self._types.get(number, -1))
            self._substitutions += kicked_off
            self._types[number] = index
            self._used.add(index)
            self._wishes.append((number, index))
        self.send(f"(change_player_type {number} {index})")
        return f"(ok change_player_type {number} {index})"

    def _advice(self, text: str) -> str:
        found, view = _ADVICE.fullmatch(text), self.side.view
        if not found or (found[2] == "freeform" and not _FREEFORM.fullmatch(found[1])):
            return "(error could_not_parse_say)"
        kind, playing, window = found[2], view.mode == "play_on", view.time // ADVICE_WINDOW
        spent = self._freeforms == MOST_FREEFORMS if kind == "freeform" else self._windows.get(kind) == window
        if (spent and (playing or kind == "freeform")) or len(self._unsaid) == _MOST_UNSAID:
            return f"(error said_too_many_{'del' if kind == 'delete' else kind}_messages)"
        if kind == "freeform":
            # A coach may date the start of play a cycle earlier or later than the views show it.
            played = view.time - self._play_on_since + 1
            if playing and (played < FREEFORM_WAIT or played % FREEFORM_WAIT > FREEFORM_CYCLES + 1):
                return "(error cannot_say_freeform_while_playon)"
            self._freeforms += 1
        elif playing:
            self._windows[kind] = window
        self._unsaid.append((view.time, found[1]))
        return "(ok say)"

    def take_order(self) -> Order:
        number, index = self._wishes[0] if self._wishes else (0, 0)
        return Order(substitute=number, player_type=index)
