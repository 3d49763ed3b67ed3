"""Holds the HTTP API to its OpenAPI document: `python benchmarks/fuzz_api.py [--examples 100] [--seed 1]`.

It starts a server on loopback, plays a little, and runs schemathesis there as the organiser and then as
anyone. It needs `pip install -e '.[fuzz]'`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from serving import Served, serving
from support import environment, wait_for

MATCH = {"game": "shootout", "bots": ["shooter", "goalkeeper"], "rules": {"learn_kicks": 0, "play_kicks": 9}}
# No schema can say which names exist, so a request that fits it may still be refused.
UNCHECKED = "positive_data_acceptance"


def play(server: Served) -> dict[str, list[object]]:
    """Gives values that exist, by the parameter that takes them."""

    def call(method: str, path: str, **request: object) -> dict:
        return server.http(method, f"/api/{path}", server.token, **request).raise_for_status().json()

    match = call("POST", "matches", json=MATCH)["id"]
    wait_for(lambda: call("GET", f"matches/{match}?wait=10")["result"], timeout=600)
    played = call("POST", "events", json={"name": "Played", "format": "swiss", **MATCH})["id"]
    wait_for(lambda: call("GET", f"events/{played}")["state"] == "finished")
    waiting = call("POST", "events", json={"name": "Waiting", **MATCH, "bots": ["@alice", "@bob"]})["id"]
    call("POST", "bots/add", json={"name": "alice"})
    names = [*MATCH["bots"], "alice"]
    return {
        "event": [played, waiting],
        "match_id": [match, f"{played}-1"],
        **dict.fromkeys(("seat", "start"), (0, 1)),
        **dict.fromkeys(("name", "bot", "rival", "body.name", "body.bot"), names),
        "body.game": ["shootout"],
        "body.bots[*]": ["@alice", "@bob"],  # A million rounds between built-ins would really be played.
    }


def configuration(known: dict[str, list[object]]) -> str:
    values = (f"d{at}.values = {json.dumps(values)}" for at, values in enumerate(known.values()))
    uses = (f'"{name}" = {{ dictionary = "d{at}", probability = 0.8 }}' for at, name in enumerate(known))
    return "\n".join(["[dictionaries]", *values, "[parameters]", *uses])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=100, help="For each operation.")
    parser.add_argument("--seed", type=int, default=1)
    given, more = parser.parse_known_args()  # The rest go to schemathesis.
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch, "data"), "--workers", 1) as server:
        Path(scratch, "schemathesis.toml").write_text(configuration(play(server)))
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/openapi.json"]
        command += ["--checks=all", f"--exclude-checks={UNCHECKED}", "--generation-database=none"]
        command += [f"--max-examples={given.examples}", f"--seed={given.seed}", "--warnings=off", *more]
        callers = ([f"--header=Authorization: Bearer {server.token}"], ["--phases=fuzzing"])
        direct = environment({"no_proxy": "127.0.0.1"})
        codes = [subprocess.call([*command, *caller], cwd=scratch, env=direct) for caller in callers]
    sys.exit(any(codes))


if __name__ == "__main__":
    main()
