"""Golden tests for rules, ours or another package's. docs/python-api.md describes a case's folder."""

from __future__ import annotations

import difflib
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codemods.repair.engine import process
from codemods.repair.outcome import Outcome, Problem
from codemods.repair.request import Request, Target
from codemods.report.text import line_name
from codemods.rulebook.declaration import Release
from codemods.rulebook.discovery import catalogue
from codemods.settings.config import memory_size, read_toml
from codemods.settings.selection import UnknownName
from codemods.smoke.options import SmokeOptions
from codemods.smoke.result import Run
from codemods.sources.read import read_source

if TYPE_CHECKING:
    from codemods.smoke.session import Session

__all__ = ["GoldenCase", "discover", "simulated_session"]

_SIMULATED = SmokeOptions(device="simulated", timeout=300)
_KEYS = {
    "entry": str,
    "args": list,
    "run": bool,
    "crashes": bool,
    "inconclusive": bool,
    "needs": list,
    "since_torch": str,
    "with": list,
    "gpu_memory": str,
}

Files = Mapping[str, bytes]


def simulated_session() -> Session:
    """A context manager to share among cases, so that torch is imported once."""
    from codemods.smoke.session import Session

    return Session(_SIMULATED, None)


def _read_tree(folder: Path) -> dict[str, bytes]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _write_tree(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@contextmanager
def _inside_copy(files: Files) -> Iterator[Path]:
    before = os.getcwd()
    with tempfile.TemporaryDirectory(prefix="torchmend-golden-") as scratch:
        folder = Path(scratch).resolve() / "case"
        folder.mkdir()
        _write_tree(folder, files)
        os.chdir(folder)
        try:
            yield folder
        finally:
            os.chdir(before)


def _difference(expected: Files, actual: Files) -> str:
    def lines(files: Files, name: str) -> list[str]:
        return files.get(name, b"").decode(errors="backslashreplace").replace("\r", "\\r").split("\n")

    return "\n".join(
        line
        for name in sorted({*expected, *actual})
        for line in difflib.unified_diff(
            lines(expected, name), lines(actual, name), f"expected {name}", f"actual {name}", lineterm=""
        )
    )


def _listing(problems: list[Problem], folder: Path) -> str:
    lines = []
    for problem in sorted(problems, key=lambda found: (found.place.path, found.place.position, found.rule)):
        place = f"{problem.place.path.relative_to(folder).as_posix()}:{line_name(problem.place.position)}"
        lines.append(f"{place} {problem.rule} [{problem.fix or 'none'}] {problem.message}\n")
    return "".join(lines)


def _describe(run: Run) -> str:
    detail = run.failure.traceback or run.failure.message if run.failure else run.reason
    return f"{run.status}\n{detail}\n{run.output}".rstrip()


@dataclass(frozen=True)
class GoldenCase:
    """`<root>/<rule>/<name>/`. Each `verify` raises AssertionError, with a diff where there is one."""

    folder: Path
    entry: str = "train.py"
    args: tuple[str, ...] = ()
    run: bool = False  # the repair needs a run's evidence
    crashes: bool = False  # the input fails, and the expected output passes
    inconclusive: bool = False  # the case is about a run that ends so
    needs: tuple[str, ...] = ()
    since_torch: str = ""  # the first release on which the input fails
    other_rules: tuple[str, ...] = ()
    gpu_memory: str = ""  # the size of the device in its runs

    @classmethod
    def load(cls, folder: Path) -> GoldenCase:
        file = folder / "case.toml"
        settings: dict[str, Any] = {}
        for key, value in (read_toml(file) if file.exists() else {}).items():
            if key not in _KEYS:
                raise ValueError(f"{file}: {UnknownName('key', key, _KEYS)}")
            if not isinstance(value, _KEYS[key]):
                raise ValueError(f"{file}: `{key}` must be a {_KEYS[key].__name__}")
            settings["other_rules" if key == "with" else key] = tuple(value) if isinstance(value, list) else value
        return cls(folder.absolute(), **settings)

    @property
    def rule(self) -> str:
        return self.folder.parent.name

    @property
    def id(self) -> str:
        return f"{self.rule}/{self.folder.name}"

    @property
    def input(self) -> dict[str, bytes]:
        return _read_tree(self.folder / "input")

    @property
    def expected(self) -> dict[str, bytes]:
        """Every file after the repair, changed or not."""
        return self.input | _read_tree(self.folder / "expected")

    @property
    def findings(self) -> str:
        file = self.folder / "findings.txt"
        return file.read_text(encoding="utf-8") if file.exists() else ""

    def missing_packages(self) -> list[str]:
        """What a run of this case imports and cannot have."""
        missing = [name for name in ("torch", *self.needs) if find_spec(name) is None]
        is_too_old = self.since_torch and not missing and not Release("torch", self.since_torch).is_in(version("torch"))
        return [f"torch {self.since_torch}"] if is_too_old else missing

    def _process(self, folder: Path, session: Session | None) -> Outcome:
        known, names = catalogue(), (self.rule, *self.other_rules)
        if unknown := [name for name in names if name not in known]:
            raise AssertionError(f"{self.id}: {UnknownName('rule', unknown[0], known)}")
        rules = tuple(rule for name, rule in known.items() if name in names)
        options = (session.options if session else _SIMULATED) if self.run else None
        if options and self.gpu_memory:
            options, session = replace(options, gpu_memory=memory_size(self.gpu_memory)), None
        request = Request(rules, fix=True, unsafe_fixes=True, smoke=options)
        outcome = process([Target(folder / self.entry, args=self.args)], request, session=session if self.run else None)
        for error in outcome.errors:
            raise AssertionError(f"{self.id}: {error.path.name}: {error.cause}") from error
        for run in (verdict.run for verdict in outcome.verdicts):
            if (run.status == "inconclusive") != self.inconclusive:
                raise AssertionError(f"{self.id}: the run's verdict is {_describe(run)}")
        return outcome

    def repair(self, files: Files, session: Session | None = None) -> tuple[dict[str, bytes], str]:
        """These files as the case's rules repair them, and the findings in the form of `findings.txt`."""
        with _inside_copy(files) as folder:
            outcome = self._process(folder, session)
            if left := _difference(files, _read_tree(folder)):
                raise AssertionError(f"{self.id}: the repair wrote to the folder\n{left}")
        changed = {c.before.path.relative_to(folder).as_posix(): c.after.to_bytes() for c in outcome.changes}
        return {**files, **changed}, _listing(outcome.problems, folder)

    def _record(self, repaired: Files, findings: str) -> None:
        given = self.input
        shutil.rmtree(self.folder / "expected", ignore_errors=True)
        _write_tree(self.folder / "expected", {name: data for name, data in repaired.items() if data != given[name]})
        (self.folder / "findings.txt").unlink(missing_ok=True)
        _write_tree(self.folder, {"findings.txt": findings.encode()} if findings else {})

    def verify(self, session: Session | None = None, *, update: bool = False) -> None:
        """The repair and the findings are as recorded, and a second pass changes nothing. `update` records them."""
        repaired, findings = self.repair(self.input, session)
        if update:
            self._record(repaired, findings)
        expected = self.expected | {"findings.txt": self.findings.encode()}
        if difference := _difference(expected, repaired | {"findings.txt": findings.encode()}):
            raise AssertionError(f"{self.id} is not as recorded\n{difference}")
        if repaired != self.input and (difference := _difference(repaired, self.repair(repaired, session)[0])):
            raise AssertionError(f"{self.id}: a second pass changes it again\n{difference}")

    def verify_crash(self, session: Session) -> None:
        """The input fails, and the expected output, if there is one, passes."""
        stages = [("input", self.input, "failed")]
        if self.expected != self.input:
            stages.append(("expected output", self.expected, "passed"))
        for label, files, status in stages:
            with _inside_copy(files) as folder:
                run = session.run(read_source(folder / self.entry), self.args, cwd=folder)
            if run.status != status:
                raise AssertionError(f"{self.id}: the {label} should have {status}; its verdict is {_describe(run)}")


def discover(root: str | os.PathLike[str]) -> list[GoldenCase]:
    """Every case under `root`, in order."""
    return [GoldenCase.load(given.parent) for given in sorted(Path(root).glob("*/*/input"))]
