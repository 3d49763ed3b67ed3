"""Copies a function, with all that it calls, into a form that numba can compile and safely cache."""

import dis
import hashlib
import sys
from collections.abc import Callable, Mapping
from enum import EnumMeta
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.dispatcher import Dispatcher

_KNOWN_TO_NUMBA = {"numpy", "numba", *sys.stdlib_module_names} - {"__main__"}


def _is_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _KNOWN_TO_NUMBA


def _names(code: CodeType) -> tuple[list[str], list[str]]:
    """The globals that the code reads, and all the names that it may use as attributes."""
    read = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    attributes = list(code.co_names)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            more_read, more_attributes = _names(inner)
            read += more_read
            attributes += more_attributes
    return list(dict.fromkeys(read)), attributes


def _emptied(code: CodeType) -> CodeType:
    """Takes the same arguments, and does nothing."""
    count = code.co_argcount
    return (lambda: None).__code__.replace(
        co_argcount=count, co_nlocals=count, co_varnames=code.co_varnames[:count]
    )


class Translation:
    """In the copies, each word in `codes` is its number, and each global in `bindings` is replaced.

    `digest` covers every instruction and constant that the result depends on, whichever file it is in.
    numba's own cache looks at one file only, and would run stale code after an edit to any other.
    """

    def __init__(self, codes: Mapping[str, int], bindings: Mapping[str, object]) -> None:
        self._codes = codes
        self._bindings = bindings
        self.copies: dict[Callable[..., Any], FunctionType] = {}
        self.digest = hashlib.sha256()

    def function(self, original: Any) -> FunctionType:
        if original in self.copies:
            return self.copies[original]
        if original.__closure__:
            raise TypeError(f"{original.__name__} uses variables of an outer function; move it to a module.")
        namespace: dict[str, Any] = {"__name__": original.__module__}
        defaults = original.__defaults__ and self._value(original.__defaults__, [])
        code = _emptied(original.__code__) if hasattr(original, "plain_only") else original.__code__
        copy = FunctionType(self._code(code), namespace, original.__name__, defaults)
        self.copies[original] = copy
        # Only the function that was asked for takes bindings: its callees may use the same names.
        visible = {**original.__globals__, **(self._bindings if len(self.copies) == 1 else {})}
        read, attributes = _names(code)
        namespace.update({name: self._value(visible[name], attributes) for name in read if name in visible})
        return copy

    def _code(self, code: CodeType) -> CodeType:
        self.digest.update(code.co_code + repr((code.co_names, code.co_varnames)).encode())
        return code.replace(co_consts=self._value(code.co_consts, []))

    def _value(self, value: Any, names: list[str]) -> Any:
        if isinstance(value, CodeType):
            return self._code(value)
        if isinstance(value, Dispatcher):  # A helper that its author marked for numba is one like any other.
            value = value.py_func
        if isinstance(value, FunctionType) and not _is_library(value.__module__):
            self.digest.update(f"{value.__module__}.{value.__qualname__}".encode())
            return self.function(value)
        if isinstance(value, ModuleType) and not _is_library(value.__name__):
            twin = ModuleType(value.__name__)
            for name in filter(vars(value).__contains__, names):
                setattr(
                    twin, name, self._value(getattr(value, name), [rest for rest in names if rest != name])
                )
            return twin
        if isinstance(value, tuple):
            self.digest.update(self._fingerprint(type(value)) + b"(%d" % len(value))
            return tuple.__new__(type(value), [self._value(item, names) for item in value])
        if isinstance(value, str):
            value = self._codes.get(value, value)
        self.digest.update(self._fingerprint(value) + b";")
        return value

    @staticmethod
    def _fingerprint(value: Any) -> bytes:
        if isinstance(value, np.ndarray):
            return repr((value.dtype, value.shape)).encode() + value.tobytes()
        if isinstance(value, EnumMeta):
            return repr(value.__members__).encode()
        if callable(value) or isinstance(value, ModuleType):  # Their repr holds an address or a path.
            traits = ("__module__", "__name__", "_fields", "_field_defaults")
            return repr([getattr(value, trait, None) for trait in traits]).encode()
        return repr(value).encode()
