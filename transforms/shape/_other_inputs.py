"""What a layer's other inputs, and the other settings, say about the layout that it is meant to get."""

from __future__ import annotations

from codemods.facts.library.arrays import dims_from
from codemods.facts.model.sizes import alike, typical
from codemods.facts.queries.contexts import varies_by_branch, varies_by_option
from codemods.facts.queries.layouts import data_of, shaped_by
from codemods.rules import Call, Derivation, LayerCall, Program, Value, layer_calls, ops, same_numbers, same_object

_CHANNELS_FIRST = ((0, 3, 1, 2), (0, 4, 1, 2, 3))


def is_sized_by_a_setting(program: Program, used: LayerCall, *, by_number: bool) -> bool:
    """Whether a branch sizes the layer and leaves its input as it is. With `by_number`, so does any option."""
    made = used.layer.made
    size = made.argument(0, "in_features", "in_channels", "input_size") if made else None
    if size is None or varies_by_branch(used.input):
        return False
    is_either = any(one.derivation is Derivation.JOIN for one in same_object.upstream(size))
    return is_either or (by_number and varies_by_option(program, size))


def other_order(program: Program, used: LayerCall) -> Call | None:
    """A reordering of another input of the same layer, which the usual repair of this one would not match."""
    own = {step.node for step in _reorderings(used.input)}
    others = (other.input for other in layer_calls(program, (used.name,)) if other.layer is used.layer)
    steps = (step for given in others for step in _reorderings(given) if step.node not in own)
    return next((step for step in steps if used.name == "Linear" or not _puts_channels_first(step)), None)


def in_another_layout(program: Program, used: LayerCall) -> Value | None:
    """Another input of the same layer that has this one's sizes in another order."""
    own = [typical(size) or 0 for size in (used.input.shape or ())[1:]]
    for other in (other.input for other in layer_calls(program, (used.name,)) if other.layer is used.layer):
        sizes = [typical(size) or 0 for size in (other.shape or ())[1:]]
        if 0 not in own and sizes != own and sorted(sizes) == sorted(own):
            return other
    return None


def regrouped_from_channels_first(used: LayerCall) -> Value | None:
    """The images as they were before a reshape, if they then had the layout that the layer takes."""
    if _reorderings(used.input):
        return None
    earlier = (one for one in same_numbers.upstream(used.input) if one.is_written and one.rank == used.input.rank)
    channels = used.size("in_channels")
    return next((one for one in earlier if one.shape and one.shape[1] == channels != one.shape[-1]), None)


def undone_reordering(used: LayerCall) -> Call | None:
    """The script's own reordering of this input, if that is what took the layer's channels out of their place."""
    step = shaped_by(used.input)
    if step is None or step.op not in ops.REORDERS or not _puts_channels_first(step):
        return None
    before = data_of(step).shape or ()
    return step if before[2:] and alike(before[1], used.size("in_channels")) else None


def _reorderings(value: Value) -> list[Call]:
    return [one.call for one in same_numbers.upstream(value) if one.call and one.call.op in ops.REORDERS]


def _puts_channels_first(step: Call) -> bool:
    return step.result.rank in (2, 3) or tuple(dims_from(step.operands[1:]) or ()) in _CHANNELS_FIRST
