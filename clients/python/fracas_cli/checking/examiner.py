"""The server's side of one conversation with a bot under check."""

import asyncio
import itertools
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any

import msgspec

from fracas_cli import output
from fracas_cli.checking.stage import Message, Stage
from fracas_cli.streams import Stream
from fracas_games.game import find_game
from fracas_jit import on_compile
from fracas_protocol.codec import FramingError, JsonLines
from fracas_protocol.declaration import declarations
from fracas_protocol.errors import FracasError, explain, unknown
from fracas_protocol.messages import PROTOCOL, Act, Draw, Hello, Log, Welcome
from fracas_server.launcher import COMPILING
from fracas_server.processes import Process
from fracas_server.supplies import COMPILE_SECONDS
from fracas_server.wire import BadOrder

_APART_SECONDS = 0.02  # Between messages that are to arrive one by one.
_LONGEST_PLAY_SECONDS = 1.0  # So that a slow bot's check ends soon too.
_HELLO = '{"type":"hello","protocol":1,"name":NAME,"games":[GAME],"token":TOKEN}'
_ACT = '{"type":"act","seat":SEAT,"tick":TICK,"order":{...}}'
_CONNECT = (
    "Connect to the host:port in FRACAS_SERVER. A program that speaks on its standard streams "
    "needs --stdio, or stdio = true in its bot.toml; a slow starter needs start_seconds there."
)
_WHOLE_LINES = "End each JSON message with a newline, and flush it."

on_compile(output.say_compiling)


class Fault(Exception):
    """What the bot did wrong. Without a `fix`, that of the check applies."""

    def __init__(self, problem: str, fix: str | None = None) -> None:
        super().__init__(problem)
        self.fix = fix


@dataclass
class Findings:
    game: str = ""
    encoding: str = ""
    seats: int = 1
    reply_seconds: list[float] = field(default_factory=list)


