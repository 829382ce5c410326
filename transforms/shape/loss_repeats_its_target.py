"""## Why it matters

`MSELoss` and its kin broadcast. If the model gives several rows for a batch of one, such as one for each time step,
each of them is trained towards the one target, with only a warning.

## Example

```python
steps, _ = self.rnn(sequence)        # (1, 6, 12): the last state was meant
loss = F.mse_loss(self.head(steps.squeeze(0)), target)  # (6, 2) against (1, 2)
```

Only the author knows which row is meant, so this is explained.

## When it holds back

- It needs a run.
- The target is no part of a batch, as when all rows are pulled towards one centre.
"""

from collections.abc import Iterator

from codemods.facts.operations import is_batch_part
from codemods.facts.tables.layer_table import PAIRED_LOSSES, STRICT_LOSSES
from codemods.rules import Finding, Program, Stakes, loss_calls, rule, same_rows, shape_of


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
