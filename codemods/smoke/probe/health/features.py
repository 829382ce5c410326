"""Columns of a model's input that give its target away, in every row that was trained on."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any

import torch

from .. import frames
from ..events import Data
from ..observe.contents import can_be_read

_MOST_ROWS, _MOST_COLUMNS, _MOST_CLASSES = 1024, 256, 20
# A column that is right 95 times in 100 is right in this many rows once in 2,000 tables.
_FEWEST_ROWS, _FEWEST_OUTSIDE_ONE_VALUE = 150, 20
_ROUNDING = 1e-4

Row = tuple[float, ...]

_inputs: list[Any] = []  # the data that a model was last given with gradients on
_tables: dict[tuple[frames.Line, ...], dict[Row, float]] = {}
_rows_left = _MOST_ROWS


def note_model(args: Any) -> None:
    if _rows_left > 0 and args and isinstance(args[0], torch.Tensor):
        with torch._C.DisableTorchFunction():
            if torch.is_grad_enabled() and not args[0].requires_grad:
                _inputs[:] = args[:1]


def take_input() -> Any:
    return _inputs.pop() if _inputs else None


def note_rows(given: Any, targets: list[float]) -> None:
    global _rows_left
    if len(given) == len(targets) and given[0].numel() <= _MOST_COLUMNS and can_be_read(given):
        rows = map(tuple, given[:_rows_left].flatten(1).tolist())
        _tables.setdefault(tuple(frames.users_lines()), {}).update(zip(rows, targets))
        _rows_left -= len(targets)


def _follows_the_class(column: Row, targets: list[float]) -> bool:
    by_class: dict[float, float] = {}
    return all(by_class.setdefault(target, x) == x for x, target in zip(column, targets)) and len(set(column)) > 1


def _is_in_other_units(column: Row, targets: list[float]) -> bool:
    low, high = targets.index(min(targets)), targets.index(max(targets))
    spread = column[high] - column[low]
    slope = spread / (targets[high] - targets[low])
    errors = (x - column[low] - slope * (target - targets[low]) for x, target in zip(column, targets))
    return all(abs(error) < _ROUNDING * abs(spread) for error in errors)


def _telling_columns(table: dict[Row, float]) -> list[int]:
    targets = list(table.values())
    counts = Counter(targets)
    if len(table) < _FEWEST_ROWS or len(table) - max(counts.values()) < _FEWEST_OUTSIDE_ONE_VALUE:
        return []
    if len(counts) > _MOST_CLASSES:
        return [at for at, column in enumerate(zip(*table)) if _is_in_other_units(column, targets)]
    found = [at for at, column in enumerate(zip(*table)) if _follows_the_class(column, targets)]
    return found if len({tuple(row[at] for at in found) for row in table}) == len(counts) else []


def summary() -> list[Data]:
    return [
        {
            "stack": stack,
            "columns": columns,
            "rows": len(table),
            "width": len(next(iter(table))),
            "is_rescaled": len(set(table.values())) > _MOST_CLASSES
            and not all(math.isclose(row[columns[0]], target, rel_tol=_ROUNDING) for row, target in table.items()),
        }
        for stack, table in _tables.items()
        if (columns := _telling_columns(table))
    ]
