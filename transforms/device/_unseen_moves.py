"""Ways onto the GPU that the analysis does not follow. Each is a reason to doubt a clash."""

from __future__ import annotations

from codemods.facts.library.modules import births
from codemods.facts.model.trace import blocks_around
from codemods.facts.queries.device_mixes import SIZED_FACTORIES
from codemods.facts.queries.effects import moved_indirectly
from codemods.facts.queries.identity import holders_of
from codemods.facts.queries.order import root_frame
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
    Value,
    Violation,
    instance_of,
    same_object,
)

from ._cpu_sources import cpu_lineage, cpu_origins, owner_of
from ._device_spelling import mover_of
from ._registration import parameters_registered_by_hand, registered_parameters

_FOLLOW_THE_DEFAULT = SIZED_FACTORIES | {"torch.tensor", "torch.Tensor"}


def may_be_moved_piecemeal(program: Program, module: Instance) -> bool:
    """Whether it, a model that holds it or a part of that may be moved where the analysis does not see it."""
    family = {part for holder in holders_of(program, module) for part in holder.submodules()}
    return any(one.cls is not None and one.cls.find("_apply") for one in family) or any(
        moved_indirectly(program).get(one) for one in family
    )


def is_from_another_entry(module: Instance | None, use: Call) -> bool:
    """Of two methods that nothing was seen to call, one made the module and the other uses it: in no known order."""
    made = module.made if module else None
    if made is None:
        return False
    maker, user = ([call, *call.frame.callers()][-1] for call in (made, use))
    names = {getattr(frame.node, "name", "") for frame in (maker.frame, maker.body) if frame}
    return maker.frame is not user.frame and maker.frame.function is not None and "__init__" not in names


def is_moved_by_another_method(program: Program, clash: Violation) -> bool:
    """A method that nothing here calls may be called on a new object, whose other methods have moved nothing yet."""
    entry = root_frame(clash.call)
    owner = instance_of(entry.receiver)
    if owner is None or owner.made is None or owner.made.body is None:
        return False
    move = mover_of(program, clash.against, clash.call.time)
    if move is None or root_frame(move) is entry or move.seen_from(owner.made.body) is not None:
        return False
    return move.time > owner.made.time and any(instance_of(call.receiver) is owner for call in move.frame.callers())


def may_have_default_device(program: Program, clash: Violation) -> bool:
    """The project makes the GPU the default somewhere, so code that names no device may be written to rely on that."""
    makers = [origin.call for origin in cpu_origins(clash.operand)]
    follow = all(call and call.name in _FOLLOW_THE_DEFAULT and "device" not in call.keywords for call in makers)
    return clash.call.failure is None and follow and program.workspace.graph.has_default_device(program.script.path)


def is_placed_by_unseen_caller(module: Instance | None, use: Call) -> bool:
    """Whoever calls a model's method that nothing here calls may have moved the model first."""
    entry = [use, *use.frame.callers()][-1].frame
    owner = entry.receiver if entry.receiver and entry.receiver.kind is Kind.MODULE else None
    return any(part is module for part in (instance_of(owner) or Instance()).submodules())


def is_moved_to_follow_weights(on_gpu: Value) -> bool:
    """`if self.rnn.weight_hh_l0.is_cuda: x = x.cuda()` moves nothing while the weights are on the CPU."""
    moves = (one for one in on_gpu.upstream(lambda one: one.device == GPU) if one.derivation is Derivation.MOVE)
    tests = (block.subject for move in moves for block in blocks_around(move.block) if block.kind == "branch")
    asked = (one for test in tests if test and not test.is_constant for one in same_object.upstream(test))
    answers = (one for one in asked if one.is_written and getattr(one.node, "attr", "") == "is_cuda")
    return any(
        one.kind is Kind.MODULE
        for answer in answers
        for one in answer.upstream(lambda one: one.call is None or one.call.op != "forward")
    )


def is_registered_by_hand(program: Program, on_cpu: Value) -> bool:
    """A parameter is moved in place, so a list that also holds it follows."""
    births = {origin for weight in parameters_registered_by_hand(program) for origin in weight.origins()}
    return bool(births) and not births.isdisjoint(cpu_lineage(on_cpu))


def may_be_moved_with_owner(program: Program, value: Value) -> bool:
    moved = moved_indirectly(program)
    owners = (owner_of(program, one, None) for one in cpu_lineage(value)) if moved else ()
    return any(found and found[0].kind is not Kind.MODULE and instance_of(found[0]) in moved for found in owners)


def has_moved_with_its_layer(program: Program, clash: Violation) -> bool:
    """A layer's weight is moved in place, so a name that was given to it earlier follows."""
    chain = cpu_lineage(clash.operand) if clash.call.failure is None else []
    for weight in chain:
        read = weight.call
        layer = instance_of(read.receiver) if read and read.name in ("Module.weight", "Module.bias") else None
        layer = layer or registered_parameters(program).get(weight)
        move = last_move(program, layer, clash.call.time, State.ON_GPU) if layer else None
        if read and move and read.time < move.time:
            later = [alias for alias in same_object.downstream(weight) if alias.time > move.time and alias in chain]
            if later and not any(_may_be_plain(program, alias, weight) for alias in later):
                return True
    return False


def _may_be_plain(program: Program, alias: Value, weight: Value) -> bool:
    """Whether another path brings a tensor that stays on the CPU, in the place of this parameter."""
    registered = registered_parameters(program)
    others = (birth for birth in births(alias) if birth not in registered)
    return weight in registered and any(birth.device == CPU for birth in others)
