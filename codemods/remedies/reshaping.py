"""Changes to a tensor's dims. Axes count from the end, so that they mean the same for a sample and for a batch."""

from __future__ import annotations

import ast
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from ..facts.library.arrays import is_data
from ..facts.model.objects import contained_in, exact_items, instance_of
from ..facts.model.sizes import could_match, typical, unlike, without
from ..facts.model.trace import Call
from ..facts.model.values import ARRAYS, SAME_LAYOUT, SAME_OBJECT, Derivation, Kind, Value
from ..facts.operations import outermost_model_call
from ..facts.program import Program
from ..facts.project.syntax import ancestors, statement_of
from ..facts.queries.layouts import (
    axis_asked,
    comes_from_model,
    data_of,
    keeps_shape,
    shaped_by,
    step_name,
    steps_by_axis,
)
from ..facts.queries.phrases import line_of
from ..facts.tables import layer_table as table
from ..facts.tables import ops
from ..rewrite.edits import HOLE, Delete, Edit, Replace
from .copies import index_parts, positions_in
from .placement import Change, Fault, Site, Spelling
from .readers import SHOWS, counts_rows, has_one_array_operand, is_a_score

_OF_ALL_NUMBERS = ops.REDUCTIONS | {"numel", "item", "unique", "dtype"}
_LOSSES = frozenset(table.LOSSES.values())
_WEIGH_ALTERNATIVES = ("softmax", "log_softmax", "logsoftmax", "argmax", "argmin")
_ALONG_THE_LAST_DIM = ("diff", "sort", "argsort", "topk", "fft", "rfft", "trapz", "trapezoid")
_NEVER_BROADCAST = ops.JOINS | {"view_as", "reshape_as", "type_as", "to", "getitem", "save", "zip"}
_TAKE_EACH_BY_ITSELF = (*SHOWS, "matplotlib.", "list.", "dict.", "torchvision.utils.")


class LayoutChange(Change):
    """A change to the last `depth` dims of `faulty`, which leaves the dims before them as they are."""

    def __init__(self, faulty: Value, depth: int) -> None:
        self.depth = depth
        self._faulty = faulty

    def is_needed(self, value: Value) -> bool:
        """It has the faulty value's own rank, or that of one of its rows."""
        rank = self._faulty.rank or 0
        return value.rank in (rank, rank - 1) and (value.rank or 0) >= self.depth

    def passes(self, child: Value) -> bool:
        if child.derivation in SAME_OBJECT:
            return True
        keeps = child.derivation in SAME_LAYOUT or child.derivation is Derivation.MATH
        is_along_dims = child.call is not None and child.call.op in ops.ALONG_A_DIM
        in_depth = child.rank is not None and child.rank >= self.depth + (child.derivation is Derivation.ROWS)
        return keeps and in_depth and not is_along_dims and child.kind is Kind.TENSOR and has_one_array_operand(child)

    def goes_unseen_by(self, use: Call, value: Value) -> bool:
        # In one sample, it may be the first dim that changes.
        is_first = self.axis_at(value) == 0 and counts_rows(use, value)
        return not is_first and super().goes_unseen_by(use, value)

    def axis_at(self, value: Value) -> int:
        """The first of the changed dims, counted from the front of `value`."""
        return (value.rank or 0) - self.depth


class _Rearrangement(LayoutChange):
    """A change that keeps every number."""

    def tolerates(self, use: Call, value: Value) -> bool:
        # Python's own `sum` and `max` go over the first dim.
        return use.op in _OF_ALL_NUMBERS and use.inputs == [value] and not use.name.startswith("builtins.")


