"""Add what a run saw to what the text settles."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import replace

from ...smoke.result import Contents, Failure, Line, Run, Seen, Span
from ...sources.source import Source
from .joining import agreed, join_contents
from .objects import Choice, Container, Instance, Object, instance_of, sequence
from .sizes import Dim, Shape, Symbol, common, differ, typical
from .trace import Event, Frame, blocks_around
from .values import ARRAYS, CPU, GPU, SEQUENCES, Derivation, Kind, Value, constant

_KINDS = {kind.name.lower(): kind for kind in Kind}
_OBJECTS = {Kind.MODULE, Kind.LOADER, Kind.DATASET, Kind.OPTIMIZER, Kind.SCHEDULER}


def span_of(source: Source, node: ast.expr | ast.stmt) -> Span:
    return Span(source.path, node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0)


def own_lines(statement: ast.stmt) -> range:
    """Without those of its blocks."""
    body: list[ast.stmt] = getattr(statement, "body", [])
    last = max(body[0].lineno - 1, statement.lineno) if body else statement.end_lineno or statement.lineno
    return range(statement.lineno, last + 1)


def library_type(seen: Seen) -> str:
    """The nearest library class of a value, by its public name: `torch.nn.Conv2d`."""
    for name in seen.types:
        if name.startswith("torch.nn."):
            return f"torch.nn.{name.rpartition('.')[2]}"
        if name.startswith(("torch.optim.lr_scheduler.", "transformers.", "torchvision.", "timm.", "datasets.")):
            return name
        if name.startswith(("torch.optim.", "torch.utils.data.")):
            return f"{name.rsplit('.', 2)[0]}.{name.rpartition('.')[2]}"
    return ""


class Evidence:
    """A run of the very text that is being analysed."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.batches: dict[Object, Seen] = {}  # each loader's survey
        self._taken: dict[object, set[object]] = {}
        self._is_past_the_crash = False

    def at(self, node: ast.expr, frame: Frame) -> list[Seen]:
        observations = self.run.observations.get(span_of(frame.source, node), ())
        exact = [found.seen for found in observations if leads_to(found.callers, frame)]
        # A decorator's wrapper is a frame in the run, and none in the analysis.
        return exact or [found.seen for found in observations if leads_to(found.callers, frame, loosely=True)]

    def failure_at(self, node: ast.expr | ast.stmt, frame: Frame) -> Failure | None:
        failure = self.run.crash
        if failure is None or failure.span != span_of(frame.source, node):
            return None
        is_there = leads_to(failure.stack[:-1], frame, loosely=True)
        self._is_past_the_crash |= is_there
        return failure if is_there else None

    def _not_yet_taken(self, value: Value, frame: Frame, seen: Sequence[Seen]) -> Sequence[Seen]:
        """A run cannot tell apart two calls from one statement, and a crash may have kept it from the second."""
        taken = self._taken.setdefault((value.expression, *(call.statement for call in frame.callers())), set())
        if self._is_past_the_crash and value.shape is None:
            seen = [one for one in seen if one.shape is None or one.shape not in taken]
        taken.update(one.shape for one in seen)
        return seen

    def refine(self, value: Value, seen: Sequence[Seen]) -> None:
        """Fill in `value` from what was seen at its place. Where the two conflict, the run is right."""
        blocks = list(blocks_around(value.block))
        if any(block.unrolled for block in blocks):
            # One place stands for several values there, and the run may not have got to this one.
            seen = [one for one in seen if _compatible(value, one)]
        if self.run.crash is not None and value.frame is not None:
            seen = self._not_yet_taken(value, value.frame, seen)
        kind = agreed(_KINDS.get(one.kind, Kind.OBJECT) for one in seen)
        if kind is None:
            return
        value.seen = tuple(seen)
        repeated = any(block.kind == "loop" for block in blocks) or _serves_items(value.frame)
        self._fill(value, kind, seen, sampled=repeated)

    def value_of(self, seen: Seen, *parents: Value) -> Value:
        """A value that only the run knows of."""
        value = Value(parents=parents)
        value.seen = (seen,)
        self._fill(value, _KINDS.get(seen.kind, Kind.OBJECT), [seen], sampled=True)
        return value

    def fill_batch(self, batch: Value, survey: Seen) -> None:
        self._fill(batch, _KINDS.get(survey.kind, Kind.OBJECT), [survey], sampled=False)

    def _fill(self, value: Value, kind: Kind, seen: Sequence[Seen], *, sampled: bool) -> None:
        if kind in ARRAYS:
            self._fill_array(value, kind, seen, sampled=sampled)
        elif kind in _OBJECTS:
            self._fill_object(value, kind, seen)
        elif kind in SEQUENCES or kind is Kind.DICT:
            self._fill_container(value, kind, seen[-1], sampled=sampled)
        elif kind is Kind.DEVICE or (kind is Kind.STR and str(seen[-1].constant).startswith(("cuda", "mps"))):
            value.kind = kind if value.kind is Kind.UNKNOWN else value.kind
            value.device = value.device or (self._device(seen) if kind is Kind.DEVICE else GPU)
        elif value.kind is Kind.UNKNOWN and kind in (Kind.INT, Kind.FLOAT, Kind.BOOL, Kind.STR):
            value.kind, value.device = kind, None

    def _device(self, seen: Sequence[Seen]) -> str | None:
        device = agreed(one.device and (CPU if one.device == "cpu" else GPU) for one in seen)
        # A run that stayed on the CPU says nothing about where things would be with a GPU.
        return device if self.run.used_device else None

    def _fill_array(self, value: Value, kind: Kind, seen: Sequence[Seen], *, sampled: bool) -> None:
        value.kind = kind
        if kind is not Kind.TENSOR:
            value.device = None
        elif self.run.used_device:
            value.device = self._device(seen)
        value.dtype, value.graph = agreed(one.dtype for one in seen), agreed(one.graph for one in seen)
        value.shape = _merged_shape(value.shape, common([one.shape for one in seen]))
        # What a shortened loop has gathered is only a sample, however whole it looks.
        sources = (parent.contents for parent in value.parents if parent.contents is not None)
        sampled = sampled or (self.run.shortened and not all(contents.complete for contents in sources))
        scanned = join_contents([one.contents for one in seen])
        if scanned is not None and not _covers_more(value.contents, sampled=sampled):
            value.contents = replace(scanned, complete=False) if sampled else scanned

    def _fill_object(self, value: Value, kind: Kind, seen: Sequence[Seen]) -> None:
        last = seen[-1]
        if isinstance(value.object, Choice):
            if last.batch is not None:
                self.batches[value.object] = last.batch
            return
        obj = instance_of(value) or Instance()
        if value.kind is Kind.UNKNOWN:
            value.kind, value.object, value.device, obj.acts_as = kind, obj, None, kind
            if obj.cls is None:
                # The project's own subclass may do anything in `forward`, so it is not taken for its library base.
                own = bool(last.types) and library_type(replace(last, types=last.types[:1])) == ""
                obj.type = "" if own and kind is Kind.MODULE else library_type(last)
        if last.batch is not None:
            self.batches[obj] = last.batch
        if kind is Kind.MODULE:
            obj.device = self._device(seen) or obj.device
            obj.dtype = agreed(one.dtype for one in seen) or obj.dtype
        for name, setting in last.settings:
            if obj.setting(name) is None and obj.cls is None and all((name, setting) in s.settings for s in seen):
                obj.attributes[name] = _setting(setting, obj.attributes.get(name))

    def _fill_container(self, value: Value, kind: Kind, seen: Seen, *, sampled: bool) -> None:
        if value.kind is Kind.UNKNOWN and (instance_of(value) or Instance()).cls is None:
            value.kind, value.object, value.device = kind, Container(exact=False), None
        container = value.object
        if not isinstance(container, Container) or (kind is Kind.DICT) != (value.kind is Kind.DICT):
            return
        if kind is Kind.DICT:
            if not (container.exact or container.makes_lists) and len(seen.keys) == seen.length:
                rest, container.items, container.exact = tuple(container.items), [], True
                for key in seen.keys:
                    container.keys.setdefault(key, Value(parents=rest or (value,)))
            pairs = [(container.keys.get(key), item) for key, item in zip(seen.keys, seen.items, strict=False)]
        else:
            if not container.exact and not container.items and value.derivation is not Derivation.ALIAS:
                container.items = [Value(parents=(value,)) for _ in seen.items]
                container.exact = len(seen.items) == seen.length
            whole = container.exact and len(container.items) == seen.length
            # One item may stand for them all, as for a model's parameters.
            is_alike = len(container.items) > 1 or len({item.shape for item in seen.items}) == 1
            is_paired = whole or (value.derivation is Derivation.OTHER and is_alike)
            pairs = list(zip(container.items, seen.items, strict=False)) if is_paired else []
        for item, item_seen in pairs:
            if item is not None and not item.seen and _compatible(item, item_seen):
                self._fill(item, _KINDS.get(item_seen.kind, Kind.OBJECT), [item_seen], sampled=sampled)


