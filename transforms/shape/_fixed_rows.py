"""Sizes that stand for the number of samples in a batch, but come from a setting."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from codemods.facts.model.sizes import alike, typical
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.layouts import data_of, keeps_shape
from codemods.facts.queries.provenance import number_in
from codemods.facts.tables import layer_table as table
from codemods.rules import (
    Call,
    Derivation,
    Kind,
    Program,
    Value,
    contained_in,
    instance_of,
    layer_calls,
    loss_calls,
    same_object,
    within,
)

from ._batch_dims import batch_axis, batch_sizes, draw_of, is_read_from_data, sizes_along
from ._regrouping import sizes_asked

_MAKE_STATES = ("zeros", "ones", "rand", "randn", "empty", "new", "new_zeros", "FloatTensor", "Tensor")
_FILL = ("zeros", "ones", "full")

_NEAREST = 40  # each source costs a walk of its own, and a deep model has thousands


@dataclass(frozen=True)
class FixedRows:
    call: Call  # that is given the size
    size: Value
    batch: Value
    axis: int
    crash: Call


def fixed_views(program: Program) -> Iterator[FixedRows]:
    for call in program.ops("view", "reshape"):
        sizes, data = sizes_asked(call), data_of(call)
        if len(sizes) < 2 or data.kind is not Kind.TENSOR or not data.shape:
            continue
        if not any(map(_may_be_setting, sizes)):
            continue
        sources = data.upstream(
            lambda one: one.kind in (Kind.TENSOR, Kind.TUPLE) and one.derivation is not Derivation.ITEM
        )
        batch = next((one for one in islice(sources, _NEAREST) if batch_axis(one) is not None), data)
        axis = batch_axis(batch) or 0
        size = sizes[axis if batch is data and axis < len(sizes) else 0]
        if batch_axis(batch) is None and data.shape[:2] == (1, number_in(size)):
            continue  # one step of a whole batch, as a recurrent layer gives it
        if not _sizes_a_loader(size) and any(map(_sizes_a_loader, sizes)):
            continue  # the batch is asked for in another dim
        is_meant = (batch is data or _sizes_a_loader(size)) and not _has_its_rows_later(program, batch)
        if is_meant and _is_outgrown(program, size, batch, axis) and _is_for_samples(call, batch):
            yield FixedRows(call, size, batch, axis, _first_to_fail(program, call))


def _has_its_rows_later(program: Program, data: Value) -> bool:
    """Whether another caller shows that its first dim is no batch, as in a recurrent layer's state."""
    return batch_axis(data) is None and any(map(batch_axis, program.values_at(data.node)))


def has_merged_rows(fixed: FixedRows) -> bool:
    """Whether a step such as `clips.flatten(0, 1)` has given each sample what may be several rows."""
    steps = [one.call for one in data_of(fixed.call).upstream(lambda one: one.kind is Kind.TENSOR) if one.call]
    joins = (call.argument(1, "dim") for call in steps if call.name == "torch.cat")
    return any(dim is None or dim.integer == 0 for dim in joins) or any(
        _merges_rows(call) for call in steps if call.op in ("flatten", "view", "reshape")
    )


def counted_as_full(program: Program, fixed: FixedRows) -> Value | None:
    """The same size, where the loop takes each batch for a full one: `total += batch_size`, `loss / batch_size`."""
    draw = draw_of(fixed.batch)
    if draw is None or not draw.loops:
        return None
    sizes = same_object.around(fixed.size)
    if total := next(filter(_is_in_a_count_of_samples, sizes), None):
        return total
    for size in (one for one in sizes if one.is_written and within(one, draw.loops[0])):
        match parent_of(size.source, size.node):
            case ast.AugAssign(op=ast.Add() | ast.Div()) | ast.BinOp(op=ast.Div()):
                return size
            # `number * batch_size` is only where a batch starts.
            case ast.BinOp(op=ast.Mult()) as product:
                if any(one.kind is not Kind.INT for one in program.values_at(product)):
                    return size
            # Where the first of two joined batches ends: `rows[:batch_size]`, `arange(n) + batch_size`.
            case ast.Slice(lower=None) | ast.Slice(upper=None):
                return size
            case ast.BinOp(op=ast.Add() | ast.Sub()) as offset:
                if any(one.kind is Kind.TENSOR for one in program.values_at(offset)):
                    return size
    return None


def _is_in_a_count_of_samples(size: Value) -> bool:
    """As in `hits / (len(loader) * batch_size)`."""
    products = (child for child in size.children if isinstance(getattr(child.node, "op", None), ast.Mult))
    for total in same_object.downstream(*products):
        match parent_of(total.source, total.node) if total.is_written else None:
            case ast.BinOp(op=ast.Div(), right=divisor) if divisor is total.node:
                return True
    return False


def _merges_rows(call: Call) -> bool:
    first = call.operand(1, "start_dim")
    loses_dims = (call.result.rank or 0) < (data_of(call).rank or 0)
    is_only_rows = first is not None and first.integer == (0 if call.op == "flatten" else -1)
    return is_only_rows and loses_dims and (call.result.rank or 0) > 2


def _may_be_setting(size: Value) -> bool:
    return (number_in(size) or 0) > 1 and not is_read_from_data(size)


