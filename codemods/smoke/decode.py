"""From the probe's plain data to the result types."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from .health import EmptyLoad, Health, Labels, Origin, SequenceLayer, TellingColumns, Training, Weight
from .memory import Growth, Memory
from .result import Contents, Failure, Line, Operand, Seen, Span
from .scene import EmptySearch, FailedLoad, FailedLookup, FailedTransform, GraphFault, RunningModule, Scene

Data = Mapping[str, Any]

T = TypeVar("T")

_PARTS: dict[str, Callable[..., object]] = {
    "optimizers": Training,
    "weights": Weight,
    "left_out": Weight,
    "sequence_layers": SequenceLayer,
    "labels": Labels,
    "leaks": TellingColumns,
    "empty_loads": EmptyLoad,
}
_SCENE: dict[str, Callable[..., Any]] = {
    "load": FailedLoad,
    "transform": FailedTransform,
    "lookup": FailedLookup,
    "empty_search": EmptySearch,
}
_path = lru_cache(maxsize=4096)(Path)


def line(data: Sequence[Any]) -> Line:
    return Line(_path(data[0]), data[1])


def span(data: Sequence[Any]) -> Span:
    return Span(_path(data[0]), *data[1:])


def seen(data: Data, batches: Mapping[str, Data]) -> Seen:
    fields = {name: _frozen(value) for name, value in data.items() if name not in ("items", "loader")}
    if contents := data.get("contents"):
        fields["contents"] = Contents(**{**contents, "one_hot_axes": frozenset(contents["one_hot_axes"])})
    fields["settings"] = tuple((name, _frozen(value)) for name, value in (data.get("settings") or {}).items())
    fields["items"] = tuple(seen(item, batches) for item in data.get("items", ()))
    if data.get("loader") in batches:
        fields["batch"] = seen(batches[data["loader"]], {})
    return Seen(**fields)


def failure(data: Data, batches: Mapping[str, Data]) -> Failure:
    return Failure(
        error=data["error"],
        message=data["message"],
        stack=tuple(map(line, data["stack"])),
        span=span(data["span"]) if data.get("span") else None,
        operation=data.get("operation"),
        operands=tuple(_operand(operand, batches) for operand in data.get("operands", ())),
        layer=seen(data["layer"], batches) if data.get("layer") else None,
        library_frames=tuple(data["library_frames"]),
        traceback=data["traceback"],
        was_raised=data.get("was_raised", True),
        scene=_scene(data.get("scene", {})),
    )


def _scene(data: Data) -> Scene:
    fields = {name: _measured(_SCENE[name], data[name]) for name in _SCENE if data.get(name)}
    return Scene(
        modules=tuple(_measured(RunningModule, module) for module in data.get("modules", ())),
        counters=tuple((line(at), name, number) for at, name, number in data.get("counters", ())),
        file=data.get("file", ""),
        missing=_frozen(data.get("missing", [])),
        **fields,
    )


def _operand(data: Data, batches: Mapping[str, Data]) -> Operand:
    held_by = span(data["span"]) if "span" in data else None
    return Operand(data["label"], seen(data["seen"], batches), held_by, line(data["born"]) if "born" in data else None)


def _measured(cls: Callable[..., T], data: Data) -> T:
    """One of the dataclasses of `health.py`, `memory.py` and `scene.py`."""

    def decoded(name: str, value: Any) -> Any:
        if name in ("stack", "made", "stepped", "written", "freed", "shared"):
            return tuple(map(line, value))
        if isinstance(value, dict):
            return seen(value, {})
        if name == "inputs":
            return tuple((label, seen(given, {})) for label, given in value)
        if name in ("used_up", "overwritten"):
            return tuple(tuple(map(line, stack)) for stack in value)
        return tuple(_measured(_PARTS[name], part) for part in value) if name in _PARTS else _frozen(value)

    return cls(**{name: decoded(name, value) for name, value in data.items()})


def health(data: Data) -> Health:
    return _measured(Health, data)


def memory(data: Data) -> Memory:
    growth = tuple(_measured(Growth, part) for part in data.get("growth", ()))
    return Memory(**{**data, "stack": tuple(map(line, data["stack"])), "growth": growth})


def origin(data: Data) -> Origin:
    return _measured(Origin, data)


def graph_fault(data: Data) -> GraphFault:
    return _measured(GraphFault, data)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
