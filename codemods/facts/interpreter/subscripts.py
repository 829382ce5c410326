"""Reading items."""

from __future__ import annotations

from ..library.data import sample_of
from ..library.dispatch import call_library
from ..model.joining import any_item, join
from ..model.machine import Machine, Node
from ..model.objects import Choice, Container, Instance, container_of, defines, exact_items, sequence, unknown
from ..model.values import ARRAYS, Kind, Value
from . import names


def read_item(m: Machine, owner: Value, index: Value, node: Node) -> Value:
    obj = owner.object
    if isinstance(obj, Choice):
        return join([read_item(m, option, index, node) for option in obj.options])
    if isinstance(obj, Instance) and owner.kind not in ARRAYS:
        if defines(owner, "__getitem__"):
            return m.call_method(owner, "__getitem__", [index], node)
        if owner.kind is Kind.DATASET and index.kind is not Kind.STR:
            return sample_of(m, owner, index, node)
        if obj.layers is not None and index.kind is not Kind.SLICE:
            return _item(m, obj.layers, index, by_key=bool(obj.layers.keys))
        if obj.layers is not None and obj.cls is None and not obj.layers.keys:
            layers = _slice(m, Value(Kind.LIST, object=obj.layers), obj.layers, index)
            part = Instance(obj.type, device=obj.device, dtype=obj.dtype, layers=container_of(layers))
            return Value(Kind.MODULE, parents=(owner,), object=part)
    if isinstance(obj, Container):
        if index.kind is Kind.SLICE:
            return _slice(m, owner, obj, index)
        if index.kind is Kind.TUPLE and owner.kind in (Kind.TUPLE, Kind.LIST):
            return unknown(owner)  # it raises, so it gives none of the items
        if obj.makes_lists and not obj.items and index.constant not in obj.keys:
            _add_empty_list(owner, obj, index)
        if owner.seen and not obj.parts():
            return unknown(owner)  # a run has shown only what kind of holder it is
        return _item(m, obj, index, by_key=owner.kind is Kind.DICT)
    if owner.kind is Kind.STR:
        return Value(Kind.STR, parents=(owner,))
    return call_library(m, node, "operator.getitem", None, [owner, index])


def _add_empty_list(owner: Value, entries: Container, key: Value) -> None:
    """It stands for one that any earlier pass may have made, so it is as old as its dict."""
    empty = sequence(Kind.LIST, [], exact=False, born=entries.born)
    empty.time = min(origin.time for origin in owner.origins())
    if key.is_constant:
        entries.keys[key.constant] = empty
    else:
        entries.items.append(empty)


def _item(m: Machine, container: Container, index: Value, *, by_key: bool) -> Value:
    if by_key and index.is_constant and index.constant in container.keys:
        value = container.keys[index.constant]
        may_have_changed = index.constant in m.reassigned and m.is_repeated(container.born)
        return names.widened(value) if may_have_changed else value.alias()
    if by_key:
        candidates = container.items if index.is_constant else list(container.parts())
        return join(candidates)
    position = index.integer
    if container.exact and position is not None and -len(container.items) <= position < len(container.items):
        return container.items[position].alias()
    return any_item(container)


def _slice(m: Machine, owner: Value, container: Container, index: Value) -> Value:
    bounds = index.object.items[:3] if isinstance(index.object, Container) else []
    items = exact_items(owner)
    whole_numbers = bounds and all(bound.integer is not None or bound.kind is Kind.NONE for bound in bounds)
    if items is not None and whole_numbers and bounds[2].constant != 0:
        return sequence(owner.kind, items[slice(*(bound.constant for bound in bounds))], born=m.block)
    return sequence(owner.kind, container.items, exact=False, born=m.block)
