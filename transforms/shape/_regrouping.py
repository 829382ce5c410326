"""Reshapes that mix up the samples of a batch, or the values of a sample."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from codemods.facts.model.sizes import alike, could_match, product, typical, unlike
from codemods.facts.operations import CLASS_INDEX_LOSSES, model_call_around
from codemods.facts.queries.layouts import RESHAPES, data_of, is_batch_of_maps, readers_of, shaped_by, step_name
from codemods.facts.queries.provenance import number_in
from codemods.rules import Call, Kind, LayerCall, LossCall, Program, Value, exact_items, layer_calls, loss_calls, shared

from ._batch_dims import batch_axis, sizes_along
from ._lone_samples import lone_samples
from ._misfits import has_many_rows


@dataclass(frozen=True)
class MixedRows:
    """`call` should give `heads` one row of `width` numbers for each sample, and does not."""

    call: Call
    width: int
    heads: list[LayerCall]
    crash: Call
    asked: Value | None = None  # the wrong width that it names; None if it joins all samples into one row


def sizes_asked(call: Call) -> list[Value]:
    """The sizes given to a `view`, a `zeros` or the like, one by one or as a tuple."""
    given = call.args if call.receiver is not None or call.op not in RESHAPES else call.args[1:]
    given = given or [value for key, value in call.keywords.items() if key in ("size", "shape")]
    return [] if call.unplaced else (exact_items(given[0]) if given else None) or given


@shared
def mixed_rows(program: Program) -> list[MixedRows]:
    linears = {used.call: used for used in layer_calls(program, ["Linear"])}
    lone = {sample.call for sample in lone_samples(program)}
    found = []
    for call in (*program.ops("view", "reshape", "flatten"), *program.calls("torch.nn.Flatten.forward")):
        source = data_of(call)
        if source.kind is not Kind.TENSOR or len(source.shape or ()) < 3 or not has_many_rows(source):
            continue
        heads = [linears[use] for use, _ in readers_of(call.result) if use in linears]
        width = product((source.shape or ())[1:])
        if heads and isinstance(width, int) and model_call_around(program, call) not in lone:
            mixed = _joined(call, width, heads) or _recut(program, call, width, heads)
            found += [mixed] if mixed else []
    return found


def _is_batched(source: Value) -> bool:
    return batch_axis(source) == 0 or is_batch_of_maps(source)


def _joined(call: Call, width: int, heads: list[LayerCall]) -> MixedRows | None:
    """`x.flatten()`, `x.view(-1)` or `x.view(1, -1)` on a whole batch."""
    source, expected = data_of(call), heads[0].size("in_features")
    if call.op in ("view", "reshape"):
        joins = [size.integer for size in sizes_asked(call)] in ([-1], [1, -1])
    else:
        joins = call.result.rank == 1
    if not joins or not isinstance(expected, int) or not (_is_batched(source) or width == expected):
        return None
    fits_as_it_is = any(rows * width == expected for rows in sizes_along(source, 0))
    return None if fits_as_it_is else MixedRows(call, width, heads, heads[0].call)


def _recut(program: Program, call: Call, width: int, heads: list[LayerCall]) -> MixedRows | None:
    """`x.view(-1, N)`, where a sample does not have N numbers."""
    source, sizes = data_of(call), sizes_asked(call)
    if call.op not in ("view", "reshape") or len(sizes) != 2 or not _is_batched(source):
        return None
    asked, rows = number_in(sizes[1]), sizes_along(source, 0)
    if asked is None or asked <= 0 or asked == width:
        return None
    crash: Call | None = None
    if sizes[0].integer != -1:
        crash = call if number_in(sizes[0]) in rows or alike(sizes[0].dim, (source.shape or ())[0]) else None
    elif any(count * width % asked for count in rows):
        crash = call
    elif unlike(asked, heads[0].size("in_features")):
        crash = heads[0].call if alike(width, heads[0].size("in_features")) else None
    else:
        crash = next(_losses_by_sample(program, source, heads[0]), None)
    return MixedRows(call, width, heads, crash, sizes[1]) if crash else None


def _losses_by_sample(program: Program, source: Value, head: LayerCall) -> Iterator[Call]:
    """The losses that get the rows of `head` as they are, with one target for each sample of `source`."""
    for loss in loss_calls(program):
        maker = shaped_by(loss.input)
        while maker is not None and maker is not head.call and step_name(maker) == "Linear":
            maker = shaped_by(data_of(maker))
        target = loss.target
        if maker is head.call and target.shape and sizes_along(target, 0) & sizes_along(source, 0):
            must_fail = target.rank == 1 if loss.name in CLASS_INDEX_LOSSES else has_many_rows(target)
            yield from [loss.call] if must_fail else []


def scrambling_view(used: LayerCall) -> Call | None:
    """The `view` that turns a convolution's input from (N, ..., C) into (N, C, ...) without moving a number."""
    call = shaped_by(used.input)
    if call is None or call.op not in ("view", "reshape"):
        return None
    old, new = data_of(call).shape or (), used.input.shape or ()
    if len(old) != len(new) or len(old) < 3 or not unlike(old[1], old[-1]) or typical(old[-1]) == 1:
        return None
    earlier = shaped_by(data_of(call))
    is_undoing = earlier is not None and earlier.op in ("view", "reshape")
    is_moved = all(map(alike, (old[-1], *old[1:-1]), new[1:])) and any(typical(size) != 1 for size in old[1:-1])
    return call if is_moved and not is_undoing and alike(new[1], used.size("in_channels")) else None


def unflattened_side(loss: LossCall) -> Value | None:
    """The images that a loss compares with flat rows of as many numbers, where their order is not in doubt."""
    flat, images = sorted((loss.input, loss.target), key=lambda side: side.rank or 0)
    if flat.rank != 2 or images.kind is not Kind.TENSOR or not flat.shape or not images.shape:
        return None
    sample = images.shape[1:]
    if sum(size != 1 for size in sample) < 2 or not alike(product(sample), flat.shape[1]):
        return None
    has_one_order = step_name(shaped_by(flat)) == "Linear" or sample[0] == 1
    return images if has_one_order and not unlike(flat.shape[0], images.shape[0]) else None


def has_channels_last_target(loss: LossCall) -> bool:
    scores, target = loss.input.shape or (), loss.target.shape or ()
    if len(scores) < 3 or len(scores) != len(target) or could_match(scores, target) or 1 in (scores[1], target[1]):
        return False
    return is_batch_of_maps(loss.input) and all(map(alike, scores[1:], (target[-1], *target[1:-1])))
