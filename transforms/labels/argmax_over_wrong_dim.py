"""## Why it matters

A class loss takes the classes in dim 1. An `argmax` of the same scores over another dim picks a sample or a position,
and where the sizes happen to fit, the accuracy is wrong with no error. Over a single column it is always 0.

## Example

```diff
 loss = F.cross_entropy(scores, labels)      # scores is (N, classes, points)
-hits = scores.argmax(dim=-1) == labels
+hits = scores.argmax(dim=1) == labels
```

## When it holds back

The result must be compared. For a wrong dim, the scores must be those of a model that a class loss trains as they are.
A square of similarities may be read both ways.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.arrays import subject
from codemods.facts.queries.layouts import comes_from_model, shaped_by, step_name
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Kind,
    Program,
    Replace,
    Stakes,
    contained_in,
    line_of,
    loss_calls,
    readers,
    rule,
    same_numbers,
    shape_of,
)

from ._activations import SCORING_LAYERS


@rule
def argmax_over_wrong_dim(program: Program) -> Iterator[Finding]:
    """Predicted classes are picked along a dim that does not hold the classes."""
    for call in program.ops("argmax", "max"):
        scores, axis = subject(call), call.operand(1, "dim", "axis")
        if (
            scores.kind is not Kind.TENSOR
            or not scores.shape
            or len(scores.shape) < 2
            or axis is None
            or axis.integer is None
        ):
            continue
        head, dim = shaped_by(scores), axis.integer % len(scores.shape)
        if call.op == "argmax" and dim == 1 == scores.shape[1] and not comes_from_model(scores) and _is_compared(call):
            message = (
                f"{call} is taken over a single column, {shape_of(scores)}, so it is always 0; drop that dim instead"
            )
            yield Finding(call, message, stakes=Stakes.SPARES_TRAINING, misreports=call.result)
        if (
            head is None
            or step_name(head) not in SCORING_LAYERS
            or (dim == 1 and scores.shape[1] != 1)
            or not _is_compared(call)
        ):
            continue
        picked = contained_in(call.result)[-1]
        losses = loss_calls(program, ("cross_entropy", "nll_loss"))
        loss = next((one for one in losses if _is_same_layer(shaped_by(one.input), head)), None)
        if dim == 1:
            message = (
                f"{call} is taken over a single score, {shape_of(scores)}, so it is always 0; compare the score with a "
                "threshold"
            )
            yield Finding(call, message, stakes=Stakes.SPARES_TRAINING, misreports=picked)
        elif loss is not None and (step_name(head) != "Linear" or len(scores.shape) == 2):
            message = (
                f"{call} works over dim {axis.integer} of {shape_of(scores)}, but {loss.call} "
                f"({line_of(loss.call, call)}) has the classes in dim 1"
            )
            fix = (
                Fix.unsafe(Replace(call.source, axis.node, "1"))
                if isinstance(axis.node, (ast.Constant, ast.UnaryOp))
                else None
            )
            yield Finding(call, message, fix, stakes=Stakes.SPARES_TRAINING, misreports=picked)


def _is_compared(call: Call) -> bool:
    picked = contained_in(call.result)[-1]
    return any(use.op in ("eq", "ne", "accuracy_score") for use in readers(same_numbers.downstream(picked)))


def _is_same_layer(one: Call | None, other: Call) -> bool:
    return (
        one is not None
        and one.receiver is not None
        and other.receiver is not None
        and one.receiver.object is other.receiver.object
    )
