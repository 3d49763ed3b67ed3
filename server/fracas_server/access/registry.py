"""The names that have been claimed or issued, with their tokens' hashes."""

import hmac
import time
from collections.abc import Iterable
from typing import NamedTuple

from fracas_protocol.errors import FracasError, unknown
from fracas_server.access.codes import digest, new_code
from fracas_server.store.database import Database

MOST_NAMES = 10_000
TOKEN_GROUPS = 4


class Registered(NamedTuple):
    name: str
    token_hash: bytes | None  # None once revoked.

    def accepts(self, token: str | None) -> bool:
        return self.token_hash is not None and hmac.compare_digest(self.token_hash, digest(token))


class Registry:
    """Names that differ only in letter case are one name."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._secret = database.secret("sign-in")
        rows = database.connection.execute("SELECT key, name, token_hash FROM bots ORDER BY key")
        self.bots = {key: Registered(name, token_hash) for key, name, token_hash in rows}

    def find(self, name: str) -> Registered | None:
        return self.bots.get(name.casefold())

    def require(self, name: str) -> Registered:
        found = self.find(name)
        if found is None:
            raise unknown("bot", name, [bot.name for bot in self.bots.values()])
        return found

    def issue(self, names: Iterable[str]) -> dict[str, str]:
        """A fresh token for each name, which ends any earlier one. This is the only time it is known."""
        tokens = {name: new_code(TOKEN_GROUPS) for name in names}
        if len(self.bots) + sum(self.find(name) is None for name in tokens) > MOST_NAMES:
            raise FracasError(f"A server holds at most {MOST_NAMES:,} names.")
        self._save([Registered(name, digest(token)) for name, token in tokens.items()])
        return tokens

    def revoke(self, name: str) -> None:
        """The name stays taken, so that the join code cannot claim it again."""
        self._save([Registered(name, None)])

    def sign_in_key(self, name: str) -> str:
        """Shows a bot's notes to its owner, and does nothing else. It changes with the bot's token."""
        found = self.find(name)
        state = (found.token_hash or b"revoked") if found else b""
        signature = hmac.digest(self._secret, name.casefold().encode() + b"\0" + state, "sha256")
        return f"{name.encode().hex()}.{signature[:16].hex()}"

    def owner_of(self, key: str) -> str | None:
        try:
            name = bytes.fromhex(key.partition(".")[0]).decode()
        except ValueError:
            return None
        return name if hmac.compare_digest(self.sign_in_key(name).encode(), key.encode()) else None

    def _save(self, bots: list[Registered]) -> None:
        with self._database.transaction() as transaction:
            transaction.executemany(
                "INSERT INTO bots VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET token_hash = ?3",
                [(bot.name.casefold(), *bot, time.time()) for bot in bots],
            )
        self.bots |= {bot.name.casefold(): bot for bot in bots}
