"""What compiled code needs of rows, and numba lacks."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def row_of(typing: Any, arrays: Any, index: Any) -> Any:
    """`type(arrays)(*(array[index] for array in arrays))`.

    A compiled function cannot do this, because a record that it returns is a copy.
    """
    lookups = [typing.resolve_function_type(operator.getitem, (array, index), {}) for array in arrays]
    rows = types.BaseTuple.from_types([lookup.return_type for lookup in lookups], arrays.instance_class)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        picked = [
            context.get_function(operator.getitem, lookup)(
                builder, (builder.extract_value(arguments[0], position), arguments[1])
            )
            for position, lookup in enumerate(lookups)
        ]
        return context.make_tuple(builder, rows, picked)

    return rows(arrays, index), generate


@intrinsic  # type: ignore[untyped-decorator]
def clear(typing: Any, record: Any) -> Any:
    """Set every byte of a record to zero."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.memset(builder, arguments[0], context.get_constant(types.intp, record.size), 0)
        return context.get_dummy_value()

    return types.none(record), generate
