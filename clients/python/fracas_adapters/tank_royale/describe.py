"""`python -m fracas_adapters.tank_royale.describe FOLDER` prints what the folder's bot.toml would say."""

import glob
import json
import os
import sys
from pathlib import Path

from fracas_adapters.tank_royale.booting import command_for
from fracas_adapters.tank_royale.folders import Folder, is_of_tank_royale
from fracas_protocol.errors import FracasError

_START_SECONDS = 600  # The adapter gives up sooner, and can say which bot never came.
# Not every file: a bot may keep logs, or what it has learnt, in its folder.
_PROGRAM = ("*.py", "*/*.py", "*.java", "*/*.java", "*.class", "*.jar", "*.cs", "*.csproj")


def describe(path: Path) -> dict[str, object]:
    folder = Folder(path)
    members = folder.members()
    sources = _pattern(folder.find(f"{folder.name}.json"), path)
    for member in {member.name: member for member in members}.values():
        sources += _sources(member, path)
    return {
        "run": ["python", "-P", "-m", __package__, f"--files={folder.name}", "."],
        "sources": sources,
        "start_seconds": _START_SECONDS,
        "team_size": len(members) if folder.details.team_members else None,
    }


def _sources(bot: Folder, top: Path) -> list[str]:
    """Patterns for the files that make it what it is, so that an event notices a change."""
    command = command_for(bot)  # What is missing is better found now than as a forfeit.
    (place,) = _pattern(bot.path, top)
    patterns = [os.path.normpath(os.path.join(place, pattern)) for pattern in _PROGRAM]
    if "-cp" in command and any(bot.path.parent.glob("lib/*.jar")):
        patterns.append("../lib/*.jar")
    script = bot.find(Path(command[-1]).name)
    return [*patterns, *_pattern(bot.find(f"{bot.name}.json"), top), *_pattern(script, top)]


def _pattern(path: Path | None, top: Path) -> list[str]:
    return [glob.escape(os.path.relpath(path, top))] if path else []


if __name__ == "__main__":
    try:
        if is_of_tank_royale(path := Path(sys.argv[1]).resolve()):
            print(json.dumps(describe(path)))
    except FracasError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
