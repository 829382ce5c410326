"""## Why it matters

In training mode, dropout zeroes activations at random, and batch norm uses each batch's own statistics and learns
from them. The scores are then noisy and too low, and the validation data leaks into the model. `no_grad` changes
none of this.

## Example

```diff
 for epoch in range(epochs):
+    model.train()
     for inputs, labels in train_loader:
         ...
+    model.eval()
     with torch.no_grad():
         for inputs, labels in val_loader:
```

The fix is unsafe, since it changes the scores. It also switches back before any training that follows,
and any pass that makes its targets.
`F.dropout(x, p)`, which drops in eval mode too, gets `training=self.training`.
`nn.Dropout(p)(x)` drops there as well, and is explained.

## When it holds back

- The pass goes through no dropout or batch norm. Models from torchvision, timm and transformers are known by family.
  Batch norm with `momentum=1` or no running statistics does not count.
- The same input is passed several times, as in Monte Carlo dropout, or `train()` is called just before on purpose.
  That call is taken for a slip only in a function that scores a loader, for a model with no batch norm that is never
  put in eval mode.
- The output is neither scored nor a trained model's prediction, or it feeds the training: samples, targets,
  pseudo-labels, an agent's actions.
- The model is one side of a GAN, its layers are switched one by one, or code that cannot be read has it.
- Code that cannot be read may do a backward pass from the output, or is a decorator or `with` around the pass.
- The class has a `train` or `eval` of its own that is no switch, or `model.train = False` has hidden the method.
  That is reported and not fixed.
"""

from collections.abc import Iterator

from codemods.facts.queries.indirect import is_wrapped_out_of_sight
from codemods.facts.queries.order import conditions, root_frame
from codemods.facts.training.learned import has_learned
from codemods.facts.training.model_calls import calls_of_same_model
from codemods.rules import Finding, Fix, ModelCall, Program, Stakes, line_of, model_calls, rule

from ._evaluation import (
    Evaluation,
    as_evaluation,
    has_adversary,
    is_judged,
    is_over_loader,
    is_sampled,
    shares_step_with_training,
)
from ._graph_needs import may_train_unseen
from ._layers_by_mode import is_new_dropout_layer, is_stuck_dropout, reordering_by_mode, stuck_dropouts
from ._measures import counts_hits
from ._switching import follow_mode, hidden_switch, to_eval_mode
from ._wrong_modes import is_in_eval_mode, left_training


@rule
def evaluation_in_training_mode(program: Program) -> Iterator[Finding]:
    """A model with dropout or batch norm is evaluated without `eval()`."""
    reported = set()
    for one in model_calls(program):
        if one.trains or not has_learned(program, one):
            continue
        layers = left_training(program, one)
        evaluation = as_evaluation(program, one) if layers or stuck_dropouts(one) else None
        if evaluation is None or (one.model.object, evaluation.span) in reported or not _counts(program, evaluation):
            continue
        reported.add((one.model.object, evaluation.span))
        if layers:
            edits = to_eval_mode(program, evaluation)
            message = f"{one.name} is evaluated in training mode, so its {layers} is still active"
            if step := reordering_by_mode(one):
                edits = None
                message += f"; but {step} ({line_of(step, one.call)}) runs in one mode alone, so check the other"
            elif method := hidden_switch(one):
                message += f"; assigning to `{method}` only hides that method, so call `eval()` in its place"
            yield Finding(
                one.call,
                message,
                Fix.unsafe(*edits) if edits else None,
                symptom="training mode",
                stakes=Stakes.SPARES_TRAINING,
            )
        elif is_in_eval_mode(program, one) and not _is_ever_sampled(program, one):
            for call in stuck_dropouts(one):
                is_layer = is_new_dropout_layer(call)
                edit = None if is_layer else follow_mode(call)
                why = "is built anew in each pass" if is_layer else "has `training=True` by default"
                message = f"{call} {why}, so it goes on dropping when {one.name} is evaluated"
                message += "; build it in `__init__`" if is_layer else ""
                yield Finding(call, message, Fix.unsafe(edit) if edit else None, stakes=Stakes.SPARES_TRAINING)
    yield from _in_modules_that_nothing_runs(program)


def _in_modules_that_nothing_runs(program: Program) -> Iterator[Finding]:
    """Their users will call `eval()` and expect it to work. Dropout that is meant to stay on says `training=True`."""
    for call in filter(is_stuck_dropout, program.ops("dropout", "dropout1d", "dropout2d", "dropout3d")):
        root = root_frame(call)
        is_unrun = root is call.frame and getattr(root.node, "name", "") == "forward"
        makes_targets = call.grad_enabled is False
        if is_unrun and not makes_targets and not conditions(call, None) and (edit := follow_mode(call)):
            message = f"{call} has `training=True` by default, so it goes on dropping when this module is evaluated"
            yield Finding(call, message, Fix.unsafe(edit), stakes=Stakes.SPARES_TRAINING)


def _counts(program: Program, evaluation: Evaluation) -> bool:
    one = evaluation.of
    return is_judged(program, evaluation) and not (
        is_sampled(program, one)
        or (
            has_adversary(program, one)
            and not (evaluation.loop and is_over_loader(evaluation.loop) and counts_hits(one))
        )
        or shares_step_with_training(program, evaluation)
        or may_train_unseen(program, evaluation)
        or is_wrapped_out_of_sight(program, one.call)
    )


def _is_ever_sampled(program: Program, one: ModelCall) -> bool:
    return any(not other.trains and is_sampled(program, other) for other in calls_of_same_model(program, one))
