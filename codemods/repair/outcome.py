"""What `check` and `repair` hand to the reports. Positions are those of the files as the user saved them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from ..smoke.result import Run
from ..sources.errors import SourceError
from ..sources.source import Position, Source


@dataclass(frozen=True)
class Place:
    path: Path
    position: Position

    @property
    def short(self) -> str:
        """As a message names it."""
        cell = "" if self.position.cell is None else f"cell {self.position.cell}:"
        return f"{self.path.name}:{cell}{self.position.line}"


class RelatedPlace(NamedTuple):
    place: Place
    message: str


@dataclass(frozen=True)
class Problem:
    """A finding, as reported."""

    place: Place
    rule: str
    message: str
    fix: Literal["safe", "unsafe"] | None = None
    fixed: bool = False
    confirmed: bool = False  # a run that passed reached every line of the fix, and `compared` holds
    related: tuple[RelatedPlace, ...] = ()  # the crash that this causes, or the cause of this crash
    compared: str | None = None  # what the records of the runs show of a confirmed fix
    choices: tuple[str, ...] = ()  # the repairs that `fix --interactive` offers


@dataclass(frozen=True)
class FileChange:
    before: Source
    after: Source


@dataclass(frozen=True)
class Verdict:
    """A run, with the text that it ran: `Source.origin` turns the run's lines into the user's."""

    run: Run
    sources: dict[Path, Source]


@dataclass(frozen=True)
class RevisionComparison:
    """Whether the working tree trains as a git revision does."""

    revision: str
    alike: bool | None  # None if the runs do not settle it
    step: int | None  # at which their records first part
    message: str


@dataclass
class Outcome:
    problems: list[Problem] = field(default_factory=list)
    changes: list[FileChange] = field(default_factory=list)  # held aside; nothing has been written
    verdicts: list[Verdict] = field(default_factory=list)
    not_run: list[Path] = field(default_factory=list)  # training scripts in a folder, of which only the text was read
    cut_short: dict[Place, str] = field(default_factory=dict)  # one place in each file that was read only in part
    for_newer: set[tuple[Place, str]] = field(default_factory=set)  # findings left out, and the old library that is why
    errors: list[SourceError] = field(default_factory=list)
    originals: dict[Path, Source] = field(default_factory=dict)  # of every file with a problem, for code frames


def whole_line(place: Place) -> Place:
    return Place(place.path, replace(place.position, column=0))


def in_reading_order(problem: Problem) -> tuple[Path, int, int, int, str]:
    at = problem.place.position
    return problem.place.path, at.cell or 0, at.line, at.column, problem.rule
