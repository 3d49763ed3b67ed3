"""Starts docker-compose.yml for real, under a name of its own, and checks what docs/server.md promises.

    .venv/bin/python benchmarks/compose_check.py [--cluster] [--entries] [--lan]

`--lan` needs root and iproute2: it joins from another network namespace.
"""

import argparse
import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from namespaces import Machine, join_by_cable, new_machine
from samples import SAMPLES

ROOT = Path(__file__).parents[1]
FRACAS = (sys.executable, "-m", "fracas_cli")
HERE, LAPTOP = "198.18.0.1", "198.18.0.2"  # From the range that is set aside for tests.


def run(*command: str, code: int = 0) -> str:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=900)
    if bool(done.returncode) != bool(code):
        sys.exit(f"{' '.join(command)} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr * bool(code)


def compose(*words: str) -> str:
    return run("docker", "compose", *words)


def inside(service: str, *words: str) -> str:
    return compose("exec", "-T", service, *words)


def check(claim: str, holds: object) -> None:
    print("ok    " if holds else "FAILED", claim, flush=True)
    if not holds:
        sys.exit(compose("logs", "--tail", "30"))


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


def codes() -> dict[str, str]:
    found: dict[str, str] = json.loads(inside("server", "fracas", "admin", "codes", "--json"))
    return found


def published() -> dict[str, set[str]]:
    """The addresses that each service can be reached on."""
    return {
        service["Service"]: {port["URL"] for port in service["Publishers"] or () if port["PublishedPort"]}
        for service in map(json.loads, compose("ps", "--format", "json").splitlines())
    }


def practise(host: str) -> list[str]:
    server = f"{host}:{os.environ['FRACAS_PORT']}"
    return [*FRACAS, "run", "examples/first_bot.py", "--server", server, "--rounds", "1", "--vs", "walls"]


def follow(host: str) -> list[str]:
    return [*FRACAS, "follow", "--count", "1", "--mqtt", f"{host}:{os.environ['FRACAS_MQTT_PORT']}"]


def outcomes(*bots: str) -> set[str]:
    site = f"http://localhost:{os.environ['FRACAS_HTTP_PORT']}"
    token = codes()["organiser_token"]
    result = run(
        *FRACAS, "match", "tanks", *bots, "--rounds=2", f"--server={site}", f"--token={token}", "--json"
    )
    return {player["outcome"] for player in json.loads(result)["players"]}


def plays_an_event(*bots: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cup.toml")
        file.write_text(f'name = "{time.time()}"\ngame = "tanks"\nrounds = 1\nbots = {json.dumps(bots)}')
        compose("cp", str(file), "server:/tmp/")
    result = inside(
        "server",
        "fracas",
        "tournament",
        "run",
        "/tmp/cup.toml",
        "--server",
        "localhost:" + os.environ["FRACAS_HTTP_PORT"],
        "--json",
    )
    return all(row["played"] and not row["forfeits"] for row in json.loads(result)["standings"])


def check_first_start() -> None:
    compose("up", "--detach", "--build", "--wait")
    check("ports are on loopback alone", set.union(*published().values()) == {"127.0.0.1"})
    check("nothing runs as root", all(int(inside(service, "id", "-u")) for service in published()))
    seen = inside("house", "find", "/data", "/broker", "-type", "f").split()
    check("the house sees only its token", seen == ["/data/house/token"])
    for _ in range(60):
        bots = json.loads(inside("server", "fracas", "admin", "list", "--json"))
        seats = {bot["name"]: bot["seats"] for bot in bots if bot["house"]}
        if seats.keys() >= set(SAMPLES):
            break
        time.sleep(1)
    check("the house's samples offer many seats", all(seats.get(name, 0) >= 200 for name in SAMPLES))
    check("a bot needs the join code", "join code" in run(*practise("localhost"), code=1))
    check("a bot on the host plays", "walls" in run(*practise("localhost"), "--token", codes()["join_code"]))
    check("an event is played", plays_an_event("crazy", "spinbot", "@walls"))
    inside("mosquitto", "mosquitto_pub", "-q", "1", "-r", "-t", "fracas/lobby", "-m", "{}")
    check("only the server publishes", "of the house" in run(*follow("localhost")))
    compose("restart", "mosquitto")
    time.sleep(2)  # It has no health check to wait for.
    check("a restarted broker is told again", "of the house" in run(*follow("localhost")))
    check("the server took that calmly", "Traceback" not in compose("logs", "server"))
    compiled = inside("server", "find", "/cache", "-name", "*.nbc", "-newer", "/broker/account")
    check("nothing had to be compiled", not compiled)
    secrets = [*codes().values(), inside("server", "cat", "/broker/account").strip().partition(":")[2]]
    check("no secret is in the logs", not any(map(compose("logs").__contains__, secrets)))


def check_lan() -> None:
    with new_machine() as laptop:
        join_by_cable(Machine(os.getpid()), HERE, laptop, LAPTOP)
        check("it is closed to the LAN at first", "refused" in run(*laptop.command(*practise(HERE)), code=1))
        before, os.environ["FRACAS_LAN"] = codes(), HERE
        compose("up", "--detach", "--wait")
        check("codes outlive their container", codes() == before)
        check("the instructions show the LAN address", f"--server {HERE}:" in compose("logs", "server"))
        time.sleep(5)  # For the house to join again.
        joining = [*practise(HERE), "--name", "laptop", "--token", before["join_code"]]
        check("a laptop plays", "walls" in run(*laptop.command(*joining)))
        check("a laptop follows", "Lobby" in run(*laptop.command(*follow(HERE))))
        check("localhost still works", outcomes("crazy", "spinbot") == {"ok"})
        del os.environ["FRACAS_LAN"]


def check_entries(folder: Path) -> None:
    (folder / "entries").mkdir()
    first_bot = (ROOT / "examples/first_bot.py").read_text()
    (folder / "entries/nosy.py").write_text(f"import os\nassert not os.path.exists('/data')\n{first_bot}")
    os.environ["FRACAS_ENTRIES"] = str(folder / "entries")
    compose("-f", "docker-compose.yml", "-f", "docker/entries.yml", "up", "--detach", "--build", "--wait")
    check("an entry plays in its sandbox", outcomes("entries/*", "walls") == {"ok"})


def check_cluster() -> None:
    os.environ |= {"FRACAS_CLUSTER": "scheduler:8786", "COMPOSE_PROFILES": "cluster"}
    compose("up", "--detach", "--build", "--wait")
    check("Dask has no published port", not published()["scheduler"] | published()["worker"])
    check("an event is played", plays_an_event("crazy", "spinbot", "walls"))
    check("it was played on the cluster", "Receive client connection" in compose("logs", "scheduler"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for part in ("lan", "entries", "cluster"):
        parser.add_argument(f"--{part}", action="store_true")
    wanted = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ |= {f"FRACAS_{name}": free_port() for name in ("PORT", "HTTP_PORT", "MQTT_PORT")}
        os.environ |= {"COMPOSE_PROJECT_NAME": f"fracas-check-{os.getpid()}", "FRACAS_HOME": str(folder)}
        stack.callback(compose, "down", "--volumes")
        check_first_start()
        if wanted.lan:
            check_lan()
        if wanted.entries:
            check_entries(folder)
        if wanted.cluster:
            check_cluster()


if __name__ == "__main__":
    main()
