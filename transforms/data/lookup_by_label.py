"""## Why it matters

A loader asks for the samples 0, 1, 2... but `series[i]` and `frame.loc[i]` look for the row that is *labelled* `i`.
After a split or a filter, rows keep their old labels, so sooner or later one is missing and pandas raises `KeyError`.
`frame[i]` even looks for a column.

## Example

```diff
 def __getitem__(self, index):
-    return self.texts[index], self.labels[index]
+    return self.texts.iloc[index], self.labels.iloc[index]
```

Where `.iloc` does not suit every use of the class, the table gets `.reset_index(drop=True)` on its way in,
provided that the class is known to have no other use for the labels.

## When it holds back

- Tables whose labels are 0, 1, 2... in any order, as after `reset_index`, are left alone.
- If a sampler or a `Subset` chooses the indices, they may be labels, so only a failed run counts. Those that come
  from a table's `index` are labels, which is explained.
- Tables that are looked up side by side must have been through the same splits and filters. Otherwise positions would
  pair one row with another's label, so that is explained. The same holds for an array or a list beside a table.
- A range of labels beside the lookup, as in `.loc[i : i + width]`, is explained. So are labels that may repeat,
  and `[i + 1]` in rows that were drawn at random.
- An index that does more than pick rows may be meant as a label: one that names a file, or goes into the sample and
  is read from the batch. That is explained. Nor is it edited where an option gives the index.
"""

import ast
from collections.abc import Iterator
from dataclasses import replace

from codemods.facts.library.arrays import subject
from codemods.facts.queries.contexts import in_every_context, varies_by_option
from codemods.rules import (
    HOLE,
    Call,
    Edit,
    Finding,
    Fix,
    Frame,
    Kind,
    Program,
    Replace,
    Value,
    Wrap,
    line_of,
    ops,
    rule,
)

from ._row_labels import (
    LabelLookup,
    has_default_labels,
    has_failed,
    index_of_table_as_sampler,
    is_given_positions,
    is_table,
    label_lookups,
    lost_rows_at,
    out_of_step,
    tables_behind,
    use_as_label,
)
from ._samples import sample_index

RESET = f"{HOLE}.reset_index(drop=True)"
_OF_THE_NUMBERS = (
    ops.SIZES
    | ops.REDUCTIONS
    | set(
        "iloc iat values to_numpy tolist to_list list set sorted iterate copy astype map columns unique nunique "
        "value_counts isinstance print".split()
    )
)


@rule
def lookup_by_label(program: Program) -> Iterator[Finding]:
    """A dataset looks up pandas rows by label, after a split or a filter has left gaps in the labels."""
    has_passed = program.run is not None and program.run.status == "passed"
    findings: list[tuple[ast.AST, Finding]] = []
    doubted: set[ast.AST] = set()
    for getter, found in label_lookups(program):
        if _is_asked_by_option(program, getter):
            doubted.add(getter.node)
        wrong = [one for one in found if has_failed(program, one)]
        if not wrong and is_given_positions(program, getter):
            wrong = [
                one for one in found if lost_rows_at(program, one.table) or (one.asks_for_column and not has_passed)
            ]
        if not wrong:
            continue
        first = wrong[0]
        cause = lost_rows_at(program, first.table)
        why = (
            f"has gaps in its labels since {cause} ({line_of(cause, first.call)})"
            if cause
            else "has other labels than 0, 1, 2..."
        )
        message = f"{first.call} looks up " + (
            f"a column of {first.table}, but the index is the position of a row"
            if first.asks_for_column
            else f"a row by label, but the index is a position, and {first.table} {why}"
        )
        # Mending only some of them would pair one sample's input with another's label.
        fix = _mend(program, [one for one in found if one.asks_for_column or not has_default_labels(one.table)])
        if (other := out_of_step(program, getter, first.table)) is not None:
            doubted.add(getter.node)
            message += f"; {other} has other rows, so give both the same rows before looking them up by position"
        elif not first.asks_for_column and (use := use_as_label(getter)) is not None:
            doubted.add(getter.node)
            message += f"; {use} ({line_of(use, first.call)}) may need the label too, so turn the index into one first"
        elif not first.asks_for_column and (window := _window_by_label(program, getter)) is not None:
            doubted.add(getter.node)
            message += f"; {window} ({line_of(window, first.call)}) takes a range of labels too, so reset the index"
        elif _is_drawn_at_random(first.table) and (later := next(filter(_is_for_a_neighbour, found), None)):
            doubted.add(getter.node)
            message += f"; {later.call} takes the next row, but the rows were drawn at random, so split them in order"
        elif not first.asks_for_column and (count := _count_of_labels(program)) is not None:
            doubted.add(getter.node)
            message += f"; {count} ({line_of(count, first.call)}) allows for several rows under a label, so look it up"
        elif not first.asks_for_column and (chooser := index_of_table_as_sampler(program)) is not None:
            doubted.add(getter.node)
            message = (
                f"{first.table} {why}, and {chooser} ({line_of(chooser, first.call)}) gives {first.call} labels that "
                "it lacks; take them from the same table"
            )
        # A short run may pass without meeting a missing label.
        findings.append((getter.node, Finding(first.call, message, fix, crash=None if has_passed else first.call)))
    # An edit for one dataset would change the others of its class too.
    yield from (replace(finding, fix=None) if method in doubted else finding for method, finding in findings)


