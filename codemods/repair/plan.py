"""Decide which files are programs of their own, and which are modules of those."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..facts.project.import_graph import ImportGraph, Scan
from .examine import Unit
from .request import Target

_LAUNCHER_BYTES = 1_000
MANY_USERS, DEEP_USERS = 8, 2
"""Of more scripts than the first that use one package, only the second number follow their calls far into it."""


@dataclass
class Plan:
    scripts: list[Unit] = field(default_factory=list)
    modules: list[Unit] = field(default_factory=list)  # analysed last, for the functions that no script calls


def plan(targets: Sequence[Target], graph: ImportGraph) -> Plan:
    made = Plan()
    imported = {path for target in targets for path in graph.imports(target.path)} if len(targets) > 1 else set()
    borrowed: dict[Path, set[Path]] = {}
    for target in targets:
        is_script = target.path.suffix != ".py" or _is_script(graph.scan(target.path), is_named=target.named)
        is_alone = target.named and not is_script and target.path not in imported
        users = graph.scripts_using(target.path) if is_alone else []
        for user in users:
            borrowed.setdefault(user, set()).add(target.path)
        is_module = not is_script and (target.path in imported or bool(users))
        unit = Unit(target.path, target.args, target.named, evidence=target.evidence)
        (made.modules if is_module else made.scripts).append(unit)
    own = {unit.path for unit in made.scripts}
    made.scripts += [Unit(path, only=frozenset(modules)) for path, modules in borrowed.items() if path not in own]
    made.scripts = _sharing_libraries(made.scripts, graph)
    shared = sorted({package for unit in made.scripts for package in unit.libraries})
    made.modules = [_within(shared, unit) for unit in made.modules]
    return made


def _is_script(scan: Scan, *, is_named: bool) -> bool:
    return scan.has_main or (is_named and scan.trains_as_it_is_read)


def _within(shared: list[Path], module: Unit) -> Unit:
    """The modules of a shared package would each analyse the others again, too."""
    own = tuple(package for package in shared if package in module.path.parents)
    return module if module.named else replace(module, libraries=own)


def _is_launcher(scan: Scan) -> bool:
    """All of its work is in the library."""
    return scan.has_main and scan.size < _LAUNCHER_BYTES


def _sharing_libraries(scripts: list[Unit], graph: ImportGraph) -> list[Unit]:
    """Each script would analyse the same library again. A named one does, and the first to use a trainer."""
    users: dict[Path, list[Unit]] = {}
    for unit in scripts if len(scripts) > MANY_USERS else ():
        for package in () if unit.named or _is_launcher(graph.scan(unit.path)) else graph.packages_used(unit.path):
            users.setdefault(package, []).append(unit)
    shared: dict[Unit, set[Path]] = {}
    for package, units in users.items():
        units.sort(key=lambda unit: (not graph.scan(unit.path).trains, len(unit.path.parts), unit.path))
        followed: set[Path] = set()
        for rank, unit in enumerate(units) if len(units) > MANY_USERS else ():
            trainers = {
                path for path in graph.imports(unit.path) if package in path.parents and graph.scan(path).trains
            }
            if rank >= DEEP_USERS and trainers <= followed:
                shared.setdefault(unit, set()).add(package)
            followed |= trainers
    return [replace(unit, libraries=tuple(sorted(shared[unit]))) if unit in shared else unit for unit in scripts]
