"""Reads a bot's or a team's folder. Its files are named after it."""

import json
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from fracas_protocol.errors import FracasError, explain
from fracas_protocol.messages import MAX_TEAM_SIZE

_LARGEST_FILE = 2**20
_SOURCES = (".py", ".java", ".cs", ".csproj")
_API_NAMES = (b"robocode_tank_royale", b"robocode.tankroyale")

# It goes into the environment, which takes neither a null nor half of a surrogate pair.
Text = Annotated[str, Meta(max_length=10_000, pattern=r"^[^\0\ud800-\udfff]*$")]


class Details(Struct, rename="camel"):
    """The folder's JSON file."""

    name: Text
    version: Text = "0.0.1"
    authors: list[Text] = []
    base: Text | None = None
    description: Text | None = None
    homepage: Text | None = None
    country_codes: list[Text] | None = None
    game_types: list[Text] | None = None
    platform: Text | None = None
    programming_lang: Text | None = None
    initial_position: Text | None = None
    team_members: list[Text] | None = None


class Folder:
    """`name` is what its files are named after, where a copy of it has another."""

    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path, self.name = path, name or path.name
        file = self.find(f"{self.name}.json")
        self.details = _read_details(file) if file else Details(self.name)

    def find(self, name: str) -> Path | None:
        return _find(self.path, name)

    def members(self) -> "list[Folder]":
        """A team's bots, its leader first, whose folders lie beside its own. A lone bot gives itself."""
        names = self.details.team_members
        if not names:
            return [self]
        if len(names) > MAX_TEAM_SIZE:
            raise FracasError(f"The team {self.name} has {len(names)} members. The most is {MAX_TEAM_SIZE}.")
        return [self._member(name) for name in names]

    def _member(self, name: str) -> "Folder":
        path = _find(self.path.parent, name.strip())
        if path is None or not path.is_dir():
            raise FracasError(
                f"The team {self.name} needs a folder {name!r} beside it, in {self.path.parent}."
            )
        member = Folder(path)
        if member.details.team_members:
            raise FracasError(f"{name} is a team, so it cannot be a member of {self.name}.")
        return member


def is_of_tank_royale(path: Path) -> bool:
    """A folder may do without its JSON file, if its source is named after it."""
    if _find(path, f"{path.name}.json"):
        return True
    sources = (_find(path, path.name + suffix) for suffix in _SOURCES)
    return any(uses_official_api(source) for source in sources if source)


def uses_official_api(source: Path) -> bool:
    text = head_of(source).lower()
    return any(name in text for name in _API_NAMES)


def head_of(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise FracasError(f"Cannot read {file}: {error.strerror}.") from None


def _find(folder: Path, name: str) -> Path | None:
    """In any letter case, as Windows would."""
    try:
        alike = [path for path in folder.iterdir() if path.name.lower() == name.lower()]
    except OSError as error:
        raise FracasError(f"Cannot read {folder}: {error.strerror}.") from None
    return min(alike, key=lambda path: (path.name != name, path), default=None)


def _read_details(file: Path) -> Details:
    data = head_of(file)
    if len(data) > _LARGEST_FILE:
        raise FracasError(f"{file} is larger than {_LARGEST_FILE >> 20} MiB.")
    try:
        return msgspec.convert(json.loads(data), Details)  # `json` allows a byte-order mark, and UTF-16.
    except UnicodeError:
        raise FracasError(f"{file} is not in UTF-8. Save it in that encoding.") from None
    except msgspec.ValidationError as error:
        raise FracasError(f"{file} does not describe a Tank Royale bot: {explain(error)}.") from None
    except (ValueError, RecursionError) as error:
        raise FracasError(f"{file} is not valid JSON: {error}.") from None
