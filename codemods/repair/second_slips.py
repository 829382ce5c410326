"""A crash may be the only sign of another slip. Repairing it alone would let the script train on the wrong thing."""

from __future__ import annotations

from dataclasses import replace

from ..facts.library.dtypes import FLOATS
from ..facts.model.trace import Call
from ..facts.model.values import ARRAYS, Value
from ..facts.operations import CLASS_INDEX_LOSSES, loss_calls
from ..facts.program import Program
from ..facts.queries.lost_steps import lost_step, unread_neighbour
from ..facts.queries.phrases import line_of
from ..rulebook.declaration import Finding
from .other_settings import edited_values


def allowing_for_slips(program: Program, finding: Finding) -> Finding:
    fix, crash = finding.fix, finding.crash
    if fix is None or not isinstance(crash, Call):
        return finding
    edited = [value for value in edited_values(program, finding, fix) if value.kind in ARRAYS]
    lost = lost_step(program, edited, crash) if edited else None
    if lost is None and (neighbour := unread_neighbour(program, _refused_floats(program, crash))):
        why = f"nothing reads {neighbour} ({line_of(neighbour, finding.at)}), so the two may be swapped"
        return replace(finding, message=f"{finding.message}; {why}", fix=replace(fix, is_safe=False))
    if lost is None or lost in edited:
        return finding
    message = f"{finding.message}; nothing reads {lost} ({line_of(lost, finding.at)}), which may be what was meant here"
    lacks_the_fault = any(_differ(lost, value) for value in edited)
    return replace(finding, message=message, fix=None if lacks_the_fault else replace(fix, is_safe=False))


def _refused_floats(program: Program, crash: Call) -> list[Value]:
    losses = (loss for loss in loss_calls(program, CLASS_INDEX_LOSSES) if loss.call is crash)
    return [loss.target for loss in losses if loss.target.dtype in FLOATS]


def _differ(one: Value, other: Value) -> bool:
    facts = ((one.dtype, other.dtype), (one.device, other.device))
    return any(None not in pair and pair[0] != pair[1] for pair in facts)
