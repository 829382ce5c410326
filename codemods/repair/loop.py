"""The repair loop: apply what the facts justify, run, add what the run saw, and repeat."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..facts.project.workspace import Workspace
from ..remedies.rebinding import combined
from ..rewrite.apply import apply_fixes
from ..rewrite.edits import Fix
from ..rulebook.declaration import Stakes
from ..smoke.result import Record, Run
from ..sources.source import Source
from .examine import Examination, Proposal, Unit, examine
from .later_failures import fault_of, joined
from .outcome import FileChange, Problem, RelatedPlace, Verdict, in_reading_order
from .request import Request
from .side_effects import Readings, SideEffects
from .versions import Mended, Version, edited_places, is_worse, written_place

if TYPE_CHECKING:
    from ..smoke.session import Session

_CHANGE_NUMBERS = ("dtype", "labels")
MAX_PASSES = 40
LOOKAHEAD = 8  # a right fix can uncover a fault that the next pass mends


Choose = Callable[[Proposal], bool]


class Repair:
    """Repairs one unit. With a session, every version of the text is run."""

    def __init__(self, unit: Unit, request: Request, session: Session | None, readings: Readings) -> None:
        self.unit, self.request, self.session = unit, request, session
        self._withdrawn: dict[object, str] = {}  # fixes that were tried and taken back, and why
        self._uncovered: dict[object, tuple[RelatedPlace, ...]] = {}  # the faults that only their runs showed
        self._answers: dict[object, bool] = {}
        self._picks: dict[object, int | None] = {}
        # Someone who is asked about each fix is asked only about faults that a run met by itself.
        self._looks_past_faults = not request.interactive
        self._pace: Record | None = None  # the rounds that each run is to take
        self._chosen: Choose = lambda _: True
        self._at_the_use = False
        self._steps_to_crash: int | None = None  # of the original
        self._side_effects = SideEffects(unit, request, readings)

    def begin(self, edited: dict[Path, Source], workspace: Workspace) -> Version:
        """The text as it is, and its run."""
        start = self._look_at(edited, workspace, rerun=True, verdict=None)
        if start.run is not None:
            self._steps_to_crash = start.run.steps if start.run.crash else None
            self._pace = start.run.record if start.run.record.is_whole else None
        return start

    def mend(self, state: Version, chosen: Choose = lambda _: True, *, at_the_use: bool = False) -> Version:
        """Apply the chosen fixes until none is left. With `at_the_use`, each goes where its fault is met."""
        self._chosen, singly = chosen, False
        if at_the_use != self._at_the_use:
            self._at_the_use = at_the_use
            state = replace(state, examination=self._examine(state.workspace, state.run))
        for _ in range(MAX_PASSES if self.request.fix else 0):
            batch = self.fixable(state)[: 1 if singly else None]
            if not batch:
                break
            result = self._fix_later_failures(state, batch) or self._advance(state, batch)
            if isinstance(result, Version):
                state = result
            elif len(batch) > 1:
                singly = True
            else:
                self.withdraw(batch[0], result)
        return state

    def withdraw(self, proposal: Proposal, why: str, *uncovered: Problem) -> None:
        self._withdrawn.setdefault(proposal.key, why)
        self._uncovered.setdefault(proposal.key, tuple(RelatedPlace(one.place, one.message) for one in uncovered))

    def take_the_rounds_of(self, record: Record) -> None:
        self._pace = record

    def left_in(self, state: Version) -> list[Problem]:
        return list(map(self._as_left, state.examination.found))

    def _as_left(self, found: Proposal) -> Problem:
        if not (why := self._withdrawn.get(found.key)):
            return found.problem
        message = f"{found.problem.message}; the usual fix was left out, as {why}"
        related = (*found.problem.related, *self._uncovered.get(found.key, ()))
        return replace(found.problem, fix=None, message=message, related=related)

    def run(self, edited: dict[Path, Source], workspace: Workspace, *, observe: bool = True) -> Run:
        assert self.session is not None
        script, fixes = workspace.read(self.unit.path), self.request.fix
        return self.session.run(
            script,
            self.unit.args,
            edited,
            observe=observe,
            mend=fixes,
            record=fixes,
            like=self._pace,
            cwd=workspace.cwd,
        )

    def _examine(self, workspace: Workspace, run: Run | None) -> Examination:
        return examine(self.unit, workspace, self.request, run, at_the_use=self._at_the_use)

    def _look_at(
        self, edited: dict[Path, Source], workspace: Workspace, *, rerun: bool, verdict: Verdict | None
    ) -> Version:
        if self.session is None or not rerun:
            return Version(edited, workspace, verdict, self._examine(workspace, None))
        state = self._after(self.run(edited, workspace), edited, workspace)
        self._heed_objections(state, state.examination.found)
        return state

    def _heed_objections(self, state: Version, proposals: list[Proposal]) -> None:
        for proposal in proposals:
            is_about_numbers = any(
                rule.name == proposal.problem.rule and rule.family in _CHANGE_NUMBERS for rule in self.request.rules
            )
            if is_about_numbers and proposal.fix and (why := state.objection_to(proposal)):
                self.withdraw(proposal, why)

    def _after(self, run: Run, edited: dict[Path, Source], workspace: Workspace) -> Version:
        paths = {line.path for line in run.reached} | {self.unit.path}
        verdict = Verdict(run, {path: source for path in paths if (source := workspace.try_read(path))})
        return Version(edited, workspace, verdict, self._examine(workspace, run))

    def fixable(self, state: Version) -> list[Proposal]:
        completes = self.completes_a_repair(state) and not self.request.refuses_unsafe_fixes
        candidates = [one for one in filter(self._chosen, state.examination.found) if one.key not in self._withdrawn]
        allowed = [
            found
            for found in candidates
            if found.fix is not None
            if found.fix.is_safe or self.request.unsafe_fixes or (completes and found.stakes is Stakes.SPOILS_TRAINING)
        ]
        if not self.request.interactive:
            return allowed
        picked = []
        for found in sorted(candidates, key=lambda one: in_reading_order(one.problem)):
            if found.choices:
                picked.append(self._picked(found, state))
            elif found in allowed:
                self._is_accepted(found, state)
        # Where fixes overlap the earlier one wins, so they keep the order of their rules.
        return [*(found for found in allowed if self._is_accepted(found, state)), *filter(None, picked)]

    def completes_a_repair(self, state: Version) -> bool:
        """Whether edits let a script run that never ended its training. We then answer for its silent faults."""
        run, before = state.run, self._steps_to_crash
        if run is None or before is None or not state.mended:
            return False
        return run.ran_through and (before == 0 or run.steps > before)

    def _is_accepted(self, found: Proposal, state: Version) -> bool:
        if found.fix is not None and found.key not in self._answers:
            changes = _changes(found.fix, state)
            self._answers[found.key] = bool(changes) and self.request.policy.accepts(found.problem, changes)
        return self._answers.get(found.key, True)

    def _picked(self, found: Proposal, state: Version) -> Proposal | None:
        """With the one of its choices that the user wants as its fix."""
        if found.key not in self._picks:
            changes = [_changes(fix, state) for fix in found.choices]
            self._picks[found.key] = self.request.policy.chooses(found.problem, changes)
        pick = self._picks[found.key]
        if pick is None:
            return None
        return replace(found, problem=replace(found.problem, fix="unsafe"), fix=found.choices[pick])

    def _fix_later_failures(self, state: Version, batch: list[Proposal]) -> Version | None:
        """The state after these fixes and those for the faults that the run went on to, if they get it that far."""
        if not self._looks_past_faults or state.verdict is None or not state.verdict.run.later_failures:
            return None
        if not any(found in batch for found in state.explanations):
            return None
        furthest, met = state, set(map(fault_of, batch))
        for run in state.verdict.run.later_failures:
            later = replace(self._after(run, state.edited, state.workspace), mended=state.mended)
            self._heed_objections(replace(later, verdict=state.verdict), later.examination.found)
            fixable, explanations = self.fixable(later), later.explanations
            if not all(found in fixable for found in explanations):
                break
            # A fault with no finding of its own may go with an earlier one's fix. The next run will tell.
            if explanations:
                batch, furthest = joined(batch, fixable, explanations), later
        if furthest is state:
            return None
        better = self._advance(furthest, batch)
        # A stand-in mends one operation. The real fix mends a value at its source, and may leave a later fix no work.
        if isinstance(better, Version) and (needless := better.idle_fixes & set(map(fault_of, batch)) - met):
            better = self._advance(furthest, [found for found in batch if fault_of(found) not in needless])
        self._looks_past_faults = isinstance(better, Version)
        return better if isinstance(better, Version) else None

    def _advance(self, state: Version, batch: list[Proposal]) -> Version | str:
        """The state after these fixes, and after those that they call for; or else why they are left out."""
        trial, why = self._apply(state, batch), None
        for ahead in range(LOOKAHEAD + 1):
            if trial is None:
                break
            side_effect = self._side_effects.first(state, trial)
            if side_effect is None and not is_worse(trial, state):
                return trial
            why = why or side_effect
            trial = self._apply(trial, self.fixable(trial)) if ahead < LOOKAHEAD else None
        return why or "it did not make the script better"

    def _apply(self, state: Version, batch: list[Proposal]) -> Version | None:
        fixes = combined([found.fix for found in batch if found.fix])
        batch = [replace(found, fix=fix) for found, fix in zip(batch, fixes, strict=True)]
        applied = apply_fixes(fixes)
        for fix, why in applied.rejected:
            self._withdrawn.update({found.key: why for found in batch if found.fix == fix})
        if not applied.sources:
            return None
        done = [found for found in batch if found.fix in applied.applied]
        # A run that stopped short of every edit, for want of data say, would only do so again.
        stuck = state.verdict is not None and state.verdict.run.status == "inconclusive"
        rerun = not stuck or any(edited_places(found) & state.reached for found in done)
        edited, workspace = {**state.edited, **applied.sources}, state.workspace.with_edits(applied.sources)
        new = self._look_at(edited, workspace, rerun=rerun, verdict=state.verdict)
        has_new_errors = len(new.examination.errors) > len(state.examination.errors)
        if has_new_errors or {found.key for found in done} & {found.key for found in new.examination.found}:
            return None
        new.mended = state.mended + [
            Mended(
                found,
                frozenset(written_place(edited[path], line) for path, line in applied.touched.get(found.fix, ())),
            )
            for found in done
            if found.fix
        ]
        return new


def _changes(fix: Fix, state: Version) -> list[FileChange]:
    return [FileChange(state.workspace.read(path), new) for path, new in apply_fixes([fix]).sources.items()]
