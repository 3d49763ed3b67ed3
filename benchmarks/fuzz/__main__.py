"""`python -m benchmarks.fuzz [TARGET...] [--seconds 60] [--seed 1] [--out FOLDER] [--input FILE]`

Each target runs in a process of its own, under atheris. It needs `pip install -e '.[fuzz]'`.
"""

import argparse
import functools
import importlib
import importlib.metadata
import inspect
import re
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from random import Random

from . import TARGETS
from .target import ROOT, Target, accepts

LONGEST_INPUT = 65536
MOST_MEGABYTES = 1500
HANG_SECONDS = 60


def ready(name: str, scratch: Path) -> Target:
    """Reading the seeds also compiles what the target needs, which no input is then blamed for."""
    importlib.metadata.entry_points = functools.cache(
        importlib.metadata.entry_points
    )  # Or it is all we time.
    target = TARGETS[name](scratch)
    for seed in target.seeds:
        target.read(seed)
    return target


def search(name: str, target: Target, folder: Path, seconds: int, seed: int) -> None:
    """Goes on past a fault, and keeps the shortest input for each place that raises. It never returns."""
    import atheris

    for module in map(importlib.import_module, target.modules):
        own = [one for one in vars(module).values() if getattr(one, "__module__", "") == module.__name__]
        methods = [method for kind in filter(inspect.isclass, own) for method in vars(kind).values()]
        for one in own + methods:
            if inspect.isfunction(function := inspect.unwrap(one)) and function.__module__ == module.__name__:
                atheris.instrument_func(function)

    def attempt(data: bytes) -> None:
        try:
            accepts(target, data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            place = [
                one for one in frames if "site-packages" not in one.filename and str(ROOT) in one.filename
            ]
            file = folder / f"fault-{type(error).__name__}-{Path(place[-1].filename).stem}-{place[-1].lineno}"
            if not file.exists() or len(data) < file.stat().st_size:
                file.write_bytes(data)

    def mutate(data: bytes, most: int, chance: int) -> bytes:
        random = Random(chance)
        if random.random() < 0.3:
            return atheris.Mutate(data, most)
        return target.mutate(random.choice(target.seeds) if random.random() < 0.3 else data, random)[:most]

    for number, data in enumerate(target.seeds):
        (folder / "corpus" / f"seed-{number}").write_bytes(data)
    flags = {
        "max_total_time": seconds,
        "seed": seed,
        "max_len": max(LONGEST_INPUT, 2 * max(map(len, target.seeds))),
        "rss_limit_mb": MOST_MEGABYTES,
        "timeout": HANG_SECONDS,
        "report_slow_units": HANG_SECONDS,
        "artifact_prefix": f"{folder}/fault-",
    }
    arguments = [name, str(folder / "corpus"), *(f"-{flag}={value}" for flag, value in flags.items())]
    atheris.Setup(arguments, attempt, custom_mutator=mutate)
    atheris.Fuzz()


def is_sound(name: str, out: Path, seconds: int, seed: int) -> bool:
    folder = out / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for earlier in folder.glob("fault-*"):  # It is tried again.
        earlier.replace(folder / "corpus" / earlier.name)
    with tempfile.TemporaryDirectory() as scratch, open(folder / "log", "w") as log:
        options = [f"--seconds={seconds}", f"--seed={seed}", f"--out={out}", f"--scratch={scratch}"]
        command = [sys.executable, "-m", __package__, name, *options]
        code = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=log)
    done = re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", (folder / "log").read_text(errors="replace"))
    faults = sorted(folder.glob("fault-*"))
    figures = (
        f"{int(done[1]):,} inputs, {done[2]} branches" if done and not code else f"stopped: see {log.name}"
    )
    print(f"{name}: {figures}, {len(faults)} faults", *faults, sep="\n  ", flush=True)
    return not (faults or code)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "targets", nargs="*", metavar="TARGET", help=f"By default, all: {', '.join(TARGETS)}."
    )
    parser.add_argument("--seconds", type=int, default=60, help="For each target.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="Keeps faults, and inputs for the next run to start from.")
    parser.add_argument("--input", type=Path, help="Give a target this one file, and show its traceback.")
    parser.add_argument("--scratch", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if set(given.targets) - TARGETS.keys() or given.seconds < 1 or (given.input and len(given.targets) != 1):
        parser.error(f"Choose from {', '.join(TARGETS)}: just one with --input. Give each a second at least.")
    if given.input:
        with tempfile.TemporaryDirectory() as scratch:
            target = ready(given.targets[0], Path(scratch))
            print("Accepted." if accepts(target, given.input.read_bytes()) else "Refused.")
    elif given.scratch:
        (name,) = given.targets
        search(name, ready(name, given.scratch), given.out / name, given.seconds, given.seed)
    else:
        out = given.out or Path(tempfile.mkdtemp(prefix="fracas-fuzz-"))
        sound = [is_sound(name, out, given.seconds, given.seed) for name in given.targets or TARGETS]
        sys.exit(not all(sound))


main()
