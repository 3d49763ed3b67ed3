"""Ranks an event's bots, and lays its results out. All of it is slow enough to belong in a thread."""

import math
from collections import defaultdict

import numpy as np

from fracas_server.tournaments import sprt
from fracas_server.tournaments.elimination import winners_first
from fracas_server.tournaments.formats import BRACKETED, ELIMINATIONS, drawn_stages
from fracas_server.tournaments.ledger import Ledger
from fracas_server.tournaments.ratings import rate
from fracas_server.tournaments.schedule import Draw, Stage
from fracas_server.tournaments.tallies import Columns
from fracas_server.tournaments.views import (
    BotReport,
    BracketStage,
    CrossRow,
    CrossTable,
    Pairing,
    Rating,
    RatingAfter,
    Record,
    Standing,
)

HISTORY_POINTS = 12


def match_id(event: int, number: int) -> str:
    return f"{event}-{number + 1}"


class Table:
    """An event as it stood at one moment. `ledger` must not change."""

    def __init__(self, draw: Draw, names: list[str], ledger: Ledger) -> None:
        self._draw, self.names, self._ledger = draw, names, ledger
        self._format = draw.settings.format
        self._stages = list(drawn_stages(draw, ledger)) if self._format in BRACKETED else []
        columns = Columns(ledger, len(names))
        self.pairs = columns.by_pair()
        self.verdict = sprt.verdict(draw, ledger) if self._format == "sprt" else None
        self.by_entry = self._rows(columns)
        self._order = self._rank()
        self.standings = [self.by_entry[player] for player in self._order]
        self._history: list[tuple[int, list[Rating | None]]] | None = None

    def _rows(self, columns: Columns) -> list[Standing]:
        rows = []
        figures = zip(*(column.tolist() for column in columns.by_bot()), strict=True)
        for name, rating, own in zip(self.names, rate(self.pairs.beat), figures, strict=True):
            played, wins, draws, points, score, share, forfeits, no_shows = own
            share = None if math.isnan(share) else round(share, 6)
            record = played, wins, draws, played - wins - draws, round(points, 6), round(score, 6)
            rows.append(Standing(1, name, *record, share, forfeits, no_shows, rating))
        for stage in self._stages:
            for player in stage.byes:
                rows[player].byes += 1
                rows[player].points += stage.repeats * (self._format == "swiss")
        if self._format == "swiss":
            met = self.pairs.wins + self.pairs.draws + self.pairs.losses > 0
            for row, total in zip(rows, (met @ [row.points for row in rows]).tolist(), strict=True):
                row.buchholz = total
        return rows

    def _rank(self) -> list[int]:
        """Equals share a rank, and are listed in the order entered."""
        merits = self._merits()
        order = sorted(range(len(merits)), key=merits.__getitem__, reverse=True)
        first_with: dict[tuple[float, ...], int] = {}
        for place, player in enumerate(order, 1):
            self.by_entry[player].rank = first_with.setdefault(merits[player], place)
        return order

    def _merits(self) -> list[tuple[float, ...]]:
        rows = self.by_entry
        if self._format in ELIMINATIONS:
            return [(stage,) for stage in self._lasted()]
        if self._format == "ladder":
            return [(row.rating.low if row.rating else -math.inf,) for row in rows]
        if self._format == "gauntlet":
            return [(row.points / max(row.played, 1), row.score / max(row.played, 1)) for row in rows]
        return [(row.points, row.buchholz or 0, row.score) for row in rows]

    def _lasted(self) -> list[float]:
        """The stage in which each bot went out."""
        lasted = [math.inf] * len(self.names)
        for number, stage in enumerate(self._stages):
            for group in stage.groups():  # The loser of a first final may be back for a second.
                lasted[group[0]] = lasted[group[1]] = math.inf
            if stage.eliminates and self._ledger.is_played(stage.first, stage.size):
                for _, loser in winners_first(stage, self._ledger, len(self.names)):
                    lasted[loser] = number
        return lasted

    def _records(self, player: int, rivals: list[int]) -> list[Record | None]:
        figures = np.stack([table[player, rivals] for table in self.pairs[:3]], axis=1).tolist()
        return [
            Record(self.names[rival], *own) if any(own) else None
            for rival, own in zip(rivals, figures, strict=True)
        ]

    def cross_table(self, row: int, column: int, size: int) -> CrossTable:
        rivals = self._order[column : column + size]
        rows = [
            CrossRow(self.names[one], self._records(one, rivals)) for one in self._order[row : row + size]
        ]
        return CrossTable([self.names[rival] for rival in rivals], rows, len(self.names))

    def bracket(self, event: int) -> list[BracketStage]:
        return [
            BracketStage(stage.name, self._pairings(stage, event), [self.names[one] for one in stage.byes])
            for stage in self._stages
        ]

    def _pairings(self, stage: Stage, event: int) -> list[Pairing]:
        played = defaultdict(list)
        for fixture in stage.fixtures():
            if self._ledger.is_played(fixture.number, 1):
                played[min(fixture.players)].append(match_id(event, fixture.number))
        halves = stage.totals(self._ledger, "halves", len(self.names)).tolist()
        ordered = winners_first(stage, self._ledger, len(self.names))
        pairings = []
        for group, (winner, loser) in zip(stage.groups(), ordered, strict=True):
            matches = played[min(group)]
            decided = len(matches) == stage.repeats and (
                self._format != "swiss" or halves[winner] > halves[loser]
            )
            names, points = [self.names[one] for one in group], [halves[one] / 2 for one in group]
            pairings.append(Pairing(names, points, matches, self.names[winner] if decided else None))
        return pairings

    def report(self, player: int) -> BotReport:
        if self._history is None:
            self._history = self._rate_along_the_way()
        history = [RatingAfter(count, rating) for count, all_ in self._history if (rating := all_[player])]
        return BotReport(
            self.by_entry[player], list(filter(None, self._records(player, self._order))), history
        )

    def _rate_along_the_way(self) -> list[tuple[int, list[Rating | None]]]:
        played = self._ledger.involving()
        history = []
        for count in sorted(
            {math.ceil(len(played) * step / HISTORY_POINTS) for step in range(1, HISTORY_POINTS + 1)} - {0}
        ):
            so_far = Ledger(self._ledger.seats, self._ledger.rows[: played[count - 1] + 1])
            history.append((count, rate(Columns(so_far, len(self.names)).by_pair().beat)))
        return history
