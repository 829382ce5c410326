"""Datasets, loaders and collation."""

from __future__ import annotations

import ast
import sys
from dataclasses import replace

from ..model.joining import any_item, join
from ..model.machine import Machine, Node
from ..model.objects import (
    Class,
    Container,
    Function,
    Instance,
    contained_in,
    container_of,
    instance_of,
    length_of,
    made_by,
    options_of,
    sequence,
    unknown,
)
from ..model.sizes import Dim, Symbol, typical
from ..model.slices import same_binding
from ..model.trace import Call
from ..model.values import ARRAYS, CPU, GPU, NUMBERS, Derivation, Kind, Value, constant, walk
from .dtypes import dtype_of
from .registry import family, models
from .vision import picture_and_class

DRAW = "DataLoader.__next__"
"""The name of the call that gives a batch. Each of the batch's tensors has it as its `call`. It is given a sample."""
BATCH_DEVICE = "device of its batches"
"""The attribute of a loader that a framework has made to move what it gives."""
_LOADER_PARAMETERS = "dataset batch_size shuffle sampler batch_sampler num_workers collate_fn pin_memory drop_last"
_CPU_LIBRARIES = ("torchvision.", "torchaudio.", "torchtext.", "datasets.", "sklearn.")
_KNOWN_PACKAGES = sys.stdlib_module_names | {
    *(library.rstrip(".") for library in _CPU_LIBRARIES),
    *"torch numpy pandas scipy PIL cv2 skimage imageio albumentations h5py librosa soundfile nibabel pydicom".split(),
    *"matplotlib transformers tokenizers tiktoken sentencepiece nltk spacy timm medmnist tqdm yaml".split(),
}
"""What these give is on the CPU, unless they are told of a device or load saved tensors."""


@models("torch.utils.data.DataLoader DataLoader.__init__")
def _loader(_: Machine, call: Call) -> Value:
    loader = call.receiver or Value(Kind.LOADER, parents=tuple(call.inputs), object=Instance(call.name, made=call))
    if (obj := instance_of(loader)) is not None:
        defaults = {} if call.unplaced else {"batch_size": constant(1), "collate_fn": constant(None)}
        obj.attributes |= defaults | dict(zip(_LOADER_PARAMETERS.split(), call.args, strict=False)) | call.keywords
    return loader


@models(*(f"torch.utils.data.{kind}Sampler" for kind in ("Random", "Sequential", "Distributed")))
def _sampler(_: Machine, call: Call) -> Value:
    """It reads no more of a dataset than its length."""
    return unknown(*call.inputs, type=call.name, made=call)


def _dataset(call: Call, type: str = "", /, **attributes: Value) -> Value:
    obj = Instance(type or call.name, made=call, attributes=attributes)
    return Value(Kind.DATASET, parents=tuple(call.inputs), object=obj)


@models("torch.utils.data.TensorDataset")
def _tensor_dataset(_: Machine, call: Call) -> Value:
    return _dataset(call, tensors=sequence(Kind.TUPLE, [*call.args, *call.unplaced], exact=not call.unplaced))


@models("torch.utils.data.Subset torch.utils.data.ConcatDataset")
def _wrapper(_: Machine, call: Call) -> Value:
    name = "dataset" if call.op == "Subset" else "datasets"
    return _dataset(call, **{name: call.argument(0, name) or unknown()})


@models("torch.utils.data.random_split")
def _random_split(m: Machine, call: Call) -> Value:
    whole, count = call.argument(0, "dataset") or unknown(), length_of(call.argument(1, "lengths") or Value())
    known = isinstance(count, int) and count <= 8
    parts = [
        _dataset(call, "torch.utils.data.Subset", dataset=whole)
        for _ in range(count if isinstance(count, int) and known else 1)
    ]
    return sequence(Kind.LIST, parts, exact=known, born=m.block)


@family("torchvision.datasets torchaudio.datasets")
def _library_dataset(_: Machine, call: Call) -> Value | None:
    is_class = call.receiver is None and (call.op[:1].isupper() or call.op == "?")
    return (
        _dataset(call, **{key: value for key, value in call.keywords.items() if "transform" in key})
        if is_class
        else None
    )


