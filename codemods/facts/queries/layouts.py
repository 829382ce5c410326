"""What gave a tensor its layout, and what relies on that layout."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from ..model.objects import Instance, contained_in, exact_items, instance_of
from ..model.sizes import Shape, alike, axis_in, typical, unlike
from ..model.slices import same_object
from ..model.trace import Call
from ..model.values import ARRAYS, SAME_OBJECT, Derivation, Kind, Value
from ..tables import layer_table as table
from ..tables import ops

RESHAPES = ("view", "reshape", "flatten", "Flatten")
_KEEP_SHAPE = SAME_OBJECT | {Derivation.COPY, Derivation.MOVE, Derivation.CAST, Derivation.CONVERT, Derivation.MATH}

_ALONG_AXIS = (
    "argmax argmin softmax log_softmax logsumexp max min sum mean size shape flatten squeeze sort unbind".split()
)


def step_name(call: Call | None) -> str:
    """A layer by its class, a loss by its function, and any other call by its bare name."""
    if call is None:
        return ""
    name = call.name.split(".")[-2] if call.op == "forward" and call.name.startswith("torch.nn.") else call.op
    return table.LOSSES.get(name, name)


def keeps_shape(value: Value) -> bool:
    """Whether `value` is laid out as its parent is."""
    return value.derivation in _KEEP_SHAPE or step_name(value.call) in table.SHAPE_KEEPING


def shaped_by(value: Value) -> Call | None:
    """The nearest call that changed the shape on the way to `value`."""
    while keeps_shape(value):
        parent = next((one for one in value.parents if one.kind in ARRAYS and one.rank in (value.rank, None)), None)
        if parent is None:
            break
        value = parent
    return value.call


def padding_with_time_first(value: Value) -> Call | None:
    """The `pad_sequence` that made its first two dims (time, batch)."""
    maker = shaped_by(value)
    while maker is not None and _keeps_first_two_dims(maker):
        maker = shaped_by(data_of(maker))
    if maker is None or maker.op != "pad_sequence":
        return None
    batch_first = maker.argument(1, "batch_first")
    return maker if (batch_first.constant is False if batch_first else not maker.unplaced) else None


def _keeps_first_two_dims(call: Call) -> bool:
    if call.op == "getitem":
        return isinstance(getattr(call.node, "slice", None), ast.Slice)
    if call.op == "unsqueeze":
        return (call.operand(1, "dim") or Value()).integer in (-1, 2)
    return step_name(call) in ("Embedding", "embedding")


def data_of(call: Call) -> Value:
    """What a layer, a method or a function works on."""
    return call.operand(0, "input") or Value()


def convolution_behind(value: Value) -> Call | None:
    """The convolution whose channels-first layout `value` still has."""
    sources = value.upstream(lambda one: one.rank == value.rank and one.derivation is not Derivation.RESHAPE)
    calls = (one.call for one in sources if one.rank == value.rank and one.derivation is not Derivation.RESHAPE)
    return next((call for call in calls if step_name(call) in table.CONVOLUTIONS), None)


def is_batch_of_maps(value: Value) -> bool:
    convolution = convolution_behind(value)
    return convolution is not None and value.rank == table.CONVOLUTIONS[step_name(convolution)] + 2


def readers_of(value: Value) -> Iterator[tuple[Call, Value]]:
    """Each call that reads `value` in its present shape, with what it reads."""
    return ((use, read) for read in value.downstream(keeps_shape) for use in read.uses)


def gathers_rows_of_second_dim(old: Shape | None, new: Shape | None) -> bool:
    """Whether (A, B, C) becomes (B, A * C), which takes a transpose."""
    if old is None or new is None or (len(old), len(new)) != (3, 2):
        return False
    has_many = isinstance(old[0], int) and old[0] > 1 and (typical(old[1]) or 0) > 1
    return has_many and alike(old[1], new[0]) and unlike(old[0], old[1])


def steps_by_axis(value: Value, since: int) -> Iterator[tuple[Call, set[int]]]:
    """The steps behind `value` that keep its shape and single out some axes. They would also run in another layout."""
    behind = value.upstream(lambda one: one.time > since and one.rank == value.rank and _is_same_data(one))
    for one in same_object.downstream(*(one for one in behind if one.rank == value.rank)):
        for use in (use for use in one.uses if since < use.time <= value.time and use.operands[:1] == [one]):
            if axes := _axes_singled_out(use):
                yield use, axes


def _is_same_data(value: Value) -> bool:
    call = value.call
    return keeps_shape(value) or (call is not None and (call.op in ops.ALONG_A_DIM or bool(_axes_smoothed(call))))


def _axes_smoothed(use: Call) -> set[int]:
    """The axes of a pool that keeps the shape, as a moving average does."""
    found = re.fullmatch(r"(?:avg|max)_?pool([123])d", step_name(use).lower())
    is_same_shape = found is not None and use.result.shape is not None and use.result.shape == data_of(use).shape
    return set(range(-int(found[1]), 0)) if found and is_same_shape else set()


def _is_sized_by(vector: Value, data: Value) -> bool:
    """`hann_window(x.size(-1))` fits whichever dim is last."""
    asks = (one.call for one in vector.upstream() if one.call and one.call.op in ("size", "shape"))
    return vector.rank in (1, None) and any(ask.receiver and ask.receiver.origins() == data.origins() for ask in asks)


def _axes_singled_out(use: Call) -> set[int]:
    if use.op == "setitem":
        index = getattr(use.node, "slice", None)
        texts = [ast.unparse(part) for part in getattr(index, "elts", ())]
        start = -len(texts) if texts[:1] == ["..."] else 0
        return {start + place for place, text in enumerate(texts) if text not in (":", "...")}
    if use.op == "mul" and any(_is_sized_by(other, data_of(use)) for other in use.operands[1:]):
        return {-1}
    if use.op in ops.ALONG_A_DIM or (use.op in ops.REDUCTIONS and use.result.rank == data_of(use).rank):
        asked = use.operand(2 if use.op in ("normalize", "roll", "norm") else 1, "dim", "dims", "axis")
        return {axis.integer for axis in (contained_in(asked) if asked else ()) if axis.integer is not None}
    return _axes_smoothed(use)


def axis_asked(call: Call) -> int | None:
    """The dim that a reduction, a softmax or the like works along."""
    if call.op == "forward":
        setting = {"Softmax": "dim", "LogSoftmax": "dim", "Flatten": "start_dim"}.get(step_name(call))
        axis = (instance_of(call.receiver) or Instance()).attributes.get(setting or "")
    elif call.op == "topk":
        axis = call.operand(2, "dim")
    else:
        axis = call.operand(1, "dim", "axis", "start_dim") if call.op in _ALONG_AXIS else None
    return axis.integer if axis is not None else None


def sums_each_sample(call: Call, rank: int) -> bool:
    """Whether it is written for a batch of this rank, as `sum((1, 2))` is for (N, H, W)."""
    axes = exact_items(call.operand(1, "dim", "axis")) if call.op in ("sum", "mean") else None
    return axes is not None and rank > 2 and [axis.integer for axis in axes] == list(range(1, rank))


def asks_for_missing_axis(call: Call) -> bool:
    axis, data = axis_asked(call), data_of(call)
    return axis is not None and data.kind is Kind.TENSOR and bool(data.shape) and axis_in(data.shape, axis) is None


def reader_of_first_axis(value: Value) -> Call | None:
    """A call that would silently do something else if `value` gained a batch dim."""
    uses = (use for use, read in readers_of(value) if data_of(use) is read and use.op not in ("squeeze", "flatten"))
    return next((use for use in uses if axis_asked(use) == 0), None)


def is_trained_on(value: Value) -> bool:
    later = value.downstream(lambda child: child.kind in (Kind.TENSOR, Kind.UNKNOWN))
    return any(use.op == "backward" for one in later for use in one.uses)


def comes_from_model(value: Value) -> bool:
    sources = value.upstream(lambda one: one.kind not in (Kind.INT, Kind.MODULE, Kind.DEVICE))
    return any(one.graph or (one.call is not None and one.call.op == "forward") for one in sources)


def softmax_off_last_axis(scores: Value) -> Call | None:
    """A softmax on the way to `scores` that works along another dim than the last."""
    steps = (one.call for one in scores.upstream(keeps_shape) if one.call)
    calls = (call for call in steps if "softmax" in step_name(call).lower() or call.op == "logsumexp")
    return next((call for call in calls if axis_asked(call) not in (-1, (scores.rank or 0) - 1)), None)


def has_both_directions(features: Value) -> bool:
    """Whether a bidirectional RNN is behind `features`."""
    layers = (one.call for one in features.upstream() if step_name(one.call) in table.RECURRENT)
    return any(call and (layer := instance_of(call.receiver)) and layer.setting("bidirectional") for call in layers)


def is_embedding_as_channels(convolution: Call) -> bool:
    """Whether a `Conv1d` that is sized by an embedding's width takes (N, L, E) only because L happens to equal E."""
    data = data_of(convolution)
    maker = shaped_by(data)
    if step_name(convolution) != "Conv1d" or maker is None or step_name(maker) != "Embedding" or data.rank != 3:
        return False
    width, channels = _constructed_with(maker, 1, "embedding_dim"), _constructed_with(convolution, 0, "in_channels")
    return bool(width & channels) and alike(*(data.shape or ())[1:])


def _constructed_with(layer_call: Call, position: int, keyword: str) -> set[Value]:
    layer = instance_of(layer_call.receiver)
    size = layer.made.argument(position, keyword) if layer and layer.made else None
    return set(size.origins()) if size else set()
