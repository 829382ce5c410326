"""Plain numbers, strings and truth."""

from __future__ import annotations

import ast
import operator

from ..model.machine import Machine
from ..model.objects import (
    Choice,
    Class,
    Container,
    Instance,
    container_of,
    defines,
    exact_items,
    instance_of,
    length_of,
    options_of,
)
from ..model.sizes import Symbol, product, typical
from ..model.trace import Call
from ..model.values import ARRAYS, NUMBERS, SEQUENCES, Kind, Value, constant, from_dim
from ..tables.layer_table import LAYERS_WITH_SUBCLASSES, SIGNATURES
from .registry import family, models

_ALWAYS_TRUE = {Kind.FUNCTION, Kind.CLASS, Kind.OPTIMIZER, Kind.SCHEDULER, Kind.DEVICE, Kind.NAMESPACE}
_OF_EVERY_TENSOR = {"item", "detach", "cpu", "cuda", "to", "numpy", "shape", "device", "backward"}
_PLATEAU = "torch.optim.lr_scheduler.ReduceLROnPlateau"  # no other class of torch's derives from it
_LAYERS = {*SIGNATURES, "Sequential"} - {"Module"}
_NO_NUMBERS = {Kind.STR, Kind.NONE, Kind.LIST, Kind.TUPLE, Kind.DICT, Kind.TENSOR}
_CLASSES = {
    "torch.Tensor": Kind.TENSOR, "numpy.ndarray": Kind.ARRAY, "pandas.DataFrame": Kind.FRAME,
    "pandas.Series": Kind.SERIES, "torch.nn.Module": Kind.MODULE, "builtins.list": Kind.LIST,
    "builtins.tuple": Kind.TUPLE, "builtins.dict": Kind.DICT, "builtins.set": Kind.SET, "builtins.str": Kind.STR,
    "builtins.int": Kind.INT, "builtins.float": Kind.FLOAT, "builtins.bool": Kind.BOOL,
    "collections.abc.Mapping": Kind.DICT, "torch.device": Kind.DEVICE, "torch.autograd.Variable": Kind.TENSOR,
    "torch.autograd.variable.Variable": Kind.TENSOR,
}  # fmt: skip


def boolean(known: bool | None, *parents: Value) -> Value:
    return Value(Kind.BOOL, parents=parents) if known is None else constant(known, *parents)


def truth(value: Value) -> bool | None:
    if value.maybe_none or value.kind is Kind.LIBRARY:
        return None
    if value.is_constant:
        return bool(value.constant)
    if value.kind is Kind.TUPLE and (items := exact_items(value)) is not None:
        return bool(items)
    if value.kind is Kind.MODULE and (module := instance_of(value)) and module.made and not defines(value, "__len__"):
        return True if module.layers is None or (module.layers.exact and module.layers.parts()) else None
    return True if value.kind in _ALWAYS_TRUE else None


def identical(left: Value, right: Value) -> bool | None:
    if right.kind is not Kind.NONE or left.maybe_none or left.kind is Kind.LIBRARY:
        return None
    if left.kind is Kind.UNKNOWN:
        obj = instance_of(left)
        is_new_object = obj is not None and obj.made is not None and obj.made.op[:1].isupper()
        return False if is_new_object else None
    return left.kind is Kind.NONE


def contains(holder: Value, item: Value) -> bool | None:
    container = container_of(holder)
    if not item.is_constant or container is None or not container.exact:
        return None
    if holder.kind is Kind.DICT:
        return True if item.constant in container.keys else None
    known = [part.constant for part in container.items if part.is_constant]
    # Any list but one of tests may have grown by a later pass.
    is_of_tests = item.kind is Kind.BOOL and all(isinstance(one.expression, ast.ListComp) for one in holder.origins())
    is_fixed = holder.kind is Kind.TUPLE or is_of_tests
    return item.constant in known if is_fixed and len(known) == len(container.items) else None


def comparison(name: str, left: Value, right: Value) -> Value:
    comparable = all(v.is_constant and not v.maybe_none and v.kind is not Kind.LIBRARY for v in (left, right))
    if comparable and (name in ("eq", "ne") or {left.kind, right.kind} <= NUMBERS):
        return constant(getattr(operator, name)(left.constant, right.constant), left, right)
    return boolean(None, left, right)


def _fold(name: str, left: float, right: float) -> object:
    if name in ("pow", "lshift") and abs(right) > 64:
        return None
    try:
        result = getattr(operator, name)(left, right)
        return result if abs(result) < 1e30 else None
    except (ArithmeticError, TypeError, ValueError):
        return None


