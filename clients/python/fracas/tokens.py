"""Keeps the token that a server issues when a join code claims a name. Every client uses these files."""

import os
import re
from pathlib import Path

from fracas_protocol.address import Address
from fracas_protocol.errors import FracasError
from fracas_protocol.text_files import read_text


def _path(address: Address, name: str) -> Path:
    def escaped(text: str) -> str:
        return re.sub(rb"[^A-Za-z0-9.-]", lambda byte: b"%%%02X" % byte[0][0], text.encode()).decode()

    home = Path(os.environ.get("FRACAS_HOME") or Path.home() / ".fracas")
    return home / "tokens" / f"{escaped(address.host)}_{address.port}_{escaped(name)}"


def kept_token(address: Address, name: str) -> str | None:
    try:
        return read_text(_path(address, name)).strip()
    except (FracasError, RuntimeError):  # The latter if there is no home folder.
        return None


def keep_token(address: Address, name: str, token: str) -> str:
    """Gives a line to show the user. If the token cannot be saved, that is their only copy."""
    try:
        path = _path(address, name)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(token + "\n")
    except (OSError, RuntimeError) as error:
        return f"The name {name} is yours, but its token could not be saved ({error}). Keep it: {token}"
    return f"The name {name} is yours. Its token is kept in {path}."
