"""What some values depend on, and which events may change that."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Iterator

from codemods.facts.model.objects import Object
from codemods.facts.model.values import ARRAYS
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.escapes import may_call_back
from codemods.rules import Call, Derivation, Event, Kind, Store, Value, options_of, same_memory

from . import _purity as effects

_HOLDERS = (Kind.OBJECT, Kind.MODULE, Kind.NAMESPACE, Kind.CLASS, Kind.DICT)
_MAX_DEPTH = 6


class Footprint:
    """The objects, memory and attributes behind some values."""

    def __init__(self, values: Collection[Value], passed_on: Collection[ast.AST] = ()) -> None:
        """`passed_on` are the arguments of functions whose own reads are among `values`."""
        self._names_read = {_member_named(value.node) for value in values if value.is_written} - {None}
        self.held = _held_by(value for value in values if not _is_only_a_way(value, passed_on))
        self._objects = _objects_of(self.held)
        self._holders = _objects_of([value for value in values if value.kind in _HOLDERS]) | self._objects
        self._memory = {base for value in self.held for base in _memory_of(value)}

    def is_changed_by(self, event: Event) -> bool:
        if isinstance(event, Call):
            if (event.skipped and event.effects) or may_call_back(event):
                return True
            changed = effects.changed_by(event)
            return any(self._touches(v, self._objects if v.kind is Kind.MODULE else self._holders) for v in changed)
        if not isinstance(event, Store):
            return False
        name = event.name or _member_named(event.node)
        is_read = name in self._names_read
        if event.owner is None:  # a module's variable, which others read as an attribute
            return is_read and event.scope is not event.frame
        if is_read and event.owner.kind in (Kind.NAMESPACE, Kind.CLASS, Kind.UNKNOWN):
            return True
        return self._touches(event.owner, self._holders if is_read or name is None else self._objects)

    def _touches(self, value: Value, objects: Collection[Object]) -> bool:
        if not is_mutable(value):
            return False
        return not self._memory.isdisjoint(_memory_of(value)) or any(one in objects for one in _wholes_of(value))


def _member_named(node: ast.AST) -> object:
    match node:
        case ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(str() as name)):
            return name
    return None


def _held_by(values: Iterable[Value]) -> list[Value]:
    """Not what functions hold: a `collate_fn` reads its object when it is called, not when it is handed over."""
    found: list[Value] = []
    visited: set[Object] = set()
    level = list(values)
    for _ in range(_MAX_DEPTH + 1):
        found += (level := [value for value in level if value.kind is not Kind.FUNCTION])
        objects = {value.object for value in level if value.object is not None} - visited
        visited |= objects
        level = [part for obj in objects for part in obj.parts()]
    return found


def _is_only_a_way(value: Value, passed_on: Collection[ast.AST]) -> bool:
    """`self` in `self.size`, or `config` in `config["rate"]`: of such an object, only that member matters."""
    above = parent_of(value.source, value.node)
    asks_if_given = isinstance(above, ast.Compare) and isinstance(above.ops[0], (ast.Is, ast.IsNot))
    # A dict's attribute is a method, which may read all of it.
    picks_member = (
        above is not None
        and _member_named(above) is not None
        and isinstance(above, ast.Subscript) == (value.kind is Kind.DICT)
    )
    return asks_if_given or (value.kind in _HOLDERS and (picks_member or value.node in passed_on))


def is_mutable(value: Value) -> bool:
    return value.kind not in effects.IMMUTABLE


def _objects_of(values: Collection[Value]) -> set[Object]:
    return {value.object for value in values if value.object is not None and is_mutable(value)}


def _memory_of(value: Value) -> list[Value]:
    """The arrays that own the memory behind it."""
    return [one for one in same_memory.upstream(value) if not same_memory.sources(one)] if value.kind in ARRAYS else []


def _wholes_of(value: Value) -> Iterator[Object]:
    """Its object, and the objects that it may be a part of or a handle on."""

    def may_be_part(one: Value) -> bool:
        origins = one.origins() if one.kind in (Kind.DICT, Kind.UNKNOWN) else ()
        if any(origin.call is not None and origin.call.op == "vars" for origin in origins):
            return True
        if one.kind is not Kind.UNKNOWN or one.derivation is Derivation.STACK:
            return False
        call = one.call
        if call is None or call.op in ("getitem", "iterate", "vars"):
            return True
        return not call.modelled and not call.name.startswith(("torch", "PIL."))

    parts = (option for one in value.upstream(may_be_part) for option in options_of(one))
    return (part.object for part in parts if part.object is not None)
