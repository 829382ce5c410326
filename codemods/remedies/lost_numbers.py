"""Numbers that a cast would lose, or that are lost before it, so that it would only hide the fault."""

from __future__ import annotations

import ast

from ..facts.library.dtypes import FLOATS
from ..facts.model.objects import contained_in
from ..facts.model.slices import same_numbers
from ..facts.model.trace import Call
from ..facts.model.values import NUMBERS, Derivation, Kind, Value
from ..facts.queries.contents import contents_of, is_binary, keeps_numbers
from ..facts.queries.failures import last_seen
from ..facts.queries.layouts import data_of
from ..facts.queries.phrases import line_of
from .copies import writes_before

_KEEP_WHAT_IS_LOST = ("where", "add", "sub", "mul")
_WHOLE_UP_TO = {"bfloat16": 256, "float16": 2048}
EXACT_UP_TO = 1 << 24  # float32 has every whole number up to here
_TINY_STEP = 1e-6  # under ten of float32's steps near 1
_MAY_OVERFLOW = frozenset("add sub mul pow neg square subtract multiply iadd isub imul ipow".split())


def why_a_cast_loses(value: Value, old: str, new: str) -> str | None:
    if new not in FLOATS:
        rounded = _may_have_rounded(value, _WHOLE_UP_TO[old]) if old in _WHOLE_UP_TO else None
        why = f"{old} rounds numbers above {_WHOLE_UP_TO.get(old)}, so leave {rounded} as integers"
        return why if rounded else None
    if old in FLOATS:
        return "float32 would round away the tiny step that is added to it" if _has_tiny_step(value) else None
    if write := next(filter(_writes_fractions, writes_before(value)), None):
        return f"the fractions written at {line_of(write, value)} are already lost, so make it float before that"
    if cut := _earlier_truncation(value):
        return f"its fractions are already cut off at {line_of(cut, value)}, so make it float there"
    if _is_too_close_for_float32(value):
        return "float32 cannot tell numbers this large apart, so subtract their least first"
    if step := wrapping_step(value):
        return f"{step} is worked out in {step.dtype}, which wraps around, so cast its operands"
    return None


def _writes_fractions(write: Call) -> bool:
    """`labels[:16] = 0.9`, which a tensor of integers cuts down to 0 without a word."""
    if write.op not in ("setitem", "fill_", "masked_fill_", "index_fill_", "scatter_", "copy_"):
        return False
    target, written = write.inputs[0], write.inputs[-1]
    if target.dtype in (*FLOATS, None) or (written.kind is not Kind.FLOAT and written.dtype not in FLOATS):
        return False
    if written.kind is Kind.FLOAT:
        return not written.is_constant or written.constant % 1 != 0
    # Bytes are how images are kept, so there it is meant.
    return target.dtype != "uint8" and not contents_of(written).whole


def _is_too_close_for_float32(value: Value) -> bool:
    """As timestamps are: fewer than 256 floats lie between the least and the greatest."""
    same = [one.contents for one in same_numbers.upstream(value) if one.dtype == value.dtype]
    known = filter(None, [*same, last_seen(value).contents])
    spans = ((one.minimum, one.maximum) for one in known if one.minimum is not None and one.maximum is not None)
    return any(low > EXACT_UP_TO and 0 < high - low < 256 * high / EXACT_UP_TO for low, high in spans)


def _may_have_rounded(value: Value, limit: int) -> Value | None:
    """The integers that it was cast from, unless they are known to be small."""
    integers = next((one for one in same_numbers.upstream(value) if one.dtype in ("int32", "int64")), None)
    highest = contents_of(integers).maximum if integers else None
    return None if highest is not None and highest <= limit else integers


def inversion_behind(mask: Value) -> Value | None:
    """The `~` that has left these bytes with no zeros."""

    def keeps_high_bits(step: Value) -> bool:
        # `first & ~second` is right: `first` has only its lowest bit.
        is_and = step.call is not None and step.call.op in ("and_", "iand", "bitwise_and")
        return step.dtype == "uint8" and (not is_and or all(map(inversion_behind, step.parents)))

    steps = (one for one in mask.upstream(keeps_high_bits) if one.call and one.call.op in ("invert", "bitwise_not"))
    return next((one.written for one in steps if one.call and one.call.operands[0].dtype == "uint8"), None)


