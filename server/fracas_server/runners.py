"""Chooses how to play a given amount of work on this machine."""

import os
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

import psutil

from fracas_protocol.messages import MAX_SEATS
from fracas_server.specs import Runner, Workload
from fracas_server.workers import open_workers

# Below these numbers of rounds, starting up would cost more than it saves.
ROUNDS_WORTH_COMPILING = 600
ROUNDS_WORTH_A_WORKER = 3000
PLAIN_ROUNDS_WORTH_A_WORKER = 50
MOST_WORKERS = 8  # By default. Each has a process of its own for every bot.
PLAIN_SEATS = 32


def usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity() or [0]) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


def open_runner(
    matches: int, rounds: int, all_builtin: bool, workers: int | None, on_compile: Callable[[str], None]
) -> AbstractAsyncContextManager[Runner]:
    """For `matches` of `rounds` each. One worker means this process."""
    compiled = matches * rounds >= ROUNDS_WORTH_COMPILING and matches > 1
    worth = ROUNDS_WORTH_A_WORKER if compiled and all_builtin else PLAIN_ROUNDS_WORTH_A_WORKER
    workers = workers or min(usable_cores(), MOST_WORKERS, matches, 1 + matches * rounds // worth)
    seats = min(matches, MAX_SEATS // 4 if compiled else PLAIN_SEATS)
    workload = Workload(seats, compiled, max(usable_cores() // workers, 1))
    if workers > 1:
        return open_workers(workers, workload, on_compile)
    from fracas_server.host import open_host  # Imports numba, which a pool's own process does without.

    return open_host(workload, on_compile)
