"""Functions that make arrays and tensors from sizes."""

from __future__ import annotations

from dataclasses import replace

from ...smoke.result import Contents
from ..model.machine import Machine
from ..model.sizes import Shape
from ..model.trace import Call
from ..model.values import ARRAYS, Derivation, Kind, Value
from .arrays import axis_of, dims_from, flag, result_of, subject
from .devices import device_argument, device_named
from .dtypes import dtype_named, dtype_of
from .mutation import ONE_HOT_ROWS, rebind_receiver
from .registry import array_op, family, models

FRACTIONS = Contents(whole=False, one_hot_axes=frozenset())
WHOLE = Contents(whole=True)
_FILLS = {"zeros": 0, "ones": 1}
# Where each of numpy's random draws takes its `size`.
_FLOAT_DRAWS = {
    "random": 0, "random_sample": 0, "standard_normal": 0, "normal": 2, "uniform": 2, "beta": 2, "gamma": 2,
    "exponential": 1, "lognormal": 2, "laplace": 2,
}  # fmt: skip
_INT_DRAWS = {"randint": 2, "integers": 2, "poisson": 1, "binomial": 2}


def _filled(number: object) -> Contents | None:
    if not isinstance(number, (int, float)):
        return None
    return Contents(whole=number % 1 == 0, minimum=number, maximum=number, one_hot_axes=frozenset())


def _made(m: Machine, call: Call, shape: Shape | None, dtype: str | None, contents: Contents | None) -> Value:
    """A new array. `dtype` is the default, where "float" is the library's own floating type."""
    in_torch = call.name.startswith("torch.")
    if dtype == "float":
        dtype = m.default_dtype if in_torch else "float64"
    given = call.argument(None if in_torch or call.op not in ("zeros", "ones", "empty") else 1, "dtype")
    value = Value(Kind.TENSOR if in_torch else Kind.ARRAY, parents=tuple(call.inputs), shape=shape, contents=contents)
    value.dtype = dtype_named(given) if given is not None and given.kind is not Kind.NONE else dtype
    if in_torch:
        value.device, value.graph = device_argument(m, call), flag(call, None, "requires_grad")
    return value


def _shape_of(size: Value | None) -> Shape | None:
    return () if size is None else dims_from([size])


@models("torch.zeros torch.ones torch.empty torch.rand torch.randn numpy.random.rand numpy.random.randn")
@models("numpy.zeros numpy.ones numpy.empty")
def _by_sizes(m: Machine, call: Call) -> Value:
    sizes = call.args if call.name.startswith(("torch.", "numpy.random.")) else call.args[:1]
    sizes = sizes or [value for key, value in call.keywords.items() if key in ("size", "shape")]
    contents = FRACTIONS if "rand" in call.op else _filled(_FILLS.get(call.op))
    return _made(m, call, None if call.unplaced else dims_from(sizes), "float", contents)


@models("torch.normal")
def _normal(m: Machine, call: Call) -> Value | None:
    size = call.argument(2, "size")
    return None if size is None else _made(m, call, _shape_of(size), "float", FRACTIONS)


@models("torch.full numpy.full")
def _full(m: Machine, call: Call) -> Value:
    fill = call.argument(1, "fill_value") or Value()
    dtype = "float" if fill.kind is Kind.FLOAT else dtype_of(fill)
    return _made(m, call, _shape_of(call.argument(0, "size", "shape")), dtype, _filled(fill.constant))


def _between(low: Value | None, high: Value | None) -> Contents:
    top = high.integer if high else None
    return Contents(whole=True, minimum=low.integer if low else 0, maximum=None if top is None else top - 1)


@models("torch.randint")
def _randint(m: Machine, call: Call) -> Value:
    bounds = list(call.args)
    size = call.keywords.get("size") or (bounds.pop() if bounds else None)
    high = call.keywords.get("high") or (bounds.pop() if bounds else None)
    low = call.keywords.get("low") or (bounds.pop() if bounds else None)
    return _made(m, call, _shape_of(size), "int64", _between(low, high))


