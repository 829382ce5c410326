"""pandas tables that a dataset looks into by label, with an index that is a position."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from codemods.facts.model.objects import container_of
from codemods.facts.model.values import SAME_OBJECT, walk
from codemods.facts.project.syntax import parent_of, statement_of
from codemods.facts.queries.failures import failure_under
from codemods.facts.queries.order import backwards_from
from codemods.rules import (
    Call,
    Derivation,
    Frame,
    Instance,
    Kind,
    Program,
    Value,
    influence,
    instance_of,
    ops,
    readers,
    same_object,
)

from ._samples import dataset_methods, draws, is_the_index, sample_index

TABLES = (Kind.FRAME, Kind.SERIES)
_KEEP_LABELS = ("getitem", "copy", "astype", "map", "apply", "fillna", "drop", "rename", "assign", "replace")
_DROP_ROWS = ("dropna", "query", "drop_duplicates")
_CHANGE_ROWS = (*_DROP_ROWS, "sort_values", "sort_index")
_ANY_INDEX = ops.COMPARISONS | ops.METADATA | set("getitem int item tolist tensor as_tensor array print format".split())
_REORDER = ("sample", "sort_values", "shuffle", "set_index", "concat", "merge")


@dataclass(frozen=True)
class LabelLookup:
    """`table[index]`, `table.loc[index]` or `table.loc[index, columns]`."""

    call: Call
    node: ast.Subscript
    table: Value
    through: str  # "loc", "at", or "" for plain brackets

    @property
    def asks_for_column(self) -> bool:
        return self.table.kind is Kind.FRAME and not self.through


def label_lookups(program: Program) -> Iterator[tuple[Frame, list[LabelLookup]]]:
    """For each call of a `__getitem__`, the lookups by label with its index, in it and in what it calls."""
    if not dataset_methods(program, "__getitem__"):
        return
    subscripts: dict[Frame, list[Call]] = {getter: [] for getter in dataset_methods(program, "__getitem__")}
    for call in program.calls("operator.getitem"):
        for event in (call, *call.frame.callers()) if isinstance(call.node, ast.Subscript) else ():
            if event.frame in subscripts:
                subscripts[event.frame].append(call)
    for getter, inside in subscripts.items():
        index = sample_index(getter)
        found = [lookup for call in inside if index and (lookup := _lookup(program, call, index))]
        if found:
            yield getter, found


def _lookup(program: Program, call: Call, index: Value) -> LabelLookup | None:
    node = call.node
    assert isinstance(node, ast.Subscript)

    def at(part: ast.expr) -> Value:
        return next((value for value in program.values_at(part) if value.frame is call.frame), Value())

    owner, through = node.value, ""
    if isinstance(owner, ast.Attribute) and owner.attr in ("loc", "at"):
        through, owner = owner.attr, owner.value
    row = node.slice.elts[0] if through and isinstance(node.slice, ast.Tuple) and node.slice.elts else node.slice
    table = at(owner)
    # `index + 1` is the next position.
    terms = (row.left, row.right) if isinstance(row, ast.BinOp) and isinstance(row.op, (ast.Add, ast.Sub)) else (row,)
    is_by_index = any(is_the_index(at(term), index) for term in terms)
    return LabelLookup(call, node, table, through) if is_table(table) and is_by_index else None


def is_table(value: Value) -> bool:
    """A column read as an attribute is of no known kind, but its frame is."""
    origins = value.origins()
    return value.kind in TABLES or all(
        one.kind is Kind.UNKNOWN and one.call and one.call.name.startswith("DataFrame.") and _is_column(one)
        for one in origins
    )


def _is_column(value: Value) -> bool:
    call = value.call
    is_attribute = call is not None and isinstance(call.node, ast.Attribute)
    return is_attribute and call is not None and call.op not in ("values", "index", "columns", "iat", "T", "shape")


def tables_behind(table: Value) -> Iterator[Value]:
    """The table, and those that it has its row labels from."""
    while True:
        yield table
        keeps = table.derivation in SAME_OBJECT or _is_column(table) or (table.call and table.call.op in _KEEP_LABELS)
        if not keeps or len(table.parents) != 1:
            return
        table = table.parents[0]


def has_default_labels(table: Value) -> bool | None:
    """Whether a run saw its rows labelled 0, 1, 2..."""
    answers = ([dict(seen.settings).get("default_index") for seen in one.seen] for one in tables_behind(table))
    return next((all(found) for found in answers if found and None not in found), None)


def lost_rows_at(program: Program, table: Value) -> Call | None:
    """The split or filter after which some of the labels 0, 1, 2... are missing."""
    calls = [one.call for one in tables_behind(table) if one.call is not None]
    relabels = any(call.op == "reset_index" and "inplace" in call.keywords for call in program.ops("reset_index"))
    if relabels or any(store.name == "index" and store.owner for store in program.stores):
        return None
    if split := next((call for call in calls if call.op == "train_test_split" and len(call.args) > 0), None):
        return split if has_default_labels(table) is not True and "shuffle" not in split.keywords else None
    is_reordered = any(
        one.call and (one.call.op in _REORDER or "index_col" in one.call.keywords) for one in table.upstream()
    )
    filters = (
        call for call in calls if call.op in _DROP_ROWS or (call.op == "getitem" and call.args[1].dtype == "bool")
    )
    return next(filters, None) if has_default_labels(table) is False and not is_reordered else None


def out_of_step(program: Program, getter: Frame, table: Value) -> Value | None:
    """What the same index picks from too, but has other rows than `table`: only their labels pair them up."""
    index, steps = sample_index(getter), _row_steps(table)
    beside = [lookup.table for frame, found in label_lookups(program) if frame is getter for lookup in found]
    others: list[Value] = []
    for rows in _picked_from(program, index) if index else ():
        (beside if any(one.kind in TABLES for one in rows.upstream(_holds_rows)) else others).append(rows)
    # What does not come from a table may still have been made for its rows, and then has its steps behind it.
    unfiltered = (other for other in others if not steps <= _steps_among(walk([other], _made_from)))
    return next((other for other in beside if _row_steps(other) != steps), None) or next(unfiltered, None)


def _picked_from(program: Program, index: Value) -> Iterator[Value]:
    """All that the index picks an item of. For a list that is no call, so the text is asked."""
    for key in (one for one in index.downstream() if one.is_written and is_the_index(one, index)):
        above = parent_of(key.source, key.node)
        if isinstance(above, ast.Tuple) and above.elts[0] is key.node:
            above = parent_of(key.source, above)
        if isinstance(above, ast.Subscript) and above.value is not key.node:
            yield from islice(backwards_from(program.values_at(above.value), key.time), 1)


def _made_from(value: Value) -> list[Value]:
    held = container_of(value)
    return [*value.parents, *(held.parts() if held else ()), *(value.call.inputs if value.call else ())]


def _is_sought_among_labels(index: Value) -> bool:
    """`index in set(table.index)`."""
    tests = (child for child in index.children if isinstance(child.expression, ast.Compare))
    others = (one for test in tests for parent in test.parents if parent is not index for one in parent.upstream())
    return any(one.call and one.call.op == "index" and one.call.inputs[0].kind in TABLES for one in others)


def use_as_label(getter: Frame) -> Value | None:
    """Where the index does more than pick rows: in a file's name, say, or with the batch. It may be a label there."""
    index, span = sample_index(getter), getter.caller
    if index is None or span is None:
        return None

    def is_index_again(value: Value) -> bool:
        whole = value.parents[0]
        is_pick = whole not in followed and any(use.op == "getitem" for use in whole.uses)
        if is_pick or value.kind is Kind.BOOL or any(parent.kind in TABLES for parent in value.parents):
            return False
        followed.add(value)
        return True

    followed = {index}
    for value in index.downstream(is_index_again):
        if not value.is_written or isinstance(getattr(value.node, "ctx", None), ast.Store):
            continue
        if isinstance(statement_of(value.source, value.node), (ast.Raise, ast.Assert)):
            continue
        if value.time > span.end or _is_sought_among_labels(value) or not all(map(_takes_any_index, value.uses)):
            return value
    return None


