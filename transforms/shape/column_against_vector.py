"""## Why it matters

A model with one output gives (N, 1), and targets are usually (N,). The BCE losses refuse that. `MSELoss`, `L1Loss`,
a subtraction and a comparison broadcast it to (N, N): every prediction meets every target, the model learns their mean,
and an accuracy means nothing. Where the script ran, the fix is unsafe, since its results change.

## Example

```diff
-loss = mse(model(features), prices)
+loss = mse(model(features).squeeze(1), prices)
```

The same goes for a column of labels in `scores[torch.arange(n), labels]` or in a confusion matrix, and for masks,
(N, 1, H, W) against (N, H, W). Wherever the same two meet again, as in a Dice overlap or an
IoU, they are lined up too. If such a step sums along given dims, the masks gain the dim instead. Their sums for each
sample, (N, 1) and (N,), are lined up where they are added or divided.

## When it holds back

Outside a loss, all pairs may be what is wanted. A difference, product or comparison is reported only if it is between
a model's output and data, its dim was not added on the spot, and its result goes nowhere but into a total.
A loss with `reduction="none"` is left alone if its result is weighted by a table of pairs, or searched along an axis.
What a model makes from fresh noise or a grid pairs up with no batch of a loader.
With a run, so is any sum or product of a model's output that is only averaged into the loss.
"""

from collections.abc import Iterator
from dataclasses import replace

from codemods.facts.queries.layouts import comes_from_model, step_name
from codemods.rules import Finding, Program, Release, Stakes, line_of, loss_calls, rule, shape_of

from ._squeezing import squeezes


@rule
def column_against_vector(program: Program) -> Iterator[Finding]:
    """An (N, 1) column meets an (N,) vector, which fails or silently broadcasts to (N, N)."""
    for remedy, spare in squeezes(program):
        if spare.is_class_target:
            continue
        place = remedy.values[0]
        outcome = "refuses" if spare.crashes else "silently broadcasts to all pairs"
        message = (
            f"{spare.value} is {shape_of(spare.value)} and {spare.other} is {shape_of(spare.other)}, "
            f"which {spare.call} ({line_of(spare.call, place)}) {outcome}{remedy.why_not}"
        )
        # Once the crash is mended, nothing would show that these two belong together.
        crash = spare.call if spare.crashes else spare.after_crash
        fix = remedy.fix(is_safe=crash is not None)
        fix = replace(fix, prevents_a_broadcast=True) if fix and spare.after_crash else fix
        is_loss = any(loss.call is spare.call for loss in loss_calls(program))
        may_rank_pairs = comes_from_model(spare.value) and comes_from_model(spare.other)
        stakes = Stakes.SPOILS_TRAINING if is_loss and not may_rank_pairs else Stakes.MAY_BE_MEANT
        # `BCELoss` once only warned, and paired the numbers up.
        since = Release("torch", "1.6") if step_name(spare.call) in ("BCELoss", "binary_cross_entropy") else None
        wrong = None if crash or is_loss else spare.call.result
        yield Finding(place, message, fix, crash=crash, stakes=stakes, misreports=wrong, since=since)