def _is_for_samples(view: Call, batch: Value) -> bool:
    """A tensor that is no known batch must go on into a layer: `stream.view(batch_size, -1)` makes batches."""
    later = view.result.downstream(keeps_shape)
    feeds_layer = any(use.op == "forward" for one in later for use in one.uses)
    return batch_axis(batch) is not None or (feeds_layer and (batch.rank or 0) > 1)


def _first_to_fail(program: Program, view: Call) -> Call:
    """A short batch often still divides into that many rows, and then it is a later call that fails."""
    later = set(view.result.downstream()) if program.failure else set()
    failed = (call for call in program.all_calls if call.failure and not later.isdisjoint(call.inputs))
    return next(failed, view)


def fixed_states(program: Program) -> Iterator[FixedRows]:
    for used in layer_calls(program, (*table.RECURRENT, *table.CELLS)):
        state, batch, is_cell = used.call.argument(1, "hx"), used.input, used.name in table.CELLS
        axis = 0 if is_cell else {True: 0, False: 1}.get(used.layer.setting("batch_first"))
        # With the batch on another axis, the fault is in `batch_first`.
        if state is None or axis is None or batch.rank != 3 - is_cell or batch_axis(batch) not in (axis, None):
            continue
        for made in _makers_of(state):
            sizes = sizes_asked(made)
            rows = (batch.shape or ())[axis]
            if not is_cell and sizes and alike(sizes[0].dim, rows):
                continue  # the batch's size is there, in the place of the layers'
            if len(sizes) == batch.rank and _is_outgrown(program, sizes[-2], batch, axis, is_state=True):
                yield FixedRows(made, sizes[-2], batch, axis, used.call)


def fixed_targets(program: Program) -> Iterator[tuple[FixedRows, list[Value]]]:
    """Constant targets, such as a GAN's labels, each with every size in its loop that has to change with it."""
    done: set[Value] = set()
    for loss in loss_calls(program):
        made = next((one.call for one in loss.target.upstream(keeps_shape) if one.call and one.call.op in _FILL), None)
        draw = draw_of(loss.input) if made and loss.target.rank and batch_axis(loss.input) == 0 else None
        size = _first_size(made) if made and draw else None
        if (
            made is None
            or draw is None
            or size is None
            or size in done
            or not _is_outgrown(program, size, loss.input, 0)
        ):
            continue
        if loss.target.rank != loss.input.rank and alike((loss.input.shape or ())[-1], size.dim):
            continue  # it may be one row of targets, for every sample alike
        # The noise, and so the fakes and their labels, are sized by the same setting.
        settings = set(size.origins())
        in_step = (call for loop in draw.loops[:1] for call in loop.calls if call.op in (*_FILL, "rand", "randn"))
        sizes = [other for call in in_step if (other := _first_size(call)) and not settings.isdisjoint(other.origins())]
        done.update([size], sizes)
        yield FixedRows(made, size, loss.input, 0, loss.call), sizes if size in sizes else []


def _first_size(call: Call) -> Value | None:
    return next(iter(sizes_asked(call)), None) if call.name.startswith("torch.") else None


def _makers_of(state: Value) -> list[Call]:
    found: dict[Call, None] = {}
    queue = list(contained_in(state))
    for value in queue:
        if value.call is not None and value.call.op in _MAKE_STATES:
            found[value.call] = None
        elif keeps_shape(value) or (value.call is not None and value.call.op in ("zero_", "data", "Variable")):
            queue += [part for parent in value.parents for part in contained_in(parent) if part not in queue]
    return list(found)


def _is_outgrown(program: Program, size: Value, batch: Value, axis: int, *, is_state: bool = False) -> bool:
    """Whether `size` is meant to be the number of samples in `batch`, which it not always is."""
    sizes, fixed = batch_sizes(batch, axis), number_in(size)
    if (
        fixed is None
        or fixed < 2
        or not sizes - {fixed}
        or is_read_from_data(size)
        or _is_tested_for(program, batch, size)
    ):
        return False
    if batch_axis(batch) == axis and (is_state or fixed in sizes or fixed == typical((batch.shape or ())[axis])):
        return True
    return _sizes_a_loader(size) or (len(sizes) > 1 and fixed == max(sizes))


def _is_tested_for(program: Program, batch: Value, size: Value) -> bool:
    """`if len(images) < batch_size: break` keeps a short batch away, unless a run saw one get here."""
    draw, fixed = draw_of(batch), number_in(size)
    if draw is None or not draw.loops or (batch.seen and sizes_along(batch, batch_axis(batch) or 0) != {fixed}):
        return False
    for test in (node for node in ast.walk(draw.loops[0].node) if isinstance(node, ast.Compare)):
        sides = [one for node in (test.left, *test.comparators) for one in program.values_at(node)]
        sides = [side for side in sides if side.kind is Kind.INT and side.time < batch.time]
        if any(map(is_read_from_data, sides)) and any(
            not is_read_from_data(side) and number_in(side) == fixed for side in sides
        ):
            return True
    return False


def _sizes_a_loader(size: Value) -> bool:
    aliases = [alias for origin in size.origins() for alias in origin.downstream(lambda one: one.kind is Kind.INT)]
    loaders = (instance_of(use.result) for alias in aliases for use in alias.uses if use.op == "DataLoader")
    return any(loader is not None and loader.attributes.get("batch_size") in aliases for loader in loaders)
