"""Where a tensor meets weights, and whether it comes from any."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from ..library.dtypes import FLOATS
from ..model.objects import Instance, contained_in, instance_of
from ..model.slices import gradient_flow, same_numbers
from ..model.trace import Call
from ..model.values import ARRAYS, Kind, Value
from ..operations import LayerCall, is_batch_part
from ..program import Program
from ..tables import ops
from ..tables.layer_table import CELLS, LOSSES, RECURRENT
from .layouts import step_name


def makes_a_leaf(call: Call | None) -> bool:
    """Whether it makes a parameter, or asks for a tensor's gradients."""
    return call is not None and (call.op in ("Parameter", "requires_grad_") or "requires_grad" in call.keywords)


def are_plain_leaves(makers: Collection[Call | None]) -> bool:
    """Whether these calls make tensors that are trained, and that no module has among its parameters."""
    return bool(makers) and all(call and call.op != "Parameter" and makes_a_leaf(call) for call in makers)


def insists_on_its_dtype(used: LayerCall) -> bool:
    """Some norms take float64 as it is."""
    plain = "elementwise_affine" in used.layer.attributes or "affine" in used.layer.attributes
    return used.call.failure is not None or not (plain or used.name == "RMSNorm") or used.input.dtype != "float64"


def further_inputs(used: LayerCall) -> list[Value]:
    """A recurrent layer's first state, and `Bilinear`'s second input."""
    second = used.call.argument(1, "hx", "input2")
    return list(contained_in(second)) if second and used.name in (*RECURRENT, *CELLS, "Bilinear") else []


def products_with_weights(program: Program) -> Iterator[tuple[Call, Value, Value]]:
    """Each product of data with float32 weights that are trained, or with what they gave: `x @ w`, `links @ h`."""
    for call in program.ops(*ops.PRODUCTS):
        pair = call.operands[:2]
        for given, weight in (pair, pair[::-1]) if len(pair) == 2 else ():
            is_model_side = _is_trained(weight) or (weight.graph and given.graph is False)
            if weight.dtype == "float32" and is_model_side and not _is_trained(given):
                yield call, given, weight


def _is_trained(value: Value) -> bool:
    makers = (one.call for one in same_numbers.upstream(value) if one.call is not None)
    return value.kind is Kind.TENSOR and any(call.op == "weight" or makes_a_leaf(call) for call in makers)


def _is_data_flow(value: Value) -> bool:
    return value.kind in (*ARRAYS, Kind.UNKNOWN) and not (value.call and value.call.op.endswith("_like"))


def is_model_score(value: Value) -> bool:
    """Whether it is worked out from a layer's output, and has not been rounded to classes or cut from the graph."""
    chain = value.upstream(lambda one: _is_data_flow(one) and one.dtype in (*FLOATS, None) and not _is_detached(one))
    return any(one.call is not None and one.call.op == "forward" and one.dtype in (*FLOATS, None) for one in chain)


def _is_detached(value: Value) -> bool:
    return value.call is not None and value.call.op in ("detach", "data", "round")


def is_plain_data(value: Value) -> bool:
    """Whether it is known to owe nothing to any weights."""
    if value.kind not in (Kind.TENSOR, Kind.UNKNOWN) or value.graph is not False:
        return False
    for one in value.upstream(lambda one: _is_data_flow(one) and not is_batch_part(one)):
        is_mystery = one.kind is Kind.UNKNOWN and not one.parents
        is_computed = one.call is not None and (one.call.op == "forward" or one.call.name == "?")
        if is_mystery or is_computed or one.graph or _is_trained(one):
            return False
    return True


def layers_behind(values: Iterable[Value]) -> set[Instance]:
    """The layers that a backward pass from these values goes through."""
    calls = (one.call for one in gradient_flow.upstream(*values) if one.call and one.call.op == "forward")
    return {layer for call in calls if (layer := instance_of(call.receiver)) and step_name(call) not in LOSSES.values()}
