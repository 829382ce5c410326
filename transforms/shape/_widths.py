"""Whether the program settles how many features a `Linear` layer should take."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from codemods.facts.model.sizes import Symbol, differ, typical
from codemods.facts.model.values import SAME_LAYOUT
from codemods.facts.operations import model_call_around
from codemods.facts.queries.layouts import RESHAPES, data_of, shaped_by, step_name
from codemods.facts.tables import layer_table as table
from codemods.rules import (
    Call,
    Derivation,
    Instance,
    Kind,
    LayerCall,
    Program,
    Value,
    instance_of,
    layer_calls,
    line_of,
    loss_calls,
    same_rows,
)

_CHANGE_WIDTH = ("Linear", *table.CONVOLUTIONS, *table.POOLS, *table.ADAPTIVE_POOLS, *table.RECURRENT)


def constructor_of(program: Program, used: LayerCall) -> Call | None:
    """The `nn.Linear(...)` that made a layer, also where only a run saw it called, inside a library's model."""
    if used.layer.made is not None:
        return used.layer.made if used.layer.made.name == "torch.nn.Linear" else None
    called = {other.layer for other in layer_calls(program, ["Linear"])}
    candidates = [
        call
        for call in program.calls("torch.nn.Linear")
        if (layer := instance_of(call.result)) and layer not in called
        if all(layer.setting(name) == used.layer.setting(name) for name in ("in_features", "out_features"))
    ]
    return candidates[0] if len(candidates) == 1 else None


def unflattened_input(value: Value) -> Value:
    maker = shaped_by(value)
    return data_of(maker) if maker is not None and step_name(maker) in RESHAPES else value


def doubt_about_width(program: Program, used: LayerCall, features: Value, kept: Collection[int]) -> str:
    """Why resizing the layer to take `features` may be the wrong repair; empty if nothing suggests so.

    `kept` are the sizes that the new width will still name rather than spell out.
    """
    maker = shaped_by(used.input)
    if maker is not None and step_name(maker) == "Linear" and (layer := instance_of(maker.receiver)) and layer.made:
        return f"they come from the layer at {line_of(layer.made, used.layer.made)}: change one of the two sizes"
    model_call = model_call_around(program, used.call)
    model = instance_of(model_call.receiver) if model_call else None
    if model is not None and (idle := next(_idle_layers(program, model), None)):
        return f"the layer at {line_of(idle, used.layer.made)} is never called: call it, or resize this one"
    loads = (call for call in program.calls("Module.load_state_dict") if call.time < used.call.time)
    if any(used.layer in (instance_of(load.receiver) or Instance()).submodules() for load in loads):
        return "its weights are loaded, so it is the input that must change"
    if _holds_target(program, used):
        return "one of the columns is the target: leave that out of the inputs"
    if _depends_on_choice(features, kept):
        return "that number depends on an option: work it out from the option, or use `nn.LazyLinear`"
    return ""


def _idle_layers(program: Program, model: Instance) -> Iterator[Call]:
    called = {used.layer for used in layer_calls(program, _CHANGE_WIDTH)}
    for owner in model.submodules():
        for part in owner.attributes.values() if owner.cls is not None else ():
            layer = instance_of(part)
            if layer and layer.made and layer.made.op in _CHANGE_WIDTH and layer not in called:
                yield layer.made


def _holds_target(program: Program, used: LayerCall) -> bool:
    """Whether the input is a whole table with one column too many, from which the target was cut."""
    width = typical(used.size("in_features"))
    if width is None or not used.input.shape or used.input.shape[-1] != width + 1:
        return False
    tables = set(same_rows.upstream(used.input))
    return any(
        source in tables
        for loss in loss_calls(program)
        if not any(use.op == "forward" and step_name(use) == "Linear" for use in loss.target.uses)
        for source in loss.target.upstream(lambda one: one.derivation is not Derivation.MATH)
        if source.rank == 2
    )


def _depends_on_choice(features: Value, kept: Collection[int]) -> bool:
    """Whether other arguments or another branch could give `features` another shape."""
    sources = list(features.upstream(lambda one: one.kind is not Kind.MODULE))
    if any(one.derivation is Derivation.JOIN and _paths_may_differ(one) for one in sources):
        return True
    # Channels are set anew by each layer; heights and lengths carry through.
    sizes = {typical(size) for one in sources if one.shape for size in one.shape[1 if len(one.shape) < 3 else 2 :]}
    sizes |= set(map(typical, (features.shape or ())[1:]))
    layers = (instance_of(one.call.receiver) for one in sources if one.call is not None and one.call.op == "forward")
    settings = [
        (name, value) for layer in layers if layer and not layer.cls for name, value in layer.attributes.items()
    ]
    if any(_options_in(value) for name, value in settings if name in ("kernel_size", "stride", "padding")):
        return True
    numbers = (*(one for one in sources if one.kind is Kind.INT), *(value for _, value in settings))
    return any(option in sizes and option not in kept for number in numbers for option in _options_in(number))


def _options_in(number: Value) -> set[int]:
    """The values of the options that a number is worked out from."""
    sources = list(number.upstream(lambda one: one.kind is Kind.INT))
    if not any(isinstance(one.size, Symbol) and not one.size.is_batch and not one.parents for one in sources):
        return set()
    values = [typical(one.dim) for one in sources] + [seen.constant for one in sources for seen in one.seen]
    return {value for value in values if isinstance(value, int)}


def _paths_may_differ(joined: Value) -> bool:
    first, *others = joined.parents
    if len({origin for parent in joined.parents for origin in parent.origins(SAME_LAYOUT | {Derivation.MATH})}) == 1:
        return False
    if joined.kind not in (Kind.TENSOR, Kind.ARRAY, Kind.UNKNOWN):
        return False
    return first.shape is None or any(
        other.shape is None or other.rank != first.rank or any(map(differ, first.shape[1:], other.shape[1:]))
        for other in others
    )
