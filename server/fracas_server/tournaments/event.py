"""An event, and how it is played: by the command line, or on a server."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

import numpy as np

from fracas_games.chance import derive
from fracas_server.news import Item, News
from fracas_server.option_files import saves
from fracas_server.specs import Entry, MatchResult, MatchSpec, Runner
from fracas_server.tournaments import ladder
from fracas_server.tournaments.books import Books
from fracas_server.tournaments.formats import REPLAYABLE, STAGES
from fracas_server.tournaments.ledger import MAX_PLACES, Fixture, Ledger, Status
from fracas_server.tournaments.plans import Progress
from fracas_server.tournaments.schedule import Stage
from fracas_server.tournaments.settings import MAX_ENTRANTS
from fracas_server.tournaments.sitting import SLICE, Played, Sitting
from fracas_server.tournaments.standings import match_id
from fracas_server.tournaments.views import PublicMatch, PublicPlayer, Standings, Summary

Connected = Callable[[str], list[str]]  # The remote bots that can play a game now.

PATIENCE_SECONDS = 60.0
RETURN_SECONDS = 15.0  # Longer than an idle bot takes to find out that its server has gone.
RATE_SECONDS = 300.0  # The time left goes by the pace over this long.
AT_ONCE = 8192  # Matches in the runner's hands, most of them queued.


class Event:
    def __init__(self, books: Books) -> None:
        self.books, self.id = books, books.id
        self.problem: str | None = None
        self._sitting: Sitting | None = None
        self._pace: deque[tuple[float, int]] = deque()  # Times, and the matches ended by each.

    @property
    def is_playing(self) -> bool:
        return self._sitting is not None

    def summary(self, progress: Progress | None = None) -> Summary:
        plan, progress = self.books.plan, progress or self.books.progress
        return Summary(
            id=self.id,
            name=plan.settings.name,
            game=plan.settings.game,
            format=plan.settings.format,
            rounds=plan.settings.rounds or 1,
            entrants=len(plan.entries),
            state=progress.state,
            played=progress.played,
            total=progress.total,
            to_replay=progress.to_replay,
            seconds_left=self._seconds_left(progress),
            ticks=progress.ticks,
            seconds=progress.seconds,
            created=plan.created,
            local=plan.local,
            closed=progress.closed,
            problem=self.problem,
        )

    def _seconds_left(self, progress: Progress) -> float | None:
        if progress.total is None or progress.state != "running" or len(self._pace) < 2:
            return None
        (since, before), (_, ended) = self._pace[0], self._pace[-1]
        left = progress.total - progress.played + progress.to_replay
        return round(left * (time.monotonic() - since) / (ended - before), 1)

    async def standings(self) -> Standings:
        progress, table = await self.books.table()
        return Standings(self.summary(progress), table.standings, table.verdict)

    def is_published(self, ledger: Ledger, number: int) -> bool:
        """Whether its seed can be of no use in any match that may yet be played."""
        plan, progress = self.books.plan, self.books.progress
        if not ledger.is_played(number, 1):
            return False
        if progress.closed:
            return True
        if plan.local and plan.settings.seed is not None and progress.state != "finished":
            return False  # A chosen seed may be small enough to find from any match's, and it gives them all.
        fixture = ledger.fixture(number)
        first = number - fixture.turn
        statuses = ledger.span(first, fixture.turns)["status"]
        if plan.settings.format == "ladder":  # It never goes back for matches that it abandoned.
            return not (self._sitting and any(map(self._sitting.holds, range(first, first + fixture.turns))))
        return bool(statuses.all()) and not (plan.settings.format in REPLAYABLE and Status.ABSENT in statuses)

    def public(self, result: MatchResult, published: bool) -> PublicMatch:
        players = [
            PublicPlayer(one.name, one.rank, one.score, one.wins, one.outcome, one.missed_ticks, one.stats)
            for one in result.players
        ]
        figures = result.game, result.rounds, result.ticks, result.seconds, result.started
        return PublicMatch(result.id, self.id, *figures, players, result.seed if published else None)

    def as_news(self, result: MatchResult) -> Item:
        return Item(("matches", result.id), self.public(result, published=False))

    async def recall(self, player: int) -> None:
        """Have an absentee's matches played: next, if the event is being played."""
        fixtures = await self.books.recall(player)
        if self._sitting:
            self._sitting.add(fixtures)

    async def await_return(self, connected: Connected) -> None:
        """After a restart, remote bots get time to come back, however little patience the event has."""
        settings, limit = self.books.plan.settings, time.monotonic() + RETURN_SECONDS
        patience = settings.patience_seconds
        if settings.format != "ladder" and patience is not None and patience < RETURN_SECONDS:
            away = {entry.name.casefold() for entry in self.books.plan.entries if entry.remote}
            while away.difference(map(str.casefold, connected(settings.game))) and time.monotonic() < limit:  # noqa: ASYNC110
                await asyncio.sleep(0.1)

    async def play(self, runner: Runner, connected: Connected, news: News) -> None:
        """Until it is finished. If it fails or is cancelled, every match that has ended is saved first."""
        books, ledger, self.problem = self.books, await self.books.ledger(), None
        settings = books.plan.settings
        seconds_before, first_tick, last_tick = books.progress.seconds, math.inf, 0.0
        self._pace = deque([(time.monotonic(), 0)])

        def play_match(fixture: Fixture) -> Coroutine[Any, Any, MatchResult]:
            return runner.play(self._spec(fixture))

        async def save(batch: list[Played]) -> None:
            nonlocal first_tick, last_tick
            first_tick = min(first_tick, *(result.started for _, result in batch))
            last_tick = max(last_tick, *(result.started + result.seconds for _, result in batch))
            counted = await books.record(batch, seconds_before + last_tick - first_tick)
            self._note_pace(len(batch))
            await self._announce(counted, news)

        # A bot that saves what it learns starts each match from the one before.
        at_once = 1 if any(map(saves, books.plan.entries)) else settings.at_once or AT_ONCE
        self._sitting = sitting = Sitting(play_match, ledger.is_due, save, at_once)
        try:
            while books.progress.state == "running":
                if settings.format == "ladder":
                    await self._climb(sitting, ledger, connected)
                else:
                    await self._play_stages(sitting, ledger)
                await books.finish()
        finally:
            try:
                await sitting.close()
            finally:
                self._sitting = None

    def _spec(self, fixture: Fixture) -> MatchSpec:
        plan, settings = self.books.plan, self.books.plan.settings
        usual_patience = 0 if settings.format == "ladder" else PATIENCE_SECONDS
        return MatchSpec(
            match_id(self.id, fixture.number),
            settings.game,
            [plan.entries[player] for player in fixture.players],
            settings.rounds or 1,
            int.from_bytes(derive(plan.key, f"match {fixture.number - fixture.turn}", 8)) >> 1,
            settings.rules,
            settings.timing,
            usual_patience if settings.patience_seconds is None else settings.patience_seconds,
        )

    def _note_pace(self, ended: int) -> None:
        self._pace.append((time.monotonic(), self._pace[-1][1] + ended))
        while self._pace[-1][0] - self._pace[1][0] > RATE_SECONDS:
            self._pace.popleft()

    async def _announce(self, batch: list[Played], news: News) -> None:
        for count, (_, result) in enumerate(batch if news.listeners else (), 1):
            news.publish(self.as_news(result))
            if count % SLICE == 0:
                await asyncio.sleep(0)

    async def _play_stages(self, sitting: Sitting, ledger: Ledger) -> None:
        sitting.add(await self.books.recalled())
        stages = STAGES[self.books.plan.settings.format](self.books.plan.draw, ledger)
        while stage := await asyncio.to_thread(lambda: next(stages, None)):
            sitting.add(stage.fixtures())
            await sitting.work()

    async def _climb(self, sitting: Sitting, ledger: Ledger, connected: Connected) -> None:
        """A number is given out once in a spell of play, and never again after a result has been saved."""
        books, settings, number = self.books, self.books.plan.settings, 0
        if len(played := await asyncio.to_thread(ledger.involving)):
            last = ledger.fixture(int(played[-1]))
            number = last.number - last.turn + last.turns
        while number * ledger.seats < MAX_PLACES:
            guests = {name.casefold(): name for name in connected(settings.game)}
            known = {name.casefold() for name in books.plan.names}
            new = [name for key, name in guests.items() if key not in known][: MAX_ENTRANTS - len(known)]
            if new and "@*" in settings.bots:
                await books.set_entries([*books.plan.entries, *map(Entry, new)])
            if not sitting.has_backlog:
                under_way, (_, table) = sitting.under_way(), await books.table()
                entries = books.plan.entries[: len(table.names)]  # It may not know the newest yet.
                present = np.array([not one.remote or one.name.casefold() in guests for one in entries], bool)
                # Bots that we start play only guests, if there are any to wait for: an idle server rests.
                for_guests = any(bot.startswith("@") for bot in settings.bots)
                eager = present & np.array([one.remote or not for_guests for one in entries], bool)
                groups = await asyncio.to_thread(
                    ladder.challenges, table, present, eager, under_way, ledger.seats
                )
                stage = Stage.of("Ladder", number, groups, books.plan.draw)
                sitting.add(stage.fixtures())
                number += stage.size
            await sitting.work(settings.rest_seconds or ladder.REST_SECONDS)
        await sitting.work()
