"""The faults that can be mended in flight. A stand-in must give the result that the real repair will give."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..simulator.marks import tensors_in
from ..simulator.patching import names

Swaps = Iterator[tuple[Tensor, Tensor]]  # each faulty operand, and what to use in its place

_CONVOLUTIONS = names("conv1d conv2d conv3d")
_LAYERS = _CONVOLUTIONS | names(
    "linear bilinear conv_transpose2d batch_norm layer_norm group_norm matmul __matmul__ mm"
)
_CLASS_LOSSES = names("cross_entropy nll_loss")
_FLOAT_LOSSES = names("binary_cross_entropy binary_cross_entropy_with_logits mse_loss huber_loss")
_ROWS, _COLUMNS, _SEVERAL = 4096, 256, 7
_IN_PLACE = re.compile(r"__i(add|sub|mul|truediv)__|__setitem__|.*[^_]_")
# Here the real repair may as well fetch one operand from the GPU as send the other there.
_EITHER_WAY = re.compile(r"_*(eq|ne|lt|le|gt|ge|equal|getitem)_*")
_ABOUT_DEVICES = re.compile(r"device|torch\.cuda\.\w+Tensor|MPS\w+Type", re.I)
_ABOUT_DTYPES = re.compile(r"dtype|(scalar|result|the) type|type \(|not implemented for '|LongTensor|bool tensor", re.I)
# After one of these, the GPU's context is lost.
_FROM_THE_DRIVER = re.compile(r"CUDA error|device-side assert|CUBLAS_STATUS|CUDNN_STATUS")


def _to_one_device(name: str, tensors: list[Tensor]) -> Swaps:
    gpu = next((tensor.device for tensor in tensors if tensor.device.type in ("cuda", "mps")), None)
    # Writing to a copy would lose what is written.
    if gpu is not None and not (_IN_PLACE.fullmatch(name) and tensors[0].device.type == "cpu"):
        yield from ((tensor, tensor.to(gpu)) for tensor in tensors if tensor.device.type == "cpu")


def _to_host(name: str, tensors: list[Tensor]) -> Swaps:
    given = tensors[-1]
    if given.requires_grad and given.is_leaf:
        yield given, given.detach().cpu().clone()  # a view of a weight would change with each step
    elif given.requires_grad or given.device.type != "cpu":
        yield given, given.detach().cpu()


def _input_to_float(name: str, tensors: list[Tensor]) -> Swaps:
    given, *weights = tensors
    is_refused = given.dtype == torch.float64 or not (given.is_floating_point() or given.is_complex())
    if is_refused and not given.requires_grad and any(weight.dtype == torch.float32 for weight in weights):
        yield given, given.float()


def _target_to_float(name: str, tensors: list[Tensor]) -> Swaps:
    prediction, target = tensors[:2]
    if prediction.dtype == torch.float32 and target.dtype != torch.float32:
        yield target, target.float()


def _target_to_long(name: str, tensors: list[Tensor]) -> Swaps:
    if tensors[1].dim() < tensors[0].dim():
        yield from _ids_to_long(name, tensors[1:])


def _target_to_indices(name: str, tensors: list[Tensor]) -> Swaps:
    scores, target = tensors[:2]
    if scores.dim() == 2 and target.shape == scores.shape and scores.shape[1] > 1:
        yield target, target.argmax(1)


def _ids_to_long(name: str, tensors: list[Tensor]) -> Swaps:
    ids = tensors[0]
    if ids.dtype != torch.int64 and bool((ids == ids.long()).all()):
        yield ids, ids.long()


def _add_channel(name: str, tensors: list[Tensor]) -> Swaps:
    images, weight = tensors[:2]
    if images.dim() == weight.dim() - 1 and weight.shape[1] == 1 != images.shape[0]:
        yield images, images.unsqueeze(1)


class _Row(NamedTuple):
    operations: frozenset[str] | None  # None for any
    complaint: re.Pattern[str]
    swaps: Callable[[str, list[Tensor]], Swaps]


_TABLE = (
    _Row(names("numpy __array__"), re.compile("numpy"), _to_host),
    _Row(names("_pack_padded_sequence"), re.compile("lengths"), _to_host),
    _Row(None, _ABOUT_DEVICES, _to_one_device),
    _Row(_LAYERS | {"forward"}, _ABOUT_DTYPES, _input_to_float),
    _Row(_FLOAT_LOSSES, _ABOUT_DTYPES, _target_to_float),
    _Row(_CLASS_LOSSES, _ABOUT_DTYPES, _target_to_long),
    _Row(_CLASS_LOSSES, re.compile("class probabilities|multi-target|1D target"), _target_to_indices),
    _Row(names("embedding one_hot"), _ABOUT_DTYPES, _ids_to_long),
    _Row(_CONVOLUTIONS, re.compile("to have 1 channels"), _add_channel),
)


def swaps_for(func: Any, message: str, operands: Any) -> list[tuple[Tensor, Tensor]]:
    """Empty if the table has nothing for this error."""
    name, layer, tensors = func.__name__, getattr(func, "__self__", None), tensors_in(operands)
    if not tensors or _FROM_THE_DRIVER.search(message):
        return []
    tensors += layer.parameters() if isinstance(layer, torch.nn.Module) else ()
    for row in _TABLE:
        applies = (row.operations is None or name in row.operations) and row.complaint.search(message)
        if applies and (swaps := list(row.swaps(name, tensors))):
            return swaps
    return []


def loss_of_meaning(old: Tensor, new: Tensor) -> str | None:
    """What a stand-in loses of its operand, if that is more than rounding. The real repair would lose it too."""
    with torch._C.DisableTorchFunction():
        if new.dim() < old.dim():
            is_one_hot = bool(((old == 0) | (old == 1)).all() and (old.sum(1) == 1).all())
            return None if is_one_hot else "some rows of the labels are not one-hot, so `argmax` would drop classes"
        if new.dtype != torch.float32 or old.dtype not in (torch.float64, torch.int64, torch.int32) or not old.dim():
            return None
        before, after = (one.detach().cpu().double().reshape(len(old), -1)[:_ROWS, :_COLUMNS] for one in (old, new))
        if (before.isfinite() & ~after.isfinite()).any():
            return "some of the numbers are too large for float32; scale them first"
        # Differences in the last few bits of a float64 are only its own rounding.
        gaps = before.sort(0).values.diff(dim=0) > 1e-12 * before.abs().amax(0)
        distinct, kept = gaps.sum(0), (after.sort(0).values.diff(dim=0) > 0).sum(0)
        if ((distinct >= _SEVERAL) & (2 * kept < distinct)).any():
            return "float32 cannot tell most of a column's values apart; subtract their mean first"
    return None


def is_a_guess(func: Any) -> bool:
    """Whether the real repair may put this operation's result on another device."""
    return _EITHER_WAY.fullmatch(func.__name__) is not None


def swapped(operands: Any, swaps: list[tuple[Tensor, Tensor]]) -> Any:
    if type(operands) in (list, tuple):
        return type(operands)(swapped(item, swaps) for item in operands)
    if type(operands) is dict:
        return {key: swapped(item, swaps) for key, item in operands.items()}
    return next((new for old, new in swaps if old is operands), operands)
