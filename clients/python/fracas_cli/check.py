"""`fracas check`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fracas_cli import lone_bot, options, output

if TYPE_CHECKING:
    from fracas_cli.checking.report import Verdict


def check(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=lone_bot.BOT_HELP)],
    game: lone_bot.Game = None,
    stdio: lone_bot.Stdio = False,
    timeout: Annotated[float, typer.Option(min=0.1, max=3600, help="Seconds to wait for each answer.")] = 5.0,
    json: options.Json = False,
) -> None:
    """Put a bot through the protocol, and say how to fix what fails."""
    from fracas_cli.checking.report import examine
    from fracas_server.running import run

    entry = lone_bot.lone_entry(bot, game, stdio)
    report = run(examine(entry, timeout, (lambda verdict: None) if json else _show))
    if json:
        output.print_json(report)
    elif times := report.replies:
        output.show(
            f"\n{times.count} replies in {report.game}, as {report.encoding}: "
            f"median {times.median_ms:.2f} ms, 99th percentile {times.p99_ms:.2f} ms, "
            f"longest {times.longest_ms:.2f} ms."
        )
    if not report.ok:
        raise typer.Exit(1)


def _show(verdict: "Verdict") -> None:
    failed = verdict.result == "failed"
    output.out.print(f"{verdict.result:8} {verdict.name}", style="red" if failed else None)
    if failed:
        lines = [verdict.problem, f"Fix: {verdict.fix}"]
        if verdict.log:
            lines += ["The last lines that it printed:", *(f"  {line}" for line in verdict.log)]
        output.show("\n".join(f"{'':9}{line}" for line in lines))
