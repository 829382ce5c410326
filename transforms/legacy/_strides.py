"""The order of a tensor's dims in memory, as far as the text shows it."""

from __future__ import annotations

from itertools import pairwise

from codemods.facts.library.arrays import dims_from
from codemods.facts.model.objects import container_of
from codemods.facts.model.sizes import Dim, Shape, Symbol, typical
from codemods.facts.tables.layer_table import RECURRENT
from codemods.rules import Call, Derivation, Instance, Kind, Value, exact_items, instance_of, ops

Order = tuple[int, ...]
"""For each dim, its place in memory, outermost first. A contiguous tensor's is (0, 1, 2, ...)."""

_FRESH = set(
    "contiguous rand randn randint zeros ones arange tensor topk matmul bmm mm "
    "linear embedding Linear Embedding".split()
)
_KEEP_ORDER = ops.POINTWISE | ops.MOVES | ops.CASTS | ops.DETACHES | {"clone"}


def memory_order(value: Value, depth: int = 0) -> Order | None:
    if value.kind is not Kind.TENSOR or value.rank is None or depth > 100:
        return None
    call, same = value.call, tuple(range(value.rank))
    if value.derivation in (Derivation.ALIAS, Derivation.SPREAD) and value.parents:
        return memory_order(value.parents[0], depth + 1)
    if call is None or not call.name:
        # One of several results, as of `topk`, or a batch.
        return same if value.derivation in (Derivation.OTHER, Derivation.STACK) and _is_fresh_part(value) else None
    op = call.name.split(".")[-2] if call.op == "forward" else call.op
    if op in RECURRENT:
        is_output = value.rank == 3 and value in (exact_items(call.result) or [])[:1]
        # It is worked out with the steps first, and then transposed.
        return (1, 0, 2) if is_output and (instance_of(call.receiver) or Instance()).setting("batch_first") else None
    if op in _FRESH or value.derivation is Derivation.STACK:
        return same
    source = call.operand(0) or Value()
    if op == "t" and value.rank == 2 and all(map(_is_fresh_part, source.origins())):
        return (1, 0)
    order = memory_order(source, depth + 1)
    if op in ("view", "reshape") and order == tuple(range(source.rank or 0)):
        return same
    if order is None or source.rank != value.rank:
        return None
    if op in _KEEP_ORDER or (op == "getitem" and _only_slices(call.args[1])):
        return order
    axes = _axes(call, value.rank)
    return axes and tuple(order[axis] for axis in axes)


def _is_fresh_part(value: Value) -> bool:
    return any(use.op == "topk" for parent in value.parents for use in parent.uses)


def _only_slices(index: Value) -> bool:
    return all(part.kind is Kind.SLICE for part in exact_items(index) or [index])


def _axes(call: Call, rank: int) -> Order | None:
    """The old dim at each place, after a call that only reorders dims."""
    if call.op in ("t", "T"):
        return tuple(reversed(range(rank)))
    asked = dims_from(call.operands[1:]) if call.op in ("transpose", "permute") else None
    axes = [axis % rank for axis in asked or () if isinstance(axis, int)]
    if call.op == "transpose" and len(axes) == 2:
        swapped = {axes[0]: axes[1], axes[1]: axes[0]}
        return tuple(swapped.get(axis, axis) for axis in range(rank))
    return tuple(axes) if call.op == "permute" and len(axes) == rank else None


def cannot_be_viewed(value: Value, new: Shape) -> bool:
    """Whether giving it this shape joins dims that are not in order in memory."""
    order, old = memory_order(value), value.shape
    if order is None or old is None or len(new) >= len(old):
        return False
    for start in range(len(new)):
        end = len(old) - (len(new) - start - 1)
        others = zip((*old[:start], *old[end:]), (*new[:start], *new[start + 1 :]), strict=True)
        if all(before is not None and before == after for before, after in others):
            several = [axis for axis, size in enumerate(old) if _is_several(size or _rows_asked(value))]
            in_memory = sorted(several, key=order.__getitem__)
            places = [in_memory.index(axis) for axis in several if start <= axis < end]
            has_gaps = not _cut_axes(value).isdisjoint([axis for axis in several if start <= axis < end][1:])
            return (has_gaps and in_memory == several) or any(
                later != earlier + 1 for earlier, later in pairwise(places)
            )
    return False


def _cut_axes(value: Value) -> set[int]:
    """The dims of which a slice has left only a part, as `tokens[:, 1:]` does."""
    origin, *others = value.origins(frozenset({Derivation.ALIAS, Derivation.SPREAD}))
    call = origin.call
    if others or call is None or call.op != "getitem" or not origin.shape or call.args[0].rank != origin.rank:
        return set()
    slices = [container_of(part) for part in exact_items(call.args[1]) or ()]
    if not _only_slices(call.args[1]) or any(one is None or one.items[2].kind is not Kind.NONE for one in slices):
        return set()
    sizes = enumerate(zip(call.args[0].shape or (), origin.shape, strict=True))
    return {axis for axis, (old, new) in sizes if isinstance(old, int) and isinstance(new, int) and new < old}


def _rows_asked(value: Value) -> Dim:
    """The 5 of `x[:5]`, where the rows of `x` were not counted."""
    call = value.call
    if call is None or call.op != "getitem" or value.shape is None or None in value.shape[1:]:
        return None
    bounds = container_of(call.args[1]) if call.args[1].kind is Kind.SLICE else None
    return bounds.items[1].dim if bounds and bounds.items[0].kind is Kind.NONE else None


def _is_several(size: Dim) -> bool:
    usual = typical(size)
    return usual > 1 if usual is not None else isinstance(size, Symbol) and size.is_batch
