"""Which dim of a tensor counts the samples of a batch, and what sizes that dim takes."""

from __future__ import annotations

from codemods.facts.library.data import DRAW
from codemods.facts.model.objects import container_of
from codemods.facts.model.sizes import Symbol, typical
from codemods.facts.model.values import ARRAYS, SAME_OBJECT
from codemods.facts.queries.layouts import padding_with_time_first
from codemods.rules import Call, Derivation, Instance, Kind, Value, exact_items, instance_of, ops

_MOVE_DIMS = ops.REORDERS | {"forward", "pad_sequence"}
_NOT_DATA = (Kind.INT, Kind.MODULE, Kind.DEVICE)


def drawn_part(value: Value) -> Value | None:
    """The part of a batch that `value` was worked out from, unless one sample was picked on the way."""
    sources = value.upstream(lambda one: one.kind not in _NOT_DATA and one.derivation is not Derivation.ITEM)
    return next((one for one in sources if one.call is not None and (one.call.name == DRAW or _is_cut(one))), None)


def _is_cut(value: Value) -> bool:
    """Some rows of a larger array, taken in a loop that goes over it."""
    call = value.call
    if call is None or call.op != "getitem" or value.derivation is not Derivation.ROWS or not call.loops:
        return False
    return all(whole.time < call.loops[0].start for whole in call.args[0].origins()) and draw_of(call.args[0]) is None


def draw_of(value: Value) -> Call | None:
    part = drawn_part(value)
    return part.call if part else None


def sizes_along(value: Value, axis: int) -> set[int]:
    """The sizes that a run saw along an axis; without a run, the usual one."""
    seen = {one.shape[axis] for one in value.seen if one.shape is not None and len(one.shape) == value.rank}
    sizes = seen or {typical(value.shape[axis]) if value.shape else None}
    return {size for size in map(typical, sizes) if size is not None}


def batch_axis(value: Value) -> int | None:
    """The axis that is known to run over a batch."""
    if padding_with_time_first(value):
        return 1
    shape = value.shape or ()
    marked = next((axis for axis, dim in enumerate(shape) if isinstance(dim, Symbol) and dim.is_batch), None)
    if marked and not any(one.call and one.call.op in _MOVE_DIMS for one in value.upstream()):
        return None  # windows of a series are cut like batches, and then stacked
    if marked is not None or not shape or (part := drawn_part(value)) is None:
        return marked
    # Where only a run knows the shapes, the batch dim is the one that has the batch's size.
    aliases = part.downstream(lambda child: child.derivation in SAME_OBJECT or child.derivation is Derivation.MOVE)
    drawn = {size for alias in aliases if alias.shape for size in sizes_along(alias, 0)}
    sizes = (sizes_along(value, axis) for axis in range(min(len(shape), 2)))
    return next((axis for axis, found in enumerate(sizes) if found and found <= drawn), None)


def batch_sizes(value: Value, axis: int) -> set[int]:
    """Every size that the batch dim of `value` is known to take, with that of a short last batch."""
    sizes = sizes_along(value, axis)
    draw = draw_of(value)
    loader = instance_of(draw.receiver) if draw and draw.name == DRAW else None
    if loader is None or value.seen or batch_axis(value) != axis or _may_drop_rows(loader):
        return sizes
    full, rows = loader.setting("batch_size"), _rows_in(loader.attributes.get("dataset"))
    if not isinstance(full, int) or not full or rows is None:
        return sizes
    return {size for size in (min(full, rows), rows % full) if size}


def may_end_in_one(draw: Call) -> bool:
    """Whether a loader keeps its last batch, of rows that were not counted."""
    loader = instance_of(draw.receiver) if draw.name == DRAW else None
    return loader is not None and not loader.setting("drop_last") and _rows_in(loader.attributes.get("dataset")) is None


def _may_drop_rows(loader: Instance) -> bool:
    given = (loader.attributes.get(name) for name in ("drop_last", "sampler", "batch_sampler", "collate_fn"))
    return any(value is not None and (not value.is_constant or bool(value.constant)) for value in given)


def _rows_in(dataset: Value | None) -> int | None:
    obj = instance_of(dataset)
    if obj is None or obj.cls is not None or obj.made is None:
        return None
    if obj.made.op == "random_split":
        parts = [part.object for part in exact_items(obj.made.result) or ()]
        lengths = exact_items(obj.made.argument(1, "lengths")) or []
        return next((length.integer for part, length in zip(parts, lengths, strict=False) if part is obj), None)
    columns = container_of(obj.attributes.get("tensors"))
    rows = columns.items[0].shape[:1] if columns and columns.items and columns.items[0].shape else ()
    return rows[0] if rows and isinstance(rows[0], int) else None


def is_read_from_data(size: Value) -> bool:
    """Whether a number was read off some data, as `x.size(0)` and `len(x)` are."""
    sources = size.upstream(lambda one: one.kind not in ARRAYS)
    return any(one.kind in ARRAYS or (one.call and one.call.op in ops.SIZES) for one in sources)
