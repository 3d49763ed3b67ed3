"""Who may join a server."""

import hmac
import os
import secrets
from pathlib import Path

from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Hello
from fracas_server.arena import Admission
from fracas_server.connection import Refused
from fracas_server.entries import clean_name


def stored_secret(path: Path) -> str:
    """Made the first time that it is asked for, and readable by its owner alone."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            print(secrets.token_urlsafe(18), file=file)
    return path.read_text().strip()


class TokenGate:
    def __init__(self, data: Path, open_to_all: bool) -> None:
        self.join_code = stored_secret(data / "join-code")
        self._house_token = stored_secret(data / "house" / "token")
        self._open_to_all = open_to_all

    def admit(self, hello: Hello, peer: str) -> Admission:
        token = (hello.token or "").encode()
        house = hmac.compare_digest(token, self._house_token.encode())
        if not (house or self._open_to_all or hmac.compare_digest(token, self.join_code.encode())):
            raise Refused("bad_token", "This server needs its join code, as `token` in the hello.")
        try:
            return Admission(clean_name(hello.name), house)
        except FracasError as error:
            raise Refused("bad_name", str(error)) from None
