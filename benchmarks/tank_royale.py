"""Times Robocode Tank Royale's own server and bot APIs: `python benchmarks/tank_royale.py [ROUNDS]`.

It needs Linux and a JDK. Maven and pip fetch Tank Royale into Fracas's cache folder. If you have the jars
of its server and its Java bot API already, name their folder in TANK_ROYALE_JARS.
"""

import contextlib
import importlib
import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fracas_jit.compiler import cache_folder

VERSION = "1.1.0"
HOME = cache_folder() / f"tank-royale-{VERSION}"
BOTS = Path(__file__).with_name("tank_royale_bots")
PATIENCE_SECONDS = 120
# Its classic game, with the times in microseconds. A turn ends as soon as both bots have answered.
SETUP = {
    "gameType": "classic",
    "arenaWidth": 800,
    "arenaHeight": 600,
    "minNumberOfParticipants": 2,
    "maxNumberOfParticipants": 2,
    "gunCoolingRate": 0.1,
    "maxInactivityTurns": 450,
    "turnTimeout": 30_000,
    "readyTimeout": 30_000_000,
    "defaultTurnsPerSecond": -1,
}


class Unavailable(Exception):
    """Tank Royale could not be installed."""


def ticks_a_second(rounds: int = 30) -> dict[str, float]:
    """By language, for one match between two bots: the better of all cores and of one, after a warm-up."""
    server, bots = _install()
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    return {
        language: max(_time([*where, *server], [*where, *bot], rounds) for where in ([], one_core))
        for language, bot in bots.items()
    }


def _jar(part: str) -> Path:
    given, artifact = os.environ.get("TANK_ROYALE_JARS"), f"robocode-tankroyale-{part}"
    jar = Path(given or HOME, f"{artifact}-{VERSION}.jar")
    if not given and not jar.exists():
        wanted = [f"-Dartifact=dev.robocode.tankroyale:{artifact}:{VERSION}", f"-DoutputDirectory={HOME}"]
        with contextlib.suppress(FileNotFoundError):
            subprocess.run(["mvn", "-q", "-B", "dependency:copy", *wanted], cwd=HOME, stdout=sys.stderr)
    if not jar.exists():
        raise Unavailable(f"There is no {jar.name}. Put it in a folder, and name that in TANK_ROYALE_JARS.")
    return jar


def _install() -> tuple[list[Any], dict[str, list[Any]]]:
    """The commands that start its server, and a bot in each language."""
    HOME.mkdir(parents=True, exist_ok=True)
    server, java_api = _jar("server"), _jar("bot-api")
    if not (HOME / "python").exists():
        pip = [sys.executable, "-m", "pip", "install", "-q", "--target", HOME / "python"]
        subprocess.run([*pip, f"robocode-tank-royale=={VERSION}"], stdout=sys.stderr, check=True)
    sys.path.append(str(HOME / "python"))  # For the WebSocket library that comes with it.
    importlib.invalidate_caches()
    subprocess.run(["javac", "-cp", java_api, "-d", HOME / "classes", BOTS / "Circler.java"], check=True)
    return ["java", "-jar", server], {
        "python": [sys.executable, BOTS / "circler.py"],
        "java": ["java", "-cp", f"{java_api}:{HOME / 'classes'}", "Circler"],
    }


@contextlib.contextmanager
def _running(command: list[Any], **settings: Any) -> Iterator[None]:
    with subprocess.Popen(command, cwd=HOME, stdout=subprocess.DEVNULL, **settings) as process:
        try:
            yield
        finally:
            process.kill()


def _time(server: list[Any], bot: list[Any], rounds: int) -> float:
    from websockets.sync.client import connect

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
            stack.enter_context(_running([*server, *options], stdin=listener))
        controller = stack.enter_context(
            connect(url, open_timeout=PATIENCE_SECONDS, proxy=None, compression=None)
        )
        session = _next(controller, "ServerHandshake")["sessionId"]
        _send(controller, "ControllerHandshake", sessionId=session, name="timer", version="1", secret=secret)
        settings = {"SERVER_URL": url, "SERVER_SECRET": secret, "PYTHONPATH": str(HOME / "python")}
        for name in ("One", "Two"):
            identity = {"BOT_NAME": name, "BOT_VERSION": "1", "BOT_AUTHORS": "Fracas"}
            stack.enter_context(_running(bot, env=os.environ | settings | identity, stdin=subprocess.DEVNULL))
        joined: list[dict[str, Any]] = []
        while len(joined) < 2:
            joined = _next(controller, "BotListUpdate")["bots"]
        addresses = [{"host": one["host"], "port": one["port"]} for one in joined]
        return _battle(controller, addresses, rounds)


def _battle(controller: Any, addresses: list[dict[str, Any]], rounds: int) -> float:
    """Times `rounds`, after as many again for the JVMs to compile their hot paths."""
    setup = SETUP | {"numberOfRounds": 2 * rounds}
    locks = {f"is{name[0].upper()}{name[1:]}Locked": False for name in setup}
    _send(controller, "StartGame", gameSetup=setup | locks, botAddresses=addresses)
    for _ in range(rounds):
        _next(controller, "RoundEndedEventForObserver")
    began = time.perf_counter()
    ticks = sum(_next(controller, "RoundEndedEventForObserver")["turnNumber"] for _ in range(rounds))
    seconds = time.perf_counter() - began
    results = _next(controller, "GameEndedEventForObserver")["results"]
    assert any(result["bulletDamage"] for result in results), "The bots did not fight."
    return ticks / seconds


def _send(controller: Any, kind: str, **fields: object) -> None:
    controller.send(json.dumps({"type": kind, **fields}))


def _next(controller: Any, kind: str) -> dict[str, Any]:
    """The server tells its controller of every tick. Those are passed over unparsed, to cost it least."""
    while f'"{kind}"' not in (message := controller.recv(PATIENCE_SECONDS)):
        pass
    return json.loads(message)


if __name__ == "__main__":
    try:
        for language, speed in ticks_a_second(*map(int, sys.argv[1:])).items():
            print(f"Tank Royale {VERSION}, {language}: {speed:,.0f} ticks/s")
    except Unavailable as error:
        sys.exit(str(error))
