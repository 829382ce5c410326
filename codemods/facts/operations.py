"""The calls that rules ask about most: layers, losses, and the draws of batches."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass

from .library.data import DRAW
from .model.objects import Instance, instance_of
from .model.sizes import Dim
from .model.trace import Call, Frame
from .model.values import Kind, Value
from .program import Program, shared
from .tables import layer_table

_MODEL_CALLS = ("Module.forward", "torch.nn.Sequential.forward", "torch.nn.DataParallel.forward")
CLASS_INDEX_LOSSES = ("cross_entropy", "nll_loss", "multi_margin_loss")


@dataclass(frozen=True)
class LayerCall:
    """One of torch.nn's layers, applied. Inside a Sequential, `call.node` is the call of the whole."""

    call: Call
    name: str  # "Conv2d"
    layer: Instance
    input: Value

    def size(self, setting: str) -> Dim:
        value = self.layer.attributes.get(setting)
        return value.dim if value else None


@dataclass(frozen=True)
class LossCall:
    """A loss, whether called as a module or as a function."""

    call: Call
    name: str  # as a function: "cross_entropy"
    input: Value
    target: Value
    settings: dict[str, Value]  # "weight", "reduction" and so on


@shared
def _layer_calls(program: Program) -> list[LayerCall]:
    found = []
    for call in program.ops("forward"):
        layer, given = instance_of(call.receiver), call.argument(0, "input", "query", "src")
        if call.name.startswith("torch.nn.") and layer is not None and given is not None:
            found.append(LayerCall(call, call.name.split(".")[-2], layer, given))
    return found


def layer_calls(program: Program, names: Collection[str]) -> list[LayerCall]:
    return [found for found in _layer_calls(program) if found.name in names]


@shared
def _loss_calls(program: Program) -> list[LossCall]:
    modules = layer_calls(program, layer_table.LOSSES)
    functions = program.calls(*(f"torch.nn.functional.{name}" for name in layer_table.LOSSES.values()))
    calls = [(used.call, layer_table.LOSSES[used.name], used.layer.attributes) for used in modules]
    calls += [
        (call, call.op, {**dict(zip(["weight"], call.args[2:3], strict=False)), **call.keywords}) for call in functions
    ]
    found = []
    for call, name, settings in sorted(calls, key=lambda entry: entry[0].time):
        given, target = call.argument(0, "input"), call.argument(1, "target")
        if given is not None and target is not None:
            found.append(LossCall(call, name, given, target, settings))
    return found


def loss_calls(program: Program, names: Collection[str] | None = None) -> list[LossCall]:
    return [found for found in _loss_calls(program) if names is None or found.name in names]


@shared
def sklearn_metrics(program: Program) -> list[Call]:
    if not any("sklearn" in source.text for source in program.sources):
        return []
    return [call for call in program.all_calls if call.name.startswith("sklearn.metrics.")]


def is_batch_part(value: Value) -> bool:
    """Whether a loader gave this very value."""
    return value.call is not None and value.call.name == DRAW


def comes_from_batch(value: Value) -> bool:
    return any(map(is_batch_part, value.upstream(lambda one: one.kind not in (Kind.INT, Kind.MODULE, Kind.DEVICE))))


def method_of(frame: Frame | None, kind: Kind) -> Instance | None:
    """The module, dataset or other object of this kind whose method `frame` is, or is nested in."""
    receivers = (scope.receiver for scope in (frame.scopes() if frame else ()))
    return next((instance_of(receiver) for receiver in receivers if receiver and receiver.kind is kind), None)


def outermost_model_call(call: Call) -> Call:
    """The call of the whole model that led to this call of a layer."""
    return [call, *(above for above in call.frame.callers() if above.name == "Module.forward")][-1]


@shared
def whole_model_calls(program: Program) -> list[Call]:
    """The calls of whole models, without those of their parts."""
    found: list[Call] = []
    for call in program.calls(*_MODEL_CALLS):
        if call.receiver is not None and call.receiver.object and not (found and found[-1].includes(call)):
            found.append(call)
    return found


def model_call_around(program: Program, inner: Call) -> Call | None:
    # A layer that only a run saw is recorded just after its model's call, at the same place.
    calls = whole_model_calls(program)
    started = bisect_right(calls, inner.time, key=lambda call: call.time)
    latest = calls[started - 1] if started else None
    return latest if latest is not None and (latest.includes(inner) or latest.node is inner.node) else None


def criterion_of(loss: LossCall) -> Call:
    """The call that has a loss's settings: its constructor, or the call of its function."""
    layer = instance_of(loss.call.receiver)
    return layer.made if layer is not None and layer.made is not None else loss.call
