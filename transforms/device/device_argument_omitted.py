"""## Why it matters

A function that takes a `device` puts its batches, tensors or model there. A call that leaves it out gets the default,
the CPU, and the function's tensors then meet others on the GPU.

## Example

```diff
 def evaluate(model, loader, device="cpu"): ...

-evaluate(model, loader)
+evaluate(model, loader, device=device)
```

## When it holds back

- A call whose model and data are all on the CPU is right as it is.
- It is explained where the caller has no name for the device, where the call spreads its arguments, and where the same
  call also serves a model on the CPU or another script.
"""

import ast
from collections.abc import Iterator

from codemods.rules import Call, Edit, Finding, Fix, Program, SetKeyword, Violation, rule, suits_any_operand

from ._clash_causes import DeviceCause, blamed_on, other_side
from ._device_spelling import DeviceSpeller
from ._other_callers import serves_other_scripts


@suits_any_operand
@rule
def device_argument_omitted(program: Program) -> Iterator[Finding]:
    """A call leaves out a `device` argument, whose default is the CPU."""
    first: dict[tuple[Call, str], Violation] = {}
    for blame in blamed_on(program, DeviceCause.OMITTED_ARGUMENT):
        if blame.omission is not None:
            first.setdefault(blame.omission, blame.clash)

    for (call, parameter), clash in first.items():
        # An edit holds for every time that this expression runs.
        is_unanimous = all((one, parameter) in first for one in program.all_calls if one.node is call.node)
        edit = _pass_device(program, call, parameter, clash) if is_unanimous else None
        message = f"{call} is not given `{parameter}`, so it uses the CPU; {other_side(clash, call)}"
        yield Finding(call, message, Fix.safe(edit) if edit else None, crash=clash.call)


def _pass_device(program: Program, call: Call, parameter: str, clash: Violation) -> Edit | None:
    node, function = call.node, call.body.function if call.body else None
    if not isinstance(node, ast.Call) or function is None:
        return None
    spreads = any(isinstance(one, ast.Starred) for one in node.args) or any(one.arg is None for one in node.keywords)
    if spreads or any(one.arg == parameter for one in function.node.args.posonlyargs):
        return None
    earlier = (
        one for one in reversed(program.values_at(node.func)) if one.frame is call.frame and one.time <= call.time
    )
    place = next(earlier, None)
    if place is None or serves_other_scripts(program, place):
        return None
    device = DeviceSpeller(program, clash).expression(place)
    return SetKeyword(call.source, node, parameter, device) if device else None
