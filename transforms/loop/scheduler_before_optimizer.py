"""## Why it matters

Since PyTorch 1.1, a scheduler is stepped after its optimizer. In the old order the first learning rate is skipped,
and the whole schedule runs one step early.

## Example

```diff
 for epoch in range(epochs):
-    scheduler.step()
     train_one_epoch(model, optimizer)
+    scheduler.step()
```

The fix is unsafe, since it changes the learning rates.

## When it holds back

- The step is given an epoch or a metric, or is skipped in the first pass.
- The loop only winds the scheduler forward, to resume a run.
- It is one of transformers' schedules, stepped once an epoch: their first learning rate is 0.
- The scheduler was made with a `last_epoch` to resume from.
- It is the project's own, unless it extends PyTorch's base class and leaves the stepping and counting to that.
"""

import ast
from collections.abc import Iterator

from codemods.facts.queries.order import conditions, during, innermost_loop, is_interleaved
from codemods.facts.training.model_calls import asks_only_for_a_setting
from codemods.facts.training.updates import steps_of
from codemods.rules import (
    Aspect,
    Finding,
    Fix,
    Instance,
    Program,
    Value,
    inside,
    instance_of,
    line_of,
    may_affect,
    rule,
    since,
)

from ._stepping import move_after


@since("torch", "1.1")
@rule
def scheduler_before_optimizer(program: Program) -> Iterator[Finding]:
    """A learning rate scheduler is stepped before its optimizer's first step."""
    for call in program.calls("Scheduler.step"):
        scheduler, loop = instance_of(call.receiver), innermost_loop(call)
        if scheduler is None or loop is None or len(call.inputs) > 1:
            continue
        if (optimizer := _optimizer_from_the_start(program, scheduler)) is None:
            continue
        steps = steps_of(program, optimizer)
        made_at = scheduler.made.time if scheduler.made else 0
        if during(steps, made_at, call.time) or not (later := inside(steps, loop)):
            continue
        if scheduler.type.startswith("transformers.") and innermost_loop(later[0]) is not loop:
            continue
        if is_interleaved(program, call) or may_affect(program, optimizer, Aspect.GRADIENTS, (loop.start, call.time)):
            continue
        tests = [block.subject for block in conditions(call, later[-1].block)]
        if any(test is None or not asks_only_for_a_setting(program, test, loop) for test in tests):
            continue
        edits = move_after(program, call, later[-1])
        message = f"{call} comes before {later[0]} ({line_of(later[0], call)}), so the first learning rate is skipped"
        yield Finding(call, message, Fix.unsafe(*edits) if edits else None)


def _optimizer_from_the_start(program: Program, scheduler: Instance) -> Value | None:
    """Its optimizer, if PyTorch set the first learning rate when the scheduler was made."""
    if scheduler.cls is None:
        is_resumed = "last_epoch" in scheduler.attributes and scheduler.setting("last_epoch") != -1
        return None if is_resumed else scheduler.attributes.get("optimizer")
    if not scheduler.type.endswith("LRScheduler") or scheduler.cls.find("step"):
        return None
    # A schedule that shifts or sets the count may be written for this order.
    if any(_sets_the_count(node) for cls in scheduler.cls.order for node in ast.walk(cls.node)):
        return None
    for call in program.calls("Scheduler.__init__"):
        if instance_of(call.receiver) is scheduler and not call.unplaced:
            last = call.argument(1, "last_epoch")
            return call.argument(0, "optimizer") if last is None or last.constant == -1 else None
    return None


def _sets_the_count(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(_, "last_epoch", ast.Store()) | ast.Attribute(_, "_step_count"):
            return True
        case ast.BinOp(ast.Attribute(_, "last_epoch"), ast.Sub(), ast.Constant(1)):
            return True
    return False
