"""Findings, runs and errors as plain data: the objects of the JSON output and of the Python API."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..repair import outcome
from ..smoke import result
from ..smoke.health import Training
from ..smoke.memory import Memory
from ..sources.errors import SourceError
from ..sources.read import read_source
from ..sources.source import Position, Source
from .model import Report
from .text import display_path, line_name


@dataclass(frozen=True)
class Location:
    """A place in a file as it was before any edit. In a notebook, `line` counts within `cell`."""

    path: str
    line: int
    column: int
    cell: int | None


@dataclass(frozen=True)
class RelatedLocation(Location):
    message: str


@dataclass(frozen=True)
class Finding(Location):
    rule: str
    message: str
    fix: Literal["safe", "unsafe"] | None
    fixed: bool  # the changes repair it
    confirmed: bool  # a run that passed reached every line of the fix, and `compared` holds
    related: tuple[RelatedLocation, ...]
    compared: str | None = None  # what the records of the runs show of a confirmed fix
    choices: tuple[str, ...] = ()  # the repairs that `fix --interactive` offers


@dataclass(frozen=True)
class OperandRecord:
    label: str
    code: str | None  # the user's expression for it
    kind: str
    device: str | None
    dtype: str | None
    shape: tuple[int | None, ...] | None
    origin: Location | None


@dataclass(frozen=True)
class StackEntry(Location):
    code: str  # the line as it ran, which may be a repaired one


@dataclass(frozen=True)
class FailureRecord:
    error: str
    message: str
    stack: tuple[StackEntry, ...]  # the user's frames, outermost first
    operation: str | None
    operands: tuple[OperandRecord, ...]
    traceback: str


@dataclass(frozen=True)
class OptimizerRecord:
    kind: str
    made: Location | None
    steps: int
    share_moved: float  # of the numbers in its weights
    losses: tuple[float | None, ...]  # of its first 2,000 steps; None for one that is not finite


@dataclass(frozen=True)
class MemoryRecord:
    """The parts of a run's peak, in bytes."""

    estimated: bool  # counted on the simulated device
    weights: int
    gradients: int
    optimizer_state: int
    activations: int
    workspaces: int
    at: Location | None


@dataclass(frozen=True)
class Run:
    script: str
    status: result.Status
    device: str
    device_reason: str
    reason: str
    steps: int
    first_loss: float | None  # None too when it is not finite
    last_loss: float | None
    non_finite_losses: int
    shortened: bool
    coverage: result.Coverage | None
    used_device: bool
    seconds: float
    notes: tuple[str, ...]
    failure: FailureRecord | None
    output: str
    optimizers: tuple[OptimizerRecord, ...] = ()
    peak_memory: int | None = None  # on the device, in bytes
    memory: MemoryRecord | None = None


@dataclass(frozen=True)
class Error:
    path: str | None
    line: int | None
    message: str

    def __str__(self) -> str:
        if self.path is None:
            return self.message
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.message}"


@dataclass(frozen=True)
class CutShortRecord(Location):
    message: str


def _coordinates(place: outcome.Place) -> tuple[str, int, int, int | None]:
    return display_path(place.path), place.position.line, place.position.column, place.position.cell


def finding_record(problem: outcome.Problem) -> Finding:
    related = tuple(RelatedLocation(*_coordinates(place), message) for place, message in problem.related)
    at = _coordinates(problem.place)
    return Finding(
        *at,
        problem.rule,
        problem.message,
        problem.fix,
        problem.fixed,
        problem.confirmed,
        related,
        problem.compared,
        problem.choices,
    )


def cut_short_records(report: Report) -> list[CutShortRecord]:
    places = sorted(report.outcome.cut_short.items(), key=lambda entry: entry[0].path)
    return [CutShortRecord(*_coordinates(place), why) for place, why in places]


def error_record(error: SourceError) -> Error:
    return Error(display_path(error.path), error.line, error.cause)


def error_records(report: Report) -> list[Error]:
    stop = [Error(None, None, report.stopped_by)] if report.stopped_by else []
    return [*map(error_record, report.outcome.errors), *stop]


