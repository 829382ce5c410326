"""## Why it matters

`torch.zeros`, `torch.randn`, `torch.arange` and their kin make tensors on the CPU, wherever the model is. An initial
state, a mask or a batch of noise then meets a tensor on the GPU, and the operation raises.

## Example

```diff
 def forward(self, x):
-    h0 = torch.zeros(1, x.size(0), 32)
+    h0 = torch.zeros(1, x.size(0), 32, device=x.device)
     out, _ = self.gru(x, h0)
```

Inside a module the tensor follows the input, so the module works on any device.

A module that nothing is seen to place is read as its users would use it: on the GPU, with its first input there. So is
a function that asks a tensor for its `.device`.

## When it holds back

- Tensors with no dims mix with any device, and CPU indices may index a GPU tensor.
- A tensor that is also read on the CPU, or is drawn with a CPU `generator`, is moved where it is used.
- Where no caller is known, nothing is reported in a project that sets a default device or tensor type, that trains
  and has no way to a GPU, or whose scripts run that file and move nothing.
- A helper takes the device from its own arguments, never from a global model. Otherwise its result is moved.
"""

from collections.abc import Iterator
from dataclasses import replace

from codemods.facts.queries.phrases import listing
from codemods.rules import Edit, Finding, Fix, Program, Violation, name_of, rule, suits_any_operand

from ._clash_causes import DeviceCause, blamed_on, other_side
from ._clashes import raises_since
from ._portable import portable_clashes
from ._tensor_moves import make_on_device, move_tensors


@suits_any_operand
@rule
def tensor_made_on_cpu(program: Program) -> Iterator[Finding]:
    """A state, a mask or noise is made on the CPU and used on the GPU."""
    yield from _findings(program, [blame.clash for blame in blamed_on(program, DeviceCause.MADE)])
    for reading, clashes in portable_clashes(program):
        for found in _findings(reading, clashes):
            # Only an edit that follows another tensor is right for every caller.
            follows = found.fix and all(".device" in _code_of(edit) for edit in found.fix.edits)
            message = f"{found.message.removesuffix(' is on the GPU')} may be on the GPU"
            yield replace(found, message=message, fix=found.fix if follows else None)


def _code_of(edit: Edit) -> str:
    return str(getattr(edit, "template", None) or getattr(edit, "code", ""))


def _findings(program: Program, clashes: list[Violation]) -> Iterator[Finding]:
    rest = []
    for clash in clashes:
        made = make_on_device(program, clash)
        for value, edit in made or ():
            message = f"{name_of(value)} is made on the CPU; {other_side(clash, value)}"
            yield Finding(value, message, Fix.safe(edit), crash=clash.call, since=raises_since(clash))
        if made is None:
            rest.append(clash)

    for remedy, clash in move_tensors(program, rest):
        value, verb = remedy.values[0], "are" if remedy.values[1:] else "is"
        message = f"{listing(map(name_of, remedy.values))} {verb} made on the CPU; {other_side(clash, value)}"
        yield Finding(value, message, remedy.fix(), crash=clash.call, since=raises_since(clash))
