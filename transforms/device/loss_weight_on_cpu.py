"""## Why it matters

A loss keeps its `weight` or `pos_weight` where it was given them. Moving the model does not move the loss, so the
first batch on the GPU raises.

## Example

```diff
-criterion = nn.CrossEntropyLoss(weight=torch.tensor([1.0, 4.0]))
+criterion = nn.CrossEntropyLoss(weight=torch.tensor([1.0, 4.0])).to(device)
```

The loss is moved, so a sampler that shares the weights keeps them on the CPU. For a loss that is called as a
function, the weights themselves are made on the device or moved.

## When it holds back

- A loss that is moved, by itself or as part of a model, takes its weights along.
- A moved loss has a copy of its weights. Where the script goes on to change them in place, the weights themselves
  are put on the device; if their other readers need the CPU, the finding edits nothing.
"""

from collections.abc import Iterator

from codemods.rules import Edit, Finding, Fix, Program, Violation, instance_of, name_of, rule, suits_any_operand

from ._clash_causes import DeviceCause, blamed_on, other_side
from ._model_moves import left_behind, move_module
from ._tensor_moves import make_on_device, move_tensors


@suits_any_operand
@rule
def loss_weight_on_cpu(program: Program) -> Iterator[Finding]:
    """A loss's class weights are on the CPU, and its inputs are on the GPU."""
    first = {blame.clash.operand.node: blame.clash for blame in reversed(blamed_on(program, DeviceCause.LOSS_WEIGHT))}
    for clash in first.values():
        weight, edits = clash.operand.written, _edits(program, clash)
        message = f"the loss's weights, {name_of(weight)}, are on the CPU; {other_side(clash, weight)}"
        yield Finding(weight, message, Fix.safe(*edits) if edits else None, crash=clash.call)


def _edits(program: Program, clash: Violation) -> list[Edit]:
    if (loss := instance_of(clash.call.receiver)) is not None:
        module = left_behind(program, loss, clash.call.time)
        if moved := move_module(program, module, clash):
            return [moved[1]]
    if made := make_on_device(program, clash):
        return [edit for _, edit in made]
    return [edit for remedy, _ in move_tensors(program, [clash]) for edit in remedy.edits()]
