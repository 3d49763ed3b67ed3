"""Keeps one bot in step with the seat that it plays."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import fracas
from fracas.notes import take_notes
from fracas.tanks import View
from fracas_adapters.programs import Program
from fracas_adapters.tank_royale import graphics, mail
from fracas_adapters.tank_royale import messages as royale
from fracas_adapters.tank_royale.herald import Herald
from fracas_adapters.tank_royale.lineup import Lineup
from fracas_adapters.tank_royale.results import Tally, final_results
from fracas_adapters.tank_royale.senses import Narrator, direction
from fracas_adapters.tank_royale.sockets import Guest
from fracas_protocol.messages import Act, End, RoundEnd, Start, Tick

_MOST_WITHHELD = 10  # Turns, after which the bot may be waiting for a tick instead of thinking.


class Pilot:
    """An intent names no turn, so a bot is never sent a tick while it owes an answer to the last.

    A late intent serves for the newest turn, as at home. `team` is every pilot of this adapter.
    """

    def __init__(
        self,
        guest: Guest,
        program: Program | None,
        team: "Sequence[Pilot]",
        send: Callable[[list[Any]], None],
    ) -> None:
        self.herald = Herald(guest, program, self._offer)
        self.lineup: Lineup | None = None  # While it has a seat.
        self._guest, self._team, self._send = guest, team, send
        self._prints_elsewhere = program is None
        self._narrator: Narrator | None = None  # During a round.
        self._owed: int | None = None  # The tick that the server is waiting for.
        self._thinking_since = 0  # The turn that it was last sent, until it answers.
        self._opening: royale.TickEventForBot | None = None
        self._skipped: list[int] = []
        self._warnings: set[str] = set()
        guest.on_intent = self._hear

    def start(self, start: Start, draws: bool) -> None:
        self.lineup = Lineup(start)
        self._tally, self._mailbox = Tally(self.lineup), mail.Mailbox()
        self._memory, self._draws, self._has_begun = fracas.Memory(), draws and start.notes, False
        self._memory.begin(start)
        self.herald.set_deadline(start.deadline_ms)

    def tick(self, tick: Tick[View]) -> None:
        # The end of a round can be lost with a connection.
        if self._narrator is None or self._narrator.round_number != tick.round + 1:
            self._leave_round()
            self._begin_round(tick.round, tick.view)
        elif tick.view.turn == self._narrator.view.turn:  # It is sent again after a lost connection.
            if self._owed is None:
                self._send([self._last_act])
            return
        else:
            self._see(self._narrator, tick.view)
        self._owed = tick.tick
        self._offer()

    def miss(self) -> None:
        """The match went on without an order for the last tick."""
        if self._narrator:
            self._narrator.controls.skip()
            self._skipped = [*self._skipped[-_MOST_WITHHELD:], self._narrator.turn_number]

    def end_round(self, end: RoundEnd[View]) -> None:
        narrator = self._narrator
        if narrator is None:
            return
        self._see(narrator, end.view)
        self.herald.announce(*self._opening_news(), *self._report(narrator))
        numbers = (narrator.round_number, end.view.turn + 1)
        results = self._tally.end_round(end.view)
        early = self._guest.handshake.is_early
        self.herald.announce(
            royale.RoundEndedEvent(*numbers) if early else royale.RoundEndedEventForBot(*numbers, results)
        )
        self._leave_round()

    def end(self, end: End) -> None:
        assert self.lineup
        start, self.lineup = self.lineup.start, None
        if self._has_begun:
            self.herald.announce(
                royale.GameEndedEventForBot(start.rounds, final_results(end.players[start.you]))
            )
        self._leave_round()

    def _begin_round(self, round: int, view: View) -> None:
        assert self.lineup
        if not self._has_begun:
            self._has_begun = True
            self.herald.announce(self._game_started(self.lineup, view))
        self._narrator = narrator = Narrator(self.lineup, round, view, self._guest.handshake, self._draws)
        self.herald.announce(royale.RoundStartedEvent(narrator.round_number))
        self._opening = narrator.report([])  # The APIs need turn 1, however late they are ready for it.

    def _leave_round(self) -> None:
        self._narrator = self._owed = self._opening = None
        self._thinking_since, self._skipped = 0, []

    def _game_started(self, lineup: Lineup, view: View) -> royale.GameStartedEventForBot:
        team = {lineup.my_id: self, **self._teammates()}
        names = [{"botId": id, "name": pilot._guest.handshake.name} for id, pilot in team.items()]
        me, setup = view.me, royale.game_setup(lineup.start, lineup.rules)
        return royale.GameStartedEventForBot(
            lineup.my_id, lineup.teammate_ids, names, me.x, me.y, direction(me.heading), setup
        )

    def _see(self, narrator: Narrator, view: View) -> None:
        narrator.see(view)
        if view.events:
            self._tally.count(view)

    def _offer(self) -> None:
        """Send it the newest turn, if the server is waiting for that and the bot is free."""
        narrator = self._narrator
        if narrator is None or self._owed is None or self.herald.task:
            return
        if self._thinking_since and narrator.turn_number - self._thinking_since < _MOST_WITHHELD:
            return
        self._thinking_since = narrator.turn_number
        for message in self._opening_news() or self._report(narrator):
            self._guest.send(message)

    def _opening_news(self) -> list[royale.Message]:
        opening, self._opening = self._opening, None
        return [opening] if opening else []

    def _report(self, narrator: Narrator) -> list[royale.Message]:
        tick = narrator.report(self._mailbox.collect(narrator.round_number, narrator.turn_number))
        if not self._skipped:
            return [tick]
        skipped, self._skipped = self._skipped, []
        return [*map(royale.SkippedTurnEvent, skipped), tick]

    def _hear(self, intent: royale.BotIntent) -> None:
        if self._prints_elsewhere and (intent.std_out or intent.std_err):
            sys.stdout.write((intent.std_out or "") + (intent.std_err or ""))
            sys.stdout.flush()
        narrator = self._narrator
        if narrator is None or self.herald.task:
            return
        if intent.team_messages:
            self._post(intent.team_messages, narrator)
        if self._thinking_since and self._owed is not None:
            order = narrator.controls.order(intent, narrator.view)
            self._last_act = act = Act(self._owed, order, self._memory.start.seat)
            self._thinking_since, self._owed = 0, None
            if intent.debug_graphics and self._draws:
                graphics.draw(intent.debug_graphics, self._memory)
            self._send([*take_notes(self._memory, act.tick), act] if self._memory.unsent else [act])

    def _teammates(self) -> "dict[int, Pilot]":
        """By id, those that this adapter plays."""
        assert self.lineup
        match, ids = self.lineup.start.match, self.lineup.teammate_ids
        return {
            pilot.lineup.my_id: pilot
            for pilot in self._team
            if pilot.lineup and pilot.lineup.start.match == match and pilot.lineup.my_id in ids
        }

    def _post(self, messages: list[royale.TeamMessage], narrator: Narrator) -> None:
        assert self.lineup
        teammates, allowed = self._teammates(), mail.within_limits(messages)
        if len(teammates) < len(self.lineup.teammate_ids):
            self.warn("team messages pass only between the members of one team's folder.")
        if len(allowed) < len(messages):
            self.warn("some team messages were too many or too large, and were dropped.")
        due = (narrator.round_number, narrator.turn_number + 1)
        for message in allowed:
            for id, pilot in teammates.items():
                if message.receiver_id not in (None, id):
                    continue
                if (
                    message.message_type == mail.BATCH
                    and not pilot._guest.handshake.team_message_batch_version
                ):
                    self.warn("a teammate's API is too old for batches of messages, so it gets none.")
                elif not pilot._mailbox.post(message, self.lineup.my_id, *due):
                    self.warn("a teammate was sent more than one tick can hold, and some was dropped.")

    def warn(self, warning: str) -> None:
        if warning not in self._warnings:
            self._warnings.add(warning)
            print(f"fracas: {warning}", file=sys.stderr)
