"""Reads the TOML files that users write."""

import tomllib
from pathlib import Path
from typing import Any

from fracas_protocol.errors import FracasError
from fracas_protocol.text_files import read_text


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # An integer may be too long for Python.
        hint = " Write a path with /, or else in 'single quotes'." * (":\\" in text or ".\\" in text)
        raise FracasError(f"{path} is not valid TOML: {error}.{hint}") from None
