"""## Why it matters

`model.parameters()` and `filter` can be gone through once, and an optimizer does that as it is made. Whatever takes the
same iterator afterwards gets nothing: no gradient is clipped, and a penalty is always 0. One that is made before the
loop is as empty after the first step.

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
from itertools import takewhile

from codemods.facts.model.trace import blocks_since
from codemods.facts.project.syntax import ancestors, parent_of
from codemods.facts.queries.order import exclude_each_other, repeats
from codemods.rules import (
    Call,
    Finding,
    Kind,
    Note,
    Program,
    Value,
    backwards,
    line_of,
    rule,
    same_binding,
    since,
)

from ._one_shots import as_list, is_one_shot

_GO_THROUGH = (
    "torch.nn.utils.",
    "torch.autograd.grad",
    *(f"builtins.{name}" for name in ("list", "tuple", "sum", "zip")),
)


@since("python", "3.0")
@rule
def parameters_used_up(program: Program) -> Iterator[Finding]:
    """An iterator of parameters is read again after an optimizer, or the first step, has used it up."""
    reported = set()
    for made, again, message in (*_used_by_optimizers(program), *_used_by_first_steps(program)):
        if made.node not in reported:
            reported.add(made.node)
            yield Finding(again, message, as_list(made), causes=(Note(made, "it is made here"),))


def _used_by_optimizers(program: Program) -> Iterator[tuple[Value, Value, str]]:
    for optimizer in (call for call in program.all_calls if call.result.kind is Kind.OPTIMIZER):
        given = optimizer.argument(0, "params") if optimizer.name.startswith("torch.optim.") else None
        made = [*same_binding.upstream(given)][-1] if given else None
        if made is None or not made.is_written or not is_one_shot(made):
            continue
        if again := next((one for one in same_binding.downstream(made) if _is_drawn_after(one, optimizer)), None):
            where = line_of(optimizer, again)
            yield made, again, f"{optimizer} ({where}) has used up the iterator {again}, so it is empty here"


def _used_by_first_steps(program: Program) -> Iterator[tuple[Value, Value, str]]:
    """It is made before a training loop, and gone through in each of its passes."""
    loops = {loop for call in backwards(program) for loop in repeats(call)}
    for made in _iterators_of_parameters(program) if loops else ():
        for read in same_binding.downstream(made):
            around = loops.intersection(read.block.loops) if read.is_written and read.block else ()
            if any(made.time < loop.start for loop in around) and _is_gone_through(read) and _is_always(read, made):
                yield made, read, f"the first step uses up the iterator {read}, so it is empty in all later ones"


def _iterators_of_parameters(program: Program) -> Iterator[Value]:
    """`model.parameters()`, and each `zip`, `filter` or generator expression that is written around it."""
    for call in program.calls("Module.parameters", "Module.named_parameters"):
        around = takewhile(lambda node: not isinstance(node, ast.stmt), ancestors(call.source, call.node))
        values = (value for node in around if isinstance(node, ast.expr) for value in program.values_at(node))
        yield from filter(is_one_shot, (call.result, *(value for value in values if value.frame is call.frame)))


def _is_always(read: Value, made: Value) -> bool:
    """Whether nothing else comes here, and no branch keeps it to one of the steps."""
    is_in_a_branch = any(block.kind == "branch" for block in blocks_since(read.block, made.block))
    return [*same_binding.upstream(read)][-1] is made and not is_in_a_branch


def _is_drawn_after(read: Value, optimizer: Call) -> bool:
    if not read.is_written or read.time <= optimizer.end or exclude_each_other(read, optimizer):
        return False
    return _is_gone_through(read)


def _is_gone_through(read: Value) -> bool:
    is_looped_over = getattr(parent_of(read.source, read.node), "iter", None) is read.node
    return is_looped_over or any(use.name.startswith(_GO_THROUGH) for use in read.uses)
