"""One server with 1,000 bots in 500 matches at 30 ticks a second: `python benchmarks/crowd.py [BOTS]`.

One process holds all the bots' connections. They drive, sweep and fire, and the matches are recorded.
"""

import select
import socket
import sys
import tempfile
import time
from pathlib import Path

import msgspec
import numpy as np
import psutil
from prometheus_client.parser import text_string_to_metric_families

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from fracas_server.running import allow_many_files
from serving import Served, serving

PACE, SETTLING_SECONDS, SECONDS = 30, 10, 40
ACT = b'{"type":"act","tick":%d,"order":{"speed":6,"turn":3,"gun_turn":5,"radar_turn":45,"fire":1}}\n'


class Heard(msgspec.Struct):
    type: str
    tick: int = 0
    code: str = ""


class Crowd:
    def __init__(self, server: Served, bots: int) -> None:
        self._poll, self._sockets = select.epoll(), {}
        self._partial: dict[int, bytes] = {}
        for number in range(bots):
            connection = socket.create_connection(server.address)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.sendall(b'{"type":"hello","protocol":1,"name":"bot %d","games":["tanks"]}\n' % number)
            self._sockets[connection.fileno()], self._partial[connection.fileno()] = connection, b""
            self._poll.register(connection, select.EPOLLIN)

    def play(self, seconds: float) -> tuple[list[list[float]], int]:
        """When the ticks of each unbroken run arrived, and how many errors came."""
        decode, until = msgspec.json.Decoder(Heard).decode, time.monotonic() + seconds
        runs: dict[int, list[float]] = {number: [] for number in self._sockets}
        ended, errors = [], 0
        while time.monotonic() < until:
            for number, _ in self._poll.poll(0.1):
                data = self._partial[number] + self._sockets[number].recv(65536)
                *lines, self._partial[number] = data.split(b"\n")
                for message in map(decode, lines):
                    if message.type == "tick":
                        runs[number].append(time.monotonic())
                        self._sockets[number].send(ACT % message.tick)
                    else:
                        errors += message.type == "error"
                        ended.append(runs[number])
                        runs[number] = []
        return [run for run in [*ended, *runs.values()] if len(run) > PACE], errors


def lateness_buckets(server: Served) -> dict[float, float]:
    families = text_string_to_metric_families(server.http("GET", "/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return {
        float(one.labels["le"]): one.value
        for one in samples
        if one.name == "fracas_tick_lateness_seconds_bucket"
    }


def main(bots: int) -> None:
    allow_many_files()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder, "data"), "--pace", PACE, "--no-house") as server,
    ):
        process, crowd = psutil.Process(server.process.pid), Crowd(server, bots)
        crowd.play(SETTLING_SECONDS)
        before = lateness_buckets(server)
        crowd.play(1)
        process.cpu_percent()
        runs, errors = crowd.play(SECONDS)
        busy, memory = process.cpu_percent(), process.memory_info().rss
        counts = {edge: count - before[edge] for edge, count in lateness_buckets(server).items()}
    # Against a steady beat, set by the promptest tick of each run.
    offsets = [np.array(run) - np.arange(len(run)) / PACE for run in runs]
    late = 1000 * np.concatenate([offset - offset.min() for offset in offsets])
    sent = next(edge for edge, count in counts.items() if count >= 0.99 * counts[np.inf])
    print(f"{bots:,} bots, {len(late) / 2 / SECONDS:,.0f} ticks/s, {errors} errors")
    print(f"The server: {busy:.0f}% of a core, {memory / 1e6:.0f} MB")
    print(f"Lateness as sent: p99 under {1000 * sent:g} ms")
    print(
        "Lateness as received: median {:.2f} ms, p99 {:.2f}, worst {:.1f}".format(
            *np.percentile(late, [50, 99, 100])
        )
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
