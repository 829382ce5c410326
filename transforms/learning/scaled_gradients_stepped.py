"""## Why it matters

`scaler.scale(loss).backward()` leaves gradients that are 65,536 times too large. `scaler.step` divides them again and
skips a step that overflowed; the optimizer's own `step` does neither.

## Example

```diff
 scaler.scale(loss).backward()
-optimizer.step()
+scaler.step(optimizer)
+scaler.update()
```

The reverse is a second loss whose `backward()` is not scaled, in a step that the scaler takes. It is all but erased.

## When it holds back

The script unscales the gradients itself, the scaler is switched off, or the plain step is in another branch.
"""

from collections.abc import Iterator

from codemods.facts.queries.order import between, conditions, stands_alone
from codemods.facts.training.updates import backwards_for, graph_of, step_loop
from codemods.remedies.spelling import name_for
from codemods.rules import HOLE, Finding, Fix, Program, Replace, Wrap, line_of, rule, updates

from ._steps import clips, scaling_of, scalings


@rule
def scaled_gradients_stepped(program: Program) -> Iterator[Finding]:
    """A step and a backward pass disagree on whether a `GradScaler` has scaled the gradients."""
    if not scalings(program) or program.has_word("get_scale"):
        return
    if any("GradScaler" in update.call.name for update in updates(program)):
        yield from _passes_left_unscaled(program)
    elif not program.has_word("unscale_"):
        yield from _plain_steps(program)


def _passes_left_unscaled(program: Program) -> Iterator[Finding]:
    for step, _ in updates(program):
        loop = step_loop(program, step) if "GradScaler" in step.name else None
        passes = [one for one in backwards_for(program, step, loop) if one.block is step.block] if loop else []
        scaling = next(filter(None, (scaling_of(program, one) for one in passes)), None)
        if scaling is None or scaling.receiver is None:
            continue
        for backward in passes:
            is_scaled = any(one.call in scalings(program) for one in graph_of(program, backward))
            if (loss := backward.receiver) is None or is_scaled or between(program.ops("unscale_"), scaling, backward):
                continue
            message = (
                f"{backward} is not scaled, but {step} ({line_of(step, backward)}) divides its gradients by the scale "
                "too, which all but erases them"
            )
            scaler = name_for(scaling.receiver.object, backward.frame, backward.time)
            edit = Wrap(loss.source, loss.node, f"{scaler}.scale({HOLE})") if scaler and loss.is_written else None
            yield Finding(backward, message, Fix.unsafe(edit) if edit else None)


def _plain_steps(program: Program) -> Iterator[Finding]:
    for step, optimizer in updates(program):
        loop = step_loop(program, step)
        for backward in backwards_for(program, step, loop)[-1:] if loop else ():
            scaling = scaling_of(program, backward)
            if scaling is None or scaling.receiver is None or conditions(backward, step.block):
                continue
            message = (
                f"{step} applies gradients that {scaling} ({line_of(scaling, step)}) has scaled up; only the scaler's "
                "`step` unscales them"
            )
            scaler, fix = name_for(scaling.receiver.object, step.frame, step.time), None
            if scaler and stands_alone(step) and len(updates(program)) == 1 and not clips(program):
                has_update = any("GradScaler" in call.name for call in program.ops("update"))
                code = f"{scaler}.step({step.source.segment(optimizer.node)})" + f"\n{scaler}.update()" * (
                    not has_update
                )
                fix = Fix.unsafe(Replace(step.source, step.statement, code))
            yield Finding(step, message, fix, explains_the_run=True)
