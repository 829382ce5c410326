"""Count what the script does with its models: forward passes, backward passes and optimizer steps."""

from __future__ import annotations

import contextlib
import functools
import os
import threading
import time
from typing import Any

import torch
from torch.nn.modules.module import register_module_parameter_registration_hook
from torch.optim.optimizer import register_optimizer_step_post_hook
from torch.overrides import TorchFunctionMode

from .. import devices, events, memory, mending, non_finite, record
from ..guards.journal import MODEL_HAS_RUN, Journal
from ..health import checkpoints, features, labels, layers, optimizers, sequences
from ..observe import recorder
from ..observe.contents import can_be_read
from ..observe.describe import first_weight
from ..simulator.patching import wrap

_PRODUCTS = frozenset(
    {"mm", "bmm", "mv", "addmm", "matmul", "__matmul__", "einsum", "linear", "conv1d", "conv2d", "conv3d"}
)
_MANY_PRODUCTS = 10


class _Thread(threading.local):
    in_forward = False
    in_backward = False


thread = _Thread()
forwards = backwards = optimizer_steps = products = parameters_made = optimizers_made = 0

_first_loss: float | None = None
_last_loss: float | None = None
_stepped_loss: float | None = None  # A backward pass after the last step, as for saliency, is no training.
_reported_at = 0.0
_used_device = False
_guards: Journal | None = None


class Witness(TorchFunctionMode):  # type: ignore[misc]
    """Passes every call on. Its frame in a traceback holds the operation that failed, and the operands."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        global products
        if not parameters_made and getattr(func, "__name__", None) in _PRODUCTS:
            products += 1
        try:
            return func(*args, **kwargs) if kwargs else func(*args)
        except Exception as error:
            if (rescued := mending.rescue(self, error, func, args, kwargs)) is None:
                raise
            return rescued[0]


_witness = Witness()


def _dismiss_witness(*_: object) -> None:
    """Once there is a module, no products need counting, and the simulator's own frame holds the operands."""
    if torch._C._len_torch_function_stack() == 2 and torch._C._get_function_stack_at(1) is _witness:
        torch._C._pop_torch_function_stack()


def work() -> int:
    return forwards + backwards + optimizer_steps


def report() -> None:
    global _reported_at, _used_device
    with contextlib.suppress(RuntimeError):  # The GPU's context may be lost.
        _used_device = _used_device or devices.is_in_use()
    _reported_at = time.monotonic()
    record.flush()
    last_loss = _last_loss if _stepped_loss is None else _stepped_loss
    counts = {"steps": optimizer_steps or backwards, "first_loss": _first_loss, "last_loss": last_loss}
    # A network that is written by hand has no modules, and may not use autograd either.
    has_worked = work() > 0 or (products >= _MANY_PRODUCTS and not parameters_made)
    events.emit("activity", os.getpid(), {**counts, "non_finite_losses": non_finite.count}, has_worked, _used_device)
    events.emit("worked", os.getpid(), work())


def _after_work() -> None:
    recorder.wake()
    memory.after_work()
    if work() == 1 and _guards is not None:
        _guards.add(MODEL_HAS_RUN, True)
    if work() < 10 or time.monotonic() - _reported_at > 0.1:
        report()


def install(guards: Journal, *, simulated: bool) -> None:
    global _guards
    _guards = guards
    _count_forwards()
    torch.autograd.backward = _counted(torch.autograd.backward, is_loss=True)
    torch.autograd.grad = _counted(torch.autograd.grad, is_loss=False)
    _unscale_losses()
    register_optimizer_step_post_hook(_count_step)
    wrap(torch.optim.Optimizer, "add_param_group", _count_optimizer)
    register_module_parameter_registration_hook(_count_parameter)
    _witness.__enter__()
    if simulated:
        register_module_parameter_registration_hook(_dismiss_witness)


