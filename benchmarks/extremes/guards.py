"""Two ways to run kernels with their indices checked. Neither lets a negative one count from the end."""

import math
import os
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from fracas_games.batch import Batch
from fracas_jit import rows
from fracas_jit.compiler import cache_folder
from fracas_jit.translation import Translation


class Exhausted(Exception):
    """Plain kernels have made as many accesses as they were allowed."""


class _Array:
    __slots__ = ("raw",)
    accesses_left: float = math.inf

    def __init__(self, raw: np.ndarray) -> None:
        self.raw = raw

    def __len__(self) -> int:
        return len(self.raw)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.raw.shape

    @property
    def flat(self) -> "_Array":
        return _Array(self.raw.reshape(-1))

    def view(self, kind: type) -> "_Array":
        return _Array(self.raw.view(kind))

    def __iter__(self) -> Iterator[Any]:
        return map(_guarded, self.raw)

    def __getitem__(self, index: Any) -> Any:
        return _guarded(self.raw[self._checked(index)])

    def __setitem__(self, index: Any, value: Any) -> None:
        self.raw[self._checked(index)] = _stored(value, self.raw.dtype)

    def _checked(self, index: Any) -> Any:
        _Array.accesses_left -= 1
        if _Array.accesses_left < 0:
            raise Exhausted
        for one, length in zip(index if type(index) is tuple else (index,), self.raw.shape, strict=False):
            ends = (one.start or 0, one.stop or 0) if type(one) is slice else (one, one + 1)
            if min(ends) < 0 or max(ends) > length:
                raise IndexError(f"{index} is outside {self.raw.shape}")
        return index


class _Record:
    __slots__ = ("raw",)

    def __init__(self, raw: np.void) -> None:
        object.__setattr__(self, "raw", raw)

    def __getitem__(self, name: str) -> Any:
        return _guarded(self.raw[name])

    __getattr__ = __getitem__

    def __setattr__(self, name: str, value: Any) -> None:
        self.raw[name] = _stored(value, self.raw.dtype[name])


def _each(change: Callable[[Any], Any], values: tuple[Any, ...]) -> Any:
    return tuple.__new__(type(values), map(change, values))


# NumPy's floats stay, since they divide by zero as compiled ones do. Python's integers show an overflow.
_GUARDS: dict[type, Callable[[Any], Any]] = {
    np.ndarray: _Array,
    np.void: _Record,
    np.bool_: bool,
    np.int64: int,
    np.int32: int,
}


def _guarded(value: Any) -> Any:
    if guard := _GUARDS.get(type(value)):
        return guard(value)
    return _each(_guarded, value) if isinstance(value, tuple) else value


def _stored(value: Any, kind: np.dtype) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        raise FloatingPointError(f"{value} is stored as {kind}")
    return value.raw if type(value) in (_Array, _Record) else value


def _clear(record: _Record) -> None:
    for name in record.raw.dtype.names:
        record.raw[name] = 0


class _PlainTranslation(Translation):
    def _value(self, value: Any, names: list[str]) -> Any:
        if value is rows.row_of:
            return lambda arrays, index: _each(lambda array: array[index], arrays)
        if value is rows.clear:
            return _clear
        return super()._value(value, names)


class PlainBatch(Batch):
    """Runs the kernels as Python: nothing is compiled, and a fault's traceback names its line."""

    def compile(
        self, function: Callable[..., Any], *example: object, **bindings: object
    ) -> Callable[..., Any]:
        translation = _PlainTranslation(self.game.declaration.codes, {"game": self.game.kernels, **bindings})
        plain = translation.function(function)

        def call(*arguments: object) -> Any:
            with np.errstate(all="ignore"):
                return plain(*map(_guarded, arguments))

        return call


def allow_accesses(count: float) -> None:
    """A measure of work that is the same on every machine."""
    _Array.accesses_left = count


def compile_with_checks() -> None:
    """For all that this process compiles from now on, which is cached apart."""
    import numba
    from numba.core import cgutils
    from numba.cpython import slicing

    os.environ["FRACAS_CACHE"] = str(cache_folder() / "checked")
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    numba.config.reload_config()
    pointer = cgutils.get_item_pointer2

    def unwrapped(*arguments: Any, **options: Any) -> Any:
        return pointer(*arguments, **options | {"wraparound": False})

    slicing.fix_index, cgutils.get_item_pointer2 = (lambda builder, index, size: index), unwrapped
    for access in (lambda array: array[1], lambda array: array[-1], lambda array: array.T[-1]):
        try:
            numba.njit(access)(np.zeros(1))
        except IndexError:
            continue
        raise SystemExit("This version of numba does not check indices as expected.")
