"""## Why it matters

numpy can only view a tensor that is on the CPU and carries no graph. scikit-learn, matplotlib and pandas convert their
arguments through numpy, so they raise "can't convert cuda:0 device type tensor" or "can't call numpy() on Tensor that
requires grad" too.

## Example

```diff
-    losses.append(loss)
+    losses.append(loss.item())
 plt.plot(losses)
-score = f1_score(labels, logits.argmax(1))
+score = f1_score(labels, logits.argmax(1).cpu())
```

## When it holds back

- Tensors in a list are converted as they are collected, unless something else reads them as tensors.
- The CPU arm of a script's own `if cuda:` is left alone, as is `.numpy(force=True)`.
- An array that goes on into a loss is explained: detaching would end the crash and leave that term untrained.
- An array that is written in order to change its tensor, or the reverse, is explained: `.cpu()` makes a copy.
  A call counts as a write if it is told not to copy, or if its result is dropped and it is not known to only read.
- A weight's array that is read after the next step gets `.clone()`.
  If it is taken before the loop, or is written to, it is explained.
- Where another caller or script brings an array or a number to the same place, it is explained.
- In a script that freezes weights, only a run can show that an output has a graph.
"""

import ast
from collections.abc import Iterator

from codemods.rules import Finding, Fix, Program, line_of, rule, suits_any_operand

from ._host_reads import HostRead, host_reads, is_trained_through
from ._to_host import step_seen_through, to_host, write_into_a_weight, write_through


@suits_any_operand
@rule
def tensor_given_to_numpy(program: Program) -> Iterator[Finding]:
    """A tensor that is on the GPU, or carries a graph, goes to numpy, scikit-learn or matplotlib."""
    by_argument: dict[ast.expr, list[HostRead]] = {}
    for read in host_reads(program):
        by_argument.setdefault(read.argument.node, []).append(read)

    reported = set()
    for reads in by_argument.values():
        call = reads[0].call
        place, edits = to_host(program, reads)
        if place.node in reported:
            continue
        reported.add(place.node)
        faults = ["is on the GPU"] * reads[0].on_gpu + ["needs gradients"] * reads[0].has_graph
        subject = str(place) if place is not reads[0].argument or place is reads[0].tensor else f"a tensor in {place}"
        wanted = "refuses such a tensor" if call.op == "numpy" else "needs a numpy array"
        message = f"{subject} {' and '.join(faults)}; {call} ({line_of(call, place)}) {wanted}"
        if not edits and (step := step_seen_through(program, reads[0])):
            message += f"; it would follow the step on {line_of(step, place)}, so copy it if it is to stay as it is"
        if any(map(is_trained_through, reads)):
            edits, message = [], f"{message}; its result is trained on, so do that step in torch"
        elif write := next(filter(None, map(write_through, reads)), None):
            why = f"`.cpu()` would make a copy, and the write on {line_of(write, place)} needs them to share memory"
            edits, message = [], f"{message}; {why}, so do that step in torch"
        elif write := write_into_a_weight(reads[0]):
            why = f"the write on {line_of(write, place)} would then change the weights"
            edits, message = [], f"{message}; {why}, so copy the array unless that is meant"
        yield Finding(place, message, Fix.safe(*edits) if edits else None, crash=call)
