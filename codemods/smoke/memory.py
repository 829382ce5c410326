"""What a run measured of the device's memory. Sizes are in bytes."""

from __future__ import annotations

from dataclasses import dataclass

from .health import Stack


@dataclass(frozen=True)
class Growth:
    """The tensors that one line makes took more room after every step."""

    stack: Stack
    size: int  # in each step


@dataclass(frozen=True)
class Memory:
    peak: int
    weights: int
    gradients: int
    optimizer_state: int  # with the temporaries of a step
    activations: int  # and all else
    stack: Stack  # at the peak
    workspaces: int = 0  # cuBLAS's, on a real GPU
    limit: int | None = None
    batch: int | None = None  # of the work that is furthest from fitting
    largest_batch: int | None = None  # with which that work would fit
    growth: tuple[Growth, ...] = ()


def show_bytes(size: float) -> str:
    units = ((name, 1024**power) for power, name in ((4, "TB"), (3, "GB"), (2, "MB"), (1, "KB")))
    name, unit = next(((name, unit) for name, unit in units if size >= unit), ("B", 1))
    return f"{size / unit:.{4 if size >= 999.5 * unit else 3}g} {name}"
