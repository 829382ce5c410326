"""## Why it matters

An optimizer puts the state that it loads where the weights are at that moment. If the model moves to the GPU
afterwards, the state stays behind and the first step fails.

## Example

```diff
+model.to(device)
 optimizer.load_state_dict(checkpoint["optimizer"])
-model.to(device)
```

## When it holds back

It needs a run. A move in another function, or to a device that is chosen after the load, is explained.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.syntax import names_bound, names_read, suite_of
from codemods.facts.queries.identity import modules_behind
from codemods.facts.queries.order import between, siblings, stands_alone
from codemods.rewrite.edits import Move
from codemods.rules import (
    Call,
    Edit,
    Finding,
    Fix,
    Note,
    Program,
    Value,
    failed_with,
    failing_calls,
    instance_of,
    line_of,
    rule,
    suits_any_operand,
)


@suits_any_operand
@rule
def optimizer_state_on_cpu(program: Program) -> Iterator[Finding]:
    """An optimizer's state is loaded before the model moves to the GPU."""
    step = next((call for call in failing_calls(program) if call.op == "step"), None)
    if step is None or not failed_with(program, "same device"):
        return
    for load in program.calls("Optimizer.load_state_dict")[-1:]:
        held = modules_behind(program, load.receiver or Value())
        moves = between(program.calls("Module.to", "Module.cuda"), load, step)
        for move in [call for call in moves if instance_of(call.receiver) in held][:1]:
            message = (
                f"{load} runs before {move} ({line_of(move, load)}), so the optimizer's state stays on the CPU; move "
                "the "
                "model first"
            )
            edit = _moved_up(load, move)
            yield Finding(
                load,
                message,
                Fix.safe(edit) if edit else None,
                crash=step,
                causes=(Note(move, "the model moves here"),),
            )


def _moved_up(load: Call, move: Call) -> Edit | None:
    pair = siblings(load, move)
    if pair is None or pair[2] is not move.statement or move.receiver is None:
        return None
    link, before, statement = pair
    is_plain = stands_alone(move) or (
        isinstance(statement, ast.Assign)
        and statement.value is move.node
        and [ast.unparse(target) for target in statement.targets] == [ast.unparse(move.receiver.node)]
    )
    suite = suite_of(move.source, statement)
    passed = suite[suite.index(before) : suite.index(statement)]
    is_known = names_read(statement).isdisjoint(names_bound(passed))
    return Move(link.source, (statement,), before) if is_plain and is_known else None
