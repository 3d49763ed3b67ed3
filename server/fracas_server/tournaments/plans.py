"""An event as it is stored, and how to tell whether a later one of the same name is the same."""

from msgspec import Struct, structs

from fracas_protocol.errors import FracasError
from fracas_server.names import with_distinct_names
from fracas_server.specs import Entry
from fracas_server.tournaments.programs import digest_programs
from fracas_server.tournaments.schedule import Draw
from fracas_server.tournaments.settings import EventSettings
from fracas_server.tournaments.views import State

EVERYONE = Entry("*")  # What `@*` resolves to.


class DataFile(Struct, frozen=True, array_like=True):
    bot: str
    name: str  # From its folder.
    digest: str


class Plan(Struct, frozen=True):
    """Private: it holds paths, and the key to every seed."""

    settings: EventSettings
    entries: list[Entry]
    programs: list[tuple[str, str]]  # The name and digest of each bot that we start.
    seats: int
    key: int
    local: bool
    created: float
    data_files: list[DataFile] = []  # Those that no bot has been seen to write.

    @property
    def draw(self) -> Draw:
        return Draw(len(self.entries), self.seats, self.settings, self.key)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]


class Progress(Struct, frozen=True):
    state: State
    total: int | None
    played: int = 0
    to_replay: int = 0
    ticks: int = 0
    seconds: float = 0.0
    closed: bool = False


class Changed(FracasError):
    """An event cannot go on, because its results would be of two different things."""


def enter_everyone(entries: list[Entry], connected: list[str]) -> list[Entry]:
    """Puts in the place of `@*` those who are connected, and not entered by name."""
    named = {entry.name.casefold() for entry in entries if entry.remote}
    guests = [Entry(name) for name in sorted(connected, key=str.casefold) if name.casefold() not in named]
    return with_distinct_names(
        [one for entry in entries for one in (guests if entry == EVERYONE else [entry])]
    )


def relocated(stored: list[Entry], resolved: list[Entry]) -> list[Entry]:
    """A stored event's entries, started in the way that they resolve to now."""
    started = (entry for entry in resolved if not entry.remote)
    return [entry if entry.remote else structs.replace(next(started), name=entry.name) for entry in stored]


def check_programs(plan: Plan) -> None:
    """Reads the files of a stored event's bots again."""
    digests = [digest for _, digest in digest_programs(plan.entries)]
    check_unchanged(
        plan, plan.settings, [(name, now) for (name, _), now in zip(plan.programs, digests, strict=True)]
    )


def check_unchanged(plan: Plan, settings: EventSettings, programs: list[tuple[str, str]]) -> None:
    before, now = structs.asdict(plan.settings), structs.asdict(settings)
    changes = [f"`{key}`" for key in now if now[key] != before[key]] or [
        f"the bot {name}" for name in sorted({name for name, _ in set(programs) ^ set(plan.programs)})
    ]
    if changes:
        raise Changed(
            f"{settings.name!r} has been run before, and this has changed since: {', '.join(changes[:10])}. "
            "Change it back to resume, or give it another name, or add --restart to start anew. "
            "The old results are kept in any case."
        )
