"""Vectors of `LANES` numbers that stay in registers, for use inside numba kernels.

numba turns loops into SIMD, but keeps their running sums in memory, which is several times slower.
These are LLVM's generic operations, which it compiles for whatever processor it is on. A vector
holds float32 numbers or whole ones. Arrays must be contiguous, and no place in them is checked.

Each `intrinsic` is given its arguments' types, and returns its signature and what emits its code.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.extending import models, register_model

from textwake.analysis.kernels import kernel

LANES = 64  # a bit for each fits one integer
HALF = LANES // 2  # for rows that are seldom longer
CACHE_LINE = 64  # bytes

_INT32 = ir.IntType(32)
intrinsic: Any = extending.intrinsic  # type checkers would expect its first argument in each call


class Vector(types.Type):
    def __init__(self, dtype: Any, width: int = LANES) -> None:
        self.dtype, self.width = dtype, width
        super().__init__(f"textwake_vector({dtype}, {width})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        lane = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, vector.width))


@kernel()
def zeros(n_rows: int, dtype: Any) -> np.ndarray:
    """Room for so many vectors. One that lay across cache lines would be slower to load."""
    memory = np.zeros(n_rows * LANES + CACHE_LINE, dtype)
    skipped = -np.int64(memory.ctypes.data) % CACHE_LINE // memory.itemsize
    return memory[skipped : skipped + n_rows * LANES].reshape(n_rows, LANES)


def _repeater(width: int) -> Any:
    def repeat(_: Any, number: Any) -> Any:
        """The number in every lane."""

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            empty = context.get_value_type(signature.return_type)(None)
            first = builder.insert_element(empty, values[0], _INT32(0))
            return builder.shuffle_vector(first, first, ir.VectorType(_INT32, width)(None))

        return Vector(number, width)(number), emit

    return intrinsic(repeat)


def _loader(width: int) -> Any:
    def load(_: Any, array: Any, row: Any) -> Any:
        """The `row`th run of numbers that is as long as a vector."""
        vector = Vector(array.dtype, width)

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.load(_address(context, builder, array, vector, *values), align=1)

        return vector(array, types.int64), emit

    return intrinsic(load)


repeat, load = _repeater(LANES), _loader(LANES)
repeat_half, load_half = _repeater(HALF), _loader(HALF)


@intrinsic
def store(_: Any, array: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, array, vector, *values[:2]), align=1)

    return types.void(array, types.int64, Vector(array.dtype, vector.width)), emit


@intrinsic
def add_fused(_: Any, total: Any, left: Any, right: Any) -> Any:
    """`total + left * right` for floats, rounded only once on processors that can."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        product = builder.fmul(*values[1:], flags=["contract"])
        return builder.fadd(values[0], product, flags=["contract"])

    return total(total, total, total), emit


@intrinsic
def add_product(_: Any, total: Any, left: Any, right: Any) -> Any:
    """`total + left * right`. Unsigned whole numbers are first widened to those of `total`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if total.dtype == types.float32:
            return builder.fadd(values[0], builder.fmul(*values[1:]))
        factors = [builder.zext(value, values[0].type) for value in values[1:]]
        return builder.add(values[0], builder.mul(*factors))

    return total(total, left, right), emit


@intrinsic
def add_pair_products(_: Any, total: Any, left: Any, right: Any) -> Any:
    """The same for int32 lanes, where each lane of a factor is two int16 numbers."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        narrow, wide = (ir.VectorType(ir.IntType(bits), 2 * LANES) for bits in (16, 32))
        products = builder.mul(
            *(builder.sext(builder.bitcast(v, narrow), wide) for v in values[1:])
        )
        evens, odds = (values[0].type(list(range(first, 2 * LANES, 2))) for first in (0, 1))
        halves = [builder.shuffle_vector(products, products, places) for places in (evens, odds)]
        return builder.add(values[0], builder.add(*halves))

    pairs = Vector(types.int32)
    return pairs(pairs, pairs, pairs), emit


@intrinsic
def scaled(_: Any, whole: Any, scale: Any) -> Any:
    """int32 lanes as float32, times a vector of those."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.fmul(builder.sitofp(values[0], values[1].type), values[1])

    return Vector(types.float32)(Vector(types.int32), Vector(types.float32)), emit


@intrinsic
def maximum(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(_is_at_least(builder, left, values), *values)

    return left(left, left), emit


@intrinsic
def at_least(_: Any, left: Any, right: Any) -> Any:
    """A bit for each lane in which `left >= right`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(_is_at_least(builder, left, values), ir.IntType(LANES))

    return types.int64(left, left), emit


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


@intrinsic
def prefetch(_: Any, array: Any, place: Any) -> Any:
    """Start to bring an element into the cache. A place outside the array is harmless."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), ir.IntType(8).as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INT32, _INT32, _INT32])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        for_reading, into_every_level, as_data = _INT32(0), _INT32(3), _INT32(1)
        builder.call(function, [address, for_reading, into_every_level, as_data])

    return types.void(array, types.int64), emit


def _is_at_least(builder: Any, vector: Vector, values: Any) -> Any:
    if vector.dtype == types.float32:
        return builder.fcmp_ordered(">=", *values)
    return (builder.icmp_signed if vector.dtype.signed else builder.icmp_unsigned)(">=", *values)


def _address(context: Any, builder: Any, array: Any, vector: Vector, value: Any, row: Any) -> Any:
    data = context.make_array(array)(context, builder, value).data
    pointer = context.get_value_type(vector).as_pointer()
    return builder.gep(builder.bitcast(data, pointer), [row])
