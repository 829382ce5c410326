"""The keys and shapes on both sides of a `load_state_dict` that failed."""

from __future__ import annotations

from collections.abc import Mapping
from types import FrameType
from typing import Any

import torch

from ..events import Data
from ..observe.describe import classify
from .modules import wrapped_in

_MOST_KEYS = 5000


def _sizes(entries: Mapping[Any, Any]) -> list[tuple[str, list[int] | None]]:
    items = list(entries.items())[:_MOST_KEYS]
    return [(str(key), list(entry.shape) if isinstance(entry, torch.Tensor) else None) for key, entry in items]


def _fits_deeper(entries: Mapping[Any, Any], wanted: Mapping[str, Any]) -> bool:
    whole = (entry for entry in entries.values() if isinstance(entry, torch.nn.Module))
    if any(model.state_dict().keys() == wanted.keys() for model in whole):
        return True
    deeper = (entry for inner in entries.values() if isinstance(inner, Mapping) for entry in inner.values())
    return any(isinstance(entry, Mapping) and entry.keys() == wanted.keys() for entry in deeper)


def failed_load(stack: list[FrameType]) -> Data | None:
    for frame in stack:
        if (frame.f_globals.get("__name__"), frame.f_code.co_name) == ("torch.nn.modules.module", "load_state_dict"):
            model, given = frame.f_locals["self"], frame.f_locals["state_dict"]
            entries = given if isinstance(given, Mapping) else {}
            return {
                "wanted": _sizes(model.state_dict()),
                "given": _sizes(entries),
                "nested": [(key, _sizes(inner)) for key, inner in entries.items() if isinstance(inner, Mapping)],
                "fits_deeper": _fits_deeper(entries, model.state_dict()),
                "given_kind": classify(type(given))[0],
                "wrapped": wrapped_in(model),
            }
    return None