class _RanText:
    """Turns places in the text that ran into places in the user's files."""

    def __init__(self, verdict: outcome.Verdict) -> None:
        self._sources: dict[Path, Source | None] = dict(verdict.sources)

    def _source(self, at: result.Line | result.Span) -> Source | None:
        if at.path not in self._sources:
            try:
                self._sources[at.path] = read_source(at.path)
            except SourceError:
                self._sources[at.path] = None
        return self._sources[at.path]

    def _lines(self, at: result.Line | result.Span, last: int) -> list[str]:
        source = self._source(at)
        return source.true_text.split("\n")[at.line - 1 : last] if source else []

    def frame(self, at: result.Line) -> StackEntry:
        source, code = self._source(at), "".join(self._lines(at, at.line))
        indent = len(code) - len(code.lstrip())
        position = source.origin(at.line, indent) if source and code else Position(None, at.line, 1)
        if source and any(magic.line == at.line for magic in source.magics):
            code = source.original_line(position)
        return StackEntry(*_coordinates(outcome.Place(at.path, position)), code.strip())

    def renumbered(self, sentence: str) -> str:
        """With each `train.py:12` counted as in the saved file."""
        named = {path.name: source for path, source in self._sources.items() if source}
        names = "|".join(map(re.escape, named))

        def as_saved(match: re.Match[str]) -> str:
            source, line = named[match[1]], int(match[2])
            is_there = 0 < line <= source.text.count("\n") + 1
            return f"{match[1]}:{line_name(source.origin(line))}" if is_there else match[0]

        return re.sub(rf"(?<= )({names}):(\d+)", as_saved, sentence) if named else sentence

    def code(self, span: result.Span) -> str | None:
        lines = [line.encode() for line in self._lines(span, span.end_line)]
        if not lines:
            return None
        lines[-1] = lines[-1][: span.end_column]
        lines[0] = lines[0][span.column :]
        return " ".join(line.decode(errors="replace").strip() for line in lines)

    def _location(self, stack: Sequence[result.Line | None]) -> Location | None:
        at = self.frame(stack[-1]) if stack and stack[-1] else None
        return Location(at.path, at.line, at.column, at.cell) if at else None

    def operand(self, operand: result.Operand) -> OperandRecord:
        seen, origin = operand.seen, self._location([operand.born])
        code = self.code(operand.span) if operand.span else None
        return OperandRecord(operand.label, code, seen.kind, seen.device, seen.dtype, seen.shape, origin)

    def optimizer(self, training: Training) -> OptimizerRecord:
        made, losses = self._location(training.made), tuple(map(_finite, training.losses))
        return OptimizerRecord(training.kind, made, training.steps, round(training.share_moved, 4), losses)

    def memory(self, memory: Memory, device: str) -> MemoryRecord:
        parts = memory.weights, memory.gradients, memory.optimizer_state, memory.activations, memory.workspaces
        return MemoryRecord(device == "simulated", *parts, self._location(memory.stack))

    def failure(self, failure: result.Failure) -> FailureRecord:
        stack, operands = tuple(map(self.frame, failure.stack)), tuple(map(self.operand, failure.operands))
        return FailureRecord(failure.error, failure.message, stack, failure.operation, operands, failure.traceback)


def _finite(loss: float | None) -> float | None:
    return loss if loss is not None and math.isfinite(loss) else None


def run_record(verdict: outcome.Verdict) -> Run:
    run, text = verdict.run, _RanText(verdict)
    return Run(
        script=display_path(run.script),
        status=run.status,
        device=run.device,
        device_reason=run.device_reason,
        reason=text.renumbered(run.reason),
        steps=run.steps,
        first_loss=_finite(run.first_loss),
        last_loss=_finite(run.last_loss),
        non_finite_losses=run.non_finite_losses,
        shortened=run.shortened,
        coverage=run.coverage,
        used_device=run.used_device,
        seconds=round(run.seconds, 2),
        notes=run.notes,
        failure=text.failure(run.failure) if run.failure else None,
        output=run.output,
        optimizers=tuple(map(text.optimizer, run.health.optimizers)),
        peak_memory=run.memory.peak if run.memory else None,
        memory=text.memory(run.memory, run.device) if run.memory else None,
    )
