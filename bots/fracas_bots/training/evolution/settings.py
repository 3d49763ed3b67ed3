"""What a settings file says."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from fracas_bots.training.course import builtin
from fracas_bots.training.evolution.species import find_species
from fracas_games.game import find_game
from fracas_protocol.errors import FracasError, convert_settings, lower_keys, unknown

Share = Annotated[float, Meta(ge=0, le=1)]
Battles = Annotated[int, Meta(ge=0, le=1000)]


class Stage(Struct, frozen=True):
    """Some generations that are judged and bred alike. Battles are counted for each tree."""

    generations: Annotated[int, Meta(ge=1, le=100_000)]
    rivals: dict[str, Battles] = {}
    peers: Battles = 0
    hall: Battles = 0
    melees: Battles = 0
    melee_rivals: list[str] = []
    population: Annotated[int, Meta(ge=2, le=20_000)] = 1000
    selection: Literal["roulette", "over-selection", "tournament"] = "roulette"
    crossover: Share = 0.9  # The rest are reproduced.
    mutation: Share = 0.0
    finalists: Annotated[int, Meta(ge=1, le=20_000)] = 20
    playoff: Annotated[int, Meta(ge=1, le=1000)] = 20  # How many times a finalist fights the stage's battles.

    @property
    def battles(self) -> int:
        return sum(self.rivals.values()) + self.peers + self.hall + self.melees


class Settings(Struct, frozen=True):
    game: str
    instructions: int
    stages: Annotated[list[Stage], Meta(min_length=1, max_length=100)]
    initial_height: Annotated[int, Meta(ge=2)] = 9
    max_height: int = 11
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] = 1
    rules: dict[str, Any] = {}

    @property
    def schedule(self) -> list[int]:
        """The index of each generation's stage."""
        return [index for index, stage in enumerate(self.stages) for _ in range(stage.generations)]

    def begins_like(self, other: "Settings", generations: int) -> bool:
        """Whether both would have played that many generations in the same way."""
        return self._opening(generations) == other._opening(generations)

    def _opening(self, generations: int) -> object:
        stages = [structs.replace(stage, generations=1) for stage in self.stages]
        played = [(index, stages[index]) for index in self.schedule[:generations]]
        return structs.replace(self, stages=[]), played


def parse_settings(values: Mapping[str, object]) -> Settings:
    """A stage's key that stands above the stages holds for each that does not say otherwise."""
    given = lower_keys(values, "key")
    shared = {key: given.pop(key) for key in Stage.__struct_fields__ if key in given}
    for key in given.keys() - set(Settings.__struct_fields__):
        raise unknown("key", key, Settings.__struct_fields__ + Stage.__struct_fields__)
    stages = given.get("stages")
    if not (stages and isinstance(stages, list) and all(isinstance(stage, dict) for stage in stages)):
        raise FracasError("Begin each stage with a line that says [[stages]]. There must be at least one.")
    given["stages"] = [_stage(number, shared, stage) for number, stage in enumerate(stages, 1)]
    settings = convert_settings(given, Settings, "key")
    game = find_game(settings.game.strip())
    find_species(game.name).breeder(settings.instructions, settings.max_height)
    if settings.initial_height > settings.max_height:
        raise FracasError(f"`initial_height` is above `max_height`, which is {settings.max_height}.")
    rules = structs.asdict(game.make_rules(settings.rules))
    for stage in settings.stages:
        for rival in (*stage.rivals, *stage.melee_rivals):
            if ":" in rival or not builtin(rival, game.name).compiled:
                raise FracasError(f"A rival is a compiled built-in bot without options, unlike {rival!r}.")
        if stage.melees:
            game.check_players(1 + len(stage.melee_rivals))
    changed = {name: rules[name] for name in lower_keys(settings.rules, "rule")}
    return structs.replace(settings, game=game.name, rules=changed)


def _stage(number: int, shared: dict[str, object], own: dict[str, object]) -> Stage:
    try:
        given = shared | lower_keys(own, "key")
        for key in given.keys() & Settings.__struct_fields__:
            raise FracasError(f"`{key}` belongs above the first line that says [[stages]].")
        if isinstance(selection := given.get("selection"), str):
            given["selection"] = "-".join(selection.lower().replace("_", " ").split())
        stage = convert_settings(given, Stage, "key")
        if not stage.battles:
            raise FracasError("It has no battles. Give it `rivals`, `peers`, `hall` or `melees`.")
        if stage.melees and not stage.melee_rivals:
            raise FracasError("`melees` needs a list of `melee_rivals`.")
        rivals = {name.replace("_", "-"): count for name, count in lower_keys(stage.rivals, "rival").items()}
    except FracasError as error:
        raise FracasError(f"Stage {number}: {error}") from None
    melee_rivals = [name.lower().replace("_", "-") for name in stage.melee_rivals]
    return structs.replace(stage, rivals=dict(sorted(rivals.items())), melee_rivals=melee_rivals)
