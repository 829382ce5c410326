"""A smoke run's verdict, in words."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean

from ..smoke.memory import show_bytes
from ..sources.source import Position
from .console import Console, Style, Styled
from .records import FailureRecord, Location, OperandRecord, OptimizerRecord, Run
from .text import counted, line_name

_STYLES: dict[str, Style] = {"passed": "green", "failed": "red", "inconclusive": "yellow"}
_DEVICES = {"simulated": "a simulated CUDA device", "cuda": "the GPU", "mps": "the GPU", "cpu": "the CPU"}
_MESSAGE_LINES = 6
_STACK_FRAMES = 6
_OPTIMIZERS, _SPARKS = 8, 24


def where(location: Location) -> str:
    return f"{location.path}:{line_name(Position(location.cell, location.line, location.column))}"


def _training(run: Run) -> list[str]:
    parts = [counted(run.steps, "step")] if run.steps else []
    # The first and the last loss of a GAN belong to two models.
    if run.first_loss is not None and run.last_loss is not None and sum(bool(one.steps) for one in run.optimizers) < 2:
        parts.append(f"loss {run.first_loss:.3g}" + (f" to {run.last_loss:.3g}" if run.steps != 1 else ""))
    if run.non_finite_losses:
        parts.append(counted(run.non_finite_losses, "loss that is not finite", "losses that are not finite"))
    if run.coverage is not None:
        ran, total, unit = run.coverage.ran, run.coverage.total, run.coverage.unit
        parts.append(f"shortened to {ran:,} of {total:,} {unit}" if total else f"shortened to the first {ran:,} {unit}")
    return parts


def verdict_sentence(run: Run, *, names_script: bool = False) -> Styled:
    subject = f"Smoke run of {run.script}" if names_script else "Smoke run"
    verb = "was inconclusive" if run.status == "inconclusive" else run.status
    device = _DEVICES.get(run.device, run.device) + (f" ({run.device_reason})" if run.device_reason else "")
    detail = ""
    if run.status == "passed" and _training(run):
        detail = ": " + ", ".join(_training(run))
    elif run.status == "failed" and run.steps:
        detail = f" after {counted(run.steps, 'step')}"
    elif run.reason:
        detail = ": " + " ".join(run.reason.split()).removesuffix(".")
    return Styled(f"{subject} {verb} on {device}{detail}.", _STYLES[run.status])


def _cells(operand: OperandRecord) -> list[str]:
    code = operand.code if operand.code and len(operand.code) <= 40 else None
    label = f"argument {operand.label}" if operand.label.isdigit() else operand.label
    shape = "" if operand.shape is None else str(operand.shape).replace("None", "?")
    origin = f"from {where(operand.origin)}" if operand.origin else ""
    return [label, f"`{code}`" if code else "", operand.device or operand.kind, operand.dtype or "", shape, origin]


def _show_table(console: Console, rows: list[list[str]], indent: str) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        console.line(indent + "  ".join(c.ljust(w) for c, w in zip(row, widths, strict=True) if w).rstrip())


def show_failure(console: Console, failure: FailureRecord) -> None:
    for frame in failure.stack[-_STACK_FRAMES:]:
        console.line(Styled(where(frame), "bold"), "  ", frame.code)
    message = failure.message.strip().split("\n")
    console.line("  ", Styled(failure.error, "red"), f": {message[0]}" if message[0] else "")
    if message[1:]:
        console.lines("\n".join(message[1:_MESSAGE_LINES]), "  ")
    # Settings such as a stride have nothing to show, unless the user wrote them.
    operands = [operand for operand in failure.operands if operand.dtype or operand.device or operand.code]
    if operands:
        console.line(f"  `{failure.operation}` was given:" if failure.operation else "  Values:")
        _show_table(console, [_cells(operand) for operand in operands], "    ")


def _sparkline(losses: Sequence[float | None], bars: str) -> str:
    size = math.ceil(len(losses) / _SPARKS)
    groups = [losses[start : start + size] for start in range(0, len(losses), size)]
    means = [None if None in group else fmean(loss or 0.0 for loss in group) for group in groups]
    finite = [mean for mean in means if mean is not None] or [0.0]
    low, span = min(finite), max(finite) - min(finite) or 1.0
    return "".join("!" if mean is None else bars[round((mean - low) / span * (len(bars) - 1))] for mean in means)


def _health(optimizer: OptimizerRecord, bars: str) -> list[str]:
    share = optimizer.share_moved
    moved = "under 1%" if 0 < share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"
    cells = [where(optimizer.made) if optimizer.made else "", optimizer.kind, counted(optimizer.steps, "step")]
    ends = ["not finite" if loss is None else f"{loss:.3g}" for loss in (*optimizer.losses[:1], *optimizer.losses[-1:])]
    trend = f"loss {ends[0]} {_sparkline(optimizer.losses, bars)} {ends[1]}" if ends else ""
    return [*cells, f"{moved} of its weights moved", trend]


def show_health(console: Console, run: Run) -> None:
    if run.optimizers:
        console.paragraph()
        bars = "▁▂▃▄▅▆▇█" if (console.stream.encoding or "utf").lower().startswith("utf") else "_.-^"
        _show_table(console, [_health(optimizer, bars) for optimizer in run.optimizers[-_OPTIMIZERS:]], "")


def memory_sentence(run: Run) -> str:
    if run.peak_memory is None or (memory := run.memory) is None:
        return ""
    parts = {
        "weights": memory.weights,
        "gradients": memory.gradients,
        "optimizer state": memory.optimizer_state,
        "activations": memory.activations,
    }
    if memory.workspaces:
        parts["cuBLAS workspaces"] = memory.workspaces
    label, at = " (an estimate)" * memory.estimated, f" at {where(memory.at)}" if memory.at else ""
    listed = ", ".join(f"{name} {show_bytes(size)}" for name, size in parts.items())
    return f"Peak memory{label}: {show_bytes(run.peak_memory)}{at}; {listed}."


def show_run(console: Console, run: Run, *, verbose: bool) -> None:
    """What stands behind the verdict."""
    if verbose and run.output.strip():
        console.paragraph()
        console.line(Styled(f"Output of {run.script}:", "bold"))
        # A progress bar redraws its line; keep what a terminal would have been left showing.
        shown = (line.rstrip("\r").rpartition("\r")[2] for line in run.output.split("\n"))
        console.lines("\n".join(shown), "  ")
    if run.failure:
        if verbose and run.failure.traceback:
            console.paragraph()
            console.lines(run.failure.traceback, style="dim")
        console.paragraph()
        show_failure(console, run.failure)
