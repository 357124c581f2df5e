"""A number type for kernels that holds sixteen floats, one for each of sixteen rows.

Arithmetic on `Lanes` acts on all sixteen at once, in vector registers, and a plain number stands
for sixteen copies of itself. A kernel thus reads as the formula for one row. LLVM maps the type
onto whatever registers the processor has, and reorders no sum. This file holds no statistics:
it only teaches Numba the type.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 16

Lanes: TypeAlias = Any
LaneArray: TypeAlias = Any

kernel = njit(nogil=True, cache=True, error_model="numpy", no_cfunc_wrapper=True)
"""Compiles a function that Python calls."""
helper = njit(error_model="numpy", forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)
"""Compiles a function that only kernels call."""


class _Vector(types.Type):
    def __init__(self, name: str, bits: int) -> None:
        super().__init__(name)
        self.bits = bits


_LANES, _MASK = _Vector("Lanes", 64), _Vector("Mask", 1)
_FLOATS = ir.VectorType(ir.DoubleType(), WIDTH)
_INTEGERS = ir.VectorType(ir.IntType(64), WIDTH)


@register_model(_Vector)
class _InRegisters(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector) -> None:
        layout = _FLOATS if vector == _LANES else ir.VectorType(ir.IntType(1), WIDTH)
        super().__init__(manager, vector, layout)


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    picks = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, picks)


def _widen(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if isinstance(kind, _Vector):
        return value
    number = context.cast(builder, value, kind, types.float64)
    vector = builder.insert_element(ir.Constant(_FLOATS, None), number, ir.IntType(32)(0))
    return _shuffle(builder, vector, [0] * WIDTH)


def _operator(symbol: Any, emit: Callable[..., Any], result: Any = _LANES) -> None:
    """Define a binary operator between lanes and lanes, or lanes and a number."""

    def typer(left: Any, right: Any) -> Any:
        return result if _LANES in (left, right) else None

    type_callable(symbol)(lambda context: typer)
    for operands in (_Vector, _Vector), (_Vector, types.Number), (types.Number, _Vector):
        lower_builtin(symbol, *operands)(_lowering(emit))


def _lowering(emit: Callable[..., Any]) -> Callable[..., Any]:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = zip(values, signature.args, strict=True)
        return emit(builder, *(_widen(context, builder, *operand) for operand in operands))

    return lower


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *values: Any) -> Any:
        kind = values[0].type
        suffix = f"v{WIDTH}f64" if kind == _FLOATS else "f64"
        prototype = ir.FunctionType(kind, [kind] * len(values))
        function = cgutils.get_or_insert_function(builder.module, prototype, f"{name}.{suffix}")
        return builder.call(function, values)

    return emit


def _less(builder: Any, left: Any, right: Any) -> Any:
    return builder.fcmp_ordered("<", left, right)


_operator(operator.add, ir.IRBuilder.fadd)
_operator(operator.iadd, ir.IRBuilder.fadd)
_operator(operator.sub, ir.IRBuilder.fsub)
_operator(operator.mul, ir.IRBuilder.fmul)
_operator(operator.imul, ir.IRBuilder.fmul)
_operator(operator.truediv, ir.IRBuilder.fdiv)
_operator(operator.lt, _less, _MASK)


@intrinsic
def fill(_: Any, number: Any) -> Any:
    """The same number in every lane."""
    return _LANES(number), _lowering(lambda builder, lanes: lanes)


@intrinsic
def lane_numbers(_: Any) -> Any:
    """0, 1, ..., 15."""
    return _LANES(), lambda *_: ir.Constant(_FLOATS, [float(lane) for lane in range(WIDTH)])


@intrinsic
def where(_: Any, mask: Any, yes: Any, no: Any) -> Any:
    return _LANES(mask, yes, no), _lowering(ir.IRBuilder.select)


@intrinsic
def minimum(_: Any, left: Any, right: Any) -> Any:
    return _LANES(left, right), _lowering(lambda ops, a, b: ops.select(_less(ops, a, b), a, b))


@intrinsic
def maximum(_: Any, left: Any, right: Any) -> Any:
    return _LANES(left, right), _lowering(lambda ops, a, b: ops.select(_less(ops, b, a), a, b))


@intrinsic
def sqrt(_: Any, lanes: Any) -> Any:
    return _LANES(lanes), _lowering(_llvm("llvm.sqrt"))


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a·b + c, rounded once where the processor can. Three plain numbers give a plain number."""
    emit = _llvm("llvm.fmuladd")
    if _LANES in (a, b, c):
        return _LANES(a, b, c), _lowering(emit)
    return a(a, a, a), lambda context, builder, signature, values: emit(builder, *values)


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    """The sum of the lanes, by folding them in half until one is left."""

    def emit(builder: Any, vector: Any) -> Any:
        while (half := vector.type.count // 2) > 0:
            low = _shuffle(builder, vector, list(range(half)))
            high = _shuffle(builder, vector, list(range(half, 2 * half)))
            vector = builder.fadd(low, high)
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float64(lanes), _lowering(emit)


@intrinsic
def as_exponent(_: Any, lanes: Any) -> Any:
    """The float whose exponent field is the lowest twelve bits of the given one."""

    def emit(builder: Any, vector: Any) -> Any:
        bits = builder.shl(builder.bitcast(vector, _INTEGERS), ir.Constant(_INTEGERS, 52))
        return builder.bitcast(bits, _FLOATS)

    return _LANES(lanes), _lowering(emit)


@intrinsic
def as_lanes(_: Any, array: Any) -> Any:
    """View a C-ordered float array of shape (..., 16) as an array of lanes, of shape (...)."""
    viewed = types.Array(_LANES, array.ndim - 1, "C", aligned=False)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        floats = context.make_array(array)(context, builder, values[0])
        lanes = context.make_array(viewed)(context, builder)
        context.populate_array(
            lanes,
            data=builder.bitcast(floats.data, lanes.data.type),
            shape=cgutils.unpack_tuple(builder, floats.shape)[:-1],
            strides=cgutils.unpack_tuple(builder, floats.strides)[:-1],
            itemsize=8 * WIDTH,
            meminfo=floats.meminfo,
        )
        context.nrt.incref(builder, array, values[0])
        return lanes._getvalue()

    return viewed(array), lower
