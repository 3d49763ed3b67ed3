"""`fracas serve`."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas_cli import options, output
from fracas_protocol.address import Address
from fracas_protocol.messages import DEFAULT_PORT

if TYPE_CHECKING:
    from fracas_server.specs import MatchResult, Timing


def serve(
    host: Annotated[
        str, typer.Option(help="Where to listen. Beyond loopback, bots need a token.")
    ] = "localhost",
    port: Annotated[int, typer.Option(min=0, max=65535, help="For bots.")] = DEFAULT_PORT,
    http_port: Annotated[int, typer.Option(min=0, max=65535)] = DEFAULT_PORT + 1,
    data: Annotated[Path, typer.Option(help="Where the server keeps its tokens.")] = Path("fracas-data"),
    house: Annotated[
        bool, typer.Option(help="Start the built-in bots as rivals when they are needed.")
    ] = True,
    rounds: options.Rounds = None,
    deadline_ms: options.DeadlineMs = None,
    max_missed: options.MaxMissed = None,
    silence_seconds: options.SilenceSeconds = None,
    pace: options.Pace = None,
) -> None:
    """Run a server that bots join over the network."""
    from fracas_server.running import run

    timing = options.timing_from(
        deadline_ms=deadline_ms, max_missed=max_missed, silence_seconds=silence_seconds, pace=pace
    )
    with contextlib.suppress(KeyboardInterrupt):
        run(_serve(Address(host, port), Address(host, http_port), data, house, rounds, timing))


async def _serve(
    address: Address, http_address: Address, data: Path, house: bool, rounds: int | None, timing: "Timing"
) -> None:
    from fracas_games.game import find_game
    from fracas_protocol.declaration import declarations
    from fracas_server.access import TokenGate
    from fracas_server.entries import builtin_bots, resolve_entries
    from fracas_server.host import open_host
    from fracas_server.listening import is_loopback
    from fracas_server.lobby import Lobby
    from fracas_server.specs import Workload
    from fracas_server.table import prepare
    from fracas_server.web.app import serve_http

    gate = TokenGate(data, open_to_all=is_loopback(address.host))
    rivals = {game: resolve_entries(builtin_bots(game), game, Path()) for game in declarations() if house}
    async with open_host(Workload(seats=32), output.say_compiling) as host:
        for game in declarations():
            prepare(find_game(game))
        address = await host.arena.listen(address, gate)
        async with serve_http(http_address) as http_address:
            output.say(f"Bots join at {address}. HTTP is at http://{http_address}.")
            await Lobby(host, rivals, rounds, timing, _announce).run()


def _announce(result: "MatchResult") -> None:
    output.say(", ".join(f"{one.name} {output.points(one.score)} ({one.outcome})" for one in result.players))
