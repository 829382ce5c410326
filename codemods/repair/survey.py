"""A first look at many units, from the text alone, on every core."""

from __future__ import annotations

import gc
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..facts.project.workspace import Workspace
from ..sources.errors import SourceError
from .cache import Answers, Cache
from .examine import Examination, Unit, examine
from .request import Request

MIN_UNITS_TO_SHARE = 12
MAX_CHARACTERS_HELD = 1_500_000


_Surveyed = tuple[Examination, Answers]


def _without_edits(unit: Unit, workspace: Workspace, request: Request) -> Examination:
    """Edits point into syntax trees, so they cannot leave a process. Each problem still says whether it has a fix."""
    examination = examine(unit, workspace, replace(request, fix=False))
    return replace(examination, found=[replace(proposal, fix=None, choices=()) for proposal in examination.found])


def _one_by_one(
    units: Sequence[Unit], workspace: Workspace, look_at: Callable[[Unit], _Surveyed]
) -> Iterator[tuple[int, _Surveyed]]:
    # Nothing that an analysis makes is garbage until it ends, and then all of it is: one collection is enough.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        for number, unit in enumerate(units):
            if number:
                workspace.trim(MAX_CHARACTERS_HELD)
                gc.collect(0)
            yield number, look_at(unit)
    finally:
        if was_collecting:
            gc.enable()


def _on_every_core(
    units: Sequence[Unit], workspace: Workspace, look_at: Callable[[Unit], _Surveyed], cores: int
) -> Iterator[tuple[int, _Surveyed]]:
    from .workers import shared_out

    # A folder's files stay together, and a long file is not left for the end.
    weights = Counter[Path]()
    for unit in units:
        weights[unit.path.parent] = max(weights[unit.path.parent], workspace.graph.scan(unit.path).size)
    order = sorted(range(len(units)), key=lambda n: (-weights[units[n].path.parent], units[n].path))
    for number, surveyed in shared_out(lambda n: look_at(units[n]), order, cores):
        lost = SourceError(units[number].path, "the process that analysed it ended early, perhaps for want of memory")
        yield number, surveyed or (Examination(errors=[lost]), {})


def survey(units: Sequence[Unit], workspace: Workspace, request: Request, cache: Cache | None) -> list[Examination]:
    def look_at(unit: Unit) -> _Surveyed:
        if cache is None:
            return _without_edits(unit, workspace, request), {}
        return cache.watch(lambda watched: _without_edits(unit, watched, request))

    done = {unit: known for unit in units if cache and (known := cache.get(unit))}
    waiting = [unit for unit in units if unit not in done]
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    may_fork = threading.current_thread() is threading.main_thread()
    is_shared = may_fork and cores > 1 and len(waiting) >= MIN_UNITS_TO_SHARE
    coming = (
        _on_every_core(waiting, workspace, look_at, cores) if is_shared else _one_by_one(waiting, workspace, look_at)
    )
    for number, (examination, answers) in coming:
        done[waiting[number]] = examination
        if cache is not None:
            cache.put(waiting[number], examination, answers)
        if is_shared and request.progress:
            request.progress(f"checked {len(done)} of {len(units)} files")
    return [done[unit] for unit in units]
