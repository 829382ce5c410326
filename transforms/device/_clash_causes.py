"""Why something is on the CPU where the GPU is needed. Each clash has one cause, and each cause one rule."""

from __future__ import annotations

import ast
from bisect import bisect_left
from dataclasses import dataclass, replace
from enum import Enum, auto

from codemods.facts.library.data import DRAW
from codemods.facts.library.modules import MODEL_LIBRARIES
from codemods.facts.operations import is_batch_part, method_of, outermost_model_call
from codemods.facts.queries.device_mixes import SIZED_FACTORIES
from codemods.facts.queries.violations import is_placeholder
from codemods.facts.tables import layer_table
from codemods.facts.training.placement import last_move
from codemods.rules import (
    CPU,
    GPU,
    Call,
    Derivation,
    Instance,
    Kind,
    Program,
    State,
    Store,
    Value,
    Violation,
    instance_of,
    line_of,
    loss_calls,
    ops,
    shared,
)

from ._clashes import clashes
from ._cpu_sources import cpu_lineage, cpu_origins, cpu_sources, owner_of
from ._omitted_devices import Omission, omitted_device
from ._registration import built_in_forward, hidden_layers
from ._stray_moves import is_cpu_script, moves_behind
from ._unseen_moves import (
    has_moved_with_its_layer,
    is_from_another_entry,
    is_moved_by_another_method,
    is_moved_to_follow_weights,
    is_placed_by_unseen_caller,
    is_registered_by_hand,
    may_be_moved_piecemeal,
    may_be_moved_with_owner,
    may_have_default_device,
)

FACTORIES = SIZED_FACTORIES | {"torch.tensor", "torch.as_tensor"}
"""They make a tensor from sizes or numbers, and take `device=`."""


class DeviceCause(Enum):
    DISCARDED_MOVE = auto()
    BUILT_IN_FORWARD = auto()
    UNREGISTERED = auto()
    MODEL = auto()
    LOSS_WEIGHT = auto()
    ATTRIBUTE = auto()
    MADE = auto()
    BATCH = auto()
    OMITTED_ARGUMENT = auto()
    STRAY_MOVE = auto()


@dataclass(frozen=True)
class Blame:
    clash: Violation
    cause: DeviceCause
    events: tuple[Call | Store, ...] = ()  # the discarded or stray moves, or an attribute's store and its move
    module: Instance | None = None  # the one that is on the CPU
    used: Value | None = None  # where the clash, or what led to it, names that module
    omission: Omission | None = None


def is_made_by_loader(program: Program, value: Value) -> bool:
    """Whether a dataset or a collate function computes it, perhaps in a worker."""
    draws = _outermost_draws(program)
    started = bisect_left(draws, value.time, key=lambda draw: draw.time)
    in_draw = started > 0 and value.time < draws[started - 1].end
    return in_draw or method_of(value.frame, Kind.DATASET) is not None


@shared
def _outermost_draws(program: Program) -> list[Call]:
    found: list[Call] = []
    for draw in program.calls(DRAW):
        if not found or draw.time > found[-1].end:
            found.append(draw)
    return found


def moved_name(move: Call) -> Value | None:
    """The variable, attribute or item at the start of `x.float().to(device)`."""
    value = move.receiver
    while value is not None and value.call is not None and value.derivation in (Derivation.CAST, Derivation.COPY):
        value = value.call.receiver
    is_named = value and value.is_written and isinstance(value.node, (ast.Name, ast.Attribute, ast.Subscript))
    return value if is_named else None


@shared
def _discarded_moves(program: Program) -> dict[Value, Call]:
    """Each tensor that is still on the CPU after a statement such as `x.to(device)`."""
    found = {}
    for move in program.ops("to", "cuda", "type"):
        is_statement = isinstance(move.statement, ast.Expr) and move.statement.value is move.node
        named = moved_name(move) if is_statement and move.result.device == GPU else None
        if named is None or named.device != CPU or named.graph or not named.parents:
            continue
        if not isinstance(named.node, ast.Name) or named.node.id in move.frame.history:
            found[named.parents[0]] = move
    return found


