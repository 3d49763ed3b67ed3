"""`fracas serve`."""

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fracas_cli import options, output
from fracas_protocol.address import Address
from fracas_protocol.messages import DEFAULT_PORT

if TYPE_CHECKING:
    from fracas_server.server import Server


def serve(
    host: Annotated[
        str, typer.Option(help="Where to listen. Beyond loopback, bots need a token.")
    ] = "localhost",
    port: Annotated[int, typer.Option(min=0, max=65535, help="For bots.")] = DEFAULT_PORT,
    http_port: Annotated[int, typer.Option(min=0, max=65535, help="For pages and the API.")] = DEFAULT_PORT
    + 1,
    data: options.Data = options.DEFAULT_DATA,
    advertise: Annotated[
        str | None,
        typer.Option(envvar="FRACAS_ADVERTISE", metavar="HOST", help="The host to tell people to join."),
    ] = None,
    house: Annotated[
        bool, typer.Option(help="Start the built-in bots as rivals when they are needed.")
    ] = True,
    lobby: Annotated[
        bool, typer.Option(help="Give guests unranked matches while no event needs them.")
    ] = True,
    entries: Annotated[
        Path | None, typer.Option(help="A folder of submitted bots, to run in the sandbox.")
    ] = None,
    rounds: options.Rounds = None,
    deadline_ms: options.DeadlineMs = None,
    max_missed: options.MaxMissed = None,
    silence_seconds: options.SilenceSeconds = None,
    pace: options.Pace = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    replay_megabytes: options.ReplayMegabytes = None,
    tls_cert: Annotated[
        Path | None, typer.Option(envvar="FRACAS_TLS_CERT", help="Use TLS on both ports.")
    ] = None,
    tls_key: Annotated[
        Path | None, typer.Option(envvar="FRACAS_TLS_KEY", help="The certificate's key.")
    ] = None,
    mqtt: Annotated[
        str | None, typer.Option(envvar="FRACAS_MQTT", metavar="URL", help="A broker to publish news to.")
    ] = None,
) -> None:
    """Run a server that bots join over the network. Rounds and timing are those of its lobby."""
    import structlog

    from fracas_server import assembly
    from fracas_server.monitoring import configure_logging
    from fracas_server.replays.archive import DEFAULT_MEGABYTES
    from fracas_server.running import run

    timing = options.timing_from(
        deadline_ms=deadline_ms, max_missed=max_missed, silence_seconds=silence_seconds, pace=pace
    )
    settings = assembly.Settings(
        Address(host, port),
        http_port,
        data,
        advertise=advertise,
        house=house,
        lobby=lobby,
        rounds=rounds,
        timing=timing,
        entries=entries,
        workers=workers,
        cluster=cluster,
        replay_megabytes=DEFAULT_MEGABYTES if replay_megabytes is None else replay_megabytes,
        tls_cert=tls_cert,
        tls_key=tls_key,
        mqtt=mqtt,
    )
    configure_logging()
    log = structlog.get_logger()
    with contextlib.suppress(KeyboardInterrupt):
        run(assembly.serve(settings, lambda subject: log.info("compiling", subject=subject), _say_ready))


def _say_ready(server: "Server") -> None:
    """On standard output, apart from the log. It says where the secrets are, and never what."""
    door = server.door
    token = "" if door.open_to_all else " --token JOIN-CODE"
    lines = [
        f"Fracas is ready at {door.site}",
        f"  Bots join with: fracas run BOT --server {server.public_address}{token}",
        f"  The join code is in {door.join_code.path}",
        f"  The organiser's token is in {door.organiser_token.path}",
        f"  `fracas admin codes --data {server.database.folder}` prints both.",
    ]
    with contextlib.suppress(OSError):  # It may go to the log's file, on a disk that is full.
        output.out.print(output.printable("\n".join(lines)), soft_wrap=True)
        sys.stdout.flush()
