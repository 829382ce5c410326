"""Why a layer refuses its input. Each refusal gets one cause, so that no rule can paper over another's fault."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto

from codemods.facts.model.sizes import Shape, Symbol, alike, product, typical
from codemods.facts.operations import model_call_around
from codemods.facts.queries.layouts import (
    RESHAPES,
    convolution_behind,
    data_of,
    has_both_directions,
    is_batch_of_maps,
    shaped_by,
    step_name,
)
from codemods.facts.tables import layer_table as table
from codemods.rules import Call, Derivation, LayerCall, Program, Value, layer_calls, line_of, shape_of, shared

from ._batch_dims import batch_axis, sizes_along
from ._lone_samples import lone_samples, refused_inputs, shows_lone_sample
from ._other_inputs import (
    in_another_layout,
    is_sized_by_a_setting,
    other_order,
    regrouped_from_channels_first,
    undone_reordering,
)


class ShapeCause(Enum):
    NO_CHANNEL = auto()
    CHANNELS_LAST = auto()
    NO_FEATURE_DIM = auto()
    NOT_FLAT = auto()
    WRONG_WIDTH = auto()


@dataclass(frozen=True)
class Misfit:
    used: LayerCall
    cause: ShapeCause
    doubt: str = ""  # why the program does not settle the repair, and what the choices are


def misfits(program: Program, cause: ShapeCause) -> list[Misfit]:
    return [misfit for misfit in _misfits(program) if misfit.cause is cause]


@shared
def _misfits(program: Program) -> list[Misfit]:
    lone = {sample.call for sample in lone_samples(program)}
    found: list[Misfit | None] = []
    for used in refused_inputs(program):
        shape = used.input.shape or ()
        model_call = model_call_around(program, used.call)
        if model_call in lone:
            continue
        if model_call and (first := _took_batch_for_channel(program, model_call, used)):
            found.append(Misfit(first, ShapeCause.NO_CHANNEL))
        elif used.name in table.CONVOLUTIONS:
            found.append(_of_convolution(used, shape))
        elif used.name == "Linear":
            found.append(_of_linear(used, shape, model_call))
        elif used.name in table.RECURRENT:
            found.append(_of_recurrent(used, shape))
    return [replace(one, doubt=one.doubt or _doubt_from_other_uses(program, one)) for one in found if one is not None]


def _doubt_from_other_uses(program: Program, misfit: Misfit) -> str:
    if misfit.cause is ShapeCause.WRONG_WIDTH:
        return ""
    if is_sized_by_a_setting(program, misfit.used, by_number=misfit.cause is ShapeCause.NO_CHANNEL):
        return "a setting chooses that size, and its other choices may fit the input as it is"
    if misfit.cause in (ShapeCause.NOT_FLAT, ShapeCause.CHANNELS_LAST) and (other := other_order(program, misfit.used)):
        return f"its other input is laid out by {other} ({line_of(other, misfit.used.call)}), so do the same here"
    if misfit.cause is ShapeCause.NOT_FLAT and (twin := in_another_layout(program, misfit.used)):
        return f"it also gets {shape_of(twin)}, which would be flattened in another order"
    if misfit.cause is ShapeCause.CHANNELS_LAST and (first := regrouped_from_channels_first(misfit.used)):
        return f"{first} ({line_of(first, misfit.used.call)}) had them first, and a reshape does not move them"
    if misfit.cause is ShapeCause.CHANNELS_LAST and (step := undone_reordering(misfit.used)):
        return f"{step} ({line_of(step, misfit.used.call)}) put them there: either drop it, or change `in_channels`"
    return ""


def _took_batch_for_channel(program: Program, model_call: Call, refusal: LayerCall) -> LayerCall | None:
    """With batches of one, (1, H, W) passes for one image with one channel, and it is a later layer that fails."""
    first = next((used for used in layer_calls(program, table.CONVOLUTIONS) if model_call.includes(used.call)), None)
    if first is None or batch_axis(first.input) != 0 or first.size("in_channels") != 1:
        return None
    return first if shows_lone_sample(refusal, first.input) else None


def has_many_rows(value: Value) -> bool:
    first = value.shape[0] if value.shape else None
    is_open_batch = isinstance(first, Symbol) and first.is_batch and first.typical is None
    return is_open_batch or (bool(value.shape) and max(sizes_along(value, 0), default=0) > 1)


def _of_convolution(used: LayerCall, shape: Shape) -> Misfit | None:
    rank, channels = table.CONVOLUTIONS[used.name], used.size("in_channels")
    if convolution_behind(used.input):
        return None  # it is channels-first already, so the layers disagree on a size
    is_batch, ends_in_channels = batch_axis(used.input) == 0, alike(shape[-1], channels)
    is_one_image = len(shape) == rank + 1 and (rank > 1 or _is_picked_row(used)) and not is_batch
    if ends_in_channels and (len(shape) == rank + 2 or is_one_image):
        coincides = typical(channels) != 1 and any(alike(size, channels) for size in shape[-rank:-1])
        doubt = "more than one dim has that size, so only you know which holds the channels" if coincides else ""
        kernel, length = typical(used.size("kernel_size")), typical(shape[-2])
        if rank == 1 and kernel and length and kernel > length:
            doubt = "its kernel is longer than the other dim, so `in_channels` may be what is wrong"
        if len(shape) == rank + 2 and batch_axis(used.input) == 1:
            doubt = "the batch is its second dim: permute it so that the batch comes first and the channels second"
        return Misfit(used, ShapeCause.CHANNELS_LAST, doubt)
    if channels != 1:
        return None
    if len(shape) == rank + 2:
        return Misfit(used, ShapeCause.NO_CHANNEL) if misplaced_channel(used.input) else None
    if len(shape) == rank and is_batch:
        return Misfit(
            used, ShapeCause.NO_CHANNEL, "it lacks more than the channel dim: give each row its shape with `view`"
        )
    if len(shape) != rank + 1 or not has_many_rows(used.input):
        return None
    if batch_axis(used.input) == 1:
        return Misfit(
            used, ShapeCause.NO_CHANNEL, "the batch is its second dim: put it first, then add the channel dim"
        )
    if is_one_image and typical(shape[0]) in (3, 4) and _is_one_sample(used.input):
        return Misfit(used, ShapeCause.NO_CHANNEL, "it may be one colour image: make it grey, or change `in_channels`")
    return Misfit(used, ShapeCause.NO_CHANNEL)


def _is_picked_row(used: LayerCall) -> bool:
    """One (L, C) sequence out of many, which (N, L) rows for a single channel cannot be mistaken for."""
    maker = shaped_by(used.input)
    return maker is not None and maker.result.derivation is Derivation.ITEM and typical(used.size("in_channels")) != 1


def _is_one_sample(value: Value) -> bool:
    maker = shaped_by(value)
    if maker is None or maker.result.derivation is Derivation.ROWS:
        return False
    return maker.op in ("getitem", "iterate", "permute") or "torchvision" in maker.name


def misplaced_channel(value: Value) -> Call | None:
    """An `unsqueeze(0)` that put the channel dim before the batch dim."""
    maker = shaped_by(value)
    axis = maker.operand(1, "dim") if maker is not None and maker.op == "unsqueeze" else None
    return maker if maker and axis and axis.integer == 0 and batch_axis(data_of(maker)) == 0 else None


def _of_recurrent(used: LayerCall, shape: Shape) -> Misfit | None:
    if len(shape) != 2 or used.size("input_size") != 1 or not has_many_rows(used.input):
        return None
    is_settled = used.layer.setting("batch_first") is True or batch_axis(used.input) == 1
    doubt = "" if is_settled else "without `batch_first=True` it would also read the first dim as time"
    return Misfit(used, ShapeCause.NO_FEATURE_DIM, doubt)


def _of_linear(used: LayerCall, shape: Shape, model_call: Call | None) -> Misfit | None:
    width, maker = used.size("in_features"), shaped_by(used.input)
    if maker is not None and step_name(maker) in RESHAPES and not _keeps_samples_apart(data_of(maker), used.input):
        return None  # the fault of the reshape
    if len(shape) == 1:
        if width == 1 and has_many_rows(used.input):
            return Misfit(used, ShapeCause.NO_FEATURE_DIM)
        return Misfit(
            used, ShapeCause.WRONG_WIDTH, "it has no batch dim, so it may be one sample or one feature of many"
        )
    if len(shape) == 2:
        is_transposed = alike(shape[0], width) and batch_axis(used.input) != 0
        doubt = "its first dim has that size: transpose it if its columns are the samples" if is_transposed else ""
        is_batch = batch_axis(used.input) is not None or _has_a_row_for_each_image(shape, model_call)
        if not is_batch and step_name(maker) not in RESHAPES and product(shape) == width:
            doubt = "it has that many numbers in all: flatten it if it is one sample"
        return Misfit(used, ShapeCause.WRONG_WIDTH, doubt)
    return _of_linear_on_many_dims(used, shape)


def _has_a_row_for_each_image(shape: Shape, model_call: Call | None) -> bool:
    """Four dims or more can only be a batch."""
    given = (model_call.args[0].shape if model_call and model_call.args else None) or ()
    return len(given) >= 4 and alike(given[0], shape[0])


def _keeps_samples_apart(source: Value, result: Value) -> bool:
    if not source.shape or not result.shape or len(result.shape) < 2:
        return False
    if convolution_behind(source) and not is_batch_of_maps(source):
        return False
    same_rows = alike(source.shape[0], result.shape[0]) or (
        bool(source.seen) and sizes_along(source, 0) == sizes_along(result, 0)
    )
    return same_rows or alike(source.shape[-1], result.shape[-1])


def _of_linear_on_many_dims(used: LayerCall, shape: Shape) -> Misfit | None:
    width, value = typical(used.size("in_features")), used.input
    per_sample, channels = typical(product(shape[1:])), typical(shape[1])
    if convolution_behind(value) and not is_batch_of_maps(value):
        return None
    if width and shape[-1] == 2 * width and has_both_directions(value):
        return Misfit(used, ShapeCause.WRONG_WIDTH)
    if batch_axis(value) in (0, None) and per_sample == width:
        return Misfit(used, ShapeCause.NOT_FLAT)
    if is_batch_of_maps(value):
        if channels == width:
            return Misfit(
                used, ShapeCause.NOT_FLAT, "that is its number of channels: pool each channel, or flatten and resize"
            )
        # A width such as `16 * 5 * 5` was meant for flat maps, though of another size.
        if width and channels and width % channels == 0 and per_sample is not None:
            return Misfit(used, ShapeCause.NOT_FLAT)
    elif step_name(shaped_by(value)) in (*table.RECURRENT, "Embedding", "Linear") and width is not None:
        is_for_one_step = width < 4 * (typical(shape[-1]) or 0) and not any(alike(size, width) for size in shape[1:])
        if is_for_one_step:
            return Misfit(used, ShapeCause.WRONG_WIDTH)
    return Misfit(
        used, ShapeCause.NOT_FLAT, "flattening would not make it fit: pool, permute or resize as the model intends"
    )
