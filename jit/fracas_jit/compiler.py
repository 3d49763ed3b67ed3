"""Compiles a function once for each machine and version of its code, and keeps it on disk."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

# One record and an array of them. Their fields are attributes only inside compiled code.
Record = Any
Records = Any
# The value of a global that `bindings` replaces.
UNBOUND: Any = None

Function = TypeVar("Function", bound=Callable[..., Any])

_listeners: list[Callable[[str], None]] = []
_dispatchers: dict[Callable[..., Any], Any] = {}  # By what they compiled, whose code they keep alive.


def on_compile(listener: Callable[[str], None]) -> None:
    """Have `listener` told what is about to be compiled, since that takes seconds."""
    _listeners.append(listener)


def outlined(function: Function) -> Function:
    """Compile it once, not into every place that calls it. For large functions that are called from many."""
    vars(function)["outlined"] = True
    return function


def cache_folder() -> Path:
    return Path(os.environ.get("FRACAS_CACHE") or platformdirs.user_cache_dir("fracas"))


def compile_function(
    function: Callable[..., Any],
    example: Sequence[object],
    *,
    subject: str,
    codes: Mapping[str, int] | None = None,
    bindings: Mapping[str, object] | None = None,
    checked: bool = False,
    check_bounds: bool = False,
) -> Callable[..., Any]:
    """Compile a plain function, and the plain functions that it calls, for arguments like `example`.

    The result does not look at the types of its arguments, which saves microseconds a call: pass only
    the same types. Only `checked` code can allocate. It notices an index out of bounds, as does code that
    is told to `check_bounds`.

    Two traps of numba's: a record that a function returns is a copy, and `:=` fails to compile.
    """
    import numba  # Takes a third of a second.
    from numba.extending import register_jitable

    from fracas_jit.cache import load_or_compile
    from fracas_jit.translation import Translation

    translation = Translation(codes or {}, bindings or {})
    entry = translation.function(function)
    signature = tuple(map(numba.typeof, example))
    options: dict[str, object] = {"boundscheck": True} if checked else {"error_model": "numpy"}
    if check_bounds:
        options["boundscheck"] = True
    # Arrays that come in without numba's runtime have no reference counts to keep, even in code that has it.
    options |= {"_nrt": False, "no_cfunc_wrapper": True}
    versions = (sys.version, numba.__version__, numba.config.BOUNDSCHECK)
    inlined = [not hasattr(original, "outlined") for original in translation.copies]
    translation.digest.update(repr((signature, options, checked, inlined, versions)).encode())
    digest = translation.digest.hexdigest()[:20]
    for copy, inline in zip(translation.copies.values(), inlined, strict=True):
        # Symbols are named after functions, and cached code from different processes must not clash.
        copy.__qualname__ += f"_{digest}"
        if copy is not entry:
            register_jitable(**options | {"_nrt": checked, "forceinline": inline})(copy)

    def announce() -> None:
        for listener in _listeners:
            listener(subject)

    dispatcher = load_or_compile(
        entry, signature, options, cache_folder() / f"{function.__name__}-{digest}", announce
    )
    compiled: Callable[..., Any] = dispatcher.compile(signature)
    _dispatchers[compiled] = dispatcher
    return compiled


def address_of(compiled: Callable[..., Any]) -> int:
    """Where `fracas_jit.calls.call` finds what `compile_function` made. It holds only in this process."""
    [result] = _dispatchers[compiled].overloads.values()
    address: int = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    return address
