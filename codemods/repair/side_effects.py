"""Whatever rule made an edit, every script that uses the edited file is read again, and must be no worse for it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..facts.program import MAX_OTHER_SCRIPTS
from ..facts.project.workspace import Workspace
from ..facts.training.outline import TRAINS
from ..rulebook.discovery import catalogue
from .examine import Examination, Proposal, Unit, examine
from .outcome import Place, whole_line
from .request import Request
from .versions import Version

# They are kept from unit to unit, since each begins with the text that the last one left.
Readings = dict[tuple[Unit, Workspace], Examination]


class SideEffects:
    """Of the edits to one unit. A run takes one path through one script, and the text speaks for the rest."""

    def __init__(self, unit: Unit, request: Request, readings: Readings) -> None:
        self._unit, self._readings = unit, readings
        defaults = (rule for rule in catalogue().values() if rule.default and rule not in request.rules)
        self._request = replace(request, rules=(*request.rules, *defaults))

    def first(self, old: Version, new: Version) -> str | None:
        """What would go wrong in the new text that does not in the old."""
        applied = [one.found for one in new.mended[len(old.mended) :] if not _is_a_respelling(one.found)]
        return next(chain(self._in_own_script(old, new, applied), self._in_other_scripts(old, new, applied)), None)

    def _in_own_script(self, old: Version, new: Version, applied: Sequence[Proposal]) -> Iterator[str]:
        if any(found.crash is None and not found.keeps_results for found in applied):
            before, after = (self._reading(self._unit.path, one) for one in (old, new))
            yield from _changes_of_outline(before, after, only=TRAINS)
        if not (new.examination.non_tensors or _crashes(new.examination)):
            return
        # A run brings facts of its own, so only two readings of the text can be compared.
        before, after = (self._reading(self._unit.path, one) if one.run else one.examination for one in (old, new))
        yield from _new_non_tensors(before, after)
        if not _crashes(old.examination) and not _crashes(before):
            yield from (f"the script would then have {_named(found)}" for found in _crashes(after))

    def _in_other_scripts(self, old: Version, new: Version, applied: Sequence[Proposal]) -> Iterator[str]:
        changed = {edit.source.path for found in applied if found.fix for edit in found.fix.edits}
        for path in self._other_users(changed, new.workspace):
            before, after = self._reading(path, old), self._reading(path, new)
            yield from (f"for {path.name}, {why}" for why in _new_non_tensors(before, after))
            # An edit may only uncover what comes after a crash.
            if not _crashes(before):
                yield from (f"{path.name} would then have {fault}" for fault in _new_faults(before, after))
            if _faults(applied).isdisjoint(_faults(before.found)):
                yield from (f"for {path.name}, {why}" for why in _changes_of_outline(before, after))

    def _other_users(self, changed: Collection[Path], workspace: Workspace) -> list[Path]:
        users = (user for path in sorted(changed) for user in workspace.graph.scripts_using(path))
        return [user for user in dict.fromkeys(users) if user != self._unit.path][:MAX_OTHER_SCRIPTS]

    def _reading(self, path: Path, version: Version) -> Examination:
        key = Unit(path, libraries=self._unit.libraries), version.workspace
        if key not in self._readings:
            self._readings[key] = examine(*key, self._request, for_comparison=True)
        return self._readings[key]


def _is_a_respelling(found: Proposal) -> bool:
    """A dead name's successor means the same to everyone."""
    rule = catalogue().get(found.problem.rule)
    return rule is not None and rule.family == "legacy" and rule.suits_any_operand


def _crashes(examination: Examination) -> list[Proposal]:
    return [found for found in examination.found if found.crash]


def _named(found: Proposal) -> str:
    return f"{found.problem.rule} at {found.problem.place.short}"


def _fault(found: Proposal) -> tuple[str, Place]:
    return found.problem.rule, whole_line(found.problem.place)


def _faults(proposals: Sequence[Proposal]) -> set[tuple[str, Place]]:
    return {_fault(found) for found in proposals if not found.keeps_results}


def _new_non_tensors(before: Examination, after: Examination) -> Iterator[str]:
    for (place, use), what in after.non_tensors.items():
        if (place, use) not in before.non_tensors:
            yield f"`{use}` at {place.short} would get {what}"


def _new_faults(before: Examination, after: Examination) -> Iterator[str]:
    new = _faults(after.found) - set(map(_fault, before.found))
    return (_named(found) for found in after.found if _fault(found) in new)


def _changes_of_outline(before: Examination, after: Examination, only: str | None = None) -> Iterator[str]:
    for callers, passes in before.outline.items():
        lost = (words for words in passes if words not in after.outline.get(callers, passes))
        for words in (words for words in lost if only in (None, words)):
            yield f"{callers[0].short} would no longer {words}"
