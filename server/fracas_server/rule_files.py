"""Puts a file's text where a user's rule names that file.

Only what the user runs calls this. A match, a replay and a request to a server hold the text itself.
"""

import os
from collections.abc import Mapping
from pathlib import Path

from fracas_protocol.declaration import declarations
from fracas_protocol.errors import FracasError, check_text
from fracas_protocol.text_files import read_text


def with_files_read(rules: Mapping[str, object], base: Path) -> dict[str, object]:
    """A declaration's `file_rules` say which rules take files, and how the names of those end."""
    read = dict(rules)
    for game, declaration in declarations().items() if rules else ():
        for rule, suffix in declaration.file_rules:
            for key, value in rules.items():
                if key.lower() == rule and isinstance(value, str) and value.strip().lower().endswith(suffix):
                    check_text(value, f"The rule `{rule}`")
                    read[key] = _text(game, rule, base / os.path.expanduser(value.strip()))
    return read


def _text(game: str, rule: str, path: Path) -> str:
    from fracas_games.game import find_game  # Slow to import.

    text = read_text(path)
    try:
        find_game(game).make_rules({rule: text})
    except FracasError as error:
        raise FracasError(f"{path}: {error}") from None
    return text
