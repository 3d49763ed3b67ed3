"""Plays one seat of a replay to a bot, with no deadline, and compares its orders with the recorded ones."""

import asyncio
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from fracas_cli import output
from fracas_games.chance import seat_seed
from fracas_games.film import ON_TIME
from fracas_protocol.address import Address
from fracas_protocol.codec import Codec
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import PROTOCOL, Act, End, Hello, Start, Tick, Welcome
from fracas_server.connection import Connection, Refused, Strangers
from fracas_server.listening import listening_sockets
from fracas_server.processes import EXIT_SECONDS, Process, Processes
from fracas_server.replays.replay import Replay
from fracas_server.replays.rerun import Moment, Rerun
from fracas_server.specs import Entry
from fracas_server.wire import BadOrder, wire_of

_SEAT = 1
_ROWS_AT_ONCE = 500


@dataclass
class Comparison:
    ticks: int = 0
    different: int = 0
    first_difference: int | None = None  # A tick, with the two orders for it.
    recorded: Any = None
    given: Any = None


class _Pupil:
    """The bot's end of the conversation."""

    def __init__(self, token: str | None) -> None:
        self._token = token
        self.joined: asyncio.Future[Connection] = asyncio.get_running_loop().create_future()
        self._frames: asyncio.Queue[bytes | None] = asyncio.Queue()

    def greet(self, connection: Connection, hello: Hello) -> "_Pupil":
        if self.joined.done() or (self._token and hello.token != self._token):
            raise Refused("bad_token", "This replay is being fed to another bot.")
        if hello.packed:
            raise Refused("bad_hello", "A replay is fed plain, not packed.")
        connection.make_room(0, 0)
        connection.send([Welcome(PROTOCOL, hello.name, "", 0)])
        self.joined.set_result(connection)
        return self

    def receive(self, frames: list[bytes]) -> None:
        for frame in frames:
            self._frames.put_nowait(frame)

    def lose(self, connection: Connection | None = None, fault: str | None = None) -> None:
        self._frames.put_nowait(None)

    async def order_for(self, codec: Codec, tick: int) -> object:
        while (frame := await self._frames.get()) is not None:
            try:
                act = codec.decoder(Act[msgspec.Raw])(frame)
            except msgspec.DecodeError:
                continue
            if act.tick == tick:
                return act.order
        raise FracasError(f"The bot left at tick {tick}.")


async def feed(replay: Replay, seat: int, entry: Entry, listen: Address) -> Comparison:
    """A remote `entry` is one that its author starts, as from an IDE."""
    rerun, processes = Rerun(replay), Processes()
    process = Process(entry, lambda text: output.err.print(output.printable(text), end="", soft_wrap=True))
    pupil, strangers = _Pupil(None if entry.remote else process.token), Strangers()
    listener = listening_sockets(listen)[0]
    address = Address(*listener.getsockname()[:2])
    server = await asyncio.get_running_loop().create_server(
        lambda: Connection(pupil.greet, strangers), sock=listener
    )
    try:
        if entry.remote:
            output.say(f"Waiting for a bot to join {address}.")
        else:
            await processes.start_or_refuse(
                process, {"FRACAS_SERVER": str(address), "FRACAS_PACKED": "never"}
            )
            process.exited.add_done_callback(lambda _: pupil.lose())
        either: list[asyncio.Future[Any]] = [pupil.joined, process.exited]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not pupil.joined.done():
            raise FracasError(f"{entry.name} {process.how_it_ended()} before it joined.")
        try:
            return await _replay_to(pupil, pupil.joined.result(), rerun, seat)
        finally:
            pupil.joined.result().close()
    finally:
        server.close()
        await processes.close(EXIT_SECONDS)


def _moments(rerun: Rerun, seat: int) -> Iterator[Moment]:
    while moments := rerun.moments(seat, _ROWS_AT_ONCE):
        yield from moments


async def _replay_to(pupil: _Pupil, connection: Connection, rerun: Rerun, seat: int) -> Comparison:
    header, ending = rerun.replay.header, rerun.replay.ending
    assert ending
    wire, (player, role, number) = wire_of(rerun.batch.game.declaration), header.seating[seat]
    seed = seat_seed(header.seed, seat)
    match = (header.match, header.game, player, header.players, header.rounds)
    connection.send([Start(_SEAT, *match, seed, 0, header.rules, role, number)])
    comparison = Comparison()
    for moment, following in itertools.pairwise(itertools.chain(_moments(rerun, seat), [None])):
        assert moment
        if moment.message:
            connection.send([moment.message])
        if isinstance(moment.message, Tick) and following:
            tick = moment.message.tick
            order = await pupil.order_for(connection.codec, tick)
            try:
                given = wire.read_order(connection.codec, order)
            except BadOrder:
                given = wire.empty_order
            comparison.ticks += 1
            if following.status == ON_TIME and given != following.order:
                comparison.different += 1
                if comparison.first_difference is None:
                    comparison.first_difference = tick
                    comparison.recorded, comparison.given = following.order, given
    connection.send([End(_SEAT, ending.players)])
    return comparison
