"""`fracas new`."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from fracas_cli import output, starters
from fracas_protocol.declaration import declarations, find_declaration
from fracas_protocol.errors import FracasError, unknown

_OTHER_NAMES = {"js": "javascript", "ts": "typescript", "py": "python", "golang": "go"}


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put it. The bot takes its name.")],
    game: Annotated[str | None, typer.Option(help="`fracas games` lists them.")] = None,
    language: Annotated[
        str, typer.Option(help="python, javascript, typescript, java, c, go or rust.")
    ] = "python",
) -> None:
    """Write a small working bot to start from."""
    game = game or next(iter(declarations()))
    game, language, clients = find_declaration(game).name, language.lower(), starters.clients_folder()
    language = _OTHER_NAMES.get(language, language)
    if language not in starters.languages(clients):
        raise unknown("language", language, starters.languages(clients))
    name = _package_name(Path(os.path.abspath(folder)).name)
    contents = {
        place: file.read_bytes() for place, file in starters.vendored_files(clients / language).items()
    }
    typed_games = {
        part.partition(".")[0] for place in contents if "games" in place.parts for part in place.parts
    }
    if typed_games and game not in typed_games:
        raise FracasError(
            f"The {language} client has no types for {game}. "
            "Run `python -m clients.generator` in a checkout of Fracas that has the game installed."
        )
    for place, file in starters.template_files(clients / language, game).items():
        contents[place] = file.read_bytes().replace(b"{{name}}", name.encode())
        contents[place] = contents[place].replace(b"{{game}}", game.encode())
    _write(folder, contents)
    output.show(f"Wrote a {language} bot for {game} in {folder}. Try it:\n")
    output.show(f"  fracas match {game} {_first_players(folder, game)}")


def _package_name(folder_name: str) -> str:
    """A name that every language's package file accepts as it is."""
    plain = unicodedata.normalize("NFKD", folder_name).encode("ascii", "ignore").decode()
    name = re.sub(r"[^\w]+", "-", plain)[:48].strip("-")
    return name if name[:1].isalpha() else f"bot-{name}".rstrip("-")


def _write(folder: Path, contents: dict[Path, bytes]) -> None:
    for place in contents:
        if os.path.lexists(folder / place):
            raise FracasError(
                f"{folder / place} exists already, so nothing was written. Choose a new folder."
            )
    try:
        for place in contents:
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
        for place, content in contents.items():
            with open(folder / place, "xb") as file:
                file.write(content)
    except OSError as error:
        raise FracasError(f"Cannot write {error.filename or folder}: {error.strerror}.") from None


def _first_players(folder: Path, game: str) -> str:
    from fracas_server.entries import BUILTIN, builtin_bots

    mine = folder.as_posix()
    if any(mine.lower() in builtin_bots(one) for one in declarations()) or mine.startswith(("@", "-")):
        mine = f"./{mine}"
    mine = f'"{mine}"' if re.search(r"[^\w./:-]", mine) else mine  # These quotes suit every system's shell.
    rival = find_declaration(game).first_rival or next(iter(builtin_bots(game)), None)
    if rival is None:
        return f"{mine} {mine}"
    return f"{mine} {BUILTIN * Path(rival, 'bot.toml').exists()}{rival}"
