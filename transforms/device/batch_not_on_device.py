"""## Why it matters

`model.to(device)` moves the weights and nothing else. Inputs and targets come out of a loader on the CPU, so the
first layer or the loss raises "expected all tensors to be on the same device".

## Example

```diff
 for inputs, labels in loader:
+    inputs, labels = inputs.to(device), labels.to(device)
     loss = criterion(model(inputs), labels)
```

The device is spelled as the file spells it: `device`, `self.device`, or `.cuda()` under the script's own `if cuda:`.

## When it holds back

- Only tensors that meet something on the device are moved. Strings and packing lengths stay where they are.
- A tensor that is also saved, or read on the CPU as by numpy, is moved only where the model or the loss takes it.
- Nothing is reported where a wrapper, the model itself, `DataParallel` or a framework moves the batch, or where
  it comes from a dataset whose code cannot be read.
- A method that nothing calls is not blamed for a move that only another method makes.
- A function that also serves a model on the CPU, in any script, follows the model that it is given.
- A tensor that the script itself sends to the CPU with `.to(...)` is explained, and not moved a second time.
"""

from collections.abc import Iterator

from codemods.facts.operations import method_of
from codemods.facts.queries.phrases import listing
from codemods.rules import (
    GPU,
    HOLE,
    Fault,
    Finding,
    Fix,
    Kind,
    Program,
    Value,
    Violation,
    Wrap,
    line_of,
    ops,
    rule,
    suits_any_operand,
)

from ._clash_causes import DeviceCause, blamed_on, other_side
from ._clashes import raises_since
from ._cpu_sources import cpu_lineage, cpu_origins, sent_to_cpu
from ._other_callers import for_every_caller
from ._spread_batches import move_whole, spread_from
from ._tensor_moves import MoveToDevice, move_tensors


@suits_any_operand
@rule
def batch_not_on_device(program: Program) -> Iterator[Finding]:
    """Inputs or targets are on the CPU, and the model that takes them is on the GPU."""
    single: list[Violation] = []
    spread: dict[Value, list[Violation]] = {}
    for clash in (blame.clash for blame in blamed_on(program, DeviceCause.BATCH)):
        if _belongs_on_cpu(clash):
            other = clash.against
            fetch = Fix.safe(Wrap(other.source, other.node, f"{HOLE}.cpu()")) if _can_fetch(program, clash) else None
            yield Finding(
                other,
                f"{other} is on the GPU; {clash.operand} is on the CPU",
                fetch,
                crash=clash.call,
                since=raises_since(clash),
            )
        elif whole := spread_from(program, clash.operand):
            spread.setdefault(whole, []).append(clash)
        else:
            single.append(clash)

    for whole, parts in spread.items():
        faults = [Fault(part.call, part.operand, MoveToDevice(program, part)) for part in parts]
        if edits := move_whole(program, whole, faults):
            message = f"the tensors in {whole} are on the CPU; {other_side(parts[0], whole)}"
            yield Finding(whole, message, Fix.safe(*edits), crash=parts[0].call)
        else:
            single += parts

    moves = list(move_tensors(program, single))
    stuck = {origin for remedy, clash in moves if not remedy.fix() for origin in cpu_origins(clash.operand)}
    for remedy, clash in moves:
        values = remedy.values
        subject = f"{listing(values)} {'are' if len(values) > 1 else 'is'} on the CPU"
        if sent := sent_to_cpu(clash.operand):
            subject = f"{values[0]} was sent to the CPU ({line_of(sent, values[0])})"
        # Moves inside a model are of no use while the same batch fails at another of its layers.
        is_futile = method_of(values[0].frame, Kind.MODULE) and not stuck.isdisjoint(cpu_origins(clash.operand))
        fix = None if is_futile else remedy.fix()
        yield Finding(
            values[0], f"{subject}; {other_side(clash, values[0])}", fix, crash=clash.call, since=raises_since(clash)
        )


def _can_fetch(program: Program, clash: Violation) -> bool:
    """Another caller may bring a number here, or compare with a tensor that is on the GPU."""
    fetched, others = (for_every_caller(program, side) for side in (clash.against, clash.operand))
    if fetched is None or others is None or not all(twin.kind is Kind.TENSOR or twin.device for twin in fetched):
        return False
    return clash.call.op == "getitem" or all(twin.device != GPU for twin in others)


def _belongs_on_cpu(clash: Violation) -> bool:
    """It is the data set, indexed from the GPU; or it was fetched with `.cpu()` in order to be compared."""
    was_fetched = any(value.call is not None and value.call.op == "cpu" for value in cpu_lineage(clash.operand))
    return clash.against.is_written and (
        clash.call.op == "getitem" or (was_fetched and clash.call.op in ops.COMPARISONS)
    )
