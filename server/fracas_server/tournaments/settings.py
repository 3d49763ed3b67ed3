"""What a tournament file says."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from fracas_games.game import find_game
from fracas_protocol.errors import FracasError, convert_settings, lower_keys, unknown
from fracas_server.rule_files import with_files_read
from fracas_server.specs import Rounds, Seed, Timing
from fracas_server.toml_files import read_toml

MAX_ENTRANTS = 2000

# The keys that each format has besides the common ones.
FORMAT_KEYS = {
    "round-robin": (),
    "gauntlet": ("challengers",),
    "melee": ("group_size", "stages"),
    "swiss": ("stages",),
    "single-elimination": (),
    "double-elimination": (),
    "ladder": ("group_size", "rest_seconds"),
    "sprt": ("sprt",),
}


class Hypotheses(Struct, frozen=True):
    """Is the first bot `elo0` or `elo1` points stronger than the second?"""

    elo0: Annotated[float, Meta(ge=-1000, le=1000)] = 0.0
    elo1: Annotated[float, Meta(ge=-1000, le=1000)] = 30.0
    alpha: Annotated[float, Meta(ge=1e-9, lt=0.5)] = 0.05
    beta: Annotated[float, Meta(ge=1e-9, lt=0.5)] = 0.05

    def __post_init__(self) -> None:
        if self.elo0 >= self.elo1:
            raise ValueError("elo1 must be more than elo0")


class EventSettings(Struct, omit_defaults=True):
    """None leaves the choice to the game or the format."""

    name: Annotated[str, Meta(min_length=1, max_length=200)]
    game: str
    bots: Annotated[list[str], Meta(min_length=1, max_length=MAX_ENTRANTS)]
    format: str = "round-robin"
    rounds: Rounds | None = None
    repeats: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    seed: Seed | None = None
    rules: dict[str, Any] = {}
    timing: Timing = Timing()
    patience_seconds: Annotated[float, Meta(ge=0, le=604_800)] | None = None
    at_once: Annotated[int, Meta(ge=1, le=8192)] | None = None
    stages: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    group_size: Annotated[int, Meta(ge=2, le=128)] | None = None
    challengers: Annotated[int, Meta(ge=1)] | None = None
    rest_seconds: Annotated[float, Meta(ge=0.05, le=86_400)] | None = None
    sprt: Hypotheses | None = None


def parse_event(values: Mapping[str, object]) -> EventSettings:
    """Two ways of writing the same event give equal settings."""
    given = lower_keys(values, "key")
    _check_places(given)
    for key, table in (("timing", Timing), ("sprt", Hypotheses)):
        if isinstance(inner := given.get(key), dict):
            given[key] = convert_settings(inner, table, f"[{key}] key")
    settings = convert_settings(given, EventSettings, "key")
    settings.name, settings.bots = settings.name.strip(), [bot.strip() for bot in settings.bots]
    if not settings.name or any(unicodedata.category(letter) == "Cc" for letter in settings.name):
        raise FracasError(f"An event's name is printable text, unlike {settings.name!r}.")
    settings.name = unicodedata.normalize("NFC", settings.name)  # macOS may keep accents apart.
    settings.name = " ".join(settings.name.split())  # A pasted one may have spaces that nobody can type.
    game = find_game(settings.game.strip())
    rules = structs.asdict(game.make_rules(settings.rules))
    settings.rules = {name: rules[name] for name in lower_keys(settings.rules, "rule")}
    settings.game, settings.rounds = game.name, settings.rounds or game.default_rounds
    settings.format = "-".join(settings.format.lower().replace("_", " ").split())
    _check_format(settings)
    return settings


def _check_places(given: Mapping[str, object]) -> None:
    """In TOML, a line added at the end of a file falls into its last table."""
    for table, kind in (("timing", Timing), ("sprt", Hypotheses)):
        for key in given.keys() & kind.__struct_fields__:
            raise FracasError(f"`{key}` belongs under a line that says [{table}].")
    for table in ("rules", "timing", "sprt"):
        if isinstance(inner := given.get(table), dict):
            for key in lower_keys(inner, "key").keys() & EventSettings.__struct_fields__:
                raise FracasError(f"`{key}` is under [{table}], and belongs above the first such line.")


def _check_format(settings: EventSettings) -> None:
    if settings.format not in FORMAT_KEYS:
        raise unknown("format", settings.format, FORMAT_KEYS)
    for name, keys in FORMAT_KEYS.items():
        for key in keys:
            if getattr(settings, key) is not None and key not in FORMAT_KEYS[settings.format]:
                raise FracasError(f"The format {settings.format} has no use for {key!r}, as {name} has.")


def read_event(path: Path) -> EventSettings:
    values = read_toml(path)
    try:
        for key, inner in values.items():
            if key.lower() == "rules" and isinstance(inner, dict):
                values[key] = with_files_read(inner, path.parent)
        return parse_event(values)
    except FracasError as error:
        raise FracasError(f"{path}: {error}") from None
