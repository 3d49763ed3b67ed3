"""Tells a bot of the starts and ends of rounds, one thing at a time.

The official APIs hear messages on one thread, and run the bot on another that is new in each round.
Sent together, such news makes the threads race: a last event is handled twice or never, a round's first
command is wiped, or the old thread answers for the new. So the bot must come to rest after each piece.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from fracas_adapters.programs import CAN_WATCH, Program, nap
from fracas_adapters.tank_royale.messages import GameStartedEventForBot, Message
from fracas_adapters.tank_royale.sockets import Guest

_BLIND_SECONDS = 0.015  # For a bot whose threads cannot be watched.
_LONGEST_PATIENCE = 0.5
_PATIENCE_IN_DEADLINES = 2  # A seat's time bank covers a round's three such waits.
_MOST_RESTLESS = 3  # Waits in vain in a row, which show that some thread of the bot's never rests.
_CALM_LOOKS = 2  # One look can miss a thread that is woken by another during it.


class Herald:
    """`on_done` is called whenever it has no more to tell."""

    def __init__(self, guest: Guest, program: Program | None, on_done: Callable[[], None]) -> None:
        self.task: asyncio.Task[None] | None = None
        self._guest, self._program, self._on_done = guest, program if CAN_WATCH else None, on_done
        self._news: deque[Message] = deque()
        self._patience, self._restless = _LONGEST_PATIENCE, 0

    def set_deadline(self, deadline_ms: int) -> None:
        self._patience = (
            min(_PATIENCE_IN_DEADLINES * deadline_ms / 1000, _LONGEST_PATIENCE) or _LONGEST_PATIENCE
        )

    def announce(self, *news: Message) -> None:
        self._news += news
        self.task = self.task or asyncio.create_task(self._tell())

    async def _tell(self) -> None:
        guest = self._guest
        while self._news:
            message = self._news.popleft()
            guest.ready.clear()
            guest.send(message)
            if isinstance(message, GameStartedEventForBot):
                await guest.ready.wait()
            else:
                await guest.ping()
                await self._let_it_rest()
                await guest.ping()
        self.task = None
        self._on_done()

    async def _let_it_rest(self) -> None:
        if self._program is None or self._restless >= _MOST_RESTLESS:
            await asyncio.sleep(min(_BLIND_SECONDS, self._patience))
            return
        began, calm = time.monotonic(), 0
        while calm < _CALM_LOOKS and (waited := time.monotonic() - began) < self._patience:
            calm = 0 if self._program.is_running() else calm + 1
            if not calm:
                nap(waited)  # The loop's own timers are too coarse.
                await asyncio.sleep(0)
        self._restless = 0 if calm else self._restless + 1
