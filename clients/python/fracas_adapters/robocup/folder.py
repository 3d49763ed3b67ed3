"""Knows a team's folder by its start script. As a program, it prints that folder's would-be bot.toml."""

import glob
import json
import os
import re
import sys

LEAGUE_SCRIPT = "start"  # The league runs it once for each member, as `start HOST FOLDER NUMBER`.
_PLACES = ("", "bin", "build/bin", "src")  # Where helios-base's builds leave theirs.
START_SECONDS = 60.0


def start_script(folder: str) -> str | None:
    paths = (os.path.join(folder, place, name) for place in _PLACES for name in (LEAGUE_SCRIPT, "start.sh"))
    return next((os.path.abspath(path) for path in paths if os.path.isfile(path)), None)


def starts_a_team(script: str) -> bool:
    """Other bots' folders may have a script of that name too."""
    try:
        with open(script, "rb") as file:
            return bool(re.search(rb"(?i)goalie|coach|player", file.read(2**16)))
    except OSError:
        return False


def name_of(folder: str) -> str:
    """Not that of a build's folder."""
    names = reversed(os.path.abspath(folder).split(os.sep))
    return next((name for name in names if len(name) > 1 and name not in ("bin", "build", "src")), "team")


def sources(folder: str, script: str) -> list[str]:
    """Patterns for the script and the programs and settings beside it, so that an event notices a change."""
    place = os.path.dirname(script)
    programs = [
        file.name
        for file in os.scandir(place)
        if file.is_file() and os.access(file, os.X_OK) and "." not in file.name  # Logs have a suffix.
    ]
    patterns = [*map(glob.escape, sorted({os.path.basename(script), *programs})), "*.conf", "*/*.conf"]
    inner = glob.escape(os.path.relpath(place, folder))
    return [os.path.normpath(os.path.join(inner, pattern)) for pattern in patterns]


def describe(folder: str, *flags: str) -> None:
    script = start_script(folder)
    if script and ("--known" in flags or starts_a_team(script)):
        described = {
            "run": ["python", "-P", "-m", __package__, "."],
            "name": name_of(folder)[:64],
            "sources": sources(folder, script),
            "start_seconds": 2 * START_SECONDS,
        }
        print(json.dumps(described))


if __name__ == "__main__":
    describe(*sys.argv[1:])
