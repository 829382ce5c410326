"""Bare `squeeze()` calls that meet a batch of one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from codemods.facts.library.arrays import is_data
from codemods.facts.model.sizes import Shape
from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.contexts import varies_by_option
from codemods.facts.queries.layouts import (
    asks_for_missing_axis,
    axis_asked,
    data_of,
    is_batch_of_maps,
    reader_of_first_axis,
    readers_of,
    step_name,
)
from codemods.facts.tables.layer_table import STRICT_LOSSES, WEIGHTED
from codemods.rules import Call, Kind, Program, Value, contained_in, influence, same_numbers

from ._batch_dims import batch_axis, batch_sizes, draw_of, may_end_in_one, sizes_along


@dataclass(frozen=True)
class SqueezedBatch:
    call: Call
    axes: tuple[int, ...] | None  # those that it is meant to drop; None if its callers differ
    crash: Call


def squeezed_batches(program: Program) -> Iterator[SqueezedBatch]:
    bare = [call for call in program.ops("squeeze") if len(call.inputs) == 1 and data_of(call).shape]
    for call in bare:
        data = data_of(call)
        twins = [other for other in bare if other.node is call.node]
        axis = _batch_axis_among(data, [data_of(twin) for twin in twins])
        if axis is None or 1 not in batch_sizes(data, axis):
            continue
        if crash := _failed_reader(program, call, axis) or _refusing_reader(call, axis):
            meant = {_ones(data_of(twin).shape or (), axis) for twin in twins}
            relied_on = any(
                reader_of_first_axis(twin.result) for twin in twins if batch_sizes(data_of(twin), axis) == {1}
            )
            relied_on |= _may_drop_more(program, call, axis, crash)
            yield SqueezedBatch(call, meant.pop() if len(meant) == 1 and not relied_on else None, crash)


def _may_drop_more(program: Program, call: Call, axis: int, crash: Call) -> bool:
    """Whether an option may make another size 1, while what it is compared with is squeezed bare too."""
    data = data_of(call)
    if len(_ones(data.shape or (), axis)) + 1 == data.rank:
        return False
    partners = [given for given in crash.operands if call.result not in set(given.upstream())]
    makers = (one.call for partner in partners for one in same_numbers.upstream(partner) if one.call)
    is_squeezed = any(maker.op == "squeeze" and len(maker.inputs) == 1 for maker in makers)
    return is_squeezed and varies_by_option(program, *influence.upstream(data, *partners))


def squeezes_in_models(program: Program) -> Iterator[tuple[Call, Call]]:
    """Those in a model's `forward` that may meet one sample, each with a later step that counts on the batch dim."""
    for call in program.ops("squeeze"):
        data, frame = data_of(call), call.frame
        if len(call.inputs) != 1 or data.seen or getattr(frame.node, "name", "") != "forward" or frame.receiver is None:
            continue
        axis, draw = batch_axis(data), draw_of(data)
        is_settled = (data.shape and isinstance(data.shape[0], int)) or (draw and not may_end_in_one(draw))
        is_settled = is_settled or (draw is None and program.has_word("drop_last"))  # by a loader out of sight
        is_layers_output = any(step_name(one.call) in WEIGHTED for one in data.upstream(is_data))
        if is_settled or not is_layers_output or (axis is not None and 1 in batch_sizes(data, axis)):
            continue
        uses = (use for use, read in readers_of(call.result) if use.block is call.block and data_of(use) is read)
        uses = (use for use in uses if use.frame is frame)
        if use := next(filter(_counts_dims, uses), None):
            yield call, use


def _counts_dims(use: Call) -> bool:
    if use.op in ("transpose", "permute"):
        return any((axis.integer or 0) > 0 for axis in use.operands[1:])
    return (axis_asked(use) or 0) > 0


def _ones(shape: Shape, batch: int) -> tuple[int, ...]:
    return tuple(axis for axis, size in enumerate(shape) if size == 1 and axis != batch)


def _batch_axis_among(data: Value, twins: list[Value]) -> int | None:
    """A single prediction is no loader's batch, but the same line sees those too."""
    axes = (batch_axis(twin) for twin in (data, *twins) if twin.rank == data.rank)
    varying = (axis for axis in range(data.rank or 0) if len(sizes_along(data, axis)) > 1)
    return next((axis for axis in (*axes, *varying) if axis is not None), 0 if is_batch_of_maps(data) else None)


def _failed_reader(program: Program, call: Call, axis: int) -> Call | None:
    """The call at which a run failed, if it was then reading what the squeeze had made of a batch of one."""
    data = data_of(call)
    if program.failure is None or not any(seen.shape and seen.shape[axis] == 1 for seen in data.seen):
        return None
    failed = next((one for one in reversed(program.all_calls) if one.failure), None)
    if failed is None or failed.time < call.time:
        return None
    short = (data.rank or 0) - len(_ones(data.shape or (), axis)) - 1
    made = set(call.result.downstream(lambda child: child.kind is not Kind.INT))
    for value in contained_in(*failed.inputs):
        # One that has always worked on batches of one is failing for another reason.
        has_lost_dim = not value.seen or any(seen.shape is None or len(seen.shape) <= short for seen in value.seen)
        if value in made and has_lost_dim and (len(batch_sizes(data, axis)) > 1 or _is_about_dims(program)):
            return failed
    return None


def _is_about_dims(program: Program) -> bool:
    failure = program.failure
    operands = [operand.seen for operand in failure.operands if operand.seen.kind == "tensor"] if failure else []
    is_mixed = len({seen.device for seen in operands}) > 1
    return failure is not None and failure.error in ("IndexError", "ValueError", "TypeError") and not is_mixed


def _refusing_reader(call: Call, axis: int) -> Call | None:
    """A call that is certain to fail on what the squeeze makes of a batch of one."""
    data = data_of(call)
    rank = (data.rank or 0) - len(_ones(data.shape or (), axis))  # with the batch dim
    is_always_one = data.shape is not None and data.shape[axis] == 1
    for use, read in readers_of(call.result):
        if read.rank != rank - is_always_one:
            continue
        if (is_always_one and asks_for_missing_axis(use)) or (data_of(use) is read and axis_asked(use) == rank - 1 > 0):
            return use
        if step_name(use) in (*STRICT_LOSSES, *CLASS_INDEX_LOSSES) and len(use.args) > 1:
            is_scores = use.args[0] is read
            other = use.args[is_scores]
            has_class_dim = step_name(use) in CLASS_INDEX_LOSSES
            keeps_batch = not any(one.call and one.call.op == "squeeze" for one in other.upstream())
            if keeps_batch and other.rank == rank + has_class_dim * (-1 if is_scores else 1):
                return use
    return None
