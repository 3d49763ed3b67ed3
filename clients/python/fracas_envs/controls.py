"""A task's spaces, and what a policy's actions mean. Environments and deployed bots share this."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces

from fracas import Floats
from fracas_envs.task import Task
from fracas_protocol.errors import FracasError, unknown

STYLES = ("continuous", "discrete", "multi_discrete")
_MOST_CHOICES = 100_000


def at_least(name: str, value: Any, least: int) -> int:
    if not isinstance(value, int | np.integer) or value < least:
        raise FracasError(f"`{name}` must be a whole number, {least} or more, not {value!r}.")
    return int(value)


class Controls:
    def __init__(self, task: Task, style: str) -> None:
        if not isinstance(task, Task):
            raise FracasError(f"`task` must be a fracas_envs.Task, as find_task gives, not {task!r:.80}.")
        if style not in STYLES:
            raise unknown("kind of actions", str(style), STYLES)
        self._task, self._style = task, style
        self._counts = counts = [len(levels) for levels in task.levels]
        self._shape = () if style == "discrete" else (len(counts),)
        self._menu: Any = None
        if style == "discrete" and math.prod(counts) > _MOST_CHOICES:
            raise FracasError(f'That makes {math.prod(counts):,} actions. Use actions="multi_discrete".')
        if style == "discrete":
            self._menu = np.stack(np.meshgrid(*task.levels, indexing="ij"), -1, dtype=float)
            self._menu = self._menu.reshape(-1, len(counts))
        elif style == "multi_discrete":
            self._menu = np.array([level for levels in task.levels for level in levels], float)
            self._firsts = np.cumsum([0, *counts[:-1]])
        self._limits = np.array(math.prod(counts) if style == "discrete" else counts, np.uint64)

    def observation_space(self) -> spaces.Box:
        return spaces.Box(-self._task.bound, self._task.bound, (at_least("size", self._task.size, 1),))

    def action_space(self) -> spaces.Space[Any]:
        if self._style == "continuous":
            return spaces.Box(-1.0, 1.0, self._shape)
        if self._style == "discrete":
            return spaces.Discrete(math.prod(self._counts))
        return spaces.MultiDiscrete(self._counts)

    def decode(self, actions: Any, *count: int) -> Floats:
        """One action, or `count` of them, as contiguous numbers that have yet to be clipped."""
        given = np.asarray(actions)
        fits = given.shape == (*count, *self._shape)
        if fits and self._menu is None and given.dtype.kind in "fiu":
            values = np.ascontiguousarray(given, np.float64)
            # NumPy takes a microsecond to answer, which is much of a single step.
            if np.isfinite(values).all() if count else all(map(math.isfinite, values.tolist())):
                return values
        # A negative choice becomes a huge one.
        elif fits and given.dtype.kind in "iu" and (given.astype(np.uint64) < self._limits).all():
            rows = given.astype(np.int64) + self._firsts if self._shape else given
            return np.ascontiguousarray(self._menu.take(rows, 0))
        wanted = f"{count[0]} actions, each" if count else "an action"
        shown = np.array2string(given, threshold=12)[:200]
        raise FracasError(f"Expected {wanted} in {self.action_space()}, but got shape {given.shape}: {shown}")
