"""Who an HTTP request is from. Tokens come in a header, never a cookie, so no other site can use them."""

from typing import Any, NamedTuple

from litestar.connection import ASGIConnection
from litestar.exceptions import NotAuthorizedException, TooManyRequestsException
from litestar.handlers import BaseRouteHandler

from fracas_server.access.door import Door

AnyConnection = ASGIConnection[Any, Any, Any, Any]


class Caller(NamedTuple):
    organiser: bool = False
    bot: str | None = None  # The bot whose owner has signed in.

    def owns(self, name: str, guest: bool) -> bool:
        """A bot that the server started is the organiser's alone, though a guest may have its name."""
        return self.organiser or (guest and self.bot is not None and self.bot.casefold() == name.casefold())


def caller_of(connection: AnyConnection) -> Caller:
    """Anyone may come without a token, but a wrong one is an error."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return Caller()
    door: Door = connection.app.state.server.door
    if door.organiser_token.matches(token):
        return Caller(organiser=True)
    if owner := door.registry.owner_of(token.strip()):
        return Caller(bot=owner)
    peer = connection.client.host if connection.client else ""
    door.attempts.fail(peer)
    if door.attempts.exhausted(peer):
        raise TooManyRequestsException("Too many wrong tokens came from your address. Wait a minute.")
    raise NotAuthorizedException("That token is not valid here.")


async def organiser_only(connection: AnyConnection, handler: BaseRouteHandler) -> None:
    if not caller_of(connection).organiser:
        raise NotAuthorizedException(
            "This needs the organiser's token, which is in the server's data folder."
        )
