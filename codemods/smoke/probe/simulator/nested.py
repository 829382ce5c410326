"""Strided nested tensors, which torch builds out of the mode's sight."""

from __future__ import annotations

from typing import Any

import torch

from . import context
from .marks import on_device, tensors_in
from .patching import Function, wrap


def _build(original: Function, tensor_list: Any, **options: Any) -> Any:
    if options.get("layout") not in (None, torch.strided):
        return original(tensor_list, **options)
    device = options.get("device")
    is_there = device is None and any(part in on_device for part in tensors_in(tensor_list)[:1])
    if is_there or context.names_cuda(device):
        return on_device.add(original(tensor_list, **{**options, "device": context.HOST}))
    return original(tensor_list, **options)


def install() -> None:
    wrap(torch.nested, "nested_tensor", _build)
