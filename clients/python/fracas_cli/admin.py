"""`fracas admin`: who may join a running server."""

import sys
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from fracas_cli import options, output
from fracas_cli.api import Api
from fracas_cli.bundles import unbundled
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import DEFAULT_PORT

app = typer.Typer(help="Manage the bots on a running server.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(help="A bot's name.")]


class Site(NamedTuple):
    server: Annotated[
        str, typer.Option(metavar="URL", envvar="FRACAS_URL", help="The server's HTTP address.")
    ] = f"http://localhost:{DEFAULT_PORT + 1}"
    token: options.Token = None
    data: options.Data = options.DEFAULT_DATA


def _read(path: Path, advice: str = "") -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise FracasError(f"Cannot read {path}: {error.strerror}.{advice}") from None


@app.command()
def codes(data: options.Data = options.DEFAULT_DATA, json: options.Json = False) -> None:
    """Print the join code and the organiser's token, from the server's data folder."""
    advice = " Name the server's data folder with --data."
    found = {
        name: _read(data / name.replace("_", "-"), advice).decode("utf-8-sig", "replace").strip()
        for name in ("join_code", "organiser_token")
    }
    if json:
        output.print_json(found)
    else:
        print("Join code:         {join_code}\nOrganiser's token: {organiser_token}".format(**found))


@app.command("list")
@unbundled
def list_bots(site: Site, json: options.Json = False) -> None:
    """List the bots, with how quickly they answer."""
    bots = Api(*site).get("/api/bots")
    if json:
        output.print_json(bots)
        return
    output.print_table(
        "",
        ["Bot", "State", "Playing", "Seats", "Round trip ms", "Latency ms"],
        (
            [
                bot["name"],
                _state(bot),
                bot["playing"],
                bot["seats"],
                bot["round_trip_ms"] or "-",
                bot["latency_ms"] or "-",
            ]
            for bot in bots
        ),
        text=0,
    )


def _state(bot: dict[str, Any]) -> str:
    if bot["connected"]:
        return "house" if bot["house"] else "connected"
    return "revoked" if bot["access"] == "revoked" else "away"


@app.command()
@unbundled
def roster(
    file: Annotated[Path, typer.Argument(metavar="FILE.csv", help="With a column headed `name` or `bot`.")],
    site: Site,
    json: options.Json = False,
) -> None:
    """Give each name in a spreadsheet a personal code. Prints them as CSV, this once."""
    _print_issued(Api(*site).post("/api/bots/roster", _read(file)), json)


@app.command()
@unbundled
def add(name: Name, site: Site, json: options.Json = False) -> None:
    """Give one new name a personal code."""
    _print_issued([Api(*site).post("/api/bots/add", {"name": name})], json)


@app.command()
@unbundled
def reissue(name: Name, site: Site, json: options.Json = False) -> None:
    """Give a name a new token. The old one stops working."""
    _print_issued([Api(*site).post("/api/bots/reissue", {"name": name})], json)


def _print_issued(issued: list[dict[str, Any]], json: bool) -> None:
    from fracas_server.spreadsheets import csv_bytes

    if json:
        output.print_json(issued)
        return
    rows = [["name", "token"], *([one["name"], one["token"]] for one in issued)]
    sys.stdout.buffer.write(csv_bytes(rows, marked=not sys.stdout.isatty()))
    if kept := sum(one["token"] is None for one in issued):
        output.say(f"{kept} had a token already, and keep it. `fracas admin reissue NAME` replaces one.")


@app.command()
@unbundled
def revoke(name: Name, site: Site) -> None:
    """Disconnect a bot, and keep its name out until it is reissued."""
    output.say(f"Revoked {Api(*site).post('/api/bots/revoke', {'name': name})['name']}.")


@app.command()
@unbundled
def kick(name: Name, site: Site) -> None:
    """Disconnect a bot. It forfeits its matches, and may join again."""
    output.say(f"Disconnected {Api(*site).post('/api/bots/kick', {'name': name})['name']}.")


@app.command()
@unbundled
def new_join_code(site: Site) -> None:
    """Replace the join code. Names already claimed keep their tokens."""
    print(Api(*site).post("/api/join-code")["join_code"])
