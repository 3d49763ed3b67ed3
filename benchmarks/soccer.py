"""Times soccer, beside rcssserver if RCSSSERVER names its executable.

RCSSSERVER=/path/to/rcssserver python benchmarks/soccer.py [--half-cycles 3000]
"""

import argparse
import contextlib
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from fracas_games.batch import Batch
from fracas_games.game import find_game
from fracas_server.specs import fresh_seed

RECORDED_PEER = 1150.0  # Cycles a second of rcssserver 19 on two cores, for when it is not at hand.
IDLE_MEMBER = "from fracas import soccer\nsoccer.bot(lambda view, memory, order: None).run()\n"
# Like the peer's client below, it reads no more of a message than it must to answer.
BARE_MEMBER = r"""import os, re, socket, msgpack
host, _, port = os.environ["FRACAS_SERVER"].rpartition(":")
link = socket.create_connection((host, int(port)))
hello = {"type": "hello", "protocol": 1, "name": "idle", "games": ["soccer"]}
link.send(msgpack.packb(hello | {"token": os.environ["FRACAS_TOKEN"]}))
act = msgpack.packb({"type": "act", "order": {}, "tick": 0})[:-1]
find_tick = re.compile(rb"\xa4tick\xa4seat.\xa4tick(.+?)\xa5round", re.DOTALL).search
while data := link.recv(65536):
    if tick := find_tick(data):
        link.send(act + tick[1])
"""
# It does as little as rcssserver lets it, and prints the cycles a second that it saw.
IDLE_PEER_CLIENT = """import socket, sys, time
link = socket.socket(type=socket.SOCK_DGRAM)
link.settimeout(20)
link.sendto(f"(init {sys.argv[2]} (version 18))".encode() + bytes(1), ("127.0.0.1", int(sys.argv[1])))
link.connect(link.recvfrom(8192)[1])
cycles = 0
while b"time_over" not in (text := link.recv(8192))[:40]:
    if text.startswith(b"(think)"):
        link.send(b"(done)" + bytes(1))
        cycles += 1
    elif b"referee kick_off_l" in text[:40]:
        cycles, began = 0, time.perf_counter()
print(cycles / (time.perf_counter() - began))
"""


def match(left: str, right: str, half_cycles: int) -> tuple[float, float]:
    """Cycles a second, and the seconds from the first cycle to the last."""
    command = [sys.executable, "-m", "fracas_cli", "match", "soccer", left, right, "--json"]
    report = json.loads(subprocess.check_output([*command, "--set", f"half_cycles={half_cycles}"]))
    assert all(player["outcome"] == "ok" and not player["missed_ticks"] for player in report["players"])
    return report["ticks"] / report["seconds"], report["seconds"]


def free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port: int = probe.getsockname()[1]
        return port


def peer(program: str, half_cycles: int, folder: str) -> float:
    """Synch mode with 22 idle Python clients, from the first kick-off to the end."""
    port = free_port()
    options = {"port": port, "coach_port": free_port(), "olcoach_port": free_port()}
    options |= {"half_time": max(half_cycles // 10, 1), "nr_extra_halfs": 0, "kick_off_wait": 20}
    flags = dict.fromkeys(("synch_mode", "auto_mode"), "true")
    flags |= dict.fromkeys(("penalty_shoot_outs", "game_logging", "text_logging"), "false")
    command = [program, *(f"server::{name}={value}" for name, value in (options | flags).items())]
    with contextlib.ExitStack() as stack:

        def start(arguments: list[str], output: int) -> "subprocess.Popen[bytes]":
            process = subprocess.Popen(
                arguments, stdout=output, cwd=folder, env=os.environ | {"HOME": folder}
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start(command, subprocess.DEVNULL)
        time.sleep(1)  # It gives no sign of being ready.
        clients = [
            start([sys.executable, "-c", IDLE_PEER_CLIENT, str(port), team], subprocess.PIPE)
            for team in ("Left", "Right") * 11
        ]
        return statistics.median(float(client.communicate()[0]) for client in clients)


def kernel_alone(matches: int, cycles: int, views: bool) -> float:
    """Cycles for each second of this thread's processor time, while every player runs, turns and kicks."""
    game, random = find_game("soccer"), np.random.default_rng()
    batch, codes = Batch(game, game.make_rules({}), 2), game.declaration.codes
    for _ in range(matches):
        batch.open(fresh_seed(), range(len(batch.seating)))
    plans = []
    for actions in (["move"], *[["dash"] * 7 + ["turn"] * 2 + ["kick"]] * 64):
        orders = np.zeros(batch.orders.shape, batch.orders.dtype)
        orders["action"] = random.choice([codes[action] for action in actions], orders.shape)
        for field, low, high in (("power", 0, 100), ("direction", -90, 90), ("x", -50, -1), ("y", -33, 33)):
            orders[field] = random.uniform(low, high, orders.shape)
        orders["right_power"], orders["width"] = np.nan, codes["normal"]
        plans.append(orders.view(np.uint8))
    spent = 0.0
    for cycle in range(cycles):
        batch.orders.view(np.uint8)[...] = plans[0 if cycle < 20 else 1 + cycle % 64]
        batch.matches["waiting"] = 0
        began = time.thread_time()
        news, _, _ = batch.advance()
        if views:
            batch.observe(news)
        spent += time.thread_time() - began
    return int(batch.matches["tick"].sum()) / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--half-cycles", type=int, default=3000)
    half = parser.parse_args().half_cycles
    match("idle", "scripted", 10)  # Compiles whatever is not yet compiled.
    with tempfile.TemporaryDirectory() as folder:
        program = os.environ.get("RCSSSERVER")
        theirs = peer(program, half, folder) if program else RECORDED_PEER
        source = "measured now" if program else "recorded earlier; set RCSSSERVER to measure it"
        print(f"rcssserver, 22 idle processes: {theirs:,.0f} cycles/s ({source})", flush=True)
        member, bare = Path(folder, "member.py"), Path(folder, "bare.py")
        member.write_text(IDLE_MEMBER)
        bare.write_text(BARE_MEMBER)
        for work, bot, target in (
            ("One idle process a team", "idle", 5),
            ("22 idle processes on bare sockets", str(bare), 1.5),
            ("22 idle processes on the SDK", str(member), 1.5),
        ):
            ours = match(bot, bot, half)[0]
            print(f"{work}: {ours:,.0f} cycles/s, {ours / theirs:.2f}x (target {target}x)", flush=True)
    seconds = match("scripted", "scripted", half)[1]
    print(f"A match of {2 * half:,} cycles between built-in teams: {seconds:.2f} s (target 3 s for 6,000)")
    print(f"The kernel alone: {kernel_alone(64, half, False):,.0f} cycles/s (target 200,000)")
    print(f"The kernel and 22 views: {kernel_alone(64, half, True):,.0f} cycles/s")


if __name__ == "__main__":
    main()
