"""What lists, dicts and their like are given to keep, and when they change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..model.objects import contained_in
from ..model.trace import Call, Event
from ..model.values import ARRAYS, Value
from ..program import Program, shared
from ..tables import ops


class Collecting(NamedTuple):
    call: Call
    holder: Value
    items: list[Value]


@shared
def collectings(program: Program) -> list[Collecting]:
    """Each `append`, `table[key] = item` and their like. Writing into a row of a tensor or an array copies."""
    calls = (call for call in program.ops(*ops.RETAINS, "setitem") if call.receiver or call.op == "setitem")
    kept = (Collecting(call, call.inputs[0], contained_in(*call.args[-1:])) for call in calls if call.inputs[1:])
    return [one for one in kept if one.holder.kind not in ARRAYS]


@shared
def _collected(program: Program) -> set[Value]:
    return {item for one in collectings(program) for item in one.items}


def is_collected(program: Program, values: Iterable[Value]) -> bool:
    return not _collected(program).isdisjoint(values)


def changes_of_objects(program: Program) -> Iterator[tuple[Event, Value]]:
    """Each assignment to an item or an attribute, and each call that changes a container, with what it changes."""
    yield from ((store, store.owner) for store in program.stores if store.owner)
    yield from ((call, call.receiver) for call in program.ops(*ops.CHANGES_A_CONTAINER) if call.receiver)
