"""Names of dtypes, and what mixing them gives."""

from __future__ import annotations

from ..model.machine import Machine
from ..model.values import ARRAYS, CPU, GPU, Kind, Value
from ..tables import ops

INTEGERS = ("uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64")
FLOATS = ("float16", "bfloat16", "float32", "float64")
_ALL = {"bool", *INTEGERS, *FLOATS}
_SHARED_ALIASES = {"double": "float64", "half": "float16", "long": "int64", "short": "int16", "bool_": "bool"}
_TORCH_ALIASES = {**_SHARED_ALIASES, "float": "float32", "int": "int32"}
_NUMPY_ALIASES = {**_SHARED_ALIASES, "float": "float64", "float_": "float64", "int": "int64", "single": "float32"}
CAST_METHODS = {**_TORCH_ALIASES, "bool": "bool", "byte": "uint8", "char": "int8", "bfloat16": "bfloat16"}
_TENSOR_TYPES = {f"{name.capitalize()}Tensor": dtype for name, dtype in CAST_METHODS.items()}
_OF_NUMBERS = {Kind.INT: "int64", Kind.FLOAT: "float64", Kind.BOOL: "bool"}


def dtype_named(value: Value | None, *, in_torch: bool = False) -> str | None:
    """The dtype that `torch.float`, `np.int64`, `"float32"`, `float` or `x.dtype` stands for."""
    if value is None:
        return None
    if value.kind is Kind.OBJECT:
        return value.dtype
    if value.kind not in (Kind.LIBRARY, Kind.STR) or not value.is_constant:
        return None
    module, _, name = value.constant.rpartition(".")
    name = (_TORCH_ALIASES if module == "torch" else _NUMPY_ALIASES).get(name, name)
    return name if name in _ALL and not (in_torch and value.kind is Kind.STR) else None


def tensor_type(m: Machine, name: object) -> tuple[str | None, str | None] | None:
    """The dtype and device of a type such as `torch.cuda.FloatTensor`."""
    module, _, short = str(name).rpartition(".")
    if name == "torch.Tensor":
        return m.default_dtype, m.default_device
    if short not in _TENSOR_TYPES or module not in ("torch", "torch.cuda"):
        return None
    return _TENSOR_TYPES[short], GPU if module == "torch.cuda" else CPU


def dtype_of(value: Value) -> str | None:
    """An array's dtype, or the one that numpy would give a plain number."""
    return _OF_NUMBERS.get(value.kind) or (value.dtype if value.kind in ARRAYS or value.kind is Kind.UNKNOWN else None)


def _category(dtype: str) -> int:
    return 2 if dtype in FLOATS else 1 if dtype in INTEGERS else 0


def _wider(one: str, other: str, *, in_torch: bool) -> str | None:
    low, high = sorted((one, other), key=lambda dtype: (_category(dtype), (*INTEGERS, *FLOATS, "bool").index(dtype)))
    if low in (high, "bool") or high == "float64":
        return high
    if _category(low) != _category(high):
        return high if in_torch else "float64" if low in ("int32", "int64") else None
    return high if high in ("float32", "int64") and low != "uint64" else None


def _may_be_0d(value: Value) -> bool:
    makers = (origin.call for origin in value.origins()) if value.rank is None else ()
    return value.rank == 0 or any(call and call.op in ("getitem", "iterate", *ops.REDUCTIONS) for call in makers)


def promote(m: Machine, operands: list[Value], *, in_torch: bool) -> str | None:
    """The dtype of an element-by-element result. Plain numbers, and torch's 0-d tensors, only set its category."""
    if {Kind.TENSOR, Kind.ARRAY} <= {value.kind for value in operands}:
        dtypes = {dtype_of(value) for value in operands}
        # Which library's rules apply depends on the order of the two.
        if len(dtypes) > 1 and not any(value.dtype == "float64" and not _may_be_0d(value) for value in operands):
            return None
    strong: str | None = None
    weak: list[str] = []
    for value in operands:
        dtype = dtype_of(value)
        if dtype not in _ALL or dtype is None:
            return None
        if value.kind not in ARRAYS:
            weak.append((m.default_dtype if in_torch else dtype) or "" if dtype == "float64" else dtype)
        elif (
            value.rank == 0 and len(operands) > 1 and any(other.rank != 0 for other in operands if other.kind in ARRAYS)
        ):
            if not in_torch and any(other.dtype not in (dtype, "float64") for other in operands):
                return None  # numpy 1 and 2 differ
            weak.append(dtype)
        elif (strong := _wider(strong or dtype, dtype, in_torch=in_torch)) is None:
            return None
    if "" in weak:
        return strong if strong in FLOATS else None
    return max([*([strong] if strong else []), *weak], key=_category, default=None)


def floating(m: Machine, dtype: str | None, *, in_torch: bool) -> str | None:
    """The dtype of a quotient."""
    return dtype if dtype is None or dtype in FLOATS else m.default_dtype if in_torch else "float64"
