"""Keeps compiled code on disk."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
from numba.core import event
from numba.core.runtime import rtsys


class _NotCached(Exception):
    pass


class _OnlyLoad(event.Listener):  # type: ignore[misc]
    """Only numba knows whether it will use what is on disk: a new processor or comment is enough not to."""

    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher = dispatcher

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self._dispatcher:
            raise _NotCached

    def on_end(self, ended: Any) -> None:
        pass


@contextlib.contextmanager
def _runtime_only(target: Any) -> Iterator[None]:
    """Before loading, numba imports all that it could compile, SciPy too. That doubles a bot's start-up."""
    rtsys.initialize(target)
    target.refresh = lambda: None
    try:
        yield
    finally:
        del target.refresh


def load_or_compile(
    function: Callable[..., Any],
    signature: tuple[object, ...],
    options: dict[str, object],
    folder: Path,
    announce: Callable[[], None],
) -> Any:
    """numba's dispatcher, ready for that signature. If `folder` cannot be written, nothing is kept."""
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    keep = os.access(folder, os.W_OK)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(function, cache=keep, nogil=True, **options)
    finally:
        numba.config.CACHE_DIR = usual
    try:
        with (
            event.install_listener("numba:compile", _OnlyLoad(dispatcher)),
            _runtime_only(dispatcher.targetctx),
        ):
            dispatcher.compile(signature)
        return dispatcher
    except _NotCached:
        announce()
    from filelock import FileLock

    # Processes that start together wait for the first, and then find its work in the cache.
    with FileLock(folder / "lock") if keep else contextlib.nullcontext():
        try:
            dispatcher.compile(signature)
        except OSError:  # If only the saving failed, as on a full disk, the code is there to use.
            if not dispatcher.signatures:
                raise
    return dispatcher
