"""What a tick costs a bot's process, with nothing else in the way. Part of `languages.py`."""

import os
import random
import socket
import subprocess
from pathlib import Path

import msgspec
import psutil

from fracas_protocol.codec import codec_for
from fracas_protocol.messages import PROTOCOL, Start, Tick
from fracas_protocol.tanks import Me, Rules, Scan, View
from fracas_server.bot_files import folder_entry
from fracas_server.processes import launch_command

TICKS = 100_000


def _view(turn: int) -> View:
    me = Me(*(8 * random.random() for _ in Me.__struct_fields__))
    measures = ("bearing", "distance", "heading", "speed", "energy")
    scan = Scan(player=1, **{name: 100 * random.random() for name in measures})
    return View(turn=turn, me=me, others=1, scans=[scan], bullets=[], events=[])


def microseconds_a_tick(built_starter: Path) -> tuple[float, float]:
    """Processor time in its own code and in the kernel. It shares one core with a stand-in for the server."""
    ourselves = psutil.Process()
    cores = ourselves.cpu_affinity()
    ourselves.cpu_affinity(cores[:1])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = {"FRACAS_SERVER": f"127.0.0.1:{listener.getsockname()[1]}"}
        command = launch_command(folder_entry(built_starter, "tanks"))
        bot = subprocess.Popen(command, cwd=built_starter, env=os.environ | address)
        with bot, listener.accept()[0] as link:
            encode = codec_for(link.recv(4096)[0], 0).encode
            ticks = [encode([Tick(1, tick, 0, _view(tick))]) for tick in range(TICKS)]
            welcome = {"type": "welcome", "protocol": PROTOCOL, "name": "a", "resume": "a", "grace_ms": 0}
            start = Start(1, "a", "tanks", 0, ["a", "b"], 1, 1, 0, msgspec.to_builtins(Rules()))
            link.sendall(encode([welcome, start]))
            before = psutil.Process(bot.pid).cpu_times()
            for tick in ticks:
                link.sendall(tick)
                link.recv(4096)
            after = psutil.Process(bot.pid).cpu_times()
    ourselves.cpu_affinity(cores)
    return (after.user - before.user) * 1e6 / TICKS, (after.system - before.system) * 1e6 / TICKS
