"""The inner loop of the network's matrix products, written as LLVM vector code.

BLAS picks its kernel by the number of rows, so an article's scores would vary with its batch.
Here each sum runs in one fixed order, and the inputs are gathered without being copied.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

TILE_ROWS = 4
MAX_TILE_COLUMNS = 64
# A tile's sums must fit in the vector registers of the processor that numba compiles for, which
# under NUMBA_CPU_NAME is not this one.
_, _, _PROCESSOR_FEATURES = cpu_target.target_context.codegen().magic_tuple()
TILE_COLUMNS = MAX_TILE_COLUMNS if "+avx512f" in _PROCESSOR_FEATURES.split(",") else 16

_VECTOR = ir.VectorType(ir.FloatType(), TILE_COLUMNS)
_LANES = ir.VectorType(ir.IntType(32), TILE_COLUMNS)


def _add_products(_: Any, sums: Any, inputs: Any, rows: Any, weights: Any, at: Any) -> Any:
    """`sums += inputs[rows] @ weights[at]`, unchecked, for contiguous float32 arrays.

    `sums` is (TILE_ROWS, TILE_COLUMNS), `inputs` (n, depth or more), `rows` a tuple of TILE_ROWS
    indices, and `weights` (blocks, depth, TILE_COLUMNS).
    """
    return types.void(sums, inputs, rows, weights, at), _generate


add_products: Any = intrinsic(_add_products)


def _generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
    sums, inputs, weights = (
        context.make_array(signature.args[i])(context, builder, arguments[i]) for i in (0, 1, 3)
    )
    width, depth = (builder.extract_value(array.shape, 1) for array in (inputs, weights))
    input_rows = [
        builder.gep(inputs.data, [builder.mul(builder.sext(row, depth.type), width)])
        for row in cgutils.unpack_tuple(builder, arguments[2])
    ]
    block = _vector_at(builder, weights.data, builder.mul(arguments[4], depth))
    stored = [_vector_at(builder, sums.data, depth.type(row)) for row in range(TILE_ROWS)]
    running = [cgutils.alloca_once_value(builder, builder.load(row, align=4)) for row in stored]
    multiply_add = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(_VECTOR, [_VECTOR] * 3), f"llvm.fmuladd.v{TILE_COLUMNS}f32"
    )
    with cgutils.for_range(builder, depth) as loop:
        weight = builder.load(builder.gep(block, [loop.index]), align=4)
        for row, total in zip(input_rows, running, strict=True):
            value = _broadcast(builder, builder.load(builder.gep(row, [loop.index])))
            builder.store(builder.call(multiply_add, [value, weight, builder.load(total)]), total)
    for total, row in zip(running, stored, strict=True):
        builder.store(builder.load(total), row, align=4)


def _vector_at(builder: ir.IRBuilder, floats: ir.Value, index: ir.Value) -> ir.Value:
    return builder.gep(builder.bitcast(floats, _VECTOR.as_pointer()), [index])


def _broadcast(builder: ir.IRBuilder, value: ir.Value) -> ir.Value:
    first = builder.insert_element(_VECTOR(ir.Undefined), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _LANES(None))
