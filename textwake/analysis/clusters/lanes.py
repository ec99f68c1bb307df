"""A sum of rows that stays in the processor's registers, for use inside a kernel.

numba vectorises only innermost loops, which read and write their sums in memory. For rows as short
as these, that takes twice as long. LLVM maps the lanes to whatever SIMD the processor has.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

WIDTH = 32
CACHE_LINE = 64  # bytes
FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
ROWS = types.Array(types.float32, 2, "C")


class Lanes(types.Type):
    pass


LANES = Lanes("lanes")
register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, FLOATS))


def zeros(n_rows: int, n_columns: int) -> np.ndarray:
    """Rows padded to whole lanes. Each starts a cache line, or every read would touch one more."""
    width = WIDTH * math.ceil(n_columns / WIDTH)
    room = np.zeros(n_rows * width + CACHE_LINE, np.float32)
    start = -room.ctypes.data % CACHE_LINE // room.itemsize
    return room[start : start + n_rows * width].reshape(n_rows, width)


@intrinsic
def empty_sum(_: Any) -> Any:
    return LANES(), lambda *_: ir.Constant(FLOATS, None)


@intrinsic
def add(_: Any, total: Any, weight: Any, rows: Any, start: Any) -> Any:
    """`total + weight * rows.flat[start : start + WIDTH]`."""

    def code(context: Any, builder: Any, _: Any, values: Any) -> Any:
        total, weight, rows, start = values
        first_lanes = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)
        weights = builder.insert_element(ir.Constant(FLOATS, None), weight, ir.IntType(32)(0))
        weights = builder.shuffle_vector(weights, weights, first_lanes)
        row = builder.load(_address(context, builder, rows, start), align=4)
        product = builder.fmul(weights, row, flags=["contract"])
        return builder.fadd(total, product, flags=["contract"])

    return LANES(LANES, types.float32, ROWS, types.int64), code


@intrinsic
def store(_: Any, total: Any, rows: Any, start: Any) -> Any:
    """`rows.flat[start : start + WIDTH] = total`."""

    def code(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[0], _address(context, builder, *values[1:]), align=4)

    return types.void(LANES, ROWS, types.int64), code


def _address(context: Any, builder: Any, rows: Any, start: Any) -> Any:
    data = context.make_array(ROWS)(context, builder, rows).data
    return builder.bitcast(builder.gep(data, [start]), FLOATS.as_pointer())
