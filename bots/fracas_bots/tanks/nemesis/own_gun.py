"""Loads a researcher's gun from a Python file."""

import dataclasses
import functools
import hashlib
import inspect
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from fracas.learning.flat import flatten
from fracas_protocol.errors import FracasError

_FUNCTIONS = {"observe": ("knowledge", "enemy", "rate"), "aim": ("knowledge", "enemy", "shot")}


class OwnGun(NamedTuple):
    module: ModuleType
    knowledge: type


def is_file(gun: str) -> bool:
    return gun.lower().endswith(".py")


def load_gun(path: Path) -> OwnGun:
    try:
        return _load(path.resolve(), path.read_bytes())
    except OSError as error:
        raise FracasError(f"Cannot read the gun {path}: {error.strerror}.") from None


def check_savable(gun: OwnGun) -> None:
    knowledge = gun.knowledge()
    kept = {name.partition(".")[0] for name in flatten(knowledge)}
    for field in dataclasses.fields(knowledge):
        if field.name not in kept:
            raise FracasError(
                f"A model cannot hold the field {field.name!r} of the gun's Knowledge. "
                "Make it a number, a NumPy array or a dataclass of those."
            )


@functools.cache
def _load(path: Path, source: bytes) -> OwnGun:
    module = ModuleType(f"own_gun_{hashlib.sha256(source).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    sys.path.append(str(path.parent))  # So that it can import its neighbours, as a script can.
    try:
        exec(compile(source, path, "exec"), vars(module))
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        place = f" at line {lines[-1]}" if lines else ""
        raise FracasError(f"The gun {path} fails to load{place}: {type(error).__name__}: {error}") from None
    for name, parameters in _FUNCTIONS.items():
        try:
            inspect.signature(vars(module)[name]).bind(*parameters)
        except (KeyError, TypeError):
            raise FracasError(f"The gun {path} needs a function {name}({', '.join(parameters)}).") from None
    knowledge = vars(module).get("Knowledge")
    if not (isinstance(knowledge, type) and dataclasses.is_dataclass(knowledge)):
        raise FracasError(f"The gun {path} needs a class Knowledge, with @dataclass above it.")
    try:
        knowledge()
    except TypeError as error:
        raise FracasError(f"In the gun {path}, every field of Knowledge needs a default: {error}") from None
    return OwnGun(module, knowledge)
