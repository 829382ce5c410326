"""## Why it matters

`MSELoss` and its kin broadcast. If the model gives several rows for a batch of one, such as one for each time step,
each of them is trained towards the one target, with only a warning.

## Example

```python
steps, _ = self.rnn(sequence)        # (1, 6, 12): the last state was meant
loss = F.mse_loss(self.head(steps.squeeze(0)), target)  # (6, 2) against (1, 2)
```

So it is where a recurrent layer's score for each step meets a column of targets, in a loss or a difference.
Only the author knows which row is meant, so this is explained.

## When it holds back

- It needs a run.
- The target is no part of a batch, as when all rows are pulled towards one centre.
"""

from collections.abc import Iterator

from codemods.facts.model.sizes import alike, unlike
from codemods.facts.operations import is_batch_part
from codemods.facts.queries.layouts import shaped_by, step_name
from codemods.facts.tables.layer_table import PAIRED_LOSSES, RECURRENT, STRICT_LOSSES
from codemods.facts.training.updates import learned_from
from codemods.rules import (
    Finding,
    Program,
    Stakes,
    exact_items,
    gradient_flow,
    layer_calls,
    loss_calls,
    rule,
    same_rows,
    shape_of,
)


@rule
def loss_repeats_its_target(program: Program) -> Iterator[Finding]:
    """A loss compares several rows of output with the one row of a batch's targets."""
    for loss in loss_calls(program, PAIRED_LOSSES) if program.run else ():
        outputs, targets = ([seen.shape for seen in side.seen if seen.shape] for side in (loss.input, loss.target))
        if loss.name in STRICT_LOSSES or not outputs or not targets or loss.input.rank != loss.target.rank:
            continue
        is_repeated = all(shape[0] == 1 for shape in targets) and all(shape[0] != 1 for shape in outputs)
        if is_repeated and any(map(is_batch_part, same_rows.upstream(loss.target))):
            message = (
                f"{loss.input} is {shape_of(loss.input)} and {loss.target} is {shape_of(loss.target)}, so {loss.call} "
                "trains every row towards the same target; pick or pool the rows"
            )
            yield Finding(loss.call, message, stakes=Stakes.SPOILS_TRAINING)
    yield from _steps_against_one_target(program)


def _steps_against_one_target(program: Program) -> Iterator[Finding]:
    """A score for each step of a recurrent layer, (batch, steps), against a column of targets."""
    layers = [used for used in layer_calls(program, RECURRENT) if used.layer.setting("batch_first") and used.input.seen]
    losses = (loss.call for loss in loss_calls(program, PAIRED_LOSSES) if loss.name not in STRICT_LOSSES)
    for call in (*losses, *program.ops("sub")) if layers else ():
        if len(call.operands) < 2 or call not in learned_from(program):
            continue
        target, scores = sorted(call.operands[:2], key=lambda side: bool(side.graph))
        if (scores.rank, target.rank) != (2, 2) or not any(map(is_batch_part, same_rows.upstream(target))):
            continue
        steps, columns = (scores.shape or ())[1], (target.shape or ())[1]
        sources = set(gradient_flow.upstream(scores))
        outputs = (part for used in layers for part in (exact_items(used.call.result) or ())[:1] if part in sources)
        is_by_step = any(alike(steps, (part.shape or (None, None))[1]) for part in outputs)
        if columns == 1 and unlike(steps, 1) and is_by_step and step_name(shaped_by(scores)) == "squeeze":
            message = (
                f"{scores} is {shape_of(scores)}, one for each step, and {target} is {shape_of(target)}, so {call} "
                "trains every step towards the same target; pick the last, or pool them"
            )
            yield Finding(call, message, stakes=Stakes.SPOILS_TRAINING)
