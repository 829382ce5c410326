"""Summarise a value as the fields of `Seen`, without running code that could change it."""

from __future__ import annotations

import collections
import contextlib
import dis
import functools
import itertools
import math
import os
import sys
import weakref
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

import torch
from torch.utils.data import DataLoader, Dataset, IterableDataset

from .. import frames
from ..devices import device_of
from ..events import Data
from .contents import is_scannable, scan

MOST_ITEMS, MOST_KEYS, DEEPEST = 8, 32, 3
_LONGEST_LIST = 200_000
_MOST_BOUNDED = 1 << 20
_SCHEDULE = ("step_size", "gamma", "milestones", "T_max", "mode")
_TOKENIZER = "transformers.tokenization_utils_base.PreTrainedTokenizerBase"
_TOKENIZER_SETTINGS = ("pad_token_id", "eos_token_id", "model_max_length")
_MOST_COLUMNS = 256
_SCALARS = (bool, int, float, str)
_KINDS: dict[type, str] = {
    torch.Tensor: "tensor",
    torch.nn.Module: "module",
    DataLoader: "loader",
    torch.optim.Optimizer: "optimizer",
    torch.optim.lr_scheduler.LRScheduler: "scheduler",
    torch.optim.lr_scheduler.ReduceLROnPlateau: "scheduler",
    type(torch.device("cpu")): "device",
    **{cls: cls.__name__ for cls in (*_SCALARS, list, tuple, dict, set)},
    frozenset: "set",
    type(None): "none",
}
_KINDS_BY_NAME = {
    "numpy.ndarray": "array",
    "numpy.generic": "array",
    "pandas.DataFrame": "frame",
    "pandas.core.frame.DataFrame": "frame",
    "pandas.Series": "series",
    "pandas.core.series.Series": "series",
    "torch.utils.data.dataset.Dataset": "dataset",
    "datasets.arrow_dataset.Dataset": "dataset",
}
_TRAIN_MODE_LAYERS = (torch.nn.modules.dropout._DropoutNd, torch.nn.modules.batchnorm._BatchNorm)

# Loaders that the survey knows, by the number under which it reports them.
loader_numbers: weakref.WeakKeyDictionary[Any, str] = weakref.WeakKeyDictionary()


def _classify(cls: type) -> tuple[str, tuple[str, ...]]:
    """A class's kind, and its name and those of its bases."""
    names = tuple(f"{base.__module__}.{base.__qualname__}" for base in cls.__mro__)
    kinds = (_KINDS.get(base) or _KINDS_BY_NAME.get(name) for base, name in zip(cls.__mro__, names))
    kind = next(filter(None, kinds), "dict" if issubclass(cls, Mapping) else "object")
    return kind, names[:-1] or names


classify: Callable[[type], tuple[str, tuple[str, ...]]] = functools.lru_cache(maxsize=4096)(_classify)


def describe(value: Any, depth: int = 0, *, contents: bool = True) -> Data:
    kind, types = classify(type(value))
    if type(value) is dict and "__builtins__" in value:
        kind = "object"  # a module's names, which are no data
    seen: Data = {"kind": kind, "types": types}
    with contextlib.suppress(Exception):  # Half-built and exotic values keep what was learned so far.
        if kind in ("list", "tuple", "set", "dict"):
            _container(value, seen, depth, contents)
        elif kind in _DESCRIBERS:
            _DESCRIBERS[kind](value, seen)
        elif type(value) is FunctionType:
            _function(value, seen)
        elif "PIL.Image.Image" in types:
            seen["settings"] = {"mode": value.mode}
            if contents and value.mode in ("RGBA", "LA") and _is_drawn_in_alpha(value):
                seen["settings"]["drawn_in_alpha"] = True
        elif _TOKENIZER in types:
            seen.update(length=len(value), settings={name: getattr(value, name) for name in _TOKENIZER_SETTINGS})
        if contents and (numbers := numbers_of(value, kind)) is not None:
            seen["contents"] = scan(numbers)
            if seen["contents"] and not seen["contents"]["finite"]:
                seen.setdefault("not_finite", ())
    return seen


def parts(value: Any, kind: str) -> tuple[list[Any], list[Any]]:
    """The first keys and items of a container, read past any method that a subclass overrides."""
    if kind != "dict":
        base: Any = next(base for base in (list, tuple, set, frozenset) if isinstance(value, base))
        return [], list(itertools.islice(base.__iter__(value), MOST_ITEMS))
    plain = value.data if isinstance(value, collections.UserDict) else value
    pairs = list(itertools.islice(dict.items(plain), MOST_KEYS)) if isinstance(plain, dict) else []
    pairs = [(key, item) for key, item in pairs if type(key) in (str, int)]
    return [key for key, _ in pairs], [item for _, item in pairs]