def arithmetic(name: str, left: Value, right: Value) -> Value:
    if left.is_constant and right.is_constant and (folded := _fold(name, left.constant, right.constant)) is not None:
        return constant(folded, left, right)
    if name == "truediv" or Kind.FLOAT in (left.kind, right.kind):
        return Value(Kind.FLOAT, parents=(left, right))
    if name == "mul" and (size := product((left.dim, right.dim))) is not None:
        return from_dim(size, left, right)
    one, other = typical(left.dim), typical(right.dim)
    usual = _fold(name, one, other) if one is not None and other is not None else None
    return Value(Kind.INT, parents=(left, right), size=Symbol(usual if isinstance(usual, int) else None))


@models("builtins.len")
def _len(m: Machine, call: Call) -> Value | None:
    sized = call.argument(0) or Value()
    obj = sized.object
    if defines(sized, "__len__"):
        return m.call_method(sized, "__len__", [], call.node)
    may_grow = isinstance(obj, Container) and sized.kind is not Kind.TUPLE and m.is_repeated(obj.born)
    return from_dim(None if may_grow else length_of(sized), sized)


@models("builtins.int builtins.float builtins.bool")
def _number(_: Machine, call: Call) -> Value:
    kind, given = _CLASSES[call.name], call.argument(0)
    if given is not None and given.kind in NUMBERS and given.is_constant and abs(given.constant) < 1e30:
        return constant({Kind.INT: int, Kind.FLOAT: float, Kind.BOOL: bool}[kind](given.constant), given)
    size = given.size if given is not None and kind is Kind.INT else None
    return Value(kind, parents=tuple(call.args), size=size, contents=given.contents if given else None)


@models("builtins.str builtins.repr builtins.format builtins.input os.path.join")
def _string(_: Machine, call: Call) -> Value:
    return Value(Kind.STR, parents=tuple(call.args))


@family("str")
def _string_method(_: Machine, call: Call) -> Value | None:
    if call.op in ("split", "rsplit", "splitlines"):
        return Value(Kind.LIST, parents=tuple(call.inputs), object=Container([Value(Kind.STR)], exact=False))
    is_text = call.op in ("join", "strip", "lstrip", "rstrip", "lower", "upper", "replace")
    return Value(Kind.STR, parents=tuple(call.inputs)) if is_text else None


@models("random.randint random.randrange math.ceil math.floor builtins.ord list.index list.count")
def _some_int(_: Machine, call: Call) -> Value:
    return Value(Kind.INT, parents=tuple(call.inputs))


@models("random.random random.uniform random.gauss time.time time.perf_counter")
@models("timeit.default_timer time.monotonic math.sqrt math.exp math.log")
@models("math.sin math.cos math.pow")
def _some_float(_: Machine, call: Call) -> Value:
    return Value(Kind.FLOAT, parents=tuple(call.inputs))


@models("builtins.any builtins.all")
def _any_or_all(_: Machine, call: Call) -> Value | None:
    given = call.argument(0) or Value()
    tests = container_of(given) if isinstance(given.expression, (ast.ListComp, ast.GeneratorExp)) else None
    answers = {truth(test) for test in tests.items} if tests and tests.exact else set()
    if not answers or None in answers:
        return None
    return constant(any(answers) if call.op == "any" else all(answers), given)


@models("builtins.min builtins.max")
def _extreme(_: Machine, call: Call) -> Value | None:
    candidates = (exact_items(call.args[0]) if len(call.args) == 1 else call.args) or []
    kinds = {value.kind for value in candidates}
    if len(kinds) != 1 or not kinds <= NUMBERS or call.keywords or call.unplaced:
        return None
    if all(value.is_constant for value in candidates):
        return constant((max if call.op == "max" else min)(value.constant for value in candidates), *candidates)
    return Value(kinds.pop(), parents=tuple(candidates))


def _is_instance(value: Value, cls: Value) -> bool | None:
    if (options := exact_items(cls)) is not None:
        answers = {_is_instance(value, option) for option in options}
        return True if True in answers else None if None in answers else False
    if value.maybe_none or isinstance(value.object, Choice):
        is_of_a_class = cls.kind is Kind.CLASS or str(cls.constant).startswith("torch.")
        return False if is_of_a_class and all(_has_class(one, cls) is False for one in options_of(value)) else None
    return _has_class(value, cls)


