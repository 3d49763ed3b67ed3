"""`fracas match`."""

import asyncio
import contextlib
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer
from msgspec import structs

from fracas_cli import options, output
from fracas_cli.scoreboard import print_result
from fracas_cli.watch import offer, watch_match
from fracas_protocol.errors import FracasError

if TYPE_CHECKING:
    from fracas_server.host import Host
    from fracas_server.session import Pool
    from fracas_server.specs import MatchResult, MatchSpec

_DEBUG_START_SECONDS = 365 * 86_400.0


def match(
    game: Annotated[str, typer.Argument(help="`fracas games` lists them.")],
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=options.BOT_HELP)],
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    rules: options.Rules = None,
    deadline_ms: options.DeadlineMs = None,
    max_missed: options.MaxMissed = None,
    silence_seconds: options.SilenceSeconds = None,
    pace: options.Pace = None,
    debug: Annotated[
        bool, typer.Option("--debug", help="Wait for bots without limit, for breakpoints. Implies --log.")
    ] = False,
    log: Annotated[bool, typer.Option("--log", help="Show what bots print, by name and tick.")] = False,
    listen: options.Listen = None,
    server: options.Server = None,
    token: options.Token = None,
    replay: options.Replay = None,
    watch: options.Watch = False,
    json: options.Json = False,
) -> None:
    """Play one match."""
    if debug and deadline_ms:
        raise FracasError("--debug turns the deadline off, so leave out --deadline-ms.")
    timing = options.timing_from(
        deadline_ms=0 if debug else deadline_ms,
        max_missed=max_missed,
        silence_seconds=silence_seconds,
        pace=pace,
    )
    changed = options.rules_from(rules)
    if server:
        if listen or log or replay:
            raise FracasError("--listen, --log and --replay are for a match played here, not with --server.")
        request = {"game": game, "bots": bots, "rounds": rounds, "seed": seed}
        result = _submit(server, token, {**request, "rules": changed, "timing": timing}, watch)
    else:
        from fracas_games.game import find_game
        from fracas_server.running import run
        from fracas_server.specs import MatchSpec, fresh_seed

        found = find_game(game)
        found.make_rules(changed)
        entries = options.entries_from(bots, found.name)
        found.check_match(changed, len(entries), [entry.team_size for entry in entries])
        if any(entry.remote for entry in entries) and not listen:
            raise FracasError(
                "A bot written @name joins over the network. Add --listen HOST:PORT, or --server URL."
            )
        if debug:
            entries = [
                one if one.remote else structs.replace(one, debug=True, start_seconds=_DEBUG_START_SECONDS)
                for one in entries
            ]
        seed, rounds = fresh_seed() if seed is None else seed, rounds or found.default_rounds
        spec = MatchSpec("match", found.name, entries, rounds, seed, changed, timing)
        spec.replay = options.replay_target(replay)
        play = functools.partial(_play, spec, listen, log or debug)
        if watch:
            return run(watch_match(spec, play, functools.partial(_report, json=json)))
        result = run(play())
    _report(result, json)


def _report(result: "MatchResult", json: bool) -> None:
    if result.replay_failure:
        output.complain(result.replay_failure)
    if json:
        output.print_json(result)
    else:
        print_result(result)


def _submit(server: str, token: str | None, request: dict[str, Any], watch: bool) -> "MatchResult":
    from fracas_cli.api import Api
    from fracas_server.specs import MatchResult

    api = Api(server, token)
    progress = api.post("/api/matches", request)
    path = f"/api/matches/{progress['id']}"
    if watch:
        offer(f"{api.url}/match/{progress['id']}")
    try:
        while not progress.get("result"):
            progress = api.get(path, wait=30)
    except KeyboardInterrupt:
        with contextlib.suppress(FracasError):  # It may have just ended.
            api.request("DELETE", path)
        raise
    return msgspec.convert(progress["result"], MatchResult)


async def _play(
    spec: "MatchSpec", listen: str | None, log: bool, on_host: "Callable[[Host], None]" = lambda host: None
) -> "MatchResult":
    from fracas_cli.live_log import LiveLog
    from fracas_protocol.cores import usable_cores
    from fracas_server import launcher
    from fracas_server.host import open_host
    from fracas_server.specs import Workload
    from fracas_server.vigil import Vigil

    async with contextlib.AsyncExitStack() as stack:
        if log:
            launcher.on_output(stack.enter_context(contextlib.closing(LiveLog())).show)
        host = await stack.enter_async_context(open_host(Workload(), output.say_compiling))
        host.arena.vigil = Vigil() if usable_cores() > 1 else None
        on_host(host)
        if listen:
            from fracas_cli.venue import welcome_guests

            await stack.enter_async_context(welcome_guests(host, listen, None, spec.entries))
            _mention_strangers(host, [entry.name for entry in spec.entries if entry.remote])
        playing = asyncio.create_task(host.play(spec))
        stack.callback(playing.cancel)
        progress = output.progress_bar()
        if not log:  # It would draw over a debugger's prompt.
            stack.enter_context(progress)
        bar = progress.add_task("Rounds", total=spec.rounds)
        while not (await asyncio.wait([playing], timeout=0.25))[0]:
            for live in host.arena.matches():
                progress.update(bar, completed=live.rounds_played)
        return playing.result()


def _mention_strangers(host: "Host", awaited: list[str]) -> None:
    """A bot started by hand under another name would wait for ever, as would we."""

    def watch(pool: "Pool") -> None:
        if host.arena.guests.get(pool.key) is pool and not any(map(pool.is_named, awaited)):
            output.say(f"{pool.name} has joined, but is not in this match. Check its FRACAS_NAME or --name.")

    host.arena.watchers.append(watch)
