"""A task for a game that brings none, written from its declaration."""

import functools
import statistics
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import inspect

from fracas_envs.task import Task
from fracas_games.game import Score
from fracas_protocol.declaration import Declaration
from fracas_protocol.layout import bare

ROWS = 4  # Of each list.
BOUND = 1e6


def lead(scores: Sequence[Score], player: int) -> float:
    others = [one.score for index, one in enumerate(scores) if index != player]
    return scores[player].score - statistics.fmean(others or [0.0])


def choose(value: float, count: int) -> int:
    """Which of `count` equal parts of -1 to 1 it lies in."""
    return min(int((value + 1) / 2 * count), count - 1)


def middles(count: int) -> tuple[float, ...]:
    """A value in each of those parts."""
    return tuple((2 * index + 1) / count - 1 for index in range(count))


def _readings(path: str, declared: inspect.Type) -> Iterator[str]:
    """Expressions that mean the same for objects and for records. Text and optional fields have none."""
    kind, optional = bare(declared)
    match kind:
        case _ if optional:
            pass
        case inspect.FloatType() | inspect.IntType() | inspect.BoolType():
            yield f"1.0 * {path}"
        case inspect.LiteralType(values=words):
            yield from (f"1.0 * ({path} == {word!r})" for word in words)
        case inspect.StructType(fields=fields) | inspect.DataclassType(fields=fields):
            for field in fields:
                yield from _readings(f"{path}.{field.name}", field.type)
        case inspect.UnionType():
            members: Any = kind.types
            yield from (f"1.0 * ({path}.{one.tag_field} == {one.tag!r})" for one in members)
        case inspect.ListType(item_type=item):
            yield f"1.0 * len({path})"
            for row in range(ROWS):
                yield from (
                    f"{one} if len({path}) > {row} else 0.0" for one in _readings(f"{path}[{row}]", item)
                )


def _controls(path: str, declared: inspect.Type) -> Iterator[tuple[str, tuple[float, ...]]]:
    """A statement that sets each field from `value`, and its levels."""
    match kind := bare(declared)[0]:
        case inspect.FloatType() | inspect.IntType():
            low, high = -1 if kind.ge is None else kind.ge, 1 if kind.le is None else kind.le
            scaled = f"{low} + (value + 1) * {(high - low) / 2}"
            whole = isinstance(kind, inspect.IntType)
            yield f"{path} = {f'round({scaled})' if whole else scaled}", (-1.0, 0.0, 1.0)
        case inspect.BoolType():
            yield f"{path} = value > 0", middles(2)
        case inspect.LiteralType(values=words):
            yield f"{path} = {tuple(words)!r}[choose(value, {len(words)})]", middles(len(words))
        case inspect.StructType(fields=fields) | inspect.DataclassType(fields=fields):
            for field in fields:
                yield from _controls(f"{path}.{field.name}", field.type)


@functools.cache
def derived_task(declaration: Declaration) -> Task:
    """Only the declaration goes into the code that is written here."""
    readings = list(_readings("view", inspect.type_info(declaration.view))) or ["0.0"]
    controls = list(_controls("order", inspect.type_info(declaration.order)))
    lines = ["def observe(view, memory, out):"]
    lines += [f"    out[{index}] = {reading}" for index, reading in enumerate(readings)]
    lines += ["def act(action, memory, order):", "    pass"]
    lines += [f"    value = action[{index}]; {setting}" for index, (setting, _) in enumerate(controls)]
    names: dict[str, Any] = {"__name__": __name__, "choose": choose}
    exec("\n".join(lines), names)
    levels = tuple(levels for _, levels in controls)
    return Task(
        len(readings), names["observe"], levels, names["act"], bonus=lead, bound=BOUND, takes_turns=True
    )
