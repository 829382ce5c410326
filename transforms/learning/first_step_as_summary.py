"""## Why it matters

A recurrent layer that runs one way has seen only the first element at its first step. Read there, as one reads a
transformer's class token, it tells the next layer nothing of the rest of the sequence.

## Example

```diff
 out, _ = self.gru(x)        # batch_first=True
-return self.head(out[:, 0])
+return self.head(out[:, -1])
```

## When it holds back

- The layer is bidirectional, or the sequence is not known to have more than one step.
- Any other step of the output, or the layer's last state, is read too.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.sizes import typical
from codemods.facts.model.slices import are_numbers_read
from codemods.facts.queries.layouts import readers_of, step_name
from codemods.facts.tables.layer_table import RECURRENT, WEIGHTED
from codemods.remedies.copies import index_parts
from codemods.rules import (
    Call,
    Finding,
    Fix,
    LayerCall,
    Program,
    Replace,
    contained_in,
    exact_items,
    layer_calls,
    line_of,
    ops,
    readers,
    rule,
    same_object,
)


@rule
def first_step_as_summary(program: Program) -> Iterator[Finding]:
    """Only the first step of a one-way recurrent layer's output goes on to the next layer."""
    for used in layer_calls(program, RECURRENT):
        axis = {True: 1, False: 0}.get(used.layer.setting("batch_first"))
        if axis is None or used.layer.setting("bidirectional") is not False or (pick := _only_reader(used)) is None:
            continue
        output, parts = pick.args[0], list(index_parts(pick.args[1]))
        steps = typical(output.shape[axis]) if output.shape and output.rank == 3 else None
        if len(parts) <= axis or (steps or 0) < 2 or pick.result.rank != 2:
            continue
        first = parts[axis]
        goes_on = any(step_name(use) in WEIGHTED for use, _ in readers_of(pick.result))
        if first.integer == 0 and isinstance(first.node, ast.Constant) and goes_on:
            message = (
                f"{pick.result} is the output of {used.call} ({line_of(used.call, pick)}) after the first of {steps} "
                "steps, so the rest of the sequence counts for nothing"
            )
            yield Finding(pick.result, message, Fix.unsafe(Replace(first.source, first.node, "-1")))


def _only_reader(used: LayerCall) -> Call | None:
    """The lookup that is all that reads the layer's results."""
    results = exact_items(used.call.result)
    if not results or are_numbers_read(same_object.downstream(*contained_in(results[1]))):
        return None
    uses = {use for use in readers(same_object.downstream(results[0])) if use.op not in ops.METADATA}
    return uses.pop() if len(uses) == 1 and all(use.op == "getitem" for use in uses) else None