def numbers_of(value: Any, kind: str) -> Any:
    """The tensor or array that holds a value's numbers, if it has any."""
    if kind in ("tensor", "array"):
        return value
    if kind in ("series", "frame"):
        dtypes = [value.dtype] if kind == "series" else value.dtypes
        if not all(dtype.kind in "biuf" for dtype in dtypes):
            return None
        return value.to_numpy(dtype="float64", na_value=float("nan"))
    if type(value) in (list, tuple) and value and _is_number_list(value):
        with torch._C.DisableTorchFunction():
            return torch.tensor(value, dtype=torch.float64, device="cpu")
    return None


def _is_number_list(rows: Any) -> bool:
    width = len(rows[0]) if type(rows[0]) in (list, tuple) else None
    if len(rows) * (width or 1) > _LONGEST_LIST:
        return False
    if width is not None and not all(type(row) in (list, tuple) and len(row) == width for row in rows):
        return False
    classes = set(map(type, rows if width is None else itertools.chain.from_iterable(rows)))
    return all(cls in (bool, int, float) or "numpy.number" in classify(cls)[1] for cls in classes)


def _container(value: Any, seen: Data, depth: int, contents: bool) -> None:
    if isinstance(value, (list, tuple, set, frozenset, dict, collections.UserDict)) and _has_plain_length(type(value)):
        seen["length"] = len(value)
    if depth < DEEPEST:
        keys, items = parts(value, seen["kind"])
        seen["keys"] = keys
        seen["items"] = [describe(item, depth + 1, contents=contents and depth < 2) for item in items]


def _function(function: Any, seen: Data) -> None:
    name = function.__code__.co_name
    if function.__globals__.get(name) is function:
        seen["constant"] = f"{function.__globals__['__name__']}.{name}"


def _tensor(tensor: Any, seen: Data) -> None:
    seen["device"] = device_of(tensor)
    with torch._C.DisableTorchFunction():
        seen["dtype"] = dtype_name(tensor.dtype)
        seen["graph"] = tensor.requires_grad
        if not isinstance(tensor, torch.nn.parameter.UninitializedTensorMixin):
            seen["shape"] = [int(size) for size in tensor.shape]
            seen["contiguous"] = tensor.is_contiguous()
            if tensor.grad_fn is not None and 0 < tensor.numel() <= _MOST_BOUNDED and is_scannable(tensor.detach()):
                seen["bounds"] = [bound.item() for bound in torch.aminmax(tensor.detach().float())]
                if tensor.dim() and len(tensor) > 1:
                    seen["has_equal_rows"] = torch.allclose(tensor.detach(), tensor.detach()[:1], atol=1e-6)


def dtype_name(dtype: Any) -> str:
    if isinstance(dtype, torch.dtype):
        return str(dtype).rpartition(".")[2]
    return "str" if dtype.kind in "US" or dtype.name == "string" else str(dtype.name).lower()


def _array(array: Any, seen: Data) -> None:
    seen.update(dtype=dtype_name(array.dtype), shape=array.shape, contiguous=bool(array.flags.c_contiguous))


def _pandas(table: Any, seen: Data) -> None:
    rows = len(table)
    settings = {"default_index": bool(table.index.equals(sys.modules["pandas"].RangeIndex(rows)))}
    seen.update(shape=table.shape, length=rows, settings=settings)
    seen["dtype"] = dtype_name(table.dtype if seen["kind"] == "series" else table.iloc[:1].to_numpy().dtype)
    if seen["kind"] == "frame" and seen["dtype"] in ("object", "str"):
        kinds = {"bool_columns": "b", "text_columns": "OUSMT"}
        for setting, letters in kinds.items():
            names = [str(name) for name, dtype in table.dtypes.items() if dtype.kind in letters]
            seen["settings"][setting] = names[:MOST_ITEMS]
    if seen["kind"] == "frame" and table.shape[1] <= _MOST_COLUMNS:
        seen["settings"]["columns"] = list(map(str, table.columns))
    if seen["kind"] == "frame" and table.size <= _MOST_BOUNDED:
        numbers = table.select_dtypes("floating")
        if columns := [str(name) for name, is_finite in (numbers.abs() < math.inf).all().items() if not is_finite]:
            seen["not_finite"] = columns[:MOST_KEYS]