def _cpu_module_behind(program: Program, chain: list[Value]) -> Value | None:
    """The module on the CPU that gave one of these tensors, or whose weight it is."""
    for value in chain:
        call = value.call
        if call is not None and call.op == "forward" and call.body is None and call.receiver_device == CPU:
            kind = (instance_of(call.receiver) or Instance()).type
            if kind.rpartition(".")[2] in layer_table.WEIGHTED or kind.startswith(MODEL_LIBRARIES):
                return call.receiver
        if (found := owner_of(program, value)) and (module := instance_of(found[0])) is not None:
            is_weight = call is not None and call.name in ("Module.weight", "Module.bias")
            if is_weight or found[1] in module.buffers:
                return found[0]
    return None


def _blame_module(program: Program, clash: Violation, used: Value) -> Blame:
    module = instance_of(used)
    cause = DeviceCause.MODEL
    if any(built.layer is module for built in built_in_forward(program)):
        cause = DeviceCause.BUILT_IN_FORWARD
    elif any(module in hidden.modules for hidden in hidden_layers(program)):
        cause = DeviceCause.UNREGISTERED
    return Blame(clash, cause, module=module, used=used)


def _plain_attribute(program: Program, chain: list[Value], time: int) -> tuple[Store, Call] | None:
    """Where a constructor kept one of these tensors on a module, and the move of that module since."""
    read = {(instance_of(found[0]), found[1]) for value in chain if (found := owner_of(program, value))}
    for store in program.stores if read else ():
        module = instance_of(store.owner)
        if module is not None and (module, store.name) in read and store.value in chain:
            move = last_move(program, module, time, State.ON_GPU)
            if move and store.time < move.time and isinstance(store.node, ast.Attribute):
                return store, move
    return None


def _is_made_for_the_step(program: Program, clash: Violation, chain: list[Value]) -> bool:
    """Whether it is a state, a mask or noise, and not the data."""
    roots = [value for value in chain if not cpu_sources(value)]
    if any(map(is_batch_part, roots)) or any(is_made_by_loader(program, value) for value in chain):
        return False
    if all(method_of(root.written.frame, Kind.MODULE) for root in roots):
        return True
    if not all(root.call is not None and root.call.name in FACTORIES for root in roots):
        return False
    model_call = outermost_model_call(clash.call)
    model_input = model_call.argument(0) if clash.against.kind is Kind.MODULE or model_call is not clash.call else None
    is_target = any(loss.target is clash.operand for loss in loss_calls(program))
    is_sized = all(root.call is not None and root.call.name in SIZED_FACTORIES for root in roots)
    is_per_step = is_sized and all(root.call is not None and root.call.loops for root in roots)
    return is_per_step or not (is_target or model_input in chain or not is_sized)


def _blame(program: Program, clash: Violation) -> Blame:
    if clash.operand.kind is Kind.MODULE:
        return _blame_module(program, clash, clash.operand)
    chain, discarded = cpu_lineage(clash.operand), _discarded_moves(program)
    if moves := [move for value in chain if (move := discarded.get(value)) and move.time < clash.call.time]:
        return Blame(clash, DeviceCause.DISCARDED_MOVE, tuple(moves))
    used = _cpu_module_behind(program, chain)
    if used is not None and not last_move(program, instance_of(used) or Instance(), clash.call.time, State.ON_CPU):
        return _blame_module(program, clash, used)
    for hidden in hidden_layers(program):
        if not hidden.parameters.isdisjoint(chain):
            return Blame(clash, DeviceCause.UNREGISTERED, (hidden.store,))
    if any(loss.call is clash.call and clash.operand in loss.settings.values() for loss in loss_calls(program)):
        return Blame(clash, DeviceCause.LOSS_WEIGHT)
    if (events := _plain_attribute(program, chain, clash.call.time)) is not None:
        return Blame(clash, DeviceCause.ATTRIBUTE, events)
    return Blame(clash, DeviceCause.MADE if _is_made_for_the_step(program, clash, chain) else DeviceCause.BATCH)


def _follows_another(value: Value) -> bool:
    """`torch.arange(n, device=ids.device)` is on the CPU only because `ids` is."""
    device = value.call.keywords.get("device") if value.call else None
    return device is not None and any(
        one.call and one.call.op == "device" and one.call.receiver for one in device.origins()
    )


