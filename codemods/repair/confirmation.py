"""Repair one unit, and keep only what trains as it should, by the records of the runs."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..facts.project.workspace import Workspace
from ..remedies.rebinding import combined
from ..rewrite.apply import apply_fixes
from ..rulebook.declaration import Stakes
from ..rulebook.discovery import catalogue
from ..smoke.result import Record, Run
from ..sources.source import Source
from .comparison import Difference, first_difference, steps_in_record
from .examine import Proposal, can_judge, examine
from .loop import LOOKAHEAD, Repair
from .outcome import Place, Problem, whole_line
from .versions import Mended, Version

_SAME = "the same {steps}, losses and outputs as {reference}"
_AT_THE_USE = "each fault is mended where it is met"
_ORIGINAL, _STAND_INS = "the original", "with each fault mended where it is met"
_GONE = {
    "piled gradients": "gradients no longer pile up",
    "no gradients": "the steps now have gradients",
    "rebuilt optimizer": "the optimizer keeps its state",
    "training mode": "the evaluation now runs in eval mode",
    "eval mode": "the training now runs in training mode",
}
_NOT_FOUND = "the rule no longer finds its fault in what the run saw"


class Repaired(NamedTuple):
    version: Version
    problems: list[Problem]


def repair_and_confirm(repair: Repair, edited: dict[Path, Source], workspace: Workspace) -> Repaired:
    start = repair.begin(edited, workspace)
    end = _all_or_nothing(repair, start, repair.mend(start))
    compared = None
    if end.run is not None and end.run is not start.run and any(map(_is_comparable, end.mended)):
        end, compared = _Confirmation(repair, start).of(end)
    return Repaired(end, _fixed_problems(repair, start, end, compared) + repair.left_in(end))


def _is_comparable(mended: Mended) -> bool:
    return mended.found.problem.fix == "safe"


def _holds_a_repair_back(found: Proposal) -> bool:
    if found.crash is not None or found.problem.fix == "safe":
        return False
    # Other findings with no fix are advice, such as on a deprecated name.
    family = getattr(catalogue().get(found.problem.rule), "family", "")
    is_fault = bool(found.problem.fix or found.symptom) or family == "learning"
    return found.stakes is Stakes.SPOILS_TRAINING or (is_fault and found.stakes is Stakes.MAY_BE_MEANT)


def _all_or_nothing(repair: Repair, start: Version, end: Version) -> Version:
    """A crash must not become training that is silently wrong, while the rest of its repair waits for a flag."""
    waiting = list(filter(_holds_a_repair_back, end.examination.found))
    if not (waiting and repair.completes_a_repair(end)) or repair.request.unsafe_fixes or repair.request.interactive:
        return end
    problem = waiting[0].problem
    rest = "whose fix needs --unsafe-fixes" if problem.fix else "which has no fix; --unsafe-fixes goes on regardless"
    why = f"the script would then run with {problem.rule} at {problem.place.short}, {rest}"
    is_reported = any(found.key == waiting[0].key for found in start.examination.found)
    for found in start.examination.found:
        if found.problem.fix == "safe":
            repair.withdraw(found, why, *([] if is_reported else [problem]))
    return start


class _Reference(NamedTuple):
    edited: dict[Path, Source]
    workspace: Workspace
    record: Record
    name: str


class _Confirmation:
    """Holds the safe fixes against a reference. That is the text without them, or with each at its fault."""

    def __init__(self, repair: Repair, start: Version) -> None:
        self._repair, self._start = repair, start

    def of(self, end: Version) -> tuple[Version, str | None]:
        """The version to keep, and what was found equal."""
        reference = self._original(end) or self._with_stand_ins(end) or self._at_the_use(end)
        if reference is None:
            return end, None
        if end.run is not None and reference.record is end.run.record:
            return end, _AT_THE_USE
        difference, compared = self._compare(reference, end)
        return (end, compared) if difference is None else self._one_by_one()

    def _original(self, end: Version) -> _Reference | None:
        """The first run, unless an unsafe fix has changed the training, or it stopped short of the last."""
        first, last = self._start.run, end.run
        if first is None or last is None or not all(map(_is_comparable, end.mended)):
            return None
        if last.status == "passed" and not first.record.is_whole:
            return None
        if any(mended.found.fix and mended.found.fix.prevents_a_broadcast for mended in end.mended):
            return None  # The stand-ins mended only what raised, so that run may have had the broadcast.
        return _Reference(
            self._start.edited, self._start.workspace, first.record, _STAND_INS if first.crash else _ORIGINAL
        )

    def _with_stand_ins(self, end: Version) -> _Reference | None:
        """The other repairs, with the faults of devices left to stand-ins. A move at the use may still lose a write."""
        moves = {rule.name for rule in self._repair.request.rules if rule.family == "device"}
        moves &= {mended.found.problem.rule for mended in end.mended if _is_comparable(mended) and mended.found.crash}
        return self._at_the_use(end, without=moves) if moves else None

    def _at_the_use(self, end: Version, without: Set[str] = frozenset()) -> _Reference | None:
        """The same repairs of crashes, each where its fault is met, and the same unsafe fixes, in one more run."""
        repair, rules = self._repair, {mended.found.problem.rule for mended in end.mended} - without
        if end.run is None or end.run.status != "passed":
            return None
        edited, workspace, run = self._start.edited, self._start.workspace, self._start.run
        unsafe = {mended.found.problem.rule for mended in end.mended if not _is_comparable(mended)}
        for _ in range(LOOKAHEAD):
            found = examine(repair.unit, workspace, repair.request, run, at_the_use=True).found
            found = [one for one in found if one.fix and one.problem.rule in rules and not one.keeps_results]
            if sources := apply_fixes(combined([one.fix for one in found if one.fix])).sources:
                unsafe -= {one.problem.rule for one in found}
                edited, workspace, run = {**edited, **sources}, workspace.with_edits(sources), None
            elif unsafe and run is None:
                run = repair.run(edited, workspace)  # only a run that gets past the crashes shows those faults
            else:
                break
        if unsafe:
            return None  # without them, this text would train otherwise
        name = _STAND_INS if self._start.run and self._start.run.crash else "without the safe fixes"
        if all(path in edited and edited[path].text == source.text for path, source in end.edited.items()):
            return _Reference(edited, workspace, end.run.record, name)
        repair.take_the_rounds_of(end.run.record)
        record = repair.run(edited, workspace, observe=False).record
        return _Reference(edited, workspace, record, name) if record.is_whole else None

    def _compare(self, reference: _Reference, version: Version) -> tuple[Difference | None, str | None]:
        """How they differ, or else what was found equal. Neither, if the runs cannot be compared."""
        assert version.run is not None
        wanted, record = reference.record, version.run.record
        if (difference := first_difference(wanted, record)) is not None:
            # The script may not repeat itself, and a survey of the loaders may have disturbed the first run.
            controls = (self._repair.run(reference.edited, reference.workspace, observe=False).record for _ in range(2))
            for control in controls:
                repeats, wanted = first_difference(wanted, control), control
                difference = first_difference(wanted, record)
                if difference is None or repeats is None or repeats.position > difference.position:
                    break
            else:
                return None, None
        if difference is not None:
            # On a GPU, a tensor that is made there is drawn from another generator.
            is_other_generator = (
                difference.by_chance and version.run.device != "simulated" and reference.name == _STAND_INS
            )
            return None if is_other_generator else difference, None
        if not (wanted.is_whole and wanted.entries):
            return None, None
        steps = steps_in_record(wanted.entries)
        if not steps:
            return None, f"the same outputs as {reference.name}"
        return None, _SAME.format(steps="1 step" if steps == 1 else f"{steps:,} steps", reference=reference.name)

    def _one_by_one(self) -> tuple[Version, str | None]:
        """Repair the crashes where they are met. Then try each fix that should keep the results by itself."""
        repair, start = self._repair, self._start
        state = _all_or_nothing(
            repair, start, repair.mend(start, lambda found: not found.keeps_results, at_the_use=True)
        )
        compared = None
        if state.mended and (reference := self._original(state)) is not None:
            still, compared = self._compare(reference, state)
            if still is not None:
                for found in (*start.examination.found, *(mended.found for mended in state.mended)):
                    if found.crash is not None:
                        repair.withdraw(found, still.description)
                return start, None
        elif state.mended and state.run is not None and state.run.status == "passed":
            compared = _AT_THE_USE
        tried: set[object] = set()
        while state.run is not None and (keeper := _next_keeper(state, tried)) is not None:
            tried.add(keeper.key)
            repair.take_the_rounds_of(state.run.record)
            trial = repair.mend(state, partial(_is_same_proposal, keeper), at_the_use=True)
            if trial.run is state.run:
                continue
            name = _STAND_INS if start.run and start.run.crash else _ORIGINAL
            harm, same = self._compare(_Reference(state.edited, state.workspace, state.run.record, name), trial)
            if harm is None:
                state, compared = trial, same if compared or not state.mended else None
            else:
                repair.withdraw(keeper, harm.description)
        return state, compared


def _next_keeper(state: Version, tried: set[object]) -> Proposal | None:
    return next((found for found in state.examination.found if found.keeps_results and found.key not in tried), None)


def _is_same_proposal(one: Proposal, other: Proposal) -> bool:
    return one.key == other.key


def _symptom_gone(found: Proposal, first: Run | None, last: Run) -> str | None:
    """What the last run shows of an unsafe fix."""
    if found.crash is not None:
        return "the crash is gone"
    # Most calls are in either mode by right, so only a count that has fallen says something.
    if found.symptom is None or first is None or (found.symptom.endswith("mode") and not first.record.is_whole):
        return _NOT_FOUND
    before, after = (run.record.symptoms.get(found.symptom, 0) for run in (first, last))
    is_gone = after == 0 or (first.record.is_whole and after < before)
    return _GONE[found.symptom] if is_gone else None


def _crash_of(found: Proposal) -> tuple[str, Place | None]:
    return found.problem.rule, whole_line(found.crash) if found.crash else None


def _fixed_problems(repair: Repair, start: Version, end: Version, compared: str | None) -> list[Problem]:
    run = end.run if end.run and end.run.status == "passed" else None
    judged = {rule.name for rule in repair.request.rules if run and can_judge(run, rule)}
    explained = set(map(_crash_of, start.explanations))
    reached, problems = end.reached if run else set(), []
    for mended in end.mended:
        evidence = None
        # A rule about devices may also explain a crash on the CPU, as of a tensor that needs gradients.
        is_judged = mended.found.problem.rule in judged or _crash_of(mended.found) in explained
        if run is not None and is_judged and mended.lines <= reached:
            evidence = compared if _is_comparable(mended) else _symptom_gone(mended.found, start.run, run)
        problems.append(replace(mended.found.problem, fixed=True, confirmed=evidence is not None, compared=evidence))
    return problems
