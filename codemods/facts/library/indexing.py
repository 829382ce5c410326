"""Indexing arrays, and iterating over them."""

from __future__ import annotations

from dataclasses import replace

from ...smoke.result import Contents
from ..model.machine import Machine
from ..model.objects import Container, Instance, exact_items, instance_of, length_of, unknown
from ..model.sizes import Dim, Shape, Symbol, typical
from ..model.trace import Call
from ..model.values import ARRAYS, SAME_LAYOUT, Derivation, Kind, Value
from .arrays import axis_of, result_has_graph, result_of, subject, with_dim
from .layout import rearranged
from .registry import array_op, models
from .tabular import select


def _bounds(index: Value) -> list[Value]:
    return index.object.items if index.kind is Kind.SLICE and isinstance(index.object, Container) else []


def _is_whole_axis(index: Value) -> bool:
    return index.kind is Kind.SLICE and all(bound.kind is Kind.NONE for bound in _bounds(index)[:3])


def _sliced(size: Dim, index: Value, *, first: bool) -> Dim:
    bounds = _bounds(index)
    if _is_whole_axis(index):
        return size
    are_numbers = bounds and all(bound.integer is not None or bound.kind is Kind.NONE for bound in bounds[:3])
    if isinstance(size, int) and are_numbers and bounds[2].constant != 0:
        return len(range(size)[slice(*(bound.constant for bound in bounds[:3]))])
    if len(bounds) > 3 and first and bounds[3].kind is Kind.INT:
        return 1 if bounds[3].integer == 1 else Symbol(typical(bounds[3].dim), is_batch=True)
    return None


def _layout(shape: Shape, parts: list[Value]) -> tuple[Shape, list[int | None]] | None:
    """The shape after indexing, and for each of its axes the old axis, where that is kept whole."""
    if sum(part.kind in ARRAYS or part.kind is Kind.LIST for part in parts) > 1:
        return None
    picks = [n for n, part in enumerate(parts) if part.kind in (*ARRAYS, Kind.LIST, Kind.INT)]
    if any(parts[n].kind is not Kind.INT for n in picks) and picks[-1] - picks[0] >= len(picks):
        return None  # numpy moves such dims to the front, and torch does not
    consumed = sum(part.kind is not Kind.NONE and part.constant is not ... for part in parts)
    dims: list[Dim] = []
    order: list[int | None] = []
    axis = 0
    for part in [*parts, *([] if any(part.constant is ... for part in parts) else [Value(constant=...)])]:
        new: Shape
        if part.constant is ...:
            kept = range(axis, axis + len(shape) - consumed)
            dims, order, axis = [*dims, *(shape[n] for n in kept)], [*order, *kept], axis + len(kept)
            continue
        if part.kind is Kind.NONE:
            dims, order = [*dims, 1], [*order, None]
            continue
        if axis >= len(shape):
            return None
        if part.kind is Kind.SLICE:
            new = (_sliced(shape[axis], part, first=axis == 0),)
        elif part.kind is Kind.INT:
            new = ()
        elif part.kind is Kind.LIST and (held := part.object) and all(v.kind is Kind.INT for v in held.parts()):
            new = (length_of(part),)
        elif part.kind in ARRAYS and part.shape is not None and part.dtype not in (None, "bool", "uint8"):
            new = part.shape
        elif part.kind in ARRAYS and part.rank == 1:
            new = (None,)
        else:
            return None
        dims += new
        order += [axis if _is_whole_axis(part) else None] * len(new)
        axis += 1
    return tuple(dims), order


