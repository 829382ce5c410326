"""Run an ordinary operation: check its operands as CUDA would, compute on the CPU, and mark the results."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from . import autocast, context, fallbacks, generators
from .errors import Unsupported
from .marks import address, mark_results, on_device, pinned, tensors_in, type_name
from .patching import Args, Function, Kwargs, names

METADATA = names("""
    size dim ndimension numel nelement stride storage_offset element_size is_contiguous is_floating_point is_complex
    __len__ __hash__ __reduce_ex__ __setstate__ __dir__ data_ptr untyped_storage storage _typed_storage
    requires_grad_ retain_grad register_post_accumulate_grad_hook _is_view is_same_size is_set_to result_type set_
    _has_compatible_shallow_copy_type _set_grad_enabled
""")
# Without a `device` argument these build on the CPU, even from sizes or values that are on the device.
_FACTORIES = names("""
    zeros ones empty full rand randn randint randperm arange range linspace logspace eye empty_strided
    tril_indices triu_indices scalar_tensor
""")
# These take operands from either side, and their result is where the first one is.
_FOLLOW_FIRST = names("""
    copy_ module_load expand_as view_as reshape_as resize_as_ resize_as new new_tensor new_zeros new_ones new_empty
    new_full tensor_split split split_with_sizes ctc_loss bernoulli_ pad_sequence interpolate pad
    slice_scatter select_scatter diagonal_scatter as_strided_scatter
""")
_MAY_MIX = names("broadcast_tensors atleast_1d atleast_2d atleast_3d segment_reduce")
_ARITHMETIC = "add sub mul div truediv floordiv mod pow and or xor eq ne lt le gt ge"
_ELEMENTWISE = frozenset(
    spelling.format(name) for name in _ARITHMETIC.split() for spelling in ("{}", "{}_", "__{}__", "__r{}__", "__i{}__")
) | names("maximum minimum true_divide floor_divide remainder logical_and logical_or mse_loss l1_loss")
_JOINS = names("cat concat concatenate stack hstack vstack")
# In any other function, a tensor that holds one integer may be standing in for a Python number.
_TAKE_NO_SIZES = _ELEMENTWISE | _JOINS | names("embedding cross_entropy nll_loss")
_NUMBER_KEYWORDS = names("alpha dim ignore_index label_smoothing padding_idx")
_CONVOLUTIONS = names("conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d")
_PRODUCTS = names("matmul __matmul__ mm bmm mv dot addmm baddbmm addmv linear")


def run(name: str, func: Function, args: Args, kwargs: Kwargs) -> Any:
    if name in _FACTORIES or (kwargs and kwargs.get("device") is not None):
        return build(func, args, kwargs)
    operands = tensors_in(args[:1] if name == "__deepcopy__" else args)  # Its memo holds all earlier copies.
    if kwargs:
        operands += tensors_in([value for key, value in kwargs.items() if key not in _NUMBER_KEYWORDS])
    marked = on_device.references
    hosts = [operand for operand in operands if address(operand) not in marked]
    if len(hosts) == len(operands) or (hosts and not _runs_on_device(name, operands, hosts, kwargs)):
        return _run_on_host(func, args, kwargs)

    check_context()
    if kwargs:
        generators.check(kwargs, "cuda")
    if name in _PRODUCTS:
        _refuse_integer_product(name, operands)
    return mark_results(compute(name, func, args, kwargs), hosts)


def check_context() -> None:
    if context.process.forked_after_initializing:
        raise RuntimeError("CUDA error: initialization error")


def compute(name: str, func: Function, args: Args, kwargs: Kwargs) -> Any:
    try:
        return autocast.call(name, func, args, kwargs)
    except RuntimeError as error:
        has_no_kernel = str(error).startswith("Could not run") and "CPU' backend" in str(error)
        if name in fallbacks.KERNELS and (has_no_kernel or "not implemented for" in str(error)):
            return fallbacks.KERNELS[name](*args, **kwargs)
        if has_no_kernel:
            raise Unsupported(f"{name.lstrip('_')} has no CPU kernel to simulate it with") from error
        raise


def build(func: Function, args: Args, kwargs: Kwargs) -> Any:
    """Run a function that makes a new tensor on the device that its ``device`` argument names."""
    if not context.names_cuda(kwargs.get("device")):
        out = kwargs.get("out")
        return func(*args, **kwargs) if out is not None and out in on_device else _run_on_host(func, args, kwargs)
    context.initialize()
    generators.check(kwargs, "cuda")
    if kwargs.get("pin_memory"):
        raise RuntimeError("Only dense CPU tensors can be pinned")
    return mark_results(func(*args, **{**kwargs, "device": context.HOST}), [])


def _run_on_host(func: Function, args: Args, kwargs: Kwargs) -> Any:
    if kwargs:
        generators.check(kwargs, "cpu")
        if kwargs.get("pin_memory"):
            return pinned.add(func(*args, **{**kwargs, "pin_memory": False}))
    return func(*args, **kwargs)


def _runs_on_device(name: str, operands: list[Tensor], hosts: list[Tensor], kwargs: Kwargs) -> bool:
    """Where an operation with operands on both sides runs. Raises if CUDA would."""
    if name in _FOLLOW_FIRST:
        return operands[0] in on_device
    is_private = name.startswith("_") and not name.endswith("__") and name != "_sparse_mm"
    # Autograd makes gradients out of the mode's sight, so in a backward pass a missing mark proves nothing.
    if is_private or name in _MAY_MIX or context.thread.backward_from_device is not None:
        return True
    hosts = [host for host in hosts if host.is_cpu]
    if name not in _TAKE_NO_SIZES:
        devices = [operand for operand in operands if operand in on_device]
        if operands[0] not in on_device and all(map(_may_be_number, devices)):
            return all(host.dim() == 0 for host in hosts) and not _writes_in_place(name)
        hosts = [host for host in hosts if not _may_be_number(host)]
    elif name in _ELEMENTWISE:
        written = operands[0] if _writes_in_place(name) else kwargs.get("out")
        hosts = [host for host in hosts if host.dim() or host is written]
    if not hosts:
        return True
    if name in _CONVOLUTIONS and (operands[0] in on_device) != (operands[1] in on_device):
        raise _convolution_error(operands[0], operands[1])
    raise context.two_devices()


def _writes_in_place(name: str) -> bool:
    return name.startswith("__i") or (name.endswith("_") and not name.endswith("__"))


def _may_be_number(tensor: Tensor) -> bool:
    return bool(tensor.dim() == 0 or (tensor.numel() == 1 and not tensor.is_floating_point()))


def _convolution_error(batch: Tensor, weight: Tensor) -> RuntimeError:
    message = f"Input type ({type_name(batch)}) and weight type ({type_name(weight)}) should be the same"
    if batch not in on_device:
        message += " or input should be a MKLDNN tensor and weight is a dense tensor"
    return RuntimeError(message)


def _refuse_integer_product(name: str, operands: list[Tensor]) -> None:
    first = operands[0]
    if first.is_floating_point() or first.is_complex() or len(operands) < 2:
        return
    if any(operand.dtype != first.dtype or not operand.numel() for operand in operands):
        return
    left, right = (operand.dim() for operand in operands[-2:])
    if name == "linear" or right == 2:
        kernel = "addmm_cuda"
    else:
        kernel = "baddbmm_cuda" if right > 2 else "addmv_impl_cuda" if left > 1 else "dot"
    scalar = first.type().rpartition(".")[2].removesuffix("Tensor")
    error = NotImplementedError if torch.__version__ >= "2.8" else RuntimeError
    raise error(f"\"{kernel}\" not implemented for '{scalar}'")