class _ForConvolution(_Rearrangement):
    """A change that a layer needs. It settles the layout of that layer's output too, which no reader has seen yet."""

    def __init__(self, faulty: Value, depth: int, layer: Call | None = None) -> None:
        super().__init__(faulty, depth)
        self._layer = layer

    def objection(self, value: Value) -> str | None:
        if (reader := self._doubtful_reader) is None:
            return None
        return f"{reader} ({line_of(reader, value)}) may expect its output in another layout, so change both together"

    def doubt(self, value: Value) -> str | None:
        """What prepares a batch, or begins a `forward`, is as likely to be written for the layout that is to be."""
        if (layer := self._layer) is None or value.rank != self._faulty.rank:
            return None
        since = layer.loops[0].start if layer.loops else outermost_model_call(layer).time
        for step in (step for step, axes in steps_by_axis(value, since) if self._alters(axes)):
            return f"{step} ({line_of(step, value)}) works along a dim, and may be meant for the new layout"
        return None

    @abstractmethod
    def _alters(self, axes: set[int]) -> bool:
        """Whether a step along these axes would do something else, and make sense, after the change."""

    @cached_property
    def _doubtful_reader(self) -> Call | None:
        return None if self._layer is None else next(self._misreaders(self._layer), None)

    @abstractmethod
    def _misreaders(self, layer: Call) -> Iterator[Call]:
        """The readers of the layer's output that are not known to take it as it will be."""

    def tolerates(self, use: Call, value: Value) -> bool:
        return super().tolerates(use, value) or _is_reconstructed(use, value)


def _is_reconstructed(use: Call, value: Value) -> bool:
    """Whether a loss compares `value` with a convolution's output, which will be channels-first."""
    if step_name(use) not in table.PAIRED_LOSSES or use.argument(1, "target") is not value:
        return False
    return step_name(shaped_by(use.argument(0, "input") or Value())) in table.CONVOLUTIONS


def _ignores_dims_of_one(use: Call, value: Value) -> bool:
    """Whether `use` gives `value` a shape that does not depend on its dims of size 1."""
    if data_of(use) is not value:
        return False
    if use.op == "squeeze":
        return len(use.inputs) == 1
    start = use.operand(1, "start_dim")
    return use.op in ("view", "reshape", "view_as", "ravel") or (use.op == "flatten" and start is None)


class AddDim(_ForConvolution):
    """A new dim of size 1 before the last `depth`."""

    copies = False

    def entails(self, fault: Fault) -> Sequence[Fault]:
        """Where the model's output keeps the new dim, what it is compared with needs one too."""
        rank, rows = fault.value.rank, (fault.value.shape or (None,))[0]
        return [
            Fault(call, other, AddDim(other, self.depth))
            for call, other in _partners(with_the_new_dim(fault.call, self.depth))
            if other.shape and other.rank == rank and other.shape[0] != 1 and not unlike(other.shape[0], rows)
            if not comes_from_model(other)
        ]

    def _alters(self, axes: set[int]) -> bool:
        return min(axes - {0}, default=0) > self.axis_at(self._faulty)

    def _misreaders(self, layer: Call) -> Iterator[Call]:
        outputs, rank = with_the_new_dim(layer, self.depth), self._faulty.rank or 0
        yield from (use for use, other in _strangers(outputs) if other.rank in (rank, None))
        # `entails` cannot line up a partner whose shape is unknown. The strict losses would at least raise.
        unknown = (use for use, other in _partners(outputs) if other.shape is None and not comes_from_model(other))
        yield from (use for use in unknown if step_name(use) not in table.STRICT_LOSSES)
        # Along a dim of size 1, these give the same for any numbers.
        new_dim = (rank - self.depth, -self.depth - 1)
        uses = [use for output in outputs for use in output.uses if data_of(use) is output]
        yield from (use for use in uses if step_name(use).lower() in _WEIGH_ALTERNATIVES and axis_asked(use) in new_dim)
        yield from (use for use in uses if use.op == "getitem" and _takes_a_part_of(use.args[1], rank - self.depth))
        if not self.depth:
            yield from (use for use in uses if use.op in _ALONG_THE_LAST_DIM and axis_asked(use) in (None, *new_dim))

    def is_needed(self, value: Value) -> bool:
        return super().is_needed(value) and (self.depth > 0 or bool(value.shape))

    def spell(self, value: Value) -> Spelling | None:
        axis = self.axis_at(value) if self.depth or value.rank == 1 else -1
        return Spelling(f"{HOLE}.unsqueeze({axis})") if value.kind is Kind.TENSOR else None

    def tolerates(self, use: Call, value: Value) -> bool:
        start = use.operand(1, "start_dim") if use.op == "flatten" and len(use.inputs) == 2 else None
        flattens_rows = start is not None and start.integer == 1 and self.axis_at(value) >= 1
        return flattens_rows or _ignores_dims_of_one(use, value) or super().tolerates(use, value)


