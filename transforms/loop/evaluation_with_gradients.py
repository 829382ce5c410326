"""## Why it matters

With autograd on, each forward pass keeps its activations for a backward pass. In an evaluation none comes, so that
costs time and memory, and any total of the losses keeps every batch alive.

## Example

```diff
 model.eval()
-for inputs, labels in val_loader:
-    correct += (model(inputs).argmax(1) == labels).sum().item()
+with torch.no_grad():
+    for inputs, labels in val_loader:
+        correct += (model(inputs).argmax(1) == labels).sum().item()
```

A function that only evaluates, for every caller, gets `@torch.no_grad()` where a block would indent more than three
lines. In a loop of more than 25, or one that hands another model to a library such as an explainer, the block goes
around the model's call alone. A loop that both trains and validates
gets `torch.set_grad_enabled(...)`, with its own condition. A `torch.no_grad()` that stands alone on the way there
does nothing, and is removed.

## When it holds back

- The loop takes a gradient, as adversarial attacks, saliency maps and physics losses do, or hands the model to code
  that cannot be read. A gradient that is only taken under other settings counts too.
  Where only another call of the function needs them, the block goes around the model's call alone.
- The output goes on to a backward pass, here or in another of the project's scripts, or to an unknown caller.
- A layer branches on `requires_grad` or `is_grad_enabled()`, or fills a cache that the training may use, as a
  pruned layer does with its `weight`.
- A hook sees the graph: the loop is under `saved_tensors_hooks`, or a forward hook asks about gradients, or may keep
  a tensor for a later backward pass.
- It is between its model's `zero_grad()` and `step()`, where the slip may be a missing `backward()`.
- The model's weights are frozen, or a decorator or `with` that cannot be read may switch gradients off.
- The loop only looks at its first batch, a few samples or the output's shape, or warms up a state for later passes.
- The loop is timed in training mode, and nothing reads its results.
- It is a single pass, unless the output is measured against targets: in eval mode, in each epoch, or after the
  training with a variable that keeps the graph. A lone prediction frees its graph at no cost.
- The single pass is plotted, shows no layer, or is in a helper that returns it detached. A loop takes one sample at a
  time, and plots or detaches each output at once.
- The finding edits nothing where a transformer encoder with `batch_first` is given a mask, subclassed or assigned to,
  also through `modules()` or `setattr`.
  Without gradients it takes a fast path, which gives zeros at padded positions and skips what was altered.
- `no_grad` is entered by hand, by an `ExitStack` or by the generator that gives the batches.
- The pass is in a lazy iterator that is consumed elsewhere.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.slices import are_numbers_read
from codemods.facts.project.syntax import walk_statements
from codemods.facts.training.fast_paths import may_take_fast_path
from codemods.remedies.no_grad import (
    as_decorator,
    is_displayed,
    is_too_long_to_indent,
    under_no_grad,
    with_neighbours_joined,
    without_idle_no_grads,
)
from codemods.rules import Edit, Event, Finding, Fix, Program, model_calls, rule

from ._clearing import is_within_a_step
from ._evaluation import (
    Evaluation,
    as_evaluation,
    is_dealt_with,
    is_final_score,
    is_over_loader,
    is_peek,
    is_stage,
    is_whole,
    validates_each_epoch,
)
from ._graph_needs import (
    has_gradients_on,
    is_frozen,
    may_need_gradients,
    models_handed_out,
    needing_gradients_at_other_times,
)
from ._measures import is_measured, is_scored
from ._small_passes import (
    has_no_known_layer,
    is_by_sample,
    is_for_one_batch,
    is_handed_out_detached,
    is_plotted,
    is_timed_and_dropped,
)
from ._switching import place_for_no_grad
from ._whole_functions import only_evaluates
from ._wrong_modes import is_in_eval_mode

_FEW_LINES = 3  # up to here, a `with` block makes as small a diff as a decorator
_SIMPLE = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr)


@rule
def evaluation_with_gradients(program: Program) -> Iterator[Finding]:
    """An evaluation builds graphs that no backward pass uses."""
    wasteful = [
        evaluation
        for one in model_calls(program)
        if not one.trains
        and has_gradients_on(program, one)
        and (evaluation := as_evaluation(program, one))
        and _is_plainly_evaluation(program, evaluation)
        and not (is_frozen(program, evaluation.of) or may_need_gradients(program, evaluation))
    ]
    places = {evaluation: place_for_no_grad(program, evaluation) for evaluation in wasteful}
    fused = {
        evaluation
        for evaluation, place in places.items()
        if place and may_take_fast_path(program, place[0].source, place[1])
    }
    plain = [place[1] for evaluation, place in places.items() if place and not place[2] and evaluation not in fused]
    repairs = with_neighbours_joined(
        [_repair(program, one, *place, plain) if place and one not in fused else [] for one, place in places.items()]
    )
    for evaluation, edits in zip(places, repairs, strict=True):
        message = f"{evaluation.of.name} is evaluated with gradients on, but no backward pass uses them"
        if evaluation in fused:
            message += "; `no_grad` may change the results, since its transformer encoder then takes a fast path"
        elif evaluation.loop is None and not edits:
            continue  # every statement around it needs gradients at some time
        yield Finding(evaluation.span, message, Fix.safe(*edits) if edits else None)


def _repair(
    program: Program, evaluation: Evaluation, link: Event, statement: ast.stmt, unless: str, plain: list[ast.stmt]
) -> list[Edit]:
    """`plain` are all the statements that can do without gradients, under no condition."""
    needing = {event.statement for call in models_handed_out(evaluation) if (event := call.seen_from(link.frame))}
    if needing := needing | needing_gradients_at_other_times(program, statement):
        is_apart = isinstance(link.statement, _SIMPLE) and link.statement not in needing
        return (under_no_grad(link.frame, link.time, [link.statement], unless=unless) if is_apart else None) or []
    edits = under_no_grad(link.frame, link.time, [statement], unless=unless)
    own = [other for other in walk_statements(getattr(link.frame.node, "body", ())) if other in plain]
    lines = sum(map(_length, own))
    decorator = as_decorator(program, link.frame) if edits and not unless and lines > _FEW_LINES else None
    if decorator and only_evaluates(program, link.frame, own):
        edits = [decorator]
    elif edits and not unless and is_too_long_to_indent(statement) and isinstance(link.statement, _SIMPLE):
        edits = under_no_grad(link.frame, link.time, [link.statement])
    return [*edits, *without_idle_no_grads(program, link, statement)] if edits else []


def _length(statement: ast.stmt) -> int:
    return (statement.end_lineno or statement.lineno) - statement.lineno + 1


def _is_plainly_evaluation(program: Program, evaluation: Evaluation) -> bool:
    one, loop = evaluation.of, evaluation.loop
    if loop is None:
        if (
            not is_measured(program, one)
            or is_within_a_step(program, one)
            or is_dealt_with(one)
            or is_handed_out_detached(one)
            or is_plotted(one)
            or has_no_known_layer(one)
            or is_displayed(one.call.source, one.call.statement)
        ):
            return False
        is_validation = (
            is_in_eval_mode(program, one) or validates_each_epoch(program, evaluation) or is_final_score(program, one)
        )
        return is_validation and is_whole(program, one)
    if not is_over_loader(loop) and is_by_sample(one, loop):
        return False
    if is_timed_and_dropped(program, one) and not is_in_eval_mode(program, one):
        return False
    if is_measured(program, one):
        return True
    if is_peek(loop) or is_for_one_batch(one, loop) or not are_numbers_read(one.consequences):
        return False
    is_prediction = is_in_eval_mode(program, one) or is_scored(program, one)
    return is_over_loader(loop) or (is_prediction and not is_stage(program, one))
