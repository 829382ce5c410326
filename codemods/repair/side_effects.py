"""Whatever rule made an edit, every script that uses the edited file is read again, and must be no worse for it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from ..facts.program import MAX_OTHER_SCRIPTS
from ..facts.project.workspace import Workspace
from ..rulebook.discovery import catalogue
from .examine import Examination, Proposal, Unit, examine
from .outcome import whole_line
from .request import Request
from .versions import Version


class SideEffects:
    """Of the edits to one unit. A run takes one path through one script, and the text speaks for the rest."""

    def __init__(self, unit: Unit, request: Request) -> None:
        self._unit = unit
        self._request = replace(request, rules=tuple(rule for rule in catalogue().values() if rule.default))
        self._read: dict[tuple[Path, Workspace], Examination] = {}

    def first(self, old: Version, new: Version) -> str | None:
        """What would go wrong in the new text that does not in the old."""
        return next(self._all(old, new), None)

    def _all(self, old: Version, new: Version) -> Iterator[str]:
        # A run brings facts of its own, so only two readings of the text can be compared.
        if old.run is None and new.run is None:
            yield from _new_non_tensors(old.examination, new.examination)
        elif new.examination.non_tensors:
            yield from _new_non_tensors(*(self._reading(self._unit.path, one) for one in (old, new)))
        for path in self._other_users(_changed(old, new), new.workspace):
            after = self._reading(path, new)
            if after.non_tensors or any(map(_is_a_fault, after.found)):
                before = self._reading(path, old)
                yield from (f"in {path.name}, {why}" for why in _new_non_tensors(before, after))
                yield from (f"{path.name} would then have {fault}" for fault in _new_faults(before, after))

    def _other_users(self, changed: Collection[Path], workspace: Workspace) -> list[Path]:
        users = (user for path in sorted(changed) for user in workspace.graph.scripts_using(path))
        return [user for user in dict.fromkeys(users) if user != self._unit.path][:MAX_OTHER_SCRIPTS]

    def _reading(self, path: Path, version: Version) -> Examination:
        key = path, version.workspace
        if key not in self._read:
            self._read[key] = examine(Unit(path, libraries=self._unit.libraries), version.workspace, self._request)
        return self._read[key]


def _changed(old: Version, new: Version) -> set[Path]:
    """The files with an edit that does more than give a dead name its successor."""
    fixes = (mended.found for mended in new.mended[len(old.mended) :])
    return {
        edit.source.path for found in fixes if found.fix and not _is_a_respelling(found) for edit in found.fix.edits
    }


def _is_a_respelling(found: Proposal) -> bool:
    rule = catalogue().get(found.problem.rule)
    return rule is not None and rule.family == "legacy" and rule.suits_any_operand


def _is_a_fault(found: Proposal) -> bool:
    return not found.keeps_results


def _new_non_tensors(before: Examination, after: Examination) -> Iterator[str]:
    for (place, use), what in after.non_tensors.items():
        if (place, use) not in before.non_tensors:
            yield f"`{use}` at {place.short} would get {what}"


def _new_faults(before: Examination, after: Examination) -> Iterator[str]:
    """None for a script that could not run as it was: an edit may only uncover what comes after its crash."""
    if any(found.crash for found in before.found):
        return
    known = {(found.problem.rule, whole_line(found.problem.place)) for found in before.found}
    for found in filter(_is_a_fault, after.found):
        if (found.problem.rule, whole_line(found.problem.place)) not in known:
            yield f"{found.problem.rule} at {found.problem.place.short}"
