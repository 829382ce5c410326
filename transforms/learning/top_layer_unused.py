"""## Why it matters

The last state of a stacked recurrent layer has a row for each layer, the lowest first. With `hidden[0]` as its only
result, the layers above are computed, thrown away and never trained.

## Example

```diff
 _, hidden = self.gru(x)        # num_layers=2
-return self.head(hidden[0])
+return self.head(hidden[-1])
```

With `bidirectional=True`, `hidden[-1]` is the backward direction alone. That is explained.

## When it holds back

- The number of layers is not known.
- The output, the whole state or a row of a higher layer is read too.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.slices import are_numbers_read
from codemods.facts.queries.order import in_order
from codemods.facts.tables.layer_table import RECURRENT
from codemods.remedies.copies import index_parts
from codemods.rules import (
    Call,
    Finding,
    Fix,
    LayerCall,
    Program,
    Replace,
    Value,
    exact_items,
    layer_calls,
    line_of,
    ops,
    readers,
    rule,
    same_object,
)


@rule
def top_layer_unused(program: Program) -> Iterator[Finding]:
    """A recurrent layer's last state is read in a row that leaves out its top layer, or half of it."""
    for used in layer_calls(program, RECURRENT):
        depth, is_two_way = used.layer.setting("num_layers"), used.layer.setting("bidirectional")
        if not isinstance(depth, int) or not isinstance(is_two_way, bool) or (depth < 2 and not is_two_way):
            continue
        picks, directions = _readers_of_state(used), 1 + is_two_way
        rows = [next(index_parts(pick.args[1]), Value()) if pick.op == "getitem" else Value() for pick in picks]
        if is_two_way and rows and all(row.integer == -1 for row in rows):
            message = (
                f"{picks[0].result} is the backward direction of {used.call} ({line_of(used.call, picks[0])}) alone, "
                "so the top layer's forward one counts for nothing; join it with row -2"
            )
            yield Finding(picks[0].result, message)
        if (
            depth < 2
            or not rows
            or not all(isinstance(row.node, ast.Constant) and row.integer in range(directions) for row in rows)
        ):
            continue
        message = (
            f"{picks[0].result} is the state of the lowest of the {depth} layers of {used.call} "
            f"({line_of(used.call, picks[0])}), so those above it count for nothing"
        )
        edits = {row.node: Replace(row.source, row.node, str(row.constant - directions)) for row in rows}
        yield Finding(picks[0].result, message, Fix.unsafe(*edits.values()))


def _readers_of_state(used: LayerCall) -> list[Call]:
    """All that reads the layer's last state; nothing, if its output is read."""
    results = exact_items(used.call.result)
    if not results or are_numbers_read(same_object.downstream(results[0])):
        return []
    states, found = list(exact_items(results[1]) or results[1:]), []
    for state in states:
        for use in readers(same_object.downstream(state)):
            if use.op == "squeeze" and use.result.rank == 3:  # meant for a single layer, it does nothing
                states.append(use.result)
            elif use.op not in ops.METADATA:
                found.append(use)
    return in_order(set(found))
