"""What a library's call may do to the objects that it is given, where the analysis has no model of it."""

from __future__ import annotations

import re
from enum import Flag, auto
from functools import lru_cache
from typing import Final

from . import ops


class Aspect(Flag):
    """What code may change about an object."""

    DEVICE = auto()  # where its tensors are, or their dtype
    MODE = auto()  # training or eval mode
    GRADIENTS = auto()  # it may clear or set them
    WEIGHTS = auto()  # it may load, reset, replace or freeze them
    GRAPH = auto()  # it may detach what the object holds
    AUTOGRAD = auto()  # it may differentiate through it, or switch gradients on or off
    CONTENTS = auto()  # its attributes, items or numbers


NOTHING: Final = Aspect(0)
ANYTHING: Final = ~NOTHING
TRAINING_ASPECTS: Final = Aspect.MODE | Aspect.GRADIENTS | Aspect.AUTOGRAD
HUBS_WITHOUT_GRADIENTS: Final = ("ultralytics/",)
"""Owners on torch.hub whose models switch to inference mode by themselves."""
PIPELINES_WITHOUT_GRADIENTS: Final = re.compile(r"diffusers\.\w*Pipeline\w*\.from_")
_PLACES = Aspect.DEVICE | Aspect.WEIGHTS

_ONLY_READ = """
    builtins operator math os logging json time typing copy itertools functools collections warnings pprint pathlib
    shutil glob re datetime csv gc pickle dill cloudpickle joblib yaml h5py safetensors
    torch torchvision numpy pandas sklearn scipy matplotlib seaborn PIL cv2 tqdm rich loguru
    wandb mlflow tensorboardX comet_ml neptune clearml aim swanlab torchsummary torchinfo
    Tensor ndarray DataFrame Series str list dict iterator Optimizer Scheduler DataLoader.__next__
"""
_COLLECTIVES = """
    all_reduce all_gather all_gather_object all_gather_into_tensor broadcast broadcast_object_list reduce gather barrier
    get_rank get_world_size is_initialized is_available init_process_group destroy_process_group new_group send recv
"""
# By the longest dotted prefix of a call's name. A library that is not here may do anything.
_BY_PREFIX = {
    **dict.fromkeys(_ONLY_READ.split(), NOTHING),
    **dict.fromkeys((f"torch.distributed.{name}" for name in _COLLECTIVES.split()), NOTHING),
    **dict.fromkeys(("torch.distributed", "torch.nn.parallel", "torch.ao", "torch.quantization"), _PLACES),
    **dict.fromkeys(("torch.utils.swap_tensors", "torch.optim.swa_utils.update_bn"), _PLACES),
    **dict.fromkeys(("torch.nn.init", "torch.nn.utils.prune", "torch.nn.utils.vector_to_parameters"), Aspect.WEIGHTS),
    **dict.fromkeys(("Module", "accelerate"), Aspect.DEVICE),
}
# Methods that mean the same on any optimizer, scaler or loss.
_TRAINING_METHODS = ("step", "backward", "unscale_", "scale", "zero_grad")
_LEAVE_WEIGHTS = ("save", "log", "add_", "watch", "clip_grad", "unwrap", "accumulate", "step", "unscale")

NAMED_BY_WORD = {
    **dict.fromkeys((*ops.MOVES, *ops.CASTS, "to_empty", "_apply"), Aspect.DEVICE),
    **dict.fromkeys(("train", "eval"), Aspect.MODE),
    **dict.fromkeys(("zero_grad", "grad"), Aspect.GRADIENTS),
    **dict.fromkeys(("load_state_dict", "reset_parameters", "requires_grad_", "apply"), Aspect.WEIGHTS),
    **dict.fromkeys(ops.DETACHES, Aspect.GRAPH),
    **dict.fromkeys(("backward", "autograd", "requires_grad", "enable_grad", "set_grad_enabled"), Aspect.AUTOGRAD),
}
"""What code may change if it has one of these attributes in it."""


@lru_cache(maxsize=4096)
def effects_of_library_call(name: str) -> Aspect:
    """`name` is a `Call.name`."""
    prefixes = (name.rsplit(".", count)[0] for count in range(name.count(".") + 1))
    if (known := next((_BY_PREFIX[prefix] for prefix in prefixes if prefix in _BY_PREFIX), None)) is not None:
        return known
    op = name.rpartition(".")[2]
    if name.startswith("transformers.get_"):
        return NOTHING
    effects = Aspect.DEVICE | Aspect.CONTENTS if op in _TRAINING_METHODS else ANYTHING
    return effects & ~Aspect.WEIGHTS if op.startswith(_LEAVE_WEIGHTS) else effects
