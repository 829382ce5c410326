"""Find the real accelerators, and give a run the device that was chosen for it."""

from __future__ import annotations

import os
from collections.abc import Container, Mapping
from typing import Any

import torch

from . import events, kernels, nvidia, simulator, visibility
from .simulator import context, marks
from .simulator.patching import replace

_simulated: Container[Any] = ()
_device = "cpu"


def list_accelerators() -> None:
    """Call this only in a process that will not fork: CUDA does not survive it."""
    gpus = nvidia.gpus() if torch.version.cuda else []
    if torch.version.hip:
        gpus = [{} for _ in range(torch.cuda.device_count())]
    events.emit("answer", gpus, torch.backends.mps.is_available())


def try_gpu(environment: Mapping[str, str]) -> None:
    """Run a kernel on the one GPU that `environment` leaves visible."""
    os.environ.update(environment)
    try:
        _count_one_gpu(is_there=True)
        free, total = torch.cuda.mem_get_info(0)
        torch.ones(1, device="cuda").add(1).item()
        events.emit("answer", {"name": torch.cuda.get_device_name(0), "free": free, "total": total})
    except RuntimeError as error:
        events.emit("answer", {"problem": str(error).partition("\n")[0]})


def use(device: str, visible: str) -> None:
    """`visible` is the GPU that the driver may see."""
    global _simulated, _device
    _device = device
    visibility.hold(visible, "0" if device == "simulated" else visible)
    if device != "mps":
        torch.backends.mps.is_available = _Never()
    if device == "simulated":
        simulator.install()
        _simulated = marks.on_device
    else:
        _count_one_gpu(is_there=device == "cuda")
    if device == "cuda":
        kernels.make_repeatable()


def _count_one_gpu(*, is_there: bool) -> None:
    """torch would count the entries of the script's `CUDA_VISIBLE_DEVICES`, or remember an earlier count."""
    replace(torch.cuda, {"device_count": lambda: int(is_there and not visibility.is_hidden())})


def is_in_use() -> bool:
    """Whether this process has put a tensor on the run's accelerator."""
    if _device == "simulated":
        return context.process.initialized
    if _device == "cuda":
        return bool(torch.cuda.is_initialized() and torch.cuda.max_memory_allocated())
    return _device == "mps" and bool(torch.mps.current_allocated_memory())


class _Never:
    """Stands for a cached function, which torch also calls through `__wrapped__`."""

    __name__ = "is_available"

    def __call__(self) -> bool:
        return False

    __wrapped__ = __call__


def device_of(tensor: Any) -> str:
    """The type of a tensor's device. Unlike `.device`, this is right inside hooks and backward passes too."""
    with torch._C.DisableTorchFunction():
        return "cuda" if _simulated and tensor in _simulated else str(tensor.device.type)
