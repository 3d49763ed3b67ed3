"""Lists the commands, and turns a user's mistake into one message."""

import contextlib
import errno
import io
import os
import sys

import typer

from fracas_cli import (
    admin,
    check,
    compare,
    evolve,
    follow,
    listings,
    match,
    new,
    replay,
    reproduce,
    run,
    serve,
    tournament,
    train,
)
from fracas_cli.output import complain
from fracas_protocol.errors import FracasError

app = typer.Typer(
    help="An arena for programming games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(new.new)
app.command()(match.match)
app.add_typer(tournament.app, name="tournament")
app.command()(compare.compare)
app.command()(train.train)
app.command()(evolve.evolve)
app.command()(evolve.draw_tree)
app.command()(reproduce.reproduce)
app.add_typer(replay.app, name="replay")
app.command()(serve.serve)
app.add_typer(admin.app, name="admin")
app.command()(run.run)
app.command()(check.check)
app.command()(follow.follow)
app.command()(listings.bots)
app.command()(listings.games)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may have letters that a pipe's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            app(prog_name="fracas", windows_expand_args=False)  # `entries/*` must reach the sandbox whole.
        finally:
            sys.stdout.flush()
    except FracasError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        with contextlib.suppress(OSError):
            complain(f"Cannot write {error.filename or 'the output'}: {error.strerror}.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python would try again as it exits.
        sys.exit(2)
