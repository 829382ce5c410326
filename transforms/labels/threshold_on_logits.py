"""## Why it matters

`BCEWithLogitsLoss` trains raw scores, whose classes part at 0. Held against 0.5 as if they were probabilities, they
miss the positives below a probability of 0.62. Rounded, they are any whole number, and equal few labels.

## Example

```diff
 loss = F.binary_cross_entropy_with_logits(scores, labels)
-hits = (scores > 0.5) == labels
+hits = (scores.sigmoid() > 0.5) == labels
```

The fix is unsafe, since it changes the metric.

## When it holds back

- The scores must come straight from a layer whose output that loss takes as it is.
- Any other threshold may have been tuned.
- The same line is also given other numbers, or a numpy array: that is reported and not fixed.
"""

from collections.abc import Iterator

from codemods.facts.library.arrays import subject
from codemods.facts.queries.contexts import in_every_context
from codemods.facts.queries.layouts import step_name
from codemods.remedies.copies import writes_before
from codemods.rules import (
    HOLE,
    Call,
    Finding,
    Fix,
    Instance,
    Kind,
    Program,
    Stakes,
    Value,
    Wrap,
    instance_of,
    line_of,
    loss_calls,
    rule,
)

from ._activations import SAME_SCORES, SCORING_LAYERS


@rule
def threshold_on_logits(program: Program) -> Iterator[Finding]:
    """Raw scores are rounded, or held against 0.5, as if they were probabilities."""
    losses = {_head(loss.input): loss for loss in loss_calls(program, ["binary_cross_entropy_with_logits"])}
    losses.pop(None, None)
    for call in filter(_parts_at_a_half, program.ops("gt", "ge", "lt", "le", "round") if losses else ()):
        scores = subject(call)
        head = _head(scores)
        if head not in losses or not scores.is_written or writes_before(scores):
            continue
        loss = losses[head].call
        message = f"{scores} holds raw scores, which {loss} ({line_of(loss, call)}) parts at 0 and not at 0.5"
        twins = in_every_context(program, scores)
        can_fix = twins is not None and all(one.kind is Kind.TENSOR and _head(one) in losses for one in twins)
        fix = Fix.unsafe(Wrap(scores.source, scores.node, f"{HOLE}.sigmoid()")) if can_fix else None
        yield Finding(scores, message, fix, stakes=Stakes.SPARES_TRAINING, misreports=call.result)


def _parts_at_a_half(call: Call) -> bool:
    if call.op == "round":
        return len(call.operands) == 1 and not call.keywords
    return [operand.constant for operand in call.operands[1:]] == [0.5]


def _head(scores: Value) -> Instance | None:
    """The one layer with weights that gave these very numbers."""
    makers = [origin.call for origin in scores.origins(SAME_SCORES)]
    layers = {instance_of(call.receiver) if call and step_name(call) in SCORING_LAYERS else None for call in makers}
    return layers.pop() if len(layers) == 1 else None
