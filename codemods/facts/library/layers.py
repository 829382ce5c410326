"""What the layers of torch.nn return."""

from __future__ import annotations

import ast
from functools import cache
from typing import Any

from ..model.machine import Machine
from ..model.objects import Instance, instance_of, literal, sequence
from ..model.sizes import Shape, product
from ..model.trace import Call
from ..model.values import GPU, Derivation, Kind, Value, constant
from ..tables import layer_table as table
from .arrays import device_of, is_data, result_has_graph
from .devices import device_argument, device_named
from .dtypes import dtype_named
from .layer_shapes import Settings, output_shape, refusal
from .registry import family


@cache
def parameters_in(signature: str) -> dict[str, Any]:
    """Each name in a signature of the tables, with its default or None."""
    words = (word.partition("=") for word in signature.split())
    return {name: ast.literal_eval(default) if default else None for name, _, default in words}


def bound_arguments(signature: str, call: Call) -> dict[str, Value]:
    """A call's arguments by name. Where `*` or `**` may give any of the rest, those have no default."""
    parameters = parameters_in(signature)
    defaults = {key: value for key, value in parameters.items() if value is not None}
    rest = {key: Value() if call.unplaced else constant(value) for key, value in defaults.items()}
    return rest | dict(zip(parameters, call.args, strict=False)) | call.keywords


def configure(m: Machine, obj: Instance, call: Call) -> None:
    """Give a layer the settings that its constructor was called with."""
    signature = table.SIGNATURES.get(obj.type.rpartition(".")[2], "")
    obj.attributes |= bound_arguments(signature, call)
    extra = call.args[len(parameters_in(signature)) :]
    obj.attributes |= {f"?{n}": value for n, value in enumerate(extra) if value.kind is Kind.MODULE}
    obj.buffers |= {"weight", "pos_weight"} & obj.attributes.keys()
    obj.attributes.pop("bias", None)
    obj.device = device_argument(m, call)
    obj.dtype = dtype_named(call.keywords["dtype"]) if "dtype" in call.keywords else m.default_dtype
    # The layers with weights take these two next, which the signatures leave out.
    if extra and obj.type.rpartition(".")[2] in table.FLOAT_LAYERS:
        obj.device = m.default_device if extra[0].kind is Kind.NONE else device_named(extra[0])
        obj.dtype = dtype_named(extra[1]) if extra[1:] and extra[1].kind is not Kind.NONE else obj.dtype
    if copied := instance_of(obj.attributes.get("encoder_layer") or obj.attributes.get("decoder_layer")):
        obj.device, obj.dtype = copied.device, copied.dtype


@family("torch.nn")
def _layer(m: Machine, call: Call) -> Value | None:
    obj = instance_of(call.receiver)
    if call.op == "forward" and obj is not None:
        return _forward(m, call, obj)
    if call.receiver is not None or call.name.count(".") != 2 or not call.op[:1].isupper():
        return None
    obj = Instance(call.name, made=call)
    configure(m, obj, call)
    return Value(Kind.MODULE, parents=tuple(call.inputs), object=obj)


def _forward(m: Machine, call: Call, layer: Instance) -> Value | None:
    name = layer.type.rpartition(".")[2]
    data = [value for value in call.inputs[1:] if is_data(value)]
    source = call.argument(0, "input", "query", "src") or Value()
    if name == "AdaptiveLogSoftmaxWithLoss":
        return None  # a record of its output and its loss
    if name.endswith(("Loss", "Loss2d")):
        return loss_result(m, call, layer.attributes)
    result = Value(Kind.TENSOR, parents=tuple(dict.fromkeys([source, *data])), dtype=source.dtype)
    is_sized_by_caller = "Transpose" in name and call.argument(1, "output_size") is not None
    setting, second = Settings(layer.attributes), call.argument(1, "tgt", "x2") or Value()
    call.violation = refusal(call, name, setting, source)
    if not is_sized_by_caller and call.violation is None:  # One fault must not seem to cause others.
        result.shape = output_shape(name, setting, source.shape, second.shape)
    if name in table.WEIGHTED:
        result.dtype, result.graph = layer.dtype, m.grad_enabled
        result.device = GPU if GPU in (layer.device, source.device) else layer.device
    else:
        result.device, result.graph = device_of([source]), result_has_graph(m, [source])
        result.derivation = (
            Derivation.RESHAPE
            if name in ("Flatten", "Unflatten")
            else Derivation.COPY
            if name == "Identity"
            else Derivation.OTHER
        )
        result.kind = Kind.UNKNOWN if "return_indices" in layer.attributes else Kind.TENSOR
    if name in table.RECURRENT:
        return _recurrent(call, layer, result, source)
    if name in ("LSTMCell", "MultiheadAttention"):
        second = result.derive(Derivation.OTHER, shape=result.shape if name == "LSTMCell" else None)
        result.call = second.call = call
        return sequence(Kind.TUPLE, [result, second])
    return result


def _recurrent(call: Call, layer: Instance, output: Value, source: Value) -> Value:
    directions = {False: 1, True: 2}.get(layer.setting("bidirectional"))
    hidden = None if "proj_size" in layer.attributes else Settings(layer.attributes).size("hidden_size")
    state_shape: Shape | None = None
    if source.rank in (2, 3) and source.shape and call.violation is None:
        output.shape = (*source.shape[:-1], product((hidden, directions)))
        batch = {True: source.shape[0], False: source.shape[1]}.get(layer.setting("batch_first"))
        state_shape = (
            product((Settings(layer.attributes).size("num_layers"), directions)),
            *[batch][: len(source.shape) - 2],
            hidden,
        )
    if source.kind is not Kind.TENSOR:
        output.kind, output.object = Kind.UNKNOWN, Instance()  # it may be a packed sequence
    states = [output.derive(Derivation.OTHER, kind=Kind.TENSOR, shape=state_shape) for _ in range(2)]
    for part in (output, *states):
        part.call = call
    return sequence(Kind.TUPLE, [output, sequence(Kind.TUPLE, states) if layer.type.endswith("LSTM") else states[0]])


def loss_result(m: Machine, call: Call, settings: dict[str, Value]) -> Value:
    operands = [*call.args[:2], *(call.keywords[key] for key in ("input", "target") if key in call.keywords)]
    is_reduced = {"reduce", "reduction"}.isdisjoint(settings) or literal(settings.get("reduction") or Value()) in (
        "mean",
        "sum",
        "batchmean",
    )
    return Value(
        Kind.TENSOR, parents=tuple(operands), shape=() if is_reduced else None, device=device_of(operands),
        dtype=operands[0].dtype if operands else None, graph=result_has_graph(m, operands),
    )  # fmt: skip
