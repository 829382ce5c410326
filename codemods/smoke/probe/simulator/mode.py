"""The mode that sees every torch call, and keeps it active in every thread."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Iterator
from typing import Any

import torch
from torch.overrides import TorchFunctionMode, _get_current_function_mode_stack
from torch.utils._device import DeviceContext, _device_constructors

from .. import mending
from . import operators
from .patching import Args, Function, Handler, Kwargs, wrap

# By the function's name; "get:x" and "set:x" stand for the attribute x of a tensor.
HANDLERS: dict[str, Handler] = {}
_CHECKED_MODULES = ("torch", "torch._tensor", "torch.functional", "torch.nn.functional", "torch.nn.init")
_ACCESSORS = {"__get__": "get:", "__set__": "set:", "__delete__": "delete:"}
_resolved: dict[Any, Handler | None] = {}


def _resolve(func: Any) -> Handler | None:
    """How to run `func`; None if the device makes no difference to it."""
    name = getattr(func, "__name__", "")
    if name in _ACCESSORS:
        descriptor = getattr(func.__self__, "fget", func.__self__)
        return HANDLERS.get(_ACCESSORS[name] + descriptor.__name__)
    module = getattr(func, "__module__", None) or "torch"
    if module in _CHECKED_MODULES or module.startswith(("torch._C", "torch.autograd")):
        if name in operators.METADATA:
            return None
        if name.startswith("_foreach_"):
            return HANDLERS["_foreach_"]
        return HANDLERS.get(name) or functools.partial(operators.run, name)
    # Other libraries' functions and custom operators have rules of their own, so they may mix devices.
    return functools.partial(operators.run, f"_{name}")


def dispatch(func: Function, args: Args, kwargs: Kwargs) -> Any:
    try:
        handler = _resolved[func]
    except KeyError:
        handler = _resolved[func] = _resolve(func)
    return func(*args, **kwargs) if handler is None else handler(func, args, kwargs)


def _has_default_device(func: Function) -> bool:
    defaults = [mode.device.type for mode in _get_current_function_mode_stack() if isinstance(mode, DeviceContext)]
    return defaults[-1:] == ["cuda"] and func in _device_constructors()


class SimulatedDevice(TorchFunctionMode):  # type: ignore[misc]
    def __torch_function__(self, func: Function, types: Any, args: Args = (), kwargs: Kwargs | None = None) -> Any:
        try:
            if kwargs and "generator" in kwargs and kwargs.get("device") is None and _has_default_device(func):
                return func(*args, **kwargs)  # The generator is checked once the mode below has named the device.
            return dispatch(func, args, kwargs or {})
        except Exception as error:
            if (rescued := mending.rescue(self, error, func, args, kwargs)) is None:
                raise
            return rescued[0]


_MODE = SimulatedDevice()


def _set_active(active: bool) -> bool:
    """Put the mode at the bottom of this thread's stack, or take it off. Returns whether it was there."""
    stack = [torch._C._pop_torch_function_stack() for _ in range(torch._C._len_torch_function_stack())][::-1]
    others = [mode for mode in stack if mode is not _MODE]
    if active:
        # torch insists that a default device stays at the very bottom.
        others.insert(1 if others and isinstance(others[0], DeviceContext) else 0, _MODE)
    for mode in stack if active and _MODE in stack else others:
        torch._C._push_on_torch_function_stack(mode)
    return _MODE in stack


@contextlib.contextmanager
def switched(*, on: bool) -> Iterator[None]:
    """Run a block with the mode on or off. torch switches it off for the length of each call that it handles."""
    before = _set_active(on)
    try:
        yield
    finally:
        _set_active(before)


def _bootstrap_thread(original: Function, thread: threading.Thread) -> None:
    with switched(on=True):
        original(thread)


def _apply_default_device(
    original: Function, default: Any, func: Function, types: Any, args: Args = (), kwargs: Kwargs | None = None
) -> Any:
    # The default device is a mode too, and may lie below this one, where "cuda" would reach the real torch.
    kwargs = kwargs or {}
    if default.device.type == "cuda" and kwargs.get("device") is None and func in _device_constructors():
        kwargs = {**kwargs, "device": default.device}
        return func(*args, **kwargs) if is_active() else dispatch(func, args, kwargs)
    return original(default, func, types, args, kwargs)


def is_active() -> bool:
    return _MODE in _get_current_function_mode_stack()


def install() -> None:
    wrap(threading.Thread, "_bootstrap_inner", _bootstrap_thread)
    wrap(DeviceContext, "__torch_function__", _apply_default_device)
    _set_active(True)
