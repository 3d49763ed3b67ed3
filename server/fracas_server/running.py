"""Runs a program's main coroutine on the fastest loop, and unwinds it when told to stop."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def allow_many_files() -> None:
    """Each bot takes a descriptor or two, and the usual allowance is 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, 10_240)), most))


def run(main: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C, and a request to terminate, cancel `main` and then raise KeyboardInterrupt."""
    if sys.platform == "win32":
        return asyncio.run(main)
    else:
        import uvloop

        allow_many_files()
        signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
        # A shell has its background jobs ignore Ctrl-C, which would disarm the line above.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        return uvloop.run(main)
