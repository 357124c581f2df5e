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
from numba import extending, types
from numba.core import cgutils

WIDTH = 16

Lanes: TypeAlias = Any
LaneArray: TypeAlias = Any
Emitter = Callable[..., Any]
"""Takes an LLVM builder and the operands, and writes the instructions."""

intrinsic: Any = extending.intrinsic


class _Lanes(types.Type):
    def __init__(self, element: Any) -> None:
        super().__init__(f"Lanes({element})")
        self.element = element


_MASK = _Lanes(types.boolean)


@extending.register_model(_Lanes)
class _InRegisters(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        element = manager.lookup(kind.element).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, WIDTH))


def _common(*kinds: Any) -> Any:
    """The lanes among some operands, whose precision the plain numbers then take."""
    return next((kind for kind in kinds if isinstance(kind, _Lanes) and kind != _MASK), None)


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    picks = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, picks)


def _spread(builder: Any, number: Any) -> Any:
    blank = ir.VectorType(number.type, WIDTH)(None)
    return _shuffle(builder, builder.insert_element(blank, number, ir.IntType(32)(0)), [0] * WIDTH)


def _call(builder: Any, name: str, result: Any, operands: Any) -> Any:
    prototype = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), operands)


def _lowering(emit: Emitter) -> Callable[..., Any]:
    """Spread each plain number over the lanes, then emit."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = _common(*signature.args, signature.return_type)

        def widen(value: Any, kind: Any) -> Any:
            if lanes is None or isinstance(kind, _Lanes):
                return value
            return _spread(builder, context.cast(builder, value, kind, lanes.element))

        return emit(builder, *map(widen, values, signature.args))

    return lower


def _operator(symbol: Any, emit: Emitter, result: Any = None) -> None:
    """Define a binary operator between lanes and lanes, or lanes and a number."""

    def typer(left: Any, right: Any) -> Any:
        lanes = _common(left, right)
        return None if lanes is None else result or lanes

    extending.type_callable(symbol)(lambda context: typer)
    for operands in (_Lanes, _Lanes), (_Lanes, types.Number), (types.Number, _Lanes):
        extending.lower_builtin(symbol, *operands)(_lowering(emit))


def _llvm(name: str) -> Emitter:
    def emit(builder: Any, *values: Any) -> Any:
        kind = values[0].type
        is_vector = isinstance(kind, ir.VectorType)
        suffix = f"v{WIDTH}{kind.element.intrinsic_name}" if is_vector else kind.intrinsic_name
        return _call(builder, f"{name}.{suffix}", kind, values)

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
_operator(operator.ne, lambda builder, a, b: builder.fcmp_unordered("!=", a, b), _MASK)


@intrinsic
def fill(_: Any, number: Any) -> Any:
    """The same float64, or float32, in every lane."""
    return _Lanes(number)(number), _lowering(lambda builder, lanes: lanes)


@intrinsic
def lane_numbers(_: Any) -> Any:
    """0, 1, ..., 15."""
    numbers = ir.Constant(ir.VectorType(ir.DoubleType(), WIDTH), list(map(float, range(WIDTH))))
    return _Lanes(types.float64)(), lambda *_: numbers


@intrinsic
def where(_: Any, mask: Any, yes: Any, no: Any) -> Any:
    return _common(yes, no)(mask, yes, no), _lowering(ir.IRBuilder.select)


@intrinsic
def minimum(_: Any, a: Any, b: Any) -> Any:
    return a(a, b), _lowering(lambda builder, a, b: builder.select(_less(builder, a, b), a, b))


@intrinsic
def maximum(_: Any, a: Any, b: Any) -> Any:
    return a(a, b), _lowering(lambda builder, a, b: builder.select(_less(builder, b, a), a, b))


@intrinsic
def sqrt(_: Any, lanes: Any) -> Any:
    return lanes(lanes), _lowering(_llvm("llvm.sqrt"))


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a·b + c, rounded once where the processor can. Three plain floats give a plain float."""
    return (_common(a, b, c) or a)(a, b, c), _lowering(_llvm("llvm.fmuladd"))


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    """The sum of the lanes, by folding them in half until one is left."""

    def emit(builder: Any, vector: Any) -> Any:
        while (half := vector.type.count // 2) > 0:
            low = _shuffle(builder, vector, list(range(half)))
            high = _shuffle(builder, vector, list(range(half, 2 * half)))
            vector = builder.fadd(low, high)
        return builder.extract_element(vector, ir.IntType(32)(0))

    return lanes.element(lanes), _lowering(emit)


@intrinsic
def as_bits(_: Any, mask: Any) -> Any:
    """A comparison as an integer, with one bit for each lane."""

    def emit(builder: Any, mask: Any) -> Any:
        return builder.zext(builder.bitcast(mask, ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(mask), _lowering(emit)


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The position of the lowest bit that is set."""
    return bits(bits), _lowering(lambda builder, bits: builder.cttz(bits, cgutils.true_bit))


@intrinsic
def as_exponent(_: Any, lanes: Any) -> Any:
    """The float64 whose exponent field is the lowest twelve bits of the given one."""
    integers = ir.VectorType(ir.IntType(64), WIDTH)

    def emit(builder: Any, vector: Any) -> Any:
        bits = builder.shl(builder.bitcast(vector, integers), ir.Constant(integers, 52))
        return builder.bitcast(bits, vector.type)

    return lanes(lanes), _lowering(emit)


@intrinsic
def prefetch(_: Any, matrix: Any, i: Any, c: Any) -> Any:
    """Ask for matrix[i, c] to be brought into the cache. It is harmless out of bounds."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        array = context.make_array(matrix)(context, builder, values[0])
        item = cgutils.get_item_pointer(context, builder, matrix, array, values[1:])
        for_reading, keep_near, as_data = map(ir.IntType(32), (0, 3, 1))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [item, for_reading, keep_near, as_data])

    return types.none(matrix, types.int64, types.int64), lower


@intrinsic
def as_lanes(_: Any, array: Any) -> Any:
    """View a C-ordered float array of shape (..., 16) as an array of lanes, of shape (...)."""
    viewed = types.Array(_Lanes(array.dtype), array.ndim - 1, "C", aligned=False)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        floats = context.make_array(array)(context, builder, values[0])
        lanes = context.make_array(viewed)(context, builder)
        context.populate_array(
            lanes,
            data=builder.bitcast(floats.data, lanes.data.type),
            shape=cgutils.unpack_tuple(builder, floats.shape)[:-1],
            strides=cgutils.unpack_tuple(builder, floats.strides)[:-1],
            itemsize=array.dtype.bitwidth // 8 * WIDTH,
            meminfo=floats.meminfo,
        )
        if context.enable_nrt:
            context.nrt.incref(builder, array, values[0])
        return lanes._getvalue()

    return viewed(array), lower