@models("operator.getitem")
def _getitem(m: Machine, call: Call) -> Value | None:
    owner, index = call.args
    if (selected := select(owner, index)) is not None:
        return selected
    if owner.kind is Kind.LIBRARY:
        return Value(Kind.LIBRARY, constant=f"{owner.constant.removesuffix('.__dict__')}.?")
    if owner.kind is Kind.TENSOR and index.kind is Kind.STR:
        return unknown(owner, index)  # The fault is that it is a tensor, so no fact about it may lead to an edit.
    parts = (exact_items(index) if index.kind is Kind.TUPLE else None) or [index]
    if owner.kind not in ARRAYS and (len(parts) == 1 or owner.device is None):
        return _item_of_unknown(owner, index)
    result = owner.derive(Derivation.RESHAPE, graph=result_has_graph(m, [owner]))
    result.kind = Kind.TENSOR if owner.kind is Kind.UNKNOWN else owner.kind
    found = _layout(owner.shape, parts) if owner.shape is not None else None
    result.shape = found[0] if found else None
    if all(map(_is_whole_axis, parts[1:])) and parts[0].kind is not Kind.NONE and parts[0].constant is not ...:
        first = parts[0]
        if first.kind is Kind.INT or first.rank == 0:
            result.derivation = Derivation.ITEM
        elif first.kind in (Kind.SLICE, Kind.LIST) or first.rank == 1:
            result.derivation = Derivation.ROWS
        if _is_row_of_table(owner) and not _is_whole_axis(first):
            result.contents = _of_some_columns(result.contents)
        if owner.contents and owner.rank != 1:
            kept = owner.contents.one_hot_axes
            return _with_axes(result, kept and kept - {-(owner.rank or 0)})
        return _with_axes(result, None)
    result.contents = rearranged(owner.contents, owner.rank, found[1] if found else None)
    if not all(_is_whole_axis(part) or part.kind is Kind.NONE or part.constant is ... for part in parts[1:]):
        result.contents = _of_some_columns(result.contents)
    return result


def _with_axes(value: Value, axes: frozenset[int] | None) -> Value:
    if value.contents is not None and value.contents.one_hot_axes:
        value.contents = replace(value.contents, one_hot_axes=axes)
    return value


def _is_row_of_table(value: Value) -> bool:
    """Its contents are then those of all columns together."""
    if value.rank != 1 or value.contents is None:
        return False
    return any(
        one.derivation is Derivation.ITEM
        for one in value.upstream(lambda one: one.rank == 1 and one.derivation in SAME_LAYOUT)
        if one.rank == 1
    )


def _of_some_columns(contents: Contents | None) -> Contents | None:
    """That all columns are whole holds for each; nothing else does."""
    return Contents(whole=True) if contents and contents.whole and contents.complete else None


def _item_of_unknown(owner: Value, index: Value) -> Value:
    obj = instance_of(owner) or Instance()
    key = (index.constant,)
    if index.is_constant and key in obj.presumed and not obj.disturbed:
        return obj.presumed[key].alias()
    item = unknown(owner, index)
    item.device, item.graph = owner.device, owner.graph
    if index.is_constant:
        obj.presumed[key] = item
    return item.alias()


@models("operator.iterate")
def _iterate(m: Machine, call: Call) -> Value:
    owner = call.args[0]
    may_hold_objects = owner.kind is Kind.SERIES and owner.dtype in (None, "object")
    if owner.kind not in ARRAYS or owner.kind is Kind.FRAME or may_hold_objects:
        return _item_of_unknown(owner, Value())
    kind = Kind.ARRAY if owner.kind is Kind.SERIES else owner.kind
    item = owner.derive(
        Derivation.ITEM, kind=kind, shape=owner.shape and owner.shape[1:], graph=result_has_graph(m, [owner])
    )
    if _is_row_of_table(owner):
        item.contents = _of_some_columns(item.contents)
    return item


@array_op("index_select gather")
def _index_select(m: Machine, call: Call) -> Value:
    source, index, axis = subject(call), call.operand(2, "index") or Value(), axis_of(call, 1)
    if call.op == "gather":
        return result_of(m, call, Derivation.OTHER, index, shape=index.shape)
    shape = with_dim(source.shape, axis, length_of(index))
    return result_of(m, call, Derivation.OTHER, index, shape=shape, contents=source.contents if axis == 0 else None)
