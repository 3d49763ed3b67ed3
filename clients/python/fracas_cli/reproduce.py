"""`fracas reproduce`."""

import contextlib
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas_cli import options, output
from fracas_protocol.declaration import registered
from fracas_protocol.errors import unknown

if TYPE_CHECKING:
    from fracas_bots.lab import Row

SEATS = 64


def reproduce(
    name: Annotated[str | None, typer.Argument(help="The experiment. Leave it out to list them.")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Fewer seeds and shorter runs.")] = False,
    seed: options.Seed = None,
    out: options.Out = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A setting of the experiment.")
    ] = None,
    workers: options.Workers = None,
    json: options.Json = False,
) -> None:
    """Rerun a paper's experiments, and show its figures beside ours."""
    from fracas_server.running import run

    experiments = registered("fracas.experiments")
    if name is None:
        if json:
            return output.print_json({"experiments": list(experiments)})
        return output.print_table("", ["Experiment"], ([one] for one in experiments), text=0)
    if name.lower() not in experiments:
        raise unknown("experiment", name, experiments)
    name, seed, began = name.lower(), 1 if seed is None else seed, time.perf_counter()
    out = options.out_folder(out)
    rows = run(_conduct(experiments[name].load(), quick, seed, out, options.rules_from(settings), workers))
    seconds = time.perf_counter() - began
    if json:
        return output.print_json({"experiment": name, "seed": seed, "seconds": seconds, "rows": rows})
    output.print_table(
        f"{name}: seed {seed}, {seconds:.0f} s",
        ["Measure", "Published", "Ours", "95% from", "to"],
        ([row.measure, *map(_figure, (row.published, row.ours, row.low, row.high))] for row in rows),
        text=0,
    )
    output.show(f"The plots are in {out}." if out else "Add --out FOLDER for the plots.")


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3f}"


async def _conduct(
    experiment: Any,
    quick: bool,
    seed: int,
    out: Path | None,
    settings: Mapping[str, object],
    workers: int | None,
) -> "list[Row]":
    from fracas_bots.lab import Lab
    from fracas_cli.trials import Trials
    from fracas_protocol.cores import usable_cores
    from fracas_server.runners import MOST_WORKERS
    from fracas_server.specs import Runner, Workload
    from fracas_server.workers import open_workers

    async with contextlib.AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fracas-")))
        runners: list[Runner] = [
            await stack.enter_async_context(open_workers(1, Workload(SEATS, True, 1), output.say_compiling))
            for _ in range(workers or min(usable_cores(), MOST_WORKERS))
        ]
        lab = Lab(quick, seed, out, scratch, output.say, settings, Trials(runners).play)
        rows: list[Row] = await experiment(lab)
        return rows
