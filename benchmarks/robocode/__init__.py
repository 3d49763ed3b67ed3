"""Times real Robocode: Debian's `robocode` package, with a JDK."""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

JAR = Path("/usr/share/java/robocode.jar")
SAMPLES = Path("/usr/share/games/robocode/robots/sample")


def _turns_a_second(warm_up: int, rounds: int, core: int | None) -> float:
    """With no window, no robot sandbox and no turn limit. The 150 idle turns after each round count too."""
    if not JAR.exists():
        sys.exit("This needs Debian's robocode package, and a JDK.")
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(SAMPLES, Path(home, "robots", "sample"))
        Path(home, "config").mkdir()
        Path(home, "config", "robocode.properties").write_text("robocode.cpu.constant=1000\n")
        subprocess.run(
            ["javac", "-nowarn", "-cp", JAR, "-d", home, Path(__file__).with_name("Duel.java")], check=True
        )
        opened = ("sun.net.www.protocol.jar", "java.lang.reflect")
        command = [
            *([] if core is None else ["taskset", "-c", str(core)]),
            *(
                "java",
                "-Xmx512M",
                "-Djava.awt.headless=true",
                "-DNOSECURITY=true",
                f"-DWORKINGDIRECTORY={home}",
            ),
            *([] if core is None else ["-XX:+UseSerialGC"]),
            *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in opened),
            *("-cp", f"{JAR}:{home}", "Duel", str(warm_up), str(rounds)),
        ]
        return float(subprocess.run(command, cwd=home, stdout=subprocess.PIPE, check=True).stdout.split()[-1])


def as_users_start_it() -> float:
    return _turns_a_second(50, 100, None)


def held_to_one_core() -> float:
    """Its fastest: its threads hand over several times quicker on one core than across two."""
    return _turns_a_second(200, 500, min(os.sched_getaffinity(0)))


def one_on_each_core() -> float:
    with ThreadPoolExecutor() as pool:
        return sum(pool.map(lambda core: _turns_a_second(200, 500, core), os.sched_getaffinity(0)))
