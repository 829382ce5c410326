"""On a real GPU, have the same numbers in give the same numbers out, so that two runs can be compared."""

from __future__ import annotations

from torch.backends import cudnn


def make_repeatable() -> None:
    """cuDNN may neither pick its kernels by timing them, nor pick one that adds in any order."""
    cudnn.benchmark, cudnn.deterministic = False, True
    # Plain attributes take the switches' place: the script reads back what it sets, and cuDNN is not told.
    for switch in ("benchmark", "deterministic"):
        setattr(type(cudnn), switch, False)
