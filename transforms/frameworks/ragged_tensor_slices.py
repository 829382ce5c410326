"""## Why it matters

`tf.data.Dataset.from_tensor_slices` makes one tensor of its rows first. Rows of different lengths raise "Can't convert
non-rectangular Python sequence to Tensor".

## Example

```diff
 reviews = [[5, 2, 9], [1, 7], [4, 6, 3, 3]]
-dataset = tf.data.Dataset.from_tensor_slices((reviews, stars))
+dataset = tf.data.Dataset.from_tensor_slices((tf.ragged.constant(reviews), stars))
```

Padding the rows, or `from_generator` with an `output_signature`, also works. The finding edits nothing, since no run
can confirm a TensorFlow script.

## When it holds back

- The text does not show the rows' lengths.
- The rows are the members of a tuple or a dict, which are separate columns.
"""

from collections.abc import Iterator

from codemods.facts.model.objects import container_of, length_of
from codemods.facts.queries.collecting import changes_of_objects
from codemods.facts.queries.phrases import listing
from codemods.remedies.spelling import library_spelling
from codemods.rules import Finding, Kind, Program, Value, exact_items, rule

from ._advice import line_with


@rule
def ragged_tensor_slices(program: Program) -> Iterator[Finding]:
    """Rows of different lengths go into TensorFlow's `from_tensor_slices`."""
    for call in program.ops("from_tensor_slices"):
        given = call.argument(0, "tensors")
        for column in _columns(given) if given and call.name.startswith("tensorflow.") else ():
            lengths = _row_lengths(column)
            if len(lengths) > 1 and column.is_written and not _is_refilled(program, column):
                ragged = library_spelling(call.frame, call.time, "tensorflow.ragged.constant") or "tf.ragged.constant"
                message = (
                    f"the rows of {column} have lengths {listing(lengths[:4])}, but `from_tensor_slices` needs them "
                    f"equal; write {line_with(column, f'{ragged}({{}})')}, or pad them, or use `from_generator` with "
                    "an `output_signature`"
                )
                yield Finding(call, message, crash=call)


def _columns(value: Value) -> Iterator[Value]:
    held = container_of(value)
    if held is not None and value.kind in (Kind.TUPLE, Kind.DICT):
        for part in held.parts():
            yield from _columns(part)
    else:
        yield value


def _row_lengths(column: Value) -> list[int]:
    rows = exact_items(column) if column.kind is Kind.LIST else None
    lengths = (length_of(row) for row in rows or () if row.kind in (Kind.LIST, Kind.TUPLE, Kind.ARRAY))
    return sorted({length for length in lengths if isinstance(length, int)})


def _is_refilled(program: Program, column: Value) -> bool:
    """The rows may have been padded in place."""
    objects = {column.object, *(row.object for row in exact_items(column) or ())} - {None}
    return any(changed.object in objects for _, changed in changes_of_objects(program))
