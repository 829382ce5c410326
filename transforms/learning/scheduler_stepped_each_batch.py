"""## Why it matters

A scheduler counts its calls of `step()`. One that was set up in epochs, and is stepped after each batch, runs through
its whole schedule in the first epoch, and leaves a rate of next to nothing.

## Example

```diff
 for epoch in range(30):
     for inputs, labels in loader:
         ...
         optimizer.step()
-        scheduler.step()
+    scheduler.step()
```

## When it holds back

- The number of batches must be known, which mostly takes a run.
- The rate is still above a thousandth of its first value after a third of the training. For a cosine schedule,
  `T_max` must be the number of epochs.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.objects import length_of, literal
from codemods.facts.model.sizes import typical
from codemods.facts.queries.order import conditions, repeats, stands_alone
from codemods.facts.training.model_calls import loader_of
from codemods.rewrite.edits import Move
from codemods.rules import Block, Call, Finding, Fix, Note, Program, Value, inside, instance_of, line_of, rule, updates

from ._steps import can_end_early

_COLLAPSE = 1e-3
_PARAMETERS = {
    "StepLR": ("step_size", "gamma"),
    "MultiStepLR": ("milestones", "gamma"),
    "ExponentialLR": ("gamma",),
    "CosineAnnealingLR": ("T_max",),
}


@rule
def scheduler_stepped_each_batch(program: Program) -> Iterator[Finding]:
    """A schedule that is counted in epochs is stepped after each batch."""
    for step in program.calls("Scheduler.step"):
        loops = repeats(step)
        if len(loops) < 2 or step.inputs[1:] or conditions(step, loops[0]):
            continue
        if not any(repeats(update.call)[0] is loops[0] for update in inside(updates(program), loops[0])):
            continue
        batches, epochs = _rounds(loops[0]), _rounds(loops[1])
        scheduler = instance_of(step.receiver)
        if not batches or not epochs or batches < 2 or scheduler is None or scheduler.made is None:
            continue
        # A loop that can end early may count its training in steps, and never get through its epochs.
        steps = batches if can_end_early(loops[1].node) else max(batches, batches * epochs // 3)
        if effect := _effect(scheduler.made, _settings(step, scheduler.made), batches, epochs, steps):
            message = (
                f"{step} runs for each of {batches} batches, but {scheduler.made} ({line_of(scheduler.made, step)}) is "
                f"set up in epochs, so the learning rate {effect}"
            )
            yield Finding(
                step,
                message,
                _after_the_batches(program, step, loops[0]),
                causes=(Note(scheduler.made, "the scheduler is made here"),),
            )


def _after_the_batches(program: Program, step: Call, batches: Block) -> Fix | None:
    loop = batches.node
    if not isinstance(loop, ast.For) or step.statement not in loop.body or not stands_alone(step):
        return None
    is_the_only_one = len(program.calls("Scheduler.step")) == 1
    return Fix.unsafe(Move(step.source, (step.statement,), loop, after=True)) if is_the_only_one else None


def _rounds(loop: Block) -> int | None:
    over = loader_of(loop) or loop.subject
    if over is None:
        return None
    seen = (one.length for value in over.upstream() if value.kind is over.kind for one in value.seen)
    if known := typical(length_of(over)) or next(filter(None, seen), None):
        return known
    makers = [origin.call for origin in over.origins()]
    if len(makers) != 1 or (made := makers[0]) is None or made.name != "builtins.range":
        return None
    bounds = [bound for value in made.args if isinstance(bound := _number(value), int)]
    return len(range(*bounds)) if len(bounds) == len(made.args) else None


def _number(value: Value) -> object:
    known = typical(value.dim)
    return next((seen.constant for seen in value.seen), None) if known is None else known


def _settings(step: Call, made: Call) -> dict[str, object]:
    given = {name: made.argument(at, name) for at, name in enumerate(_PARAMETERS.get(made.op, ()), 1)}
    seen = {name: setting for one in (step.receiver.seen if step.receiver else ()) for name, setting in one.settings}
    return {name: literal(value) if value else 0.1 for name, value in given.items()} | seen


def _effect(made: Call, settings: dict[str, object], batches: int, epochs: int, steps: int) -> str | None:
    if made.op == "CosineAnnealingLR":
        return f"swings between its peak and zero every {epochs} batches" if settings["T_max"] == epochs else None
    gamma = settings.get("gamma")
    match made.op, settings.get("step_size") or settings.get("milestones"):
        case "ExponentialLR", _:
            cuts = steps
        case "StepLR", int(every):
            cuts = steps // every
        case "MultiStepLR", tuple(milestones) if milestones and max(milestones) <= min(epochs, batches):
            return "has had all of its cuts within the first epoch"
        case _:
            return None
    if isinstance(gamma, float) and gamma < 1 and gamma**cuts <= _COLLAPSE:
        return f"collapses to {max(gamma**cuts, 1e-300):.0e} of its first value within {steps} steps"
    return None
