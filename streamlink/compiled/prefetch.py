"""Asks the processor for memory before it is needed, so that several reads wait at once."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_BYTES, _INT = ir.IntType(8).as_pointer(), ir.IntType(32)
_READ, _ALL_CACHES, _DATA = _INT(0), _INT(3), _INT(1)


def _prefetch(_: Any, array: Any, row: Any) -> Any:
    """Fetches the first 64 bytes of `array[row]`. A row out of bounds does no harm."""
    return types.void(array, types.int64), _generate


prefetch: Any = intrinsic(_prefetch)


def _generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    offset = builder.mul(arguments[1], builder.extract_value(array.strides, 0))
    address = builder.gep(builder.bitcast(array.data, _BYTES), [offset])
    kind = ir.FunctionType(ir.VoidType(), [_BYTES, _INT, _INT, _INT])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, _READ, _ALL_CACHES, _DATA])
