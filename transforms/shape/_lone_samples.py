"""Calls of a model on one sample, where the model needs a batch."""

from __future__ import annotations

from dataclasses import dataclass

from codemods.facts.library.dtypes import INTEGERS
from codemods.facts.model.sizes import alike, could_match, product, typical
from codemods.facts.operations import model_call_around, whole_model_calls
from codemods.facts.queries.layouts import (
    RESHAPES,
    asks_for_missing_axis,
    convolution_behind,
    data_of,
    readers_of,
    shaped_by,
    step_name,
)
from codemods.facts.queries.scaling import raw_read
from codemods.facts.tables import layer_table as table
from codemods.rules import Call, Kind, LayerCall, Program, Value, layer_calls, shared

from ._batch_dims import batch_axis

SIZED_LAYERS = ("Linear", *table.CONVOLUTIONS, *table.BATCH_NORMS, *table.RECURRENT)
_NEED_RANK = (*RESHAPES, "permute", "transpose", "bmm", "cat", "expand", "getitem")


@dataclass(frozen=True)
class LoneSample:
    call: Call  # of the whole model
    missing: dict[Value, int]  # how many leading dims each argument lacks
    crash: Call


@shared
def refused_inputs(program: Program) -> list[LayerCall]:
    """The calls of layers that cannot take the shape that they are given."""
    return [
        used
        for used in layer_calls(program, SIZED_LAYERS)
        if used.call.violation is not None and used.input.shape
        if not _skips_transform(program, used.input)
    ]


def _skips_transform(program: Program, given: Value) -> bool:
    """Raw bytes from inside a dataset lack their scaling too, so a new shape would only hide the fault."""
    return given.dtype in INTEGERS and raw_read(program, given) is not None


@shared
def lone_samples(program: Program) -> list[LoneSample]:
    refusals: dict[Call | None, LayerCall] = {}
    for used in refused_inputs(program):
        refusals.setdefault(model_call_around(program, used.call), used)
    accepted: dict[object, list[Call]] = {}
    for call in whole_model_calls(program):
        # While the model refuses batches too, the fault lies elsewhere.
        if call not in refusals:
            accepted.setdefault(_model_of(call), []).append(call)
    found = []
    for call in whole_model_calls(program):
        given = [value for value in call.inputs[1:] if value.kind is Kind.TENSOR and value.shape is not None]
        if not given or not given[0].shape or batch_axis(given[0]) is not None:
            continue
        refusal = refusals.get(call)
        others = (other for other in accepted.get(_model_of(call), ()) if other is not call)
        missing = next((lacking for other in others if (lacking := _dims_lacking(call, other))), None)
        if missing is None and refusal is not None and len(given) == 1 and shows_lone_sample(refusal, given[0]):
            missing = {given[0]: 1}
        if missing and (crash := refusal.call if refusal else _other_crash(program, call)):
            found.append(LoneSample(call, missing, crash))
    return found


def _model_of(call: Call) -> object:
    return call.receiver and call.receiver.object


def _dims_lacking(call: Call, batched: Call) -> dict[Value, int] | None:
    """The arguments of `call` that have the shape of one row of those of `batched`."""
    pairs = [*zip(call.args, batched.args, strict=False)]
    pairs += [(value, batched.keywords[key]) for key, value in call.keywords.items() if key in batched.keywords]
    lacking = {}
    for sample, batch in pairs:
        if sample.kind is not Kind.TENSOR or sample.shape is None or batch.shape is None:
            continue
        count = len(batch.shape) - len(sample.shape)
        if count == 0:
            continue
        fits = count == 1 or (count == 2 and batch.shape[1] == 1)
        # Texts differ in length, so any row of ids will do.
        is_row = could_match(batch.shape[count:], sample.shape) or (sample.rank == 1 and sample.dtype == "int64")
        if not fits or not is_row or batch_axis(batch) not in (0, None):
            return None
        if len(sample.shape) > 1 and typical(sample.shape[0]) is None:
            return None  # it may be a batch that lacks another dim
        lacking[sample] = count
    return lacking or None


def shows_lone_sample(refusal: LayerCall, given: Value) -> bool:
    """Whether a layer's complaint alone shows that it was one image that went through the convolutions."""
    maps = refusal.input
    if refusal.name == "Linear":
        reshape = shaped_by(maps)
        if reshape is None or step_name(reshape) not in RESHAPES or not maps.shape:
            return False
        maps = data_of(reshape)
        return (
            maps.rank == given.rank and _is_unbatched(maps) and product(maps.shape or ()) == refusal.size("in_features")
        )
    rank = table.BATCH_NORMS.get(refusal.name, 0)
    is_one_short = rank > 1 and maps.rank == given.rank == rank + 1
    return is_one_short and alike((maps.shape or ())[0], refusal.size("num_features"))


def _is_unbatched(maps: Value) -> bool:
    convolution = convolution_behind(maps)
    return convolution is not None and maps.rank == table.CONVOLUTIONS[step_name(convolution)] + 1


def _other_crash(program: Program, call: Call) -> Call | None:
    """A call in the model, or on its output, that fails for want of a dim."""
    inside = [inner for inner in program.all_calls if call.includes(inner)]
    for inner in (*inside, *(use for use, _ in readers_of(call.result))):
        if asks_for_missing_axis(inner):
            return inner
    failure = program.failure
    if failure is None or not any(inner.failure for inner in inside):
        return None
    failed = [inner for inner in inside if inner.failure][-1]
    is_about_dims = failure.error in ("IndexError", "ValueError", "AssertionError") and failure.operation != "embedding"
    has_batched_state = step_name(failed) in table.RECURRENT and data_of(failed).rank == 2 and len(failed.args) > 1
    return failed if is_about_dims or has_batched_state or failed.op in _NEED_RANK else None
