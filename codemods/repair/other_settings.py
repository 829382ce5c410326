"""The repair of a crash is safe only if other settings and other scripts bring nothing to its edit that works today."""

from __future__ import annotations

import ast
from dataclasses import replace

from ..facts.model.slices import same_object
from ..facts.model.trace import Call
from ..facts.model.values import Kind, Value
from ..facts.program import Program
from ..facts.queries.contexts import is_loaded_unseen, runs_code
from ..facts.queries.layouts import step_name
from ..facts.queries.phrases import line_of
from ..facts.queries.picked_code import (
    branch_between,
    branch_of_other_layout,
    other_than_a_tensor,
    picked_collate,
    picked_values,
    squeeze_by_option,
)
from ..facts.tables.layer_table import FLOAT_LAYERS
from ..rewrite.conflicts import subjects
from ..rewrite.edits import Edit, Fix
from ..rulebook.declaration import Finding, Rule


def allowing_for_settings(program: Program, rule: Rule, finding: Finding) -> Finding:
    fix = finding.fix
    if fix is None or not fix.is_safe or finding.crash is None:
        return finding
    why = _other_setting(program, rule, finding, fix)
    if why is None and not rule.suits_any_operand:
        why = next(filter(None, (_other_script(program, rule, edit) for edit in fix.edits)), None)
    if why is None:
        return finding
    return replace(finding, message=f"{finding.message}; {why}", fix=replace(fix, is_safe=False))


def _other_script(program: Program, rule: Rule, edit: Edit) -> str | None:
    """One that runs the edited code, and is not seen to need the same edit."""
    others = program.others_using(edit.source) if subjects(edit) else []
    if others is not None and edit.source is not program.script and is_loaded_unseen(program, edit.source):
        return f"another script may load {edit.source.path.name} by name, and need it as it is"
    if others is None:
        return f"too many scripts use {edit.source.path.name} to check what each needs"
    for other in others:
        if any(runs_code(other, edit.source, node) for node in subjects(edit)):
            wanted = (one for found in rule.check(other) if found.fix for one in found.fix.edits)
            if not any(subjects(one) == subjects(edit) for one in wanted):
                return f"{other.script.path.name} runs this code too, and may need it as it is"
    return None


def _other_setting(program: Program, rule: Rule, finding: Finding, fix: Fix) -> str | None:
    crash = finding.crash if isinstance(finding.crash, Call) else None
    edited = _edited_values(program, finding, fix)
    if program.run is not None and (collate := picked_collate(program, edited)):
        return f"a setting picks how batches are made at {line_of(collate, finding.at)}, and only one choice was run"
    if rule.suits_any_operand:
        tensors = [value for value in edited if value.kind is Kind.TENSOR] if program.run else []
        if other := other_than_a_tensor(tensors):
            return f"another path gives {other} here ({line_of(other, finding.at)}), which is no tensor"
        pick = rule.family == "dtype" and program.run and _pick_behind(program, rule, edited, crash)
        return _one_choice(line_of(pick, finding.at)) if pick else None
    # What the text says of a value holds on every path. What a run saw holds on one.
    judged = [
        *_callees(program, [crash] if crash else []),
        *((*edited, *(crash.inputs if crash else ())) if program.run else ()),
    ]
    branch = branch_of_other_layout(program, judged, edited) or (crash and branch_between(program, edited, crash))
    if branch:
        return f"a setting picks the branch at {line_of(branch, finding.at)}, and the other may need this code as it is"
    if program.run is None:
        return None
    if pick := _pick_behind(program, rule, edited, crash):
        return _one_choice(line_of(pick, finding.at))
    if rule.family == "shape" and (squeeze := _first_squeeze(program, edited)):
        return f"an option decides what the `squeeze` at {line_of(squeeze, finding.at)} drops, and one choice was run"
    return None


def _one_choice(line: str) -> str:
    return f"a setting picks the code at {line}, and only one choice was run"


def _first_squeeze(program: Program, edited: list[Value]) -> Call | None:
    return next(filter(None, (squeeze_by_option(program, value) for value in edited)), None)


def _edited_values(program: Program, finding: Finding, fix: Fix) -> list[Value]:
    nodes = (node for edit in fix.edits for node in subjects(edit) if isinstance(node, ast.expr))
    values = [value for node in nodes for value in program.values_at(node)]
    return [*values, finding.at] if isinstance(finding.at, Value) else values


def _callees(program: Program, calls: list[Call]) -> list[Value]:
    nodes = (getattr(call.node, "func", None) for call in calls)
    return [value for node in nodes if node for value in program.values_at(node)]


def _pick_behind(program: Program, rule: Rule, edited: list[Value], crash: Call | None) -> Call | None:
    """The pick of what gives the edited values, or of what takes them. Any model takes floats, but not any shape."""
    if not (picked := picked_values(program)):
        return None
    frames = (frame for value in edited if value.frame for frame in value.frame.scopes())
    if any(frame.receiver and not picked.keys().isdisjoint(same_object.upstream(frame.receiver)) for frame in frames):
        return None  # the edit is inside the one choice
    takers = [crash, *(crash.frame.callers() if rule.family == "shape" else ())] if crash else []
    is_first_layer = crash is not None and rule.family == "dtype" and step_name(crash) in FLOAT_LAYERS
    called = [] if is_first_layer else _callees(program, takers)
    return next((picked[value] for value in (*edited, *called) if value in picked), None)
