"""Sums of masks that were written for the days when comparisons gave bytes."""

from __future__ import annotations

from codemods.rules import Call, Kind, Value, readers, same_object


def is_bool_tensor(value: Value) -> bool:
    return value.kind is Kind.TENSOR and value.dtype == "bool"


def comparison_with_two(total: Call) -> Call | None:
    """What asks a sum of two bool tensors for 2, which it never is."""
    if total.op != "add" or not all(map(is_bool_tensor, total.operands)):
        return None
    tests = (use for use in readers(same_object.downstream(total.result)) if use.op in ("eq", "ne", "ge"))
    return next((use for use in tests if any(side.integer == 2 for side in use.operands)), None)
