"""What iterating over a value gives."""

from __future__ import annotations

from ..library.data import batch_of, sample_of
from ..library.dispatch import call_library
from ..model.joining import any_item, join
from ..model.machine import Machine, Node
from ..model.objects import Choice, Container, Instance, Lazy, contained_in, container_of, defines, instance_of, unknown
from ..model.trace import blocks_around
from ..model.values import ARRAYS, Kind, Value, constant

MAX_UNROLLED = 6
MAX_UNROLLED_LAYERS = 24


def element(m: Machine, iterable: Value, node: Node) -> Value:
    obj = iterable.object
    if isinstance(obj, Choice):
        return join([element(m, option, node) for option in obj.options])
    if isinstance(obj, Lazy):
        return obj.next(node)
    if isinstance(obj, Container):
        if iterable.kind is Kind.DICT:
            return Value(Kind.STR) if obj.exact and all(isinstance(key, str) for key in obj.keys) else unknown()
        return any_item(obj)
    if isinstance(obj, Instance) and iterable.kind not in ARRAYS:
        if defines(iterable, "__next__"):
            return m.call_method(iterable, "__next__", [], node)
        if defines(iterable, "__iter__"):
            iterator = m.call_method(iterable, "__iter__", [], node)
            return unknown(iterable) if iterator.object is obj else element(m, iterator, node)
        if iterable.kind is Kind.LOADER:
            return batch_of(m, iterable, node)
        if iterable.kind is Kind.DATASET or defines(iterable, "__getitem__"):
            return sample_of(m, iterable, Value(Kind.INT), node)
        if obj.layers is not None:
            return any_item(obj.layers)
    if iterable.kind is Kind.STR:
        return Value(Kind.STR, parents=(iterable,))
    return call_library(m, node, "operator.iterate", None, [iterable])


def unrollable(m: Machine, iterable: Value) -> list[Value] | None:
    """The items of a short, fully known sequence, where following each one tells more than following any."""
    if isinstance(iterable.object, Lazy) and iterable.object.length == 0:
        return []
    obj = instance_of(iterable)
    container = obj.layers if obj else container_of(iterable)
    if container is None or not container.exact or (obj and container.keys):
        return None
    if iterable.kind in (Kind.LIST, Kind.SET, Kind.DICT) and not container.parts() and m.is_repeated(container.born):
        return None  # a later pass of the loop may find it filled
    items = [constant(key) for key in container.keys] if iterable.kind is Kind.DICT else container.items
    layers = any(part.kind is Kind.MODULE for part in contained_in(*items))
    depth = sum(block.unrolled and block.frame is m.frame for block in blocks_around(m.block))
    return list(items) if depth < 2 and len(items) <= (MAX_UNROLLED_LAYERS if layers else MAX_UNROLLED) else None
