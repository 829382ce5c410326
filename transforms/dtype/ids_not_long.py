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
- Integers that were cast to half precision are explained, unless they are small enough to have come through whole.
- An index with 0 or 1 for each row is a mask, and gets `.bool()`. If only some rows were seen, that is unsafe.
- One-hot rows are explained: cast, they would look up rows 0 and 1 and nothing else.
- A function that embeds its argument only under a setting or a type test may be given vectors. Unless its numbers are
  known to be whole, only a failed run counts.
- It is explained where another part of the batch has such integers and is used as floats: the two may be swapped.
- Ids that are also printed or saved are cast only where they are looked up.
"""

from collections.abc import Iterator

from codemods.facts.operations import is_batch_part
from codemods.facts.queries.contents import contents_of, is_binary
from codemods.facts.queries.contexts import may_be_ruled_out
from codemods.facts.queries.lookups import Lookup, lookups
from codemods.facts.queries.provenance import sizes_of
from codemods.remedies.class_indices import is_one_hot
from codemods.rules import (
    HOLE,
    Finding,
    Fix,
    Kind,
    Program,
    Value,
    Wrap,
    contained_in,
    ops,
    readers,
    rule,
    same_object,
    suits_any_operand,
)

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
        elif _is_a_mask(lookup):
            message = f"{ids} is {ids.dtype}, with 0 or 1 for each row of {lookup.call.args[0]}; a mask must be bool"
            # One batch of sorted labels may also hold only 0 and 1, and have a row for each class.
            fix = Fix((Wrap(ids.source, ids.node, f"{HOLE}.bool()"),), is_safe=contents_of(ids).complete)
            yield Finding(ids, message, fix, crash=lookup.call)
        elif other := _integers_used_as_floats(program, ids):
            message = f"{ids} is {ids.dtype}, but {lookup.name} takes ids; {other} has integers and is used as floats, "
            yield Finding(ids, f"{message}so check whether the two are swapped", crash=lookup.call)
        else:
            refused[lookup.call] = (ids, f"{lookup.name} takes int64 ids")
    yield from to_int64(program, refused, "bin them, give the ids as they were before any scaling, or use a `Linear`")


def _is_a_mask(lookup: Lookup) -> bool:
    """As ids, its numbers would pick the first two rows again and again."""
    call, ids = lookup.call, lookup.ids
    if call.op not in ("getitem", "setitem") or ids is not contained_in(call.args[1])[0] or not ids.is_written:
        return False
    ours, theirs = sizes_of(ids), sizes_of(call.args[0])
    if not ours or not theirs or ours != theirs[: len(ours)] or ours[0] == 2:
        return False
    contents = contents_of(ids)
    return bool(contents.whole) and is_binary(ids) and (contents.minimum or 0) >= 0


def _integers_used_as_floats(program: Program, ids: Value) -> Value | None:
    """Another part of the same batch that would do as ids, but is used as floats. Labels of 0 and 1 would not do."""
    draws = (one.call for one in same_object.upstream(ids) if one.call and is_batch_part(one))
    positions = {lookup.ids for lookup in lookups(program)}
    for part in (part for draw in draws for part in contained_in(draw.result) if part.dtype == "int64"):
        same = list(same_object.downstream(part))
        is_floated = any(use.op in (*ops.CASTS, *ops.JOINS) and use.result.dtype != "int64" for use in readers(same))
        may_be_ids = part.contents is not None and (part.contents.maximum or 0) > 1 and part.rank == ids.rank
        if is_floated and may_be_ids and positions.isdisjoint(same):
            return part
    return None
