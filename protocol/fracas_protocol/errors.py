"""Mistakes that a user can put right."""

import contextlib
import difflib
import functools
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from fracas_protocol.layout import bare

T = TypeVar("T")
_LONGEST_LINE, _LONGEST_NAME = 2000, 100
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # Python reads bytes that are not UTF-8 as surrogates.


class FracasError(Exception):
    """Its message names the cause, and is shown without a traceback.

    It may quote any input: the message is kept short, and fit to be encoded.
    """

    def __init__(self, message: object = "") -> None:
        lines = str(message).encode(errors="backslashreplace").decode().split("\n")
        super().__init__("\n".join(_abridged(line, _LONGEST_LINE) for line in lines))


def _abridged(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest // 3]} [...] {text[-longest // 3 :]}"


def unknown(kind: str, name: str, valid: Iterable[str], listed: bool = True) -> FracasError:
    """The error for a name that does not exist, pointing to the nearest one that does."""
    choices, name = sorted(valid), _abridged(name, _LONGEST_NAME)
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
            raise unknown(name, value, words)
        return words[value.lower()]
    return value


def check_text(text: str, subject: str) -> None:
    """Refuses what neither a path, an environment variable nor JSON can carry."""
    if _NOT_TEXT.search(text):
        raise FracasError(f"{subject} holds a null character, or is not in UTF-8.")


def _check_value(subject: str, value: object) -> None:
    waiting = [value]
    while waiting:
        match waiting.pop():
            case str(text):
                check_text(text, subject)
            case float(number) if math.isnan(number):  # It would pass for within any limits.
                raise FracasError(f"{subject} must be a number, unlike NaN.")
            case list(items):
                waiting += items


def convert_settings(values: Mapping[str, object], into: type[T], kind: str) -> T:
    """Build a Struct or dataclass from what a user typed; numbers may come as text."""
    settings = lower_keys(values, kind)
    types = _field_types(into)  # type: ignore[arg-type]
    for key, value in settings.items():
        if key not in types:
            raise unknown(kind, key, types)
        settings[key] = _as_meant(key, value, types[key])
        _check_value(f"The {kind} `{key}`", settings[key])
    try:
        return msgspec.convert(settings, into, strict=False)
    except msgspec.ValidationError as error:
        raise FracasError(f"Bad {kind}: {explain(error)}.") from None


def explain(error: Exception) -> str:
    """msgspec's complaint, with its JSON path written as a field's name."""
    return str(error).replace(" - at `$.", " for `")[:300]
