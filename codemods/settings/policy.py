"""Answer the engine's questions from the configuration, the ignore comments and the user."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from ..repair.outcome import FileChange, Problem
from ..repair.request import Policy
from ..sources.source import Position, Source
from .config import Configs
from .ignores import is_ignored
from .pins import FolderPins, Pins, pins_for
from .selection import Selection, enabled_rules


class Listener:
    """The person at the other end. This one is absent, agrees to every fix and makes no choice."""

    def accepts(self, problem: Problem, changes: Sequence[FileChange]) -> bool:
        return True

    def chooses(self, problem: Problem, choices: Sequence[Sequence[FileChange]]) -> int | None:
        return None

    def announce(self, message: str) -> None:
        pass

    def progress(self, message: str) -> None:
        pass


class ProjectPolicy(Policy):
    def __init__(self, configs: Configs, selection: Selection, listener: Listener) -> None:
        self.configs = configs
        self.named: set[Path] = set()  # naming a file overrides `exclude`
        self.frozen: set[Path] = set()
        self.only_named = False
        self._selection, self._listener = selection, listener
        self._enabled: dict[Selection, frozenset[str]] = {}
        self._pins: dict[Path, Pins] = {}
        self._folder_pins: dict[Path, FolderPins] = {}

    def rules_for(self, path: Path) -> frozenset[str]:
        configured = self.configs.of(path).selection
        if configured not in self._enabled:
            self._enabled[configured] = enabled_rules(configured, self._selection)
        return self._enabled[configured]

    def is_excluded(self, path: Path, is_folder: bool = False) -> bool:
        return path not in self.named and self.configs.of(path).excludes(path, is_folder=is_folder)

    def reports(self, rule: str, original: Source, position: Position) -> bool:
        path = original.path
        if rule not in self.rules_for(path) or self.is_excluded(path) or self.configs.of(path).ignores(rule, path):
            return False
        return not is_ignored(rule, original, position)

    def may_edit(self, path: Path) -> bool:
        if path in self.frozen or (self.only_named and path not in self.named):
            return False
        return not self.is_excluded(path)

    def versions(self, path: Path, installed: Mapping[str, str]) -> Mapping[str, str]:
        return {**(installed or self._pins_of(path).newest), **self.configs.of(path).versions}

    def oldest_versions(self, path: Path) -> Mapping[str, str]:
        configured = self.configs.of(path).versions
        return {library: floor for library, floor in self._pins_of(path).oldest.items() if library not in configured}

    def _pins_of(self, path: Path) -> Pins:
        if path.parent not in self._pins:
            self._pins[path.parent] = pins_for(path.parent, self._folder_pins)
        return self._pins[path.parent]

    def settings_of(self, path: Path) -> str:
        config = self.configs.of(path)
        ignored = [names for files, names in config.per_file_ignores if files.decide(path)]
        selections = config.selection, self._selection
        versions = self.versions(path, {}), self.oldest_versions(path)
        return ascii((selections, ignored, self.is_excluded(path), self.may_edit(path), versions))

    def accepts(self, problem: Problem, changes: Sequence[FileChange]) -> bool:
        return self._listener.accepts(problem, changes)

    def chooses(self, problem: Problem, choices: Sequence[Sequence[FileChange]]) -> int | None:
        return self._listener.chooses(problem, choices)

    def announce(self, message: str) -> None:
        self._listener.announce(message)
