"""nn.Module: containers, wrappers, moves, and models from libraries."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import replace

from ..model.joining import agreed, join
from ..model.machine import Machine
from ..model.objects import (
    Class,
    Container,
    Function,
    Instance,
    contained_in,
    container_of,
    instance_of,
    options_of,
    sequence,
    unknown,
)
from ..model.trace import Call
from ..model.values import CPU, GPU, SAME_OBJECT, Derivation, Kind, Value, constant, walk
from ..tables import ops
from ..tables.layer_table import SIGNATURES, WEIGHTED
from .arrays import is_data
from .casting import Destination, destination_of
from .containers import add_items, collect, put
from .dtypes import FLOATS
from .layers import configure
from .model_outputs import detections_of, output_of
from .mutation import set_attribute
from .registry import array_property, family, models
from .vision import scores_of

_VIEWS_OF_A_MODEL = ("create_feature_extractor", "IntermediateLayerGetter")  # they share its weights
MODEL_LIBRARIES = ("torchvision.models.", "timm.", "transformers.", "segmentation_models_pytorch.")
AUDIO_TRANSFORMS = tuple(
    f"torchaudio.transforms.{name}"
    for name in "Resample Spectrogram MelSpectrogram MelScale MFCC LFCC GriffinLim".split()
)
"""These have buffers, and so a device, but no weights."""
GRAPH_LAYERS = tuple(
    f"torch_geometric.nn.{name}Conv" for name in "GCN SAGE GAT GATv2 Graph Cheb Transformer RGCN SG TAG ARMA".split()
)
_PLACING_METHODS = ("to", "cuda", "cpu", "type", "float", "double", "half", "bfloat16", "xpu")
_BASE_KINDS = {
    "torch.nn.": Kind.MODULE,
    "torch.jit.ScriptModule": Kind.MODULE,
    "torch.utils.data.DataLoader": Kind.LOADER,
    "torch.optim.lr_scheduler.": Kind.SCHEDULER,
    "torch.optim.": Kind.OPTIMIZER,
    "torchvision.datasets.": Kind.DATASET,
    "torchvision.models.": Kind.MODULE,
}
_ANNOTATED = {"torch.Tensor": Kind.TENSOR, "numpy.ndarray": Kind.ARRAY, "torch.device": Kind.DEVICE}
_ANNOTATED |= {f"builtins.{kind.name.lower()}": kind for kind in (Kind.INT, Kind.FLOAT, Kind.BOOL, Kind.STR)}


def _kind_of_type(name: str) -> Kind:
    if name.endswith(("LightningModule", "PreTrainedModel")):
        return Kind.MODULE
    if name.startswith("torch.utils.data.") and name.endswith(("Dataset", "Subset")):
        return Kind.DATASET
    return next((kind for prefix, kind in _BASE_KINDS.items() if name.startswith(prefix)), Kind.OBJECT)


def kind_of_class(cls: Class) -> Kind:
    kind = _kind_of_type(cls.library_base)
    if kind is Kind.OBJECT and cls.library_base and cls.find("forward") and "autograd" not in cls.library_base:
        return Kind.MODULE
    return Kind.DATASET if kind is Kind.OBJECT and cls.find("__getitem__") and cls.find("__len__") else kind


def initialise(m: Machine, value: Value) -> None:
    """Set up an object of one of the project's classes, before its `__init__`."""
    if value.kind is Kind.MODULE and (obj := instance_of(value)) is not None:
        # A framework that owns the loop also decides where its modules go.
        obj.device = m.default_device if obj.type.startswith("torch.nn.") else None
        obj.dtype = m.default_dtype
        if obj.type in ("torch.nn.Sequential", "torch.nn.ModuleList", "torch.nn.ModuleDict"):
            obj.layers = Container(born=m.block)


def annotated(annotation: Value) -> Value:
    """A parameter of which only the annotation is known."""
    name = annotation.constant if annotation.kind is Kind.LIBRARY else ""
    if name in _ANNOTATED:
        return Value(_ANNOTATED[name])
    kind = kind_of_class(annotation.object) if isinstance(annotation.object, Class) else _kind_of_type(name)
    value = unknown()
    value.kind = Kind.UNKNOWN if kind is Kind.OBJECT else kind
    return value


def forget_placement(value: Value) -> None:
    """Whoever makes this module may go on to move or cast it."""
    if value.kind is Kind.MODULE:
        place(value, Destination(True, None, True, None), None, conditional=False)


