"""What a caller asks of the engine."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..rulebook.declaration import Rule
from ..smoke.options import SmokeOptions
from ..smoke.result import Run
from ..sources.source import Position, Source
from .outcome import FileChange, Problem


@dataclass(frozen=True)
class Target:
    path: Path  # absolute
    named: bool = True  # given by name, not found in a folder
    source: Source | None = None  # text that is not on disk: standard input, a kernel's history
    args: tuple[str, ...] = ()  # for the script, when it is run
    evidence: Run | None = None  # an earlier run of this very text


class Policy:
    """The caller's say in a repair. `reports` and `may_edit` may be asked in a worker process."""

    def reports(self, rule: str, original: Source, position: Position) -> bool:
        """False for a finding that the user has switched off; it is not fixed either."""
        return True

    def may_edit(self, path: Path) -> bool:
        """False for a module that the user has excluded. It is still read, for its facts."""
        return True

    def versions(self, path: Path, installed: Mapping[str, str]) -> Mapping[str, str]:
        """The newest version of each library that this file is run with, where that is known."""
        return installed

    def oldest_versions(self, path: Path) -> Mapping[str, str]:
        """The oldest version of each library that its project allows, where it names one."""
        return {}

    def settings_of(self, path: Path) -> str:
        """Changes whenever the answers above may, for the same text."""
        return ""

    def accepts(self, problem: Problem, changes: Sequence[FileChange]) -> bool:
        """Asked once for each fix before it is applied, when `Request.interactive` is set."""
        return True

    def chooses(self, problem: Problem, choices: Sequence[Sequence[FileChange]]) -> int | None:
        """Which of a problem's choices to apply, if any. Asked once, when `Request.interactive` is set."""
        return None

    def announce(self, message: str) -> None:
        """Told before a script that the user did not name is run."""


@dataclass(frozen=True)
class Request:
    rules: tuple[Rule, ...]
    fix: bool = False  # False lists the findings of the text as it is
    unsafe_fixes: bool = False
    refuses_unsafe_fixes: bool = False  # even in a script that crashed before it had any results
    interactive: bool = False
    smoke: SmokeOptions | None = None  # None works from the text alone
    policy: Policy = field(default_factory=Policy)
    progress: Callable[[str], None] | None = None  # a one-line status, for a terminal
    cache: Path | None = None  # a folder in which to keep what the text of each file showed