def _takes_any_index(use: Call) -> bool:
    return use.op in _ANY_INDEX or use.name.startswith("logging.")


def _holds_rows(value: Value) -> bool:
    is_summary = value.call is not None and value.call.op in ops.REDUCTIONS and not _is_by_group(value.call)
    return value.kind not in (Kind.INT, Kind.FLOAT, Kind.STR) and not is_summary


def _is_by_group(call: Call) -> bool:
    return call.receiver is not None and any(one.call and one.call.op == "groupby" for one in call.receiver.upstream())


def _row_steps(table: Value) -> set[object]:
    """The splits, filters and reorderings behind it. Steps that pick the same rows compare equal."""
    return _steps_among(table.upstream(_holds_rows))


def _steps_in_place(table: Value) -> Iterator[Call]:
    """Those that had changed its rows by the time that it was read."""
    for use in readers(same_object.around(table)):
        if use.op in _CHANGE_ROWS and "inplace" in use.keywords and use.end < table.time:
            yield use


def _steps_among(values: Iterable[Value]) -> set[object]:
    steps: set[object] = set()
    for one in values:
        steps.update(_steps_in_place(one) if one.kind in TABLES and one.is_written else ())
        call = one.call
        if call is None or call.body is not None:
            continue
        if call.op in ops.RANDOM and not call.name.startswith("numpy.random."):
            steps.add(call)
        elif call.op in _CHANGE_ROWS and call.receiver is not None:
            steps.add((ast.dump(call.node), *call.receiver.origins()))
        elif call.op == "groupby" and isinstance(call.node, ast.Call):
            steps.add(tuple(map(ast.dump, (*call.node.args, *call.node.keywords))))
        elif call.op == "getitem" and isinstance(call.node, ast.Subscript):
            key = call.node.slice
            rows = key.elts[0] if isinstance(key, ast.Tuple) and key.elts else key
            if ast.unparse(rows) != ":" and (one.derivation is Derivation.ROWS or call.args[1].dtype == "bool"):
                steps.add(ast.dump(rows))
    return steps


def has_failed(program: Program, lookup: LabelLookup) -> bool:
    failure = lookup.call.failure or failure_under(program, lookup.call)
    return failure is not None and failure.error == "KeyError" and any("pandas." in f for f in failure.library_frames)


def is_given_positions(program: Program, getter: Frame) -> bool:
    """Whether the indices are 0..len-1: a loader draws from this dataset, and no sampler or `Subset` chooses them."""
    loaders = [
        draw.loader for draw in draws(program) if draw.call.time <= (getter.caller or draw.call).time <= draw.call.end
    ]

    def is_direct(loader: Instance) -> bool:
        dataset = loader.attributes.get("dataset")
        is_own = getter.receiver is not None and instance_of(dataset) is getter.receiver.object
        return is_own and {"sampler", "batch_sampler"}.isdisjoint(loader.attributes)

    return getter.caller is not None and any(map(is_direct, loaders))


def index_of_table_as_sampler(program: Program) -> Call | None:
    """A sampler or a `Subset` whose indices are read off a table's labels."""
    for call in program.calls("torch.utils.data.SubsetRandomSampler", "torch.utils.data.Subset"):
        indices = call.argument(int(call.op == "Subset"), "indices") or Value()
        if any(getattr(one.expression, "attr", "") == "index" for one in influence.upstream(indices)):
            return call
    return None