def _handed_back(value: Value) -> Sequence[Value]:
    """What `value` is the same object as. An operation in place, or one with nothing to do, returns its operand."""
    call = value.call
    if value.derivation in SAME_OBJECT:
        return value.parents
    if call is None or call.body is not None or (given := call.operand(0, "tensor")) is None:
        return ()
    converts = value.derivation in (Derivation.MOVE, Derivation.CAST) or call.op == "contiguous"
    is_idle = converts and (given.device, given.dtype) == (value.device, value.dtype)
    return [given] if is_idle or ops.mutates(call.op) else ()


def births(value: Value) -> list[Value]:
    """Where the tensor was made, on each path that leads to it."""
    return [one for one in walk([value], _handed_back) if not _handed_back(one)]


def _is_new_parameter(birth: Value) -> bool:
    return birth.call is not None and birth.call.name == "torch.nn.Parameter"


def parameters_behind(value: Value) -> list[Value]:
    """The results of `nn.Parameter(...)` that it may be."""
    return list(filter(_is_new_parameter, births(value)))


def is_parameter(value: Value) -> bool:
    """Whether it is an `nn.Parameter` on every path."""
    return all(map(_is_new_parameter, births(value)))


def place(value: Value, target: Destination, call: Call | None, *, conditional: bool) -> None:
    for module in (instance_of(value) or Instance()).submodules():
        if target.sets_device:
            module.device = target.device if not conditional or target.device in (GPU, module.device) else None
            module.moved_by = call
        if target.sets_dtype:
            module.dtype = target.dtype if not conditional or target.dtype == module.dtype else None
        tensors = ((name, held) for name, held in module.attributes.items() if held.kind is Kind.TENSOR)
        module.buffers |= {name for name, held in tensors if name not in module.buffers and is_parameter(held)}
        for name in module.buffers & module.attributes.keys():
            old = module.attributes[name]
            dtype = module.dtype if target.sets_dtype and old.dtype in FLOATS else old.dtype
            if is_data(old):
                module.attributes[name] = old.derive(
                    Derivation.MOVE, device=module.device if target.sets_device else old.device, dtype=dtype
                )


@models(*(f"Module.{op}" for op in _PLACING_METHODS))
def _move(m: Machine, call: Call) -> Value | None:
    obj = instance_of(call.receiver)
    if call.receiver is None or obj is None:
        return None
    conditional = m.is_conditional(obj.made.block if obj.made else None)
    place(call.receiver, destination_of(m, call), call, conditional=conditional)
    return call.receiver.alias()


@models("Module.train Module.eval Module.requires_grad_ Module.share_memory Module.zero_grad Module.load_state_dict")
@models("Module.__init__ Module.flatten_parameters")
def _returns_self(m: Machine, call: Call) -> Value | None:
    obj = instance_of(call.receiver)
    if call.op == "__init__" and obj is not None and obj.layers is not None:
        _fill(m, obj, call)
    elif call.op == "__init__" and obj is not None and obj.type.rpartition(".")[2] in SIGNATURES:
        configure(m, obj, call)
    return call.receiver and call.receiver.alias()


@models("Module.apply")
def _apply(_: Machine, call: Call) -> Value | None:
    function = call.argument(0, "fn") or Value()
    if isinstance(function.object, Function) and call.receiver is not None:
        words = {node.attr for node in ast.walk(function.object.node) if isinstance(node, ast.Attribute)}
        if not words.isdisjoint(_PLACING_METHODS):
            forget_placement(call.receiver)
    return call.receiver and call.receiver.alias()


@models("Module.register_forward_pre_hook")
def _pre_hook(_: Machine, call: Call) -> Value:
    (instance_of(call.receiver) or Instance()).has_input_hook = True
    return unknown()


@models("Module.children Module.modules Module.named_children Module.named_modules")
def _parts(_: Machine, call: Call) -> Value:
    """Any one of its parts: what is done to it may have been done to each."""
    whole = call.receiver or unknown()
    part = Value(Kind.MODULE, parents=(whole,), object=Instance(attributes={"?": whole}))
    item = sequence(Kind.TUPLE, [Value(Kind.STR), part]) if call.op.startswith("named") else part
    return Value(Kind.ITERATOR, parents=(whole,), object=Container([item], exact=False))


