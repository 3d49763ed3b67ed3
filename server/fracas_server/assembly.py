"""Starts a server: opens its data folder and its ports, and runs its parts until it is cancelled."""

import asyncio
import contextlib
import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import structlog

from fracas_games.game import find_game
from fracas_protocol.address import Address
from fracas_protocol.declaration import declarations
from fracas_protocol.errors import FracasError
from fracas_server.access.door import Door
from fracas_server.advertising import reachable_host, tls_context
from fracas_server.collector import collecting_in_steps
from fracas_server.entries import builtin_bots, resolve_entries
from fracas_server.friendlies import Friendlies
from fracas_server.host import open_host
from fracas_server.listening import is_loopback, listening_sockets
from fracas_server.lobby import Lobby
from fracas_server.monitoring import Metered
from fracas_server.mqtt import Publisher, parse_broker
from fracas_server.news import News
from fracas_server.outbox import Outbox
from fracas_server.presence import announce_presence
from fracas_server.readiness import Readiness
from fracas_server.replays.archive import DEFAULT_MEGABYTES, Archive
from fracas_server.runners import OnDemand, Split, open_background, require_cluster
from fracas_server.server import Server
from fracas_server.specs import Timing, Workload
from fracas_server.store.database import open_database
from fracas_server.tournaments.director import Director
from fracas_server.web.app import serve_http

HOUSE_SEATS = 256


@dataclass
class Settings:
    """The options of `fracas serve`."""

    address: Address
    http_port: int
    data: Path
    advertise: str | None = None
    house: bool = True
    lobby: bool = True
    rounds: int | None = None
    timing: Timing = Timing()  # noqa: RUF009
    entries: Path | None = None
    workers: int | None = None
    cluster: str | None = None
    replay_megabytes: int = DEFAULT_MEGABYTES
    tls_cert: Path | None = None
    tls_key: Path | None = None
    mqtt: str | None = field(default=None, repr=False)


def _publisher(url: str, news: News) -> Publisher:
    if sys.platform == "win32":  # aiomqtt needs a kind of event loop that cannot start processes there.
        raise FracasError("--mqtt does not work on Windows. Run the server with Docker or WSL.")
    else:
        publisher = Publisher(parse_broker(url))
        news.listeners.append(publisher.offer)
        return publisher


async def serve(
    settings: Settings, on_compile: Callable[[str], None], on_ready: Callable[[Server], None]
) -> None:
    tls, (interface, _) = tls_context(settings.tls_cert, settings.tls_key), settings.address
    if settings.entries and not settings.entries.is_dir():
        raise FracasError(f"There is no folder {settings.entries} of entries.")
    if settings.cluster:
        require_cluster()
    log, news = structlog.get_logger(), News()
    publisher = _publisher(settings.mqtt, news) if settings.mqtt else None
    builtins = {game: resolve_entries(builtin_bots(game), game, None) for game in declarations()}
    async with contextlib.AsyncExitStack() as stack:
        database = stack.enter_context(open_database(settings.data))
        door = Door(
            database, is_loopback(interface), {bot.name for bots in builtins.values() for bot in bots}
        )
        http_sockets = [
            stack.enter_context(one) for one in listening_sockets(Address(interface, settings.http_port))
        ]
        host = await stack.enter_async_context(open_host(Workload(HOUSE_SEATS), on_compile))
        host.readiness = Readiness(on_compile)
        for game in (name for name, declared in declarations().items() if declared.introductory):
            host.readiness.prepare_now(find_game(game))

        background = OnDemand(
            functools.partial(open_background, settings.workers, settings.cluster, on_compile)
        )
        archive = Archive(Split(host, background), database.folder, settings.replay_megabytes, log.warning)
        runner = Metered(archive, host.arena)
        friendlies = Friendlies(runner, database, news)
        director = Director(database, runner, news, host.arena.connected)
        lobby = Lobby(host, friendlies, builtins if settings.house else {}, settings.rounds, settings.timing)

        shown = settings.advertise or reachable_host(interface)
        port = (await host.arena.listen(settings.address, door, tls)).port
        address = f"{'tls://' if tls else ''}{Address(shown, port)}"
        door.site = f"{'https' if tls else 'http'}://{Address(shown, http_sockets[0].getsockname()[1])}"
        server = Server(
            database,
            door,
            host,
            news,
            archive,
            friendlies,
            director,
            runner.registry,
            address,
            settings.entries,
        )
        async with asyncio.TaskGroup() as parts:
            parts.create_task(lobby.run(pairing=settings.lobby))
            parts.create_task(announce_presence(host.arena, news))
            parts.create_task(background.run())
            directing = parts.create_task(director.run())
            if publisher:
                parts.create_task(publisher.run())
                parts.create_task(Outbox(director, publisher, news).run())
            async with serve_http(server, http_sockets, tls):
                on_ready(server)
                try:
                    with collecting_in_steps():
                        await asyncio.Future()
                finally:
                    # Before all else: a shutdown ends our bots too, and that must not count against them.
                    if not directing.cancelling():
                        directing.cancel()
                    await friendlies.stop()
                    await asyncio.wait([directing])