class Examiner:
    bot: Stream

    def __init__(self, process: Process, patience: float, findings: Findings) -> None:
        self.process, self.patience, self.findings = process, patience, findings
        self.connected: asyncio.Future[Stream] = asyncio.get_running_loop().create_future()
        self._unread: deque[bytes] = deque()
        self._seats = itertools.count(1)
        self._latest: dict[int, int] = {}  # The last tick sent to each seat.

    async def hear_hello(self, may_pack: bool) -> None:
        entry, process = self.process.entry, self.process
        either: list[asyncio.Future[Any]] = [self.connected, process.exited]
        await asyncio.wait(either, timeout=entry.start_seconds, return_when=asyncio.FIRST_COMPLETED)
        if may_pack and COMPILING in process.tail:
            await asyncio.wait(either, timeout=COMPILE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if not self.connected.done():
            did = process.how_it_ended() if process.exited.done() else f"let {entry.start_seconds:g} s go by"
            problem = f"It {did} without connecting.{process.why_it_never_joined()}"
            raise Fault(problem, None if may_pack else _CONNECT)
        self.bot = self.connected.result()
        try:
            async with asyncio.timeout(self.patience):
                frame = await self._frame("its hello")
            hello = self.bot.codec.decoder(Hello)(frame)
        except TimeoutError:
            raise Fault(f"No whole hello came within {self.patience:g} s.", _WHOLE_LINES) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Fault(f"Its hello is invalid: {explain(error)}.", f"Send the likes of {_HELLO}.") from None
        if not may_pack:
            self._judge(hello)

    def _judge(self, hello: Hello) -> None:
        if hello.protocol != PROTOCOL:
            raise Fault(f"It asks for protocol {hello.protocol}.", f"Ask for {PROTOCOL}.")
        if hello.token != self.process.token:
            raise Fault("Its hello lacks its token.", "Send the value of FRACAS_TOKEN as `token`.")
        if hello.packed:
            raise FracasError("It asks for packed seats, and `fracas check` tries only plain ones.")
        wanted = [self.process.entry.game] if self.process.entry.game else list(declarations())
        games = [game for game in hello.games if game in wanted]
        if not games:
            raise Fault(str(unknown("game", hello.games[0][:64], wanted)), "List its game in `games`.")
        self.findings.game, self.findings.seats = games[0], hello.seats
        self.findings.encoding = "json" if type(self.bot.codec) is JsonLines else "msgpack"

    def welcome(self) -> Message:
        welcome: Message = msgspec.to_builtins(Welcome(PROTOCOL, self.process.entry.name, "check", 0))
        return welcome

    def stage(self, rounds: int = 1) -> Stage:
        return Stage(find_game(self.findings.game), next(self._seats), self.process.entry.name, rounds)

    async def begin(self, rounds: int = 1) -> Stage:
        """Welcome it, and start its first match."""
        stage = self.stage(rounds)
        await self.send(self.welcome(), stage.start())
        return stage

    async def send(self, *messages: Message) -> None:
        for message in messages:
            await self.bot.send(message)
            await asyncio.sleep(_APART_SECONDS)

    async def play(self, stage: Stage, ticks: int) -> None:
        limit = time.monotonic() + _LONGEST_PLAY_SECONDS
        for _ in range(ticks):
            tick = stage.tick()
            if tick is None or time.monotonic() > limit:
                return
            sent = time.perf_counter()
            await self.bot.send(tick)
            self.findings.reply_seconds.append(await self.answers((stage, tick)) - sent)

    async def answers(self, *asked: tuple[Stage, Message | None]) -> float:
        """Wait for the order for each of these ticks, and give the time at which the last one came."""
        owed = {stage.seat: (stage, tick["tick"]) for stage, tick in asked if tick}
        self._latest |= {seat: number for seat, (_, number) in owed.items()}
        heard, instead = time.perf_counter(), ""
        bytes_before = self.bot.bytes_read
        try:
            async with asyncio.timeout(self.patience):
                while owed:
                    act = await self._act(f"its order for tick {next(iter(owed.values()))[1]}")
                    heard, seat = time.perf_counter(), self._seat_of(act)
                    if seat in owed and owed[seat][1] == act.tick:
                        self._obey(owed.pop(seat)[0], act)
                    else:
                        instead = f" It answered tick {act.tick} of seat {seat} instead."
        except TimeoutError:
            seat, (_, number) = next(iter(owed.items()))
            problem = f"No order for tick {number} of seat {seat} came within {self.patience:g} s.{instead}"
            if instead:
                raise Fault(problem, "Copy `seat` and `tick` from the message that you answer.") from None
            raise Fault(problem, _WHOLE_LINES if self.bot.bytes_read > bytes_before else None) from None
        return heard

    def _seat_of(self, act: Act[Any]) -> int:
        if act.seat is None and self.findings.seats > 1:
            raise Fault("It asked for several seats, but its act names none.", "Copy `seat` from the tick.")
        seat = max(self._latest) if act.seat is None else act.seat
        if seat not in self._latest:
            raise Fault(f"It answered for seat {seat}, which it does not hold.", "Copy `seat` from the tick.")
        if act.tick > self._latest[seat]:
            raise Fault(
                f"It answered tick {act.tick} for seat {seat}, whose newest was {self._latest[seat]}.",
                "Answer only `tick` messages, and copy `seat` and `tick` from each.",
            )
        return seat

    def _obey(self, stage: Stage, act: Act[Any]) -> None:
        try:
            stage.obey(self.bot.codec, act.tick, act.order)
        except BadOrder as error:
            raise Fault(
                f"Its order for tick {act.tick} is invalid: {error}.",
                "Send only the game's own fields, each of its right type. Numbers must be finite.",
            ) from None

    async def _act(self, awaited: str) -> Act[Any]:
        decode = self.bot.codec.decoder(Act[msgspec.Raw] | Log | Draw)
        while True:
            frame = await self._frame(awaited)
            try:
                message = decode(frame) if frame.strip() else None
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise Fault(
                    f"It sent a bad message, {frame[:120]!r}: {explain(error)}.",
                    f"Answer with the likes of {_ACT}. JSON has no NaN or Infinity.",
                ) from None
            if isinstance(message, Act):
                return message

    async def _frame(self, awaited: str) -> bytes:
        try:
            self._unread.extend(() if self._unread else await self.bot.read())
        except FramingError as error:
            raise Fault("What it sends cannot be read.", str(error)) from None
        if not self._unread:
            await self.process.last_words()
            did = self.process.how_it_ended() if self.process.exited.done() else "hung up"
            raise Fault(f"It {did} before {awaited}.")
        return self._unread.popleft()
