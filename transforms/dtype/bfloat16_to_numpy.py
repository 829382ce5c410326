"""## Why it matters

numpy has no bfloat16. Every such number is exactly a float32, so the cast loses nothing.

## Example

```diff
-scores = logits.cpu().numpy()
+scores = logits.cpu().float().numpy()
```

## When it holds back

It needs a run. Where the same line also gets integers or float64, or a library does the conversion, it is explained.
"""

from collections.abc import Iterator

from codemods.facts.queries.failures import last_seen
from codemods.rules import (
    HOLE,
    Finding,
    Fix,
    Program,
    Wrap,
    contained_in,
    failed_with,
    failing_calls,
    rule,
    suits_any_operand,
)


@suits_any_operand
@rule
def bfloat16_to_numpy(program: Program) -> Iterator[Finding]:
    """A bfloat16 tensor is converted to numpy."""
    for call in failing_calls(program)[:1] if failed_with(program, "unsupported ScalarType BFloat16") else ():
        for given in [
            one for one in contained_in(*call.inputs) if last_seen(one).dtype == "bfloat16" and one.is_written
        ][:1]:
            dtypes = {seen.dtype for twin in program.values_at(given.node) for seen in twin.seen}
            is_own = given in call.inputs and dtypes <= {"bfloat16", "float32", "float16"}
            fix = Fix.safe(Wrap(given.source, given.node, f"{HOLE}.float()")) if is_own else None
            yield Finding(
                given, f"{given} is bfloat16, which numpy lacks; cast it with `.float()` first", fix, crash=call
            )
