"""## Why it matters

A checkpoint records the device of each tensor, and `torch.load` puts it back there. On a machine without that GPU
it raises, unless `map_location` says where to put the tensors instead.

## Example

```diff
-model.load_state_dict(torch.load("best.pt"))
+model.load_state_dict(torch.load("best.pt", map_location="cpu"))
```

Weights that go to `load_state_dict` are copied to the model's device anyway, so they are loaded on the CPU. Anything
else is loaded on the script's own device, if it has one.

## When it holds back

- The text does not show where a checkpoint was saved, so this needs a run: one that failed on it, or one that passed
  only because the device was simulated.
- A checkpoint that the script may have saved itself, and a script that needs a GPU anyway, are left alone.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.devices import GPU_QUERIES
from codemods.rules import Call, Finding, Fix, Kind, Program, SetKeyword, rule, suits_any_operand
from codemods.smoke.result import Seen


@suits_any_operand
@rule
def load_without_map_location(program: Program) -> Iterator[Finding]:
    """`torch.load` fails because the checkpoint was saved on a GPU that is not there."""
    for call in program.calls("torch.load"):
        if call.argument(1, "map_location") is not None or call.unplaced or not isinstance(call.node, ast.Call):
            continue
        destination = _destination(call)
        failed = call.failure and any("restore_location" in frame for frame in call.failure.library_frames)
        if failed or (destination and _would_fail_here(program, call)):
            fix = Fix.safe(SetKeyword(call.source, call.node, "map_location", destination or '"cpu"'))
            message = "the checkpoint was saved on a GPU that is not here, and `torch.load` has no `map_location`"
            yield Finding(call, message, fix, crash=call if failed else None)


def _would_fail_here(program: Program, load: Call) -> bool:
    """Only the simulated device let it pass, in a script that is meant to run without a GPU too."""
    if program.run is None or program.run.device != "simulated" or not any(map(_holds_gpu_tensor, load.result.seen)):
        return False
    saves_it_itself = any(save.time < load.time or save.loops for save in program.calls("torch.save"))
    return not saves_it_itself and bool(program.calls(*GPU_QUERIES) or not program.ops("cuda", "to"))


def _holds_gpu_tensor(seen: Seen) -> bool:
    return seen.device not in (None, "cpu") or any(map(_holds_gpu_tensor, seen.items))


def _destination(load: Call) -> str | None:
    if any(use.op == "load_state_dict" for value in load.result.downstream() for use in value.uses):
        return '"cpu"'
    visible = load.frame.visible(load.time).items()
    return next((name for name, value in visible if value.kind in (Kind.DEVICE, Kind.STR) and value.device), None)
