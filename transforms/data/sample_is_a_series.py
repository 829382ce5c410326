"""## Why it matters

`frame.iloc[i]` is a pandas Series. The loader collates tensors, arrays, numbers, dicts and lists, and raises a
`TypeError` on a Series or a DataFrame.

## Example

```diff
 def __getitem__(self, index):
-    return self.features.iloc[index], self.labels[index]
+    return self.features.iloc[index].to_numpy(copy=True), self.labels[index]
```

The copy is writable, which the view that pandas would give is not.

## When it holds back

- A loader with a `collate_fn` of the program's own is left alone.
- A row that is not all numbers, or whose batch is read by column name, is explained: the author must pick its columns.
"""

import ast
from collections.abc import Iterator
from itertools import chain

from codemods.facts.library.dtypes import FLOATS, INTEGERS
from codemods.facts.model.values import SAME_OBJECT
from codemods.rules import HOLE, Derivation, Finding, Fix, Kind, Program, Value, Wrap, line_of, rule, same_object

from ._samples import draws, is_only_collated, last_expression_of, sample_parts

_NAMES = {Kind.SERIES: "Series", Kind.FRAME: "DataFrame"}


@rule
def sample_is_a_series(program: Program) -> Iterator[Finding]:
    """`__getitem__` returns a pandas row, which cannot be collated."""
    for draw in draws(program):
        rows = (last_expression_of(part) for _, part in sample_parts(draw.sample) if part.kind in _NAMES)
        for row in filter(None, rows) if draw.is_collated_by_torch else ():
            if row.kind not in _NAMES:
                continue
            message = (
                f"{row} is a pandas {_NAMES[row.kind]}, which the loader ({line_of(draw.call, row)}) cannot collate"
            )
            if _can_be_array(program, row):
                fix = Fix.safe(Wrap(row.source, row.node, f"{HOLE}.to_numpy(copy=True)"))
                yield Finding(row, message, fix, crash=draw.call)
            else:
                advice = 'return its numeric columns as an array (`row[columns].to_numpy(dtype="float32")`), or a dict'
                yield Finding(draw.place_for(row), f"{message}; {advice}", crash=draw.call)


def _can_be_array(program: Program, row: Value) -> bool:
    twins = program.values_at(row.node)
    is_numeric = row.dtype in (*FLOATS, *INTEGERS, "bool") or any(twin.dtype in (*FLOATS, *INTEGERS) for twin in twins)
    is_expression = not isinstance(getattr(row.node, "ctx", None), ast.Store)
    is_always_pandas = all(twin.kind in _NAMES or (twin.kind is Kind.UNKNOWN and not twin.seen) for twin in twins)
    is_plain = is_expression and is_always_pandas and all(origin.kind in _NAMES for origin in row.origins())
    return is_numeric and is_plain and is_only_collated(program, row) and not _is_read_by_name(row)


def _is_read_by_name(row: Value) -> bool:
    """In the batch, or in `__getitem__`: a column that is picked there may be the label, still in the row."""
    batches = row.downstream(lambda child: child.derivation in SAME_OBJECT or child.derivation is Derivation.STACK)
    batches = chain(batches, same_object.around(row))
    return any(use.op == "getitem" and use.args[1].kind is Kind.STR for batch in batches for use in batch.uses)
