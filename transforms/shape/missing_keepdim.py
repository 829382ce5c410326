"""## Why it matters

A sum, a norm or a maximum along a dim drops that dim. Broadcasting lines shapes up from the right, so the result then
meets the wrong dim of the tensor that it came from. That raises, or if the sizes happen to agree, scales each row by
the numbers of the others. Before torch 0.2 the dim was kept.

## Example

```diff
-unit = features / features.norm(2, 1).expand_as(features)
+unit = features / features.norm(2, 1, keepdim=True).expand_as(features)
```

The fix is safe only for a crash in `expand_as`. Elsewhere another dim may have been meant.

## When it holds back

- A mean, a spread or a bound of a table's rows is explained outside a model: its columns are as likely.
- With no known shape, only `expand_as` is reported.
- Where the sizes agree, the tensor must be a batch of features. A product of two batches may be symmetric.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from codemods.facts.library.arrays import is_data
from codemods.facts.model.sizes import typical
from codemods.facts.operations import method_of
from codemods.facts.queries.layouts import data_of, keeps_shape, shaped_by, step_name
from codemods.facts.queries.violations import is_proved
from codemods.rules import (
    HOLE,
    Call,
    Derivation,
    Edit,
    Finding,
    Fix,
    Kind,
    Program,
    SetKeyword,
    Value,
    Wrap,
    line_of,
    ops,
    readers,
    rule,
    shape_of,
)

from ._batch_dims import batch_axis
from ._misfits import has_many_rows

_TOTALS = ("sum", "norm", "logsumexp")
_STATISTICS = ("mean", "std", "var", "max", "min", "amax", "amin")
_OF_PAIRS = {*ops.PRODUCTS, "cdist", "einsum", "cosine_similarity"} - {"linear"}
_MEETINGS = ("sub", "isub", "truediv", "itruediv", "div", "div_", "expand_as")


class _Misaligned(NamedTuple):
    call: Call
    whole: Value
    part: Value
    reduction: Call
    axis: int


@rule
def missing_keepdim(program: Program) -> Iterator[Finding]:
    """A tensor is divided or shifted by its own sum, norm or mean, which has lost the dim that lines them up."""
    for one in filter(None, map(_misaligned, program.ops(*_MEETINGS))):
        call, reduction = one.call, one.reduction
        crashes = _crashes(one)
        if not crashes and not _is_batch_of_features(one):
            continue
        outcome = "does not line up with" if crashes else "is broadcast along the wrong dim of"
        message = (
            f"{reduction} ({line_of(reduction, call)}) drops dim {one.axis}, so {one.part} is {shape_of(one.part)} and "
            f"{outcome} {one.whole}, which is {shape_of(one.whole)}"
        )
        may_be_columns = one.whole.rank == 2 and reduction.op in _STATISTICS and not method_of(call.frame, Kind.MODULE)
        edit = None if may_be_columns and call.op != "expand_as" else _keeping_the_dim(program, one)
        if edit is None:
            message += "; keep that dim, or reduce along dim 0 for one number for each column"
        fix = Fix((edit,), is_safe=crashes and call.op == "expand_as") if edit else None
        yield Finding(call, message, fix, crash=call if crashes else None)
    yield from filter(None, map(_expanded_to_any_shape, program.ops("expand_as")))


def _expanded_to_any_shape(call: Call) -> Finding | None:
    """`x.norm(2, 1).expand_as(x)` is out of line whatever the shape of `x` is."""
    part, whole = call.receiver, call.argument(0, "other")
    if part is None or whole is None or whole.rank is not None:
        return None
    reduction = _reduction_behind(part)
    if reduction is None or not isinstance(reduction.node, ast.Call) or reduction.unplaced:
        return None
    position = _dim_position(reduction)
    dim = reduction.operand(position, "dim")
    if dim is None or (dim.integer or 0) < 1 or reduction.operand(position + 1, "keepdim") is not None:
        return None
    if set(whole.origins()).isdisjoint(data_of(reduction).upstream(keeps_shape)):
        return None
    where = line_of(reduction, call)
    message = f"{reduction} ({where}) drops dim {dim.integer}, so {part} does not line up with {whole}"
    others = set(readers(reduction.result.downstream(keeps_shape))) - {one.call for one in part.upstream(keeps_shape)}
    fix = Fix.safe(SetKeyword(reduction.source, reduction.node, "keepdim", "True")) if others <= {call} else None
    return Finding(call, message, fix, crash=call)


def _misaligned(call: Call) -> _Misaligned | None:
    if len(call.operands) != 2 or not all(map(is_data, call.operands)):
        return None
    whole, part = call.operands[::-1] if call.op == "expand_as" else call.operands
    reduction = _reduction_behind(part)
    if reduction is None or not whole.shape or part.rank != len(whole.shape) - 1 or not part.rank:
        return None
    given = data_of(reduction)
    dim = reduction.operand(_dim_position(reduction), "dim", "axis")
    if dim is None or dim.integer is None or given.rank != whole.rank or not has_many_rows(whole):
        return None
    axis = dim.integer % len(whole.shape)
    is_its_own = any(map(is_data, set(whole.upstream(keeps_shape)) & set(given.upstream(keeps_shape))))
    return _Misaligned(call, whole, part, reduction, axis) if axis and is_its_own else None


def _reduction_behind(part: Value) -> Call | None:
    maker = shaped_by(part)
    return maker if maker is not None and maker.body is None and maker.op in (*_TOTALS, *_STATISTICS) else None


def _crashes(one: _Misaligned) -> bool:
    if one.call.failure is not None or one.call.violation is not None:
        return one.call.violation is None or is_proved(one.call.violation)
    pairs = zip(map(typical, (one.whole.shape or ())[1:]), map(typical, one.part.shape or ()), strict=True)
    return any(ours and theirs and ours != theirs != 1 != ours for ours, theirs in pairs)


def _is_batch_of_features(one: _Misaligned) -> bool:
    is_of_pairs = step_name(shaped_by(one.whole)) in _OF_PAIRS
    return batch_axis(one.whole) == 0 and isinstance((one.whole.shape or ())[one.axis], int) and not is_of_pairs


def _keeping_the_dim(program: Program, one: _Misaligned) -> Edit | None:
    reduction, part = one.reduction, one.part
    if not part.is_written or any(twin.rank != part.rank for twin in program.values_at(part.node)):
        return None
    is_tensor = one.whole.kind is Kind.TENSOR
    is_by_position = len(reduction.operands) > _dim_position(reduction) + 1
    steps = (
        step for step in part.upstream(keeps_shape) if step.derivation is Derivation.MATH and step.rank == part.rank
    )
    is_alone = not any(sum(parent.rank != 0 and is_data(parent) for parent in step.parents) > 1 for step in steps)
    is_near = reduction.statement is one.call.statement
    if is_near and is_alone and isinstance(reduction.node, ast.Call) and not is_by_position:
        return SetKeyword(reduction.source, reduction.node, "keepdim" if is_tensor else "keepdims", "True")
    added = f".unsqueeze({one.axis})" if is_tensor else f"[{':, ' * one.axis}None]"
    return Wrap(part.source, part.node, f"{HOLE}{added}")


def _dim_position(reduction: Call) -> int:
    return 2 if reduction.op == "norm" else 1
