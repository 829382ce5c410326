"""## Why it matters

`torch.Tensor` and `torch.FloatTensor` make CPU tensors, and take no other `device`. On a GPU they raise "legacy
constructor expects device type: cpu".

## Example

```diff
-scores = torch.Tensor(first_scores, device=memory.device)
+scores = torch.Tensor(first_scores).to(memory.device)
```

## When it holds back

The device is known to be the CPU, or the program sets a default tensor type.
"""

import ast
from collections.abc import Iterator

from codemods.rules import CPU, HOLE, Finding, Fix, Kind, Program, SetKeyword, Wrap, rule, suits_any_operand

_CONSTRUCTORS = [f"torch.{kind}Tensor" for kind in ("", *"Float Double Half Long Int Short Char Byte Bool".split())]


@suits_any_operand
@rule
def legacy_constructor_on_gpu(program: Program) -> Iterator[Finding]:
    """`torch.Tensor(...)` or `torch.LongTensor(...)` is given a `device` that may be the GPU."""
    for call in program.calls(*_CONSTRUCTORS):
        device, node, source = call.keywords.get("device"), call.node, call.source
        if device is None or device.device == CPU or device.kind is Kind.NONE or not isinstance(node, ast.Call):
            continue
        if program.has_word("set_default_tensor_type"):
            return
        fix = None
        if written := next((keyword.value for keyword in node.keywords if keyword.arg == "device"), None):
            move = Wrap(source, node, f"{HOLE}.to({source.segment(written)})")
            fix = Fix.safe(SetKeyword(source, node, "device", None), move)
        yield Finding(call, f"{call} makes only CPU tensors, and raises if {device} is the GPU", fix, crash=call)