def wrapping_step(value: Value) -> Value | None:
    """The first arithmetic on bytes, on the way to `value`, whose result may not have fitted."""
    steps = value.upstream(lambda one: keeps_numbers(one) or one.derivation is Derivation.MATH)
    wrapping = [
        one
        for one in steps
        if one.call and (_is_short_product(one) or (one.dtype in ("uint8", "int8") and _may_wrap(one.call)))
    ]
    return wrapping[-1].written if wrapping else inversion_behind(value)


def _is_short_product(value: Value) -> bool:
    """Audio samples are int16, and their squares are not."""
    call = value.call
    if call is None or value.dtype != "int16":
        return False
    return call.op in ("pow", "square") or (call.op == "mul" and all(one.dtype == "int16" for one in call.operands))


def _may_wrap(call: Call) -> bool:
    op, operands = call.op.removesuffix("_"), call.operands[:2]
    if op not in _MAY_OVERFLOW:
        return False
    if op.endswith(("sub", "subtract", "neg")):
        # `1 - mask` and `255 - image` turn the range over.
        first = operands[0]
        return len(operands) < 2 or not (first.integer in (1, 255) or _is_shift(call))
    masks = [is_binary(one) for one in operands if one.kind not in NUMBERS]
    return not (any(masks) if "mul" in op else all(masks))


def _is_shift(subtraction: Call) -> bool:
    """`labels - 1`, where no label is below 1."""
    first, second = subtraction.operands[:2]
    lowest = first.contents.minimum if first.contents else None
    return lowest is not None and second.integer is not None and 0 <= second.integer <= lowest


def _earlier_truncation(value: Value) -> Call | None:
    """The cast, constructor or division that made integers of numbers with fractions."""

    def is_passed_on(one: Value) -> bool:
        return one.dtype not in FLOATS and (
            keeps_numbers(one) or (one.call is not None and one.call.op in _KEEP_WHAT_IS_LOST)
        )

    integers = (one for one in value.upstream(is_passed_on) if one.dtype not in (*FLOATS, "bool"))
    return next((one.call for one in integers if one.call and _truncates(one.call, one, value)), None)


def _truncates(call: Call, made: Value, left: Value) -> bool:
    if "dtype" in call.keywords and _may_be_all_fractions(data_of(call), left):
        return True  # Of Python's own numbers a run shows only what is left of them.
    if made.dtype is None:
        return False
    if call.op in ("floordiv", "ifloordiv"):
        return made.dtype == "uint8" and call.operands[-1].constant in (255, 256)
    if call.op in ("new_full", "full_like", "new_tensor"):
        given = call.operand(1 + (call.op == "new_full"), "fill_value", "data")
        floats = (one for one in contained_in(*filter(None, [given])) if one.kind is Kind.FLOAT or _is_a_quotient(one))
        return any(not one.is_constant or not one.constant.is_integer() for one in floats)
    return keeps_numbers(made) and any(one.dtype in FLOATS and contents_of(one).whole is False for one in made.parents)


def _is_a_quotient(value: Value) -> bool:
    return isinstance(value.node, ast.BinOp) and isinstance(value.node.op, ast.Div)


def _may_be_all_fractions(given: Value, left: Value) -> bool:
    is_zero = left.is_all_zero
    return is_zero and given.kind in (Kind.FLOAT, Kind.UNKNOWN) and not given.is_constant


def _has_tiny_step(value: Value) -> bool:
    """As in a finite difference, `x + 1e-7`."""
    sums = (one.call for one in same_numbers.upstream(value) if one.call and one.call.op in ("add", "sub"))
    steps = (term.constant for call in sums for term in call.operands if term.kind is Kind.FLOAT and term.is_constant)
    return any(0 < abs(step) <= _TINY_STEP for step in steps)