def sample_of(m: Machine, dataset: Value, index: Value, node: Node) -> Value:
    """One item of anything that a loader accepts."""
    if len(options := options_of(dataset)) > 1:
        return join([sample_of(m, option, index, node) for option in options])
    obj = instance_of(dataset)
    if obj is None or dataset.kind in ARRAYS:
        return m.element(dataset, node)
    if obj.cls is not None and obj.cls.find("__getitem__"):
        _ask_length(m, dataset, obj.cls, node)
        return m.call_method(dataset, "__getitem__", [index], node)
    if obj.cls is not None and obj.cls.find("__iter__"):
        return m.element(dataset, node)
    short = obj.type.rpartition(".")[2]
    if short == "TensorDataset" and (columns := container_of(obj.attributes.get("tensors"))):
        rows = [m.subscript(column, index, node) for column in columns.items]
        return sequence(Kind.TUPLE, rows, exact=columns.exact)
    if short == "Subset" and "dataset" in obj.attributes:
        return sample_of(m, obj.attributes["dataset"], index, node)
    if short == "ConcatDataset" and (parts := container_of(obj.attributes.get("datasets"))):
        return join([sample_of(m, part, index, node) for part in parts.items])
    return picture_and_class(dataset) or unknown(dataset)


def _ask_length(m: Machine, dataset: Value, cls: Class, node: Node) -> None:
    """A sampler calls `__len__`, so it is analysed with the facts of this very dataset."""
    method = cls.find("__len__")
    if method is not None and isinstance(method.object, Function) and m.entered.get(method.object.node, 0) < 8:
        m.call_method(dataset, "__len__", [], node)


def _batch_size(loader: Instance) -> Dim:
    given = loader.attributes.get("batch_size")
    if "batch_sampler" in loader.attributes or given is None:
        return Symbol(is_batch=True)
    return 1 if given.integer == 1 else Symbol(typical(given.dim), is_batch=True)


def batch_of(m: Machine, loader: Value, node: Node) -> Value:
    obj = instance_of(loader) or Instance()
    call = m.begin_call(node, DRAW, loader, [])
    call.modelled = True
    loader.uses += (call,)
    dataset, collate = obj.attributes.get("dataset") or unknown(), obj.attributes.get("collate_fn")
    sample, size = sample_of(m, dataset, Value(Kind.INT), node), _batch_size(obj)
    call.args = [sample]
    if (given := obj.attributes.get("batch_size")) is not None and given.kind is Kind.NONE:
        batch = collated(call, sample, None)
    elif collate is None or collate.kind is Kind.NONE:
        batch = collated(call, sample, size)
    else:
        samples = sequence(Kind.LIST, [sample], exact=False, length=size, born=m.block)
        batch = collated(call, m.invoke(collate, [samples], {}, node), None)
    if m.evidence is not None and (survey := m.evidence.batches.get(obj)) is not None:
        m.evidence.fill_batch(batch, survey)
    if BATCH_DEVICE in obj.attributes:
        batch = moved(batch, obj.attributes[BATCH_DEVICE].device, call)
    elif _is_formatted_for_device(dataset):
        batch = moved(batch, None, call)
    call.result, call.end = batch, m.tick()
    return batch


def _is_formatted_for_device(dataset: Value) -> bool:
    """Hugging Face's `set_format("torch", device=...)` puts the samples there."""
    tables = list(dataset.upstream(lambda one: one.kind in (Kind.UNKNOWN, Kind.DATASET)))
    aliases = (alias for table in tables if table.object for alias in same_binding.downstream(table))
    return any(use.op.endswith("_format") and "device" in use.keywords for alias in aliases for use in alias.uses)


def moved(batch: Value, device: str | None, call: Call | None = None, depth: int = 0) -> Value:
    """A batch of any structure, after a framework has put its tensors on `device`."""
    if len(options := options_of(batch)) > 1 and depth < 4:
        return join([moved(option, device, call, depth + 1) for option in options])
    if (held := container_of(batch)) is not None and depth < 4:
        keys = {key: moved(part, device, call, depth + 1) for key, part in held.keys.items()}
        made = Value(
            batch.kind,
            object=replace(held, items=[moved(part, device, call, depth + 1) for part in held.items], keys=keys),
        )
    elif batch.kind in (Kind.TENSOR, Kind.UNKNOWN):
        made = batch.derive(Derivation.MOVE, device=device, object=Instance() if batch.kind is Kind.UNKNOWN else None)
    else:
        made = batch.alias()
    made.call = call
    return made