def _takes_a_part_of(index: Value, axis: int) -> bool:
    """Whether it is a slice such as `[:, 1:]` or `[:, :-1]`, which leaves nothing of a dim of size 1."""
    return any(positions_in(part, 1) == range(0) for part in list(index_parts(index))[axis : axis + 1])


def with_the_new_dim(layer: Call, depth: int) -> list[Value]:
    """What comes of a layer's output and has one feature or, if `depth` is not 0, one channel."""
    return [value for value, width in _widths_after(layer, depth, past_pools=depth > 0).items() if width == 1]


def _widths_after(layer: Call, depth: int, *, past_pools: bool) -> dict[Value, object]:
    """What comes of a layer's output in the same layout, each with its number of features or channels."""

    def resizes(call: Call | None) -> bool:
        return step_name(call) in (table.CONVOLUTIONS if depth else ("Linear",))

    def width_of(call: Call) -> object:
        module = instance_of(call.receiver)
        return module and module.setting("out_channels" if depth else "out_features")

    if not resizes(layer):
        return {}
    widths, queue = {layer.result: width_of(layer)}, [layer.result]
    for value in queue:
        for child in (child for child in value.children if child not in widths):
            name = step_name(child.call).lower()
            rescales = past_pools and ("pool" in name or name in ("upsample", "interpolate"))
            if child.call is not None and resizes(child.call):
                widths[child] = width_of(child.call)
            elif keeps_shape(child) or rescales:
                widths[child] = widths[value]
            else:
                continue
            queue.append(child)
    return widths


def _partners(values: Sequence[Value]) -> Iterator[tuple[Call, Value]]:
    """Each other array that one of these is broadcast with, and where."""
    own = set(values)
    for use in dict.fromkeys(use for value in values for use in value.uses):
        if step_name(use) in table.PAIRED_LOSSES:
            pair = [use.argument(0, "input"), use.argument(1, "target")]
        else:
            pair = [*use.operands[:2]] if use.op in ops.POINTWISE else []
        if not own.isdisjoint(pair):
            yield from ((use, other) for other in pair if other and other not in own and other.kind in ARRAYS)


def _strangers(values: Sequence[Value]) -> Iterator[tuple[Call, Value]]:
    """Each array that one of these meets in a call that may broadcast, and that `_partners` does not know of."""
    own = set(values)
    known = {(use, other) for use, other in _partners(values)}
    for use in dict.fromkeys(use for value in values for use in value.uses):
        if use.op in _NEVER_BROADCAST or use.name.startswith(_TAKE_EACH_BY_ITSELF) or is_a_score(use):
            continue
        others = (one for one in contained_in(*use.inputs) if is_data(one) and one not in own)
        yield from ((use, other) for other in others if (use, other) not in known and not comes_from_model(other))


def move_new_dim(program: Program, unsqueeze: Call) -> Edit | None:
    """Turn `unsqueeze(0)` into `unsqueeze(1)`, unless other callers pass one sample, for which it is right."""
    axis, data = unsqueeze.operand(1, "dim"), data_of(unsqueeze)
    if axis is None or any(twin.rank not in (data.rank, None) for twin in program.values_at(data.node)):
        return None
    return Replace(axis.source, axis.node, "1")


def channels_first(rank: int, axis: int) -> str:
    """The method call that moves the last of `rank` dims to `axis`."""
    if axis == rank - 2:
        return f"transpose({axis}, {axis + 1})"
    return f"permute({', '.join(map(str, (*range(axis), rank - 1, *range(axis, rank - 1))))})"


def as_method_call(call: Call, methods: str) -> Replace:
    """Replace an operation on a tensor with `tensor.methods`."""
    data = data_of(call)
    code = call.source.segment(data.node)
    is_simple = isinstance(data.node, (ast.Name, ast.Attribute, ast.Call, ast.Subscript))
    return Replace(call.source, call.node, f"{code}.{methods}" if is_simple else f"({code}).{methods}")


