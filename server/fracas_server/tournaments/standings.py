"""Adds results up."""

from msgspec import Struct

from fracas_server.specs import MatchResult


class Standing(Struct):
    name: str
    rank: int = 1
    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    score: float = 0.0
    forfeits: int = 0


class Standings:
    def __init__(self, names: list[str]) -> None:
        self._rows = {name: Standing(name) for name in names}

    def add(self, result: MatchResult) -> None:
        leaders = sum(player.rank == 1 for player in result.players)
        for player in result.players:
            row, leads = self._rows[player.name], player.rank == 1 and player.outcome == "ok"
            row.played += 1
            row.wins += leads and leaders == 1
            row.draws += leads and leaders > 1
            row.losses += not leads
            row.score += player.score
            row.forfeits += player.outcome != "ok"

    def ranked(self) -> list[Standing]:
        def merit(row: Standing) -> tuple[int, float]:
            return 2 * row.wins + row.draws, row.score

        rows = sorted(self._rows.values(), key=merit, reverse=True)
        for index, row in enumerate(rows):
            row.rank = rows[index - 1].rank if index and merit(rows[index - 1]) == merit(row) else index + 1
        return rows
