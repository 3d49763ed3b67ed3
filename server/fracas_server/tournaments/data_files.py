"""Notices a change in the files that a bot reads, such as its weights, while its event is stopped.

A bot may also write files. One that changes while the event is being played is taken for such a one.
"""

import asyncio
import contextlib
import os
from pathlib import Path

from fracas_server.option_files import version_of
from fracas_server.store.database import StoreError
from fracas_server.tournaments.books import Books
from fracas_server.tournaments.plans import Changed, DataFile
from fracas_server.tournaments.programs import data_files_of, digest_file

LOOK_SECONDS = 0.5


class DataWatch:
    def __init__(self, books: Books) -> None:
        self._books = books
        self._versions: dict[DataFile, object] = {}

    async def begin(self, accept_changes: bool) -> None:
        """Raises Changed. Until an event has a result, its files may change at will."""
        books, stored = self._books, self._books.plan.data_files
        now = await asyncio.to_thread(self._read)
        changed = [f"{one.name} of {one.bot}" for one in stored if one not in now]
        if changed and books.progress.played and not accept_changes:
            raise Changed(
                f"{books.plan.settings.name!r} has been run before, and this has changed since: "
                f"{', '.join(changed[:10])}. Change it back to resume, or add --restart to start anew. "
                "If the bot wrote that itself, or it makes no difference, add --accept-data."
            )
        await books.set_data_files(list(now))
        self._versions = now

    async def keep_looking(self) -> None:
        while self._versions:
            await asyncio.sleep(LOOK_SECONDS)
            await self.look()

    async def look(self) -> None:
        """Call it a last time when the bots have gone: some write as they leave."""
        self._versions = await asyncio.to_thread(self._unwritten)
        with contextlib.suppress(StoreError):  # Saving results will fail too, and say so.
            await self._books.set_data_files(list(self._versions))

    def _read(self) -> dict[DataFile, object]:
        plan = self._books.plan
        if self._books.progress.played:
            names = [(one.bot, one.name) for one in plan.data_files]
        else:
            names = [(entry.name, name) for entry in plan.entries for name in data_files_of(entry)]
        folders = self._folders()
        paths = {(bot, name): folders[bot] / name for bot, name in names}
        return {DataFile(*which, digest_file(path).hex()): version_of(path) for which, path in paths.items()}

    def _unwritten(self) -> dict[DataFile, object]:
        folders, versions = self._folders(), self._versions.items()
        return {
            one: version for one, version in versions if version_of(folders[one.bot] / one.name) == version
        }

    def _folders(self) -> dict[str, Path]:
        return {entry.name: Path(entry.folder or os.curdir) for entry in self._books.plan.entries}
