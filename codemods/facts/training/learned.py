"""Whether a model's weights have been learned: trained here, copied, or loaded."""

from __future__ import annotations

from ..model.objects import Instance, instance_of
from ..model.slices import readers, same_object
from ..model.trace import Call
from ..model.values import Kind, Value
from ..program import Program, shared
from ..queries.identity import ByWeights, copied_from, modules_in
from .model_calls import ModelCall, model_calls, training_calls, training_calls_of_same_model
from .updates import differentiated

_LEAVE_THE_WEIGHTS = ("forward", "to", "cuda", "cpu", "float", "double", "eval", "train")


def is_trained(program: Program, one: ModelCall) -> bool:
    return any(training_calls_of_same_model(program, one))


@shared
def _trained_modules(program: Program) -> set[Instance]:
    return {module for one in training_calls(program) for module in one.modules}


def has_learned(program: Program, one: ModelCall) -> bool:
    """Whether its weights are trained here, copied from such a model, or come from a checkpoint."""
    model, _ = copied_from(one.model) or (one.model, None)
    return not _trained_modules(program).isdisjoint(modules_in(program, model.object)) or (
        is_trained(program, one) or is_loaded(program, one)
    )


def is_finished(program: Program, one: ModelCall, *, parts_count: bool = True) -> bool:
    """Whether its weights have been loaded, copied or trained by now. With `parts_count`, a pretrained part will do."""
    is_given = is_loaded(program, one) if parts_count else instance_of(one.model) in _restored(program)
    is_given |= copied_from(one.model) is not None
    return is_given or any(other.time < one.time for other in training_calls_of_same_model(program, one))


@shared
def _restored(program: Program) -> set[Instance | None]:
    return {instance_of(call.receiver) for call in program.ops("load_state_dict")}


def is_loaded(program: Program, one: ModelCall) -> bool:
    if not one.modules.isdisjoint(_restored(program)):
        return True
    made = (module.made for module in one.modules if module.made is not None and module.cls is None)
    given = (call.argument(None, "weights", "pretrained") for call in made)
    return any(value is not None and value.constant not in (None, False) for value in given)


def trained_twin(program: Program, call: Call) -> ModelCall | None:
    """If the call is part of evaluating a model that keeps its random weights, the training of another one like it."""
    one = next((one for one in model_calls(program) if one.call.includes(call)), None)
    own = instance_of(one.model) if one else None
    if one is None or own is None or own.made is None or one.trains or has_learned(program, one):
        return None
    aliases = same_object.around(own.made.result, one.model)
    is_touched = any(
        use.op not in _LEAVE_THE_WEIGHTS and use.body is None and use.time < one.time for use in readers(aliases)
    )
    if is_touched or not differentiated(program).isdisjoint(one.consequences):
        return None
    earlier = (other for other in training_calls(program) if other.time < one.time)
    return next((other for other in earlier if _is_built_alike(own, instance_of(other.model))), None)


def _is_built_alike(one: Instance, other: Instance | None) -> bool:
    if other is None or one.made is None or other.made is None:
        return False
    return one.made.node is other.made.node or (one.cls is not None and one.cls is other.cls)


def _is_weight(value: Value) -> bool:
    return any(one.call is None and [part.kind for part in one.parents] == [Kind.MODULE] for one in value.origins())


@shared
def freezings(program: Program) -> ByWeights[Value]:
    """The weights and modules whose `requires_grad` is set, or that are detached in place."""
    owners = [store.owner for store in program.stores if store.name == "requires_grad"]
    owners += [call.receiver for call in program.ops("requires_grad_")]
    owners += [call.receiver for call in program.ops("detach_") if call.receiver and _is_weight(call.receiver)]
    return ByWeights(program, filter(None, owners), lambda owner: owner)
