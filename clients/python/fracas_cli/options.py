"""Arguments that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas_protocol.errors import FracasError, convert_settings

if TYPE_CHECKING:
    from fracas import Bot
    from fracas_server.specs import Entry, Timing

BOT_HELP = "A built-in's name, a script or executable, a folder with a bot.toml, or @name for a remote bot."

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document instead of a table.")]
Rounds = Annotated[int | None, typer.Option(min=1, max=1_000_000, help="Rounds in a match.")]
Seed = Annotated[int | None, typer.Option(min=-(2**63), max=2**63 - 1, help="Repeats an earlier run.")]
Rules = Annotated[list[str] | None, typer.Option("--set", metavar="RULE=VALUE", help="Change a rule.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=256, help="Worker processes. By default, by the work.")
]
DeadlineMs = Annotated[
    int | None, typer.Option(help="Time to answer a tick in, 100 by default; 0 for no limit.")
]
MaxMissed = Annotated[int | None, typer.Option(help="A bot that misses more ticks than this forfeits.")]
SilenceSeconds = Annotated[
    float | None, typer.Option(help="A bot silent for this long forfeits; 7 by default.")
]
Watch = Annotated[bool, typer.Option("--watch", help="Show it in a browser.")]
Pace = Annotated[float | None, typer.Option(help="Ticks a second at most.")]
DEFAULT_DATA = Path("fracas-data")
Data = Annotated[Path, typer.Option(envvar="FRACAS_DATA", help="The folder for results, replays and tokens.")]
Listen = Annotated[
    str | None, typer.Option(metavar="HOST:PORT", help="Wait here for the bots written @name.")
]
Server = Annotated[str | None, typer.Option(metavar="URL", help="Use a running server, by its HTTP address.")]
Token = Annotated[
    str | None, typer.Option(envvar="FRACAS_ORGANISER_TOKEN", help="The organiser's, for --server.")
]
Cluster = Annotated[
    str | None,
    typer.Option(envvar="FRACAS_CLUSTER", metavar="ADDRESS", help="Play on a Dask scheduler's workers."),
]
ReplayMegabytes = Annotated[
    int | None, typer.Option(min=0, help="Room for replays; the oldest make way. 0 records none.")
]
Game = Annotated[str | None, typer.Option(help="Needed only if no bot tells.")]
Out = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Where the plots go.")]
Replay = Annotated[Path | None, typer.Option(metavar="FILE", help="Record the match, as in duel.fracas.")]


def replay_target(path: Path | None) -> str | None:
    """Finds out before the match, not after it, that its replay cannot be saved."""
    import tempfile

    from fracas_server.replays.chunks import SIGNATURE

    if path is None:
        return None
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
        if path.exists():
            with path.open("rb") as earlier:
                if not SIGNATURE.startswith(earlier.read(len(SIGNATURE))):
                    raise FracasError(f"{path} is not a replay, so it is left alone. Name another file.")
    except OSError as error:
        raise FracasError(f"Cannot write the replay {path}: {error.strerror}.") from None
    return str(path.absolute())


def timing_from(**given: float | None) -> "Timing":
    from fracas_server.specs import Timing

    return convert_settings(
        {name: value for name, value in given.items() if value is not None}, Timing, "option"
    )


def rules_from(assignments: Iterable[str] | None) -> dict[str, object]:
    from fracas_server.rule_files import with_files_read

    rules: dict[str, object] = {}
    for assignment in assignments or ():
        name, equals, value = assignment.partition("=")
        if not equals:
            raise FracasError(f"Write --set {assignment} as RULE=VALUE. `fracas games` lists the rules.")
        rules[name.strip()] = value.strip()
    return with_files_read(rules, Path())


def entries_from(
    bots: Iterable[str], game: str, base: Path = Path(), data: Path | None = None, checked: bool = True
) -> "list[Entry]":
    """A built-in's options are checked here, since the server never imports a bot."""
    from fracas_cli.output import say
    from fracas_server.building import build_entries
    from fracas_server.entries import resolve_entries

    entries = build_entries(resolve_entries(bots, game, base, private=[data] if data else []), say)
    for entry in entries:
        if checked and entry.builtin and entry.options:
            builtin_of(entry).fresh_memory().check()
    return entries


def builtin_of(entry: "Entry") -> "Bot":
    from fracas import load_bot

    return load_bot(entry.command[-1], dict(entry.options))


def game_of(*bots: str) -> str:
    """The first BOT that is known to play only one game decides."""
    from fracas_protocol.declaration import declarations
    from fracas_server import entries

    doubts = []
    for bot in bots:
        try:
            if game := entries.game_of(bot, Path()):
                return game
        except FracasError as doubt:  # Several games have a `champion`, and its rival may settle which.
            doubts.append(doubt)
    raise doubts[0] if doubts else FracasError(f"Say which game with --game: {', '.join(declarations())}.")


def out_folder(folder: Path | None) -> Path | None:
    """Finds out before a long run, not after it, that nothing can be saved there."""
    import tempfile

    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise FracasError(f"Cannot write in {folder}: {error.strerror}.") from None
    return folder
