"""## Why it matters

`eval()` lasts until `train()` is called. If an evaluation, a sample or an export leaves it on, dropout is off and
batch norm stops learning for the rest of the training, usually from the second epoch on.

## Example

```diff
 def train_one_epoch(model, loader):
+    model.train()
     for inputs, labels in loader:
```

The fix is unsafe, since it changes the training. There is none where a part is kept in eval mode, which `train()`
would undo.

## When it holds back

- The model has no dropout or batch norm. One that cannot be read is taken to, if the script calls its `train()`.
- `eval()` is called for the training itself, or on some layers alone, as when batch norm is frozen.
- The gradient is for the input or for another model: adversarial examples, style transfer, a teacher.
- A model is adapted at test time, with no labels.
"""

from collections.abc import Iterator

from codemods.facts.queries.order import innermost_loop
from codemods.facts.training.model_calls import is_supervised, is_updated, training_calls
from codemods.facts.training.modes import frozen_parts, switches
from codemods.rules import Finding, Fix, ModelCall, Program, State, line_of, rule

from ._layers_by_mode import mode_dependence
from ._switching import to_training_mode
from ._wrong_modes import left_in_eval


@rule
def training_in_eval_mode(program: Program) -> Iterator[Finding]:
    """`eval()` is never switched back, so the model trains with dropout and batch norm off."""
    reported = set()
    for one in training_calls(program):
        layers = mode_dependence(one, but_for=frozen_parts(program, one.model)) or _presumed_dependence(program, one)
        switch = left_in_eval(program, one) if layers else None
        if switch is None or (switch, innermost_loop(one.call)) in reported or not is_updated(program, one):
            continue
        if switch.event.time < one.call.time and not is_supervised(program, one):
            continue
        reported.add((switch, innermost_loop(one.call)))
        edit = to_training_mode(program, one)
        message = (
            f"{one.name} is trained in the eval mode that {line_of(switch.event, one.call)} left on, "
            f"so its {layers} is off"
        )
        yield Finding(one.call, message, Fix.unsafe(edit) if edit else None, symptom="eval mode")


def _presumed_dependence(program: Program, one: ModelCall) -> str | None:
    """An author who switches a model both ways knows that its mode matters."""
    is_unread = all(module.cls is None and not module.type.startswith("torch.nn.") for module in one.modules)
    is_switched = is_unread and any(switch.state is State.TRAINING for switch in switches(program, one.model))
    return "dropout or batch norm, if it has any," if is_switched else None
