"""## Why it matters

`model.to(device)` moves parameters and buffers. A tensor that is kept as a plain attribute stays on the CPU, and
`forward` raises when it meets the input.

## Example

```diff
-        self.positions = sinusoids(max_len, width)
+        self.register_buffer("positions", sinusoids(max_len, width), persistent=False)
```

`persistent=False` keeps the buffer out of `state_dict()`, so existing checkpoints still load. The fix changes what
the module holds, so it is safe only with a run.

## When it holds back

- The fix is unsafe where the tensor is random or is changed later, and weights are loaded: the checkpoint lacks it.
- An `nn.Parameter` moves with its module, also when it is frozen or filled in place as it is made.
- An attribute that cannot become a buffer is moved where it is used: one that is set twice, is also read by numpy, is
  written through another name, or is a parameter under some option; and any in a program that walks `buffers()`
  or the module's `vars`.
  Names that are taken before the move count, such as a dict of masks: they would keep the tensor on the CPU.
- The same goes for one that is saved or given to code that cannot be read, and for one whose module is cast, as by
  `model.half()`: a buffer would be cast with it.
- A tensor with `requires_grad=True` is explained: as a buffer, or moved on each use, it would never be trained.
- So is an attribute to which another script assigns what may be no tensor.
"""

from collections.abc import Iterator

from codemods.rules import Finding, Fix, Program, Store, ops, quoted, readers, rule, same_object, suits_any_operand

from ._clash_causes import DeviceCause, blamed_on, other_side
from ._clashes import raises_since
from ._registering import as_buffer, is_given_other_things_elsewhere, registering_fix, stores_of
from ._tensor_moves import move_tensors


@suits_any_operand
@rule
def tensor_not_a_buffer(program: Program) -> Iterator[Finding]:
    """A module keeps a tensor as a plain attribute, which `.to(device)` leaves on the CPU."""
    at_use = []
    for blame in blamed_on(program, DeviceCause.ATTRIBUTE):
        store, clash = blame.events[0], blame.clash
        if not isinstance(store, Store):
            continue
        message = f"{quoted(store.source.segment(store.node))} stays on the CPU; {other_side(clash, store)}"
        if store.value.graph:
            choices = "it needs gradients, so make it an `nn.Parameter` to train it, or else a buffer without them"
            yield Finding(store, f"{message}; {choices}", crash=clash.call, since=raises_since(clash))
        elif is_given_other_things_elsewhere(program, store):
            why = "another script puts something else there, so use `torch.as_tensor` with the device where it is read"
            yield Finding(store, f"{message}; {why}", crash=clash.call, since=raises_since(clash))
        elif edit := as_buffer(program, store, clash, blame.events[1].time):
            fix = registering_fix(program, [edit])
            if _copies_state(program) and _differs_in_a_new_model(program, store):
                message += "; a new model has other numbers there, so restoring it needs `persistent=True`"
                fix = Fix.unsafe(edit)
            yield Finding(store, message, fix, crash=clash.call, since=raises_since(clash))
        else:
            at_use.append(clash)

    for remedy, clash in move_tensors(program, at_use):
        value = remedy.values[0]
        yield Finding(
            value,
            f"{value} stays on the CPU; {other_side(clash, value)}",
            remedy.fix(),
            crash=clash.call,
            since=raises_since(clash),
        )


def _copies_state(program: Program) -> bool:
    """Whether a state dict is loaded, or gone through by hand, as for a moving average."""
    states = same_object.downstream(*(call.result for call in program.ops("state_dict")))
    return bool(program.ops("load_state_dict")) or any(use.op in ("values", "items") for use in readers(states))


def _differs_in_a_new_model(program: Program, store: Store) -> bool:
    is_drawn = any(one.call and one.call.op in ops.NOISE for one in store.value.upstream())
    same = set(same_object.downstream(store.value))
    is_written = any(ops.mutates(use.op) and use.operands[0] in same for use in readers(same))
    return is_drawn or is_written or any(other.node is not store.node for other in stores_of(program, store))