def _module(module: Any, seen: Data) -> None:
    seen["settings"] = _settings(module)
    layers = list(torch.nn.Module.modules(module))
    seen["settings"]["has_train_mode"] = any(map(_has_train_mode, layers))
    parameters = [tensor for layer in layers for tensor in layer._parameters.values() if tensor is not None]
    buffers = [tensor for layer in layers for tensor in layer._buffers.values() if tensor is not None]
    seen["device"] = _only({device_of(tensor) for tensor in parameters + buffers})
    with torch._C.DisableTorchFunction():
        seen["dtype"] = _only({dtype_name(tensor.dtype) for tensor in parameters})


def first_weight(module: Any) -> Any:
    state = vars(module)
    for weight in state.get("_parameters", {}).values():
        if weight is not None:
            return weight
    for child in state.get("_modules", {}).values():
        if child is not None and (weight := first_weight(child)) is not None:
            return weight
    return None


def _has_train_mode(layer: Any) -> bool:
    if isinstance(layer, (torch.nn.RNNBase, torch.nn.MultiheadAttention)):
        return bool(layer.dropout)
    return isinstance(layer, _TRAIN_MODE_LAYERS) and vars(layer).get("p") != 0


def _only(choices: set[str]) -> str | None:
    return choices.pop() if len(choices) == 1 else None


def _settings(value: Any) -> Data:
    def is_plain(setting: Any) -> bool:
        if type(setting) in (tuple, torch.Size):
            return len(setting) <= MOST_ITEMS and all(map(is_plain, setting))
        return setting is None or type(setting) in (bool, int, float) or (type(setting) is str and len(setting) < 80)

    return {name: setting for name, setting in vars(value).items() if name[0] != "_" and is_plain(setting)}


def _loader(loader: Any, seen: Data) -> None:
    seen["loader"] = loader_numbers.get(loader)
    seen["settings"] = _settings(loader)
    seen["settings"]["shuffle"] = isinstance(loader.sampler, torch.utils.data.RandomSampler)
    sized = (loader, loader.dataset, loader.sampler, loader.batch_sampler)
    if not isinstance(loader.dataset, IterableDataset) and all(_has_plain_length(type(part)) for part in sized):
        seen["length"] = len(loader)


def _scheduler(scheduler: Any, seen: Data) -> None:
    settings = {**_settings(scheduler), "milestones": tuple(sorted(getattr(scheduler, "milestones", ())))}
    seen["settings"] = {name: settings[name] for name in _SCHEDULE if settings.get(name)}


def _dataset(dataset: Dataset[Any], seen: Data) -> None:
    if not isinstance(dataset, IterableDataset) and _has_plain_length(type(dataset)):
        seen["length"] = len(dataset)
    if "torchvision.datasets.folder.DatasetFolder" in classify(type(dataset))[1]:
        seen["settings"] = {"is_nested": os.path.relpath(dataset.samples[0][0], dataset.root).count(os.sep) > 1}


def _is_length_plain(cls: type) -> bool:
    """Whether `len` runs a library's code, or code of the user's that only looks things up."""
    code = getattr(getattr(cls, "__len__", None), "__code__", None)
    if code is None or code.co_filename not in frames.texts:
        return True
    for step in dis.get_instructions(code):
        if step.opname in ("STORE_ATTR", "STORE_GLOBAL", "STORE_SUBSCR", "FOR_ITER"):
            return False
        if step.opname == "LOAD_GLOBAL" and step.argval != "len" and not step.argval.startswith("__torchmend"):
            return False
    return True


_has_plain_length: Callable[[type], bool] = functools.lru_cache(maxsize=1024)(_is_length_plain)


def _scalar(value: Any, seen: Data) -> None:
    if type(value) is str:
        seen.update(length=len(value), constant=value if len(value) <= 200 else None)
    elif type(value) in _SCALARS and not (type(value) is int and value.bit_length() > 128):
        seen["constant"] = value


_DESCRIBERS: dict[str, Any] = {
    "tensor": _tensor,
    "array": _array,
    "frame": _pandas,
    "series": _pandas,
    "module": _module,
    "loader": _loader,
    "dataset": _dataset,
    "scheduler": _scheduler,
    "device": lambda device, seen: seen.update(device=device.type, constant=str(device)),
    **{cls.__name__: _scalar for cls in _SCALARS},
}


def _is_drawn_in_alpha(image: Any) -> bool:
    """Whether a PIL image's colours are flat and its alpha is not. The script's own image stays unread."""
    with sys.modules["PIL.Image"].open(image.filename) as copy:
        *colours, alpha = copy.getextrema()
    return bool(alpha[0] != alpha[1]) and all(low == high for low, high in colours)
