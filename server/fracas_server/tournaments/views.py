"""What anyone may know of an event. `docs/tournaments.md` says how each figure is worked out."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from fracas_protocol.messages import Outcome

T = TypeVar("T")
State = Literal["running", "paused", "finished", "cancelled"]
LONGEST_PAGE = 500
WIDEST_TABLE = 100


class Page(Struct, Generic[T]):
    items: list[T]
    offset: int
    total: int


class Summary(Struct):
    id: int
    name: str
    game: str
    format: str
    rounds: int
    entrants: int
    state: State
    played: int
    total: int | None  # At most. A ladder has no end.
    to_replay: int  # Absentees' matches that are waiting to be played again.
    seconds_left: float | None  # Known once a running event has played for a little.
    ticks: int
    seconds: float  # From first tick to last, without the time that it was stopped.
    created: float  # Unix time.
    local: bool  # Played by the command line, and not by a server.
    closed: bool  # Nothing more can be played, not even an absentee's matches.
    problem: str | None  # Why it paused itself.


class Rating(Struct):
    """Elo points above the event's average, with a 95% interval."""

    elo: float
    low: float
    high: float


class Standing(Struct):
    rank: int
    name: str
    played: int
    wins: int
    draws: int
    losses: int
    points: float
    score: float
    share: float | None  # From 0 to 1. None until a match counts.
    forfeits: int  # No-shows included.
    no_shows: int
    rating: Rating | None  # None until it has a rated match.
    byes: int = 0
    buchholz: float | None = None  # In Swiss, the sum of its rivals' points.


class Verdict(Struct):
    """A sequential test of the first bot against the second."""

    decision: Literal["better", "not_better", "undecided"]
    reason: str
    pairs: int
    pentanomial: list[int]  # Pairs in which the first bot took 0, 1/2, 1, 3/2 and 2 points.
    llr: float
    lower_bound: float
    upper_bound: float
    difference: Rating | None  # Elo points above the second bot.


class Standings(Struct):
    event: Summary
    standings: list[Standing]
    verdict: Verdict | None = None


class Record(Struct):
    """How a bot did against one rival. In a melee, a win is finishing ahead of it."""

    rival: str
    wins: int
    draws: int
    losses: int


class PairRecord(Struct):
    name: str
    rival: str
    wins: int
    draws: int
    losses: int


class CrossRow(Struct):
    name: str
    cells: list[Record | None]  # None where the two have not met.


class CrossTable(Struct):
    """A block of the table, whose rows and columns are both in the order of the standings."""

    columns: list[str]
    rows: list[CrossRow]
    entrants: int


class Pairing(Struct):
    players: list[str]
    points: list[float]
    matches: list[str]  # The ids of those played so far.
    winner: str | None  # None while it is under way, and for a tie in Swiss.


class BracketStage(Struct):
    name: str
    pairings: list[Pairing]
    byes: list[str]


class RatingAfter(Struct):
    matches: int  # How many the whole event had played, in schedule order.
    rating: Rating


class BotReport(Struct):
    standing: Standing
    rivals: list[Record]
    history: list[RatingAfter]


class PublicPlayer(Struct):
    """Leaves out what a bot printed, and the reason for a forfeit, which may name a path."""

    name: str
    rank: int
    score: float
    wins: int
    outcome: Outcome
    missed_ticks: int
    stats: dict[str, int | float]


class PublicMatch(Struct):
    id: str
    event: int
    game: str
    rounds: int
    ticks: int
    seconds: float
    started: float
    players: list[PublicPlayer]  # In seat order.
    seed: int | None = None  # None until the match is published; its replay waits for that too.
