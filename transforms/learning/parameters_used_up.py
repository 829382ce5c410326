"""## Why it matters

`model.parameters()` and `filter` can be gone through once, and an optimizer does that as it is made. Whatever takes the
same iterator afterwards gets nothing: no gradient is clipped, and a penalty is always 0.

## Example

```diff
-trainable = filter(lambda weight: weight.requires_grad, model.parameters())
+trainable = list(filter(lambda weight: weight.requires_grad, model.parameters()))
 optimizer = torch.optim.Adam(trainable)
 ...
 clip_grad_norm_(trainable, 1.0)
```

The fix is unsafe, since it changes the training.

## When it holds back

The iterator is made anew in between, or another path brings a list. In Python 2, `filter` gives one.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.order import exclude_each_other
from codemods.rules import (
    HOLE,
    Call,
    Finding,
    Fix,
    Kind,
    Note,
    Program,
    Replace,
    Value,
    Wrap,
    line_of,
    rule,
    same_binding,
    since,
)

from ._steps import is_one_shot

_GO_THROUGH = ("torch.nn.utils.", "torch.autograd.grad", "builtins.list", "builtins.tuple", "builtins.sum")


@since("python", "3.0")
@rule
def parameters_used_up(program: Program) -> Iterator[Finding]:
    """An iterator of parameters is read again after an optimizer has used it up."""
    for optimizer in (call for call in program.all_calls if call.result.kind is Kind.OPTIMIZER):
        given = optimizer.argument(0, "params") if optimizer.name.startswith("torch.optim.") else None
        made = [*same_binding.upstream(given)][-1] if given else None
        if made is None or not made.is_written or not is_one_shot(made):
            continue
        if again := next((one for one in same_binding.downstream(made) if _is_drawn_after(one, optimizer)), None):
            message = f"{optimizer} ({line_of(optimizer, again)}) has used up the iterator {again}, so it is empty here"
            source, node = made.source, made.node
            if isinstance(node, ast.GeneratorExp):
                fix = Fix.unsafe(Replace(source, node, f"[{source.segment(node)[1:-1]}]"))
            else:
                fix = Fix.unsafe(Wrap(source, node, f"list({HOLE})"))
            yield Finding(again, message, fix, causes=(Note(made, "it is made here"),))


def _is_drawn_after(read: Value, optimizer: Call) -> bool:
    if not read.is_written or read.time <= optimizer.end or exclude_each_other(read, optimizer):
        return False
    is_looped_over = getattr(parent_of(read.source, read.node), "iter", None) is read.node
    return is_looped_over or any(use.name.startswith(_GO_THROUGH) for use in read.uses)
