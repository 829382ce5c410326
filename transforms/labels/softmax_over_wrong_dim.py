"""## Why it matters

A model's last softmax is to spread one sample's probability over its classes. Over dim 0 of a batch, it spreads each
class's over the samples, so each output depends on the others. Over a dim of size 1, it always gives 1, also inside
`CrossEntropyLoss`. With no `dim`, torch takes dim 0 of scores that have three.

## Example

```diff
-        return F.log_softmax(self.head(x), dim=0)
+        return F.log_softmax(self.head(x), dim=-1)
```

## When it holds back

- The softmax is not the model's output or a class loss's input, as in attention, unless it has no `dim`, or
  gives one weight to each step of a sum over another dim.
- Over dim 0, its input is a column or a square, as in ranking and contrastive losses, or nothing takes its rows for
  classes.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.sizes import alike
from codemods.facts.operations import criterion_of
from codemods.facts.queries.layouts import axis_asked, shaped_by, step_name
from codemods.facts.training.model_calls import training_calls
from codemods.rules import (
    Derivation,
    Finding,
    Fix,
    Note,
    Program,
    Replace,
    SetKeyword,
    Stakes,
    Value,
    contained_in,
    line_of,
    loss_calls,
    ops,
    readers,
    rule,
    same_object,
    shape_of,
)

from ._activation_edits import renamed
from ._activations import SAME_DIMS, SAME_SCORES, Activation, activation_of, activations, last_activations

_BATCHED = ("bmm", "baddbmm", "matmul")
_BY_ROW = (
    "nll_loss",
    "cross_entropy",
    "binary_cross_entropy",
    "kl_div",
    "gather",
    "Categorical",
    "multinomial",
    "argmax",
)


@rule
def softmax_over_wrong_dim(program: Program) -> Iterator[Finding]:
    """A model's last softmax works across the batch, or on a single score."""
    yield from _inside_the_loss(program)
    yield from _over_a_batch_of_products(program)
    yield from _beside_the_sum(program)
    suspects = [
        one for one in activations(program) if one.name != "sigmoid" and (one.axis == 0 or _is_column(one.input))
    ]
    if not suspects:
        return
    outputs = [value for one in training_calls(program) for value in contained_in(one.call.result)]
    outputs += [loss.input for loss in loss_calls(program, ("nll_loss", "cross_entropy"))]
    for output in outputs:
        yield from _stacked_constants(output)
        for last in filter(None, (activation_of(origin.call) for origin in output.origins(SAME_DIMS))):
            shape = output.shape or ()
            if len(shape) not in (2, 3) or step_name(shaped_by(last.input)) != "Linear":
                continue
            if _is_column(output) and last.axis in (1, -1):
                message = (
                    f"{last.place} is taken over a single score, {shape_of(output)}, so it always gives the same and "
                    "no gradient; use a sigmoid, or one output for each class"
                )
                yield Finding(last.place, message, explains_the_run=True)
            elif last.axis == 0 and shape[-1] != 1 and not alike(shape[0], shape[-1]) and _is_read_by_row(output):
                message = (
                    f"{last.place} works over dim 0 of {shape_of(output)}, across the samples of the batch and not the "
                    "classes, so each output depends on the others"
                )
                yield Finding(last.place, message, _set_dim(program, last))


def _over_a_batch_of_products(program: Program) -> Iterator[Finding]:
    """Attention scores whose softmax has no dim. The first of a product's three dims is its batch."""
    for one in activations(program):
        maker = one.layer.made if one.layer else one.call
        has_no_dim = maker is not None and len(maker.inputs) == (one.layer is None) and not maker.unplaced
        if one.name != "sigmoid" and has_no_dim and one.axis == 0 and step_name(shaped_by(one.input)) in _BATCHED:
            message = f"{one.place} has no `dim`, so it works across the batch of {shape_of(one.input)}"
            yield Finding(one.place, message, _set_dim(program, one))