def permute_instead(program: Program, view: Call) -> Edit | None:
    data = data_of(view)
    if any(twin.rank not in (data.rank, None) for twin in program.values_at(data.node)):
        return None
    if data.kind is Kind.TENSOR:
        return as_method_call(view, _permutation(data, 1))
    order = (0, (data.rank or 0) - 1, *range(1, (data.rank or 0) - 1))
    return as_method_call(view, f"transpose{order}") if data.kind is Kind.ARRAY else None


def _permutation(value: Value, axis: int) -> str:
    return channels_first(value.rank or 0, axis) + (".contiguous()" if _is_viewed(value) else "")


class MoveChannels(_ForConvolution):
    """The last dim goes before the others of the last `depth`."""

    def is_needed(self, value: Value) -> bool:
        return super().is_needed(value) and could_match((value.shape or ())[-1:], (self._faulty.shape or ())[-1:])

    def spell(self, value: Value) -> Spelling | None:
        return Spelling(f"{HOLE}.{_permutation(value, self.axis_at(value))}") if value.kind is Kind.TENSOR else None

    def tolerates(self, use: Call, value: Value) -> bool:
        return use.op not in ("argmax", "argmin") and super().tolerates(use, value)  # positions change with the order

    def objection(self, value: Value) -> str | None:
        if (step := self._step_along_channels) is None:
            return super().objection(value)
        return f"{step} ({line_of(step, value)}) now works on the channels, and may be meant for the permuted layout"

    @cached_property
    def _step_along_channels(self) -> Call | None:
        """An earlier `flip(-1)`, or a step of torchvision's, does its job only once the channels have moved."""
        for one in self._faulty.upstream(lambda one: one.kind is Kind.TENSOR):
            if one.call and _transforms_a_tensor(one.call):
                return one.call
            if one.call and one.call.op in ("flip", "roll") and one.kind is Kind.TENSOR:
                axes = contained_in(*filter(None, [one.call.operand(1 + (one.call.op == "roll"), "dims")]))
                if any(axis.integer in (-1, (self._faulty.rank or 0) - 1) for axis in axes):
                    return one.call
        return None

    def _alters(self, axes: set[int]) -> bool:
        return 0 < len(axes - {0}) < self.depth

    def _misreaders(self, layer: Call) -> Iterator[Call]:
        # A pool is written for channels that come first, so it settles the matter.
        for output, channels in _widths_after(layer, self.depth, past_pools=False).items():
            uses = (use for use in output.uses if data_of(use) is output)
            yield from (use for use in uses if channels != 1 and not _takes_channels_first(use, channels, self.depth))


def _transforms_a_tensor(call: Call) -> bool:
    callee = instance_of(call.receiver)
    name = callee.type if callee else call.name
    return name.startswith("torchvision.transforms.") and any(given.kind is Kind.TENSOR for given in call.args[:1])


def _takes_channels_first(use: Call, channels: object, depth: int) -> bool:
    """Whether a reader of a convolution's output that tells one dim from another does so as torch lays them out."""
    name, shape = step_name(use).lower(), data_of(use).shape or ()
    if shape[1:] and set(shape[1 - depth :]) == {1}:
        return True  # with one position, the order is the same both ways
    if name in ("view", "reshape"):
        sizes = exact_items(use.operand(1, "shape")) or use.operands[1:]
        return bool(sizes) and not _may_count(sizes[-1], channels)
    if name == "getitem":  # `[:, -1]` is the last step of a sequence, and hardly the last channel
        return [index.integer for index in (exact_items(use.args[1]) or [])[1:2]] != [-1]
    if name == "flatten":
        end = use.operand(2, "end_dim")
        return end is None or axis_asked(use) != 0  # `flatten(0, 1)` makes a row of each step
    if name in ("linear", "layernorm", "rnn", "gru", "lstm"):
        layer = instance_of(use.receiver)
        return layer is None or channels not in map(layer.setting, ("in_features", "normalized_shape", "input_size"))
    if (axis := axis_asked(use)) is None or name in ("size", "squeeze"):
        return True
    is_channel_dim = axis in (1, -depth)
    picks_a_class = name in ("max", "min") and depth > 2  # In a sequence it is as likely to pool over time.
    return is_channel_dim if name in _WEIGH_ALTERNATIVES else not is_channel_dim or picks_a_class


