"""## Why it matters

`CrossEntropyLoss` and `NLLLoss` read dim 1 as the classes. A sequence model gives (N, T, C), so against targets of
(N, T) they raise "Expected target size [N, C], got [N, T]".

## Example

```diff
-loss = criterion(logits, next_tokens)
+loss = criterion(logits.transpose(1, 2), next_tokens)
```

## When it holds back

- Where T equals C the loss runs. If the scores come from a `Linear` layer, that is explained.
- A softmax over dim 1 on the way, or in an evaluation, would still be over the steps, so that is explained too.
"""

from collections.abc import Iterator

from codemods.facts.model.sizes import alike, could_match, typical, without
from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.classes import output_layer
from codemods.facts.queries.layouts import axis_asked, data_of, shaped_by, softmax_off_last_axis, step_name
from codemods.remedies.reshaping import channels_first
from codemods.rules import (
    HOLE,
    Call,
    Derivation,
    Finding,
    Fix,
    LossCall,
    Program,
    Value,
    Wrap,
    line_of,
    loss_calls,
    rule,
    shape_of,
)

from ._batch_dims import batch_axis


@rule
def class_dim_last(program: Program) -> Iterator[Finding]:
    """Scores have their classes in the last dim, where the loss reads them from dim 1."""
    for loss in loss_calls(program, CLASS_INDEX_LOSSES):
        scores, shape, targets = loss.input, loss.input.shape or (), loss.target.shape or ()
        if len(shape) < 3 or typical(shape[-1]) == 1 or not could_match(shape[:-1], targets):
            continue
        message = f"{scores} is {shape_of(scores)}, with the classes last, but {loss.call} reads them from dim 1"
        if could_match(without(shape, 1), targets) and loss.call.failure is None:
            if alike(shape[1], shape[-1]) and step_name(shaped_by(scores)) == "Linear":
                yield Finding(scores, f"{message}; the sizes coincide, so check which dim holds the classes")
        elif softmax := _softmax_over_steps(program, scores):
            advice = f"transpose them, and make {softmax} ({line_of(softmax, scores)}) work on the last dim"
            yield Finding(scores, f"{message}; {advice}", crash=loss.call)
        elif not could_match(without(shape, 1), targets) or _varies_with_targets(loss):
            edit = Wrap(scores.source, scores.node, f"{HOLE}.{channels_first(len(shape), 1)}")
            yield Finding(scores, message, Fix.safe(edit) if _always_so(program, loss) else None, crash=loss.call)


def _softmax_over_steps(program: Program, scores: Value) -> Call | None:
    """One on the way to these scores, or on another output of the same layer."""
    layer = output_layer(scores)
    others = (call.result for call in program.ops("softmax", "log_softmax") if call.result.rank == scores.rank)
    twins = (one for one in others if layer is not None and output_layer(one) is layer)
    totals = (call for call in program.ops("logsumexp") if layer is not None and output_layer(data_of(call)) is layer)
    over_steps = (call for call in totals if data_of(call).rank == scores.rank and axis_asked(call) == 1)
    return next(filter(None, (*map(softmax_off_last_axis, (scores, *twins)), *over_steps)), None)


def _varies_with_targets(loss: LossCall) -> bool:
    """Whether the shapes at the failure show it, where lengths differ from batch to batch."""
    shapes = [value.seen[-1].shape or () for value in (loss.input, loss.target) if value.seen]
    return len(shapes) == 2 and shapes[0][:-1] == shapes[1] != without(shapes[0], 1)


def _always_so(program: Program, loss: LossCall) -> bool:
    """Whether every call that reaches this loss gives it such scores, in the targets' order."""
    axes = {batch_axis(loss.input), batch_axis(loss.target)} - {None}
    contexts = (twin.shape for twin in program.values_at(loss.input.node) if twin.shape is not None)
    is_alike = all(
        len(shape) == loss.input.rank and could_match(shape[-1:], (loss.input.shape or ())[-1:]) for shape in contexts
    )
    return is_alike and len(axes) < 2 and loss.input.derivation is not Derivation.SPREAD
