"""A dataclass as arrays with dotted names, and back."""

import dataclasses
from typing import Any

import numpy as np

from fracas.learning.files import Arrays


def _is_several(value: object) -> bool:
    return isinstance(value, list) and bool(value) and dataclasses.is_dataclass(value[0])


def flatten(owner: Any, prefix: str = "") -> dict[str, Any]:
    arrays: dict[str, Any] = {}
    for field in dataclasses.fields(owner):
        name, value = prefix + field.name, getattr(owner, field.name)
        if dataclasses.is_dataclass(value):
            arrays |= flatten(value, f"{name}.")
        elif _is_several(value):
            items = [flatten(item, f"{name}.") for item in value]
            arrays |= {key: np.stack([item[key] for item in items]) for key in items[0]}
        elif isinstance(value, np.ndarray | np.generic | float | int | str):
            arrays[name] = np.asarray(value, float if field.type in (float, "float") else None)
    return arrays


def fill(owner: Any, arrays: Arrays) -> None:
    """Raises ValueError unless `arrays` are just those that `flatten` gives, in the same shapes."""
    wanted = flatten(owner)
    for name in sorted(wanted.keys() ^ arrays.keys()):
        raise ValueError(f"it {'lacks' if name in wanted else 'also has'} {name[:60]!r}")
    for name, own in wanted.items():
        given = np.asarray(arrays[name])
        if given.shape != own.shape:
            raise ValueError(f"its {name!r} has the shape {given.shape}, not {own.shape}")
        if given.dtype.kind != own.dtype.kind:
            raise ValueError(f"its {name!r} holds {given.dtype}, not {own.dtype}")
    _fill(owner, arrays, "", ())


def _fill(owner: Any, arrays: Arrays, prefix: str, index: tuple[int, ...]) -> None:
    for field in dataclasses.fields(owner):
        name, value = prefix + field.name, getattr(owner, field.name)
        if dataclasses.is_dataclass(value):
            _fill(value, arrays, f"{name}.", index)
        elif _is_several(value):
            for at, item in enumerate(value):
                _fill(item, arrays, f"{name}.", (*index, at))
        elif isinstance(value, np.ndarray):
            value[...] = arrays[name][index]
        elif name in arrays:
            setattr(owner, field.name, np.asarray(arrays[name])[index].item())
