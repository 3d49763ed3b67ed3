"""A running server's HTTP API, as the command line uses it."""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec

from fracas_cli.options import DEFAULT_DATA
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import DEFAULT_PORT
from fracas_protocol.text_files import read_text

_PATIENCE_SECONDS = 120.0


def site_url(server: str) -> str:
    """A bare `host` or `host:port` means plain HTTP, on the usual port unless it names one."""
    try:
        parts = urlsplit(server if "://" in server else f"http://{server}")
        if parts.scheme in ("http", "https") and parts.hostname:
            port = "" if parts.port or "://" in server else f":{DEFAULT_PORT + 1}"
            return f"{parts.scheme}://{parts.netloc}{port}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise FracasError(f"{server!r} is not a server's URL, such as http://localhost:{DEFAULT_PORT + 1}.")


class Api:
    """Without a token, a server on this machine is tried with the one in `data`.

    A private certificate authority is named in SSL_CERT_FILE.
    """

    def __init__(self, server: str, token: str | None, data: Path | None = None) -> None:
        import httpx

        data = data or Path(os.environ.get("FRACAS_DATA", DEFAULT_DATA))
        self.url = site_url(server)
        local = urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")
        if not token and local and os.access(data / "organiser-token", os.R_OK):
            token = read_text(data / "organiser-token")
        token = (token or "").strip()
        if not (token.isascii() and token.isprintable()):
            raise FracasError("A token holds only letters, digits and hyphens.")
        self._client = httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=_PATIENCE_SECONDS,
            verify=ssl.create_default_context() if self.url.startswith("https") else False,
            trust_env=not local,
        )

    def get(self, path: str, **query: Any) -> Any:
        return msgspec.json.decode(self.request("GET", path, query=query))

    def post(self, path: str, body: object = None) -> Any:
        """Bytes go as they are, and anything else as JSON."""
        content = body if isinstance(body, bytes) else msgspec.json.encode(body)
        return msgspec.json.decode(self.request("POST", path, content) or b"null")

    def request(
        self, method: str, path: str, content: bytes | None = None, query: dict[str, Any] | None = None
    ) -> bytes:
        import httpx

        given = {name: value for name, value in (query or {}).items() if value is not None}
        try:
            response = self._client.request(method, path, content=content, params=given)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = str(error).rstrip(".")
            raise FracasError(f"Cannot reach {self.url}: {cause}. Is that the server's HTTP port?") from None
        if response.is_success:
            return response.content
        try:
            detail = response.json()["detail"]
        except (ValueError, KeyError, TypeError):
            detail = f"{self.url} answered {response.status_code} {response.reason_phrase}."
        hint = " Give it with --token, or in FRACAS_ORGANISER_TOKEN." if response.status_code == 401 else ""
        raise FracasError(f"{detail}{hint}")