def _window_by_label(program: Program, getter: Frame) -> Call | None:
    """`table.loc[index : index + width]`, which would no longer line up with a lookup by position."""
    for call in (call for call in program.calls("operator.getitem") if call.frame is getter):
        match call.node:
            case ast.Subscript(ast.Attribute(attr="loc"), (ast.Slice() as rows) | ast.Tuple([ast.Slice() as rows, *_])):
                if rows.lower or rows.upper:
                    return call
    return None


def _is_drawn_at_random(table: Value) -> bool:
    return any(
        one.call and one.call.op in ops.RANDOM and "shuffle" not in one.call.keywords
        for one in table.upstream()
        if is_table(one)
    )


def _is_for_a_neighbour(lookup: LabelLookup) -> bool:
    """`series[index + 1]`."""
    return any(isinstance(origin.expression, ast.BinOp) for origin in lookup.call.args[1].origins())


def _count_of_labels(program: Program) -> Call | None:
    """`table.index.nunique()`, which shows that a label may stand for several rows."""
    calls = (call for call in program.ops("nunique", "unique") if call.receiver)
    return next((call for call in calls if getattr(subject(call).expression, "attr", "") == "index"), None)


def _is_asked_by_option(program: Program, getter: Frame) -> bool:
    """`dataset[args.row]`, whose user may know the rows by their labels."""
    index = sample_index(getter)
    return index is not None and all(varies_by_option(program, one) and not one.call for one in index.origins())


def _mend(program: Program, found: list[LabelLookup]) -> Fix | None:
    edits: list[Edit] = []
    # Those with several indices come first: the `reset_index` that they need may serve the others too.
    for lookup in sorted(found, key=lambda one: not isinstance(one.node.slice, ast.Tuple)):
        earlier = {table.node for table in tables_behind(lookup.table) if table.is_written}
        if lookup.asks_for_column or not any(
            edit == Wrap(edit.source, node, RESET) for edit in edits for node in earlier
        ):
            if (edit := _by_position(program, lookup)) is None:
                return None
            edits.append(edit)
    return Fix.safe(*dict.fromkeys(edits)) if edits else None


def _is_always_table(program: Program, value: Value) -> bool:
    contexts = in_every_context(program, value)
    return contexts is not None and all(map(is_table, contexts))


def _ignores_labels(use: Call) -> bool:
    """Whether a reader of a table is as right with new labels on its rows."""
    frames = (use.frame, *(call.frame for call in use.frame.callers()))
    if any(getattr(frame.node, "name", "") == "__getitem__" for frame in frames):
        return use.op != "index"  # the lookups that are being mended
    if use.op == "getitem":
        return use.args[1].kind in (Kind.STR, Kind.LIST) or use.args[1].dtype == "bool" or _is_by_position(use.args[0])
    return (
        use.op in _OF_THE_NUMBERS or use.op in ops.COMPARISONS or use.name.startswith(("torch.", "numpy.", "sklearn."))
    )


def _is_by_position(indexer: Value) -> bool:
    return indexer.call is not None and indexer.call.op in ("iloc", "iat")


def _by_position(program: Program, lookup: LabelLookup) -> Edit | None:
    table, node = lookup.table, lookup.node
    if _is_always_table(program, table) and not isinstance(node.slice, ast.Tuple):
        if lookup.through:
            return Replace(
                table.source, node.value, f"{table.source.segment(node.value).removesuffix(lookup.through)}iloc"
            )
        return Wrap(table.source, table.node, f"{HOLE}.iloc")
    if lookup.asks_for_column:
        return None
    for earlier in tables_behind(table):
        is_read = earlier.is_written and not isinstance(getattr(earlier.node, "ctx", None), ast.Store)
        if is_read and earlier.frame is not table.frame and earlier.frame and _is_always_table(program, earlier):
            tables = earlier.downstream(lambda one: one.kind in (Kind.FRAME, Kind.SERIES, Kind.UNKNOWN))
            reads_labels = not all(_ignores_labels(use) for later in tables for use in later.uses if is_table(later))
            is_per_sample = getattr(earlier.frame.node, "name", "") == "__getitem__"
            if not is_per_sample:
                return None if reads_labels else Wrap(earlier.source, earlier.node, RESET)
    return None
