"""## Why it matters

`view` cannot join dims that a transpose has put out of order in memory, or that a slice has left gaps in, and raises
"view size is not compatible". Element-wise results now keep the layout of their input, which broke the top-k accuracy
helper of many old scripts.

## Example

```diff
 hits = ranked.t().eq(target)
-top5 = hits[:5].view(-1).float().sum()
+top5 = hits[:5].reshape(-1).float().sum()
```

`reshape` gives the same numbers in the same order, and copies only when it must.

## When it holds back

- The view only splits dims, or joins dims that are still in order.
- The script asks `is_contiguous()` first, or catches the error.
- The text does not show the layout, and no run has failed there.
- It is explained where the other side of a loss, or a mask on its result, is flattened in the other order.
- So it is where the shape cuts across the old dims, as when attention's heads or an image's patches lack a transpose.
- The finding edits nothing where a write in place must pass between the view and its base: `reshape` would copy.
"""

import ast
from collections.abc import Iterator
from itertools import accumulate
from math import prod
from operator import mul

from codemods.facts.model.sizes import product, typical
from codemods.facts.model.values import walk
from codemods.facts.queries.contexts import programs_reading
from codemods.facts.queries.layouts import data_of, gathers_rows_of_second_dim, shaped_by
from codemods.remedies.copies import lost_write
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Kind,
    Program,
    Rename,
    Value,
    influence,
    line_of,
    readers,
    rule,
    suits_any_operand,
)

from ._strides import cannot_be_viewed
from ._version_tests import follows_test, is_fallback


@suits_any_operand
@rule
def view_of_non_contiguous(program: Program) -> Iterator[Finding]:
    """`.view` is called on a tensor whose layout in memory does not allow it."""
    for call in program.calls("Tensor.view", "Tensor.view_as"):
        tensor, shape, method = call.receiver, call.result.shape, getattr(call.node, "func", None)
        if tensor is None or not isinstance(method, ast.Attribute):
            continue
        is_certain = shape is not None and cannot_be_viewed(tensor, shape)
        if _failed_on_layout(call) or (
            is_certain and not follows_test(call, "is_contiguous") and not is_fallback(call.source, call.node)
        ):
            name = call.op.replace("view", "reshape")
            message = f"{tensor} is not contiguous, so `{call.op}` cannot join its dims"
            if write := _write_through(program, call):
                message += f"; `{name}` would copy it, and lose the write at {line_of(write, call)}"
                yield Finding(call, message, crash=call)
            elif other := _partner_in_the_other_order(call, tensor):
                message += f"; {other} ({line_of(other, call)}) has its rows in the other order"
                yield Finding(call, message, crash=call)
            elif _needs_a_transpose(tensor, call.result):
                message += "; the new shape has its sizes in another order, so transpose first, or it mixes them up"
                yield Finding(call, message, crash=call)
            else:
                yield Finding(call, f"{message}; `{name}` can", Fix.safe(Rename(call.source, method, name)), crash=call)


def _partner_in_the_other_order(view: Call, tensor: Value) -> Value | None:
    """What it meets row by row, in a loss or after it, if that joins (batch, steps) where this joins (steps, batch)."""
    own = [typical(size) for size in (tensor.shape or ())[:2]]
    if len(own) < 2 or None in own or own[0] == own[1]:
        return None
    rows = walk([view.result], lambda one: (later for later in influence.results(one) if later.rank in (1, None)))
    for other in (other for use in readers(rows) for other in use.operands if other.kind is Kind.TENSOR):
        joining = shaped_by(other)
        joined = data_of(joining).shape if joining and joining.op in ("view", "reshape", "flatten") else None
        if [typical(size) for size in (joined or ())[:2]] == own[::-1]:
            return other
    return None


def _needs_a_transpose(tensor: Value, result: Value) -> bool:
    """Whether the new dims cut across the old ones, or join two that are not side by side."""
    if gathers_rows_of_second_dim(tensor.shape, result.shape):
        return True
    old, new = ([typical(size) or 0 for size in (value.shape or ())[1:]] for value in (tensor, result))
    if len(new) == 1 and old[1:] and new[0] > 1 and new[0] in old[:-1] and new[0] not in accumulate(old[::-1], mul):
        return True  # (batch, classes, steps) to (batch * steps, classes)
    if not old or not new or 0 in (*old, *new) or prod(old) != prod(new):
        return False
    if sorted(old) == sorted(new) and [size for size in old if size > 1] != [size for size in new if size > 1]:
        return True
    if len(old) == 3 and old[0] not in (1, old[1]) and new == [old[1], old[0] * old[2]]:
        return True  # (batch, heads, steps, width) to (batch, steps, heads * width)
    return any(cut % other and other % cut for cut in accumulate(new, mul) for other in accumulate(old, mul))


def _write_through(program: Program, view: Call) -> Call | None:
    """The write that needs the result to share its base's memory, for any caller."""
    programs = programs_reading(program, view.source) or [program]
    twins = (call for one in programs for call in one.calls(view.name) if call.node is view.node)
    writes = (lost_write(call.receiver, [call.result], call.time) for call in twins if call.receiver)
    return next(filter(None, writes), None)


def _failed_on_layout(call: Call) -> bool:
    """A run raised here, though the number of elements fits."""
    failure = call.failure
    if failure is None or failure.operation != call.op or not failure.operands:
        return False
    seen = failure.operands[0].seen
    count = product(seen.shape or ())
    asked = product(size for size in call.result.shape or () if size is not None)
    fits = not (isinstance(count, int) and isinstance(asked, int)) or (asked != 0 and count % asked == 0)
    return seen.contiguous is False and fits and "invalid for input" not in failure.message