def _count_forwards() -> None:
    plain_call, recurrent = torch.nn.Module.__call__, torch.nn.RNNBase

    def recurrent_call(layer: Any, /, *args: Any, **kwargs: Any) -> Any:
        """It checks its input's dtype in Python, where no mode sees the error."""
        try:
            return plain_call(layer, *args, **kwargs)
        except ValueError as error:
            if (rescued := mending.rescue(contextlib.nullcontext(), error, layer.forward, args, kwargs)) is None:
                raise
            return rescued[0]

    @functools.wraps(plain_call)
    def counted_call(module: Any, /, *args: Any, **kwargs: Any) -> Any:
        global forwards
        call = recurrent_call if isinstance(module, recurrent) else plain_call
        if isinstance(module, sequences.LAYERS):
            sequences.note_layer(module, args, kwargs)
        # A module without weights is a loss, an activation or a transform of data.
        if thread.in_forward or first_weight(module) is None:
            return call(module, *args, **kwargs)
        checkpoints.before_a_model_runs()
        memory.before_model(module, args, kwargs)
        thread.in_forward = True
        try:
            result = call(module, *args, **kwargs)
        finally:
            thread.in_forward = False
        forwards += 1
        layers.note_call(module)
        features.note_model(args)
        sequences.note_model(args, kwargs, result)
        record.note_output(module, result)
        _after_work()
        return result

    torch.nn.Module.__call__ = counted_call


def _counted(differentiate: Any, *, is_loss: bool) -> Any:
    @functools.wraps(differentiate)
    def counted(*args: Any, **kwargs: Any) -> Any:
        global backwards
        if thread.in_backward:
            return differentiate(*args, **kwargs)
        if is_loss and args:
            labels.note(args[0])
            optimizers.before_backward()
            memory.before_backward(args[0])
        thread.in_backward = True
        try:
            result = differentiate(*args, **kwargs)
        finally:
            thread.in_backward = False
        backwards += 1
        if is_loss and args:
            optimizers.after_backward(_note_loss(args[0]))
        _after_work()
        return result

    return counted


_unscaled: dict[int, Any] = {}


def _unscale_losses() -> None:
    """Remember the loss that a gradient scaler multiplied, since that is the one to report."""
    scaler = getattr(torch.amp, "GradScaler", None) or torch.cuda.amp.GradScaler
    scaler = next(base for base in reversed(scaler.__mro__) if "scale" in vars(base))
    scale = scaler.scale

    @functools.wraps(scale)
    def scale_and_remember(self: Any, outputs: Any) -> Any:
        scaled = scale(self, outputs)
        _unscaled.clear()
        _unscaled[id(scaled)] = _number(outputs)
        return scaled

    scaler.scale = scale_and_remember


def _number(loss: Any) -> float | None:
    with contextlib.suppress(Exception), torch._C.DisableTorchFunction():
        tensor = loss[0] if isinstance(loss, (tuple, list)) else loss
        return float(tensor.item()) if can_be_read(tensor) else None
    return None


def _note_loss(loss: Any) -> float | None:
    global _first_loss, _last_loss
    value = _unscaled.pop(id(loss)) if id(loss) in _unscaled else _number(loss)
    if value is not None:
        _first_loss = value if _first_loss is None else _first_loss
        _last_loss = value
        non_finite.note_loss(value)
        record.note_loss(value)
    return value


def _count_step(optimizer: Any, *_: object) -> None:
    global optimizer_steps, _stepped_loss
    optimizer_steps, _stepped_loss = optimizer_steps + 1, _last_loss
    optimizers.after_step(optimizer)
    record.note_step(optimizer)
    _after_work()


def _count_optimizer(add_param_group: Any, /, *args: Any, **kwargs: Any) -> Any:
    global optimizers_made
    optimizers_made += 1
    return add_param_group(*args, **kwargs)


def _count_parameter(*_: object) -> None:
    global parameters_made
    parameters_made += 1
