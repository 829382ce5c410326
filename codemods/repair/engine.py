"""Check or repair many files."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..facts.project.workspace import Workspace
from ..sources.source import Position, Source
from .cache import Cache
from .examine import Examination, Unit
from .outcome import FileChange, Outcome, Place, Problem, in_reading_order
from .plan import plan
from .request import Request, Target
from .survey import survey

if TYPE_CHECKING:
    from ..smoke.session import Session
    from .side_effects import Readings


def process(
    targets: Sequence[Target], request: Request, *, session: Session | None = None, workspace: Workspace | None = None
) -> Outcome:
    """Nothing is written. `session` is a warm one to use in place of a new one."""
    workspace = workspace or Workspace({target.path: target.source for target in targets if target.source})
    with ExitStack() as stack:
        return _Work(targets, request, session, stack, workspace).carry_out()


class _Work:
    def __init__(
        self,
        targets: Sequence[Target],
        request: Request,
        session: Session | None,
        stack: ExitStack,
        workspace: Workspace,
    ) -> None:
        self.targets, self.request, self._session, self._stack = targets, request, session, stack
        self.edited: dict[Path, Source] = {}
        self.workspace = workspace
        self.cache = Cache(request.cache, self.workspace, request) if request.cache else None
        self.outcome = Outcome()
        self.problems: dict[tuple[str, Place, bool], Problem] = {}
        self.called: set[Place] = set()
        self.finished: set[Path] = set()
        self.readings: Readings = {}

    def carry_out(self) -> Outcome:
        planned = plan(self.targets, self.workspace.graph)
        self._handle(planned.scripts, are_scripts=True)
        covered: dict[Path, set[Position]] = {}
        for place in self.called:
            covered.setdefault(place.path, set()).add(place.position)
        waiting = [unit for unit in planned.modules if unit.path not in self.finished]
        modules = [replace(unit, covered=frozenset(covered.get(unit.path, ()))) for unit in waiting]
        self._handle(modules, are_scripts=False)
        if self.cache is not None:
            self.cache.save()

        outcome = self.outcome
        outcome.problems = sorted(self.problems.values(), key=in_reading_order)
        outcome.changes = [
            FileChange(new.original, new) for _, new in sorted(self.edited.items()) if new.text != new.original.text
        ]
        outcome.originals = {p.place.path: self.workspace.read(p.place.path).original for p in outcome.problems}
        outcome.errors = list({(error.path, error.cause): error for error in outcome.errors}.values())
        return outcome

    def _handle(self, units: list[Unit], *, are_scripts: bool) -> None:
        may_run = self.request.smoke is not None and are_scripts
        asked = [unit for unit in units if may_run and unit.named and self.workspace.try_read(unit.path)]
        others = [unit for unit in units if not (unit.named and unit in asked)]
        touched, cache = [], None if self.edited else self.cache
        for unit, examination in zip(others, survey(others, self.workspace, self.request, cache), strict=True):
            self.called |= examination.called
            if self._would_fix(examination):
                touched.append((unit, may_run and examination.trains and unit.only is None))
            else:
                if may_run and examination.trains and unit.only is None:
                    self.outcome.not_run.append(unit.path)
                self.finished |= examination.finished
                self._add([found.problem for found in examination.found], examination)
        for unit in asked:
            self._repair(unit, run=True)
        for unit, run in touched:
            if run:
                self.request.policy.announce(f"running {_shown(unit.path, self.workspace.cwd)} to confirm its repair")
            self._repair(unit, run=run)

    def _would_fix(self, examination: Examination) -> bool:
        allowed = ("safe", "unsafe") if self.request.unsafe_fixes else ("safe",)
        may_act = self.request.fix or self.request.smoke is not None
        problems = [found.problem for found in examination.found]
        return may_act and any(one.fix in allowed or (one.choices and self.request.interactive) for one in problems)

    def _repair(self, unit: Unit, *, run: bool) -> None:
        from .confirmation import repair_and_confirm
        from .loop import Repair

        repair = Repair(unit, self.request, self._warm_session() if run else None, self.readings)
        state, problems = repair_and_confirm(repair, self.edited, self.workspace)
        self.edited, self.workspace = state.edited, state.workspace
        self.readings = {key: one for key, one in self.readings.items() if key[1] is self.workspace}
        self.called |= state.examination.called
        self._add(problems, state.examination)
        if state.verdict is not None:
            self.outcome.verdicts.append(state.verdict)

    def _add(self, problems: list[Problem], examination: Examination) -> None:
        self.outcome.errors += examination.errors
        self.outcome.for_newer |= examination.for_newer
        known = {place.path for place in self.outcome.cut_short}
        self.outcome.cut_short |= {
            place: why for place, why in examination.cut_short.items() if place.path not in known
        }
        for problem in problems:
            if problem.fixed:
                self.problems.pop((problem.rule, problem.place, False), None)  # as an earlier script found it
            self.problems.setdefault((problem.rule, problem.place, problem.fixed), problem)

    def _warm_session(self) -> Session | None:
        if self._session is None and self.request.smoke is not None:
            from ..smoke.session import Session

            self._session = self._stack.enter_context(Session(self.request.smoke, self.request.progress))
        return self._session


def _shown(path: Path, cwd: Path) -> Path:
    return path.relative_to(cwd) if cwd in path.parents else path
