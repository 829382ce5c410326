"""## Why it matters

Comparisons once gave bytes, so the sum of two masks was 2 where both held. They now give bools, whose sum is their
union. It is never 2, so a count of true positives or an overlap is silently 0.

## Example

```diff
-both = ((predicted == 1) + (labels == 1)).eq(2)
+both = ((predicted == 1).int() + (labels == 1)).eq(2)
```

The fix is unsafe, since it changes the results.

## When it holds back

Either mask holds numbers, or the sum is not compared with 2.
"""

from collections.abc import Iterator

from codemods.rules import HOLE, Finding, Fix, Program, Wrap, line_of, rule, since

from ._mask_sums import comparison_with_two


@since("torch", "1.2")
@rule
def bool_masks_added(program: Program) -> Iterator[Finding]:
    """The sum of two bool tensors is compared with 2, which it never is."""
    for call in program.calls("operator.add"):
        if test := comparison_with_two(call):
            first = call.args[0]
            message = f"the sum of two bool tensors is their union, so {test} ({line_of(test, call)}) finds no overlap"
            yield Finding(call, message, Fix.unsafe(Wrap(first.source, first.node, f"{HOLE}.int()")))
