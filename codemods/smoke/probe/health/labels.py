"""The targets of each batch that is trained on, read from the graph of its loss."""

from __future__ import annotations

import contextlib
from typing import Any

import torch

from .. import frames
from ..events import Data
from ..observe.contents import can_be_read
from . import features, streams

_MOST_BATCHES, _MOST_NODES = 200, 12
_CLASS_LOSSES = ("NllLossBackward", "BinaryCrossEntropy")
_REGRESSION_LOSSES = ("MseLossBackward", "SmoothL1LossBackward", "HuberLossBackward")

_ranges: dict[tuple[frames.Line, ...], list[list[float]]] = {}
_batches = 0


def _targets_behind(loss: Any, losses: tuple[str, ...]) -> list[float]:
    """Empty unless there is one for each row."""
    nodes = [loss.grad_fn]
    for node in nodes:
        if type(node).__name__.startswith(losses):
            targets = node._saved_target
            return targets.flatten().tolist() if targets.numel() == len(targets) and can_be_read(targets) else []
        if len(nodes) < _MOST_NODES:
            nodes += [earlier for earlier, _ in node.next_functions if earlier is not None]
    return []


def note(loss: Any) -> None:
    """Before its backward pass, which frees what the graph has saved."""
    global _batches
    _batches += 1
    given = features.take_input()
    if _batches > _MOST_BATCHES:
        return
    with contextlib.suppress(Exception), torch._C.DisableTorchFunction():
        first = loss[0] if isinstance(loss, (tuple, list)) else loss
        if row := _targets_behind(first, _CLASS_LOSSES):
            _ranges.setdefault(tuple(frames.users_lines()), []).append([len(row), min(row), max(row), streams.begun])
        if given is not None:
            features.note_rows(given, row or _targets_behind(first, _REGRESSION_LOSSES))


def summary() -> list[Data]:
    return [{"stack": stack, "batches": batches} for stack, batches in _ranges.items()]
