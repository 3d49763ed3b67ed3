"""How much work this process can do side by side."""

import os


def usable_cores() -> int:
    import psutil  # Slow to import, and commands that only read results never need it.

    process = psutil.Process()
    return len(process.cpu_affinity() or [0]) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
