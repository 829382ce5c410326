"""## Why it matters

A module does not see layers or parameters in a plain list or dict. `.to(device)` leaves them behind, `parameters()`
leaves them out, so they are never trained, and `state_dict()` does not save them. On a GPU that is a crash. On the CPU,
or with the layers moved one by one, it is silent.

## Example

```diff
-        self.blocks = [Block(width) for _ in range(depth)]
+        self.blocks = nn.ModuleList([Block(width) for _ in range(depth)])
```

The fix is unsafe: more weights are then trained, which may have been meant to stay as they are, and checkpoints from
before it lack these layers.

## When it holds back

- The layers or parameters are also registered: as attributes, by `Sequential(*layers)` or by `add_module`.
- The script gives their weights to an optimizer, loads them or freezes them itself.
- The module was made elsewhere and is only referred to, or has no weights.
- A container that also holds functions or plain tensors, or whose keys a `ModuleDict` would refuse, is explained.
"""

from collections.abc import Iterator

from codemods.rules import CPU, GPU, Finding, Fix, Kind, Program, instance_of, quoted, rule, suits_any_operand

from ._clash_causes import DeviceCause, blamed_on
from ._registering import as_module_container
from ._registration import Hidden, hidden_layers, is_optimised, takes_part_in_training
from ._unseen_moves import may_be_moved_piecemeal


@suits_any_operand
@rule
def layers_in_plain_container(program: Program) -> Iterator[Finding]:
    """Layers sit in a plain list or dict, so they are neither moved nor trained."""
    blames = blamed_on(program, DeviceCause.UNREGISTERED)
    for hidden in hidden_layers(program):
        store = hidden.store
        crashes = [one.clash.call for one in blames if one.module in hidden.modules or store in one.events]
        is_left = bool(crashes) or _is_left_behind(program, hidden)
        if not is_left and not (is_optimised(program, hidden.owner) and takes_part_in_training(program, hidden)):
            continue
        kind = "dict" if store.value.kind is Kind.DICT else "list"
        effect = "are neither moved to the GPU nor trained" if is_left else "are never trained or saved"
        held = "layers" if hidden.modules else "parameters"
        message = f"{quoted(store.source.segment(store.node))} is a plain {kind}, so its {held} {effect}"
        edits = as_module_container(program, hidden)
        if edits is None:
            message += f"; keep them in an `nn.Module{kind.title()}` of their own, or register each with `add_module`"
        yield Finding(store, message, Fix.unsafe(*edits) if edits else None, crash=next(iter(crashes), None))


def _is_left_behind(program: Program, hidden: Hidden) -> bool:
    """Whether their owner has gone to the GPU, and they are called on the CPU with inputs that are not known to be."""
    calls = [call for call in program.ops("forward") if instance_of(call.receiver) in hidden.modules]
    if hidden.owner.device != GPU or not calls or any(may_be_moved_piecemeal(program, one) for one in hidden.modules):
        return False
    return all(call.receiver_device == CPU and all(one.device != CPU for one in call.args) for call in calls)
