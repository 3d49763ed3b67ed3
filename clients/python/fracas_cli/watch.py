"""`fracas replay view`, and the `--watch` of other commands."""

import asyncio
import contextlib
import functools
import os
import shlex
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas_cli import output
from fracas_protocol.messages import DEFAULT_PORT

if TYPE_CHECKING:
    from fracas_cli.events.local import Here, Outcome
    from fracas_cli.venue import Venue
    from fracas_server.host import Host
    from fracas_server.specs import MatchResult, MatchSpec
    from fracas_server.tournaments.director import Director

LINGER_SECONDS = 15.0  # Without a terminal. An open page calls in three times as often.


def has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def offer(link: str) -> None:
    """Prints it, and opens it for a person at a desktop. Elsewhere a text browser might take over."""
    import webbrowser

    output.say(f"Watch at {link}")
    desktop = sys.platform in ("win32", "darwin") or os.environ.keys() & {
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "BROWSER",
    }
    if desktop and has_terminal():
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


async def until_interrupted(link: str) -> None:
    """Ctrl-C is the usual way out of this, so it is no failure."""
    sys.stdout.flush()
    output.say(f"Still showing {link} until you press Ctrl-C.")
    with contextlib.suppress(asyncio.CancelledError):
        await asyncio.Future()


def view(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="For the page. By default, any free one.")] = 0,
) -> None:
    """Watch a replay in a browser, until Ctrl-C."""
    import fracas_jit
    from fracas_server.replays.replay import open_replay

    open_replay(file)  # A damaged file is reported here, and at once.
    fracas_jit.on_compile(output.say_compiling)
    from fracas_server.running import run
    from fracas_server.web.local import MATCH_ID, LocalSite, OneMatch

    async def serve() -> None:
        site, match = LocalSite(port), OneMatch()
        match.files[MATCH_ID] = file
        async with site.serve_match(match):
            offer(site.link())
            output.say("Press Ctrl-C to stop.")
            await asyncio.Future()

    with contextlib.suppress(KeyboardInterrupt):
        run(serve())


async def watch_match(
    spec: "MatchSpec",
    play: "Callable[[Callable[[Host], None]], Awaitable[MatchResult]]",
    report: "Callable[[MatchResult], None]",
) -> None:
    """The match runs at its own speed, and the page plays it from the start meanwhile."""
    from fracas_server.web.local import MATCH_ID, LocalSite, OneMatch

    site, match = LocalSite(), OneMatch()
    with tempfile.TemporaryDirectory(prefix="fracas-") as folder:
        spec.id, spec.replay = MATCH_ID, spec.replay or str(Path(folder, "match.fracas"))
        async with site.serve_match(match):
            offer(site.link())
            match.results[MATCH_ID] = result = await play(lambda host: setattr(match, "arena", host.arena))
            match.files = {} if result.replay_failure else {MATCH_ID: Path(spec.replay)}
            report(result)
            if has_terminal():
                return await until_interrupted(site.link())
            sys.stdout.flush()
            output.say(
                f"There is no terminal, so this ends once no page has been open for {LINGER_SECONDS:g} s."
            )
            site.visited_at = time.monotonic()
            with contextlib.suppress(asyncio.CancelledError):
                while (left := site.visited_at + LINGER_SECONDS - time.monotonic()) > 0:  # noqa: ASYNC110
                    await asyncio.sleep(left)


async def watch_event(
    director: "Director", here: "Here", playing: "Awaitable[Outcome]", report: "Callable[[Outcome], None]"
) -> None:
    """Serves the pages while it is played, and afterwards for as long as someone at a terminal wants them."""
    from fracas_server.web.local import LocalSite

    site = LocalSite()

    @functools.cache
    def offer_once() -> None:
        offer(site.link(f"/event/{here.event.id}" if here.event else "/"))

    def on_venue(venue: "Venue") -> None:
        server.host, server.archive = venue.host or server.host, venue.archive or server.archive
        offer_once()

    async with site.serve_events(director) as server:
        here.on_venue = on_venue
        report(outcome := await playing)
        page = f"/event/{outcome.standings.event.id}"
        if has_terminal():
            offer_once()
            return await until_interrupted(site.link(page))
    program = "fracas" if shutil.which("fracas") else sys.argv[0]
    command = shlex.join([program, "serve", "--data", str(director.database.folder)])
    sys.stdout.flush()
    output.say(f"To watch the matches, run `{command}` and open http://localhost:{DEFAULT_PORT + 1}{page}")
