"""## Why it matters

`squeeze()` removes every dim of size 1. When the last batch holds one sample, that includes the batch dim, and the
loss raises "Target size (torch.Size([1])) must be the same as input size (torch.Size([]))".

## Example

```diff
-logits = model(features).squeeze()
+logits = model(features).squeeze(1)
```

## When it holds back

- There must be a batch of one, by the text or in a run, and something must fail on it.
- In a `forward`, it is enough that one may come and that the next steps pick a dim by its number. That is explained.
- Where the same line squeezes other dims for other callers, or may for other options, it is explained.
"""

from collections.abc import Iterator

from codemods.rules import Finding, Fix, Program, line_of, rule

from ._squeezed_batches import squeezed_batches, squeezes_in_models
from ._squeezing import squeeze_only


@rule
def squeeze_drops_batch_dim(program: Program) -> Iterator[Finding]:
    """A bare `squeeze()` also removes the batch dim of a batch of one."""
    for found in squeezed_batches(program):
        call = found.call
        message = f"`squeeze()` also drops the batch dim of a batch of one, and {line_of(found.crash, call)} then fails"
        if found.axes is None:
            yield Finding(call, f"{message}; name the dim to drop", crash=found.crash)
        else:
            yield Finding(call, message, Fix.safe(squeeze_only(call, found.axes)), crash=found.crash)
    for call, use in squeezes_in_models(program):
        message = (
            f"`squeeze()` also drops the batch dim of a batch of one, and {use} ({line_of(use, call)}) counts on it; "
            "name the dim to drop"
        )
        yield Finding(call, message, crash=use)