def _comes_from_a_model_kept_on_cpu(program: Program, clash: Violation) -> bool:
    module = instance_of(_cpu_module_behind(program, cpu_lineage(clash.operand)))
    return module is not None and last_move(program, module, clash.call.time, State.ON_CPU) is not None


def _settled_clashes(program: Program) -> list[Violation]:
    """Where a model was put on the CPU, either side of its clash may be the one to move, so the result has no place."""
    found = clashes(program)
    unplaced = {clash.call.result for clash in found if _comes_from_a_model_kept_on_cpu(program, clash)}
    return [
        clash
        for clash in found
        if not unplaced
        or clash.call.failure
        or unplaced.isdisjoint(clash.against.upstream(lambda one: one.device == GPU))
    ]


@shared
def _blames(program: Program) -> list[Blame]:
    found = [
        _blame(program, clash)
        for clash in _settled_clashes(program)
        if not all(map(_follows_another, cpu_origins(clash.operand))) and not has_moved_with_its_layer(program, clash)
    ]
    # What one call makes for the training step is the same thing where it is drawn again afterwards.
    made = {
        root.node for blame in found if blame.cause is DeviceCause.MADE for root in cpu_origins(blame.clash.operand)
    }
    found = [
        replace(blame, cause=DeviceCause.MADE)
        if blame.cause is DeviceCause.BATCH and all(root.node in made for root in cpu_origins(blame.clash.operand))
        else blame
        for blame in found
    ]
    modules = {blame.module for blame in found if blame.module is not None}
    doubtful = {module for module in modules if may_be_moved_piecemeal(program, module)}
    found = [
        _with_omission(program, blame)
        for blame in found
        if blame.clash.call.failure or not (blame.module in doubtful or _is_doubtful(program, blame))
    ]
    return _with_stray_moves(program, found)


def _with_omission(program: Program, blame: Blame) -> Blame:
    # A plain list or attribute is at fault itself: it is left behind whatever device it was made for.
    may_be = blame.cause in (DeviceCause.MODEL, DeviceCause.LOSS_WEIGHT, DeviceCause.MADE, DeviceCause.BATCH)
    omission = omitted_device(program, blame.clash, blame.module) if may_be else None
    return replace(blame, cause=DeviceCause.OMITTED_ARGUMENT, omission=omission) if omission else blame


def _with_stray_moves(program: Program, found: list[Blame]) -> list[Blame]:
    """In a script for the CPU, a move that reaches a model is the cause of every clash that follows from it."""
    of_models = [blame for blame in found if blame.cause in (DeviceCause.MODEL, DeviceCause.UNREGISTERED)]
    if not is_cpu_script(program, {blame.module: blame.clash.call for blame in reversed(of_models) if blame.module}):
        return found
    stray = {move.statement for blame in of_models for move in moves_behind(blame.clash.against)}
    moves = [tuple(move for move in moves_behind(blame.clash.against) if move.statement in stray) for blame in found]
    return [
        Blame(blame.clash, DeviceCause.STRAY_MOVE, events) if events else blame
        for blame, events in zip(found, moves, strict=True)
    ]


def _is_doubtful(program: Program, blame: Blame) -> bool:
    clash, module = blame.clash, blame.module
    if is_from_another_entry(module, clash.call) or may_be_moved_with_owner(program, clash.operand):
        return True
    if is_registered_by_hand(program, clash.operand) or is_moved_by_another_method(program, clash):
        return True
    if clash.call.op not in ops.JOINS and any(map(is_placeholder, cpu_origins(clash.operand))):
        return True
    if blame.cause is not DeviceCause.MODEL and may_have_default_device(program, clash):
        return True
    return blame.cause is DeviceCause.MODEL and (
        is_placed_by_unseen_caller(module, clash.call) or is_moved_to_follow_weights(clash.against)
    )


def blamed_on(program: Program, cause: DeviceCause) -> list[Blame]:
    return [blame for blame in _blames(program) if blame.cause is cause]


def other_side(clash: Violation, seen_from: Value | Call | Store) -> str:
    """`model` (line 31) is on the GPU."""
    if clash.against.kind is not Kind.MODULE:
        return f"{clash.against} ({line_of(clash.call, seen_from)}) is on the GPU"
    call = outermost_model_call(clash.call)
    return f"{call} ({line_of(call, seen_from)}) is on the GPU"
