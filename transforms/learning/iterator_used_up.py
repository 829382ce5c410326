"""## Why it matters

`zip`, `map`, `filter` and a generator expression can be gone through once. Whatever reads one again gets nothing, and
raises no error: a count is 0, a list is empty, and `in` is false. The first three gave lists in Python 2, so a ported
script often has this.

## Example

```diff
-pairs = zip(predictions, labels)
+pairs = list(zip(predictions, labels))
 hits = sum(1 for guess, label in pairs if guess == label == 1)
 misses = sum(1 for guess, label in pairs if guess < label)
```

The fix is unsafe, since it changes the results.

## When it holds back

- The first reader may stop early, as `next`, `any` and a loop with `break` do, and so leaves a rest.
- The two readers are in the arms of one branch, or in different functions, or another path brings a list.
- The iterator holds a loader's batches or a model's parameters. `data-used-up` and `parameters-used-up` report those.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.trace import blocks_since
from codemods.facts.project.syntax import parent_of
from codemods.rules import Finding, Kind, Note, Program, Store, Value, line_of, rule, same_binding, since

from ._one_shots import as_list, is_one_shot, is_read_to_the_end

_WERE_LISTS = ("zip", "map", "filter")


@since("python", "3.0")
@rule
def iterator_used_up(program: Program) -> Iterator[Finding]:
    """A `zip`, `map`, `filter` or generator expression is read again after it has been used up."""
    for store in program.stores:
        if (made := _iterator_in(store)) is not None and (found := _second_read(made)) is not None:
            again, cause = found
            message = f"{cause} used up the iterator {again}, so it is empty here"
            yield Finding(again, message, as_list(made), causes=(Note(made, "it is made here"),))


def _iterator_in(store: Store) -> Value | None:
    match store.statement:
        case ast.Assign([ast.Name()], ast.GeneratorExp() | ast.Call() as node):
            made = next((one for one in store.value.origins() if one.is_written and one.node is node), None)
        case _:
            return None
    if made is None or not is_one_shot(made) or (made.call is not None and made.call.op not in _WERE_LISTS):
        return None
    has_own_rule = any(
        one.kind in (Kind.LOADER, Kind.MODULE) for one in made.upstream(lambda one: one.kind is Kind.ITERATOR)
    )
    return None if has_own_rule else made


def _second_read(made: Value) -> tuple[Value, str] | None:
    names = (one for one in same_binding.downstream(made) if one.is_written and one.frame is made.frame)
    reads = sorted((one for one in names if one.origins() == [made]), key=lambda one: one.time)
    first = None
    for read in reads:
        blocks = list(blocks_since(read.block, made.block))
        if first is not None and (is_read_to_the_end(read) or _is_searched(read)):
            return read, f"{line_of(first, read)} has"
        if blocks and all(block.kind == "loop" for block in blocks) and _is_searched(read):
            return read, "the first search that fails has"
        if not blocks and is_read_to_the_end(read):
            first = read
    return None


def _is_searched(read: Value) -> bool:
    match parent_of(read.source, read.node):
        case ast.Compare(_, [ast.In() | ast.NotIn()], [searched]):
            return searched is read.node
    return False
