"""One round for one squad: keeps its members in step with the server's ticks."""

import math
import time
from collections.abc import Callable, Iterator, Sequence

from fracas_adapters.robocup.coach import Coach
from fracas_adapters.robocup.gate import say
from fracas_adapters.robocup.side import Member, Sensed
from fracas_adapters.robocup.squad import Squad
from fracas_adapters.robocup.team import Team
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Start
from fracas_protocol.pitch import CYCLES_A_SECOND
from fracas_protocol.soccer import Order

CYCLE_SECONDS = 1 / CYCLES_A_SECOND
SILENCE_SECONDS = 7.0  # After which a member is not waited for, until it says `done` again.
REHEARSALS = 30
_SHARE_OF_DEADLINE = 0.9
_SHORTEST_CYCLE = 0.8 * CYCLE_SECONDS  # In real time, while catching up with the clock.
_REPLY_SECONDS = 1.25  # As long as rcssserver waits for a `done`.
_LONGEST_POLL = 0.05


class Fixture:
    def __init__(self, starts: Sequence[Start], squad: Squad, real_time: bool) -> None:
        self.squad, self._gate, self._real_time = squad, squad.gate, real_time
        self._team = Team(starts, real_time)
        # The server allows a deadline for each seat. One late player had better not make them all late.
        self._patience = _SHARE_OF_DEADLINE * len(starts) * starts[0].deadline_ms / 1000 or math.inf
        self._tick, self._due, self._cycle_end = -1, 0.0, 0.0
        self._asked: dict[int, Member] = {}  # By seat.
        self._opening: Iterator[bool] | None = self._open()
        self._remarks: set[str] = set()

    def take(self, sensed: Sensed) -> None:
        if sensed.tick != self._tick:
            for behind in () if self._opening else self._asked.values():  # The server went on without us.
                behind.catch_up()
            self._tick, self._asked = sensed.tick, {}
            self._team.announce(sensed.view)
        member = self._team.seats[sensed.seat]
        member.take(sensed)
        if not sensed.final:
            self._asked[sensed.seat] = member

    def was_late(self, seat: int) -> None:
        self._team.seats[seat].forget_order()

    def orders(self) -> list[tuple[int, int, Order]]:
        """The seat, tick and order of each member that was asked."""
        if not self._asked:
            return []
        self._due = time.monotonic() + self._patience
        if not self._opening:
            self._admit()
            self._ask()
            self._await_orders()
        elif not next(self._opening, False):
            self._opening = None
        asked, self._asked = self._asked.items(), {}
        return [(seat, self._tick, Order() if self._opening else one.take_order()) for seat, one in asked]

    def _open(self) -> Iterator[bool]:
        """Up to the team's first orders. It yields when a tick is due, and the line-up goes on without it."""
        side, coach, players = self._team.side, self._team.coach, self._team.players.values()
        yield from self._until(lambda: self.squad.has_gathered(len(players), coach is not None))
        side.take_name(self._gate.team)
        self._gate.small_talk = side.score
        self._gate.waiting.sort(key=lambda one: (one.coach, not one.request.goalie))
        self._admit()
        if missing := sum(not player.present for player in players):
            say(f"{missing} of {len(players)} players have not joined, and stand still until they do.")
        if coach and side.view.types:
            yield from self._rehearse(coach)
        if self._real_time:
            yield from self._until(lambda: False, _REPLY_SECONDS)  # To digest the parameters.
        self._ask()
        if self._real_time:
            yield from self._until(lambda: False, CYCLE_SECONDS)
        else:
            yield from self._until(lambda: not self._awaited(time.monotonic()))
            yield from self._until(lambda: all(one.done for one in players if one.present), _REPLY_SECONDS)
        if not side.view.types:
            say("the team was not ready by the kick-off. Raise --deadline-ms, or the rule kick_off_wait.")

    def _rehearse(self, coach: Coach) -> Iterator[bool]:
        """Coaches let ten cycles pass before they choose types, and the line-up is too short for that."""
        yield from self._until(lambda: coach.watching or not coach.present, SILENCE_SECONDS)
        for _ in range(REHEARSALS * coach.watching):
            coach.tell()
            if self._real_time:
                yield from self._until(lambda: False, CYCLE_SECONDS / REHEARSALS)
                continue
            coach.think(time.monotonic())
            yield from self._until(lambda: coach.done or not coach.present, SILENCE_SECONDS)
            if not coach.done:
                break

    def _until(self, condition: Callable[[], bool], seconds: float = math.inf) -> Iterator[bool]:
        limit = time.monotonic() + seconds
        while not condition() and (now := time.monotonic()) < limit:
            if now < self._due:
                self.squad.tend(min(_LONGEST_POLL, self._due - now, limit - now))
            else:
                yield True

    def _admit(self) -> None:
        while self._gate.waiting:
            self._team.admit(self._gate.waiting.pop(0))

    def _ask(self) -> None:
        now = self._gate.spoke_at = time.monotonic()
        for member in self._asked.values():
            member.catch_up()
            if not self._real_time:
                member.think(now)

    def _awaited(self, now: float) -> list[Member]:
        """Without a deadline, a silent player may be in a debugger."""
        oldest = now - SILENCE_SECONDS if self._patience < math.inf else -math.inf
        return [one for one in self._asked.values() if one.thinking_since > oldest and one.keeps_step]

    def _await_orders(self) -> None:
        now, team = time.monotonic(), self._team
        awaited, paced = self._awaited(now), self._real_time
        if len(awaited) < len(self._asked):
            paced = self._check_players(awaited)
        end = max(self._cycle_end + CYCLE_SECONDS, now + _SHORTEST_CYCLE) if paced else now
        self._cycle_end = end = min(end, self._due)
        while True:
            while awaited and (awaited[-1].done or not awaited[-1].present):
                awaited.pop()
            if now >= (self._due if awaited else end):
                break
            self.squad.tend(min(_LONGEST_POLL, (self._due if awaited else end) - now))
            now = time.monotonic()
        for member in awaited:
            if not member.done:
                self._remark(member, "was not done in time, and lost a cycle. --deadline-ms allows more")
        if team.coach:
            team.coach.advise()

    def _check_players(self, awaited: list[Member]) -> bool:
        """Whether the cycle must take its real time. Raises FracasError if no player is left to play it."""
        players, paced = self._team.players.values(), self._real_time
        for player in players:
            if player.peer and not player.present:
                self._remark(player, "has left, and stands still")
            elif player.present and not player.keeps_step and not self._real_time:
                self._remark(player, "never says (done), so the match goes in real time")
                paced = True
        present = any(player.present for player in players)
        if players and not (present and (paced or set(awaited) - {self._team.coach})):
            raise FracasError(f"Every player of the team has {'fallen silent' if present else 'left'}.")
        return paced

    def _remark(self, member: Member, text: str) -> None:
        remark = f"{f'player {member.number}' if member.number else 'the coach'} {text}."
        if remark not in self._remarks:
            self._remarks.add(remark)
            say(remark)

    def close(self) -> None:
        self._team.dismiss()
        self.squad.close()
