"""What the match page reads: a match's facts, its frames, and the bot's eye."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

import msgspec
from litestar import Response, Router, get
from litestar.exceptions import NotFoundException, PermissionDeniedException, ServiceUnavailableException
from litestar.params import Parameter
from litestar.response import File, Stream
from msgspec import Struct

from fracas_games.drawing import PLAYER_COLORS
from fracas_games.film import Film
from fracas_protocol.messages import PlayerResult
from fracas_server.replays.archive import SUFFIX
from fracas_server.specs import PlayerReport
from fracas_server.web.auth import Caller
from fracas_server.web.eye import Sight
from fracas_server.web.library import Library
from fracas_server.web.showing import Showing

MOST_SPECTATORS = 1000  # Of live matches. The rest of the server's connections are for everything else.
_BINARY = "application/octet-stream"
Row = Annotated[int, Parameter(ge=0, lt=2**31)]
Count = Annotated[int, Parameter(ge=1, le=1024)]


class OwnSeat(Struct):
    seat: int
    player: int
    role: str | None
    number: int | None


class Footage(Struct):
    game: str
    players: list[str]
    colors: tuple[str, ...]  # For the players in turn, over and over.
    rounds: int
    rows: int
    rules: dict[str, float]
    film: Film
    pace: float
    seed: str | None  # As text, since JavaScript would round it. None until the match has ended.
    seats: list[OwnSeat]  # Those whose eye the caller may look through.


class Programme(Struct):
    id: str
    state: str  # live, finished, withheld, pruned or waiting.
    why_not: str | None
    footage: Footage | None
    result: list[PlayerReport] | None  # Only a bot's owner is given its `reason` and `log`.


def _footage(showing: Showing, caller: Caller) -> Footage:
    header = showing.replay.header
    seats = [
        OwnSeat(seat, *place)
        for seat, place in enumerate(header.seating)
        if 0 <= place.player < len(header.players)
        and caller.owns(header.players[place.player], place.player in header.guests)
    ]
    return Footage(
        header.game,
        header.players,
        PLAYER_COLORS,
        header.rounds,
        len(showing.replay),
        {name: float(value) for name, value in header.rules.items() if isinstance(value, int | float)},
        header.film,
        showing.pace,
        str(header.seed) if showing.replay.ending else None,
        seats,
    )


def _report(player: PlayerResult, caller: Caller) -> PlayerReport:
    report = PlayerReport(*msgspec.structs.astuple(player))
    return (
        report
        if caller.owns(player.name, report.guest)
        else msgspec.structs.replace(report, reason="", log=[], first_bad_order="")
    )


async def _showing(library: Library, caller: Caller, match_id: str) -> Showing:
    state, showing, why_not = await library.find(match_id, caller)
    if showing is None:
        raise (PermissionDeniedException if state == "withheld" else NotFoundException)(why_not)
    return showing


@get("/")
async def programme(library: Library, caller: Caller, match_id: str) -> Programme:
    """A match, live or finished: how to draw it, or else why it cannot be shown."""
    result = await library.result_of(match_id)
    state, showing, why_not = await library.find(match_id, caller)
    if state == "unknown":
        raise NotFoundException(why_not)
    ending = result or (showing.replay.ending if showing else None)
    players = [_report(one, caller) for one in ending.players] if ending and state != "live" else None
    return Programme(match_id, state, why_not, _footage(showing, caller) if showing else None, players)


@get("/frames", media_type=_BINARY)
async def frames(library: Library, caller: Caller, match_id: str, start: Row, count: Count) -> bytes:
    """A window of at most `count` rows."""
    return await (await _showing(library, caller, match_id)).window(start, count)


@get("/outline", media_type=_BINARY)
async def outline(library: Library, caller: Caller, match_id: str, start: Row = 0) -> bytes:
    """The rows at which rounds start, and those with marks. Ask again until it covers all rows."""
    return await (await _showing(library, caller, match_id)).outline(start)


@get("/feed", media_type=_BINARY)
async def feed(library: Library, caller: Caller, match_id: str) -> Stream:
    """A stream of windows, which ends when the match does."""
    showing = await _showing(library, caller, match_id)
    if library.spectators >= MOST_SPECTATORS:
        raise ServiceUnavailableException(f"{MOST_SPECTATORS:,} spectators are watching already.")

    async def counted() -> AsyncIterator[bytes]:
        library.spectators += 1
        try:
            async for piece in showing.feed():
                yield piece
        finally:
            library.spectators -= 1

    return Stream(counted(), headers={"X-Accel-Buffering": "no"})  # Or nginx would hold it back.


@get("/eye/{seat:int}")
async def eye(
    library: Library,
    caller: Caller,
    match_id: str,
    seat: int,
    start: Row,
    count: Annotated[int, Parameter(ge=1, le=128)],
) -> Response[Sight]:
    """What a seat sensed, ordered, printed and drew. For its owner and the organiser."""
    showing = await _showing(library, caller, match_id)
    if all(own.seat != seat for own in _footage(showing, caller).seats):
        raise PermissionDeniedException("Only a bot's owner and the organiser may look through its eye.")
    return Response(await library.eye(showing, seat).look(start, count))


@get("/file", media_type=_BINARY)
async def download(library: Library, caller: Caller, match_id: str) -> Response[Any]:
    """The replay of a finished match, without any bot's notes."""
    showing = await _showing(library, caller, match_id)
    if showing.live:
        raise PermissionDeniedException(
            "A replay holds the seed, so it is given out once the match has ended."
        )
    return File(showing.replay.path, filename=f"{match_id}{SUFFIX}", chunk_size=256 * 1024)


router = Router(
    "/api/replays/{match_id:str}",
    route_handlers=[programme, frames, outline, feed, eye, download],
    response_headers={"Cache-Control": "no-store"},
)
