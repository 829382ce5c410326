"""## Why it matters

An embedding looks rows up by position, as do `one_hot`, `gather` and `index_select`. Ids that share a float table
with other columns, or that were cast along with the features, raise "Expected tensor for argument #1 'indices' to have
one of the following scalar types: Long, Int".

## Example

```diff
-users, stars = rows[:, 0], rows[:, 1]
+users, stars = rows[:, 0].long(), rows[:, 1]
 vectors = embedding(users)
```

## When it holds back

- Fractions are explained and never cut off. So are floats of which neither the text nor a run shows that they are
  whole. If only some rows could be scanned, the fix is unsafe.
- One-hot rows are explained: cast, they would look up rows 0 and 1 and nothing else.
- A function that embeds its argument only under a setting or a type test may be given vectors. Unless its numbers are
  known to be whole, only a failed run counts.
- Ids that are also printed or saved are cast only where they are looked up.
"""

from collections.abc import Iterator

from codemods.facts.queries.contexts import may_be_ruled_out
from codemods.facts.queries.lookups import lookups
from codemods.remedies.class_indices import is_one_hot
from codemods.rules import Finding, Kind, Program, rule, suits_any_operand

from ._whole_numbers import to_int64


@suits_any_operand
@rule
def ids_not_long(program: Program) -> Iterator[Finding]:
    """Ids for an embedding, or other positions in a table, are not integers."""
    refused = {}
    for lookup in lookups(program):
        ids = lookup.ids
        if ids.kind is not Kind.TENSOR or ids.dtype in (*lookup.accepted, None):
            continue
        if not (ids.contents and ids.contents.whole) and may_be_ruled_out(lookup.call, ids):
            continue
        if (ids.rank or 0) > 1 and ids.shape and ids.shape[-1] != 1 and is_one_hot(ids, 1):
            message = f"{ids} is one-hot, but {lookup.name} takes ids; give it the ids, or use a `Linear`"
            yield Finding(ids, message, crash=lookup.call)
        else:
            refused[lookup.call] = (ids, f"{lookup.name} takes int64 ids")
    yield from to_int64(program, refused, "bin them, give the ids as they were before any scaling, or use a `Linear`")
