"""The layer in which a run failed, where the text does not lead to it."""

from __future__ import annotations

import ast

from ...smoke.result import Failure
from ..library.arrays import is_data
from ..library.layer_shapes import Settings, refusal
from ..library.modules import MODEL_LIBRARIES
from ..model.evidence import is_at, library_type, span_of
from ..model.joining import join
from ..model.machine import Machine
from ..model.objects import Instance, instance_of
from ..model.sizes import Shape, differ
from ..model.trace import Call
from ..model.values import CPU, GPU, Derivation, Kind, Value


def add_failing_layer(m: Machine, call: Call) -> None:
    """A run failed in a library layer somewhere below `call`, out of the text's sight: record that layer's call."""
    failure, evidence = call.failure, m.evidence
    if failure is None or failure.layer is None or evidence is None or not failure.operands:
        return
    if call.receiver is None or call.receiver.node is not getattr(call.node, "func", None):
        return  # a layer of a Sequential, whose own call will come here
    name = f"{library_type(failure.layer)}.forward"
    later = (event for event in reversed(m.calls) if event.time >= call.time)
    operand = failure.operands[0]
    if any(event.name == name and event.failure and event.args and event.args[0].shape is not None for event in later):
        return
    given = [value for value in call.inputs[1:] if is_data(value) and value.is_written]
    same = [value for value in given if span_of(value.source, value.node) == operand.span]
    if any(_has_other_sizes(value, operand.seen.shape) for value in same):
        return  # another pass of a loop over layers
    source = join(same) if same else evidence.value_of(operand.seen)
    if not same and isinstance(call.node, ast.expr):
        # It has no expression of its own, so it is reported at the call, and can be edited nowhere.
        source.derivation = Derivation.SPREAD
        source.locate(call.node, m.frame, m.block, m.time)
    seen, model = evidence.value_of(failure.layer), instance_of(call.receiver)
    written = (_layer_in_text(model, seen) or _library_part(m, failure, model)) if model else None
    inner = m.begin_call(call.node, name, written or seen, [source])
    source.uses += (inner,)
    layer = instance_of(seen) or Instance()
    inner.receiver_device, inner.receiver_dtype = layer.device, layer.dtype
    inner.violation = refusal(inner, name.split(".")[-2], Settings(layer.attributes), source)
    if written is None:
        layer.moved_by = model.moved_by if model else None
        # It is reported where its model is called.
        seen.locate(call.receiver.node, m.frame, m.block, m.time)


def _has_other_sizes(value: Value, seen: Shape | None) -> bool:
    return value.shape is not None and seen is not None and any(map(differ, value.shape[1:], seen[1:]))


def _layer_in_text(model: Instance, seen: Value) -> Value | None:
    """The one layer that the project has put into a library's model and that fits what the run saw, as a new head."""
    wanted = instance_of(seen) or Instance()
    settings = {name: wanted.setting(name) for name in wanted.attributes if isinstance(wanted.setting(name), int)}
    fitting = [
        part.made.result
        for part in model.submodules()
        if part.made is not None and part.type == wanted.type and part.device in (None, wanted.device)
        if all(part.setting(name) in (None, setting) for name, setting in settings.items())
    ]
    return fitting[0].alias() if len(fitting) == 1 and settings else None


def _library_part(m: Machine, failure: Failure, model: Instance) -> Value | None:
    """The library's module that holds the failing layer, if the project made it apart and it is still on the CPU."""
    made = failure.scene.modules[-1].made[-1:] if failure.scene.modules else ()
    calls = (call for call in m.calls if made and call.name.startswith(MODEL_LIBRARIES) and is_at(made[0], call))
    parts = [
        call.result for call in calls if (obj := instance_of(call.result)) and obj is not model and obj.device == CPU
    ]
    return parts[0].alias() if len(parts) == 1 and parts[0].kind is Kind.MODULE and model.device == GPU else None
