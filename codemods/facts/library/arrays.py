"""What the models of array and tensor operations have in common."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..model.machine import Machine
from ..model.objects import Instance, contained_in, exact_items
from ..model.sizes import Dim, Shape, show_shape
from ..model.trace import Call, Requirement, Violation
from ..model.values import ARRAYS, CPU, GPU, Derivation, Kind, Value
from ..tables import ops
from ..tables.from_torch import TENSOR_ATTRIBUTES

# numpy calls the argument's own method for these, or wraps the result in the argument's type.
_HAND_BACK = frozenset(
    "squeeze reshape transpose swapaxes clip round around cumsum cumprod split array_split take take_along_axis repeat "
    "delete insert".split()
)
_GIVE_NO_TENSORS = (
    "numpy.",
    "ndarray.",
    "cv2.",
    "PIL.",
    "pandas.",
    "DataFrame.",
    "scipy.",
    "sklearn.",
    "skimage.",
    "h5py.",
)


def is_data(value: Value) -> bool:
    """An array or a tensor, or something unknown that is on a device, such as a batch of a library's dataset."""
    return value.kind in ARRAYS or (value.kind is Kind.UNKNOWN and value.device is not None)


def subject(call: Call) -> Value:
    """The array that an operation works on."""
    return call.operand(0, "input", "a", "x", "tensor", "self") or Value()


def may_be_tensor(value: Value) -> bool:
    if value.kind is not Kind.UNKNOWN:
        return value.kind is Kind.TENSOR
    if value.device is not None:
        return True
    makers = (one.call for one in value.upstream(lambda one: one.kind is Kind.UNKNOWN and one.device is None))
    calls = (call for call in makers if call and call.op not in _HAND_BACK and call.name.startswith(_GIVE_NO_TENSORS))
    return all(call.op in ops.POINTWISE and may_be_tensor(subject(call)) for call in calls)


def kind_of_result(call: Call, operands: Iterable[Value] = ()) -> Kind:
    if call.name.startswith("torch."):
        return Kind.TENSOR
    kinds = {value.kind for value in (subject(call), *operands)}
    if call.name.startswith("numpy."):
        if call.op in _HAND_BACK and may_be_tensor(subject(call)):
            return subject(call).kind
        is_placed = any(value.kind is Kind.UNKNOWN and value.device for value in (subject(call), *operands))
        return Kind.UNKNOWN if Kind.TENSOR in kinds or (is_placed and call.op in ops.POINTWISE) else Kind.ARRAY
    for kind in (Kind.TENSOR, Kind.FRAME, Kind.SERIES):
        if kind in kinds:
            return kind
    has_device = any(value.device for value in (subject(call), *operands) if value.kind is Kind.UNKNOWN)
    if Kind.ARRAY in kinds and not has_device:
        return Kind.UNKNOWN if Kind.UNKNOWN in kinds else Kind.ARRAY
    return Kind.TENSOR if has_device or call.op in ("unsqueeze", "permute", "view_as") else Kind.UNKNOWN


def device_of(operands: Iterable[Value]) -> str | None:
    """Where a result is. Operands on both devices are taken to be repaired, so that the next fault shows too."""
    tensors = [value for value in operands if value.kind in (Kind.TENSOR, Kind.UNKNOWN)]
    if any(value.device == GPU for value in tensors):
        return GPU
    on_cpu = [value for value in tensors if value.device == CPU]
    return CPU if on_cpu and (len(on_cpu) == len(tensors) or any(value.rank != 0 for value in on_cpu)) else None


def result_has_graph(m: Machine, operands: Iterable[Value]) -> bool | None:
    graphs = {value.graph for value in operands if value.kind in (Kind.TENSOR, Kind.UNKNOWN)}
    if m.grad_enabled is False or graphs <= {False}:
        return False
    return m.grad_enabled if True in graphs else None


def result_of(m: Machine, call: Call, step: Derivation, *others: Value, **facts: Any) -> Value:
    """The result of an operation on `subject(call)` and `others`: the subject's dtype and shape, but for `facts`."""
    first = subject(call)
    operands = (first, *others)
    kind = kind_of_result(call, others)
    value = Value(kind, step, operands, dtype=first.dtype, shape=first.shape)
    if kind in (Kind.TENSOR, Kind.UNKNOWN):
        value.device, value.graph = device_of(operands), result_has_graph(m, operands)
    for name, fact in facts.items():
        setattr(value, name, fact)
    if value.kind is Kind.UNKNOWN:
        value.object = Instance()
    return value


def opaque_result(call: Call) -> Value | None:
    """What an operation with no model gives: something on its operands' device."""
    if call.name.startswith("Tensor.") and call.op[0] != "_" and call.op not in TENSOR_ATTRIBUTES:
        return None  # a slip, or a subclass's own method
    is_torch = call.name.startswith(("Tensor.", "torch.nn.functional.", "torch.linalg.", "torch.fft."))
    if not (is_torch or (call.name.startswith("torch.") and call.name.count(".") == 1)) or "device" in call.keywords:
        return None
    tensors = [value for value in contained_in(*call.inputs) if is_data(value)]
    if not tensors:
        return None
    graph = None if call.grad_enabled is not False else False
    return Value(Kind.UNKNOWN, parents=tuple(tensors), object=Instance(), device=device_of(tensors), graph=graph)


def dims_from(values: list[Value]) -> Shape | None:
    """A shape given as several sizes or as one sequence of them."""
    if len(values) == 1 and values[0].kind not in (Kind.INT, Kind.FLOAT):
        items = exact_items(values[0])
        return None if items is None else tuple(item.dim for item in items)
    return tuple(value.dim for value in values)


def axis_of(call: Call, position: int | None, default: int | None = None) -> int | None:
    """The `dim` or `axis` argument; `default` if it is left out, and None if it is unknown."""
    given = call.operand(position, "dim", "axis")
    return default if given is None else given.integer


def flag(call: Call, position: int | None, *keywords: str) -> bool | None:
    """A boolean argument that is False by default."""
    given = call.operand(position, *keywords)
    if given is None:
        return None if call.unplaced else False
    return bool(given.constant) if given.is_constant else None


def with_dim(shape: Shape | None, axis: int | None, size: Dim) -> Shape | None:
    if shape is None:
        return None
    if axis is None or not -len(shape) <= axis < len(shape):
        return (None,) * len(shape)
    axis %= len(shape)
    return (*shape[:axis], size, *shape[axis + 1 :])


def note_misfit(call: Call, one: Value, other: Value, complaint: str) -> None:
    """Record that two tensors' shapes do not go together. `complaint` has a `{}` for each."""
    if one.kind is other.kind is Kind.TENSOR and one.shape is not None and other.shape is not None:
        shown = complaint.format(show_shape(one.shape), show_shape(other.shape))
        call.violation = Violation(call, Requirement.SHAPE, one, other, shown)