@family("numpy.random")
def _numpy_draw(m: Machine, call: Call) -> Value | None:
    if call.op in ("rand", "randn"):
        return _made(m, call, None if call.unplaced else dims_from(call.args), "float", FRACTIONS)
    if call.op == "permutation" and call.args:
        source = call.args[0]
        return source.derive(Derivation.ROWS) if source.kind in ARRAYS else _counted(m, call)
    if call.op not in _FLOAT_DRAWS and call.op not in _INT_DRAWS:
        return None
    size = call.argument({**_FLOAT_DRAWS, **_INT_DRAWS}[call.op], "size")
    if size is None and all(value.kind in (Kind.INT, Kind.FLOAT) for value in call.args):
        return Value(Kind.INT if call.op in _INT_DRAWS else Kind.FLOAT, parents=tuple(call.inputs))
    shape = _shape_of(size) if size else None
    if call.op in _FLOAT_DRAWS:
        return _made(m, call, shape, "float", FRACTIONS)
    low, high = call.argument(0, "low"), call.argument(1, "high")
    contents = WHOLE if call.op in ("poisson", "binomial") else _between(low, high) if high else _between(None, low)
    return _made(m, call, shape, "int64", contents)


@models("torch.arange numpy.arange torch.randperm")
def _counted(m: Machine, call: Call) -> Value:
    kinds = {value.kind for value in call.args}
    dtype = "int64" if kinds <= {Kind.INT} or "perm" in call.op else "float" if Kind.FLOAT in kinds else None
    length = call.args[0].dim if len(call.args) == 1 else None
    contents = _between(None, call.args[0]) if len(call.args) == 1 else WHOLE
    return _made(m, call, (length,), dtype, contents if dtype == "int64" else None)


@models("torch.linspace numpy.linspace torch.logspace")
def _spaced(m: Machine, call: Call) -> Value:
    count = call.argument(2, "steps", "num")
    return _made(m, call, (count.dim if count else None,), "float", None)


@models("torch.eye numpy.eye numpy.identity")
def _eye(m: Machine, call: Call) -> Value:
    rows = call.argument(0, "n", "N") or Value()
    is_square = len(call.args) <= 1 and {"m", "M", "k"}.isdisjoint(call.keywords)
    return _made(m, call, (rows.dim, rows.dim if is_square else None), "float", ONE_HOT_ROWS if is_square else None)


@models("torch.nn.Transformer.generate_square_subsequent_mask Module.generate_square_subsequent_mask")
def _causal_mask(m: Machine, call: Call) -> Value:
    size = (call.argument(0, "sz") or Value()).dim
    mask = Value(Kind.TENSOR, parents=tuple(call.args), shape=(size, size), graph=False)
    mask.device = device_named(call.args[1]) if call.args[1:] else device_argument(m, call)
    return mask


@array_op("one_hot")
def _one_hot(m: Machine, call: Call) -> Value:
    shape, classes = subject(call).shape, call.operand(1, "num_classes")
    count = None if classes is None or classes.integer == -1 else classes.dim
    shape = None if shape is None else (*shape, count)
    return result_of(m, call, Derivation.OTHER, shape=shape, dtype="int64", contents=ONE_HOT_ROWS, graph=False)


@array_op("zeros_like ones_like empty_like rand_like randn_like full_like randint_like")
@array_op("new_zeros new_ones new_empty new_full new_tensor new")
def _like(m: Machine, call: Call) -> Value:
    words = call.op.split("_")
    contents = (
        FRACTIONS
        if words[0] in ("rand", "randn")
        else _filled(_FILLS.get(words[words[0] == "new"] if words[1:] else ""))
    )
    value = result_of(m, call, Derivation.OTHER, contents=contents, graph=flag(call, None, "requires_grad"))
    if words[0] == "new":
        by_sizes = call.op in ("new_zeros", "new_ones", "new_empty") and not call.unplaced
        value.shape = dims_from(call.args) if by_sizes and call.args else None
    if "dtype" in call.keywords:
        value.dtype = dtype_named(call.keywords["dtype"])
    if "device" in call.keywords:
        value.device = device_named(call.keywords["device"])
    return value


@array_op("scatter scatter_")
def _scatter(m: Machine, call: Call) -> Value:
    table, axis = subject(call), axis_of(call, 1)
    index, fill = call.operand(2, "index") or Value(), call.operand(3, "value", "src") or Value()
    was_zero = table.is_all_zero
    result = result_of(m, call, Derivation.OTHER, index, fill)
    if (
        was_zero
        and fill.constant == 1
        and index.shape
        and axis is not None
        and -len(index.shape) <= axis < len(index.shape)
    ):
        from_end = axis if axis < 0 else axis - len(index.shape)
        result.contents = replace(ONE_HOT_ROWS, one_hot_axes=frozenset({from_end})) if index.shape[axis] == 1 else None
    if call.op == "scatter_":
        rebind_receiver(m, call, result)
    return result
