"""Starts bots for an arena, and files what they print under the seat and tick that they were working on."""

import itertools
from collections.abc import Callable, Mapping

from fracas_protocol.address import Address
from fracas_protocol.messages import LOG_CHARACTERS, Log
from fracas_server.arena import Arena
from fracas_server.processes import EXIT_SECONDS as EXIT_SECONDS
from fracas_server.processes import Process, Processes
from fracas_server.session import Pool, Seat
from fracas_server.specs import Entry

COMPILING = b"fracas: compiling"
_MOST_SEATS_WEIGHED = 32

_listeners: list[Callable[[str, int | None, str], None]] = []


def on_output(listener: Callable[[str, int | None, str], None]) -> None:
    """Have `listener` given the bot's name, its tick if it has one, and the text, whenever a bot prints."""
    _listeners.append(listener)


class BotProcess(Process):
    def __init__(self, entry: Entry, on_compile: Callable[[], None]) -> None:
        super().__init__(entry, self._file)
        self.pool = Pool(entry.name)
        self.compiling = False
        self._on_compile = on_compile

    def _file(self, text: str) -> None:
        # Compiling earns a bot more time to join, so submitted code is not believed.
        if not (self.compiling or self.pool.sessions or self.entry.sandbox) and COMPILING in self.tail:
            self.compiling = True
            self._on_compile()
        seat, tick = self._working_on(), None
        if seat and seat.match:
            tick, kept = seat.match.table.tick_of(seat), text[-LOG_CHARACTERS:]
            seat.match.note(seat, Log(kept, seat.label, tick), len(kept.encode()))
        for listener in _listeners:
            listener(self.entry.name, tick, text)

    def _working_on(self) -> Seat | None:
        """With several seats this is a guess: a bot answers its ticks in the order that they came."""
        seats = (seat for session in self.pool.sessions for seat in session.seats.values() if seat.match)
        return min(itertools.islice(seats, _MOST_SEATS_WEIGHED), key=_place_in_line, default=None)

    def process_exited(self) -> None:
        super().process_exited()
        self.pool.close()


def _place_in_line(seat: Seat) -> tuple[bool, float]:
    assert seat.match
    table = seat.match.table
    return not table.batch.desk.seats["asked"][seat.place], table.clocks["asked_at"][seat.place]


class Launcher:
    """No process that it starts outlives it."""

    def __init__(self, arena: Arena, address: Address, notify: Callable[[str], None]) -> None:
        self._arena, self._address, self._notify = arena, address, notify
        self._processes = Processes()
        self._running: set[BotProcess] = set()

    async def start(self, entry: Entry, offer: Mapping[str, str]) -> BotProcess:
        """Raises OSError if its command cannot be run."""
        process = BotProcess(entry, lambda: self._notify("the bots"))
        self._arena.launched[process.token] = process.pool
        try:
            await self._processes.start(process, {**offer, "FRACAS_SERVER": str(self._address)})
        except BaseException:
            del self._arena.launched[process.token]
            raise
        self._running.add(process)
        return process

    def stop(self, process: BotProcess, patience: float = EXIT_SECONDS) -> None:
        """Hang up on it, and end it if it does not then go by itself."""
        if process in self._running:
            self._running.remove(process)
            del self._arena.launched[process.token]
            process.pool.close()
            self._processes.stop(process, patience)

    async def close(self, patience: float) -> None:
        for process in list(self._running):
            self.stop(process, patience)
        await self._processes.close(patience)
