"""Send a library call to its model, and allow for what an unknown call may do."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..model.machine import Machine, Node
from ..model.objects import Container, Instance, contained_in, instance_of, unknown
from ..model.summaries import summary_of
from ..model.trace import Call
from ..model.values import ARRAYS, CPU, Derivation, Kind, Value
from ..tables import ops
from ..tables.effects import ANYTHING, Aspect, effects_of_library_call
from . import all_models  # noqa: F401 (fills the tables)
from .arrays import opaque_result
from .mutation import forget_contents, maybe_moved, rebind_receiver, unsettle
from .registry import BY_NAME, BY_OP, BY_PREFIX, PROPERTIES, Model

_TYPE_NAMES = {
    Kind.TENSOR: "Tensor", Kind.ARRAY: "ndarray", Kind.FRAME: "DataFrame", Kind.SERIES: "Series",
    Kind.MODULE: "Module", Kind.OPTIMIZER: "Optimizer", Kind.SCHEDULER: "Scheduler", Kind.LOADER: "DataLoader",
    Kind.DATASET: "Dataset", Kind.LIST: "list", Kind.TUPLE: "tuple", Kind.SET: "set", Kind.DICT: "dict",
    Kind.STR: "str", Kind.ITERATOR: "iterator", Kind.INT: "int", Kind.FLOAT: "float",
}  # fmt: skip
_UNSETTLES = Aspect.DEVICE | Aspect.CONTENTS
_ARRAY_NAMESPACES = {"torch", "torch.nn.functional", "torch.linalg", "numpy", "numpy.linalg", "operator"}
# Methods that mean the same on whatever has them, so they are modelled on unknown objects too.
_TELLING_METHODS = set(
    "to cuda cpu float double half long int bool type type_as unsqueeze squeeze view view_as reshape permute transpose "
    "flatten contiguous detach clone numpy item tolist size dim argmax topk astype to_numpy".split()
)


def method_name(receiver: Value, name: str) -> str:
    obj = instance_of(receiver)
    return f"{_TYPE_NAMES.get(receiver.kind) or (obj.type if obj else '') or '?'}.{name}"


def call_library(
    m: Machine,
    node: Node,
    name: str,
    receiver: Value | None,
    args: Sequence[Value],
    keywords: Mapping[str, Value] | None = None,
    unplaced: Sequence[Value] = (),
) -> Value:
    call = m.begin_call(node, name, receiver, args, keywords, unplaced)
    return finish_call(m, call, _modelled(m, call))


def _modelled(m: Machine, call: Call) -> Value | None:
    model = BY_NAME.get(call.name)
    if model is not None and (result := model(m, call)) is not None:
        return result
    if (model := _array_model(call)) is not None and (result := model(m, call)) is not None:
        if call.op.endswith("_") and call.op not in BY_OP:
            rebind_receiver(m, call, result)
        return result
    for model in _families_of(call.name):
        if (result := model(m, call)) is not None:
            return result
    is_method = call.receiver is not None and call.receiver.kind is Kind.UNKNOWN
    return model(m, call) if is_method and (model := BY_NAME.get(f"?.{call.op}")) else None


@lru_cache(maxsize=4096)
def _families_of(name: str) -> list[Model]:
    """The longest prefix first."""
    prefixes = (name.rsplit(".", count)[0] for count in range(1, name.count(".") + 1))
    return [BY_PREFIX[prefix] for prefix in prefixes if prefix in BY_PREFIX]


def _array_model(call: Call) -> Model | None:
    receiver = call.receiver
    if receiver is None:
        applies = call.name.rpartition(".")[0] in _ARRAY_NAMESPACES and bool(call.operands or call.keywords)
    elif receiver.kind is Kind.UNKNOWN:
        applies = call.op in _TELLING_METHODS or (receiver.device is not None and call.op in BY_OP)
    else:
        applies = receiver.kind in ARRAYS
    return (BY_OP.get(call.op) or BY_OP.get(call.op.removesuffix("_"))) if applies else None


def finish_call(m: Machine, call: Call, result: Value | None) -> Value:
    """Record who read what, and give the call its result."""
    call.modelled = result is not None
    if call.name.startswith("numpy.") and len(call.args) - 1 == ops.OPERANDS_BEFORE_OUT.get(call.op):
        call.keywords = {**call.keywords, "out": call.args[-1]}
    receiver = call.receiver
    if receiver is not None:
        receiver.uses += (call,)
    for value in contained_in(*call.args, *call.keywords.values(), *call.unplaced):
        value.uses += (call,)
    if result is None:
        result = opaque_result(call) or unknown(*call.inputs, type=_type_given_by(call), made=call)
        call.effects = _effects_of(call)
        if call.effects & _UNSETTLES:
            _escape(m, call)
        elif call.op.endswith("_") and not call.op.endswith("__") and receiver and receiver.kind is Kind.TENSOR:
            result = receiver.derive(result.derivation, contents=None)
            rebind_receiver(m, call, result)
    if "out" in call.keywords and call.keywords["out"].kind is not Kind.NONE and result.kind in ARRAYS:
        result = _written_to(call.keywords["out"], result)
    call.result = result = result if result.expression is None and result.call is None else result.alias()
    result.call, call.end = call, m.tick()
    return result


def _written_to(out: Value, result: Value) -> Value:
    """With `out=`, the result is that array, in its own dtype and on its own device."""
    forget_contents(out)
    contents = result.contents if result.dtype == out.dtype else None
    return Value(
        result.kind, Derivation.OTHER, (*result.parents, out), device=out.device, dtype=out.dtype, shape=result.shape,
        graph=result.graph, contents=contents,
    )  # fmt: skip


def _effects_of(call: Call) -> Aspect:
    if call.skipped is not None:
        return summary_of(call.skipped).effects
    if call.op == "step" and any(value.kind in (Kind.OBJECT, Kind.MODULE, Kind.DICT) for value in call.args):
        return effects_of_library_call(call.name) and ANYTHING  # a hook's, and no optimizer's
    return effects_of_library_call(call.name)


def _type_given_by(call: Call) -> str:
    return "" if call.name.startswith(("?", "operator.", "builtins.")) or call.name.count(".") > 8 else call.name


def _escape(m: Machine, call: Call) -> None:
    """Code that was not seen may move or refill what it is given."""
    for value in contained_in(*call.args, *call.keywords.values()):
        if isinstance(value.object, Instance):
            value.object.disturbed = True
            unsettle(m, value)
            for module in value.object.submodules() if value.kind is Kind.MODULE else ():
                module.device = None if module.device == CPU else module.device
        elif isinstance(value.object, Container) and value.kind in (Kind.LIST, Kind.DICT):
            held = value.object
            held.items = [maybe_moved(item) for item in held.items]
            held.keys = {key: maybe_moved(item) for key, item in held.keys.items()}


def read_property(m: Machine, owner: Value, name: str, node: Node) -> Value | None:
    is_data = owner.kind in ARRAYS or (owner.kind is Kind.UNKNOWN and (owner.device or name in ("shape", "device")))
    full_name = method_name(owner, name)
    model = PROPERTIES.get(full_name) or (PROPERTIES.get(name) if is_data else None)
    if model is None and owner.kind not in ARRAYS:
        return None
    call = m.begin_call(node, full_name, owner, [])
    result = model(m, call) if model else None
    return finish_call(m, call, result or unknown(owner))
