"""Every message on the wire. `protocol/README.md` says when each is sent."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from fracas_protocol.layout import PackedLayout

PROTOCOL = 1
DEFAULT_PORT = 7411
MAX_SEATS = 4096
MAX_TEAM_SIZE = 16  # Where a bot chooses it.
MAX_NAME_LENGTH = 64
LOG_CHARACTERS = 8192
MOST_SHAPES = 256

ViewT = TypeVar("ViewT")
OrderT = TypeVar("OrderT")

Count = Annotated[int, Meta(ge=0, le=2**53)]
Outcome = Literal["ok", "crashed", "timed_out", "disconnected", "no_show"]


def whole(pattern: str) -> str:
    """Python's `$` would allow a last newline."""
    return rf"^{pattern}\Z"


class Message(Struct, tag_field="type", omit_defaults=True, gc=False):
    pass


class Practice(Struct, omit_defaults=True):
    """Asks for one unranked match, and nothing else."""

    vs: Annotated[list[str], Meta(min_length=1, max_length=127, description="House bots to play.")]
    rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None
    debug: Annotated[bool, Meta(description="Play with no deadline.")] = False


class Hello(Message, tag="hello"):
    """A bot's first message."""

    protocol: int
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
    games: Annotated[list[str], Meta(min_length=1, max_length=64)]
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS, description="How many seats it can hold at once.")] = 1
    token: Annotated[str | None, Meta(description="A join code, or a token that the bot was given.")] = None
    kept_token: Annotated[str | None, Meta(description="The `token` of an earlier welcome.")] = None
    resume: Annotated[str | None, Meta(description="The key of a lost connection, to replace it.")] = None
    packed: Annotated[bool, Meta(description="Exchange raw records. Needs MessagePack.")] = False
    practice: Practice | None = None


class Welcome(Message, tag="welcome"):
    """The bot is in."""

    protocol: int
    name: str
    resume: Annotated[str, Meta(description="The key that replaces this connection if it is lost.")]
    grace_ms: Annotated[int, Meta(description="How long its seats wait for that; 0 if they do not.")]
    token: Annotated[str | None, Meta(description="This name's own token, to keep and use from now on.")] = (
        None
    )
    sign_in: Annotated[
        str | None, Meta(description="A link that signs this bot's owner in to the pages.")
    ] = None
    layouts: Annotated[dict[str, PackedLayout] | None, Meta(description="By game, if packed.")] = None


class Start(Message, tag="start"):
    """The bot has been given a seat in a match."""

    seat: int
    match: str
    game: str
    you: Annotated[int, Meta(description="The index of this seat's player in `players`.")]
    players: list[str]
    rounds: int
    seed: Annotated[int, Meta(description="31 bits for the bot's own random choices.")]
    deadline_ms: Annotated[int, Meta(description="The time to answer a tick in; 0 for no limit.")]
    rules: dict[str, Any]
    role: Annotated[str | None, Meta(description="In a team game, this member's role.")] = None
    number: Annotated[int | None, Meta(description="In a team game, this member's number.")] = None
    notes: Annotated[bool, Meta(description="Whether `log` and `draw` messages are being kept.")] = False


class Tick(Message, Generic[ViewT], tag="tick"):
    """What a seat senses. Answer with an `act`."""

    seat: int
    tick: int
    round: int
    view: ViewT


class Act(Message, Generic[OrderT], tag="act"):
    """A seat's order for one tick."""

    tick: Count
    order: OrderT
    seat: Annotated[Count | None, Meta(description="A one-seat bot may leave it out.")] = None


class RoundEnd(Message, Generic[ViewT], tag="round_end"):
    """A seat's last view of a round. Needs no answer."""

    seat: int
    round: int
    view: ViewT


class Log(Message, tag="log"):
    """Text for the bot's owner to read beside a tick. Without a `tick`, beside the current one."""

    text: Annotated[str, Meta(max_length=LOG_CHARACTERS)]
    seat: Count | None = None
    tick: Count | None = None


Color = Annotated[
    str, Meta(pattern=whole("#[0-9a-fA-F]{6}"), description="As #rrggbb; by default, the bot's own.")
]


class Line(Struct, tag_field="kind", tag="line", omit_defaults=True):
    x1: float
    y1: float
    x2: float
    y2: float
    color: Color | None = None


class Circle(Struct, tag_field="kind", tag="circle", omit_defaults=True):
    x: float
    y: float
    radius: float
    color: Color | None = None


class Label(Struct, tag_field="kind", tag="label", omit_defaults=True):
    x: float
    y: float
    text: Annotated[str, Meta(max_length=200)]
    color: Color | None = None


Shape = Line | Circle | Label


class Draw(Message, tag="draw"):
    """Shapes in the game's coordinates, for the bot's owner to see at a tick."""

    shapes: Annotated[list[Shape], Meta(max_length=MOST_SHAPES)]
    seat: Count | None = None
    tick: Count | None = None


class PlayerResult(Struct):
    """How one player did in a match."""

    name: str
    score: float
    wins: Annotated[int, Meta(description="Rounds won.")]
    outcome: Outcome
    missed_ticks: int
    stats: Annotated[dict[str, int | float], Meta(description="Figures particular to the game.")]
    rank: Annotated[int, Meta(description="From 1; equal players share one, and a forfeit comes last.")] = 1
    reason: Annotated[str, Meta(description="Why it forfeited, if it did.")] = ""


class End(Message, tag="end"):
    """The match is over and the seat is free."""

    seat: int
    players: list[PlayerResult]


class Error(Message, tag="error"):
    """What was wrong, and how to put it right."""

    code: str
    message: str
    seat: int | None = None
    tick: int | None = None
    latency_ms: Annotated[float | None, Meta(description="How long a dropped order took.")] = None
    fatal: Annotated[bool, Meta(description="The server is closing the connection: do not retry.")] = False


class Ticks(Message, tag="ticks"):
    """Packed views: `tick` and `round_end` for many seats."""

    game: str
    views: bytes
    lists: dict[str, bytes]


class Acts(Message, tag="acts"):
    """Packed orders: `act` for many seats."""

    game: str
    orders: bytes
