"""Moves between devices, casts, copies, and conversions between lists, arrays and tensors."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...smoke.result import Contents
from ..model.joining import join_contents
from ..model.machine import Machine
from ..model.objects import Instance, container_of, instance_of, length_of, sequence
from ..model.sizes import Shape, common
from ..model.trace import Call
from ..model.values import ARRAYS, CPU, GPU, NUMBERS, SEQUENCES, Derivation, Kind, Value
from ..tables import ops
from .arrays import dims_from, flag, is_data, may_be_tensor, subject
from .devices import device_argument, device_named, names_a_device
from .dtypes import CAST_METHODS, FLOATS, dtype_named, dtype_of, promote, tensor_type
from .mutation import maybe_moved
from .registry import array_op, array_property, family, models


@dataclass(frozen=True)
class Destination:
    """What `.to(...)` and its like ask for. A part that is set to None is changed to something unknown."""

    sets_device: bool = False
    device: str | None = None
    sets_dtype: bool = False
    dtype: str | None = None


def destination_of(m: Machine, call: Call) -> Destination:
    if call.op in CAST_METHODS:
        return Destination(sets_dtype=True, dtype=CAST_METHODS[call.op])
    if call.op in ("cuda", "cpu", "xpu", "npu"):
        return Destination(sets_device=True, device=CPU if call.op == "cpu" else GPU)
    found = Destination(True, None, True, None) if call.unplaced else Destination()
    for role, given in [*((None, value) for value in call.args[:2]), *call.keywords.items()]:
        dtype = dtype_named(given, in_torch=call.op != "astype")
        if role in ("non_blocking", "copy", "memory_format") or given.kind in (Kind.BOOL, Kind.NONE):
            continue
        if call.op == "type" and (kind := tensor_type(m, given.constant)):
            found = Destination(True, kind[1], True, kind[0])
        elif role == "dtype" or dtype or call.op == "astype":
            found = replace(found, sets_dtype=True, dtype=dtype)
        elif role == "device" or (names_a_device(given) and call.op == "to"):
            found = replace(found, sets_device=True, device=device_named(given))
        elif given.kind is Kind.TENSOR:
            found = Destination(True, given.device, True, given.dtype)
        elif found.sets_device:
            found = replace(found, sets_dtype=True, dtype=None)
        else:
            found = Destination(True, None, True, None)
    return found


def cast_contents(contents: Contents | None, dtype: str | None) -> Contents | None:
    if contents is None or dtype in FLOATS:
        return contents
    is_binary = contents.whole and contents.minimum is not None and contents.minimum >= 0 and contents.maximum in (0, 1)
    return contents if is_binary or (contents.whole and dtype in ("int32", "int64")) else None


def _is_image_or_label(value: Value) -> bool:
    """Whether it is collated from a torchvision dataset, and so is no object that `.to` changes in place."""
    if value.device is None:
        return False
    sources = value.upstream(lambda one: one.kind is Kind.UNKNOWN)
    datasets = (instance_of(one) for one in sources if one.kind is Kind.DATASET)
    return any(dataset and dataset.type.startswith("torchvision.") for dataset in datasets)


@array_op(*ops.MOVES, *CAST_METHODS, "astype")
def _move_or_cast(m: Machine, call: Call) -> Value | None:
    source = call.receiver
    if source is None or (call.op == "type" and not call.inputs[1:]):
        return None
    target = destination_of(m, call)
    is_weight = source.call is not None and source.call.name == "torch.nn.Parameter"
    if is_weight and not target.sets_device and target.dtype == source.dtype:
        return source.alias()  # a cast that changes nothing returns the Parameter itself
    result = source.derive(Derivation.MOVE if target.sets_device else Derivation.CAST)
    if target.sets_device:
        result.device = target.device
    if target.sets_dtype:
        result.dtype, result.contents = target.dtype, cast_contents(source.contents, target.dtype)
        result.graph = source.graph if target.dtype in FLOATS or target.dtype is None else False
    if source.kind is Kind.UNKNOWN and _is_image_or_label(source):
        result.kind = Kind.TENSOR
    elif source.kind is Kind.UNKNOWN:
        # It may be a module or a batch object, which these change in place.
        obj = instance_of(source) or Instance()
        is_moved = obj.moved_by is not None  # moving it there again gives the same object, whatever that is
        result.object, obj.disturbed = obj, obj.disturbed or (target.sets_device and source.device is not None)
        if target.sets_device:
            obj.device, obj.moved_by = target.device, call
            obj.attributes = {name: maybe_moved(held) for name, held in obj.attributes.items()}
        if source.device is not None and target.device != CPU and not (is_moved and source.device == target.device):
            result.object = Instance()
        if call.op in ("long", "int", "bool", "type_as") or (source.device and call.op in CAST_METHODS):
            result.kind, result.object = Kind.TENSOR, None
    return result


@array_op("clone contiguous detach pin_memory requires_grad_ copy share_memory_ ascontiguousarray")
@array_property("data")
@models("torch.autograd.Variable torch.nn.Parameter torch.nn.Buffer")
def _copy(m: Machine, call: Call) -> Value | None:
    source = call.operand(0, "data", "input")
    if source is None or (call.op == "data" and source.kind not in (Kind.TENSOR, Kind.UNKNOWN)):
        return None
    result = source.derive(Derivation.COPY)
    if source.kind is Kind.UNKNOWN:
        result.kind = (
            Kind.ARRAY if call.name.startswith("numpy.") else Kind.TENSOR if call.op != "copy" else source.kind
        )
    if call.op in ops.DETACHES:
        result.graph = False
    elif call.op in ("requires_grad_", "Parameter"):
        given = call.operand(1, "requires_grad")
        result.graph = True if given is None else bool(given.constant) if given.is_constant else None
    elif call.op == "Variable":
        result.graph = flag(call, None, "requires_grad")
        result.device = None if "device" in call.keywords else result.device
    return result


@array_op("numpy to_numpy")
@array_property("DataFrame.values Series.values")
def _to_array(_: Machine, call: Call) -> Value:
    source = subject(call)
    dtype = dtype_named(call.keywords["dtype"]) if "dtype" in call.keywords else source.dtype
    return source.derive(Derivation.CONVERT, kind=Kind.ARRAY, device=None, graph=None, dtype=dtype)


@array_op("item")
def _item(_: Machine, call: Call) -> Value:
    source = subject(call)
    kind = Kind.FLOAT if source.dtype in FLOATS else Kind.BOOL if source.dtype == "bool" else Kind.INT
    return Value(kind if source.dtype else Kind.UNKNOWN, parents=(source,), graph=False)


@array_op("tolist")
def _to_list(m: Machine, call: Call) -> Value:
    source = subject(call)
    kind = Kind.FLOAT if source.dtype in FLOATS else Kind.INT
    item = Value(kind if source.rank == 1 and source.dtype else Kind.UNKNOWN, parents=(source,), graph=False)
    return sequence(Kind.LIST, [item], exact=False, length=length_of(source), born=m.block)


def _as_array(m: Machine, data: Value, *, in_torch: bool, depth: int = 0) -> Value:
    """Numbers in any form, read as an array."""
    if data.kind in ARRAYS or data.kind is Kind.UNKNOWN:
        return data
    if data.kind in NUMBERS:
        dtype = m.default_dtype if in_torch and data.kind is Kind.FLOAT else dtype_of(data)
        contents = Contents(whole=True) if data.kind is not Kind.FLOAT else None
        if data.is_constant:
            contents = Contents(whole=data.constant % 1 == 0, minimum=data.constant, maximum=data.constant)
        return Value(Kind.ARRAY, Derivation.CONVERT, (data,), dtype=dtype, shape=(), contents=data.contents or contents)
    held = container_of(data)
    if data.kind not in SEQUENCES or held is None or not held.items or depth > 5:
        return Value(parents=(data,))
    rows = [_as_array(m, item, in_torch=in_torch, depth=depth + 1) for item in held.items]
    inner: Shape | None = common([row.shape for row in rows])
    samples = list({row.dtype: Value(Kind.ARRAY, dtype=row.dtype, shape=(1,)) for row in rows}.values())
    contents = join_contents([row.contents for row in rows])
    if held.exact and all(item.is_constant for item in held.items):
        marks = sorted(item.constant for item in held.items if item.kind in NUMBERS)
        is_one_hot = len(marks) > 1 and marks == [0] * (len(held.items) - 1) + [1]
        contents = contents and replace(contents, one_hot_axes=frozenset({-1} if is_one_hot else ()))
    return Value(
        Kind.ARRAY, Derivation.STACK, tuple(rows), dtype=promote(m, samples, in_torch=in_torch), contents=contents,
        shape=None if inner is None else (length_of(data), *inner),
        device=GPU if any(r.device == GPU for r in rows) else None,
    )  # fmt: skip


@models("torch.tensor torch.as_tensor torch.asarray torch.from_numpy")
@models("numpy.array numpy.asarray numpy.float32 numpy.float64 numpy.int64 numpy.int32 numpy.uint8")
def _convert(m: Machine, call: Call) -> Value | None:
    data, in_torch = call.argument(0, "data", "object", "a"), call.name.startswith("torch.")
    if data is None:
        return None
    source = _as_array(m, data, in_torch=in_torch)
    result = source.derive(Derivation.CONVERT, kind=Kind.TENSOR if in_torch else Kind.ARRAY, device=None, graph=None)
    given = call.argument(1, "dtype")
    if given is not None or call.op[-1].isdigit():
        result.dtype = dtype_named(given) if given else call.op
        result.contents = cast_contents(source.contents, result.dtype)
    if in_torch:
        result.graph = flag(call, None, "requires_grad")
        result.device = CPU if call.op == "from_numpy" else device_argument(m, call)
        is_unknown_tensor = data.kind is Kind.UNKNOWN and (call.op == "as_tensor" or _is_from_tensors(data))
        may_be_placed = is_data(data) or is_unknown_tensor
        if may_be_placed and data.kind is not Kind.ARRAY and "device" not in call.keywords and call.op != "from_numpy":
            result.device = data.device if data.kind in (Kind.TENSOR, Kind.UNKNOWN) else result.device
    return result


def _is_from_tensors(unknown: Value) -> bool:
    """Whether it was taken from a tensor, by no step that is known to leave torch."""
    sources = unknown.upstream(lambda one: one.kind is Kind.UNKNOWN)
    return may_be_tensor(unknown) and any(one.kind is Kind.TENSOR for one in sources)


@family("torch torch.cuda")
def _typed_constructor(m: Machine, call: Call) -> Value | None:
    """`torch.FloatTensor(...)` and its like, which take either data or sizes."""
    kind = tensor_type(m, call.name)
    if kind is None:
        return None
    dtype, device = kind[0], None if "device" in call.keywords else kind[1]
    if len(call.args) == 1 and call.args[0].kind is not Kind.INT:
        source = _as_array(m, call.args[0], in_torch=True)
        is_size = any(one.call and one.call.op in ("size", "shape", "Size") for one in call.args[0].origins())
        if not is_size:
            contents = cast_contents(source.contents, dtype)
            if call.name == "torch.Tensor" and call.args[0].kind is Kind.TENSOR:
                device = source.device  # It gives an alias, wherever the tensor is.
            return source.derive(
                Derivation.CONVERT, kind=Kind.TENSOR, dtype=dtype, device=device, graph=False, contents=contents
            )
    shape = None if call.unplaced else dims_from(call.args) if call.args else (0,)
    return Value(Kind.TENSOR, parents=tuple(call.args), dtype=dtype, device=device, shape=shape, graph=False)


@array_property("dtype")
def _dtype(_: Machine, call: Call) -> Value:
    return Value(Kind.OBJECT, parents=(subject(call),), dtype=subject(call).dtype)
