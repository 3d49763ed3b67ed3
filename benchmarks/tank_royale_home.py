"""Plays bots on Tank Royale's own server. TANK_ROYALE_JARS names the folder of its jar and its Java API's."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from fracas_adapters.tank_royale.booting import command_for, environment_for
from fracas_adapters.tank_royale.folders import Folder

PATIENCE_SECONDS = 180
# Its classic game, with the times in microseconds. A turn ends as soon as all bots have answered.
SETUP = {
    "gameType": "classic",
    "arenaWidth": 800,
    "arenaHeight": 600,
    "minNumberOfParticipants": 2,
    "maxNumberOfParticipants": 32,
    "gunCoolingRate": 0.1,
    "maxInactivityTurns": 450,
    "readyTimeout": 30_000_000,
    "defaultTurnsPerSecond": -1,
}


class Unavailable(Exception):
    """Tank Royale is not there."""


def jar(part: str) -> Path:
    folder, pattern = os.environ.get("TANK_ROYALE_JARS"), f"robocode-tankroyale-{part}-*.jar"
    found = sorted(Path(folder).resolve().glob(pattern)) if folder else []
    if not found:
        raise Unavailable(f"Put Tank Royale's {pattern} in a folder, and name that in TANK_ROYALE_JARS.")
    return found[-1]


def copy_bots(source: Path, scratch: Path) -> None:
    """The folders `python` and `java`, the latter with the API where its bots look for it."""
    for language in ("python", "java"):
        shutil.copytree(source / language, scratch / language)
    (scratch / "java/lib").mkdir(exist_ok=True)
    shutil.copy(jar("bot-api"), scratch / "java/lib")


@contextlib.contextmanager
def running(command: Sequence[Any], **settings: Any) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **settings) as process:
        try:
            yield
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(3)
            process.kill()


@contextlib.contextmanager
def battle(folders: Sequence[Path], rounds: int, deadline_ms: int = 30) -> Iterator[ClientConnection]:
    """Starts one, and gives the connection of its controller, which is told of every tick until it closes."""
    secret = secrets.token_hex(8)
    with contextlib.ExitStack() as stack:
        # Given a port it listens on every interface, so it is given a socket instead.
        with socket.create_server(("127.0.0.1", 0)) as listener:
            url = f"ws://127.0.0.1:{listener.getsockname()[1]}"
            options = [
                "--port=inherit",
                "--tps=-1",
                f"--controller-secrets={secret}",
                f"--bot-secrets={secret}",
            ]
            stack.enter_context(running(["java", "-jar", jar("server"), *options], stdin=listener))
        controller = stack.enter_context(
            connect(url, open_timeout=PATIENCE_SECONDS, close_timeout=1, proxy=None, compression=None)
        )
        session = next_message(controller, "ServerHandshake")["sessionId"]
        _send(controller, "ControllerHandshake", sessionId=session, name="timer", version="1", secret=secret)
        bots = [(bot, folder) for folder in map(Folder, folders) for bot in folder.members()]
        for bot, folder in bots:
            team = folder.details if folder.details.team_members else None
            environment = environment_for(bot.details, team, url, secret)
            command = command_for(bot, stock_api=True)
            stack.enter_context(running(command, cwd=bot.path, env=environment, stdin=subprocess.DEVNULL))
        joined: list[dict[str, Any]] = []
        while len(joined) < len(bots):
            joined = next_message(controller, "BotListUpdate")["bots"]
        setup = SETUP | {"numberOfRounds": rounds, "turnTimeout": 1000 * deadline_ms}
        locks = {f"is{name[0].upper()}{name[1:]}Locked": False for name in setup}
        addresses = [{"host": one["host"], "port": one["port"]} for one in joined]
        _send(controller, "StartGame", gameSetup=setup | locks, botAddresses=addresses)
        yield controller


def next_message(controller: ClientConnection, *kinds: str) -> dict[str, Any]:
    """The next that mentions one of these types. Others are passed over unparsed."""
    while True:
        message = str(controller.recv(PATIENCE_SECONDS))
        if any(f'"{kind}"' in message for kind in kinds):
            return json.loads(message)


def _send(controller: ClientConnection, kind: str, **fields: object) -> None:
    controller.send(json.dumps({"type": kind, **fields}))
