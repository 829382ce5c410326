"""A repair that rests on what one run saw is not safe where other settings bring other code to the same place."""

from __future__ import annotations

import ast
from dataclasses import replace

from ..facts.model.slices import same_object
from ..facts.model.trace import Call
from ..facts.model.values import Value
from ..facts.program import Program
from ..facts.queries.layouts import step_name
from ..facts.queries.phrases import line_of
from ..facts.queries.picked_code import join_of_kinds, picked_values, squeeze_by_option
from ..facts.tables.layer_table import FLOAT_LAYERS
from ..rewrite.conflicts import subjects
from ..rewrite.edits import Fix
from ..rulebook.declaration import Finding, Rule

_SUIT_ANY_CHOICE = ("device", "legacy")  # a move, or a name's successor


def allowing_for_settings(program: Program, rule: Rule, finding: Finding) -> Finding:
    fix, crash = finding.fix, finding.crash
    if program.run is None or fix is None or not fix.is_safe or crash is None or rule.family in _SUIT_ANY_CHOICE:
        return finding
    edited = _edited_values(program, finding, fix)
    if pick := _pick_behind(program, rule, edited, crash if isinstance(crash, Call) else None):
        why = f"a setting picks the code at {line_of(pick, finding.at)}, and only one choice was run"
    elif rule.family != "dtype" and any(map(join_of_kinds, edited)):
        why = "another branch gives another kind of value here, and was not run"
    elif rule.family == "shape" and (squeeze := _first_squeeze(program, edited)):
        why = f"an option decides what the `squeeze` at {line_of(squeeze, finding.at)} drops, and one choice was run"
    else:
        return finding
    return replace(finding, message=f"{finding.message}; {why}", fix=replace(fix, is_safe=False))


def _first_squeeze(program: Program, edited: list[Value]) -> Call | None:
    return next(filter(None, (squeeze_by_option(program, value) for value in edited)), None)


def _edited_values(program: Program, finding: Finding, fix: Fix) -> list[Value]:
    nodes = (node for edit in fix.edits for node in subjects(edit) if isinstance(node, ast.expr))
    values = [value for node in nodes for value in program.values_at(node)]
    return [*values, finding.at] if isinstance(finding.at, Value) else values


def _pick_behind(program: Program, rule: Rule, edited: list[Value], crash: Call | None) -> Call | None:
    """The pick of what gives the edited values, or of what takes them. Any model takes floats, but not any shape."""
    if not (picked := picked_values(program)):
        return None
    frames = (frame for value in edited if value.frame for frame in value.frame.scopes())
    if any(frame.receiver and not picked.keys().isdisjoint(same_object.upstream(frame.receiver)) for frame in frames):
        return None  # the edit is inside the one choice
    takers = [crash, *(crash.frame.callers() if rule.family == "shape" else ())] if crash else []
    callees = (getattr(taker.node, "func", None) for taker in takers)
    is_first_layer = crash is not None and rule.family == "dtype" and step_name(crash) in FLOAT_LAYERS
    called = [] if is_first_layer else [value for callee in callees if callee for value in program.values_at(callee)]
    return next((picked[value] for value in (*edited, *called) if value in picked), None)
