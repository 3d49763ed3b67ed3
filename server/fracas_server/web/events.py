"""Events. Anyone may read their results; only the organiser may start or steer one."""

from collections.abc import Awaitable
from typing import Annotated, Any, TypeVar

from litestar import Response, Router, get, post
from litestar.exceptions import NotFoundException
from litestar.params import Parameter
from msgspec import Struct

from fracas_server.server import Server
from fracas_server.specs import MatchResult
from fracas_server.spreadsheets import csv_bytes
from fracas_server.tournaments.export import standings_rows
from fracas_server.tournaments.settings import parse_event
from fracas_server.tournaments.views import (
    LONGEST_PAGE,
    WIDEST_TABLE,
    BotReport,
    BracketStage,
    CrossTable,
    Page,
    PublicMatch,
    Standings,
    Summary,
)
from fracas_server.web.auth import organiser_only

T = TypeVar("T")
Offset = Annotated[int, Parameter(ge=0, le=10**9)]
Limit = Annotated[int, Parameter(ge=1, le=LONGEST_PAGE)]


class Absentee(Struct, forbid_unknown_fields=True):
    bot: str


async def _found(answer: Awaitable[T | None]) -> T:
    if (found := await answer) is None:
        raise NotFoundException("No event has a result for that match.")
    return found


@get("/events")
async def list_events(
    server: Server, offset: Offset = 0, limit: Limit = 100, bot: str | None = None
) -> Page[Summary]:
    """Newest first. Given a `bot`, those that it is entered in."""
    return await server.director.events(offset, limit, bot)


@post("/events", guards=[organiser_only], status_code=200)
async def submit(server: Server, data: dict[str, Any], restart: bool = False) -> Summary:
    """The body has a tournament file's keys. The same event is resumed; a changed one needs `restart`."""
    settings = parse_event(data)
    return await server.director.submit(settings, await server.resolve(settings.bots, settings.game), restart)


@get("/events/{event:int}")
async def summary(server: Server, event: int) -> Summary:
    return await server.director.summary(event)


@post("/events/{event:int}/pause", guards=[organiser_only], status_code=200)
async def pause(server: Server, event: int) -> Summary:
    """Matches under way are abandoned, and played afresh on resuming."""
    return await server.director.pause(event)


@post("/events/{event:int}/resume", guards=[organiser_only], status_code=200)
async def resume(server: Server, event: int) -> Summary:
    return await server.director.resume(event)


@post("/events/{event:int}/cancel", guards=[organiser_only], status_code=200)
async def cancel(server: Server, event: int) -> Summary:
    """For good; the results stay. Of a finished event, it ends the absentees' chance to play."""
    return await server.director.cancel(event)


@post("/events/{event:int}/absentee", guards=[organiser_only], status_code=200)
async def play_absentee(server: Server, event: int, data: Absentee) -> Summary:
    """Plays the matches that a bot did not show up for."""
    return await server.director.play_absentee(event, data.bot)


@get("/events/{event:int}/standings")
async def standings(server: Server, event: int) -> Standings:
    return await server.director.standings(event)


@get("/events/{event:int}/standings.csv", media_type="text/csv")
async def standings_csv(server: Server, event: int) -> Response[bytes]:
    table = csv_bytes(standings_rows((await server.director.standings(event)).standings))
    saved_as = {"Content-Disposition": f'attachment; filename="standings-{event}.csv"'}
    return Response(table, headers=saved_as)


@get("/events/{event:int}/cross-table")
async def cross_table(
    server: Server,
    event: int,
    row: Offset = 0,
    column: Offset = 0,
    size: Annotated[int, Parameter(ge=1, le=WIDEST_TABLE)] = 50,
) -> CrossTable:
    """A square block of it, from that `row` and `column`."""
    return await server.director.cross_table(event, row, column, size)


@get("/events/{event:int}/bracket")
async def bracket(server: Server, event: int) -> list[BracketStage]:
    """The stages drawn so far in Swiss or elimination."""
    return await server.director.bracket(event)


@get("/events/{event:int}/bot")
async def bot_report(server: Server, event: int, name: str) -> BotReport:
    """A bot's record by rival, and its rating as the event went on."""
    return await server.director.bot(event, name)


@get("/events/{event:int}/matches")
async def list_matches(
    server: Server,
    event: int,
    bot: str | None = None,
    rival: str | None = None,
    offset: Offset = 0,
    limit: Limit = 100,
) -> Page[PublicMatch]:
    """In schedule order: all of them, or one bot's, or one pair's."""
    return await server.director.matches(event, bot, rival, offset, limit)


@get("/results")
async def recent(server: Server, event: int | None = None, limit: Limit = 20) -> list[PublicMatch]:
    """The newest results of one event, or of all."""
    return await server.director.recent(event, limit)


@get("/results/{match_id:str}")
async def public_result(server: Server, match_id: str) -> PublicMatch:
    return await _found(server.director.match(match_id))


@get("/results/{match_id:str}/full", guards=[organiser_only])
async def full_result(server: Server, match_id: str) -> MatchResult:
    """With its seed, the reasons for forfeits, and the last lines that those bots printed."""
    return await _found(server.director.result(match_id))


router = Router(
    "/api",
    route_handlers=[
        *(list_events, submit, summary, pause, resume, cancel, play_absentee),
        *(standings, standings_csv, cross_table, bracket, bot_report, list_matches),
        *(recent, public_result, full_result),
    ],
)
