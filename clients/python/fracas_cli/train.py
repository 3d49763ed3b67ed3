"""`fracas train`."""

import dataclasses
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import structs

from fracas_cli import options, output
from fracas_protocol.bot_options import MODEL_SUFFIX, split_options
from fracas_protocol.errors import FracasError, lower_keys

if TYPE_CHECKING:
    from fracas.learning import Course
    from fracas_server.specs import Entry

REPORTS = 10


def train(
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A learner: a built-in, a script or a folder.")],
    against: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="A rival. Several are met in turn.")
    ] = None,
    game: options.Game = None,
    matches: Annotated[int | None, typer.Option(min=1, max=1_000_000, help="How many, in all.")] = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    rules: options.Rules = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where the model goes. By default, NAME.npz.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an earlier model there.")] = False,
    out: options.Out = None,
    json: options.Json = False,
) -> None:
    """Train a learning bot, one match after another. It starts untrained, unless BOT has model=FILE."""
    from fracas.learning.files import remove_drafts
    from fracas_bots.training.course import rivals_in
    from fracas_games.game import find_game

    found = find_game(game or options.game_of(bot, *against or ()))
    [learner] = options.entries_from([bot], found.name, checked=False)
    target = _target(learner, save, overwrite)
    course = _course_of(learner, target)
    changes = {"rivals": against, "matches": matches, "rounds": rounds}
    course = dataclasses.replace(
        course,
        rules={**course.rules, **lower_keys(options.rules_from(rules), "rule")},
        **{name: value for name, value in changes.items() if value},  # type: ignore[arg-type]
    )
    found.make_rules(course.rules)
    rivals = {one: options.entries_from([one], found.name)[0] for one in rivals_in(course, found.name)}
    if any(entry.remote for entry in (learner, *rivals.values())):
        raise FracasError("Training starts its own bots, so none can be written @name.")
    options.out_folder(target.parent)
    out = options.out_folder(out)
    seed, began = 1 if seed is None else seed, time.perf_counter()
    curve: list[float] = []
    with output.progress_bar() as progress:
        bar = progress.add_task("Matches", total=course.matches)

        def note(point: float) -> None:
            curve.append(point)
            progress.advance(bar)
            step = -(-course.matches // REPORTS)
            if len(curve) % step == 0 or len(curve) == course.matches:
                recent = statistics.fmean(curve[-step:])
                output.say(f"{len(curve):,} of {course.matches:,} matches: {course.measure} {recent:.3f}")

        try:
            _follow(course, found.name, learner, rivals, seed, target, note)
        except KeyboardInterrupt:
            remove_drafts(target)
            if curve:
                output.say(f"Stopped. To go on from the model so far, give the option model={target}")
            raise
    seconds = time.perf_counter() - began
    plot = out / "learning-curve.png" if out else target.with_name(f"{target.name}.png")
    _plot(plot, f"{learner.name} against {', '.join(rivals)}", course.measure, curve)
    if json:
        report = {"bot": learner.name, "seed": seed, "seconds": seconds, "measure": course.measure}
        return output.print_json(report | {"model": str(target), "plot": str(plot), "curve": curve})
    output.show(f"Trained in {seconds:.0f} s.\nModel: {target}\nCurve: {plot}")


def _course_of(learner: "Entry", target: Path) -> "Course":
    from fracas.learning import Course, Learner

    if not learner.builtin:
        return Course()
    bot = options.builtin_of(learner)
    if not issubclass(bot.memory, Learner):
        raise FracasError(f"{learner.name} has no model to train.")
    # The shipped model need not fit its other options.
    bot.options = {"model": "none", **bot.options, "save": str(target)}
    memory = bot.fresh_memory()
    memory.check()
    assert isinstance(memory, Learner)
    return memory.course


def _target(learner: "Entry", save: Path | None, overwrite: bool) -> Path:
    own = lower_keys(dict(learner.options), "option")
    if "save" in own:
        raise FracasError("Say where the model goes with --save FILE, not with the option save.")
    name = re.sub(r"[^\w-]", "_", split_options(learner.name)[0].partition(":")[0])
    target = (save or Path(name + MODEL_SUFFIX)).expanduser().resolve()
    if target.suffix != MODEL_SUFFIX:
        raise FracasError(f"A model's name ends in {MODEL_SUFFIX}, unlike {target.name}.")
    if target.exists() and not overwrite and Path(own.get("model", "")).resolve() != target:
        raise FracasError(
            f"{target} exists. Train on from it with the option model={target}, "
            "name another file with --save, or add --overwrite."
        )
    return target


def _follow(
    course: "Course",
    game: str,
    learner: "Entry",
    rivals: "dict[str, Entry]",
    seed: int,
    target: Path,
    note: Callable[[float], None],
) -> None:
    """Compiled built-ins need no sockets, and learn the same without."""
    from fracas_bots.training.course import lessons, play_lesson, seated
    from fracas_cli.trials import play_trial
    from fracas_server.host import open_host
    from fracas_server.names import with_distinct_names
    from fracas_server.option_files import check_saves, version_of
    from fracas_server.running import run
    from fracas_server.specs import Workload

    for rival in rivals.values():
        check_saves([structs.replace(learner, options=(("save", str(target)),)), rival])
    planned = (
        (structs.replace(learner, options=tuple(lesson.options.items())), rivals[lesson.rival], lesson.seed)
        for lesson in lessons(dict(learner.options), game, course, seed, target)
    )

    async def over_tcp() -> None:
        async with open_host(Workload(compiled=True), output.say_compiling) as host:
            for number, (pupil, rival, own_seed) in enumerate(planned):
                entries = with_distinct_names(seated(course, pupil, rival))
                before = version_of(target)
                played = await play_trial(
                    host, f"m{number}", game, entries, course.rounds, own_seed, course.rules
                )
                if version_of(target) == before:
                    raise FracasError(
                        f"{learner.name} saved no model after match {number + 1}. "
                        "Does it honour the option save? If so, its learning may have diverged."
                    )
                note(course.point(played))

    if not all(one.builtin and options.builtin_of(one).compiled for one in (learner, *rivals.values())):
        return run(over_tcp())
    for pupil, rival, own_seed in planned:
        note(play_lesson(course, options.builtin_of(pupil), options.builtin_of(rival), own_seed))


def _plot(path: Path, title: str, measure: str, curve: list[float]) -> None:
    import numpy as np
    from matplotlib.ticker import MaxNLocator

    from fracas_bots.lab import saved_figure

    window = max(len(curve) // REPORTS, 1)
    matches = np.arange(1, len(curve) + 1)
    with saved_figure(path) as figure:
        axes = figure.add_subplot(xlabel="Match", ylabel=measure.capitalize())
        axes.set_title(title, parse_math=False)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.plot(matches, curve, ".", alpha=0.5, label="Each match")
        means = np.convolve(curve, np.ones(window) / window, "valid")
        axes.plot(matches[window - 1 :], means, label=f"Mean of the last {window}")
        axes.legend()
