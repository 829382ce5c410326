"""How far the analysis goes. Most of a library's code only builds layers, and following it settles nothing."""

from __future__ import annotations

import ast

from ...sources.source import Source
from ..model.machine import CutShort, Machine
from ..model.objects import Function, contained_in
from ..model.summaries import summary_of
from ..model.trace import Call
from ..model.values import Kind
from ..project.text_search import has_word, per_source
from ..tables.effects import TRAINING_ASPECTS

MAX_TIME = 600_000  # in ticks: about one for each expression
MAX_DEPTH = 16
MAX_RECURSION = 2
MAX_TABLE_LINES = 40
# How often a function is followed: a short one more often than a long one.
MIN_CALLS, MAX_CALLS, MAX_LINES = 4, 32, 400
# The ticks that one call may spend in files that train nothing, before and after all such calls have had their share.
EXCURSION, SHORT_EXCURSION, ALL_EXCURSIONS = 8_000, 200, 16_000
LATE_LINES = 50  # in place of MAX_LINES, in those files, once that share is spent
LIBRARY_EXCURSION, ALL_LIBRARY_EXCURSIONS = 500, 1_500  # the same ticks, in a package that many scripts share

_TRAINING_WORDS = ("backward", "zero_grad", "DataLoader", "eval", "cuda", "training_step", "Trainer", "Seq2SeqTrainer")
_DISPATCHERS = {"functools.singledispatch", "functools.singledispatchmethod"}


@per_source
def is_about_training(source: Source) -> bool:
    return any(has_word(source, word) for word in _TRAINING_WORDS)


def is_long_table(m: Machine, statement: ast.Assign) -> bool:
    """Such as a library's list of pretrained weights."""
    is_long = (statement.end_lineno or 0) - statement.lineno > MAX_TABLE_LINES
    return is_long and m.frame.function is None and (m.skimming or m.frame.source is not m.script)


def can_follow(m: Machine, call: Call, function: Function) -> bool:
    """Where a budget says no, and the call may matter, its file is noted as cut short."""
    node, source = function.node, function.closure.source
    if m.skimming and (source is not m.script or node in m.entered):
        return False
    if not _DISPATCHERS.isdisjoint(function.decorators):
        return False  # its body is only the fallback
    active = [m.frame.node, *(caller.frame.node for caller in m.frame.callers())]
    if active.count(node) > MAX_RECURSION:
        return False
    limit = _limit_reached(m, function, len(active))
    if limit and (m.time >= MAX_TIME or _may_matter(m, call, function)):
        name = getattr(node, "name", "")
        what = f"`{name}`" if name.startswith("__") and name not in ("__init__", "__call__") else call
        m.cut_short.setdefault(call.source.path, CutShort(call.source, call.node, f"{what} was not followed: {limit}"))
    return limit is None


def _limit_reached(m: Machine, function: Function, depth: int) -> str | None:
    node, source = function.node, function.closure.source
    if m.time >= MAX_TIME:
        return "the program is too long"
    if depth > MAX_DEPTH:
        return f"it is more than {MAX_DEPTH} calls deep"
    if _is_in_library(m, source) and (m.excursions > ALL_LIBRARY_EXCURSIONS or m.time > (m.frame.deadline or m.time)):
        return "many scripts share that package; name this one to have it read further"
    lines = (node.end_lineno or 0) - node.lineno + 1
    calls = max(MIN_CALLS, min(MAX_CALLS, MAX_LINES // lines))
    if source is not m.script and m.excursions > ALL_EXCURSIONS and not is_about_training(source):
        calls = max(1, min(MAX_CALLS, LATE_LINES // lines))
    if m.entered.get(node, 0) >= calls:
        return "the budget for calls of that function was spent"
    if m.frame.deadline is not None and m.time > m.frame.deadline and not is_about_training(source):
        return "too much had been read of files that train nothing"
    return None


def _is_in_library(m: Machine, source: Source) -> bool:
    return bool(m.libraries) and source is not m.script and str(source.path).startswith(m.libraries)


def is_read_elsewhere(m: Machine, source: Source) -> bool:
    """Whether an imported module's top level is another unit's business, so that this one needs only its names."""
    is_shared = _is_in_library(m, source) or (m.is_module and source is not m.script)
    return is_shared and not m.workspace.graph.scan(source.path).sets_defaults


def _may_matter(m: Machine, call: Call, function: Function) -> bool:
    """One more of a model's layers does not, nor a helper that is given no tensor and changes nothing."""
    if call.source is not m.script and (_is_in_library(m, call.source) or not is_about_training(call.source)):
        return False
    summary = summary_of(function)
    if summary.named & TRAINING_ASPECTS:
        return True
    frames = (m.frame, *(caller.frame for caller in m.frame.callers()))
    if any(frame.receiver is not None and frame.receiver.kind is Kind.MODULE for frame in frames):
        return False
    if function.node not in m.entered:
        return True
    return any(value.kind in (Kind.TENSOR, Kind.MODULE, Kind.LOADER) for value in contained_in(*call.inputs))


def deadline_for(m: Machine, function: Function) -> int | None:
    """The time after which this call of `function`, made from the current frame, follows no further calls."""
    source = function.closure.source
    if _is_in_library(m, source):
        return m.frame.deadline or m.time + LIBRARY_EXCURSION
    if source is m.script or is_about_training(source):
        return None
    return m.frame.deadline or m.time + (EXCURSION if m.excursions < ALL_EXCURSIONS else SHORT_EXCURSION)
