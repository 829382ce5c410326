"""## Why it matters

A loss is a tensor that holds on to the graph which made it. A running total or a history of such tensors keeps the
graph of every step alive, so memory grows through the epoch, and NumPy and Matplotlib refuse the values.
This holds for lists, dicts, deques, meters, comprehensions and `torch.cat` alike.

## Example

```diff
 loss.backward()
 optimizer.step()
-running_loss += loss * len(labels)
+running_loss += loss.item() * len(labels)
```

The fix is `.detach()` where the value is more than one number, or where the total is later used as a tensor
(`total.item()`, `all_reduce`, `torch.stack`) or asked for its type, or is a divisor or an exponent, or is divided by
a count that may be 0. Where a method
returns the value, and other classes define that method too, it is `float(...)`, which suits a number too.

## When it holds back

- The total or the list goes on to a backward pass.
- It is made anew in each step, or the loop only differentiates one earlier pass, as for a saliency map.
- Only each epoch's last value is kept.
- The value has no graph, like a count of correct answers.
- The holder is a meter, a logger or a NumPy array, or the same step detaches or empties it.
- The addition depends on a type test that the text does not settle.
"""

import ast
from collections.abc import Iterator

from codemods.facts.training.updates import differentiated
from codemods.rules import HOLE, Finding, Fix, Program, Value, Wrap, quoted, rule

from ._holders import is_type_tested
from ._kept_graphs import always_a_tensor, can_be_float, is_from_one_of_several_methods, kept_graphs, where_kept


@rule
def loss_kept_with_graph(program: Program) -> Iterator[Finding]:
    """A loss or metric is summed or stored together with its graph."""
    for kept in kept_graphs(program):
        place = where_kept(program, kept)
        if not differentiated(program).isdisjoint(program.values_at(place.node)):
            continue
        fix = None
        if (tensor := always_a_tensor(program, place)) is not None:
            is_number = can_be_float(program, kept, tensor)
            if not (is_from_one_of_several_methods(tensor) or _is_picked_by_type(program, tensor)):
                fix = Fix.safe(Wrap(tensor.source, tensor.node, f"{HOLE}.{'item' if is_number else 'detach'}()"))
            elif is_number:
                fix = Fix.safe(Wrap(tensor.source, tensor.node, f"float({HOLE})"))
        holder = quoted(kept.event.source.segment(kept.holder))
        message = f"{place} goes into {holder} with its graph, which keeps the graph of every step in memory"
        yield Finding(place, message, fix)


def _is_picked_by_type(program: Program, value: Value) -> bool:
    """`x if isinstance(x, torch.Tensor) else y`, whose author allows for a number."""
    tests = program.values_in(value.node.test) if isinstance(value.node, ast.IfExp) else ()
    return any(map(is_type_tested, tests))
