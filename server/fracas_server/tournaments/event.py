"""What a tournament file says."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from fracas_games.game import find_game
from fracas_protocol.errors import FracasError, convert_settings, unknown
from fracas_server.entries import read_toml
from fracas_server.specs import Rounds, Seed, Timing
from fracas_server.tournaments.formats import FORMATS


class EventSettings(Struct, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    game: str
    bots: Annotated[list[str], Meta(min_length=2, max_length=10_000)]
    format: str = "round-robin"
    rounds: Rounds | None = None
    repeats: Annotated[int, Meta(ge=1, le=1_000_000)] = 2
    seed: Seed | None = None
    rules: dict[str, Any] = {}
    timing: Timing = Timing()


def read_event(path: Path) -> EventSettings:
    values = read_toml(path)
    try:
        settings = convert_settings(values, EventSettings, "key")
        game = find_game(settings.game)
        game.make_rules(settings.rules)
        settings.game, settings.format = game.name, settings.format.lower()
        settings.rounds = settings.rounds or game.default_rounds
        if settings.format not in FORMATS:
            raise unknown("format", settings.format, FORMATS)
    except FracasError as error:
        raise FracasError(f"{path}: {error}") from None
    return settings
