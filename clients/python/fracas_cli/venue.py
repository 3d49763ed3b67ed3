"""Where a command's own matches are played: here, in workers or on a cluster, with or without guests."""

import contextlib
import shlex
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from fracas_cli import output
from fracas_protocol.address import parse_address
from fracas_protocol.errors import FracasError
from fracas_server.replays.archive import DEFAULT_MEGABYTES, Archive
from fracas_server.runners import Split, open_runner
from fracas_server.specs import Entry, Runner, Workload
from fracas_server.store.database import Database, open_database

if TYPE_CHECKING:
    from fracas_server.host import Host

GUEST_RIVALS_SEATS = 256


class Venue(NamedTuple):
    runner: Runner
    connected: Callable[[str], list[str]]  # The remote bots that can play a game now.
    host: "Host | None" = None  # If any matches are played in this process.
    archive: Archive | None = None


@contextlib.asynccontextmanager
async def open_venue(
    database: Database | None,
    entries: Sequence[Entry],
    *,
    matches: int,
    rounds: int,
    workers: int | None = None,
    listen: str | None = None,
    cluster: str | None = None,
    replay_megabytes: int = DEFAULT_MEGABYTES,
) -> AsyncIterator[Venue]:
    """With a `database`, matches are recorded in its folder."""
    local = [entry for entry in entries if not entry.remote]
    if len(local) < len(entries) and not listen:
        raise FracasError(
            "A bot written @name joins over the network. Add --listen HOST:PORT, or --server URL."
        )
    async with contextlib.AsyncExitStack() as stack:
        runner: Runner | None = None
        if not listen or len(local) > 1:
            builtin = all(entry.builtin for entry in local)
            runner = await stack.enter_async_context(
                open_runner(matches, rounds, builtin, workers, output.say_compiling, cluster)
            )
        connected: Callable[[str], list[str]] = lambda game: []  # noqa: E731
        if listen:
            from fracas_server.host import open_host

            host = await stack.enter_async_context(
                open_host(Workload(GUEST_RIVALS_SEATS), output.say_compiling)
            )
            await stack.enter_async_context(welcome_guests(host, listen, database, entries))
            runner, connected = Split(host, runner or host), host.arena.connected
        assert runner
        own_host = host if listen else cast("Host", runner) if hasattr(runner, "arena") else None
        archive = Archive(runner, database.folder, replay_megabytes, _say_first()) if database else None
        yield Venue(archive or runner, connected, own_host, archive)


@contextlib.asynccontextmanager
async def welcome_guests(
    host: "Host", listen: str, database: Database | None, entries: Sequence[Entry]
) -> AsyncIterator[None]:
    """Opens a port to remote bots, and says how to join. Without a `database`, codes last for this run."""
    from fracas_server.access.door import Door
    from fracas_server.advertising import reachable_host
    from fracas_server.listening import is_loopback

    address = parse_address(listen)
    with contextlib.ExitStack() as stack:
        if database is None:
            database = stack.enter_context(
                open_database(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            )
        door = Door(database, open_to_all=is_loopback(address.host))
        address = (await host.arena.listen(address, door))._replace(host=reachable_host(address.host))
        token = "" if door.open_to_all else f" --token {door.join_code.code}"
        names = [entry.name for entry in entries if entry.remote and entry.name != "*"]
        name = shlex.quote(names[0]) if len(names) == 1 else "NAME"
        waiting = f"Waiting for {', '.join(names)}." if 0 < len(names) <= 10 else "Waiting for bots."
        output.say(f"{waiting} Join with: fracas run BOT --server {address} --name {name}{token}")
        yield


def _say_first() -> Callable[[str], None]:
    """A long run prunes replays again and again, and once is enough to hear of it."""
    said: list[str] = []

    def say(line: str) -> None:
        if not said:
            said.append(line)
            output.say(line)

    return say
