"""Takes a learner through its course, one match after another."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from fracas import Bot, load_bot
from fracas.learning import Course
from fracas_bots.lab import derive_seed
from fracas_bots.training.contest import Contest
from fracas_protocol.bot_options import split_options
from fracas_protocol.declaration import find_declaration, registered
from fracas_protocol.errors import FracasError, lower_keys, unknown

T = TypeVar("T")


class Lesson(NamedTuple):
    options: dict[str, str]  # The learner's.
    rival: str
    seed: int


def rivals_in(course: Course, game: str) -> list[str]:
    first = find_declaration(game).first_rival
    if not (course.rivals or first):
        raise FracasError("Name a rival to train with: --against BOT.")
    return list(course.rivals or [str(first)])


def lessons(options: Mapping[str, str], game: str, course: Course, seed: int, save: Path) -> Iterator[Lesson]:
    """The first starts from no model unless `options` name one. Each of the rest starts from `save`."""
    rivals = rivals_in(course, game)
    own = {"learning": "true", "model": "none", **lower_keys(options, "option"), "save": str(save)}
    for number in range(course.matches):
        start_from = {"model": str(save)} if number else {}
        yield Lesson(own | start_from, rivals[number % len(rivals)], derive_seed(seed, "training", number))


def seated(course: Course, learner: T, rival: T) -> list[T]:
    return [rival, learner] if course.place else [learner, rival]


def builtin(bot: str, game: str, options: Mapping[str, str] | None = None) -> Bot:
    """A built-in BOT as the command line takes it. `options` go on top of its own."""
    name, own = split_options(bot)
    known = registered(f"fracas.bots.{game}")
    if name.lower() not in known:
        raise unknown("bot", name, known)
    return load_bot(known[name.lower()].value, lower_keys(dict(own), "option") | dict(options or {}))


def play_lesson(course: Course, learner: Bot, rival: Bot, seed: int) -> float:
    return course.point(
        Contest(seated(course, learner, rival), [seed], course.rounds, course.rules).play()[0]
    )


def train(bot: str, game: str, course: Course, seed: int, save: Path) -> Iterator[float]:
    """For compiled built-ins. Gives the course's measure for each match."""
    for lesson in lessons(dict(split_options(bot)[1]), game, course, seed, save):
        yield play_lesson(
            course, builtin(bot, game, lesson.options), builtin(lesson.rival, game), lesson.seed
        )
