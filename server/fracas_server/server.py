"""A running server, put together from its parts."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from prometheus_client import CollectorRegistry

from fracas_protocol.errors import FracasError
from fracas_server.access.door import Door
from fracas_server.entries import resolve_entries
from fracas_server.friendlies import Friendlies
from fracas_server.host import Host
from fracas_server.names import with_distinct_names
from fracas_server.news import News
from fracas_server.option_files import names_file
from fracas_server.replays.archive import Archive
from fracas_server.sandbox.submissions import list_folder, resolve_folder
from fracas_server.specs import Entry
from fracas_server.store.database import Database
from fracas_server.tournaments.director import Director

ENTRIES = "entries/"
_PATH = re.compile(r"(?!@)([^:]*\.|.*/)", re.DOTALL)  # After a colon come options, such as 0.5.


@dataclass
class Server:
    """HTTP handlers get this as the dependency `server`."""

    database: Database
    door: Door
    host: Host
    news: News
    archive: Archive
    friendlies: Friendlies
    director: Director
    metrics: CollectorRegistry
    public_address: str
    entries_folder: Path | None

    def entry_names(self) -> list[str]:
        """What a request may write to enter the bots in the server's folder of entries."""
        return [ENTRIES + name for name in list_folder(self.entries_folder)] if self.entries_folder else []

    async def resolve(self, bots: Sequence[str], game: str) -> list[Entry]:
        """The bots that a request names. It can make the server run nothing but what it already has."""
        return await asyncio.to_thread(self._resolve, bots, game)  # Entries may need building.

    def _resolve(self, bots: Sequence[str], game: str) -> list[Entry]:
        known = self.entry_names()
        entries: list[Entry] = []
        for bot in map(str.strip, bots):
            if self.entries_folder and bot in (ENTRIES + "*", *known):
                names = [bot.removeprefix(ENTRIES)] if bot in known else None
                entries += resolve_folder(self.entries_folder, game, names, private=[self.database.folder])
            elif bot.startswith(ENTRIES) or _PATH.match(bot):
                raise FracasError(
                    f"A server runs no path that it is sent, such as {bot[:100]!r}. Name a built-in, "
                    f"an @name that joins it, or {ENTRIES}NAME from its --entries folder."
                )
            else:
                entries += resolve_entries([bot], game, None)
        for entry in entries:
            if entry.builtin and any(names_file(*option) for option in entry.options):
                raise FracasError(
                    f"On a server, options are numbers or words and name no file, unlike in {entry.name}."
                )
        return with_distinct_names(entries)

    def kick(self, name: str, message: str) -> bool:
        """Tells whether anyone of that name was connected."""
        arena = self.host.arena
        pools = [pool for pool in [*arena.guests.values(), *arena.practising.values()] if pool.is_named(name)]
        for pool in pools:
            pool.close("kicked", message)
        return bool(pools)
