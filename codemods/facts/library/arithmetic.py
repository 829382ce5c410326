"""Element-by-element operations, reductions and products."""

from __future__ import annotations

from dataclasses import replace

from ...smoke.result import Contents
from ..model.machine import Machine
from ..model.objects import Container, Instance, contained_in, literal
from ..model.sizes import Shape, axis_in, broadcast, differ
from ..model.trace import Call
from ..model.values import ARRAYS, NUMBERS, Derivation, Kind, Value
from ..tables import ops
from .arrays import axis_of, flag, is_data, kind_of_result, note_misfit, result_of, subject, with_dim
from .dtypes import FLOATS, INTEGERS, dtype_named, dtype_of, floating, promote
from .mutation import forget_contents
from .registry import array_op, array_property

_DIVISIONS = {"truediv", "div", "divide", "itruediv"}
_KEEP_BOOLS = ("invert", "tril", "triu", "flip", "roll", "tril_", "triu_")
BINARY = Contents(whole=True, minimum=0, maximum=1)


def _shape_of(value: Value) -> Shape | None:
    return () if value.kind in NUMBERS else value.shape


def _remainders(known: Contents, divisor: int) -> Contents:
    is_small = known.minimum is not None and known.maximum is not None and 0 <= known.minimum <= known.maximum < divisor
    return known if is_small else Contents(whole=True, minimum=0, maximum=divisor - 1)


def _contents(op: str, left: Value, right: Value) -> Contents | None:
    known = left.contents
    if known is None or right.integer is None or not known.whole:
        return None
    if op == "mod" and right.integer > 0:
        return _remainders(known, right.integer) if known.complete else None
    if op not in ("add", "sub", "iadd", "isub"):
        return None
    shift = right.integer if op.endswith("add") else -right.integer
    low, high = (None if bound is None else bound + shift for bound in (known.minimum, known.maximum))
    return replace(known, minimum=low, maximum=high, one_hot_axes=None)


def is_in_place(call: Call) -> bool:
    """`x += 1` or `x.add_(1)`. pandas makes a new column instead."""
    return subject(call).kind in (Kind.TENSOR, Kind.ARRAY) and ops.mutates(call.op)


def cannot_hold_result(call: Call) -> bool:
    """Whether arithmetic in place gives floats to an array of integers, which raises."""
    right = call.operand(1, "other", "exponent")
    if right is None or not is_in_place(call) or subject(call).dtype not in ("bool", *INTEGERS):
        return False
    if call.op.removesuffix("_") in _DIVISIONS:
        return "rounding_mode" not in call.keywords
    return dtype_of(right) in FLOATS


@array_op(*ops.ARITHMETIC, *ops.COMPARISONS)
def _binary(m: Machine, call: Call) -> Value | None:
    left, right = subject(call), call.operand(1, "other", "exponent")
    if right is None or not (is_data(left) or is_data(right) or call.name.startswith("torch.")):
        return None
    in_torch = kind_of_result(call, [right]) is Kind.TENSOR
    result = result_of(m, call, Derivation.MATH, right, shape=broadcast(_shape_of(left), _shape_of(right)))
    if result.shape is None and in_torch and left.shape and right.shape:
        note_misfit(call, left, right, "cannot broadcast {} with {}")
    if call.op in ops.COMPARISONS:
        result.dtype, result.graph, result.contents = "bool", False, BINARY
        return result
    op = call.op.removesuffix("_") if call.op.removesuffix("_") in ops.ARITHMETIC else call.op
    if is_in_place(call):
        # Where that raises, the dtype is left open: one fault must not seem to cause others.
        result.dtype = None if cannot_hold_result(call) else left.dtype
    else:
        result.dtype = promote(m, [left, right], in_torch=in_torch)
        if left.dtype == "bool" or right.dtype == "bool":
            # There is no remainder or power of bools, and each library widens them in a way of its own.
            result.dtype = None if op in ("mod", "floordiv", "pow") and result.dtype not in FLOATS else result.dtype
        if op in _DIVISIONS and "rounding_mode" not in call.keywords:
            result.dtype = floating(m, result.dtype, in_torch=in_torch)
    result.contents = _contents(op, left, right)
    if is_in_place(call):
        forget_contents(left)
    return result


