"""One event's stored state. It changes only on the store's thread, and only after the commit."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping

import msgspec
import numpy as np
from msgspec import structs

from fracas_protocol.errors import FracasError
from fracas_server.specs import Entry, MatchResult
from fracas_server.store import events as store
from fracas_server.store.database import Database
from fracas_server.tournaments.formats import REPLAYABLE
from fracas_server.tournaments.ledger import PLACE, Array, Fixture, Ledger, Status, places
from fracas_server.tournaments.plans import DataFile, Plan, Progress
from fracas_server.tournaments.sitting import Played
from fracas_server.tournaments.standings import Table
from fracas_server.tournaments.views import State

TABLE_REST = 9  # A table is reused for this many times as long as it took to make, while results come in.


class Books:
    def __init__(self, database: Database, event: int, plan: Plan, progress: Progress) -> None:
        self.id, self.plan, self.progress = event, plan, progress
        self._database = database
        self._ledger: Ledger | None = None
        self._writing = threading.Lock()
        self._version = 0
        self._table: tuple[int, float, Progress, Table] | None = None
        self._tabling = asyncio.Lock()

    async def ledger(self) -> Ledger:
        return self._ledger or await self._database.in_background(self._load)

    def _load(self, database: Database) -> Ledger:
        ledger = self._ledger
        if ledger is None:
            ledger = Ledger(self.plan.seats)
            ledger.apply(store.load_pages(database, self.id))
            self._ledger = ledger
        return ledger

    def unload(self) -> None:
        """Frees the memory of an event that is not being played."""
        self._ledger = self._table = None

    async def table(self) -> tuple[Progress, Table]:
        """With the progress that it reflects. However many ask, it takes a tenth of a core at most."""
        async with self._tabling:
            if self._table:
                version, fresh_until, progress, table = self._table
                busy = progress.state == self.progress.state == "running"
                if version == self._version or (busy and time.monotonic() < fresh_until):
                    return progress, table
            self._table = await asyncio.to_thread(self._make_table, await self.ledger())
            return self._table[2:]

    def _make_table(self, ledger: Ledger) -> tuple[int, float, Progress, Table]:
        began = time.monotonic()
        with self._writing:
            version, plan, progress, ledger = self._version, self.plan, self.progress, ledger.copy()
        table = Table(plan.draw, plan.names, ledger)
        return version, time.monotonic() + TABLE_REST * (time.monotonic() - began), progress, table

    async def results(self, numbers: list[int]) -> list[MatchResult]:
        stored = await self._database.in_background(lambda one: store.load_results(one, self.id, numbers))
        return [msgspec.json.decode(result, type=MatchResult) for result in stored]

    async def record(self, batch: list[Played], seconds: float) -> list[Played]:
        """Gives those that count. A match played again does not, if one who came before has stayed away."""

        def work(database: Database) -> list[Played]:
            ledger, before = self._load(database), self.progress
            numbers = np.array([fixture.number for fixture, _ in batch])
            rows = np.array([places(fixture, result.players) for fixture, result in batch], PLACE)
            replayed = np.flatnonzero(numbers < len(ledger.rows))
            replayed = replayed[ledger.rows["again"][numbers[replayed], 0]]
            earlier = ledger.rows[numbers[replayed]]
            rows["first_halves"][replayed], earlier["again"] = earlier["first_halves"], False
            left = (rows["status"][replayed] == Status.ABSENT) & (earlier["status"] != Status.ABSENT)
            void = left.any(axis=1)
            rows[replayed[void]] = earlier[void]
            counted = [batch[index] for index in np.delete(np.arange(len(batch)), replayed[void]).tolist()]
            progress = structs.replace(
                before,
                played=before.played + len(batch) - len(replayed),
                to_replay=before.to_replay - len(replayed),
                ticks=before.ticks + sum(result.ticks for _, result in counted),
                seconds=seconds,
            )
            results = {fixture.number: result for fixture, result in counted}
            self._commit(database, progress, ledger.pages_with(numbers, rows), results)
            return counted

        return await self._database.in_background(work)

    async def recall(self, player: int) -> list[Fixture]:
        """Marks the matches that it did not show up for, to be played again."""

        def work(database: Database) -> list[Fixture]:
            ledger, name = self._load(database), self.plan.entries[player].name
            if self.plan.settings.format not in REPLAYABLE:
                raise FracasError(f"In the format {self.plan.settings.format}, a no-show is final.")
            self.require_open()
            numbers = _numbers((ledger.rows["player"] == player) & (ledger.rows["status"] == Status.ABSENT))
            if not len(numbers):
                raise FracasError(f"{name} has missed no match of {self.plan.settings.name!r}.")
            rows, before = ledger.rows[numbers], self.progress
            waiting = before.to_replay + int(np.count_nonzero(~rows["again"][:, 0]))
            rows["again"] = True
            state: State = "running" if before.state == "finished" else before.state
            progress = structs.replace(before, state=state, to_replay=waiting)
            self._commit(database, progress, ledger.pages_with(numbers, rows))
            return [ledger.fixture(number) for number in numbers.tolist()]

        return await self._database.in_background(work)

    async def recalled(self) -> list[Fixture]:
        ledger = await self.ledger()
        numbers = await asyncio.to_thread(lambda: _numbers(ledger.rows["again"]).tolist())
        return [ledger.fixture(number) for number in numbers]

    async def set_entries(self, entries: list[Entry]) -> None:
        """The same bots in the same order. Their files may have moved, and a ladder may have more."""
        if entries != self.plan.entries:
            await self._amend(entries=entries)

    async def set_data_files(self, files: list[DataFile]) -> None:
        if files != self.plan.data_files:
            await self._amend(data_files=files)

    async def _amend(self, **changes: object) -> None:
        def work(database: Database) -> None:
            plan = structs.replace(self.plan, **changes)
            store.save_plan(database, self.id, plan)
            with self._writing:
                self.plan, self._version = plan, self._version + 1

        await self._database.in_background(work)

    async def set_state(self, state: State) -> None:
        """Paused or running. A finished event stays so."""

        def change(progress: Progress) -> Progress:
            self.require_open()
            return progress if progress.state == "finished" else structs.replace(progress, state=state)

        await self._change(change)

    async def finish(self) -> None:
        """Unless an absentee's matches were called for at the last moment."""
        await self._change(
            lambda now: now if now.to_replay else structs.replace(now, state="finished", total=now.played)
        )

    async def close(self) -> None:
        def change(progress: Progress) -> Progress:
            state: State = "finished" if progress.state == "finished" else "cancelled"
            return structs.replace(progress, state=state, to_replay=0, closed=True)

        await self._change(change)

    def halt(self) -> None:
        """Pauses without the disk, which may be full. Call it only when nothing is being saved."""
        with self._writing:
            if self.progress.state == "running":
                self.progress, self._version = (
                    structs.replace(self.progress, state="paused"),
                    self._version + 1,
                )

    def require_open(self) -> None:
        if self.progress.closed:
            raise FracasError(
                f"{self.plan.settings.name!r} was cancelled, so no more of it can be played. "
                "Run its file with --restart to start anew."
            )

    async def _change(self, change: Callable[[Progress], Progress]) -> None:
        await self._database.in_background(lambda database: self._commit(database, change(self.progress)))

    def _commit(
        self,
        database: Database,
        progress: Progress,
        pages: list[tuple[int, bytes]] | None = None,
        results: Mapping[int, MatchResult] | None = None,
    ) -> None:
        store.save_progress(database, self.id, progress, pages or [], results or {})
        with self._writing:
            if pages and self._ledger:
                self._ledger.apply(pages)
            self.progress, self._version = progress, self._version + 1


def _numbers(chosen: Array) -> Array:
    """Of the matches in which any seat is chosen."""
    return np.flatnonzero(chosen.any(axis=1))
