"""What the command prints. Results go to standard output, and all else to standard error."""

import functools
import sys
from collections.abc import Iterable, Sequence

import msgspec
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table

# Bots choose their own names and output, so no text is ever read as markup.
_console = functools.partial(Console, markup=False, emoji=False, highlight=False)
out, err = _console(), _console(stderr=True)


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return "".join(one if one.isprintable() or one in "\n\t" else repr(one)[1:-1] for one in text)


def show(text: str, style: str | None = None) -> None:
    out.print(printable(text), style=style, soft_wrap=True)


def say(text: str) -> None:
    err.print(printable(text), soft_wrap=True)


def complain(text: str) -> None:
    err.print(printable(text), style="red", soft_wrap=True)


@functools.cache
def say_compiling(subject: str) -> None:
    say(f"Compiling {subject}. This happens once, and takes some seconds.")


def print_json(document: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(document) + b"\n")
    sys.stdout.flush()


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]], text: int = 1) -> None:
    """Column number `text` holds names, as does any other that is not all figures."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    table = Table(box=None, header_style="bold", pad_edge=False)
    for index, heading in enumerate(headings):
        words = index == text or any(row[index][:1].isalpha() for row in cells)
        table.add_column(heading, justify="left" if words else "right", overflow="fold")
    for row in cells:
        table.add_row(*row)
    if title:
        show(title, "bold")
    (out if out.is_terminal else _console(width=10_000)).print(table)  # A file or a pipe has no width to fit.


def progress_bar() -> Progress:
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    return Progress(*columns, console=err, transient=True, disable=not err.is_terminal, refresh_per_second=4)


def speed_line(ticks: int, seconds: float) -> str:
    return f"{ticks:,} ticks in {seconds:.2f} s ({ticks / max(seconds, 1e-9):,.0f} a second)"
