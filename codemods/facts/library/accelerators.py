"""Accelerate and Lightning Fabric, which leave the loop to the user and own the device."""

from __future__ import annotations

from ..model.joining import join
from ..model.machine import Machine
from ..model.objects import Instance, Object, instance_of, options_of, sequence, unknown
from ..model.trace import Call
from ..model.values import GPU, Derivation, Kind, Value, constant
from .casting import Destination
from .data import BATCH_DEVICE
from .modules import place
from .registry import models

_ACCELERATOR = "accelerate.Accelerator"
_FABRICS = ("lightning.Fabric", "lightning.fabric.Fabric", "lightning_fabric.Fabric")
_PREPARING = "prepare prepare_model prepare_data_loader prepare_optimizer setup setup_module setup_dataloaders"


def hand_over(model: Value, device: str | None = None, *, may_cast: bool) -> None:
    """A framework takes charge of where this model is, and perhaps of its dtype."""
    for option in options_of(model):
        if option.kind is Kind.MODULE:
            place(option, Destination(True, device, may_cast, None), None, conditional=False)


@models(_ACCELERATOR, "accelerate.accelerator.Accelerator", *_FABRICS)
def _accelerator(_: Machine, call: Call) -> Value:
    is_usual = not call.args and not call.unplaced and {"cpu", "device_placement"}.isdisjoint(call.keywords)
    device = Value(Kind.DEVICE, object=Object(), device=GPU if is_usual and call.name not in _FABRICS else None)
    obj = Instance(_ACCELERATOR, made=call, attributes={"device": device})
    return Value(Kind.OBJECT, parents=tuple(call.inputs), object=obj)


@models(*(f"{_ACCELERATOR}.{name}" for name in _PREPARING.split()))
def _prepare(_: Machine, call: Call) -> Value | None:
    accelerator = instance_of(call.receiver)
    if accelerator is None or accelerator.made is None:
        return None
    made = accelerator.made
    device = None if call.keywords else accelerator.attributes.get("device", Value()).device
    may_cast = bool(made.unplaced) or not {"precision", "deepspeed_plugin"}.isdisjoint(made.keywords)

    def prepared(given: Value) -> Value:
        obj = instance_of(given)
        if given.kind is Kind.LOADER and obj is not None:
            settings = obj.attributes | {BATCH_DEVICE: Value(Kind.DEVICE, device=device)}
            return Value(Kind.LOADER, parents=(given,), object=Instance(obj.type, made=obj.made, attributes=settings))
        if given.kind is Kind.UNKNOWN:
            return unknown(given)
        hand_over(given, device, may_cast=may_cast)
        return given.alias()

    results = [join([prepared(option) for option in options_of(given)]) for given in (*call.args, *call.unplaced)]
    if call.unplaced:
        return unknown(*results)
    return results[0] if len(results) == 1 else sequence(Kind.TUPLE, results)


@models(f"{_ACCELERATOR}.backward")
def _backward(m: Machine, call: Call) -> Value:
    if (loss := call.argument(0, "loss", "tensor")) is not None:
        m.call_method(loss, "backward", [], call.node)
    return constant(None)


@models(f"{_ACCELERATOR}.unwrap_model")
def _unwrap(_: Machine, call: Call) -> Value | None:
    model = call.argument(0, "model")
    return model and model.alias()


@models(f"{_ACCELERATOR}.gather {_ACCELERATOR}.gather_for_metrics")
def _gather(_: Machine, call: Call) -> Value | None:
    given = call.argument(0, "tensor", "input_data")
    if given is None or given.kind is not Kind.TENSOR or not given.shape:
        return None
    return given.derive(Derivation.ROWS, shape=(None, *given.shape[1:]))
