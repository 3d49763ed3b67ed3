"""Folders in another system's format. An adapter reads them, in a process: the server never imports one."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import msgspec

from fracas_protocol.declaration import registered
from fracas_protocol.errors import FracasError


def describe(folder: Path, known_game: str | None = None) -> dict[str, Any] | None:
    """What its bot.toml would say, if some game's adapter knows that kind of folder."""
    for game, reader in registered("fracas.folders").items():
        if known_game not in (None, game):
            continue
        answer = subprocess.run(
            [sys.executable, "-P", "-X", "utf8", "-m", reader.value, folder, *["--known"] * bool(known_game)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if answer.returncode:
            raise FracasError(answer.stderr.strip())
        if answer.stdout.strip():
            return {"game": game, **msgspec.json.decode(answer.stdout)}
    return None
