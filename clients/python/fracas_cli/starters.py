"""The files that a new bot begins with. The wheel's build reads this too, so it imports nothing of ours.

`LANGUAGE/starter/` holds `common/`, a folder for each game with a starter of its own, `any/` for the
other games, and a `vendor.toml` whose `[copy]` table says where the client's own sources go.
"""

import os
import tomllib
from pathlib import Path

BUNDLE = "_clients"  # Inside this package, in a wheel.
_BUILD_OUTPUT = {"__pycache__", "node_modules", "target"}


def clients_folder() -> Path:
    package = Path(__file__).parent
    return package / BUNDLE if (package / BUNDLE).is_dir() else package.parent.parent


def languages(clients: Path) -> list[str]:
    return sorted(starter.parent.name for starter in clients.glob("*/starter"))


def files_under(source: Path) -> dict[Path, Path]:
    """By their paths relative to `source`, which may itself be a file."""
    found = {file.relative_to(source): file for file in [source, *source.rglob("*")] if file.is_file()}
    return {name: file for name, file in found.items() if _BUILD_OUTPUT.isdisjoint(name.parts)}


def template_files(client: Path, game: str) -> dict[Path, Path]:
    """By where each goes in the bot's folder."""
    starter = client / "starter"
    return files_under(starter / "common") | files_under(
        starter / (game if (starter / game).is_dir() else "any")
    )


def vendored_files(client: Path) -> dict[Path, Path]:
    """By where each goes in the bot's folder."""
    listing = client / "starter" / "vendor.toml"
    copies = tomllib.loads(listing.read_text("utf-8"))["copy"] if listing.exists() else {}
    files: dict[Path, Path] = {}
    for source, destination in copies.items():
        path = Path(os.path.normpath(client / source))
        path.stat()  # A stale listing must not give a starter without its client.
        files |= {destination / name: file for name, file in files_under(path).items()}
    return files
