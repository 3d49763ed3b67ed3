"""A bot's visit to a server under `fracas run`: its processes, and the port they take for the server."""

import asyncio
import contextlib
import hmac
from dataclasses import dataclass

import msgspec
from msgspec import structs

from fracas_cli import output
from fracas_cli.live_log import LiveLog
from fracas_cli.relay import Relay
from fracas_cli.scoreboard import print_players
from fracas_cli.streams import Stream, listen_on_loopback
from fracas_cli.uplink import Destination, Uplink
from fracas_games.game import find_game
from fracas_protocol.codec import FramingError
from fracas_protocol.declaration import declarations
from fracas_protocol.errors import explain
from fracas_protocol.messages import End, Error, Hello, Practice, Start
from fracas_server import numerals
from fracas_server.processes import EXIT_SECONDS, SECOND_CONNECTION_SECONDS, Process, Processes
from fracas_server.specs import Entry

_LARGEST_MESSAGE = 2**24


@dataclass(frozen=True)
class Plan:
    destination: Destination
    token: str | None
    seats: int | None
    practice: Practice | None
    direct: bool  # The bot connects to the server itself.


def _team(entry: Entry, game: str) -> int:
    return entry.team_size or (find_game(game).usual_team_size if game in declarations() else 1)


class Visit:
    def __init__(self, entry: Entry, plan: Plan, log: LiveLog) -> None:
        self._entry, self._plan, self._log = entry, plan, log
        self._process = Process(entry, self._overhear)
        self._relays: list[Relay] = []
        self._carriers: set[asyncio.Task[None]] = set()
        self._over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._has_joined = plan.direct
        self._last_shown = ""
        self._first_hello: asyncio.Future[Hello] = asyncio.get_running_loop().create_future()
        self._mates: list[Process] = []

    async def run(self, processes: Processes) -> bool:
        """Tells whether it ended well. Raises FracasError if the server will not have it."""
        plan, process = self._plan, self._process
        port, address = await listen_on_loopback(_LARGEST_MESSAGE, self._accept)
        settings = {
            "FRACAS_SERVER": str(address),
            "FRACAS_SEATS": str(plan.seats or _team(self._entry, self._entry.game)),
        }
        if plan.direct:
            port.close()
            settings |= {"FRACAS_SERVER": str(plan.destination.address), "FRACAS_TOKEN": plan.token or ""}
        reminder = asyncio.get_running_loop().call_later(self._entry.start_seconds, self._remind)
        filling = asyncio.create_task(self._fill_team(processes, settings))
        try:
            await processes.start_or_refuse(process, settings)
            either: list[asyncio.Future[None] | asyncio.Future[int]] = [self._over, process.exited]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if self._carriers and not self._over.done():  # They pass on its last words.
                await asyncio.wait(self._carriers, timeout=EXIT_SECONDS)
            if self._over.done():
                self._over.result()
                await asyncio.wait([process.exited], timeout=EXIT_SECONDS)
                return True
        finally:
            reminder.cancel()
            filling.cancel()
            port.close()
            for one in (process, *self._mates):
                processes.stop(one, 0)
        await process.last_words()
        if process.exited.result() or not self._has_joined:
            when = "." if self._has_joined else f" before it joined.{process.why_it_never_joined()}"
            output.complain(f"{self._entry.name} {process.how_it_ended()}{when}")
            return False
        return True

    async def _fill_team(self, processes: Processes, settings: dict[str, str]) -> None:
        """A bot that holds too few seats for a team, and opens no more connections, is started again."""
        hello = await self._first_hello
        missing = (_team(self._entry, hello.games[0]) - 1) // hello.seats
        if missing and not hello.practice:
            await asyncio.sleep(SECOND_CONNECTION_SECONDS)
            for _ in range(missing if len(self._relays) == 1 else 0):
                mate = Process(self._entry, lambda text: self._log.show(self._entry.name, None, text))
                mate.token = self._process.token
                await processes.start_or_refuse(mate, settings)
                self._mates.append(mate)

    def _remind(self) -> None:
        if not self._has_joined:
            output.say(f"{self._entry.name} has not said hello yet. `fracas check` may tell you why.")

    def _overhear(self, text: str) -> None:
        relay = next((one for one in self._relays if one.tick is not None), None)
        self._log.show(self._entry.name, relay.tick if relay else None, text)
        for listener in [relay] if relay else self._relays[:1]:
            listener.overhear(text)

    def _accept(self, bot: Stream) -> None:
        carrier = asyncio.create_task(self._carry(bot))
        self._carriers.add(carrier)
        carrier.add_done_callback(self._carriers.discard)

    async def _carry(self, bot: Stream) -> None:
        with contextlib.closing(bot):
            hello, early = await self._hear_hello(bot)
            if hello is None:
                return
            self._has_joined = True
            if not self._first_hello.done():
                self._first_hello.set_result(hello)
            uplink = Uplink(self._plan.destination, hello, type(bot.codec), announces=not self._relays)
            relay = Relay(bot, uplink, self._show_result)
            self._relays.append(relay)
            try:
                await relay.run(early, self._process.last_words)
            except Exception as error:
                if not self._over.done():
                    self._over.set_exception(error)
                await asyncio.shield(self._process.exited)  # Or it would report our hanging up as well.
            finally:
                self._relays.remove(relay)
            if relay.is_dismissed and not self._relays and not self._over.done():
                self._over.set_result(None)

    async def _hear_hello(self, bot: Stream) -> tuple[Hello | None, list[bytes]]:
        """Gives the hello for the server. Anyone on this machine can connect, so the bot has a token."""
        try:
            frames = await bot.read()
            if not frames:
                return None, []
            hello = bot.codec.decoder(Hello)(frames[0])
        except (FramingError, msgspec.DecodeError, UnicodeError, RecursionError) as error:
            refusal = Error("bad_hello", f"Bad hello: {explain(error).rstrip('.')}.", fatal=True)
        else:
            if hmac.compare_digest((hello.token or "").encode(), self._process.token.encode()):
                return self._for_server(hello), frames[1:]
            refusal = Error("bad_token", "Say hello with the `token` in FRACAS_TOKEN.", fatal=True)
        output.complain(f"A connection was refused. {refusal.message}")
        await bot.send(refusal)
        return None, []

    def _for_server(self, hello: Hello) -> Hello:
        plan = self._plan
        return structs.replace(
            hello,
            name=self._entry.name,
            seats=hello.seats if hello.packed else plan.seats or hello.seats,
            token=plan.token,
            kept_token=None,
            resume=None,
            practice=plan.practice or hello.practice,
        )

    def _show_result(self, start: Start, end: End) -> None:
        if start.match == self._last_shown:  # Each seat of a team has its own `end`.
            return
        self._last_shown = start.match
        if self._plan.practice:
            print_players(f"{start.game}: practice", end.players)
        else:
            ranked = sorted(end.players, key=lambda player: player.rank)
            scores = (
                f"{one.name} {numerals.points(one.score) if one.outcome == 'ok' else one.outcome}"
                for one in ranked
            )
            output.show(f"{start.match}: {', '.join(scores)}")
