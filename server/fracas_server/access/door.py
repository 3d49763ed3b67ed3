"""Decides who a hello is from."""

from collections.abc import Collection

from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Hello
from fracas_server.access.attempts import Attempts
from fracas_server.access.codes import CodeFile
from fracas_server.access.registry import Registry
from fracas_server.arena import Admission
from fracas_server.connection import Refused
from fracas_server.names import clean_name
from fracas_server.store.database import Database


class Door:
    """A join code claims a name once; from then on, that name needs its own token.

    `open_to_all` is for loopback, where a name that nobody has claimed needs no token.
    """

    def __init__(self, database: Database, open_to_all: bool, house_names: Collection[str] = ()) -> None:
        self.registry = Registry(database)
        self.organiser_token = CodeFile(database.folder / "organiser-token", groups=6)
        self.join_code = CodeFile(database.folder / "join-code", groups=3)
        self._house_token = CodeFile(database.folder / "house" / "token", groups=6)
        self.open_to_all = open_to_all
        self.site: str | None = None  # Where the pages are, if there are any.
        self._house_names = house_names
        self.attempts = Attempts()

    def admit(self, hello: Hello, peer: str) -> Admission:
        try:
            name = clean_name(hello.name)
            if self._house_token.matches(hello.token):
                return Admission(name, "house", house=True)
            return self._admit_guest(name, hello, peer)
        except FracasError as error:
            raise Refused("bad_name", str(error)) from None
        except Refused:
            self.attempts.fail(peer)
            raise

    def guest_name(self, name: str) -> str:
        """A guest may well run a built-in bot, but cannot pass for the house's."""
        return f"{name} (guest)" if name.casefold() in self._house_names else name

    def _admit_guest(self, given: str, hello: Hello, peer: str) -> Admission:
        name = self.guest_name(given)
        known = self.registry.find(name)
        # Tokens are too long to guess, so their holders get in whatever their neighbours have tried.
        if known and (known.accepts(hello.token) or known.accepts(hello.kept_token)):
            return self._guest(known.name, "token")
        if self.attempts.exhausted(peer) and not self.open_to_all:
            raise Refused("too_many_attempts", "Too many wrong tokens came from your address. Wait a minute.")
        if known and known.token_hash is None:
            raise Refused("revoked", f"The organiser has revoked the name {known.name}.")
        if known:
            raise Refused(
                "name_taken",
                f"The name {known.name} is taken, and needs its own token. Choose another name, "
                "or if this one is yours, ask the organiser to reissue it.",
            )
        if self.join_code.matches(hello.token):
            return self._guest(name, "token", self.registry.issue([name])[name])
        if self.open_to_all:
            return self._guest(given, f"unclaimed {hello.token}")
        problem = "That is not this server's join code" if hello.token else "This server needs its join code"
        raise Refused(
            "bad_token", f"{problem}. Give it with --token, in FRACAS_TOKEN, or as the hello's `token`."
        )

    def _guest(self, name: str, proof: str, token: str | None = None) -> Admission:
        sign_in = self.site and f"{self.site}/sign-in#{self.registry.sign_in_key(name)}"
        return Admission(name, proof, token=token, sign_in=sign_in)
