"""Lets commands share a set of options, which Typer cannot do itself."""

import functools
import inspect
from collections.abc import Callable
from typing import Any


def unbundled(command: Callable[..., None]) -> Callable[..., None]:
    """A parameter whose type is a NamedTuple becomes one option for each of its fields."""
    declared = inspect.signature(command).parameters
    bundles = {name: one.annotation for name, one in declared.items() if hasattr(one.annotation, "_fields")}
    parameters = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name, one in declared.items()
        for parameter in (inspect.signature(bundles[name]).parameters.values() if name in bundles else [one])
    ]

    @functools.wraps(command)
    def bundling(**given: Any) -> None:
        made = {name: bundle(*map(given.pop, bundle._fields)) for name, bundle in bundles.items()}
        command(**given, **made)

    vars(bundling)["__signature__"] = inspect.Signature(parameters)
    bundling.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return bundling
