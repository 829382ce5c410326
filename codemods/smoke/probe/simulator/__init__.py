"""A simulated CUDA device: real CPU tensors that carry a mark, under a ``TorchFunctionMode``."""

from __future__ import annotations

import importlib

from .. import parts
from .errors import Unsupported, is_limit

__all__ = ["Unsupported", "install", "is_limit"]

# The function that installs each part, what it simulates, and the names whose use shows that a script needs it.
_PARTS: list[tuple[str, str, str | None]] = [
    ("runtime.install", "the CUDA runtime", None),
    ("runtime.install_streams", "work on streams", "Stream Event CUDAGraph record_stream"),
    ("runtime.install_profilers", "profiling", "profiler nvtx"),
    ("runtime.install_backends", "cuDNN", "cudnn sdp_kernel sdpa_kernel rnn RNN LSTM GRU"),
    ("generators.install", "the device's random state", "Generator get_rng_state set_rng_state fork_rng"),
    ("legacy.install", "the type `torch.cuda.FloatTensor`", "FloatTensor LongTensor set_default_tensor_type"),
    ("serialization.install", "the device of a saved tensor", "load serialization reductions"),
    ("indexing.install", "indexing", None),
    ("gradients.install_engine", "code that a backward pass calls", "Function checkpoint register_hook"),
    ("gradients.install_functions", "the gradient of a custom autograd function", "Function"),
    ("gradients.install_module_hooks", "the old backward hook of a module", "register_backward_hook"),
    ("gradients.install_checkpoints", "gradient checkpointing", "checkpoint checkpoint_sequential save_on_cpu"),
    ("optimizers.install", "grouping by device in optimizers", "foreach fused _foreach_utils"),
    ("parallel.install", "parallel training", "DataParallel DistributedDataParallel distributed"),
    ("compilers.install", "TorchScript", "jit export"),
    ("autocast.install", "autocast", "autocast amp"),
    ("attention.install", "a causal attention bias", "causal_lower_right causal_upper_left CausalBias"),
    ("nested.install", "a nested tensor", "nested_tensor"),
    ("mode.install", "the device", None),
]
_installed = False


def install() -> None:
    """Give this process one simulated CUDA device, for the rest of its life. Call it again in a forked run."""
    global _installed
    # Imported here so that `Unsupported` can be named without loading torch.
    from . import attributes, context, gradients, indexing, mode, optimizers, recurrent, transfers

    context.start_afresh()
    if _installed:
        return
    _installed = True
    for module in (attributes, transfers, indexing, recurrent, gradients, optimizers):
        mode.HANDLERS.update(module.HANDLERS)
    for installer, what, signs in _PARTS:
        with parts.optional(f"{what} is not simulated", None if signs is None else signs.split()):
            name, function = installer.split(".")
            getattr(importlib.import_module(f".{name}", __package__), function)()
