"""Turns a BOT, as a user writes it, into an Entry."""

import os
import re
import shlex
import sys
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from fracas_protocol.declaration import registered
from fracas_protocol.errors import FracasError, convert_settings, unknown
from fracas_protocol.messages import MAX_NAME_LENGTH
from fracas_server.specs import Entry

BUILTIN_START_SECONDS = 120.0
_OPTIONS = re.compile(r"(?P<bot>.+?):(?P<options>[\w-]+=.*)")


class BotFile(Struct):
    """A `bot.toml`."""

    run: Annotated[list[str], Meta(min_length=1)] | Annotated[str, Meta(min_length=1)]
    name: str | None = None
    start_seconds: Annotated[float, Meta(gt=0, le=600)] = Entry("").start_seconds


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise FracasError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise FracasError(f"{path} is not in UTF-8. Save it in that encoding.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FracasError(f"{path} is not valid TOML: {error}.") from None


def clean_name(name: str) -> str:
    """Names are shown to other people, so they hold nothing invisible."""
    name = unicodedata.normalize("NFC", name).strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise FracasError(f"A name is 1 to {MAX_NAME_LENGTH} printable characters, unlike {name[:80]!r}.")
    return name


def builtin_bots(game: str) -> dict[str, Any]:
    """Their entry points, which the server never loads."""
    return registered(f"fracas.bots.{game}")


def resolve_entries(bots: Iterable[str], game: str, base: Path) -> list[Entry]:
    """Paths are relative to `base`. A bot that comes twice is `walls`, and then `walls (2)`."""
    builtins = builtin_bots(game)
    entries = [_resolve(bot.strip(), builtins, base) for bot in bots]
    taken: set[str] = set()
    for entry in entries:
        if entry.remote and entry.name.casefold() in taken:
            raise FracasError(f"@{entry.name} is entered twice.")
        if entry.remote:
            taken.add(entry.name.casefold())
    for index, entry in enumerate(entries):
        if not entry.remote:
            name, number = entry.name, 1
            while name.casefold() in taken:
                number += 1
                name = f"{entry.name[: MAX_NAME_LENGTH - 8]} ({number})"
            taken.add(name.casefold())
            entries[index] = structs.replace(entry, name=name)
    return entries


def _resolve(bot: str, builtins: dict[str, Any], base: Path) -> Entry:
    if bot.startswith("@"):
        return Entry(clean_name(bot[1:]))
    with_options = _OPTIONS.fullmatch(bot)
    if not with_options:
        return _find(bot, builtins, base)
    options = []
    for option in with_options["options"].split(","):
        key, equals, value = option.partition("=")
        if not equals:
            raise FracasError(f"Write the option {option!r} of {with_options['bot']} as NAME=VALUE.")
        options.append((key.strip(), value.strip()))
    entry = _find(with_options["bot"], builtins, base)
    name = f"{entry.name}:{with_options['options']}"[:MAX_NAME_LENGTH]
    return structs.replace(entry, name=clean_name(name), options=tuple(options))


def _find(bot: str, builtins: dict[str, Any], base: Path) -> Entry:
    path = Path(os.path.abspath(base / os.path.expanduser(bot)))
    if bot.lower() in builtins:
        command = (sys.executable, "-P", "-m", "fracas", builtins[bot.lower()].value)
        return Entry(bot.lower(), command, builtin=True, start_seconds=BUILTIN_START_SECONDS)
    if bot and os.path.isdir(path):
        return _folder(path)
    if os.path.isfile(path):
        return _program(path)
    if re.search(r"[/\\.]", bot):
        neighbours = os.listdir(path.parent) if os.path.isdir(path.parent) else []
        raise FracasError(
            f"There is no {path}. {unknown('file', path.name, neighbours[:2000], listed=False)}"
        )
    raise unknown("bot", bot, builtins)


def _program(path: Path) -> Entry:
    if path.suffix.lower() == ".py":
        return Entry(clean_name(path.stem), (sys.executable, str(path)), str(path.parent))
    if not os.access(path, os.X_OK):
        raise FracasError(
            f"{path} is not executable. Make it so, or give its folder a bot.toml that runs it."
        )
    return Entry(clean_name(path.stem), (str(path),), str(path.parent))


def _folder(folder: Path) -> Entry:
    path = folder / "bot.toml"
    if not path.is_file():
        raise FracasError(
            f'{folder} has no bot.toml. It needs one with a line such as: run = "python bot.py"'
        )
    settings = read_toml(path)
    try:
        described = convert_settings(settings, BotFile, "key")
        program, *arguments = shlex.split(described.run) if isinstance(described.run, str) else described.run
    except (FracasError, ValueError) as error:
        raise FracasError(f"{path}: {error}") from None
    if program in ("python", "python3"):  # The one that has the SDK.
        program = sys.executable
    name = clean_name(described.name or folder.name)
    return Entry(name, (program, *arguments), str(folder), start_seconds=described.start_seconds)
