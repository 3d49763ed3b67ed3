"""Adds a ledger up, by bot and by pair."""

from typing import NamedTuple

import numpy as np

from fracas_server.tournaments.ledger import Array, Ledger, Status


class Tallies(NamedTuple):
    """A figure for each entrant, in the order entered."""

    played: Array
    wins: Array
    draws: Array
    points: Array
    score: Array
    share: Array  # NaN where no match counts.
    forfeits: Array
    no_shows: Array


class Pairs(NamedTuple):
    """A figure for each entrant against each other."""

    wins: Array
    draws: Array
    losses: Array
    beat: Array  # What the ratings are fitted to.


class Columns:
    """The played matches' fields, each with a row for a seat: NumPy sums short rows slowly."""

    def __init__(self, ledger: Ledger, entrants: int) -> None:
        self._entrants, self._seats = entrants, ledger.seats
        played = ledger.rows["status"][:, 0] != Status.UNPLAYED
        player, self._status, self._halves, self._score = (
            np.stack([seat[played] for seat in ledger.rows[field].T])
            for field in ("player", "status", "halves", "score")
        )
        self._player = player.astype(np.intp)
        self._stayed = self._status == Status.STAYED

    def _total(self, values: Array | None = None) -> Array:
        return np.bincount(self._player.ravel(), None if values is None else values.ravel(), self._entrants)

    def _count(self, chosen: Array) -> Array:
        return self._total(chosen).astype(int)

    def by_bot(self) -> Tallies:
        leads = self._stayed & (self._halves == self._halves.max(axis=0))
        alone = leads.sum(axis=0) == 1
        return Tallies(
            played=self._total(),
            wins=self._count(leads & alone),
            draws=self._count(leads & ~alone),
            points=self._total(self._halves) / (2 * (self._seats - 1)),
            score=self._total(self._score),
            share=self._shares(),
            forfeits=self._count(~self._stayed),
            no_shows=self._count(self._status == Status.ABSENT),
        )

    def _shares(self) -> Array:
        """Those who stayed divide only their own seats' part of a match, and a walkover is left out."""
        staying = self._stayed.sum(axis=0)
        counted = self._stayed & (staying > 1)
        scores = np.maximum(self._score, 0)
        scores += counted & ~scores.any(axis=0)  # Nothing scored is an even split.
        with np.errstate(invalid="ignore"):
            scores *= staying / self._seats / np.maximum(scores.sum(axis=0), 1e-300)
            shares: Array = self._total(scores) / self._total(counted | ~self._stayed)
        return shares

    def by_pair(self) -> Pairs:
        """A no-show is a loss in the table, but says nothing of strength."""
        lost, drawn, won, unrated = 0, 1, 2, 3
        counts = np.zeros((self._entrants**2, 6), np.int32)
        absent = self._status == Status.ABSENT
        for seat, (player, halves, stayed) in enumerate(
            zip(self._player, self._halves, self._stayed, strict=True)
        ):
            others = np.arange(self._seats) != seat
            kinds = stayed * (np.sign(halves.astype(np.int16) - self._halves[others]) + 1)
            kinds += unrated * (absent[seat] | absent[others] | ~(stayed | self._stayed[others]))
            np.add.at(
                counts.ravel(),
                ((player * self._entrants + self._player[others]) * 6 + kinds).ravel(),
                np.int32(1),
            )
        kind = counts.T.reshape(6, self._entrants, self._entrants)
        # The pairs in one melee are not independent. This weight gives equal bots the right interval.
        beat = (kind[won] + kind[drawn] / 2) * (3 / (self._seats + 1))
        wins, draws, losses = (kind[one] + kind[one + unrated] for one in (won, drawn, lost))
        return Pairs(wins, draws, losses, beat)
