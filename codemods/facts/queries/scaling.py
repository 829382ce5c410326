"""Whether raw numbers miss a normalisation that the program meant them to have."""

from __future__ import annotations

import ast

from ..library.dtypes import INTEGERS
from ..library.vision import transform_steps
from ..model.objects import Function, instance_of
from ..model.slices import influence, same_numbers
from ..model.trace import Call, Located
from ..model.values import ARRAYS, SAME_NUMBERS, Derivation, Kind, Value
from ..operations import LayerCall, LossCall, layer_calls, loss_calls, method_of, model_call_around
from ..program import Program
from ..tables import ops
from ..tables.layer_table import EMBEDDINGS, PAIRED_LOSSES
from .layouts import comes_from_model, step_name

PREPARERS = ("sklearn.preprocessing.", "torchvision.transforms.")
_RESCALERS = ("Scaler", "Normalize", "ToTensor")
_SCALING_OPS = ops.DIVISIONS | {"mul", "imul"}


def skipped_scaling(program: Program, used: LayerCall) -> Located | None:
    """Where other inputs of this layer are prepared in a way that these numbers are not."""
    given, contents = used.input, used.input.contents
    siblings = [other.input for other in layer_calls(program, [used.name]) if other.layer is used.layer]
    if given.dtype not in INTEGERS:
        return _missed_scaler(given, siblings)
    if contents and contents.complete and contents.maximum in (0, 1):
        return None
    scalings = (_scaling_of(sibling) for sibling in siblings if sibling.dtype not in INTEGERS)
    return next((scaling for scaling in scalings if scaling), None)


def _missed_scaler(given: Value, siblings: list[Value]) -> Call | None:
    """Floats may have been scaled in any way, so the evidence is a scaler whose input is prepared just as they are."""
    own = _scaling_of(given)
    scalers = (call for call in map(_scaling_of, siblings) if call and call.name.startswith("sklearn.preprocessing."))
    return next((call for call in scalers if call.args and _scaling_of(call.args[0]) is own), None)


def preparation_skipped(program: Program, crash: Call) -> Call | None:
    """A scaler, a division or an image transform behind the failing model's other inputs, where this input has none."""
    own = model_call_around(program, crash) or crash
    given, model = own.argument(0), instance_of(own.receiver)
    if own.op != "forward" or given is None or model is None or comes_from_model(given):
        return None
    behind = set(influence.upstream(given))
    if any(one.call and one.call.name.startswith(PREPARERS) for one in behind):
        return None
    for other in (call for call in program.ops("forward") if instance_of(call.receiver) is model and call.args):
        sources = list(influence.upstream(other.args[0]))
        is_same_data = any(one in behind and one.kind in ARRAYS for one in sources)
        steps = (one.call for one in sources if one.call and one.call.name.startswith(PREPARERS))
        if is_same_data and (step := next((call for call in steps if call.op.endswith(_RESCALERS)), None)):
            return step
        if is_same_data and (step := _rescaling_of_its_own(other.args[0], given)) is not None:
            return step
    return None


def _rescaling_of_its_own(other: Value, given: Value) -> Call | None:
    """Where `other` is rescaled, as in `(rows - mean) / std`, after it has parted from `given`, which is not."""
    theirs, ours = (list(one.upstream(_keeps_samples)) for one in (other, given))
    if set(theirs).isdisjoint(ours) or any(one.derivation is Derivation.MATH for one in set(ours) - set(theirs)):
        return None
    steps = (one.call for one in theirs if one not in ours and one.call)
    return next((step for step in steps if step.op in ops.DIVISIONS or _is_function_of_its_own(step)), None)


def _is_function_of_its_own(step: Call) -> bool:
    """Whether it gives other numbers from those of one array, and the same each time: a root, a spectrum."""
    is_unary = len(step.operands) == 1 and step.name.startswith(("torch.", "Tensor.", "numpy.", "scipy."))
    return is_unary and step.result.derivation in (Derivation.MATH, Derivation.OTHER) and step.op not in ops.RANDOM


def _keeps_samples(value: Value) -> bool:
    return value.derivation in (*SAME_NUMBERS, Derivation.MATH) or bool(
        value.call and _is_function_of_its_own(value.call)
    )


def rescaled_target(program: Program, values: list[Value]) -> Value | None:
    """These targets of one loss in another scale, in which another loss takes them."""
    losses = loss_calls(program, PAIRED_LOSSES)
    own = set(same_numbers.around(*values)) if losses[1:] else set()
    for other in (loss.target for loss in losses) if any(loss.target in own for loss in losses) else ():
        steps = list(other.upstream(lambda one: one not in own and one.derivation in (*SAME_NUMBERS, Derivation.MATH)))
        if not own.isdisjoint(steps) and any(one not in own and one.call and "div" in one.call.op for one in steps):
            return other
    return None


