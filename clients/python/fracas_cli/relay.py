"""Carries one connection of a bot's to a server, so that the bot needs to know only the plain protocol."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct, structs

from fracas_cli.streams import Stream
from fracas_cli.uplink import Uplink
from fracas_protocol.codec import FramingError
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import LOG_CHARACTERS, End, Error, Log, PlayerResult, Start


class _Heading(Struct, gc=False):
    """All that is read of most messages. The rest passes through still encoded."""

    type: str = ""
    seat: int | None = None
    tick: int | None = None


class Relay:
    """`on_end` is given each seat's `start` and `end`."""

    def __init__(self, bot: Stream, uplink: Uplink, on_end: Callable[[Start, End], None]) -> None:
        self._bot, self._uplink, self._on_end = bot, uplink, on_end
        self._read_heading = bot.codec.decoder(_Heading)
        self._read_whole = bot.codec.decoder(Start | End | Error)
        self._seats: dict[int, Start] = {}
        self._owed: dict[int, int] = {}  # The tick that each seat has yet to answer, oldest first.
        self._printed = ""
        self.is_dismissed = False

    @property
    def tick(self) -> int | None:
        """The one that the bot is most likely working on."""
        return next(iter(self._owed.values()), None)

    def overhear(self, text: str) -> None:
        """What the bot prints goes to the server with its next order."""
        if self._seats:
            self._printed = (self._printed + text)[-LOG_CHARACTERS:]

    async def run(self, early: list[bytes], last_words: Callable[[], Any]) -> None:
        """Until either side is done. `early` came with the hello. Raises FracasError."""
        try:
            welcome, frames = await self._uplink.join()
            # We do the coming back and keep the secrets, so the bot is told to go when its connection does.
            await self._bot.send(structs.replace(welcome, grace_ms=0, token=None, sign_in=None))
            ways = [asyncio.create_task(one) for one in (self._down(frames), self._up(early, last_words))]
            try:
                done, _ = await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
                for way in done:
                    way.result()
            finally:
                for way in ways:
                    way.cancel()
        finally:
            self._uplink.close()

    async def _down(self, frames: list[bytes]) -> None:
        while True:
            notes: list[bytes] = []
            await self._bot.forward([frame for frame in frames if self._is_for_bot(frame, notes)])
            await self._to_server(notes)
            if self.is_dismissed:
                return
            frames = await self._uplink.read()
            if not frames:
                resumed, frames = await self._uplink.rejoin()
                if not resumed:
                    await self._abandon_seats()

    def _is_for_bot(self, frame: bytes, notes: list[bytes]) -> bool:
        try:
            heading = self._read_heading(frame)
            if heading.type in ("start", "end", "error"):
                return self._follow(self._read_whole(frame))
        except (msgspec.DecodeError, UnicodeError) as error:
            raise FracasError(f"The server sent a message that cannot be read: {error}.") from None
        if heading.type == "tick":
            if self._owed.get(heading.seat) != heading.tick:
                self._settle(heading.seat, notes)  # The bot may have missed the last one.
            self._owed[heading.seat] = heading.tick
        return True

    def _follow(self, message: Start | End | Error) -> bool:
        if isinstance(message, Start):
            # It comes again after a lost connection, and a simple bot would forget all that it knew.
            return self._seats.setdefault(message.seat, message) is message
        if isinstance(message, End):
            self._owed.pop(message.seat, None)
            if start := self._seats.pop(message.seat, None):
                self._on_end(start, message)
            if not self._seats:
                self._printed = ""
        elif message.fatal:
            if message.code != "goodbye":
                raise FracasError(message.message)
            self.is_dismissed = True
        return True

    async def _abandon_seats(self) -> None:
        seats, self._seats, self._owed = self._seats, {}, {}
        for seat, start in seats.items():
            players = [PlayerResult(name, 0, 0, "disconnected", 0, {}) for name in start.players]
            lost = Error("abandoned", "The match was lost with the connection.", seat)
            await self._bot.send(lost, End(seat, players))

    async def _up(self, frames: list[bytes], last_words: Callable[[], Any]) -> None:
        try:
            while frames or (frames := await self._bot.read()):
                notes: list[bytes] = []
                for frame in frames:
                    self._notice_answer(frame, notes)
                await self._to_server([*notes, *frames])
                frames = []
        except FramingError as error:
            raise FracasError(f"The bot sent what cannot be read. {error}") from None
        await last_words()  # If it crashed, its owner will want to read why beside that tick.
        notes = []
        self._settle(next(iter(self._owed), 0), notes)
        await self._to_server(notes)

    def _notice_answer(self, frame: bytes, notes: list[bytes]) -> None:
        with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):  # The server will say.
            heading = self._read_heading(frame)
            seat = next(iter(self._seats), 0) if heading.seat is None else heading.seat
            if heading.type == "act" and self._owed.get(seat) == heading.tick:
                self._settle(seat, notes)

    def _settle(self, seat: int, notes: list[bytes]) -> None:
        """The bot is done with that seat's tick, which gets whatever it has printed meanwhile."""
        tick = self._owed.pop(seat, None)
        if tick is not None and self._printed:
            if seat in self._seats and self._seats[seat].notes:
                notes.append(self._bot.encoded(Log(self._printed, seat, tick)))
            self._printed = ""

    async def _to_server(self, frames: list[bytes]) -> None:
        if self._uplink.stream:  # Or else the server will ask again.
            await self._uplink.stream.forward(frames)
