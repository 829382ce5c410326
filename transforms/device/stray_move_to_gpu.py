"""## Why it matters

A `.cuda()` that is left in a script for the CPU raises as soon as its tensor meets the model. The script can drop the
move, or take the model and all its data to the GPU. Only the author can choose, so there is no fix.

## Example

```python
model = Net().to("cpu")
train(model, loader)
for inputs, labels in held_out:
    outputs = model(inputs.cuda())
```

## When it holds back

- Any module is moved to the GPU.
- Nothing shows that the script is meant for the CPU, and `model-not-on-device` moves the model. It shows if the script
  sends the model there, trains there, or has one `.cuda()` that leaves the inputs or the targets behind.
"""

from collections.abc import Iterator

from codemods.rules import Finding, Program, line_of, rule, suits_any_operand

from ._clash_causes import DeviceCause, blamed_on


@suits_any_operand
@rule
def stray_move_to_gpu(program: Program) -> Iterator[Finding]:
    """A tensor is moved to the GPU in a script that otherwise works on the CPU."""
    reported = set()
    for blame in blamed_on(program, DeviceCause.STRAY_MOVE):
        for move in blame.events:
            if move.statement not in reported:
                reported.add(move.statement)
                crash = blame.clash.call
                message = (
                    f"{move} puts a tensor on the GPU, but the model is on the CPU when they meet "
                    f"({line_of(crash, move)}); remove this move, or move the model and all its data"
                )
                yield Finding(move, message, crash=crash)
