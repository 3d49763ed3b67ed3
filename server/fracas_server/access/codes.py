"""Secrets that people read aloud and type."""

import hashlib
import os
import re
import secrets
from pathlib import Path

from fracas_protocol.errors import FracasError
from fracas_protocol.text_files import read_text

_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # Five bits each, and none looks like another.


def new_code(groups: int) -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(groups))


def digest(code: str | None) -> bytes:
    """Only letters and digits count, in either case: slides and chats change dashes, and add quotes.

    Codes are random, so a quick hash is enough.
    """
    return hashlib.sha256(re.sub(r"\W", "", code or "").upper().encode()).digest()


class CodeFile:
    """A code that the organiser reads from a file, which is made the first time."""

    def __init__(self, path: Path, groups: int) -> None:
        self.path, self._groups = path, groups
        self.code = read_text(path).strip() if os.path.exists(path) else ""
        if not re.search(r"\w", self.code):
            self.renew()

    def renew(self) -> None:
        code, draft = new_code(self._groups), self.path.with_suffix(".new")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            draft.touch(mode=0o600)
            draft.write_text(code + "\n")
            draft.replace(self.path)
        except OSError as error:
            raise FracasError(f"Cannot write {self.path}: {error.strerror}.") from None
        self.code = code

    def matches(self, code: str | None) -> bool:
        return secrets.compare_digest(digest(code), digest(self.code))
