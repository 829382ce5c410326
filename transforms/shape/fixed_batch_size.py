"""## Why it matters

The last batch of an epoch is shorter unless the batch size divides the data, and evaluation often uses another size.
A `view` or an RNN state that is built for the configured size fails there, an epoch into training.

## Example

```diff
-state = torch.zeros(1, BATCH_SIZE, 64)
+state = torch.zeros(1, tokens.size(0), 64)
 output, _ = self.gru(self.embedding(tokens), state)
```

A helper such as `init_hidden()` that is called for each batch gets a parameter for the size. Constant targets,
such as a GAN's labels, are sized by the batch together with the noise of the same step.

## When it holds back

- There must be a batch of another size, by the text or in a run. With `drop_last=True` there is none,
  nor in a loop that tests for short batches.
- The fix is unsafe where an earlier step has merged another dim into the rows, which the `view` may be there to undo.
  So too where the loop counts, averages or splits rows by the same size, which a short batch would make wrong.
- A state that is made once and carried from batch to batch is explained.
"""

from collections.abc import Iterator
from dataclasses import replace

from codemods.facts.queries.provenance import number_in
from codemods.rules import Finding, Fix, Program, Spot, line_of, rule

from ._batch_dims import batch_sizes
from ._batch_rows import measure, measure_in_view, pass_size
from ._fixed_rows import FixedRows, counted_as_full, fixed_states, fixed_targets, fixed_views, has_merged_rows


@rule
def fixed_batch_size(program: Program) -> Iterator[Finding]:
    """A `view`, an RNN state or a target is built for the configured batch size, which not every batch has."""
    for fixed, finding in _findings(program):
        if finding.fix and (count := counted_as_full(program, fixed)):
            message = f"{finding.message}; {line_of(count, finding.at)} takes every batch for a full one too"
            yield replace(finding, message=message, fix=replace(finding.fix, is_safe=False))
        else:
            yield finding


def _findings(program: Program) -> Iterator[tuple[FixedRows, Finding]]:
    for fixed in fixed_views(program):
        edits = measure_in_view(fixed.call, fixed.size)
        fix = Fix(tuple(edits), is_safe=not has_merged_rows(fixed)) if edits else None
        yield fixed, Finding(fixed.size, _message(fixed), fix, crash=fixed.crash)
    for fixed in fixed_states(program):
        edits = measure(fixed.size, fixed.batch) or pass_size(program, fixed.call, fixed.size, fixed.batch)
        if edits:
            yield (
                fixed,
                Finding(Spot(edits[-1].source, edits[-1].node), _message(fixed), Fix.safe(*edits), crash=fixed.crash),
            )
        else:
            advice = "make the state anew for each batch, or give the loader `drop_last=True`"
            yield fixed, Finding(fixed.size, f"{_message(fixed)}; {advice}", crash=fixed.crash)
    for fixed, sizes in fixed_targets(program):
        each = [measure(size, fixed.batch) for size in sizes]
        fix = Fix.safe(*dict.fromkeys(edit for part in each for edit in part)) if each and all(each) else None
        advice = "" if fix else "; make the targets anew for each batch, or give the loader `drop_last=True`"
        yield fixed, Finding(fixed.size, _message(fixed) + advice, fix, crash=fixed.crash)


def _message(fixed: FixedRows) -> str:
    rows = number_in(fixed.size)
    other = min(batch_sizes(fixed.batch, fixed.axis) - {rows})
    return f"{fixed.call} is given {fixed.size}, which is {rows}, but there is a batch of {other}"
