"""Lets compiled code call what `compile_function` made earlier, without compiling that again."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fracas_jit.compiler import Records

# Where an array is. Unlike the array itself, this has the same type whatever the array holds.
REFERENCE = np.dtype([("address", "i8"), ("length", "i8")])


def reference_to(array: Records) -> tuple[int, int]:
    """`array` is contiguous, and must outlive the reference."""
    return array.ctypes.data, len(array)


@intrinsic  # type: ignore[untyped-decorator]
def words_at(typing: Any, address: Any, length: Any) -> Any:
    """An array of 64-bit integers at an address.

    Given to `call`, it also stands for a contiguous array of that many records: the callee knows their size.
    """
    kind = types.Array(types.int64, 1, "C")

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array, word = context.make_array(kind)(context, builder), context.get_constant(types.intp, 8)
        data = builder.inttoptr(values[0], array.data.type)
        context.populate_array(
            array, data=data, shape=[values[1]], strides=[word], itemsize=word, meminfo=None
        )
        return array._getvalue()

    return kind(types.int64, types.int64), generate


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
