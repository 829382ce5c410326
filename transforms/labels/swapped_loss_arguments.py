"""## Why it matters

torch's losses take the prediction first, while Keras and scikit-learn take the labels first. Swapped, a
cross-entropy either raises, or runs and trains on a different quantity.

## Example

```diff
-loss = criterion(y_true, y_pred)
+loss = criterion(y_pred, y_true)
```

## When it holds back

- Losses that are symmetric, such as `MSELoss`, give the same either way. `KLDivLoss` is used in both directions.
- The first argument must be plain data and the second a model's output. A teacher's output as the target of a
  student, or of a tensor that is being optimised, is left alone.
- The same scores also go into a loss the right way round, and the two are added.
- Where the swapped call runs, the fix changes what it computes, and is unsafe.
"""

import ast
from collections.abc import Iterator, Sequence

from codemods.facts.library.dtypes import FLOATS
from codemods.facts.library.loss_dtypes import BINARY_LOSSES
from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.contents import contents_of
from codemods.facts.queries.layouts import keeps_shape
from codemods.facts.queries.trained_weights import is_model_score, is_plain_data
from codemods.rules import (
    Call,
    Derivation,
    Finding,
    Fix,
    Kind,
    LossCall,
    Program,
    Replace,
    Value,
    line_of,
    loss_calls,
    rule,
)

ASYMMETRIC = (*CLASS_INDEX_LOSSES, *BINARY_LOSSES, "multilabel_soft_margin_loss", "poisson_nll_loss")


@rule
def swapped_loss_arguments(program: Program) -> Iterator[Finding]:
    """A loss is given the labels first and the prediction second."""
    losses = loss_calls(program, ASYMMETRIC)
    suspects = [loss for loss in losses if is_plain_data(loss.input) and is_model_score(loss.target)]
    suspects = [loss for loss in suspects if not _is_a_reverse_term(loss, losses)]
    trained = {loss.name for loss in suspects if loss.target.graph}
    swapped = [loss for loss in suspects if loss.name in trained or contents_of(loss.input).whole]
    for loss in swapped:
        all_agree = all(other in swapped for other in losses if other.call.node is loss.call.node)
        call, labels, scores = _place(loss, must_be_outside=not all_agree)
        message = f"{call} is given the labels {labels} first and the prediction {scores} second"
        if call is not loss.call:
            message += f", and passes them so to {loss.call} ({line_of(loss.call, call)})"
        crashes = loss.call.failure is not None or _must_crash(loss)
        can_edit = all(value.is_written and value.derivation is not Derivation.SPREAD for value in (labels, scores))
        edits = (Replace(call.source, labels.node, scores.node), Replace(call.source, scores.node, labels.node))
        fix = Fix(edits, is_safe=crashes) if can_edit and (all_agree or call is not loss.call) else None
        yield Finding(call, message, fix, crash=loss.call if crashes else None)


def _is_a_reverse_term(loss: LossCall, losses: Sequence[LossCall]) -> bool:
    """A symmetric loss takes the same scores both ways round, and adds the two."""
    scores, sums = set(loss.target.upstream(keeps_shape)), set(loss.call.result.downstream())
    others = (other for other in losses if other is not loss and not scores.isdisjoint(other.input.origins()))
    totals = (one for other in others for one in other.call.result.downstream() if one.call and one.call.op == "add")
    return loss.call.failure is None and not _must_crash(loss) and not sums.isdisjoint(totals)


def _must_crash(loss: LossCall) -> bool:
    ranks = (loss.input.rank, loss.target.rank)
    return loss.input.dtype not in (*FLOATS, None) or (None not in ranks and ranks[0] != ranks[1])


def _place(loss: LossCall, *, must_be_outside: bool) -> tuple[Call, Value, Value]:
    """The loss's call, or that of the helper around it, if the helper itself has the two the right way round."""
    helper = loss.call.frame.caller
    given = [] if helper is None else [*helper.args, *helper.keywords.values()]
    labels, scores = (
        next((one for one in value.upstream() if one in given), None) for value in (loss.input, loss.target)
    )
    if helper is not None and labels is not None and scores is not None and isinstance(helper.node, ast.Call):
        inside = (one for one in labels.downstream() if one.frame is loss.call.frame and one.kind is Kind.TENSOR)
        treats_as_scores = any(
            use.op in ("argmax", "max", "softmax", "log_softmax", "sigmoid") and use.operands[0] is one
            for one in inside
            for use in one.uses
            if use.operands and loss.call.result not in one.upstream()
        )
        if must_be_outside or treats_as_scores:
            return helper, labels, scores
    return loss.call, loss.input, loss.target
