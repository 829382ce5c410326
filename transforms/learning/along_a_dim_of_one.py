"""## Why it matters

A layer with one output leaves a dim of size 1. Along it, `argsort` gives only zeros, `sort` and `cumsum` change
nothing, and `normalize` keeps only the sign. Nothing raises, and the ranking or sum that was meant never happens.

## Example

```diff
 scores = model(candidates)  # (N, 1)
-best = scores.argsort(descending=True)[:20]
+best = scores.squeeze(1).argsort(descending=True)[:20]
```

There is no fix, since the text does not say which dim was meant.

## When it holds back

- The dim is not the one feature of a `Linear` or the one channel of a convolution, or an option sets their number.
- The same line also gets tensors of other sizes.
"""

from collections.abc import Iterator

from codemods.facts.model.objects import made_by
from codemods.facts.queries.contexts import in_every_context
from codemods.facts.queries.layouts import data_of, shaped_by, step_name
from codemods.facts.tables.layer_table import CONVOLUTIONS
from codemods.rules import Call, Finding, Program, Value, rule, shape_of

# Where each takes its dim, the default, and what it then does.
_STEPS = {
    "argsort": (1, -1, "gives only zeros"),
    "sort": (1, -1, "changes nothing"),
    "cumsum": (1, None, "changes nothing"),
    "cumprod": (1, None, "changes nothing"),
    "normalize": (2, 1, "keeps only the sign"),
    "cosine_similarity": (2, 1, "compares only the signs"),
}


@rule
def along_a_dim_of_one(program: Program) -> Iterator[Finding]:
    """A model's output is sorted, summed up or normalised along a dim of size 1."""
    for call in program.ops(*_STEPS):
        if call.body is not None or call.unplaced or call.name.startswith("sklearn."):
            continue
        data, axis = data_of(call), _axis_of(call)
        if axis is None or not data.is_written or not _is_a_single_output(data, axis):
            continue
        if (twins := in_every_context(program, data)) and all(_is_a_single_output(twin, axis) for twin in twins):
            message = f"{call} works along dim {axis} of {shape_of(data)}, which has size 1, so it {_STEPS[call.op][2]}"
            yield Finding(call, message)


def _axis_of(call: Call) -> int | None:
    position, default, _ = _STEPS[call.op]
    given = call.operand(position, "dim", "axis")
    return default if given is None else given.integer


def _is_a_single_output(value: Value, axis: int) -> bool:
    """Whether this axis holds the features or channels of a layer that is written with one."""
    made, rank = shaped_by(value), value.rank or 0
    if made is None or rank < 2 or (name := step_name(made)) not in ("Linear", *CONVOLUTIONS):
        return False
    setting, own_axis = ("out_features", -1) if name == "Linear" else ("out_channels", -1 - CONVOLUTIONS[name])
    layer = made_by(made.receiver) if made.receiver else None
    size = layer.argument(1, setting) if layer else None
    is_written_as_one = size is not None and all(getattr(one.expression, "value", 0) == 1 for one in size.origins())
    return is_written_as_one and axis in (own_axis, own_axis + rank)
