"""## Why it matters

An optimizer takes the tensors at which the graph begins. A move or a product of such a tensor is not one, and a module
that registers no layers has none.

## Example

```diff
-noise = torch.randn(1, 3, 64, 64, requires_grad=True).to(device)
+noise = torch.randn(1, 3, 64, 64).to(device).requires_grad_()
 optimizer = torch.optim.Adam([noise])
```

## When it holds back

- It needs a run.
- The tensor comes from more than a move, a cast or a scaling of one leaf, or its own leaf is used too. That is
  explained, as is an empty list.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.objects import made_by
from codemods.facts.model.values import walk
from codemods.facts.queries.failures import last_seen
from codemods.rules import (
    HOLE,
    Call,
    Finding,
    Fix,
    Kind,
    Note,
    Program,
    SetKeyword,
    Value,
    Wrap,
    contained_in,
    failed_with,
    failing_calls,
    gradient_flow,
    line_of,
    name_of,
    ops,
    rule,
)

from ._leaves import is_made_a_leaf

_ONLY_PREPARE = ops.MOVES | ops.CASTS | {"mul", "truediv", "view", "reshape", "unsqueeze", "clone"}


@rule
def optimizer_given_no_leaves(program: Program) -> Iterator[Finding]:
    """An optimizer is given a tensor that is not a leaf, or no parameters at all."""
    found = failed_with(program, "(can't optimize a non-leaf)|got an empty parameter list")
    for call in failing_calls(program)[:1] if found else ():
        given = call.argument(0, "params") or Value()
        if found and found[1]:
            yield from _not_leaves(call, given)
            continue
        models = (one for one in given.upstream() if one.kind is Kind.MODULE)
        causes = tuple(Note(made, "the model is made here") for model in models if (made := made_by(model)))[:1]
        message = (
            f"{given} is empty; a module registers only the layers and `nn.Parameter`s that its `__init__` assigns to "
            "`self`, and `parameters()` can be gone through only once"
        )
        yield Finding(call, message, crash=call, causes=causes, is_fallback=True)


def _is_masked(value: Value) -> bool:
    """A product with another tensor may be a mask that is to hold in every step, and not just at the start."""
    operands = value.call.operands if value.call and value.call.op == "mul" and value.graph else []
    return sum(one.kind is Kind.TENSOR and one.rank != 0 for one in operands) > 1


def _ask_for_gradients_last(made: Value, leaf: Value) -> Fix:
    """Only a tensor that the call makes anew is sure to have no graph once the keyword is gone."""
    node = leaf.written.node
    if isinstance(node, ast.Call) and leaf.call and leaf.call.name.startswith("torch.") and leaf.call.op != "Variable":
        keyword = SetKeyword(made.source, node, "requires_grad", None)
        return Fix.safe(keyword, Wrap(made.source, made.node, f"{HOLE}.requires_grad_()"))
    return Fix.safe(Wrap(made.source, made.node, f"{HOLE}.detach().requires_grad_()"))


def _not_leaves(optimizer: Call, given: Value) -> Iterator[Finding]:
    for tensor in (one for one in contained_in(given) if one.kind is Kind.TENSOR and last_seen(one).bounds):
        for made in (one for one in tensor.origins() if one.is_written):
            sources = list(walk([made], lambda one: () if is_made_a_leaf(one) else gradient_flow.sources(one)))
            leaves = list(filter(is_made_a_leaf, sources))
            message = (
                f"{name_of(made)} is the result of an operation, so it is no leaf, and {optimizer} "
                f"({line_of(optimizer, made)}) cannot take it"
            )
            steps = (one.call.op for one in sources if one.call and one.graph and not is_made_a_leaf(one))
            is_plain = (
                len(leaves) == 1
                and _ONLY_PREPARE.issuperset(steps)
                and leaves[0].call is not None
                and leaves[0].call.op != "Parameter"
            )
            if is_plain and not any(map(_is_masked, sources)) and leaves[0].written.node in ast.walk(made.node):
                yield Finding(made, message, _ask_for_gradients_last(made, leaves[0]), crash=optimizer)
            else:
                advice = "move or scale it first and ask for gradients last, with `.detach().requires_grad_()`"
                if any(leaf.call and leaf.call.op == "Parameter" for leaf in leaves):
                    advice = "move or scale it first, and make the `nn.Parameter` last"
                yield Finding(made, f"{message}; {advice}", crash=optimizer, is_fallback=True)
