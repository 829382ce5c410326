"""## Why it matters

`GradScaler.update()` ends a round. Without it, the next `step` or `unscale_` raises.

## Example

```diff
 scaler.step(optimizer)
+scaler.update()
```

## When it holds back

It needs a run. If `update` is called, but `unscale_` or `step` comes twice before it, that is explained.
So is a line that steps several optimizers in turn.
"""

from collections.abc import Iterator

from codemods.facts.queries.order import innermost_loop, stands_alone
from codemods.rules import Finding, Fix, Insert, Note, Program, backwards, failed_with, failing_calls, inside, rule


@rule
def scaler_not_updated(program: Program) -> Iterator[Finding]:
    """A `GradScaler` is stepped or unscales twice with no `update()` between."""
    found = failed_with(program, r"(step|unscale_)\(\) (has already been called|is being called after step)")
    for call in failing_calls(program)[:1] if found else ():
        scaler, loop = call.receiver, innermost_loop(call)
        own = [
            one
            for one in (loop.calls if loop else ())
            if scaler and one.receiver and one.receiver.object is scaler.object
        ]
        steps = [one for one in own if one.op == "step"]
        if (
            scaler is not None
            and steps
            and not any(one.op == "update" for one in own)
            and stands_alone(last := steps[-1])
        ):
            code = f"{last.source.segment((last.receiver or scaler).node)}.update()"
            # A line that steps several optimizers in turn would update the scale between them.
            is_shared = sum(one.node is last.node for one in steps) > 1 or not inside(backwards(program), loop or last)
            is_each_round = len({one.block for one in steps}) == 1 and not is_shared
            fix = Fix.safe(Insert(last.source, last.statement, code, after=True)) if is_each_round else None
            yield Finding(last, f"{last} is never followed by `{code}`, so the next round fails", fix, crash=call)
        else:
            advice = "with accumulation, unscale, clip, step and `update()` together, once for each step"
            causes = tuple(
                Note(one, f"{one} is here") for one in own if one.op in ("step", "update") and one is not call
            )
            yield Finding(
                call, f"{call} runs a second time before the scaler's `update()`; {advice}", crash=call, causes=causes
            )
