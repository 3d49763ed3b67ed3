"""`fracas evolve` and `fracas draw-tree`."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas_cli import options, output
from fracas_protocol.errors import FracasError, lower_keys

if TYPE_CHECKING:
    from fracas_bots.training.evolution.battles import Workers
    from fracas_bots.training.evolution.run import Evolution
    from fracas_bots.training.evolution.settings import Settings

PICTURES = (".png", ".svg", ".pdf")
PLOT_SECONDS = 30.0


def evolve(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="The settings.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="For trees, plot and checkpoint. By default, FILE-evolution."),
    ] = None,
    restart: Annotated[bool, typer.Option("--restart", help="Replace the run in that folder.")] = False,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="Worker processes. By default, one for each core.")
    ] = None,
    cluster: options.Cluster = None,
    json: options.Json = False,
) -> None:
    """Breed a bot by genetic programming. The same command again resumes it."""
    from fracas_bots.training.evolution.battles import local_workers
    from fracas_bots.training.evolution.checkpoint import alone_in
    from fracas_bots.training.evolution.run import Evolution
    from fracas_bots.training.evolution.species import find_species

    settings, folder = _read(file), out or Path(f"{file.stem}-evolution")
    began, fought = time.perf_counter(), 0
    with (
        alone_in(folder),
        _cluster_workers(cluster) if cluster else local_workers(workers) as pool,
        output.progress_bar() as progress,
    ):

        def note(battles: int) -> None:
            nonlocal fought
            fought += battles
            progress.advance(bar, battles)

        evolution = Evolution(settings, folder, pool, restart, note)
        if evolution.history:
            output.say(f"{folder} has {len(evolution.history)} of {len(evolution.schedule)} generations.")
        bar = progress.add_task("Battles", total=evolution.battles_left())
        try:
            _follow(evolution, file.stem)
        except KeyboardInterrupt:
            output.say(f"Stopped. To resume, run the same command{', without --restart' * restart}.")
            raise
    seconds, tree, plot = time.perf_counter() - began, evolution.tree_file(), _plot(evolution, file.stem)
    if json:
        report = {"seed": settings.seed, "battles": fought, "seconds": seconds, "tree": str(tree)}
        return output.print_json(report | {"plot": str(plot), "generations": evolution.history})
    summary = f"{fought:,} battles in {seconds:.0f} s.\nFitness: {plot}\nBest tree: {tree}"
    bot = find_species(settings.game).BOT
    advice = f"Play it as the BOT {bot}:tree={tree}, or see it with `fracas draw-tree`."
    output.show(f"{summary}\n{advice}")


def draw_tree(
    tree: Annotated[
        str, typer.Argument(metavar="TREE", help="A tree's file, or the name of the bot that ships one.")
    ],
    picture: Annotated[Path, typer.Argument(metavar="PICTURE", help="A .png, .svg or .pdf file to write.")],
    game: Annotated[str | None, typer.Option(help="Needed only if several games have trees.")] = None,
) -> None:
    """Draw a tree that `fracas evolve` saved."""
    from fracas_bots.training.evolution.species import find_species

    if picture.suffix.lower() not in PICTURES:
        raise FracasError(f"A picture's name ends in one of {', '.join(PICTURES)}, unlike {picture.name}.")
    species = find_species(game)
    figure = species.draw(None if tree.lower() == species.BOT else Path(tree))
    try:
        figure.savefig(picture, dpi=figure.dpi)
    except OSError as error:
        raise FracasError(f"Cannot write {picture}: {error.strerror}.") from None


def _read(file: Path) -> "Settings":
    from fracas_bots.training.evolution.settings import parse_settings
    from fracas_server.rule_files import with_files_read
    from fracas_server.toml_files import read_toml

    values = read_toml(file)
    try:
        values = lower_keys(values, "key")
        if isinstance(rules := values.get("rules"), dict):
            values["rules"] = with_files_read(rules, file.parent)
        return parse_settings(values)
    except FracasError as error:
        raise FracasError(f"{file}: {error}") from None


def _follow(evolution: "Evolution", title: str) -> None:
    plotted = time.monotonic()
    for line in evolution.run():
        output.say(line)
        if time.monotonic() - plotted > PLOT_SECONDS:
            _plot(evolution, title)
            plotted = time.monotonic()


def _plot(evolution: "Evolution", title: str) -> Path:
    from fracas_bots.lab import saved_figure
    from fracas_bots.training.evolution.plot import plot_fitness

    path = evolution.folder / "fitness.png"
    with saved_figure(path) as figure:
        plot_fitness(figure.add_subplot(), evolution.history, title)
    return path


@contextlib.contextmanager
def _cluster_workers(address: str) -> "Iterator[Workers]":
    import logging

    from fracas_server.runners import require_cluster

    require_cluster()
    from distributed import Client

    from fracas_server.cluster.runner import CONNECT_SECONDS, WORKERLESS_SECONDS
    from fracas_server.cluster.station import edition

    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It logs what we explain.
    try:
        with Client(address, set_as_default=False, timeout=CONNECT_SECONDS) as client:  # type: ignore[no-untyped-call]
            client.wait_for_workers(1, WORKERLESS_SECONDS)
            if set(client.run(edition).values()) != {edition()}:
                raise FracasError(f"Every worker of {address} needs this same version of Fracas.")
            yield client.get_executor(pure=False).map
    except FracasError:
        raise
    except Exception as error:  # Dask has no base class for what can go wrong in it.
        raise FracasError(
            f"Cannot use the cluster at {address}: {str(error).strip() or repr(error)}"
        ) from None
