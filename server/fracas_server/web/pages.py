"""The pages. Each address gives the same small document, whose scripts read the API."""

import functools
import hashlib
from importlib.resources import files
from typing import NamedTuple

from litestar import Response, Router, get
from litestar.exceptions import NotFoundException

_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_PAGES = [
    "/",
    "/match/{id:str}",
    "/event/{id:str}",
    "/bot",
    "/matches",
    "/projector",
    "/organiser",
    "/sign-in",
]


class _Site(NamedTuple):
    edition: str  # In every file's address, so that browsers may keep them for ever.
    contents: dict[str, bytes]


@functools.cache
def _site() -> _Site:
    folder = files(__package__) / "static"
    contents = {one.name: one.read_bytes() for one in folder.iterdir() if one.name.split(".")[-1] in _TYPES}
    edition = hashlib.sha256(b"".join(contents[name] for name in sorted(contents))).hexdigest()[:12]
    return _Site(edition, contents)


@get(_PAGES)
async def page() -> Response[bytes]:
    document = _site().contents["index.html"].replace(b"EDITION", _site().edition.encode())
    return Response(document, media_type="text/html", headers={"Cache-Control": "no-cache"})


@get("/static/{edition:str}/{name:str}")
async def static_file(name: str) -> Response[bytes]:
    if name not in _site().contents:
        raise NotFoundException("There is no such file.")
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(_site().contents[name], media_type=_TYPES[name.split(".")[-1]], headers=headers)


router = Router("/", route_handlers=[page, static_file], include_in_schema=False)
