"""## Why it matters

`model.to(device)` moves a module in place, but `tensor.to(device)` returns a copy. As a statement of its own it does
nothing, and the tensor is still on the CPU when the model takes it.

## Example

```diff
-    inputs.to(device)
+    inputs = inputs.to(device)
     outputs = model(inputs)
```

## When it holds back

- Modules and Hugging Face's `BatchEncoding` do move in place.
- A discarded move is left alone if the tensor never meets anything on the GPU. With no clash in sight, it must go
  only into models on the GPU, or be put on that device by the other branches.
- It is explained where another caller's model is on the CPU, or where the tensor is written and read by two names.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.dtypes import dtype_named
from codemods.facts.queries.order import stands_alone
from codemods.rules import (
    GPU,
    Call,
    Derivation,
    Finding,
    Fix,
    Kind,
    Program,
    Value,
    ops,
    rule,
    same_object,
    suits_any_operand,
)

from ._clash_causes import DeviceCause, blamed_on, moved_name, other_side
from ._tensor_moves import keep_result


@suits_any_operand
@rule
def move_result_discarded(program: Program) -> Iterator[Finding]:
    """`tensor.to(device)` is called as a statement, so the tensor stays on the CPU."""
    for blame in blamed_on(program, DeviceCause.DISCARDED_MOVE):
        for move in blame.events:
            if isinstance(move, Call) and (named := moved_name(move)) is not None:
                message = f"{move} returns a copy, so {named} stays on the CPU; {other_side(blame.clash, move)}"
                edit = keep_result(program, move, named)
                yield Finding(move, message, Fix.safe(edit) if edit else None, crash=blame.clash.call)
    for move in (move for move in program.ops("to", "cuda") if stands_alone(move) and not move.result.seen):
        named = moved_name(move)
        if named is not None and named.device != GPU and _is_tensor(named) and _is_wanted_there(move, named):
            edit = keep_result(program, move, named)
            message = f"{move} returns a copy, so {named} stays where it was"
            yield Finding(move, message, Fix.safe(edit) if edit else None)


def _is_tensor(named: Value) -> bool:
    """By its facts, or by the test of the branch that it is in."""
    test = named.block.subject if named.block and named.block.kind == "branch" and named.block.taken else None
    asked = test.call if test else None
    if asked is None or not asked.args or not set(asked.args[0].origins()) & set(named.origins()):
        return named.kind is Kind.TENSOR
    return named.kind is Kind.TENSOR or asked.name == "torch.is_tensor" or asked.args[-1].constant == "torch.Tensor"


def _is_a_dtype(value: Value) -> bool:
    return bool(dtype_named(value)) or any(getattr(one.expression, "attr", "") == "dtype" for one in value.origins())


def _is_wanted_there(move: Call, named: Value) -> bool:
    """Whether it goes on only into models on the GPU, or other paths do put it on that device."""
    if not isinstance(named.node, ast.Name) or named.graph or any(map(_is_a_dtype, move.inputs[1:])):
        return False
    later = [one for bound in named.parents for one in same_object.downstream(bound) if one.time > move.time]
    device = {origin for given in move.inputs[1:] for origin in given.origins()}
    paths = (path for one in later if one.derivation is Derivation.JOIN for path in one.origins())
    if any(device.intersection(given.origins()) for path in paths if path.call for given in path.call.inputs[1:]):
        return True
    uses = [use for one in later for use in one.uses if use.op not in ops.METADATA]
    return move.result.device == GPU and bool(uses) and all(use.receiver_device == GPU for use in uses)
