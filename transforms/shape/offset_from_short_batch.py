"""## Why it matters

`number * len(batch)` is a batch's first row only while every batch is full. The last one is shorter, so it overwrites
earlier rows, and its own keep what they held.

## Example

```
train.py:31  offset-from-short-batch  `i * n` takes this batch's size, and the last batch has 16 rows and not 32, so
    it lands on earlier rows; count the rows so far, or multiply by the loader's `batch_size`
```

## When it holds back

The text or a run must show that the last batch is shorter, and the offset must be where a slice is written.
"""

import ast
from collections.abc import Iterator
from itertools import permutations

from codemods.facts.model.sizes import alike
from codemods.facts.training.model_calls import loader_of, varies_with
from codemods.rules import Block, Call, Finding, Kind, Program, Stakes, Value, rule, same_object

from ._batch_dims import batch_axis, batch_sizes


@rule
def offset_from_short_batch(program: Program) -> Iterator[Finding]:
    """A batch's results are written at an offset that is worked out from its own size."""
    for write in program.calls("operator.setitem"):
        if not write.loops or loader_of(write.loops[0]) is None:
            continue
        for offset in (origin for start in _first_rows(program, write) for origin in start.origins()):
            sizes = _sizes_multiplied(offset, write.loops[0])
            if len(sizes) > 1:
                message = (
                    f"{offset} takes this batch's size, and the last batch has {min(sizes)} rows and not {max(sizes)}, "
                    "so it lands on earlier rows; count the rows so far, or multiply by the loader's `batch_size`"
                )
                yield Finding(offset, message, stakes=Stakes.SPARES_TRAINING)


def _first_rows(program: Program, write: Call) -> list[Value]:
    match write.node:
        case ast.Subscript(_, ast.Slice(ast.expr() as start) | ast.Tuple([ast.Slice(ast.expr() as start), *_])):
            return [value for value in program.values_at(start) if value.frame is write.frame]
    return []


def _sizes_multiplied(offset: Value, loop: Block) -> set[int]:
    """For the loop's counter times a batch's number of rows, the numbers that a batch has."""
    if not offset.is_written or not isinstance(getattr(offset.node, "op", None), ast.Mult):
        return set()
    for counter, count in permutations(offset.parents, 2):
        batch = _counted(count)
        if batch is not None and batch_axis(batch) == 0 and varies_with(same_object.upstream(counter), loop):
            return batch_sizes(batch, 0)
    return set()


def _counted(count: Value) -> Value | None:
    """The tensor whose rows this number counts."""
    sources = (parent for origin in count.origins() for parent in origin.parents if parent.kind is Kind.TENSOR)
    return next((source for source in sources if source.shape and alike(source.shape[0], count.dim)), None)