@array_op("neg pos invert abs relu clamp clip clamp_min clamp_max round floor ceil sign square tril triu flip roll")
@array_op(
    "cumsum cumprod nan_to_num fillna leaky_relu relu6 hardtanh trunc",
    "dropout dropout2d dropout1d dropout3d alpha_dropout",
)
def _same_type(m: Machine, call: Call) -> Value | None:
    source = subject(call)
    if not is_data(source) and not call.name.startswith("torch."):
        return None
    has_float_bound = any(
        value.kind not in (Kind.INT, Kind.NONE, Kind.BOOL) for value in call.inputs if value is not source
    )
    widens = (
        has_float_bound or call.op in ("cumsum", "cumprod") or (source.dtype == "bool" and call.op not in _KEEP_BOOLS)
    )
    changes_type = source.dtype not in FLOATS and widens
    is_rounded = call.op in ("round", "floor", "ceil", "sign") and len(call.operands) == 1 and not call.keywords
    contents = Contents(whole=True) if is_rounded else None
    return result_of(m, call, Derivation.MATH, dtype=None if changes_type else source.dtype, contents=contents)


@array_op("isnan isinf isfinite isneginf isposinf logical_not")
def _test_each(m: Machine, call: Call) -> Value | None:
    return (
        result_of(m, call, Derivation.MATH, dtype="bool", graph=False)
        if is_data(subject(call)) or call.name.startswith("torch.")
        else None
    )


@array_op("exp log log2 log10 log1p expm1 sqrt rsqrt sin cos tan tanh sigmoid softmax log_softmax logsigmoid")
@array_op("gelu silu elu selu softplus mish normalize layer_norm batch_norm reciprocal erf")
@array_op("acos acosh asin asinh atan atanh cosh sinh sinc exp2 erfc erfinv logit lgamma digamma deg2rad rad2deg")
@array_op("celu rrelu hardsigmoid hardswish hardshrink softshrink tanhshrink softsign softmin")
def _to_float(m: Machine, call: Call) -> Value | None:
    source = subject(call)
    if source.kind in NUMBERS:
        return Value(Kind.FLOAT, parents=(source,))
    in_torch = kind_of_result(call) is Kind.TENSOR
    is_narrow = not in_torch and source.dtype in ("bool", *INTEGERS[:4])
    dtype = None if is_narrow or "dtype" in call.keywords else floating(m, source.dtype, in_torch=in_torch)
    return result_of(m, call, Derivation.MATH, dtype=dtype)


@array_op("where masked_fill")
def _where(m: Machine, call: Call) -> Value | None:
    if len(call.operands) != 3:
        return None
    first, *others = call.operands
    shape = broadcast(broadcast(_shape_of(first), _shape_of(others[0])), _shape_of(others[1]))
    if call.op.startswith("masked_fill"):
        return result_of(m, call, Derivation.MATH, *others)
    dtype = promote(m, others, in_torch=kind_of_result(call) is Kind.TENSOR)
    return result_of(m, call, Derivation.MATH, *others, shape=shape, dtype=dtype)


def _reduced_shape(call: Call, position: int = 1) -> Shape | None:
    source, given = subject(call), call.operand(position, "dim", "axis")
    keep = flag(call, position + 1 if kind_of_result(call) is Kind.TENSOR else None, "keepdim", "keepdims")
    if given is None or given.kind is Kind.NONE:
        return () if keep is False and not call.unplaced else None
    named = literal(given)
    axes = [
        axis_in(source.shape, axis) for axis in (named if isinstance(named, tuple) else (named,)) if type(axis) is int
    ]
    if source.shape is None or keep is None or not axes or None in axes:
        return None
    return tuple(1 if axis in axes else dim for axis, dim in enumerate(source.shape) if keep or axis not in axes)


