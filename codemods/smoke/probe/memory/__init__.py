"""Measure how much of the device's memory the script needs. docs/memory.md gives the method."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from typing import Any

import torch
from torch.optim.optimizer import register_optimizer_step_post_hook, register_optimizer_step_pre_hook
from torch.utils.data.dataloader import _BaseDataLoaderIter

from .. import events
from ..simulator import runtime
from ..simulator.marks import on_device, tensors_in
from ..simulator.patching import Args, Function, Kwargs, wrap
from . import graph
from .meters import Meter, SimulatedMeter

_meter: Meter | None = None
_batch_sizes: set[int | None] = set()  # of the loaders


def _metered(hook: Callable[..., None]) -> Callable[..., None]:
    """A tensor that cannot be measured costs the figure, and never the run."""

    @functools.wraps(hook)
    def call(*args: Any) -> None:
        if _meter is not None:
            try:
                with torch._C.DisableTorchFunction():
                    hook(_meter, *args)
            except Exception as error:
                _stop()
                events.emit("note", f"memory was not measured ({type(error).__name__}: {error})".partition("\n")[0])

    return call


def _stop() -> None:
    global _meter
    _meter = on_device.on_add = None


def install(device: str, limit: int | None) -> None:
    global _meter
    if device == "simulated":
        runtime.set_memory(limit)
    if device == "simulated" and graph.can_be_read():
        _meter = SimulatedMeter(limit, _measure)
        on_device.on_add = _meter.storages.add
    elif device == "cuda":
        _meter = Meter(limit)
    else:
        if limit is not None:
            events.emit("note", "memory cannot be measured with this device and torch, so its limit was not checked")
        return
    register_optimizer_step_pre_hook(_before_step)
    register_optimizer_step_post_hook(_after_step)
    wrap(_BaseDataLoaderIter, "__init__", _note_loader)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_stop)


def _note_loader(original: Function, iterator: Any, loader: Any, *args: Any, **kwargs: Any) -> Any:
    _batch_sizes.add(getattr(loader, "batch_size", None))
    return original(iterator, loader, *args, **kwargs)


@_metered
def _measure(meter: Meter) -> None:
    meter.measure()


@_metered
def before_model(meter: Meter, model: Any, args: Args, kwargs: Kwargs) -> None:
    meter.models.add(model)
    inputs = (tensor for tensor in tensors_in((args, kwargs)) if not tensor.is_nested)
    sizes = next((tensor.shape[:2] for tensor in inputs if tensor.dim()), None) or (meter.batch,)
    # A sequence may come with its time first.
    meter.batch = next((size for size in sizes if size in _batch_sizes), sizes[0])


@_metered
def before_backward(meter: Meter, roots: Any) -> None:
    meter.before_backward(tensors_in(roots))


@_metered
def after_work(meter: Meter) -> None:
    meter.after_work()


@_metered
def _before_step(meter: Meter, optimizer: Any, *_: object) -> None:
    meter.optimizers.add(optimizer)
    meter.is_stepping = True


@_metered
def _after_step(meter: Meter, optimizer: Any, *_: object) -> None:
    meter.is_stepping = False
    meter.after_step(optimizer)


@_metered
def report(meter: Meter) -> None:
    meter.finish()
    if meter.peak:
        events.emit("memory", {**meter.account, "limit": meter.limit})
