"""## Why it matters

Every module that takes tensors from the GPU must be moved there too. It is easy to miss a second model, such as a
teacher or a target network, and a head that is attached after `model.to(device)`.

## Example

```diff
 model = resnet18().to(device)
-model.fc = nn.Linear(512, 10)
+model.fc = nn.Linear(512, 10).to(device)
```

The move goes where the module is built, or as soon after as the device can be named. A module that first works on the
CPU, or whose `state_dict()` first goes to numpy, is moved after that.

## When it holds back

- A module that the script itself sends to the CPU is reported and not moved.
- In a script that works on the CPU, `stray-move-to-gpu` reports the move of the data instead.
- A module is not moved in code that another script also runs, or where one of its buffers is later written through
  another name: a move copies buffers.
- Nothing is reported where the module's parts are moved one by one, or a framework has charge of the module. Lightning
  gives it back on the CPU, and Ignite never moves it.
"""

from collections.abc import Iterator

from codemods.facts.library.trainers import returns_to_cpu
from codemods.facts.training.placement import last_move
from codemods.rules import Finding, Fix, Instance, Program, State, line_of, name_of, rule, suits_any_operand

from ._clash_causes import Blame, DeviceCause, blamed_on
from ._model_moves import left_behind, move_module, references_to, write_left_behind


@suits_any_operand
@rule
def model_not_on_device(program: Program) -> Iterator[Finding]:
    """A model, or a layer that was added to it later, is on the CPU while its data is on the GPU."""
    first: dict[Instance, Blame] = {}
    for blame in blamed_on(program, DeviceCause.MODEL):
        if blame.module is not None:
            first.setdefault(left_behind(program, blame.module, blame.clash.call.time), blame)

    for module, blame in first.items():
        crash, on_gpu = blame.clash.call, blame.clash.against
        sent = last_move(program, module, crash.time, State.ON_CPU)
        found = None if sent else move_module(program, module, blame.clash)
        place = found[0] if found else next(iter(references_to(program, module)), None) or blame.clash.operand.written
        why = f"was sent to the CPU ({line_of(sent, place)})" if sent else "is on the CPU"
        if sent and returns_to_cpu(sent):
            why = f"is left on the CPU by {sent} ({line_of(sent, place)}), and must be moved again after it"
        message = f"{name_of(place)} {why}; {on_gpu} ({line_of(crash, place)}) is on the GPU"
        if not found and (write := write_left_behind(program, module, place.time)):
            message += f"; a move would copy its buffers, and lose the write at {line_of(write, place)}"
        yield Finding(place, message, found and Fix.safe(found[1]), crash=crash)
