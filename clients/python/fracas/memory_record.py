"""A memory as the record that compiled code works on."""

import contextlib
import dataclasses
import functools
import operator
from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin, get_type_hints

import numpy as np
from msgspec import Struct, inspect

from fracas_jit import Record
from fracas_protocol.errors import FracasError
from fracas_protocol.layout import Planner, dtype
from fracas_protocol.records import packer, reader, writer

_NUMBERS = {float: "f8", int: "i8", bool: "?"}
_hints: Callable[[Any], dict[str, Any]] = functools.cache(get_type_hints)


class MemoryRecord:
    """Follows an example, not its class, so that options may decide the size of an array.

    It numbers the words of each `Literal` in `codes`. Text stays behind, on the Python side.
    """

    def __init__(self, example: Any, codes: dict[str, int]) -> None:
        self._words: dict[str, dict[int, str]] = {}
        self._inner: dict[str, MemoryRecord] = {}
        self._structs: dict[str, Callable[[bytes], Struct]] = {}
        self._converters: dict[str, Callable[[Any], Any]] = {}
        hints = _hints(type(example))
        self.dtype = np.dtype(
            [
                (field.name, self._plan(field.name, hints[field.name], getattr(example, field.name), codes))
                for field in dataclasses.fields(example)
                if hints[field.name] is not str
            ],
            align=True,
        )
        self._names = self.dtype.names or ()
        self._getters = [(operator.attrgetter(name), self._converters.get(name)) for name in self._names]

    def _plan(self, name: str, hint: Any, value: Any, codes: dict[str, int]) -> Any:
        if hint in _NUMBERS:
            return _NUMBERS[hint]
        if get_origin(hint) is Literal and all(isinstance(word, str) for word in get_args(hint)):
            self._words[name] = {codes.setdefault(word, len(codes)): word for word in get_args(hint)}
            self._converters[name] = codes.__getitem__
            return "i8"
        if isinstance(value, np.ndarray):
            return value.dtype, value.shape
        if dataclasses.is_dataclass(value):
            inner = self._inner[name] = MemoryRecord(value, codes)
            self._converters[name] = inner.pack
            return inner.dtype
        if isinstance(value, list) and value and dataclasses.is_dataclass(value[0]):
            inner = self._inner[name] = MemoryRecord(value[0], codes)
            self._converters[name] = lambda items: [inner.pack(item) for item in items]
            return inner.dtype, (len(value),)
        if isinstance(value, Struct):
            with contextlib.suppress(TypeError):
                return self._plan_struct(name, type(value), codes)
        raise FracasError(
            f"This bot's memory does not compile. The field {name!r} must be a float, int, bool, Literal "
            "of words or dataclass, or be made by floats, ints or several."
        )

    def _plan_struct(self, name: str, struct: type[Struct], codes: dict[str, int]) -> Any:
        """It lies as it does in a view, so that compiled code can keep a part of one."""
        planner, declared = Planner(codes), inspect.type_info(struct)
        layout = planner.plan(name, declared)
        if planner.lists:
            raise TypeError
        codes |= planner.codes
        kind, write, read, flat = dtype(layout), writer(layout), reader(layout, declared), packer(layout)
        self._converters[name] = lambda value: np.frombuffer(write(value), kind)[0]
        self._structs[name] = lambda packed: read(flat.unpack(packed))
        return kind

    def pack(self, memory: Any) -> tuple[Any, ...]:
        """What NumPy can assign to a record."""
        return tuple([convert(get(memory)) if convert else get(memory) for get, convert in self._getters])

    def unpack(self, record: Record, memory: Any) -> None:
        """Bring `memory` up to date with its record."""
        for name in self._names:
            value, inner = record[name], self._inner.get(name)
            if inner and isinstance(value, np.ndarray):
                for row, item in zip(value, getattr(memory, name), strict=True):
                    inner.unpack(row, item)
            elif inner:
                inner.unpack(value, getattr(memory, name))
            elif name in self._structs:
                setattr(memory, name, self._structs[name](value.tobytes()))
            elif name in self._words:
                setattr(memory, name, self._words[name][int(value)])
            else:
                setattr(memory, name, value.copy() if isinstance(value, np.ndarray) else value.item())
