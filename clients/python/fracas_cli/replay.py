"""`fracas replay`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from fracas_cli import options, output, watch
from fracas_protocol.address import parse_address
from fracas_protocol.errors import FracasError, unknown

if TYPE_CHECKING:
    from fracas_server.replays.replay import Header, Replay

app = typer.Typer(help="Watch, check and convert recorded matches.", no_args_is_help=True)
File = Annotated[Path, typer.Argument(metavar="FILE", help="A replay.")]
app.command()(watch.view)


def _open(file: Path) -> "Replay":
    import fracas_jit
    from fracas_server.replays.replay import open_replay

    fracas_jit.on_compile(output.say_compiling)
    return open_replay(file)


@app.command()
def verify(file: File, json: options.Json = False) -> None:
    """Play the match again from its seed and orders. Exits with 1 if any tick differs."""
    from fracas_server.replays import rerun

    replay = _open(file)
    assert replay.ending
    try:
        report = {
            "ok": True,
            "ticks": rerun.verify(replay),
            "message": "Every tick and the result are as recorded.",
        }
    except rerun.Differs as error:
        report = {
            "ok": False,
            "ticks": replay.ending.ticks,
            "first_difference": error.tick,
            "message": str(error),
        }
    if json:
        output.print_json(report)
    else:
        print("{ticks:,} ticks. {message}".format(**report))
    raise typer.Exit(0 if report["ok"] else 1)


@app.command()
def feed(
    file: File,
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="As for a match; @name is one that you start yourself.")
    ],
    player: Annotated[
        str | None, typer.Option(help="Whose views. By default, the player named as BOT is.")
    ] = None,
    number: Annotated[int | None, typer.Option(help="In a team game, which member's.")] = None,
    listen: options.Listen = None,
    json: options.Json = False,
) -> None:
    """Send one seat's views to a bot, with no deadline, as for a debugger. Its orders change nothing."""
    from fracas_cli.feeding import feed
    from fracas_server.running import run

    replay = _open(file)
    (entry,) = options.entries_from([bot], replay.header.game)
    seat = _find_seat(replay.header, player, entry.name, number)
    address = parse_address(listen or ("localhost" if entry.remote else "127.0.0.1:0"))
    comparison = run(feed(replay, seat, msgspec.structs.replace(entry, debug=True), address))
    if json:
        output.print_json(comparison)
    elif comparison.different:
        print(f"{comparison.different:,} of {comparison.ticks:,} orders differ from the recorded ones.")
        print(f"The first is for tick {comparison.first_difference}:")
        print(f"  recorded: {comparison.recorded}\n  now:      {comparison.given}")
    else:
        print(f"All {comparison.ticks:,} orders are as recorded.")


def _find_seat(header: "Header", player: str | None, bot: str, number: int | None) -> int:
    names = [name.casefold() for name in header.players]
    if player and player.casefold() not in names:
        raise unknown("player", player, header.players)
    index = names.index(wanted) if (wanted := (player or bot).casefold()) in names else 0
    output.say(f"Feeding the views of {header.players[index]}. --player chooses another's.")
    for seat, place in enumerate(header.seating):
        if place.player == index and number in (None, place.number):
            return seat
    raise FracasError(f"{header.players[index]} has no member with the number {number}.")


@app.command()
def export(
    file: File,
    out: Annotated[
        Path | None,
        typer.Argument(
            metavar="[OUT]",
            help="A .gif or a .jsonl file, or one in the game's own format. By default, standard output.",
        ),
    ] = None,
    start: Annotated[int, typer.Option(min=0, help="For a GIF, its first tick.")] = 0,
    stop: Annotated[int | None, typer.Option(min=1, help="For a GIF, its last tick.")] = None,
    width: Annotated[int, typer.Option(help="For a GIF, in pixels.")] = 480,
    step: Annotated[
        int | None,
        typer.Option(
            min=1, help="For a GIF, ticks from picture to picture. By default, what keeps it small."
        ),
    ] = None,
    round: Annotated[int, typer.Option(min=1, help="For a game's own format, which holds one round.")] = 1,
) -> None:
    """Convert a replay to JSON lines, an animated GIF, or a format of its game's own."""
    from fracas_protocol.declaration import registered
    from fracas_server.replays.export import documents

    replay = _open(file)
    own = list(registered(f"fracas.exports.{replay.header.game}"))
    suffix = out.name.lower().removesuffix(".gz").rpartition(".")[2] if out else ""
    if out and suffix not in own and out.suffix.lower() not in (".gif", ".jsonl", ".json", ".ndjson"):
        raise FracasError(f"Name {out} .{' or .'.join(['gif', 'jsonl', *own])}, to say which it is to be.")
    if out and out.exists() and out.samefile(file):
        raise FracasError(f"{out} is the replay itself. Name another file.")
    try:
        if out and out.suffix.lower() == ".gif":
            from fracas_server.replays.gif import write_gif

            write_gif(replay, out, start=start, stop=stop, width=width, step=step)
            return
        if out and suffix in own:
            from fracas_server.replays.transcripts import write_transcript

            write_transcript(replay, out, suffix, round)
            if replay.header.rounds > 1:
                output.say(f"{out} holds round {round} of {replay.header.rounds}. --round chooses another.")
            return
        with open(out or sys.stdout.fileno(), "wb", closefd=bool(out)) as lines:
            lines.writelines(msgspec.json.encode(document) + b"\n" for document in documents(replay))
    except BrokenPipeError:  # As when piped to `head`.
        pass
    except OSError as error:
        raise FracasError(f"Cannot write {out or 'the output'}: {error.strerror}.") from None
