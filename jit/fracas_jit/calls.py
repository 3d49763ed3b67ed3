"""Lets compiled code call what `compile_function` made earlier, without compiling that again."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fracas_jit import compiler


def address_of(compiled: Callable[..., Any]) -> int:
    """It holds only in this process."""
    dispatchers: list[Any] = compiler._keep_alive
    results = (result for dispatcher in dispatchers for result in dispatcher.overloads.values())
    found = next(result for result in results if result.entry_point is compiled)
    address: int = found.library.get_pointer_to_function(found.fndesc.llvm_func_name)
    return address


@intrinsic  # type: ignore[untyped-decorator]
def call(typing: Any, address: Any, like: Any, arguments: Any) -> Any:
    """Call the function at an address with a tuple of arguments. `like` is an example of its result.

    As from Python, nothing checks the types. An exception that it raises is passed on.
    """
    result = types.unliteral(like)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, kinds = context.call_conv, list(arguments)
        function = builder.inttoptr(values[0], convention.get_function_type(result, kinds).as_pointer())
        unpacked = cgutils.unpack_tuple(builder, values[2])
        status, returned = convention.call_function(builder, function, result, kinds, unpacked)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return returned

    return result(address, like, arguments), generate
