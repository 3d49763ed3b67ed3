"""Matches outside any event: the lobby's, and those that the organiser starts one by one."""

import asyncio
from collections import OrderedDict

import msgspec
import structlog
from msgspec import Struct

from fracas_protocol.messages import PlayerResult
from fracas_server.news import Item, News
from fracas_server.specs import MatchResult, MatchSpec, Runner
from fracas_server.store.database import Database, StoreError

RECENT_KEPT = 1000


class Friendly(Struct):
    """A finished match as everyone may see it."""

    id: str
    game: str
    rounds: int
    ticks: int
    seconds: float
    started: float
    players: list[PlayerResult]


def public(result: MatchResult) -> Friendly:
    return msgspec.convert(msgspec.to_builtins(result), Friendly)


def _save(database: Database, result: MatchResult) -> None:
    with database.transaction() as transaction:
        transaction.execute("INSERT INTO friendlies VALUES (?, ?)", [result.id, msgspec.json.encode(result)])


class Friendlies:
    """A runner that announces its results. The organiser's are stored; the lobby's are kept for a while."""

    def __init__(self, runner: Runner, database: Database, news: News) -> None:
        self._runner, self._database, self._news = runner, database, news
        query = "SELECT id, result FROM friendlies ORDER BY rowid DESC LIMIT ?"
        self.recent = OrderedDict(
            (match_id, msgspec.json.decode(result, type=MatchResult))
            for match_id, result in reversed(database.connection.execute(query, [RECENT_KEPT]).fetchall())
        )
        self.started: dict[str, asyncio.Task[MatchResult]] = {}  # By the organiser, and not yet over.

    async def play(self, spec: MatchSpec) -> MatchResult:
        result = await self._runner.play(spec)
        if spec.ranked:
            try:
                await self._database.in_background(lambda database: _save(database, result))
            except StoreError as error:  # It is still shown, for as long as the lobby's are.
                structlog.get_logger().error("result not stored", match=result.id, cause=error.cause)
        self.recent[result.id] = result
        if len(self.recent) > RECENT_KEPT:
            self.recent.popitem(last=False)
        self._news.publish(Item(("matches", result.id), public(result)))
        scores = {
            one.name: round(one.score) if one.outcome == "ok" else one.outcome for one in result.players
        }
        structlog.get_logger().info("match ended", match=result.id, scores=scores)
        return result

    def start(self, spec: MatchSpec) -> None:
        def forget(task: asyncio.Task[MatchResult]) -> None:
            del self.started[spec.id]
            if not task.cancelled() and (error := task.exception()):
                structlog.get_logger().error("match lost", match=spec.id, exc_info=error)

        self.started[spec.id] = asyncio.create_task(self.play(spec))
        self.started[spec.id].add_done_callback(forget)

    async def stop(self) -> None:
        for task in self.started.values():
            task.cancel()
        await asyncio.gather(*self.started.values(), return_exceptions=True)

    def result(self, match_id: str) -> MatchResult | None:
        row = self._database.connection.execute(
            "SELECT result FROM friendlies WHERE id = ?", [match_id]
        ).fetchone()
        return msgspec.json.decode(row[0], type=MatchResult) if row else self.recent.get(match_id)
