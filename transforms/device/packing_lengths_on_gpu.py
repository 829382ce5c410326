"""## Why it matters

`pack_padded_sequence` reads its lengths on the CPU, and raises if they were moved along with the rest of the batch.

## Example

```diff
-packed = pack_padded_sequence(embedded, lengths)
+packed = pack_padded_sequence(embedded, lengths.cpu())
```

The lengths are fetched at this call only, since masks and averages may need them on the GPU.

## When it holds back

- Lists, and lengths that were never moved, are fine.
- Where another caller or script gives a list, it is explained.
"""

from collections.abc import Iterator

from codemods.rules import HOLE, Derivation, Finding, Fix, Program, Wrap, rule, since, suits_any_operand

from ._device_switches import is_surely_on_gpu, may_be_cpu_path
from ._other_callers import for_every_caller


@since("torch", "1.7")
@suits_any_operand
@rule
def packing_lengths_on_gpu(program: Program) -> Iterator[Finding]:
    """The lengths for `pack_padded_sequence` are on the GPU."""
    for call in program.calls("torch.nn.utils.rnn.pack_padded_sequence"):
        lengths = call.argument(1, "lengths")
        if lengths is not None and is_surely_on_gpu(lengths) and not may_be_cpu_path(program, call):
            twins = for_every_caller(program, lengths)
            always_tensor = twins is not None and all(twin.device for twin in twins)
            can_edit = always_tensor and lengths.derivation is not Derivation.SPREAD
            fix = Fix.safe(Wrap(lengths.source, lengths.node, f"{HOLE}.cpu()")) if can_edit else None
            yield Finding(lengths, f"{lengths} is on the GPU; {call} takes its lengths on the CPU", fix, crash=call)