@array_op("sum mean std var prod amax amin logsumexp any all argmax argmin norm nansum nanmean count_nonzero")
def _reduce(m: Machine, call: Call) -> Value | None:
    source = subject(call)
    if source.kind in (Kind.FRAME, Kind.SERIES):
        return None
    if source.kind not in ARRAYS and call.name.startswith("numpy."):
        return Value(Kind.UNKNOWN, parents=tuple(contained_in(source)), object=Instance(), graph=False)
    in_torch = kind_of_result(call) is Kind.TENSOR
    result = result_of(m, call, Derivation.OTHER, shape=_reduced_shape(call, 2 if call.op == "norm" else 1))
    if call.op in ("argmax", "argmin", "count_nonzero", "any", "all"):
        truth = "uint8" if in_torch and source.dtype == "uint8" else "bool"
        result.dtype, result.graph = truth if call.op in ("any", "all") else "int64", False
        result.contents = Contents(whole=True, minimum=0, one_hot_axes=frozenset())
    elif "dtype" in call.keywords:
        result.dtype = dtype_named(call.keywords["dtype"])
    elif call.op in ("sum", "prod", "nansum") and source.dtype not in (*FLOATS, None):
        result.dtype = "int64" if in_torch or source.dtype == "bool" or source.dtype == "int64" else None
    elif call.op not in ("amax", "amin"):
        result.dtype = floating(m, source.dtype, in_torch=in_torch)
    return result


@array_op("argsort")
def _argsort(m: Machine, call: Call) -> Value | None:
    is_tensor = kind_of_result(call) is Kind.TENSOR
    return result_of(m, call, Derivation.OTHER, dtype="int64", graph=False) if is_tensor else None


def _values_and_indices(m: Machine, call: Call, shape: Shape | None) -> Value:
    values = result_of(m, call, Derivation.OTHER, shape=shape)
    contents = Contents(whole=True, minimum=0, one_hot_axes=frozenset())
    indices = result_of(m, call, Derivation.OTHER, shape=shape, dtype="int64", graph=False, contents=contents)
    values.call = indices.call = call
    return Value(Kind.TUPLE, parents=(subject(call),), object=Container([values, indices]))


@array_op("max min topk sort")
def _extremes(m: Machine, call: Call) -> Value | None:
    source, second = subject(call), call.operand(1, *(("k",) if call.op == "topk" else ("dim", "axis", "other")))
    if call.op == "topk" and source.kind is Kind.UNKNOWN:
        source.kind = Kind.TENSOR  # nothing else has that method
    if kind_of_result(call) is not Kind.TENSOR:
        is_reduction = source.kind is Kind.ARRAY and call.op in ("max", "min")
        return result_of(m, call, Derivation.OTHER, shape=_reduced_shape(call)) if is_reduction else None
    if call.op == "sort":
        return _values_and_indices(m, call, source.shape)
    if call.op == "topk":
        return _values_and_indices(
            m, call, with_dim(source.shape, axis_of(call, 2, -1), second.dim if second else None)
        )
    if second is None:
        return result_of(m, call, Derivation.OTHER, shape=())
    if second.kind is Kind.INT:
        return _values_and_indices(m, call, _reduced_shape(call))
    return _binary(m, call) if second.kind is Kind.TENSOR else None


@array_property("tuple.values tuple.indices")
def _named_part(_: Machine, call: Call) -> Value | None:
    parts = call.receiver.object.items if call.receiver and isinstance(call.receiver.object, Container) else []
    return parts[call.op == "indices"].alias() if len(parts) == 2 else None


@array_op("matmul mm bmm dot imatmul")
def _matmul(m: Machine, call: Call) -> Value | None:
    left, right = subject(call), call.operand(1, "other", "mat2")
    if right is None or not (is_data(left) or is_data(right)):
        return None
    shape: Shape | None = None
    if left.shape and right.shape and differ(left.shape[-1], right.shape[-min(2, len(right.shape))]):
        note_misfit(call, left, right, "cannot multiply {} by {}")
    elif left.shape and right.shape and len(right.shape) > 1 and len(left.shape) > 1:
        batch = broadcast(left.shape[:-2], right.shape[:-2])
        shape = None if batch is None else (*batch, left.shape[-2], right.shape[-1])
    elif left.shape and right.rank == 1:
        shape = left.shape[:-1]
    in_torch = kind_of_result(call, [right]) is Kind.TENSOR
    # torch refuses mixed dtypes here. The one that has a graph is what a repair will keep.
    trained = next((side.dtype for side in (left, right) if side.graph), None)
    dtype = trained or promote(m, [left, right], in_torch=in_torch)
    return result_of(m, call, Derivation.OTHER, right, shape=shape, dtype=dtype)
