"""Mistakes that a user can put right."""

import contextlib
import difflib
import functools
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from fracas_protocol.layout import bare

T = TypeVar("T")


class FracasError(Exception):
    """Its message names the cause, and is shown without a traceback."""


def unknown(kind: str, name: str, valid: Iterable[str], listed: bool = True) -> FracasError:
    """The error for a name that does not exist, pointing to the nearest one that does."""
    choices = sorted(valid)
    if not choices:
        return FracasError(f"Unknown {kind} {name!r}: there are none to choose from.")
    nearest = difflib.get_close_matches(name.lower(), choices, n=1, cutoff=0)[0]
    listing = f" Choose from: {', '.join(choices)}." if listed and 1 < len(choices) <= 30 else ""
    alike = difflib.SequenceMatcher(None, name.lower(), nearest.lower()).ratio() >= 0.5
    hint = f"Did you mean {nearest!r}?" if alike else f"The nearest is {nearest!r}."
    return FracasError(f"Unknown {kind} {name!r}. {hint}{listing}")


def lower_keys(values: Mapping[str, T], kind: str) -> dict[str, T]:
    """Keys as people type them, in any letter case and with hyphens for underscores."""
    lowered: dict[str, T] = {}
    for key, value in values.items():
        name = key.lower().replace("-", "_")
        if name in lowered:
            raise FracasError(f"The {kind} {name!r} is given twice.")
        lowered[name] = value
    return lowered


@functools.cache
def _field_types(kind: Any) -> dict[str, inspect.Type]:
    info: Any = inspect.type_info(kind)
    return {field.encode_name: bare(field.type)[0] for field in info.fields}


def _as_meant(name: str, value: object, declared: inspect.Type) -> object:
    """People write `.5` and `+3`, which JSON's numbers do not allow, and words in any letter case."""
    if isinstance(value, str) and isinstance(declared, inspect.FloatType | inspect.IntType):
        with contextlib.suppress(ValueError):
            return float(value) if isinstance(declared, inspect.FloatType) else int(value)
    if isinstance(value, str) and isinstance(declared, inspect.LiteralType):
        words = {str(word).lower(): word for word in declared.values}
        if value.lower() not in words:
            raise unknown(name, value[:100], words)
        return words[value.lower()]
    return value


def convert_settings(values: Mapping[str, object], into: type[T], kind: str) -> T:
    """Build a Struct or dataclass from what a user typed; numbers may come as text."""
    settings = lower_keys(values, kind)
    types = _field_types(into)  # type: ignore[arg-type]
    for key, value in settings.items():
        if key not in types:
            raise unknown(kind, key, types)
        settings[key] = _as_meant(key, value, types[key])
    try:
        return msgspec.convert(settings, into, strict=False)
    except msgspec.ValidationError as error:
        raise FracasError(f"Bad {kind}: {explain(error)}.") from None


def explain(error: Exception) -> str:
    """msgspec's complaint, with its JSON path written as a field's name."""
    return str(error).replace(" - at `$.", " for `")[:300]