def _setting(setting: object, written: Value | None) -> Value:
    parents = (written,) if written else ()
    if isinstance(setting, (tuple, list)):
        return sequence(Kind.TUPLE, (constant(part) for part in setting))
    return constant(setting, *parents)


def leads_to(callers: Sequence[Line], frame: Frame, *, loosely: bool = False) -> bool:
    """Whether the calls that a run made end with those that led to `frame`."""
    remaining = list(callers)
    for call in frame.callers():
        if frame.is_generator:
            break
        while loosely and remaining and not is_at(remaining[-1], call):
            remaining.pop()
        if not remaining or not is_at(remaining.pop(), call):
            return False
        frame = call.frame
    return True


def is_at(line: Line, event: Event) -> bool:
    """Python versions differ on which line of a long statement a frame is at, so any of them will do."""
    return line.path == event.source.path and line.line in own_lines(event.statement)


def _serves_items(frame: Frame | None) -> bool:
    """Whether a loader or a library calls this code, for one row after another."""
    while frame is not None:
        if frame.is_generator or getattr(frame.node, "name", "") == "__getitem__":
            return True
        if frame.caller is None:
            return frame.function is not None
        frame = frame.caller.frame
    return False


def _covers_more(inherited: Contents | None, *, sampled: bool) -> bool:
    """What is known of the whole array outweighs a scan of some of its rows."""
    if inherited is None or not inherited.complete:
        return False
    return inherited.rows is not None or (sampled and inherited.one_hot_axes is not None)


def _merged_shape(inferred: Shape | None, observed: Shape | None) -> Shape | None:
    if inferred is None or observed is None or len(inferred) != len(observed):
        return observed
    dims: list[Dim] = []
    for ours, theirs in zip(inferred, observed, strict=True):
        if isinstance(ours, Symbol) and (ours.is_batch or theirs is None):
            ours.typical = ours.typical or typical(theirs)
            dims.append(ours)
        else:
            dims.append(theirs)
    return tuple(dims)


def _compatible(value: Value, seen: Seen) -> bool:
    if value.kind not in (Kind.UNKNOWN, _KINDS.get(seen.kind)) and not {value.kind, _KINDS.get(seen.kind)} <= SEQUENCES:
        return False
    if value.kind is Kind.MODULE and isinstance(value.object, Instance):
        obj = value.object
        same_class = obj.cls is not None or obj.type in ("", library_type(seen))
        return same_class and all(obj.setting(name) in (None, setting) for name, setting in seen.settings)
    if value.dtype and seen.dtype and value.dtype != seen.dtype:
        return False
    if value.shape is None or seen.shape is None:
        return True
    return len(value.shape) == len(seen.shape) and not any(map(differ, value.shape, seen.shape))
