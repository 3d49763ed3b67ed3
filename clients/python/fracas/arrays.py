"""Fields of a memory that hold many values. Their sizes are fixed, so they compile."""

import dataclasses
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Floats = NDArray[np.float64]
    Ints = NDArray[np.int64]
else:  # Most bots have no arrays, and start faster without NumPy.
    Floats = Ints = Any


def _zeros(shape: tuple[int, ...], kind: str) -> Any:
    import numpy as np

    return dataclasses.field(default_factory=lambda: np.zeros(shape, kind), metadata={"many": True})


def floats(*shape: int) -> Any:
    """A NumPy array of zeros: `weights: Floats = floats(12, 11)`."""
    return _zeros(shape, "f8")


def ints(*shape: int) -> Any:
    return _zeros(shape, "i8")


def several(kind: type[T], count: int) -> list[T]:
    """That many of a dataclass: `enemies: list[Enemy] = several(Enemy, 32)`."""
    return dataclasses.field(default_factory=lambda: [kind() for _ in range(count)], metadata={"many": True})
