"""The other callers and scripts that an edit also serves. Some of them may never move their model."""

from __future__ import annotations

from codemods.facts.queries.contexts import is_loaded_unseen
from codemods.rules import CPU, Call, Instance, Program, Value, instance_of, readers

from ._registration import has_weights


def in_other_scripts(program: Program, value: Value) -> list[Value] | None:
    """What its expression stands for in the scripts that import its file; None if they are too many to check."""
    frame = value.written.frame
    if value.source is program.script and (frame is None or frame.function is None):
        return []  # a script's top level does the same for whoever imports it
    others = program.others_using(value.source)
    return (
        None
        if others is None or is_loaded_unseen(program, value.source)
        else [twin for other in others for twin in other.values_at(value.node)]
    )


def for_every_caller(program: Program, value: Value) -> list[Value] | None:
    others = in_other_scripts(program, value)
    return None if others is None else [*program.values_at(value.node), *others]


def serves_other_scripts(program: Program, value: Value) -> bool:
    if value.source is not program.script:
        return bool(program.paths_of_others_using(value.source))
    return in_other_scripts(program, value) != []


def has_weights_on_cpu(call: Call | None) -> bool:
    """Whether it calls a layer or a model that takes only tensors on the CPU."""
    if call is None or call.op != "forward" or call.receiver_device != CPU:
        return False
    return has_weights(instance_of(call.receiver) or Instance())


def goes_into_cpu_model(value: Value) -> bool:
    later = list(value.downstream(lambda one: one.device == CPU))
    entered = (one.frame.caller for one in later if one.frame)
    return any(map(has_weights_on_cpu, (*readers(later), *entered)))


def meets_cpu_model(value: Value) -> bool:
    """Whether it is combined with the output of a model on the CPU, as a target is."""

    def is_on_cpu(one: Value) -> bool:
        return one.device == CPU

    others = (given for use in readers(value.downstream(is_on_cpu)) for given in filter(is_on_cpu, use.inputs))
    return any(has_weights_on_cpu(one.call) for given in others for one in given.upstream(is_on_cpu))
