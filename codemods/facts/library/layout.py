"""Operations that read or change an array's shape."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ...smoke.result import Contents
from ..model.joining import join_contents
from ..model.machine import Machine
from ..model.objects import container_of, exact_items, length_of, literal, sequence
from ..model.sizes import Dim, Shape, Symbol, alike, axis_in, common, differ, product, quotient, show_shape, total
from ..model.trace import Call
from ..model.values import ARRAYS, Derivation, Kind, Value, from_dim
from ..tables import ops
from .arrays import (
    axis_of,
    device_of,
    dims_from,
    kind_of_result,
    note_misfit,
    result_has_graph,
    result_of,
    subject,
    with_dim,
)
from .dtypes import promote
from .mutation import rebind_receiver
from .registry import array_op, array_property, models


def rearranged(contents: Contents | None, rank: int | None, order: Sequence[int | None] | None) -> Contents | None:
    """`contents` in a new layout, whose axes were these axes of the old one (None for a new or changed axis)."""
    if contents is None or not contents.one_hot_axes:
        return contents
    if order is None or rank is None:
        return replace(contents, one_hot_axes=None)
    axes = {
        new - len(order) for new, old in enumerate(order) if old is not None and old - rank in contents.one_hot_axes
    }
    return replace(contents, one_hot_axes=frozenset(axes) or None)


def _reordered(m: Machine, call: Call, order: Sequence[int | None] | None) -> Value:
    source = subject(call)
    old = source.shape
    shape = None if order is None or old is None else tuple(1 if axis is None else old[axis] for axis in order)
    return result_of(m, call, Derivation.RESHAPE, shape=shape, contents=rearranged(source.contents, source.rank, order))


@array_op("size")
@array_property("shape size")
def _shape(_: Machine, call: Call) -> Value | None:
    source, axis = subject(call), call.operand(1, "dim")
    if call.op == "size" and source.kind not in (Kind.TENSOR, Kind.UNKNOWN):
        return from_dim(product(source.shape) if source.shape is not None else None, source)
    if axis is not None:
        position = axis_in(source.shape, axis.integer)
        return from_dim(source.shape[position] if source.shape and position is not None else None, source)
    sizes = [from_dim(dim, source) for dim in (source.shape if source.shape is not None else (None,))]
    return sequence(Kind.TUPLE, sizes, exact=source.shape is not None)


@array_op("dim ndimension numel nelement")
@array_property("ndim")
def _count(_: Machine, call: Call) -> Value:
    source = subject(call)
    counts_elements = call.op in ("numel", "nelement") and source.shape is not None
    return from_dim(
        product(source.shape or ()) if counts_elements else source.rank if "dim" in call.op else None, source
    )


@array_op("unsqueeze expand_dims")
def _unsqueeze(m: Machine, call: Call) -> Value:
    shape = subject(call).shape
    axis = axis_in(shape, axis_of(call, 1), inserting=True)
    order = None if shape is None or axis is None else [*range(axis), None, *range(axis, len(shape))]
    return _reordered(m, call, order)


@array_op("squeeze")
def _squeeze(m: Machine, call: Call) -> Value:
    shape = subject(call).shape
    if shape is None:
        return _reordered(m, call, None)
    chosen = range(len(shape)) if call.operand(1, "dim", "axis") is None else [axis_in(shape, axis_of(call, 1))]
    sizes = [None if axis is None else shape[axis] for axis in chosen]
    # A batch is taken to be full here; the last batch of one is the business of a rule.
    if any(
        size is None
        or (isinstance(size, Symbol) and size.typical in (None, 1) and not (size.is_batch and size.typical != 1))
        for size in sizes
    ):
        return _reordered(m, call, None)
    return _reordered(m, call, [axis for axis, size in enumerate(shape) if axis not in chosen or size != 1])


def _ranked_columns(value: Value) -> Dim:
    """The `k` of a `topk` over dim 1, which takes two dims or more. `t` takes no more than two."""
    match [origin.call for origin in value.origins()]:
        case [Call(op="topk") as ranking] if (ranking.operand(2, "dim") or Value()).integer == 1:
            return (ranking.operand(1, "k") or Value()).dim
    return None


@array_op("permute transpose swapaxes t moveaxis movedim")
@array_property("T")
def _permute(m: Machine, call: Call) -> Value:
    source = subject(call)
    given = call.operands[1:] or list(call.keywords.values())
    asked = dims_from(given) if given else None
    axes = [axis_in(source.shape, dim if isinstance(dim, int) else None) for dim in asked or ()]
    known = [axis for axis in axes if axis is not None]
    if call.op == "t" and source.shape is None and (count := _ranked_columns(source)) is not None:
        return result_of(m, call, Derivation.RESHAPE, shape=(count, Symbol(is_batch=True)))
    if source.shape is None or len(known) < len(axes) or (given and asked is None):
        is_full_list = call.op == "permute" and asked is not None
        return result_of(m, call, Derivation.RESHAPE, shape=(None,) * len(asked or ()) if is_full_list else None)
    order = list(range(len(source.shape)))
    swaps = call.op == "swapaxes" or (call.op == "transpose" and kind_of_result(call) is Kind.TENSOR)
    if not given:
        order.reverse()
    elif call.op.startswith("move") and len(known) == 2:
        order.insert(known[1], order.pop(known[0]))
    elif swaps and len(known) == 2:
        order[known[0]], order[known[1]] = order[known[1]], order[known[0]]
    elif sorted(known) == order:
        order = known
    else:
        return _reordered(m, call, None)
    return _reordered(m, call, order)


def _reshaped(m: Machine, call: Call, shape: Shape | None) -> Value:
    source = subject(call)
    keeps_last = shape and source.shape and shape[-1] is not None and shape[-1] == source.shape[-1]
    order = [len(source.shape or ()) - 1] if keeps_last else None
    return result_of(m, call, Derivation.RESHAPE, shape=shape, contents=rearranged(source.contents, source.rank, order))


@array_op("view reshape resize_")
def _view(m: Machine, call: Call) -> Value:
    sizes = call.operands[1:] or [value for key, value in call.keywords.items() if key in ("shape", "newshape", "size")]
    asked, old = None if call.unplaced else dims_from(sizes), subject(call).shape
    if call.op == "view" and subject(call).kind is Kind.ARRAY:
        return result_of(m, call, Derivation.OTHER, shape=None, dtype=None)  # numpy's takes a dtype
    if asked and old and isinstance(old[0], Symbol) and old[0].is_batch and alike(asked[0], old[0]):
        asked = (old[0], *asked[1:])  # the configured size of a batch that is taken to be full
    if asked is not None and -1 in asked:
        rest = quotient(old, (dim for dim in asked if dim != -1)) if old is not None else None
        asked = tuple(rest if dim == -1 else dim for dim in asked)
    elif asked and old and call.op != "resize_" and differ(product(old), product(asked)):
        source = subject(call)
        note_misfit(call, source, source, f"cannot give {{}} the shape {show_shape(asked)}")
    result = _reshaped(m, call, asked)
    if call.op == "resize_":
        rebind_receiver(m, call, result)
    return result


@array_op("view_as reshape_as expand_as")
def _view_as(m: Machine, call: Call) -> Value:
    return _reshaped(m, call, (call.operand(1, "other") or Value()).shape)


def flattened(shape: Shape | None, start: int | None, end: int | None) -> Shape | None:
    first, last = axis_in(shape, start), axis_in(shape, end)
    if shape is None or first is None or last is None:
        return (None,) * (start + 1) if shape is None and start is not None and start >= 0 and end == -1 else None
    return (*shape[:first], product(shape[first : last + 1]), *shape[last + 1 :])


@array_op("flatten ravel")
def _flatten(m: Machine, call: Call) -> Value:
    start, end = call.operand(1, "start_dim"), call.operand(2, "end_dim")
    if start is not None and start.kind is Kind.STR:
        start = None  # numpy's `order`
    return _reshaped(m, call, flattened(subject(call).shape, start.integer if start else 0, end.integer if end else -1))


def unflattened(shape: Shape | None, axis: int | None, sizes: Shape | None) -> Shape | None:
    at = axis_in(shape, axis)
    if shape is None or at is None or sizes is None:
        return None
    rest = quotient([shape[at]], (size for size in sizes if size != -1))
    return (*shape[:at], *(rest if size == -1 else size for size in sizes), *shape[at + 1 :])


@array_op("unflatten")
def _unflatten(m: Machine, call: Call) -> Value:
    sizes = dims_from([call.operand(2, "sizes") or Value()])
    return _reshaped(m, call, unflattened(subject(call).shape, axis_of(call, 1), sizes))


@array_op("expand repeat tile repeat_interleave")
def _repeat(m: Machine, call: Call) -> Value:
    source = subject(call)
    counts = call.operands[1:] or [call.operand(None, "repeats", "size", "dims") or Value()]
    asked = None if call.unplaced else dims_from(counts)
    if call.op == "repeat_interleave" or kind_of_result(call) is not Kind.TENSOR:
        has_axis = call.op != "tile" and call.operand(2, "dim", "axis") is not None
        shape = with_dim(source.shape, axis_of(call, 2), None) if has_axis else None
    elif asked is None or source.shape is None or len(asked) < len(source.shape):
        shape = None if asked is None or call.op == "tile" else (None,) * len(asked)
    else:
        pairs = zip((1,) * (len(asked) - len(source.shape)) + source.shape, asked, strict=True)
        shape = tuple((old if new == -1 else new) if call.op == "expand" else product((old, new)) for old, new in pairs)
    return result_of(m, call, Derivation.RESHAPE, shape=shape, contents=rearranged(source.contents, None, None))


def _note_unequal_parts(call: Call, parts: list[Value], free_axis: int | None) -> None:
    # An empty tensor may be joined to anything.
    known = [(part, part.shape) for part in parts if part.shape and 0 not in part.shape]
    for (one, ours), (other, theirs) in pairwise(known if free_axis is not None or call.op == "stack" else ()):
        pairs = enumerate(zip(ours, theirs, strict=False))
        if len(ours) != len(theirs) or any(differ(*sizes) and at != axis_in(ours, free_axis) for at, sizes in pairs):
            note_misfit(call, one, other, "cannot join {} with {}")


@array_op(*ops.JOINS)
@models("torch.nn.utils.rnn.pad_sequence")
def _join(m: Machine, call: Call) -> Value | None:
    whole = call.argument(0, "tensors", "arrays", "sequences", "tup")
    if whole is None or call.receiver is not None:
        return None
    held = container_of(whole)
    parts = list(held.items) if held and held.items else [m.element(whole, call.node)]
    in_torch, shared = call.name.startswith("torch."), common([part.shape for part in parts])
    axis = {"vstack": 0, "hstack": 1 if shared and len(shared) > 1 else 0}.get(call.op, axis_of(call, 1, 0))
    shape: Shape | None = None
    if call.op == "pad_sequence":
        shape = shared and (None, None, *shared[1:])
    elif call.op == "stack" and shared is not None and (at := axis_in(shared, axis, inserting=True)) is not None:
        shape = (*shared[:at], length_of(whole), *shared[at:])
    elif call.op not in ("stack", "column_stack") and shared and (call.op != "vstack" or len(shared) > 1):
        at = axis_in(shared, axis)
        sizes = [part.shape[at] for part in parts if part.shape and at is not None]
        shape = with_dim(shared, at, total(sizes) if held and held.exact and sizes else None)
    if in_torch and held and held.exact and call.op in ("cat", "concat", "stack"):
        _note_unequal_parts(call, parts, None if call.op == "stack" else axis)
    by_rows = (
        axis == 0 and call.op not in ("pad_sequence", "column_stack") and (call.op != "vstack" or shape is not None)
    )
    step = Derivation.OTHER if not by_rows else Derivation.STACK if call.op == "stack" else Derivation.ROWS
    arrays = [Value(Kind.ARRAY, dtype=part.dtype if part.kind in ARRAYS else None, shape=(1,)) for part in parts]
    contents = join_contents([part.contents for part in parts])
    joined = Value(
        Kind.TENSOR if in_torch else Kind.ARRAY, step, tuple(parts), shape=shape,
        dtype=promote(m, arrays, in_torch=in_torch),
        contents=contents if by_rows or contents is None else replace(contents, one_hot_axes=None),
    )  # fmt: skip
    if in_torch:
        joined.device, joined.graph = device_of(parts), result_has_graph(m, parts)
    return joined


@array_op("hsplit vsplit dsplit")
def _split_along_its_axis(m: Machine, call: Call) -> Value:
    return sequence(Kind.TUPLE, [result_of(m, call, Derivation.RESHAPE, shape=None)], exact=False)


@array_op("split chunk array_split tensor_split unbind")
def _split(m: Machine, call: Call) -> Value:
    source, count = subject(call), call.operand(1, "chunks", "split_size", "split_size_or_sections") or Value()
    axis = axis_in(source.shape, axis_of(call, 1 if call.op == "unbind" else 2, 0))
    if call.op == "unbind":
        shape = None if axis is None or source.shape is None else source.shape[:axis] + source.shape[axis + 1 :]
        return sequence(Kind.TUPLE, [result_of(m, call, Derivation.RESHAPE, shape=shape)], exact=False)
    by_rows = axis == 0 or (source.shape is None and axis_of(call, 2, 0) == 0)

    def piece(size: Dim) -> Value:
        contents = source.contents if by_rows else None
        step = Derivation.ROWS if by_rows else Derivation.RESHAPE
        return result_of(m, call, step, shape=with_dim(source.shape, axis, size), contents=contents)

    whole = source.shape[axis] if source.shape and axis is not None else None
    if call.op == "chunk" and count.integer in range(1, 9) and (size := quotient([whole], [count.integer])):
        return sequence(Kind.TUPLE, [piece(size) for _ in range(count.constant)])
    if call.op == "split" and source.kind is Kind.TENSOR and literal(count) and (sizes := exact_items(count)):
        return sequence(Kind.TUPLE, [piece(size.dim) for size in sizes])
    is_batched = by_rows and call.op == "split" and source.kind is Kind.TENSOR and (count.integer or 0) > 1
    return sequence(Kind.TUPLE, [piece(Symbol(count.integer, is_batch=True) if is_batched else None)], exact=False)


@array_op("narrow select diagonal")
def _part(m: Machine, call: Call) -> Value | None:
    """A view of some of its numbers."""
    is_tensor = subject(call).kind is Kind.TENSOR
    return result_of(m, call, Derivation.RESHAPE, shape=None, contents=None) if is_tensor else None
