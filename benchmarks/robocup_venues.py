"""Plays one RoboCup team against itself, on rcssserver or through the adapter.

RCSSSERVER names rcssserver 19's executable, and ROBOCUP_TEAM a folder with helios-base's start.sh.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FRACAS = [sys.executable, "-m", "fracas_cli"]


def required(variable: str) -> str:
    return os.environ.get(variable) or sys.exit(__doc__)


def leave_the_network() -> None:
    """rcssserver and librcsc bind every interface, so start again where there is only loopback."""
    if not os.environ.get("ROBOCUP_ISOLATED"):
        inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", sys.executable, *sys.argv]
        environment = os.environ | {"ROBOCUP_ISOLATED": "1", "PATH": os.environ["PATH"] + ":/usr/sbin"}
        os.execvpe("unshare", ["unshare", "--map-root-user", "--net", *inside], environment)


def on_rcssserver(half_cycles: int, output: Path, rcg: Path | None = None) -> float:
    """Gives the seconds from the first kick-off to the end. What the teams print goes to `output`."""
    settings = {"half_time": half_cycles // 10, "nr_extra_halfs": 0, "game_over_wait": 1}
    settings |= dict.fromkeys(("synch_mode", "auto_mode", "game_log_fixed"), 1)
    settings |= dict.fromkeys(("penalty_shoot_outs", "text_logging", "game_log_dated"), 0)
    settings["game_logging"] = int(bool(rcg))
    command = [required("RCSSSERVER"), *(f"server::{name}={value}" for name, value in settings.items())]
    with tempfile.TemporaryDirectory() as folder, output.open("w") as log, contextlib.ExitStack() as stack:
        server = subprocess.Popen(
            command, stdout=subprocess.PIPE, cwd=folder, env=os.environ | {"HOME": folder}, text=True
        )
        stack.enter_context(server)
        stack.callback(server.kill)
        time.sleep(1)  # It gives no sign of being ready.
        for name in ("Left", "Right"):
            start = [str(Path(required("ROBOCUP_TEAM"), "start.sh")), "-h", "127.0.0.1", "-t", name]
            team = subprocess.Popen(start, stdout=log, stderr=log, start_new_session=True)
            stack.callback(_end_group, team.pid)
            team.wait()
        assert server.stdout
        next(line for line in server.stdout if "Kick_off_left" in line)
        began = time.perf_counter()
        next(line for line in server.stdout if "Game Over" in line)
        seconds = time.perf_counter() - began
        server.communicate()
        if rcg:
            rcg.write_bytes(next(Path(folder).glob("*.rcg")).read_bytes())
    return seconds


def _end_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def on_fracas(half_cycles: int, output: Path, rcg: Path | None = None) -> float:
    """Likewise, but the seconds include the line-up before the kick-off."""
    team = required("ROBOCUP_TEAM")
    command = [*FRACAS, "match", "soccer", team, team, "--json", "--log", "--deadline-ms", "0"]
    command += ["--set", "coaches=true", "--set", f"half_cycles={half_cycles}"]
    if rcg:
        command += ["--replay", str(rcg.with_suffix(".fracas"))]
    with output.open("w") as log:
        report = json.loads(subprocess.check_output(command, stderr=log))
    assert all(one["outcome"] == "ok" and not one["missed_ticks"] for one in report["players"]), report
    if rcg:
        subprocess.check_call([*FRACAS, "replay", "export", str(rcg.with_suffix(".fracas")), str(rcg)])
    seconds: float = report["seconds"]
    return seconds
