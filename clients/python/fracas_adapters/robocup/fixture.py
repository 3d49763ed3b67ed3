"""One round for one squad: lets its members in, and takes them through each cycle."""

import math
import time
from collections.abc import Callable, Iterator, Sequence

from fracas_adapters.robocup.coach import Coach
from fracas_adapters.robocup.footballer import Footballer
from fracas_adapters.robocup.gate import MOST_PLAYERS, Applicant, say
from fracas_adapters.robocup.side import COACH, STOPPAGES, Member, Sensed, Side
from fracas_adapters.robocup.squad import Squad
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Start
from fracas_protocol.pitch import CYCLES_A_SECOND
from fracas_protocol.soccer import Call, Order, Substitution, View

CYCLE_SECONDS = 1 / CYCLES_A_SECOND
SILENCE_SECONDS = 7.0  # After which a member is not waited for, until it is done in time again.
REHEARSALS = 30
_SHARE_OF_DEADLINE = 0.9
_SHORTEST_CYCLE = 0.8 * CYCLE_SECONDS  # In real time, while catching up with the clock.
_REPLY_SECONDS = 1.25  # As long as rcssserver waits for a `done`.
_LONGEST_POLL = 0.05


class Fixture:
    def __init__(self, starts: Sequence[Start], squad: Squad, real_time: bool) -> None:
        self._squad, self._gate, self._side = squad, squad.gate, Side(starts[0], real_time)
        side, numbers = self._side, {start.seat: start.number or COACH for start in starts}
        self._players = {number: Footballer(side, number) for number in sorted(numbers.values()) if number}
        self._coach = Coach(side) if COACH in numbers.values() else None
        side.members = {**self._players, **({COACH: self._coach} if self._coach else {})}
        self._seats = {seat: side.members[number] for seat, number in numbers.items()}
        # The server allows a deadline for each seat. One late player had better not make them all late.
        self._patience = _SHARE_OF_DEADLINE * len(starts) * starts[0].deadline_ms / 1000 or math.inf
        self._tick, self._due, self._cycle_end = -1, 0.0, 0.0
        self._asked: dict[int, Member] = {}  # By seat.
        self._opening: Iterator[bool] | None = self._open()
        self._on_pitch = set(self._players)

    def take(self, sensed: Sensed) -> None:
        member = self._seats[sensed.seat]
        if sensed.tick != self._tick or (sensed.final and self._side.view.mode != "time_over"):
            for behind in self._asked.values() if not self._opening else ():
                self._tell(behind)
            self._tick, self._asked = sensed.tick, {}
            self._announce(sensed.view)
        member.take(sensed)
        if not sensed.final:
            self._asked[sensed.seat] = member

    def was_late(self, seat: int) -> None:
        self._seats[seat].forget_order()

    def orders(self) -> list[tuple[int, int, Order]]:
        """The seat, tick and order of each member that was asked."""
        if not self._asked:
            return []
        self._due = time.monotonic() + self._patience
        if self._opening and next(self._opening, False):
            asked, self._asked = self._asked, {}
            return [(seat, self._tick, Order()) for seat in asked]
        if not self._opening:
            self._admit()
            self._ask()
            self._await_orders()
        asked, self._asked, self._opening = self._asked, {}, None
        return [(seat, self._tick, member.take_order()) for seat, member in asked.items()]

    def _open(self) -> Iterator[bool]:
        """Up to the team's first orders. It yields when a tick is due, and the line-up goes on without it."""
        side, coach, players = self._side, self._coach, self._players.values()
        yield from self._until(lambda: self._squad.has_gathered(len(players), coach is not None))
        side.take_name(self._gate.team)
        self._gate.small_talk = side.score
        self._gate.waiting.sort(key=lambda one: (one.coach, not one.request.goalie))
        self._admit()
        if missing := sum(not player.present for player in players):
            say(f"{missing} of {len(players)} players have not joined, and stand still until they do.")
        if not side.view.types:
            say("the team was not ready by the kick-off. Raise --deadline-ms, or the rule kick_off_wait.")
        elif coach:
            yield from self._rehearse(coach)
        if side.real_time:
            yield from self._until(lambda: False, _REPLY_SECONDS)  # To digest the parameters.
        self._ask()
        if not side.real_time:
            yield from self._until(lambda: not self._awaited(time.monotonic()))
            yield from self._until(lambda: all(one.done for one in players if one.present), _REPLY_SECONDS)

    def _rehearse(self, coach: Coach) -> Iterator[bool]:
        """Coaches let ten cycles pass before they choose types, and the line-up is too short for that."""
        yield from self._until(lambda: coach.watching or not coach.present, SILENCE_SECONDS)
        for _ in range(REHEARSALS * coach.watching):
            coach.tell()
            if self._side.real_time:
                yield from self._until(lambda: False, CYCLE_SECONDS / REHEARSALS)
                continue
            coach.done = False
            coach.send("(think)")
            yield from self._until(lambda: coach.done or not coach.present, SILENCE_SECONDS)
            if not coach.done:
                break

    def _until(self, condition: Callable[[], bool], seconds: float = math.inf) -> Iterator[bool]:
        limit = time.monotonic() + seconds
        while not condition() and (now := time.monotonic()) < limit:
            if now < self._due:
                self._squad.tend(min(_LONGEST_POLL, self._due - now, limit - now))
            else:
                yield True

    def _admit(self) -> None:
        while self._gate.waiting:
            self._seat(self._gate.waiting.pop(0))

    def _seat(self, applicant: Applicant) -> None:
        (peer, request, coaching), side = applicant, self._side
        letter = side.letters["ours"]
        if request.number:
            player = self._players.get(request.number)
            if side.view.mode == "play_on" or not (
                player and player.peer and player.number in self._on_pitch
            ):
                playing = side.view.mode == "play_on"
                peer.send(
                    f"(error {'cannot_reconnect_while_playon' if playing else 'no_such_team_or_player'})"
                )
                return peer.close()
            return player.greet(peer, player.version, f"(reconnect {letter} {side.mode()})")
        free = [self._coach] if coaching else [one for one in self._players.values() if not one.peer]
        member = (free[0] if free else None) or Member(side, MOST_PLAYERS)
        welcome = "ok" if coaching else f"{member.number} {side.mode()}"
        member.greet(peer, request.version, f"(init {letter} {welcome})")
        if member not in free:
            member.dismiss()
            if coaching:
                say("this match has no seat for a coach, so the team plays without. See the rule `coaches`.")
        elif coaching:
            for player in filter(lambda player: player.clang, self._players.values()):
                member.send(player.clang)
        return None

    def _announce(self, view: View) -> None:
        """What every member hears alike. One who is sent off gets no view of it."""
        side, coach = self._side, self._coach
        before, side.view = side.view if side.types else view, view
        side.types = side.types or view.types
        when = None
        for event in view.events:
            if type(event) is Substitution:
                message, known = side.note_substitution(event), coach and coach.knows_of(event)
                for member in self._players.values() if known else side.members.values():
                    member.send(message)
            elif type(event) is Call:
                if when is None:  # rcssserver makes these calls before its clock moves on.
                    early = before.mode in STOPPAGES or event.call in ("play_on", "goalie_catch_ball")
                    when = before.time if early else view.time
                message = f"(hear {when} referee {side.note_call(event)})"
                for member in side.members.values():
                    member.send(message)
                if event.call == "red_card" and event.team == "ours":
                    self._send_off(event.number)
                elif event.call == "time_over":
                    for peer in list(self._gate.peers):
                        peer.close()

    def _send_off(self, number: int) -> None:
        self._on_pitch.discard(number)
        if number in self._players:
            self._players[number].dismiss()
        if self._coach:
            self._coach.loses(number)

    def _tell(self, member: Member) -> None:
        if member.untold and member.present:
            member.tell()
        member.untold = False

    def _ask(self) -> None:
        now = self._gate.spoke_at = time.monotonic()
        coach, synch = self._coach, not self._side.real_time
        for member in self._asked.values():
            self._tell(member)
            member.done = False
            if synch and member.peer and (member is not coach or (coach and coach.watching)):
                member.peer.send_raw(b"(think)\0")
                member.silent_since = member.silent_since or now

    def _awaited(self, now: float) -> list[Member]:
        """Without a deadline, a player may be in a debugger. One that acts and is never done is paced."""
        oldest = now - SILENCE_SECONDS if self._patience < math.inf else -math.inf
        return [
            member
            for member in self._asked.values()
            if (member.silent_since or oldest) > oldest
            and member.present
            and (member.says_done or not (member.acts or member is self._coach))
        ]

    def _await_orders(self) -> None:
        now, players = time.monotonic(), [one for one in self._players.values() if one.present]
        awaited = self._awaited(now)
        paced = self._side.real_time or any(one.acts and not one.says_done for one in players)
        if self._on_pitch & self._players.keys() and not (
            players and (paced or set(awaited) - {self._coach})
        ):
            raise FracasError(f"Every player of the team has {'fallen silent' if players else 'left'}.")
        end = max(self._cycle_end + CYCLE_SECONDS, now + _SHORTEST_CYCLE) if paced else now
        self._cycle_end = end = min(end, self._due)
        while now < self._due:
            while awaited and (awaited[-1].done or not awaited[-1].present):
                awaited.pop()
            if not awaited and now >= end:
                break
            self._squad.tend(min(_LONGEST_POLL, (self._due if awaited else end) - now))
            now = time.monotonic()
        if self._coach:
            self._coach.advise()

    def close(self) -> None:
        for member in self._side.members.values():
            member.dismiss()
        self._squad.close()
