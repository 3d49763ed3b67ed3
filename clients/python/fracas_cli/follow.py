"""`fracas follow`: prints what a server publishes over MQTT."""

import contextlib
import json
import time
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas_cli import output
from fracas_protocol.errors import FracasError
from fracas_server import numerals

if TYPE_CHECKING:
    import aiomqtt

_LEADERS_SHOWN = 10


def follow(
    mqtt: Annotated[
        str,
        typer.Option(envvar="FRACAS_MQTT", metavar="URL", help="The broker that the server publishes to."),
    ] = "mqtt://localhost",
    json_lines: Annotated[
        bool, typer.Option("--json-lines", help="Print each as a line of JSON: {topic, retained, payload}.")
    ] = False,
    count: Annotated[int | None, typer.Option(min=1, help="Stop after this many.")] = None,
) -> None:
    """Print a server's matches, standings and lobby as they change."""
    import asyncio

    from fracas_server.mqtt import ROOT, parse_broker, stay_connected

    broker, connected, printed = parse_broker(mqtt), False, 0

    async def listen(client: "aiomqtt.Client") -> None:
        nonlocal connected, printed
        await client.subscribe(f"{ROOT}/#", qos=1)
        connected = True
        output.say(f"Following {broker.address}.")
        async for message in client.messages:
            try:
                payload = json.loads(message.payload)
            except (ValueError, RecursionError):
                output.say(f"What came on {message.topic} is not JSON.")
                continue
            topic = str(message.topic)
            if json_lines:
                print(
                    json.dumps({"topic": topic, "retained": message.retain, "payload": payload}), flush=True
                )
            else:
                line = output.printable(describe(topic, payload).replace("\n", "\\n"))
                output.out.print(time.strftime("%H:%M:%S"), line, soft_wrap=True)
            printed += 1
            if printed == count:
                return

    def lost(cause: str) -> None:
        if not connected:
            raise FracasError(f"Cannot follow the broker at {broker.address}: {cause}.")
        output.say(f"Lost {broker.address} ({cause}); trying again.")

    # aiomqtt cannot use the loop that Windows has by default.
    with (
        contextlib.suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as loop,
    ):
        loop.run(stay_connected(broker, listen, lost))


def describe(topic: str, payload: Any) -> str:
    """News of a kind or shape that this version does not know is shown as it came."""
    with contextlib.suppress(LookupError, TypeError, ValueError):
        match topic.split("/")[1:]:
            case ["lobby"]:
                guests = [bot["name"] for bot in payload["bots"] if not bot["house"]]
                house = len(payload["bots"]) - len(guests)
                return f"Lobby: {', '.join(guests) or 'no guests'}; {house} of the house"
            case ["matches", match_id]:
                players = sorted(payload["players"], key=lambda player: player["rank"])
                return f"Match {match_id}: {', '.join(map(_score, players))}"
            case ["events", _, "standings"]:
                event, leaders = payload["event"], payload["standings"][:_LEADERS_SHOWN]
                played = f"{event['played']}" + (f" of {event['total']}" if event["total"] else "")
                places = ", ".join(f"{one['rank']}. {one['name']}" for one in leaders)
                return f"{event['name']} ({event['state']}, {played} played): {places}"
    return f"{topic}: {json.dumps(payload)}"


def _score(player: dict[str, Any]) -> str:
    outcome = "" if player["outcome"] == "ok" else f" ({player['outcome']})"
    return f"{player['name']} {numerals.points(player['score'])}{outcome}"