def _has_class(value: Value, cls: Value) -> bool | None:
    if value.kind is Kind.UNKNOWN or isinstance(value.object, Choice):
        return None
    obj = instance_of(value)
    if cls.kind is Kind.CLASS:
        return cls.object in obj.cls.order if obj and obj.cls else None if obj else False
    if cls.kind is not Kind.LIBRARY or cls.constant not in _CLASSES:
        if obj and obj.type == cls.constant:
            return True
        if obj and _is_another_layer(obj, str(cls.constant)):
            return False
        if obj and obj.cls is None and cls.constant == _PLATEAU and obj.type.startswith("torch.optim."):
            return False
        if str(cls.constant).startswith("numbers.") and (value.kind in _NO_NUMBERS or value.kind is Kind.INT):
            return value.kind is Kind.INT
        return False if value.kind is Kind.TENSOR and str(cls.constant).startswith("collections.") else None
    if value.kind is _CLASSES[cls.constant]:
        return True
    is_plain = value.kind in ARRAYS | SEQUENCES | {Kind.STR, Kind.DICT, Kind.NONE}
    return False if (is_plain and value.rank != 0) or _CLASSES[cls.constant] in ARRAYS else None


def _is_another_layer(obj: Instance, asked: str) -> bool:
    own, other = obj.type.removeprefix("torch.nn."), asked.removeprefix("torch.nn.")
    if other not in _LAYERS or other == asked:
        return False
    return (obj.cls is not None and own == "Module") or (own in _LAYERS and other not in LAYERS_WITH_SUBCLASSES)


def has_type(asked: Value, cls: Value) -> bool | None:
    """Whether `type(x) == cls`, where `asked` is `type(x)`; or whether `type(x).__module__ == np.__name__`."""
    if getattr(asked.expression, "attr", "") == "__module__" and cls.constant in ("numpy", "numpy.__name__"):
        types = (parent.call for origin in asked.origins() for parent in origin.parents if parent.call)
        kinds = [call.args[0].kind for call in types if call.name == "builtins.type" and call.args]
        return {Kind.ARRAY: True, Kind.TENSOR: False}.get(kinds[0]) if kinds else None
    if (own := _class_asked_for(asked, cls)) is not None:
        return own.node.name == cls.constant if cls.kind is Kind.STR else own is cls.object
    call = asked.call
    if call is None or call.name != "builtins.type" or len(call.args) != 1 or cls.kind is not Kind.LIBRARY:
        return None
    is_instance = _is_instance(call.args[0], cls)
    return None if is_instance and call.args[0].kind not in (Kind.ARRAY, Kind.LIST, Kind.STR) else is_instance


def _class_asked_for(asked: Value, other: Value) -> Class | None:
    """The project's class of `x`, where `type(x)` is compared with a class, or `type(x).__name__` with a word."""
    types = [asked] if other.kind is Kind.CLASS else []
    if other.kind is Kind.STR and other.is_constant and getattr(asked.expression, "attr", "") == "__name__":
        types = [parent for origin in asked.origins() for parent in origin.parents]
    match [one.call for one in types]:
        case [Call(name="builtins.type", args=[given])] if not given.maybe_none and (obj := instance_of(given)):
            return obj.cls
    return None


def asks_for_tensor(call: Call) -> bool:
    """Whether it is a test that every tensor passes."""
    if call.name == "builtins.isinstance" and len(call.args) == 2:
        return _is_instance(Value(Kind.TENSOR), call.args[1]) is True
    return call.name == "torch.is_tensor"


@models("builtins.isinstance")
def _isinstance(_: Machine, call: Call) -> Value:
    return boolean(_is_instance(*call.args) if len(call.args) == 2 else None, *call.args)


@models("builtins.hasattr")
def _has_attribute(_: Machine, call: Call) -> Value:
    owner, name = call.argument(0) or Value(), call.argument(1) or Value()
    is_known = not owner.maybe_none and name.constant in _OF_EVERY_TENSOR
    if is_known and owner.kind in (Kind.TENSOR, Kind.STR, Kind.LIST, Kind.TUPLE):
        return constant(owner.kind is Kind.TENSOR, *call.args)
    return boolean(None, *call.args)


@models("torch.is_tensor")
def _is_tensor(_: Machine, call: Call) -> Value:
    given = call.argument(0) or Value()
    return boolean(_is_instance(given, Value(Kind.LIBRARY, constant="torch.Tensor")), given)
