"""How much work this process can do side by side."""

import os

import psutil


def usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity() or [0]) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