def unused_transform(program: Program, given: Value) -> Call | None:
    """A `ToTensor` that the dataset of these bytes is given, and never applies."""
    if given.dtype != "uint8":
        return None
    getters = (method_of(one.frame, Kind.DATASET) for one in same_numbers.upstream(given))
    called = {instance_of(call.receiver) for call in program.ops("__call__")}
    for dataset in filter(None, dict.fromkeys(getters)):
        for held in (held for held in dataset.attributes.values() if instance_of(held) not in called):
            if step := next((step for step in transform_steps(held) or () if step.op == "ToTensor"), None):
                return step
    return None


def is_out_of_reach(loss: LossCall) -> bool:
    """Whether its targets are raw bytes or counts, while the prediction cannot exceed 1."""
    target = loss.target
    top = target.contents.maximum if target.contents else None
    # `BCELoss` refuses targets above 1, so there a cast hides nothing.
    may_be_raw = target.dtype == "uint8" and loss.name != "binary_cross_entropy"
    if target.dtype not in INTEGERS or not (may_be_raw if top is None else top > 1):
        return False
    makers = (origin.call for origin in loss.input.origins(SAME_NUMBERS))
    return "binary_cross_entropy" in loss.name or all(step_name(call).lower() in ("sigmoid", "tanh") for call in makers)


def unscaled_reconstruction(program: Program, given: Value) -> LossCall | None:
    """A loss that compares these very integers with a prediction that cannot exceed 1."""
    losses = [loss for loss in loss_calls(program, PAIRED_LOSSES) if is_out_of_reach(loss)]
    # A column of labels may come from the same table, but is not what the layer is given.
    whole = [loss for loss in losses if loss.target.rank != 1 and (loss.target.shape or ())[-1:] != (1,)]
    same = set(same_numbers.around(given)) if whole and given.dtype in INTEGERS else set()
    return next((loss for loss in whole if loss.target in same), None)


def skipped_embedding(program: Program, used: LayerCall) -> Call | None:
    """An embedding in the module whose layer is given these integers, if it is never called or takes them too."""
    module = method_of(used.call.frame, Kind.MODULE)
    if module is None or used.input.dtype not in ("int32", "int64"):
        return None
    lookups, ids = layer_calls(program, EMBEDDINGS), used.input.origins()
    called = {one.layer for one in lookups} - {one.layer for one in lookups if one.input.origins() == ids}
    unused = (part for part in module.submodules() if part.type.endswith(EMBEDDINGS) and part not in called)
    return next((part.made for part in unused), None)


def _scaling_of(value: Value) -> Call | None:
    for one in value.upstream(lambda one: one.kind is not Kind.INT and not (one.call and one.call.op == "forward")):
        call = one.call
        if call is not None and (call.op in _SCALING_OPS or call.name.startswith("sklearn.preprocessing.")):
            return call
        dataset = instance_of(one) if one.kind is Kind.DATASET else None
        if dataset is not None and dataset.made is not None and "transform" in dataset.attributes:
            return dataset.made
    return None


def raw_read(program: Program, value: Value) -> Value | None:
    """Where `value` is taken straight from an attribute of a dataset whose `__getitem__` would have transformed it."""
    for one in value.upstream(lambda one: one.kind not in (Kind.DATASET, Kind.INT)):
        if (
            one.is_written
            and isinstance(one.node, ast.Attribute)
            and one.derivation in (Derivation.ALIAS, Derivation.OTHER)
        ):
            for owner in program.values_at(one.node.value):
                is_outside = owner.kind is Kind.DATASET and method_of(one.frame, Kind.DATASET) is not owner.object
                if is_outside and _transforms_items(owner):
                    return one
    return None


def _transforms_items(dataset: Value) -> bool:
    obj = instance_of(dataset)
    if obj is None:
        return False
    getter = obj.cls.find("__getitem__") if obj.cls else None
    if getter is None or not isinstance(getter.object, Function):
        return any(value.kind is not Kind.NONE for name, value in obj.attributes.items() if name == "transform")
    for node in ast.walk(getter.object.node):
        called = node.func.attr if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) else ""
        if isinstance(node, (ast.Div, ast.Mult)) or (
            called in obj.attributes and obj.attributes[called].kind is not Kind.NONE
        ):
            return True
    return False