def _may_count(size: Value, channels: object) -> bool:
    """Whether a size may be the number of channels."""
    if not isinstance(channels, int) or size.integer == -1:
        return False
    is_last_size = any(one.call and axis_asked(one.call) == -1 for one in size.origins())
    return is_last_size or typical(size.dim) == channels


def _is_viewed(value: Value) -> bool:
    """Whether a `view` comes later. Convolutions keep a permuted input's order in memory, which `view` refuses."""
    later = value.downstream(lambda child: child.kind is not Kind.INT and step_name(child.call) != "Linear")
    viewed = (one for one in later if any(use.op == "view" and use.receiver is one for use in one.uses))
    return (value.rank or 0) > 3 and any(one.rank in (None, value.rank) and comes_from_model(one) for one in viewed)


class DropDim(_Rearrangement):
    """The first of the last `depth` dims, which has size 1, goes."""

    copies = False

    def entails(self, fault: Fault) -> Sequence[Fault]:
        """A result for each sample lacks the dim too, and so must the weights or masks that it meets."""
        result, shape = fault.call.result, fault.value.shape or ()
        results = [] if result.rank == 0 else list(result.downstream(keeps_shape))
        return [
            Fault(call, other, DropDim(other, self.depth))
            for call, other in _partners(results)
            if other.shape and could_match(other.shape, shape) and other.shape[-self.depth] == 1 != other.shape[0]
        ]

    def objection(self, value: Value) -> str | None:
        results = (use.result for use in self._faulty.uses if use.result.rank != 0 and step_name(use) in _LOSSES)
        for use, other in _strangers([later for result in results for later in result.downstream(keeps_shape)]):
            if other.rank == self._faulty.rank:
                return (
                    f"{use} ({line_of(use, value)}) may expect that dim in the loss's result, so change both together"
                )
        return None

    def is_needed(self, value: Value) -> bool:
        return super().is_needed(value) and (value.shape or ())[-self.depth] == 1

    def climbs(self, child: Value) -> bool:
        # What a model returns is its interface.
        return self.passes(child) and not (child.call is not None and child.call.op == "forward")

    def spell(self, value: Value) -> Spelling | None:
        return Spelling(f"{HOLE}.squeeze({self.axis_at(value)})") if value.kind is self._faulty.kind else None

    def tolerates(self, use: Call, value: Value) -> bool:
        is_metric = use.name.startswith("sklearn.metrics.")
        return is_metric or _ignores_dims_of_one(use, value) or super().tolerates(use, value)

    def edits(self, site: Site) -> Sequence[Edit] | None:
        """Where the dim has just been added, leave that out."""
        value = site.value
        added = shaped_by(value)
        if added is None or added.op not in ("unsqueeze", "view", "reshape", "getitem", "expand_dims"):
            return None
        before = data_of(added)
        is_inside = added.node is value.node or value.node in ancestors(added.source, added.node)
        if not is_inside or not before.is_written or before.shape is None or not isinstance(added.node, ast.expr):
            return None
        if before.shape != without(value.shape or (), self.axis_at(value)) or not _only_adds_dim(added):
            return None
        match statement_of(value.source, added.node):
            case ast.Assign([ast.Name(name)], assigned) as statement if (
                assigned is added.node and getattr(before.node, "id", None) == name
            ):
                return [Delete(value.source, statement)]
        return [Replace(value.source, added.node, before.node)]


def _only_adds_dim(call: Call) -> bool:
    if not isinstance(call.node, ast.Subscript):
        return True
    slices = (node for node in ast.walk(call.node.slice) if isinstance(node, ast.Slice))
    return not any(node.lower or node.upper or node.step for node in slices)