@models("?.eval ?.parameters ?.named_parameters ?.state_dict")
def _used_as_module(m: Machine, call: Call) -> Value | None:
    obj = instance_of(call.receiver)
    if obj is None or call.receiver is None or call.args or call.op == "state_dict":
        return None
    obj.acts_as = call.receiver.kind = Kind.MODULE
    call.name = f"Module.{call.op}"
    return call.receiver.alias() if call.op == "eval" else _parameters(m, call)


def _weight_of(module: Value) -> Value:
    obj = instance_of(module) or Instance()
    parts = list(obj.submodules())
    # A wrapper has no weights of its own, so where it was put says nothing.
    opaque = [part for part in parts if part.cls is None and not part.type.startswith("torch.nn.")]
    weighted = [part for part in parts if part.type.rpartition(".")[2] in WEIGHTED] or opaque or [obj]
    device, dtype = agreed(part.device for part in weighted), agreed(part.dtype for part in weighted)
    return Value(Kind.TENSOR, parents=(module,), device=device, dtype=dtype)


@models("Module.parameters Module.named_parameters")
def _parameters(_: Machine, call: Call) -> Value:
    weight = _weight_of(call.receiver or Value())
    item = weight if call.op == "parameters" else sequence(Kind.TUPLE, [Value(Kind.STR), weight])
    return Value(Kind.ITERATOR, parents=tuple(call.inputs), object=Container([item], exact=False))


@array_property("Module.weight Module.bias")
def _weight(_: Machine, call: Call) -> Value:
    is_loss = (instance_of(call.receiver) or Instance()).type.endswith("Loss")
    return Value() if is_loss else _weight_of(call.receiver or Value())  # a loss's is None unless it was given one


@models("Module.register_buffer Module.register_parameter Module.add_module Module.register_module")
def _register(m: Machine, call: Call) -> Value | None:
    obj, name = instance_of(call.receiver), call.argument(0, "name")
    value = call.argument(1, "tensor", "param", "module")
    if obj is None or call.receiver is None or name is None or value is None:
        return None
    key = str(name.constant) if name.is_constant else f"?{m.time}"
    if obj.layers is not None and value.kind is Kind.MODULE:
        add_items(m, obj.layers, [value])
    set_attribute(m, call.receiver, key, value, call.node)
    if call.op in ("register_buffer", "register_parameter"):
        obj.buffers |= {key}
    return constant(None)


def _fill(m: Machine, obj: Instance, call: Call) -> None:
    """Put the layers given to a Sequential, ModuleList or ModuleDict into it."""
    first = call.argument(0, "modules")
    entries = container_of(first) if first is not None and first.kind is Kind.DICT else None
    if obj.type.endswith("ModuleDict"):
        obj.layers = Container(exact=first is None or (entries is not None and entries.exact), born=m.block)
        for key, layer in entries.keys.items() if entries else ():
            put(m, obj.layers, constant(key), layer)
        obj.layers.items = list(entries.items) if entries else []
    elif entries is not None:
        obj.layers = Container(list(entries.parts()), entries.exact, born=m.block)
    elif obj.type.endswith("Sequential") or first is None:
        obj.layers = Container([*call.args, *call.unplaced], not call.unplaced, born=m.block)
    else:
        obj.layers = collect(m, first, call.node)


@models("torch.nn.Sequential torch.nn.ModuleList torch.nn.ModuleDict")
def _container(m: Machine, call: Call) -> Value:
    obj = Instance(call.name, made=call, device=m.default_device, dtype=m.default_dtype)
    _fill(m, obj, call)
    return Value(Kind.MODULE, object=obj)


@models("torch.nn.Sequential.forward")
def _sequential(m: Machine, call: Call) -> Value | None:
    obj, flowing = instance_of(call.receiver), call.argument(0, "input")
    if obj is None or obj.layers is None or flowing is None:
        return None
    for position, layer in enumerate(obj.layers.items):
        if not obj.layers.exact and (position or flowing.shape is not None):
            # Any of the layers may be left out or repeated, so none is known to follow another.
            flowing = flowing.derive(Derivation.OTHER if position else Derivation.ALIAS, shape=None)
        flowing = m.invoke(layer, [flowing], {}, call.node)
    result = flowing.alias()
    result.shape = result.shape if obj.layers.exact else None
    return result