def collated(call: Call, part: Value, size: Dim, depth: int = 0) -> Value:
    """A part of a batch: collated from this part of a sample if there is a `size`, else as it is."""
    held = container_of(part)
    if len(options := options_of(part)) > 1 and depth < 4:
        return join([collated(call, option, size, depth + 1) for option in options])
    if held is not None and depth < 4:
        items = held.items if held.exact or not held.items else [any_item(held)]
        kind = Kind.LIST if size is not None and part.kind is Kind.TUPLE else part.kind
        made = Value(
            kind,
            object=Container([collated(call, item, size, depth + 1) for item in items], held.exact, born=call.block),
        )
        if isinstance(made.object, Container):
            made.object.keys = {key: collated(call, item, size, depth + 1) for key, item in held.keys.items()}
    elif size is None:
        made = part.alias()
    elif part.kind in (Kind.TENSOR, Kind.ARRAY) or part.kind in NUMBERS:
        shape = (size,) if part.kind in NUMBERS else None if part.shape is None else (size, *part.shape)
        made = part.derive(
            Derivation.STACK, kind=Kind.TENSOR, shape=shape, dtype=dtype_of(part), graph=part.graph or False
        )
        made.device = part.device if part.kind is Kind.TENSOR else CPU
    elif part.kind is Kind.STR:
        made = sequence(Kind.TUPLE, [part], exact=False, length=size)
    else:
        made = Value(Kind.UNKNOWN, Derivation.STACK, (part,), object=Instance(), device=part.device, dtype=part.dtype)
    if made.kind in (Kind.TENSOR, Kind.UNKNOWN) and made.device is None and _surely_on_cpu(call, part):
        made.device = CPU
    made.call = call
    return made


def _surely_on_cpu(draw: Call, part: Value) -> bool:
    """Whether a sample of which little is known can still not be on a GPU."""
    loader = instance_of(draw.receiver) or Instance()
    # Workers cannot hand over device tensors, and pinning refuses them.
    if loader.setting("num_workers") or loader.setting("pin_memory"):
        return True
    for value in part.upstream(lambda value: not _from_cpu_library(value)):
        if value.kind is Kind.DATASET and _has_a_moving_transform(value):
            return False
        is_mystery = value.kind is Kind.UNKNOWN and not value.parents and value.call is None
        is_moved = value.derivation is Derivation.MOVE and value.device != CPU
        if value.device == GPU or is_mystery or is_moved or _is_from_unread_code(value):
            return False
    return True


def _has_a_moving_transform(dataset: Value) -> bool:
    """Whether it is given a function or an object of the project's that calls `to` or `cuda`."""
    given = (one for name, one in (instance_of(dataset) or Instance()).attributes.items() if "transform" in name)
    steps = walk(given, lambda one: [*contained_in(one), *(made.inputs if (made := made_by(one)) else ())])
    code = (getattr(getattr(step.object, "cls", None) or step.object, "node", None) for step in steps)
    return any(getattr(node, "attr", "") in ("to", "cuda") for one in code if one for node in ast.walk(one))


def _is_from_unread_code(value: Value) -> bool:
    """Whether code that may be the project's own gave it out of sight. That code may keep its tensors on the GPU."""
    call = value.call
    if call is None:
        # A sample or an attribute that one of the project's objects was not seen to make.
        owners = (one for one in value.parents if (instance_of(one) or Instance()).cls is not None)
        is_unseen = value.kind is Kind.UNKNOWN and value.derivation is Derivation.OTHER
        return is_unseen and any(not (instance_of(one) or Instance()).type.startswith(_CPU_LIBRARIES) for one in owners)
    if call.name == "torch.load" or call.modelled:
        return call.name == "torch.load"
    # A module of the project that was not found looks like a library.
    is_foreign = call.receiver is None and call.name.partition(".")[0] not in _KNOWN_PACKAGES
    return call.name == "" or (is_foreign and not _from_cpu_library(value))


def _from_cpu_library(value: Value) -> bool:
    obj = instance_of(value)
    is_library_object = obj is not None and obj.cls is None and obj.type.startswith(_CPU_LIBRARIES)
    return is_library_object or value.kind in (Kind.ARRAY, Kind.FRAME, Kind.SERIES, Kind.STR, Kind.INT)
