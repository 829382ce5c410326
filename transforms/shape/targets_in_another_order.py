"""## Why it matters

Scores of (time, batch, classes) and targets of (batch, time) flatten to the same number of rows, so no loss complains.
But the rows are in different orders, and each score is trained on another position's target.

## Example

```diff
 scores = head(states)       # (time, batch, classes)
-loss = criterion(scores.view(-1, classes), tags.view(-1))
+loss = criterion(scores.view(-1, classes), tags.transpose(0, 1).flatten())
```

The fix is unsafe, since it changes the training, and the slip may be in the model's layout.

## When it holds back

- The two sizes must be known, and differ from each other and from 1.
- Either side has its dims from an earlier `view`, which may have left the rows in their first order.
"""

from collections.abc import Iterator

from codemods.facts.model.sizes import alike, typical, unlike
from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.layouts import RESHAPES, data_of, shaped_by, step_name
from codemods.facts.tables.layer_table import PAIRED_LOSSES
from codemods.remedies.reshaping import as_method_call
from codemods.rules import Call, Finding, Fix, Kind, Program, Value, line_of, loss_calls, rule, shape_of


@rule
def targets_in_another_order(program: Program) -> Iterator[Finding]:
    """A loss gets scores and targets that were flattened with their first two dims the other way round."""
    for loss in loss_calls(program, (*CLASS_INDEX_LOSSES, *PAIRED_LOSSES)):
        scores, targets = _flattening_of(loss.input), _flattening_of(loss.target)
        if scores is None or targets is None or not _are_transposed(data_of(scores), data_of(targets)):
            continue
        given = data_of(targets)
        message = (
            f"{given} is flattened from {shape_of(given)}, but the scores ({line_of(scores, targets)}) from "
            f"{shape_of(data_of(scores))}, so {loss.call} pairs each with another position's target"
        )
        is_plain = (
            given.kind is Kind.TENSOR and given.rank == 2 and targets.result.rank == 1 and targets.op != "forward"
        )
        twins = (data_of(twin) for twin in program.ops(targets.op) if twin.node is targets.node)
        suits_each_call = all(_are_transposed(data_of(scores), twin) for twin in twins)
        edit = as_method_call(targets, "transpose(0, 1).flatten()") if is_plain and suits_each_call else None
        yield Finding(targets, message, Fix.unsafe(edit) if edit else None, explains_the_run=True)


def _flattening_of(rows: Value) -> Call | None:
    """The call that merged two dims into its rows."""
    maker = shaped_by(rows)
    while maker is not None and step_name(maker) == "Linear":
        maker = shaped_by(data_of(maker))
    if maker is None or step_name(maker) not in RESHAPES or step_name(shaped_by(data_of(maker))) in RESHAPES:
        return None
    old, new = data_of(maker).shape or (), maker.result.shape or ()
    return maker if len(old) >= 2 and 0 < len(new) < len(old) and not alike(old[0], new[0]) else None


def _are_transposed(one: Value, other: Value) -> bool:
    (first, second, *_), (others_first, others_second, *_) = one.shape or (1, 1), other.shape or (1, 1)
    is_swap = alike(first, others_second) and alike(second, others_first) and unlike(first, second)
    return is_swap and 1 not in (typical(first), typical(second))