@models("torch.nn.DataParallel torch.nn.DistributedDataParallel")
def _parallel(_: Machine, call: Call) -> Value:
    inner = call.argument(0, "module") or unknown()
    obj = Instance(call.name, made=call, attributes={**call.keywords, "module": inner})
    if call.op == "DataParallel" and (wrapped := instance_of(inner)) is not None and wrapped.device == CPU:
        place(inner, Destination(sets_device=True, device=GPU), None, conditional=False)
    source = instance_of(inner) or Instance()
    obj.device, obj.dtype, obj.moved_by = source.device, source.dtype, source.moved_by
    return Value(Kind.MODULE, parents=(inner,), object=obj)


def _scattered(value: Value, device: str | None) -> Value:
    if len(options := options_of(value)) > 1:
        return join([_scattered(option, device) for option in options])
    if (held := container_of(value)) is not None:
        items, keys = (
            [_scattered(v, device) for v in held.items],
            {k: _scattered(v, device) for k, v in held.keys.items()},
        )
        return Value(value.kind, object=Container(items, held.exact, keys))
    return value.derive(Derivation.MOVE, device=device) if is_data(value) else value


@models("torch.nn.DataParallel.forward torch.nn.DistributedDataParallel.forward")
def _parallel_forward(m: Machine, call: Call) -> Value | None:
    obj = instance_of(call.receiver)
    if obj is None or "module" not in obj.attributes or call.unplaced:
        return None
    inner = obj.attributes["module"]
    device = (instance_of(inner) or obj).device
    keywords = {name: _scattered(value, device) for name, value in call.keywords.items()}
    return m.invoke(inner, [_scattered(value, device) for value in call.args], keywords, call.node)


@models("torch.compile torch.jit.script torch.nn.SyncBatchNorm.convert_sync_batchnorm")
@models(*(f"torch.nn.utils.{path}{name}_norm" for path in ("", "parametrizations.") for name in ("weight", "spectral")))
def _same_module(_: Machine, call: Call) -> Value | None:
    return call.args[0].alias() if call.args else None


@family("torchvision.models timm transformers segmentation_models_pytorch")
def _library_model(m: Machine, call: Call) -> Value | None:
    owner = call.name.split(".")[-2] if call.op in ("from_pretrained", "from_config") else call.op
    if call.name.startswith("transformers."):
        is_model = ("Model" in owner or "For" in owner) and not owner.startswith(("DataCollator", "ModelCard"))
    else:
        is_model = call.name == "timm.create_model" or (
            not call.name.startswith("timm.") and "Weights" not in call.name
        )
    if not is_model or call.receiver is not None or owner.endswith("Output") or owner in _VIEWS_OF_A_MODEL:
        return None
    is_plain = not call.unplaced and {"device_map", "torch_dtype", "dtype", "quantization_config"}.isdisjoint(
        call.keywords
    )
    obj = Instance(call.name, made=call, device=m.default_device if is_plain else None)
    obj.dtype = m.default_dtype if is_plain and call.op != "from_pretrained" else None
    return Value(Kind.MODULE, parents=tuple(call.inputs), object=obj)


@models(*AUDIO_TRANSFORMS, *GRAPH_LAYERS)
def _library_layer(m: Machine, call: Call) -> Value:
    return Value(
        Kind.MODULE, parents=tuple(call.inputs), object=Instance(call.name, made=call, device=m.default_device)
    )


@models("Module.forward")
def _opaque_forward(m: Machine, call: Call) -> Value:
    if (output := output_of(m, call) or detections_of(m, call) or scores_of(m, call)) is not None:
        return output
    obj = instance_of(call.receiver) or Instance()
    if obj.type.startswith("torch.nn.") and obj.type != "torch.nn.Module" and call.receiver is not None:
        # `layer.forward(x)` and `super().forward(x)`
        return m.invoke(Value(Kind.MODULE, object=replace(obj, cls=None)), call.args, call.keywords, call.node)
    result = unknown(
        *(value for value in contained_in(*call.inputs) if value.kind in (Kind.UNKNOWN, Kind.TENSOR, Kind.MODULE))
    )
    if obj.cls is not None and obj.type == "torch.nn.Module" and obj.cls.find("forward") is None:
        return result  # a subclass has the `forward`, and the layers
    has_weights = not obj.type.startswith(AUDIO_TRANSFORMS)
    result.device, result.graph = obj.device, m.grad_enabled if has_weights else None
    return result
