"""Move a module to the device, as near to where it is built as the device can be named."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.facts.library.modules import is_parameter
from codemods.facts.model.trace import blocks_since
from codemods.facts.project.syntax import parent_of, statement_of
from codemods.facts.queries.identity import holders_of
from codemods.facts.queries.order import during
from codemods.facts.training.placement import last_move
from codemods.remedies.copies import lost_by_moving
from codemods.remedies.placement import is_binding
from codemods.rules import (
    CPU,
    HOLE,
    Call,
    Edit,
    Event,
    Insert,
    Instance,
    Kind,
    Program,
    State,
    Value,
    Violation,
    Wrap,
    influence,
    instance_of,
    readers,
    shared,
)

from ._device_spelling import DeviceSpeller
from ._host_reads import converts_to_numpy
from ._other_callers import serves_other_scripts


def left_behind(program: Program, module: Instance, time: int) -> Instance:
    """The largest module around this one that had not been moved by `time`."""
    # For `layer.forward(x)` and `super().forward(x)`, the trace has a copy of the layer that nothing names.
    named = instance_of(module.made.result) if module.made and module not in _values_by_module(program) else None
    module = named if named is not None and named.type == module.type else module
    holders = [one for one in holders_of(program, module) if not _is_placed(program, one, time)]
    return min(holders, key=lambda one: len(holders_of(program, one)), default=module)


def _is_placed(program: Program, module: Instance, time: int) -> bool:
    """Whether it, or any of its parts, has been put on the GPU."""
    moves = (last_move(program, part, time, State.ON_GPU) for part in module.submodules())
    is_wrapper = module.type.endswith("DataParallel")
    return is_wrapper or any(moves)


@shared
def _values_by_module(program: Program) -> dict[object, list[Value]]:
    found: dict[object, list[Value]] = {}
    for value in program.values():
        if value.kind is Kind.MODULE:
            found.setdefault(value.object, []).append(value)
    return found


def references_to(program: Program, module: Instance) -> list[Value]:
    """The expressions and bindings that stand for a module outside its own methods, in order."""
    values = _values_by_module(program).get(module, ())
    outside = (value for value in values if value.frame and instance_of(value.frame.receiver) is not module)
    return sorted(outside, key=lambda value: value.time)


def is_handed_on(value: Value) -> bool:
    """Whether the expression is assigned, returned or collected, so that `.to(device)` reads well on it."""
    above = parent_of(value.source, value.node)
    holders = (ast.Assign, ast.AnnAssign, ast.Return, ast.List, ast.ListComp, ast.Dict, ast.DictComp, ast.Tuple)
    is_argument = isinstance(above, (ast.Call, ast.keyword)) and getattr(above, "func", None) is not value.node
    return not is_binding(value) and (isinstance(above, holders) or (is_argument and isinstance(value.node, ast.Call)))


def _last_use_on_cpu(program: Program, module: Instance, before: Call) -> int:
    """When it last worked with CPU tensors, outside the loops around the failing call."""
    parts = set(module.submodules())
    uses = (
        call
        for call in program.ops("forward")
        if call.end < before.time and instance_of(call.receiver) in parts and call.args and call.args[0].device == CPU
    )
    apart = (use for use in uses if use.block is not before.block and set(use.loops).isdisjoint(before.loops))
    return max((use.end for use in apart), default=0)


def _last_export(program: Program, module: Instance, before: Call) -> int:
    """When numpy last read its `state_dict()`, whose tensors have no one place at which to be sent back."""
    parts = set(module.submodules())
    states = (call for call in program.ops("state_dict") if instance_of(call.receiver) in parts)
    reads = readers(influence.downstream(*(call.result for call in states)))
    apart = (call for call in reads if call.end < before.time and set(call.loops).isdisjoint(before.loops))
    return max((call.end for call in apart if converts_to_numpy(call)), default=0)


def _last_part_added(program: Program, module: Instance, before: Call) -> int:
    """A move leaves behind the layers that `add_module` or an assignment brings in after it."""
    built = module.made.end if module.made else before.time
    made = (part.made for part in module.submodules() if part.made and built < part.made.time < before.time)
    # A library's model has parts that are not known, such as the owner in `model.roi_heads.box_predictor = ...`.
    stores = (store for store in during(program.stores, built, before.time) if store.value.kind is Kind.MODULE)
    attached = (store.value.origins()[0].call for store in stores if _is_unread_part(store.owner, module))
    new = (call for call in (*made, *attached) if call and built < call.time)
    return max((call.end for call in new if all(above.op != "forward" for above in call.frame.callers())), default=0)


def _is_unread_part(value: Value | None, module: Instance) -> bool:
    wholes = value.upstream(lambda one: one.object is not module and one.kind is not Kind.TENSOR) if value else ()
    return value is not None and value.object is not module and any(one.object is module for one in wholes)


def _is_only(program: Program, place: Value) -> bool:
    """Whether nothing else that the same code builds would be moved with it by mistake."""
    if serves_other_scripts(program, place):
        return False
    return all(twin.frame is place.frame or twin.object is place.object for twin in program.values_at(place.node))


def _edits_at(speller: DeviceSpeller, place: Value, *, may_borrow: bool) -> Iterator[Edit]:
    statement = statement_of(place.source, place.node)
    is_assigned = isinstance(statement, ast.Assign) and statement.value is place.node
    spelling = speller.move(place, may_guard=is_assigned, may_borrow=may_borrow)
    if spelling is not None and spelling.guard is None:
        yield Wrap(place.source, place.node, spelling.template)
    elif spelling is not None and isinstance(statement, ast.Assign):
        move = spelling.template.replace(HOLE, place.source.segment(statement.targets[0]))
        yield Insert(place.source, statement, f"if {spelling.guard}:\n    {move}", after=True)


def write_left_behind(program: Program, module: Instance, time: int) -> Event | None:
    """The write that would be lost if the module were moved at this time. Parameters keep their identity."""
    buffers = (
        (part, name, held)
        for part in module.submodules()
        for name, held in part.attributes.items()
        if name in part.buffers
    )
    writes = (lost_by_moving(program, part, name, held, time) for part, name, held in buffers if not is_parameter(held))
    return next(filter(None, writes), None)


def move_module(program: Program, module: Instance, clash: Violation) -> tuple[Value, Edit] | None:
    """The edit that has `module` on the device before the clash, and its place."""
    crash = clash.call
    speller = DeviceSpeller(program, clash)
    on_cpu = max(_last_use_on_cpu(program, module, crash), _last_export(program, module, crash))
    start = max(on_cpu, _last_part_added(program, module, crash))
    places = [value for value in references_to(program, module) if start < value.time < crash.time]
    places = [place for place in places if _is_only(program, place) and not _is_optional(place, module, crash)]
    places = [place for place in places if not write_left_behind(program, module, place.time)]
    for may_borrow in (False, True):
        for place in filter(is_handed_on, places):
            for edit in _edits_at(speller, place, may_borrow=may_borrow):
                return place, edit
    # The device is only known later: move it before the first statement that uses it from then on.
    for place in places:
        if isinstance(place.node, (ast.Name, ast.Attribute)) and not is_binding(place) and not _gains_a_part(place):
            anchor, moment = _before_loops(place, module, start)
            if (spelling := speller.move(moment, may_guard=True)) is None:
                anchor, spelling = statement_of(place.source, place.node), speller.move(place, may_guard=True)
            if spelling is not None:
                move = spelling.template.replace(HOLE, place.source.segment(place.node))
                code = f"if {spelling.guard}:\n    {move}" if spelling.guard else move
                return place, Insert(place.source, anchor, code)
    return None


def _gains_a_part(place: Value) -> bool:
    """Whether it is the `model` of `model.fc = ...`, so that a move before its statement would miss the new layer."""
    statement = statement_of(place.source, place.node)
    return isinstance(statement, ast.Assign) and any(place.node in ast.walk(target) for target in statement.targets)


def _is_optional(place: Value, module: Instance, crash: Call) -> bool:
    """Whether it is in a branch that neither the module's making nor the failing call is in."""
    made_in = module.made.block if module.made else None
    blocks = set(blocks_since(place.block, crash.block)) & set(blocks_since(place.block, made_in))
    return any(block.kind == "branch" and not block.certain for block in blocks)


def _before_loops(place: Value, module: Instance, start: int) -> tuple[ast.stmt, Value]:
    """The outermost loop of its function that the module was there before, and the moment at which that begins."""
    anchor, moment = statement_of(place.source, place.node), place
    bound = place.parents[0].time if place.parents else place.time
    for block in blocks_since(place.block, module.made.block if module.made else None):
        is_loop = block.kind == "loop" and block.frame is place.frame
        if is_loop and isinstance(block.node, ast.stmt) and block.start > max(start, bound):
            anchor, moment = block.node, Value()
            moment.locate(place.node, block.frame, block.parent, block.start)
    return anchor, moment