def _beside_the_sum(program: Program) -> Iterator[Finding]:
    """Weights of shape (batch, steps, 1) that are summed over the steps, but do not add up to 1 along them."""
    for one in activations(program):
        shape = one.input.shape or ()
        if one.name != "softmax" or len(shape) != 3 or shape[2] != 1 or shape[1] == 1 or one.axis not in (0, 2, -1):
            continue
        products = (use.result for use in readers(same_object.downstream(one.call.result)) if use.op == "mul")
        sums = [use for use in readers(same_object.downstream(*products)) if use.op == "sum"]
        if sums and all(axis_asked(use) == 1 for use in sums):
            how = "works across the batch of" if one.axis == 0 else "always gives 1 for"
            message = f"{one.place} {how} {shape_of(one.input)}, but {line_of(sums[0], one.place)} sums over dim 1"
            yield Finding(one.place, message, _set_dim(program, one, 1))


def _stacked_constants(output: Value) -> Iterator[Finding]:
    """The steps of a hand-written recurrent layer, each a softmax over one score."""
    unstacked = set(output.origins(SAME_DIMS))
    steps = (step for step in output.origins(SAME_DIMS | {Derivation.STACK}) if step not in unstacked)
    for last in filter(None, (activation_of(step.call) for step in steps)):
        shape = last.input.shape or ()
        if last.name != "sigmoid" and last.axis is not None and shape[last.axis :][:1] == (1,):
            message = f"{last.place} is taken over a single score, so it always gives the same and no gradient"
            yield Finding(last.place, message, explains_the_run=True, stakes=Stakes.SPOILS_TRAINING)


def _inside_the_loss(program: Program) -> Iterator[Finding]:
    losses = loss_calls(program, ("cross_entropy",))
    for loss in losses:
        is_paired = _is_column(loss.target) and loss.target.dtype == "float32"
        if _is_column(loss.input) and is_paired and not last_activations(loss.input):
            criterion = criterion_of(loss)
            message = (
                f"{loss.call} takes a softmax over a single output, {shape_of(loss.input)}, so the cross-entropy is "
                "always 0; a binary target needs `BCEWithLogitsLoss`"
            )
            name = "binary_cross_entropy_with_logits" if criterion is loss.call else "BCEWithLogitsLoss"
            is_plain = criterion.keywords.keys() <= {"reduction"}
            suits_all = all(_is_column(other.input) for other in losses if criterion_of(other).node is criterion.node)
            edit = renamed(criterion, name) if is_plain and suits_all else None
            yield Finding(
                criterion,
                message,
                Fix.unsafe(edit) if edit else None,
                causes=(Note(loss.call, "the loss is taken here"),),
                explains_the_run=True,
            )


def _is_column(value: Value) -> bool:
    return value.shape is not None and len(value.shape) == 2 and value.shape[1] == 1


def _is_read_by_row(output: Value) -> bool:
    """Whether each row is taken for one sample's classes."""
    later = output.downstream(
        lambda one: (
            (one.derivation in SAME_SCORES or step_name(one.call) in ("log", "add", "clamp"))
            and not (one.rank == 2 and step_name(one.call) in ops.REORDERS)
        )
    )
    return any(step_name(use) in _BY_ROW for use in readers(later))


def _set_dim(program: Program, last: Activation, dim: int = -1) -> Fix | None:
    twins = [one for one in activations(program) if one.layer is last.layer is not None]
    if len({one.call.node for one in twins if one.is_called_directly}) > 1:
        return None  # the layer also serves another tensor
    maker = last.layer.made if last.layer else last.call
    given = maker and (maker.argument(0, "dim") if last.layer else maker.operand(1, "dim"))
    if maker is not None and given is None and isinstance(maker.node, ast.Call) and not maker.unplaced:
        return Fix.unsafe(SetKeyword(maker.source, maker.node, "dim", str(dim)))
    if maker is None or given is None or not isinstance(given.node, (ast.Constant, ast.UnaryOp)):
        return None
    return Fix.unsafe(Replace(maker.source, given.node, str(dim)))
