"""What is asked of a match, and what comes of it. All of it can be sent to a worker or stored."""

import secrets
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct, field

from fracas_protocol.cores import usable_cores
from fracas_protocol.messages import PlayerResult

MAX_ROUNDS = 1_000_000
Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Seed = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]


def fresh_seed() -> int:
    """Too large for a bot to find by trying seeds against its starting place."""
    return secrets.randbits(63)


class Timing(Struct, frozen=True):
    """How long bots may take. `docs/timing.md` explains how these work together."""

    deadline_ms: Annotated[int, Meta(ge=0, le=3_600_000)] = 100  # 0 waits for ever.
    pace: Annotated[float, Meta(ge=0, le=10_000)] = 0.0  # Ticks a second at most; 0 for no limit.
    max_missed: Annotated[int, Meta(ge=0)] | None = None
    silence_seconds: Annotated[float, Meta(gt=0, le=86_400)] = 7.0


class Sandbox(Struct, frozen=True, omit_defaults=True):
    """What submitted code may use. `docs/sandbox.md` explains each."""

    memory_mb: Annotated[int, Meta(ge=32, le=1_000_000)] = 512
    processes: Annotated[int, Meta(ge=8, le=10_000)] = 128  # Threads count too.
    scratch_mb: Annotated[int, Meta(ge=1, le=100_000)] = 64
    log_kb_a_second: Annotated[int, Meta(ge=1, le=10_000)] = 256
    entry_mb: Annotated[int, Meta(ge=1, le=100_000)] = 512
    build_memory_mb: Annotated[int, Meta(ge=32, le=1_000_000)] = 2048
    build_seconds: Annotated[float, Meta(gt=0, le=86_400)] = 180.0
    read_only: tuple[str, ...] = ()
    environment: tuple[Annotated[str, Meta(pattern=r"^\w+=")], ...] = ()


class Entry(Struct, frozen=True, omit_defaults=True):
    """A bot as a match knows it: a command to start, or else the name that it joins under."""

    name: str
    command: tuple[str, ...] = ()
    folder: str | None = None
    options: tuple[tuple[str, str], ...] = ()
    builtin: bool = False
    start_seconds: float = 9.0
    pool: str | None = None  # For a guest's practice: the key of that one connection.
    game: str = ""  # Of a bot that we start.
    build: tuple[tuple[str, ...], ...] = ()  # Commands to run first, when `sources` have changed.
    sources: tuple[str, ...] = ()
    team_size: int = 0  # 0 leaves it to the rules.
    stdio: bool = False  # It speaks on its standard streams.
    debug: bool = False  # It may read our standard input, as a debugger does.
    sandbox: Sandbox | None = None
    fault: str = ""  # What became of submitted code that cannot play. Its command only prints the details.

    @property
    def remote(self) -> bool:
        return not self.command


class MatchSpec(Struct, omit_defaults=True):
    id: str
    game: str
    entries: list[Entry]
    rounds: int
    seed: int
    rules: dict[str, Any] = {}
    timing: Timing = Timing()
    # How long a remote bot may be away before it is a no-show. None waits for ever.
    patience: float | None = None
    ranked: bool = True  # The lobby's are not, and give way to those that are.
    replay: str | None = None  # The file to record it in.

    @property
    def team_sizes(self) -> list[int]:
        return [entry.team_size for entry in self.entries]


class PlayerReport(PlayerResult):
    """A result as the match's owner sees it. Rivals are not shown a bot's output."""

    log: list[str] = []
    bad_orders: int = 0
    first_bad_order: str = ""
    guest: bool = False  # It joined over the network.


class MatchResult(Struct, omit_defaults=True):
    id: str
    game: str
    seed: int
    rounds: int
    ticks: int
    seconds: float
    started: float  # Unix time of the first tick.
    players: list[PlayerReport]
    replay_failure: str | None = None


class Runner(Protocol):
    """Anything that plays matches, any number at a time."""

    async def play(self, spec: MatchSpec) -> MatchResult: ...


class Workload(Struct, frozen=True):
    """How much is coming, which decides how bots are best run."""

    seats: int = 1  # Offered to each bot that can hold several. In a team game, that many teams' worth.
    compiled: bool = False  # Worth the half second that loading numba costs each bot.
    cores: int = field(default_factory=usable_cores)
