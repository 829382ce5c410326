"""## Why it matters

`view` and `reshape` keep the numbers in their order, and only draw new lines between them. Used to swap two dims, they
deal each sample's numbers out among the others.

## Example

```diff
-steps_first = batch.view(length, size, width)       # batch is (size, length, width)
+steps_first = batch.transpose(0, 1)
```

The last state of a recurrent layer with several layers or directions has the batch second, so `h.view(batch, -1)`
does the same. It becomes `h.transpose(0, 1).flatten(1)`.

## When it holds back

- The sizes must be known, differ from each other and from 1, and be the old ones in another order.
- Neither the result nor a slice of it goes straight into a layer with weights, or it undoes an earlier view.
- A state that is later viewed back, for a decoder, is explained: both views need a transpose.
"""

from collections.abc import Iterator

from codemods.facts.model.sizes import Shape, alike, typical, unlike
from codemods.facts.queries.layouts import data_of, gathers_rows_of_second_dim, readers_of, shaped_by, step_name
from codemods.facts.tables.layer_table import CONVOLUTIONS, RECURRENT, WEIGHTED
from codemods.remedies.reshaping import as_method_call
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Kind,
    Program,
    Stakes,
    Value,
    influence,
    layer_calls,
    line_of,
    rule,
    shape_of,
)

from ._batch_dims import batch_axis
from ._regrouping import scrambling_view


@rule
def view_instead_of_permute(program: Program) -> Iterator[Finding]:
    """`view` or `reshape` is used to swap dims."""
    for call in program.ops("view", "reshape"):
        given = data_of(call)
        old, new = given.shape or (), call.result.shape or ()
        if _joins_rows_across_the_batch(given, new) and _goes_into_a_layer(call):
            message = f"`{call.op}` mixes the samples of {given}, {shape_of(given)}, whose batch is its second dim"
            if back := _view_back(call, old):
                yield Finding(call, f"{message}; transpose both here and at {line_of(back, call)}")
            else:
                edit = as_method_call(call, "transpose(0, 1).flatten(1)")
                yield Finding(call, message, Fix.unsafe(edit), stakes=Stakes.SPOILS_TRAINING)
        if (
            given.kind is not Kind.TENSOR
            or len(old) != 3
            or len(new) != 3
            or step_name(shaped_by(given)) in ("view", "reshape")
        ):
            continue
        stays = [at for at in range(3) if alike(old[at], new[at])]
        if len(stays) != 1:
            continue
        first, second = (at for at in range(3) if at not in stays)
        is_swap = alike(old[first], new[second]) and alike(old[second], new[first]) and unlike(old[first], old[second])
        if not is_swap or 1 in (typical(old[first]), typical(old[second])):
            continue
        if not _goes_into_a_layer(call):
            continue
        if any(scrambling_view(used) is call for used in layer_calls(program, CONVOLUTIONS)):
            continue  # `channels-last` reports it
        message = (
            f"`{call.op}` scrambles {given}, {shape_of(given)}, into {shape_of(call.result)}; `transpose` or `permute` "
            "swaps dims"
        )
        yield Finding(call, message, Fix.unsafe(as_method_call(call, f"transpose({first}, {second})")))


def _goes_into_a_layer(view: Call) -> bool:
    uses = [use for use, _ in readers_of(view.result)]
    parts = (use for use in uses if use.op == "getitem" and use.result.rank == view.result.rank)
    return any(step_name(use) in WEIGHTED for use in uses) or any(map(_goes_into_a_layer, parts))


def _view_back(view: Call, old: Shape) -> Call | None:
    """A later one that makes a decoder's state of it, and so mixes the samples the other way."""
    later = (one for one in influence.downstream(view.result) if one.rank == 3 and (one.shape or ())[:1] == old[:1])
    return next((one.call for one in later if one.call and one.call.op in ("view", "reshape")), None)


def _joins_rows_across_the_batch(given: Value, new: Shape) -> bool:
    """(steps, batch, width), or a recurrent layer's state, is made (batch, the rest)."""
    if not gathers_rows_of_second_dim(given.shape, new):
        return False
    axis = batch_axis(given)
    return axis == 1 or (axis != 0 and step_name(shaped_by(given)) in RECURRENT)
