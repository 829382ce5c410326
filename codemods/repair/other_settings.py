"""A repair must allow for other settings and scripts, which may bring something to its edit that works today."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from ..facts.model.slices import same_object
from ..facts.model.trace import Call, Located
from ..facts.model.values import Kind, Value
from ..facts.program import Program
from ..facts.queries import other_runs
from ..facts.queries.contexts import is_loaded_unseen, runs_code
from ..facts.queries.index import shared_for_each
from ..facts.queries.layouts import step_name
from ..facts.queries.phrases import line_of
from ..facts.queries.picked_code import method_by_name, picked_values
from ..facts.tables.layer_table import FLOAT_LAYERS
from ..rewrite.conflicts import subjects
from ..rewrite.edits import Edit, Fix, Insert
from ..rulebook.declaration import Finding, Rule


def allowing_for_settings(program: Program, rule: Rule, finding: Finding) -> Finding:
    fix = finding.fix
    if fix is not None and finding.crash is None and not fix.is_safe:
        return _if_other_scripts_agree(program, rule, finding, fix)
    if fix is None or not fix.is_safe or finding.crash is None:
        return finding
    why = next(_Doubts(program, rule, finding, fix).all(), None)
    if why is None:
        return finding
    return replace(finding, message=f"{finding.message}; {why}", fix=replace(fix, is_safe=False))


def _if_other_scripts_agree(program: Program, rule: Rule, finding: Finding, fix: Fix) -> Finding:
    """The fix changes this script's results on purpose. Another's may be right as they are."""
    if rule.suits_any_operand or finding.suits_other_scripts:
        return finding
    changes = replace(fix, edits=tuple(edit for edit in fix.edits if not isinstance(edit, Insert)))
    why = next(_Doubts(program, rule, finding, changes).about_other_scripts(), None)
    return replace(finding, message=f"{finding.message}; {why}", fix=None) if why else finding


def edited_values(program: Program, finding: Finding, fix: Fix) -> list[Value]:
    nodes = (node for edit in fix.edits for node in subjects(edit) if isinstance(node, ast.expr))
    edited = [value for node in nodes for value in program.values_at(node)]
    return [*edited, finding.at] if isinstance(finding.at, Value) else edited


class _Doubts:
    """The reasons to think that the edited code is right as it is, for another run."""

    def __init__(self, program: Program, rule: Rule, finding: Finding, fix: Fix) -> None:
        self._program, self._rule, self._at, self._edits = program, rule, finding.at, fix.edits
        self._crash = finding.crash if isinstance(finding.crash, Call) else None
        self._edited = edited_values(program, finding, fix)

    def all(self) -> Iterator[str]:
        is_choosy = not self._rule.suits_any_operand
        if is_choosy:
            yield from self._about_branches()
            yield from self._about_callers()
        if store := other_runs.replaced_by_a_number(self._program, self._edited):
            yield f"{self._line(store)} puts a number in its place"
        if self._program.run is not None:  # What the text says of a value holds on every path.
            yield from self._about_types()
            yield from self._about_picked_code() if is_choosy or self._rule.family == "dtype" else ()
            yield from self._about_layouts() if is_choosy else ()
        if is_choosy:
            yield from self.about_other_scripts()

    def about_other_scripts(self) -> Iterator[str]:
        return (why for edit in self._edits for why in self._about_scripts_at(edit))

    def _line(self, place: Located) -> str:
        return line_of(place, self._at)

    def _callees(self, calls: list[Call]) -> list[Value]:
        nodes = (getattr(call.node, "func", None) for call in calls)
        return [value for node in nodes if node for value in self._program.values_at(node)]

    def _about_branches(self) -> Iterator[str]:
        program, crash = self._program, self._crash
        judged = self._callees([crash] if crash else [])
        if program.run is not None:
            judged += (*self._edited, *(crash.inputs if crash else ()))
        branch = other_runs.branch_of_other_layout(program, judged, self._edited)
        if branch is None and crash is not None:
            branch = other_runs.branch_between(program, self._edited, crash)
        if branch is not None:
            yield f"a setting picks the branch at {self._line(branch)}, and the other may need this code as it is"

    def _about_callers(self) -> Iterator[str]:
        program, crash = self._program, self._crash
        nodes = [node for edit in self._edits for node in subjects(edit)]
        for call in filter(None, (crash and other_runs.caller_under_a_setting(program, node, crash) for node in nodes)):
            yield f"under another setting, {self._line(call)} runs this code too, and may need it as it is"

    def _about_types(self) -> Iterator[str]:
        program, tensors = self._program, [value for value in self._edited if value.kind is Kind.TENSOR]
        if collate := other_runs.picked_collate(self._edited):
            yield f"a setting picks how batches are made at {self._line(collate)}, and only one choice was run"
        if other := other_runs.other_than_a_tensor(tensors):
            yield f"another path gives {other} here ({self._line(other)}), which is no tensor"
        if test := other_runs.container_test(program, tensors):
            yield f"{self._line(test)} also expects a list or a dict here, which other settings may bring"
        if setter := other_runs.set_by_name(program, tensors):
            yield f"a setting may put something else in its place at {self._line(setter)}"

    def _about_picked_code(self) -> Iterator[str]:
        """What gives the edited values, or takes them. Any model takes floats, but not any shape."""
        picks, crash, family = picked_values(self._program), self._crash, self._rule.family
        if family == "dtype" and (method := method_by_name(self._program)):
            yield f"a setting picks the model's method at {self._line(method)}, which may cast it"
        if listed := other_runs.list_from_an_option(self._program, self._edited):
            yield f"an option lists {listed} ({self._line(listed)}), and only one such list was run"
        frames = (frame for value in self._edited if value.frame for frame in value.frame.scopes())
        owners = same_object.upstream(*(frame.receiver for frame in frames if frame.receiver))
        if not picks or not picks.keys().isdisjoint(owners):
            return  # or the edit is inside the one choice
        takers = [crash, *(crash.frame.callers() if family == "shape" else ())] if crash else []
        is_first_layer = crash is not None and family == "dtype" and step_name(crash) in FLOAT_LAYERS
        for value in (*self._edited, *([] if is_first_layer else self._callees(takers))):
            if value in picks:
                yield f"a setting picks the code at {self._line(picks[value])}, and only one choice was run"

    def _about_layouts(self) -> Iterator[str]:
        program = self._program
        if load := other_runs.checkpoint_from_elsewhere(program, [*self._edited, *program.values_in(self._at.node)]):
            yield f"a setting or a branch names the file that {self._line(load)} reads; another may suit this code"
        if self._rule.family == "labels" and (number := other_runs.arithmetic_by_option(program, self._edited)):
            yield f"an option gives {number} ({self._line(number)}), and only one value was run"
        if self._rule.family != "shape":
            return
        for squeeze in filter(None, (other_runs.squeeze_by_option(program, value) for value in self._edited)):
            yield f"an option decides what the `squeeze` at {self._line(squeeze)} drops, and one choice was run"
        if self._crash and (size := other_runs.single_feature_by_option(program, self._crash)):
            yield f"an option decides that the layer takes one feature ({self._line(size)}), and one choice was run"

    def _about_scripts_at(self, edit: Edit) -> Iterator[str]:
        """Those that run the edited code, and are not seen to need the same edit."""
        program, source, nodes = self._program, edit.source, subjects(edit)
        others = program.others_using(source) if nodes else []
        if others is None:
            yield f"too many scripts use {source.path.name} to check what each needs"
        elif nodes and source is not program.script and is_loaded_unseen(program, source):
            yield f"another script may load {source.path.name} by name, and need it as it is"
        for other in others or ():
            if any(runs_code(other, source, node) for node in nodes) and nodes not in _edited_by(other, self._rule):
                yield f"{other.script.path.name} runs this code too, and may need it as it is"


@shared_for_each
def _edited_by(program: Program, rule: Rule) -> set[tuple[ast.expr | ast.stmt, ...]]:
    """The places of the edits that a rule wants in a program."""
    return {subjects(edit) for finding in rule.check(program) if finding.fix for edit in finding.fix.edits}
