"""Views of single weights that are kept, with no copy, while the training goes on."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.facts.library.modules import births
from codemods.facts.model.values import SAME_OBJECT
from codemods.facts.project.syntax import statement_of
from codemods.facts.queries.collecting import Collecting, collectings
from codemods.facts.queries.order import between, conditions, ends_its_loop, in_order
from codemods.facts.queries.trained_weights import makes_a_leaf
from codemods.facts.training.model_calls import is_by_score
from codemods.facts.training.updates import makers_of_listed_weights, step_loop, steps_on
from codemods.remedies.copies import is_written_after
from codemods.rules import (
    CPU,
    Block,
    Call,
    Event,
    Kind,
    Program,
    Value,
    backwards,
    influence,
    inside,
    instance_of,
    ops,
    readers,
    same_object,
    updates,
)

from ._snapshots import is_listed_in_each_pass, loops_that_train, picking_tests

_OF_A_LAYER = ("Module.weight", "Module.bias")


def live_views(program: Program) -> Iterator[tuple[Value, Value]]:
    """Each view, and the read that takes it for an earlier state."""
    for event, weight, view in _views(program) if backwards(program) else ():
        if not view.is_written:
            continue
        difference = _difference_from_itself(weight, view)
        loop = _loop_between(program, event, difference) if difference else step_loop(program, event)
        if loop is None or not _is_updated_in_place(program, event, weight, loop):
            continue
        if (read := difference.result if difference else _late_read(program, event, weight, view, loop)) is not None:
            yield view, read


def _loop_between(program: Program, event: Event, use: Call) -> Block | None:
    """A loop that trains after `event`, and before a run of `use`."""
    has_changed = _changes_between(program, event, use)
    for call in (call for call in backwards(program) if call.time > event.time):
        loop = step_loop(program, call)
        if loop and (has_changed or event.time < loop.start < use.time):
            return loop
    return None


def _changes_between(program: Program, event: Event, use: Call) -> bool:
    in_place = (call for call in between(program.all_calls, event, use) if ops.mutates(call.op) and call.op != "zero_")
    return bool(between(updates(program), event, use)) or any(call.grad_enabled is False for call in in_place)


def _difference_from_itself(weight: Value, view: Value) -> Call | None:
    """`w - previous` in a later statement, which is always zero."""
    kept, memory = set(same_object.downstream(view)), _memory_of(weight)
    own = statement_of(view.source, view.node)
    for use in in_order(use for use in readers(kept) if use.op == "sub" and use.statement is not own):
        if any(_memory_of(other) == memory for other in use.operands if other not in kept):
            return use
    return None


def _views(program: Program) -> Iterator[tuple[Event, Value, Value]]:
    """Where a tensor may be kept, the tensor, and what is kept of it: a view, or a leaf itself."""
    for call in program.calls("Tensor.detach", "Tensor.data"):
        yield from [(call, call.receiver, _outermost(call))] if call.receiver else ()
    appended = ((one.call, given) for one in _entries(program) for given in one.items)
    assigned = (
        (store, given)
        for store in program.stores
        if store.value.kind is Kind.TENSOR and isinstance(store.statement, ast.Assign)
        for given in [one for one in store.value.upstream(_is_passed_on) if one.is_written][1:2]
    )
    for event, given in (*appended, *assigned):
        is_named = given.kind is Kind.TENSOR and given.is_written and isinstance(given.node, (ast.Name, ast.Attribute))
        if is_named and all(makes_a_leaf(birth.call) for birth in _births_of_memory(given)):
            yield event, given, given


def _entries(program: Program) -> list[Collecting]:
    """What is not known to be a list or a dict may copy."""
    return [one for one in collectings(program) if one.holder.kind in (Kind.LIST, Kind.DICT)]


def _is_updated_in_place(program: Program, event: Event, weight: Value, loop: Block) -> bool:
    same, memory = set(same_object.around(weight)), _memory_of(weight)
    for store in inside(program.stores, loop):
        replaced = store.owner if store.name == "data" else store.previous
        is_same = replaced in same or (store.name == "data" and replaced is not None and _memory_of(replaced) == memory)
        if isinstance(store.statement, ast.Assign) and is_same and store is not event:
            return False  # `w = ...` and `w.data = ...` leave the old memory as it was
    made = weight.call
    if made is not None and made.name in _OF_A_LAYER and made.receiver is not None:
        return loop in loops_that_train(program, made.receiver, made, steps_on(program, made.receiver))
    makers = {birth.call for birth in _births_of_memory(weight)}
    if any(call is None or call.time > loop.start for call in makers):
        return False
    listed = (
        call for one in inside(updates(program), loop) for call in makers_of_listed_weights(one.optimizer) if call
    )
    return any(birth.call in makers for call in listed for birth in births(call.result)) or is_written_after(
        weight, loop.start
    )


def _births_of_memory(weight: Value) -> Iterator[Value]:
    """After `w.data -= step`, the trace has `w` come from its own `.data`."""
    for birth in births(weight):
        owner = birth.call.receiver if birth.call and birth.call.name == "Tensor.data" else None
        yield from _births_of_memory(owner) if owner else [birth]


def _memory_of(weight: Value) -> set[object]:
    """The same for each read of a layer's weight, though the trace has a new value for each."""

    def identity(birth: Value) -> object:
        layer = instance_of(birth.call.receiver) if birth.call and birth.call.name in _OF_A_LAYER else None
        return (layer, birth.call.op) if layer and birth.call else birth

    return set(map(identity, _births_of_memory(weight)))


def _outermost(call: Call) -> Value:
    """The end of `w.detach().cpu().numpy()`, as far as it stays a view."""
    view = call.result
    while use := next((use for use in view.uses if use.receiver is view and _keeps_memory(use)), None):
        view = use.result
    return view


def _keeps_memory(use: Call) -> bool:
    return use.op in ("numpy", "squeeze") or (
        use.op == "cpu" and use.receiver is not None and use.receiver.device == CPU
    )


def _late_read(program: Program, event: Event, weight: Value, view: Value, loop: Block) -> Value | None:
    """Where the list that collects it, or the name that takes it after a good score, is read after the loop."""
    if conditions(event, loop) and ends_its_loop(event):
        return None
    holders = []
    if is_listed_in_each_pass(program, [view], loop):
        holders = [one.holder for one in _entries(program) if view in one.items and loop in one.call.loops]
    elif any(_depends_on(test.subject, weight) for test in picking_tests(event, loop)):
        stores = (store for store in inside(program.stores, loop) if store.statement is event.statement)
        holders = [store.value for store in stores if view in store.value.upstream(_is_passed_on)]
    later = (one for one in same_object.around(*holders) if one.is_written and one.time > loop.end)
    return next((one for one in later if isinstance(getattr(one.node, "ctx", None), ast.Load)), None)


def _depends_on(test: Value | None, weight: Value) -> bool:
    """Whether a test is of a score: a model's, or one that is computed from this weight."""
    sources = influence.upstream(test) if test else ()
    return is_by_score(test) or not set(_births_of_memory(weight)).isdisjoint(sources)


def _is_passed_on(value: Value) -> bool:
    return value.derivation in SAME_OBJECT
