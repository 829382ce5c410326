"""## Why it matters

Comparisons once gave bytes, so `1 - mask` inverted a mask. They now give bools, which cannot be subtracted.

## Example

```diff
-scores = scores.masked_fill(1 - (tokens != PAD), -1e9)
+scores = scores.masked_fill(~(tokens != PAD), -1e9)
-rate = (1 - correct).mean()
+rate = (1 - correct.float()).mean()
```

The result stays a mask where it only selects, multiplies, is counted or is cast. For any other operation it becomes a
number: the sum of two bool tensors would be their union, and `diff` their exclusive or. In any other difference, such
as `labels - (scores > 0)`, it becomes a number. Numbers that are printed, saved or pick from a table of two stay whole.

## When it holds back

- The mask holds floats or integers, or is a NumPy array.
- The subtraction is behind a test of torch's version, or of the mask's dtype.
- Where it is a bool only for some callers, or is needed both ways, the finding edits nothing. Nor does it where
  the result goes to code that cannot be read, and nothing shows that it is meant as a mask.
- An index that does not have the shape of a mask may be a position, and is explained.
- So is a mask whose sum with another is compared with 2, which needs a repair too.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.dtypes import INTEGERS, dtype_of
from codemods.facts.model.sizes import Dim, unlike
from codemods.facts.model.values import SAME_NUMBERS
from codemods.remedies.readers import follows_into, is_only_shown
from codemods.rules import (
    HOLE,
    Call,
    Derivation,
    Edit,
    Finding,
    Fix,
    Kind,
    Program,
    Replace,
    Value,
    Wrap,
    contained_in,
    exact_items,
    line_of,
    ops,
    readers,
    rule,
    same_object,
    since,
)

from ._mask_sums import comparison_with_two, is_bool_tensor
from ._version_tests import follows_test, is_fallback

# The operand that is a mask.
_MASK_AT = {
    "where": 0,
    **dict.fromkeys("masked_fill masked_fill_ masked_select masked_scatter masked_scatter_ getitem setitem".split(), 1),
}
_LOGIC = set("and_ or_ xor invert iand ior ixor".split())
# These give the same for a mask as for its zeros and ones.
_EITHER_WAY = {*ops.METADATA, *ops.CASTS, *ops.MOVES, *ops.COMPARISONS} | set(
    "mul mul_ imul multiply truediv div sum cumsum any all nonzero argwhere count_nonzero logical_not logical_xor "
    "equal setattr".split()
)
_TAKE_INTEGERS = ops.RANKINGS | set("diff bincount unique one_hot gather index_select".split())
# These show whether a number is a bool, an integer or a float.
_WRITE_OUT = {"item", "tolist", "print", "format", "str", "repr", "save", "savetxt", "DataFrame", "Series"}
_KNOWN_CODE = (
    "str.",
    "pandas.",
    "torch.",
    "Tensor.",
    "operator.",
    "numpy.",
    "ndarray.",
    "builtins.",
    "sklearn.",
    "matplotlib.",
)
_KEEPS_BOOLS = SAME_NUMBERS - {Derivation.CAST}


@since("torch", "1.2")
@rule
def bool_mask_subtracted(program: Program) -> Iterator[Finding]:
    """A bool tensor is subtracted, as in `1 - mask`."""
    sites: dict[ast.BinOp, list[Call]] = {}
    for call in program.calls("operator.sub"):
        if isinstance(call.node, ast.BinOp):
            sites.setdefault(call.node, []).append(call)
    for node, calls in sites.items():
        failing = [call for call in calls if any(map(is_bool_tensor, call.args))]
        if (
            not failing
            or is_fallback(failing[0].source, node)
            or follows_test(failing[0], "dtype", "type", "is_floating_point")
        ):
            continue
        call = failing[0]
        sides = [side for side, value in enumerate(call.args) if is_bool_tensor(value)]
        is_settled = all(other in failing or other.args[sides[-1]].dtype is None for other in calls)
        if all(map(_inverts, failing)):
            edits = _inverted(node, failing, may_be_numbers=len(failing) < len(calls))
            message = f"{call.args[1]} is a bool tensor, which cannot be subtracted; `~` inverts it"
            if _is_in_doubt(list(_uses(call.result))):
                message += ", but if the result is a position, cast it with `.long()`"
            elif edits and isinstance(edits[0], Wrap):
                message += ", but here it is used as a number"
        else:
            edits = _as_numbers(node, failing, sides)
            message = f"{call.args[sides[0]]} is a bool tensor, but subtraction takes numbers"
        if total := _summed_as_bytes(call.args[sides[0]]):
            edits = None
            message += f"; {total} ({line_of(total, call)}) takes these for numbers too, so cast them first"
        yield Finding(call, message, Fix.safe(*edits) if edits and is_settled else None, crash=call)


def _summed_as_bytes(mask: Value) -> Call | None:
    """`first + second == 2`, which no longer holds anywhere: the sum of two bools is their union."""
    for made in filter(None, (origin.call for origin in mask.origins())):
        if made.op == "add" and all(map(is_bool_tensor, made.args)) and _counts_overlap(mask):
            return made
    return next(filter(comparison_with_two, readers(same_object.around(mask))), None)


def _counts_overlap(union: Value) -> bool:
    """`first + second - both` is meant to count the overlap twice before it takes it off."""
    return any(use.op == "sub" and all(map(is_bool_tensor, use.args)) for use in union.uses)


def _stays_bool(value: Value) -> bool:
    """Once the mask is inverted with `~`, its product with another mask is a mask too."""
    call = value.call
    if call is not None and call.op in ("mul", "imul") and value is call.result:
        return all(is_bool_tensor(one) or (one.call is not None and _inverts(one.call)) for one in _factors(call))
    return value.derivation in _KEEPS_BOOLS and (value.derivation is not Derivation.MOVE or not _casts(value))


def _casts(move: Value) -> bool:
    return move.dtype != move.parents[0].dtype


def _factors(product: Call) -> Iterator[Value]:
    for origin in (origin for operand in product.operands for origin in operand.origins()):
        yield from _factors(origin.call) if origin.call is not None and origin.call.op == "mul" else [origin]


def _uses(result: Value) -> Iterator[tuple[Call, Value]]:
    return ((use, value) for value in result.downstream(_stays_bool) for use in value.uses)


def _selects(uses: list[tuple[Call, Value]]) -> bool:
    return any(_needs_a_mask(use, value) for use, value in uses)


def _needs_a_mask(use: Call, value: Value) -> bool:
    if _may_be_a_position(use, value):
        return False
    if use.op in _LOGIC or any(given is value and "mask" in key for key, given in use.keywords.items()):
        return True
    if use.name.startswith("torch.nn.") and ("attention" in use.name.lower() or "Transformer" in use.name):
        return value is not use.argument(0)  # these take masks by position too, and would add numbers to their scores
    place = 1 if use.name == "Tensor.where" else _MASK_AT.get(use.op)
    mask = None if place is None else use.operand(place, "condition")
    return mask is not None and value in contained_in(mask)


def _may_be_a_position(use: Call, value: Value) -> bool:
    """Whether it is an index that does not have the shape of a mask, as in `tally[1 - hit]`."""
    if use.op not in ("getitem", "setitem") or value not in contained_in(use.args[1]):
        return False
    size = _size_indexed(use, value)
    return value.rank == 0 or (unlike(size, value.shape[0]) if value.shape else size == 2)


def _size_indexed(use: Call, index: Value) -> Dim:
    parts, shape = exact_items(use.args[1]) or [use.args[1]], use.args[0].shape or ()
    before = parts[: parts.index(index)] if index in parts else None
    if before is None or any(part.kind not in (Kind.INT, Kind.SLICE) and part.rank != 0 for part in before):
        return None
    return shape[len(before)] if len(before) < len(shape) else None


def _is_in_doubt(uses: list[tuple[Call, Value]]) -> bool:
    """Only into a table of two is it surely a position: old versions took any bytes for a mask."""
    return any(_may_be_a_position(use, value) and _size_indexed(use, value) != 2 for use, value in uses)


def _wants_integers(uses: list[Call]) -> bool:
    """The old result was bytes. It stays whole if anything shows it, or if no reader needs floats."""
    if any(use.op in _WRITE_OUT or (use.op in ("getitem", "setitem") and _has_tensor_index(use)) for use in uses):
        return True
    return bool(uses) and all(use.op in _TAKE_INTEGERS for use in uses)


def _has_tensor_index(use: Call) -> bool:
    return any(_may_be_a_position(use, index) for index in contained_in(use.args[1]) if index.kind is Kind.TENSOR)


def _suits_a_mask(use: Call, value: Value) -> bool:
    if _may_be_a_position(use, value):
        return False
    if _needs_a_mask(use, value) or _inverts(use):  # a second subtraction is repaired in its turn
        return True
    if use.op == "setitem":
        return use.args[0] is not value or use.args[2].constant in (0, 1) or is_bool_tensor(use.args[2])
    if ops.mutates(use.op) and use.operand(0) is value:
        return _stays_bool(use.result) and use.op == "imul"  # a mask cannot hold any other result
    return use.op in _EITHER_WAY or use.op == "getitem" or follows_into(use, value, _stays_bool)


def _as_numbers(node: ast.BinOp, calls: list[Call], sides: list[int]) -> list[Edit] | None:
    """`labels - (scores > 0)`. The mask takes whole numbers where the other side has them."""
    uses = [pair for call in calls for pair in _uses(call.result)]
    if _selects(uses) or _is_in_doubt(uses):
        return None
    others = [call.args[1 - sides[0]] for call in calls]
    is_whole = all(other.kind is Kind.TENSOR and other.dtype == "int64" for other in others) or (
        all(dtype_of(other) in ("bool", *INTEGERS) for other in others)
        and _wants_integers([use for use, value in uses if not _suits_a_mask(use, value)])
    )
    cast = "long" if is_whole else "float"
    return [Wrap(calls[0].source, (node.left, node.right)[side], f"{HOLE}.{cast}()") for side in sides]


def _inverted(node: ast.BinOp, calls: list[Call], *, may_be_numbers: bool) -> list[Edit] | None:
    source = calls[0].source
    uses = [pair for call in calls for pair in _uses(call.result)]
    selects = _selects(uses)
    others = [use for use, value in uses if not _suits_a_mask(use, value)]
    if selects:  # it is a mask, and may be printed as one
        others = [use for use in others if not any(is_only_shown(use, value) for one, value in uses if one is use)]
    counts = [use for use in others if use.name.startswith(_KNOWN_CODE)]
    if (selects and counts) or (others and not selects and not counts) or _is_in_doubt(uses):
        return None
    one = calls[0].args[0]
    if counts or (not selects and (may_be_numbers or (one.kind is not Kind.INT and one.dtype != "bool"))):
        is_whole = one.kind is Kind.INT and not may_be_numbers and _wants_integers(counts)
        cast = Wrap(source, node.right, f"{HOLE}.{'long' if is_whole else 'float'}()")
        return [cast, *[Replace(source, node.left, "1")] * (one.dtype == "bool")]
    return [Replace(source, node, node.right), Wrap(source, node.right, f"~{HOLE}")]


def _inverts(use: Call) -> bool:
    """`1 - mask`, or `ones_like(mask) - mask`."""
    if use.op != "sub" or len(use.args) != 2:
        return False
    one, mask = use.args
    makers = (origin.call for origin in one.origins())
    is_ones = (
        one.kind is Kind.TENSOR and all(call and call.op == "ones_like" for call in makers) and one.shape == mask.shape
    )
    return (one.kind in (Kind.INT, Kind.FLOAT) and one.constant == 1) or (is_ones and one.call is not None)
