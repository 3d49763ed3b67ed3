"""Lays results out as rows for a spreadsheet, with the headings first."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import structs

from fracas_server.tournaments.views import PairRecord, PublicMatch, Rating, Standing

Rows = list[list[object]]


def standings_rows(standings: Iterable[Standing]) -> Rows:
    plain = [field for field in Standing.__struct_fields__ if field != "rating"]
    rows: Rows = [[*plain, *Rating.__struct_fields__]]
    for row in standings:
        rating = structs.astuple(row.rating) if row.rating else [None] * len(Rating.__struct_fields__)
        rows.append([*(getattr(row, field) for field in plain), *rating])
    return rows


def pairs_rows(pairs: Iterable[PairRecord]) -> Rows:
    return [list(PairRecord.__struct_fields__), *(list(structs.astuple(pair)) for pair in pairs)]


def matches_rows(matches: list[PublicMatch]) -> Rows:
    """A row for each player of each match. An id is split, or a spreadsheet would take it for a date."""
    fields = ["name", "rank", "score", "wins", "outcome", "missed_ticks"]
    stats = list(matches[0].players[0].stats) if matches else []
    rows: Rows = [["event", "match", "seed", "ticks", "seat", *fields, *stats]]
    for match in matches:
        for seat, player in enumerate(match.players):
            figures = [*(getattr(player, field) for field in fields), *map(player.stats.get, stats)]
            rows.append([*match.id.split("-"), match.seed, match.ticks, seat, *figures])
    return rows


TABLES: dict[str, Callable[[Any], Rows]] = {
    "standings": standings_rows,
    "pairs": pairs_rows,
    "matches": matches_rows,
}
