"""## Why it matters

Where the weights are tensors made by hand, the optimizer gets a list of them. One that is missing from the list has
gradients in every step, and keeps its first values. So it goes when the loop binds the name to a new tensor.

## Example

```
train.py:8  tensor-not-optimized  `w_back` requires gradients and the loss depends on it, but the optimizer (line 24) is
    not given it, so it is never updated
```

## When it holds back

The program reads gradients itself or uses `autograd.grad`, as for an input's gradient, or no other such tensor is
optimized.
"""

from collections.abc import Iterator

from codemods.facts.model.objects import held_by, made_by
from codemods.facts.queries.layouts import step_name
from codemods.facts.queries.order import innermost_loop
from codemods.facts.training.gradients import reading_gradients
from codemods.facts.training.updates import differentiated
from codemods.rules import (
    Finding,
    Kind,
    Note,
    Program,
    Value,
    exact_items,
    inside,
    line_of,
    loss_calls,
    name_of,
    ops,
    rule,
    updates,
    within,
)

_MAKERS = ("randn", "rand", "zeros", "ones", "empty", "full", "normal")


@rule
def tensor_not_optimized(program: Program) -> Iterator[Finding]:
    """A weight that is made by hand is left off the optimizer's list."""
    yield from _replaced_in_the_loop(program)
    flagged = (call for call in program.ops(*_MAKERS) if "requires_grad" in call.keywords)
    weights = [call for call in flagged if call.keywords["requires_grad"].constant is True and not call.loops]
    makers = [made for update in updates(program) if (made := made_by(update.optimizer))] if weights else []
    if not makers or reading_gradients(program) or program.has_word("grad", "add_param_group"):
        return
    given = [made.argument(0, "params") or Value() for made in makers]
    if not all(exact_items(one) for one in given):
        return
    held = {origin.call for value in held_by(*given) for origin in value.origins()}
    for call in weights if not held.isdisjoint(weights) else ():
        is_sibling = any(other in held and other.frame is call.frame for other in weights)
        is_data = any(call.result in loss.target.origins() for loss in loss_calls(program))
        if call not in held and is_sibling and not is_data and call.result in differentiated(program):
            message = (
                f"{name_of(call.result)} requires gradients and the loss depends on it, but the optimizer "
                f"({line_of(makers[0], call)}) is not given it, so it is never updated"
            )
            yield Finding(call, message, causes=(Note(makers[0], "the optimizer is made here"),))


def _replaced_in_the_loop(program: Program) -> Iterator[Finding]:
    """`x = x.clamp(0, 1).detach().requires_grad_()` after a step leaves the optimizer with the old `x`."""
    for update in updates(program):
        made, loop = made_by(update.optimizer), innermost_loop(update.call)
        if made is None or loop is None or within(made, loop) or program.has_word("param_groups", "add_param_group"):
            continue
        held = {
            origin for value in exact_items(made.argument(0, "params") or Value()) or () for origin in value.origins()
        }
        for store in inside(program.stores, loop) if held else ():
            old, new = store.previous, store.value
            if (
                old is None
                or store.scope is not loop.frame
                or old.kind is not Kind.TENSOR
                or held.isdisjoint(old.origins())
            ):
                continue
            is_new_leaf = all(
                step_name(one.call) in ("requires_grad_", "Variable", "Parameter") for one in new.origins()
            )
            if is_new_leaf and any(step_name(one.call) in ops.DETACHES for one in new.upstream() if within(one, loop)):
                message = (
                    f"`{store.name}` becomes a new tensor, but the optimizer ({line_of(made, store)}) keeps the old "
                    "one, so later steps change nothing; change it in place, under `torch.no_grad()`"
                )
                yield Finding(store, message, causes=(Note(made, "the optimizer is made here"),))
