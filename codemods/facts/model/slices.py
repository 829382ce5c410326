"""Named slices of the data flow: where a value comes from and where it goes, by what is kept on the way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..tables import ops
from .objects import Container, contained_in, instance_of
from .trace import Call
from .values import ARRAYS, SAME_LAYOUT, SAME_NUMBERS, SAME_OBJECT, Derivation, Kind, Value, walk

_READS_NO_NUMBERS = ops.METADATA | ops.LIKE
_ABSORB = ops.RETAINS | {"add_", "copy_"}
_KEEP_GRAPH = (ops.MOVES | ops.VIEWS | ops.JOINS | {"float", "clone", "add", "mul"}) - ops.CUTS_GRAPH
_MAY_SHARE_MEMORY = SAME_NUMBERS - {Derivation.STACK}
_MAY_HOLD_GRAPH = {Kind.TENSOR, Kind.UNKNOWN, Kind.LIST, Kind.TUPLE, Kind.DICT, Kind.ITERATOR}
_NOT_NUMBERS = {Kind.MODULE, Kind.OPTIMIZER, Kind.SCHEDULER, Kind.DEVICE, Kind.LIBRARY, Kind.FUNCTION, Kind.CLASS}


def parts_of(*values: Value) -> list[Value]:
    """These values, their items, and the fields of those that are records, such as a transformer's output."""

    def parts(value: Value) -> Iterable[Value]:
        obj = instance_of(value)
        if obj is not None and value.kind is Kind.OBJECT and (obj.cls is None or obj.cls.fields is not None):
            return obj.attributes.values()
        return contained_in(value)

    return list(values) if len(values) == 1 and values[0].object is None else list(walk(values, parts))


def _given_by(value: Value) -> str:
    return value.call.op if value.call is not None and value.call.body is None else ""


def may_hold_graph(value: Value) -> bool:
    if value.graph is False or value.kind not in _MAY_HOLD_GRAPH or _given_by(value) in ops.CUTS_GRAPH:
        return False
    if value.derivation is Derivation.COPY and value.call is not None and value.call.grad_enabled is False:
        return False
    return not (value.is_written and getattr(value.node, "attr", "") in ("data", "grad"))


def _made_from(value: Value) -> Iterator[Value]:
    yield from value.children
    for use in value.uses:
        if use.op in _READS_NO_NUMBERS:
            continue
        yield from parts_of(use.result)
        holder = use.args[0] if use.name == "operator.setitem" else use.receiver if use.op in _ABSORB else None
        if holder is not None and holder is not value and holder.kind in (Kind.TENSOR, Kind.UNKNOWN):
            yield from same_object.around(holder)


def _sources_of(value: Value) -> Iterator[Value]:
    yield from value.parents
    if isinstance(value.object, Container):
        yield from contained_in(value)
    if value.call is not None and value.call.body is None and value.call.op not in _READS_NO_NUMBERS:
        yield from value.call.inputs


def _is_numbers(value: Value) -> bool:
    return value.kind not in _NOT_NUMBERS and _given_by(value) not in _READS_NO_NUMBERS


class Slice(NamedTuple):
    """A way through the data flow. Each walk includes its starting values, and gives the nearest first."""

    sources: Callable[[Value], Iterable[Value]]
    results: Callable[[Value], Iterable[Value]]

    def upstream(self, *values: Value) -> Iterator[Value]:
        return walk(values, self.sources)

    def downstream(self, *values: Value) -> Iterator[Value]:
        return walk(values, self.results)

    def around(self, *values: Value) -> list[Value]:
        """All that shares an origin with these values."""
        return list(self.downstream(*self.upstream(*values)))


def _through(keeps: Callable[[Value], bool]) -> Slice:
    """The slice that follows each value to its parents if `keeps` accepts the way that it was derived."""
    return Slice(lambda value: value.parents if keeps(value) else (), lambda value: filter(keeps, value.children))


def _shares_memory(value: Value) -> bool:
    if value.derivation not in _MAY_SHARE_MEMORY:
        return False
    return value.call is None or value.call.op not in ops.COPIES


def _graph_sources(value: Value) -> Iterable[Value]:
    if _given_by(value) == "Parameter":
        return ()  # a leaf, whatever it was made from
    if may_hold_graph(value):
        return _sources_of(value)
    # A state with no graph in a loop's first pass may have one in the next.
    return value.parents if value.graph is False and value.derivation in SAME_OBJECT else ()


same_binding = _through(lambda value: value.derivation is Derivation.ALIAS)
"""Surely the same object: through names, arguments and attributes, but not past a branch or a loop."""
same_object = _through(lambda value: value.derivation in SAME_OBJECT)
"""The same object on some path."""
same_memory = _through(_shares_memory)
"""Views too, and the moves, casts and conversions that may give back their operand."""
same_rows = _through(lambda value: value.derivation in SAME_LAYOUT)
"""Copies too, and rows that are picked or stacked: every dim but the first is kept."""
same_numbers = _through(lambda value: value.derivation in SAME_NUMBERS)
"""Those numbers in any layout."""
gradient_flow = Slice(_graph_sources, lambda value: filter(may_hold_graph, _made_from(value)))
"""What a backward pass may reach, and what holds on to a graph. Upstream it ends at values that have none."""
influence = Slice(
    lambda value: filter(_is_numbers, _sources_of(value)), lambda value: filter(_is_numbers, _made_from(value))
)
"""All that numbers are computed from or go into, with or without a graph."""


def readers(values: Iterable[Value]) -> list[Call]:
    """The library calls and operators that are given any of these values."""
    return list(dict.fromkeys(use for value in values for use in value.uses))


def are_numbers_read(values: Iterable[Value]) -> bool:
    """Whether any array among these is asked for more than its size or type."""
    arrays = (value for value in values if value.kind in ARRAYS or value.kind is Kind.UNKNOWN)
    return any(use.op not in _READS_NO_NUMBERS for use in readers(arrays))


def gradient_flow_since(start: int) -> Slice:
    """`gradient_flow` in a later pass of the loop that began at `start`, when what was zeros may have a graph too."""

    def sources(value: Value) -> Iterable[Value]:
        if 0 < value.time < start and value.derivation not in SAME_OBJECT:
            return ()
        call = value.call
        passes_on = call is not None and call.grad_enabled is not False and call.op in _KEEP_GRAPH
        return _sources_of(value) if passes_on and value.kind is Kind.TENSOR else _graph_sources(value)

    return Slice(sources, gradient_flow.results)
