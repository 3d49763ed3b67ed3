"""Gathers a bot, or the bots of a team, and joins a server with a seat for each."""

import asyncio
import os
import secrets
import sys
import time
from dataclasses import dataclass
from typing import Any

from fracas_adapters.programs import Program
from fracas_adapters.tank_royale.booting import command_for, environment_for
from fracas_adapters.tank_royale.folders import Folder
from fracas_adapters.tank_royale.link import Link
from fracas_adapters.tank_royale.pilot import Pilot
from fracas_adapters.tank_royale.sockets import Guest, listen
from fracas_protocol.address import Address
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import End, Error, RoundEnd, Start, Tick

_JOIN_SECONDS, _JOIN_SECONDS_EACH = 50, 10  # Java compiles a bot as it starts it.
_LAST_NEWS_SECONDS, _EXIT_SECONDS = 1.2, 0.5  # The server allows us 2 s in all.


@dataclass
class Options:
    """Those of the BOT."""

    graphics: bool = True
    stock_api: bool = False


@dataclass
class _Member:
    name: str
    secret: str
    program: Program | None = None
    guest: Guest | None = None


class Adapter:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._members: list[_Member] = []
        self._pilots: list[Pilot] = []
        self._seated: dict[int, Pilot] = {}
        self._last_error = ""
        self._over: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()

    async def play_folder(self, folder: Folder) -> None:
        port = await listen(Address("127.0.0.1", 0), self._admit)
        url = f"ws://127.0.0.1:{port.sockets[0].getsockname()[1]}"
        team = folder.details if folder.details.team_members else None
        try:
            for bot in folder.members():
                secret = secrets.token_urlsafe(18)  # It also tells which member a connection is.
                command = command_for(bot, self._options.stock_api)
                program = Program(command, cwd=bot.path, env=environment_for(bot.details, team, url, secret))
                self._members.append(_Member(bot.name, secret, program))
            await self._play(port, folder.name, _JOIN_SECONDS + _JOIN_SECONDS_EACH * len(self._members))
        finally:
            limit = time.monotonic() + _EXIT_SECONDS
            for member in self._members:
                assert member.program
                member.program.close(max(limit - time.monotonic(), 0))

    async def play_guests(self, address: Address, count: int) -> None:
        """For bots that something else starts. They take their numbers in the order that they come."""
        secret = os.environ.get("SERVER_SECRET")
        if not secret:
            raise FracasError("Set SERVER_SECRET to a word of your choice, both here and for the bot.")
        self._members = [_Member("The bot", secret) for _ in range(count)]
        port = await listen(address, self._admit)
        address = address._replace(port=port.sockets[0].getsockname()[1])
        print(f"fracas: waiting at ws://{address} for a Tank Royale bot.", file=sys.stderr, flush=True)
        await self._play(port, "tank-royale", float("inf"))

    async def _play(self, port: asyncio.Server, name: str, patience: float) -> None:
        try:
            await self._gather(patience)
            port.close()
            link = Link(self._follow, self._finish)
            for member in self._members:
                assert member.guest
                self._pilots.append(Pilot(member.guest, member.program, self._pilots, link.send))
            await link.join(name, len(self._pilots))
            if failure := await self._over:
                raise failure
            if telling := [pilot.herald.task for pilot in self._pilots if pilot.herald.task]:
                await asyncio.wait(telling, timeout=_LAST_NEWS_SECONDS)
        finally:
            for member in self._members:
                if member.guest:
                    member.guest.hang_up("There are no more matches.")
            await asyncio.sleep(0)

    async def _gather(self, patience: float) -> None:
        limit = time.monotonic() + patience
        while awaited := [member for member in self._members if member.guest is None]:
            for member in awaited:
                if member.program and member.program.exit_code is not None:
                    raise FracasError(f"{member.name} {member.program.how_it_ended()} before it connected.")
            if time.monotonic() > limit:
                raise FracasError(
                    f"{awaited[0].name} did not connect within {patience:g} s. "
                    "It must take the address and secret from SERVER_URL and SERVER_SECRET."
                )
            await asyncio.sleep(0.01)
        for member in self._members:
            if member.program:
                member.program.find_children()

    def _admit(self, guest: Guest) -> str | None:
        member = next((one for one in self._members if not one.guest and guest.knows(one.secret)), None)
        if member is None:
            refusal = "The secret is wrong, or all the seats are taken."
            print(f"fracas: refused {guest.handshake.name[:64]!r}. {refusal}", file=sys.stderr)
            return refusal
        member.guest = guest
        guest.on_loss = lambda reason: self._finish(FracasError(f"{member.name} {reason}."))
        return None

    def _finish(self, failure: Exception | None) -> None:
        if not self._over.done():
            self._over.set_result(failure)

    def _follow(self, message: Any) -> None:
        pilot, kind = self._seated.get(message.seat), type(message)
        if pilot and kind is Tick:
            pilot.tick(message)
        elif pilot and kind is RoundEnd:
            pilot.end_round(message)
        elif pilot and kind is End:
            self._seated.pop(message.seat).end(message)
        elif not pilot and kind is Start:
            self._seat(message)
        elif kind is Error:
            if pilot and message.code == "late":
                pilot.miss()
            if message.message != self._last_error:
                self._last_error = message.message
                print(f"fracas: {message.message}", file=sys.stderr)

    def _seat(self, start: Start) -> None:
        """The member of that number plays it. Where the rules size teams otherwise, any that is free does."""
        own = self._pilots[((start.number or 1) - 1) % len(self._pilots)]
        pilot = next((one for one in (own, *self._pilots) if not one.lineup), None)
        members = len(self._pilots)
        if pilot is None:
            raise FracasError(
                f"The server gave more seats than the {members} that this bot can hold. Leave out --seats. "
                "For a larger team, make a team's folder that lists the bot that many times."
            )
        self._seated[start.seat] = pilot
        pilot.start(start, self._options.graphics)
        assert pilot.lineup
        if members > 1 and (size := pilot.lineup.sizes[start.you]) != members:
            pilot.warn(
                f"this server's rules field {size} of the team's {members} in a match. See `team_size`."
            )
