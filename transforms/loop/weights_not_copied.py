"""## Why it matters

`detach()`, `.data`, `numpy()` and a second name share a weight's memory.
Kept as the best so far, or in a list for a plot, they go on
changing with each update, and end as the last weights.

## Example

```diff
 optimizer.step()
-history.append(w.detach())
+history.append(w.detach().clone())
```

The fix is unsafe, since it changes what is kept.

## When it holds back

- Anything on the way makes a copy, as `.item()`, arithmetic or a move from the GPU does.
- The weight is not updated in place, or is made anew in the loop.
- Nothing reads what was kept once the loop has ended, or subtracts it from the weight.
"""

import ast
from collections.abc import Iterator

from codemods.facts.training.updates import training_loops
from codemods.rules import HOLE, Finding, Fix, Kind, Program, Stakes, Wrap, line_of, rule

from ._live_weights import live_views


@rule
def weights_not_copied(program: Program) -> Iterator[Finding]:
    """A weight is kept as a view, which goes on changing with the training."""
    for view, read in live_views(program):
        is_the_weight = isinstance(view.node, (ast.Name, ast.Attribute)) and getattr(view.node, "attr", "") != "data"
        copy = "copy" if view.kind is Kind.ARRAY else "detach().clone" if is_the_weight else "clone"
        message = f"{view} shares the memory of the weight, which has changed by {line_of(read, view)}"
        fix = Fix.unsafe(Wrap(view.source, view.node, f"{HOLE}.{copy}()"))
        steers = any(read.time < loop.end for loop in training_loops(program))
        yield Finding(view, message, fix, stakes=Stakes.MAY_BE_MEANT if steers else Stakes.SPARES_TRAINING)
