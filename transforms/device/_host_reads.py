"""Calls that turn a tensor into a numpy array, which takes one that is on the CPU and has no graph."""

from __future__ import annotations

from dataclasses import dataclass

from codemods.facts.library.arrays import flag, is_data
from codemods.facts.library.dtypes import INTEGERS
from codemods.facts.library.modules import births
from codemods.facts.model.objects import container_of
from codemods.facts.model.values import SAME_OBJECT, walk
from codemods.facts.operations import sklearn_metrics
from codemods.facts.queries.trained_weights import makes_a_leaf
from codemods.rules import (
    GPU,
    Call,
    Derivation,
    Kind,
    Program,
    Value,
    contained_in,
    influence,
    ops,
    options_of,
    shared,
    within,
)

from ._device_switches import is_surely_on_gpu, may_be_cpu_path

NUMPY_REDUCTIONS = frozenset("mean sum std var max min amax amin prod any all".split())
"""Given a tensor, these call its method of that name with arguments that it refuses."""
_NUMPY = NUMPY_REDUCTIONS.union(
    "array asarray ascontiguousarray concatenate stack vstack hstack column_stack append argmax argmin argsort unique "
    "bincount where abs exp log sqrt square median average percentile quantile histogram corrcoef dot matmul save "
    "savez savez_compressed savetxt count_nonzero array_equal allclose isnan isinf isfinite expand_dims moveaxis "
    "norm equal sin cos tan tanh log2 log10 log1p floor ceil sign maximum minimum power".split()
)
_ESTIMATOR_METHODS = frozenset("fit fit_transform fit_predict transform inverse_transform predict score".split())
_METRICS = ("sklearn.metrics", "sklearn.metrics.pairwise", "sklearn.metrics.cluster")
_OTHERS = ("pandas.DataFrame", "pandas.Series", "seaborn.heatmap")

_FRACTIONS = (Kind.TENSOR, Kind.ARRAY, Kind.FLOAT)


@dataclass(frozen=True)
class HostRead:
    call: Call
    argument: Value  # as the call names it: the tensor, or a list that holds it
    tensor: Value
    on_gpu: bool
    has_graph: bool


def _is_item(value: Value) -> bool:
    return value.call is None or value.call.op in ("getitem", "iterate")


def is_weight(tensor: Value) -> bool:
    """Whether it is read off a module or an optimizer, or made to be trained."""
    is_member = any(parent.kind is Kind.MODULE for one in tensor.origins() for parent in one.parents)
    makers = (one.call for one in births(tensor) if one.graph and one.call)
    groups = (one for one in tensor.upstream(_is_item) if getattr(one.expression, "attr", "") == "param_groups")
    return is_member or any(groups) or any(map(makes_a_leaf, makers))


def _gives_fractions(call: Call) -> bool:
    if call.name.startswith("numpy."):
        return call.op not in ops.POSITIONS | ops.COMPARISONS | {"where", "unique"}
    return call.op in ("sum", "mean", "getitem", *ops.ARITHMETIC)


def is_trained_through(read: HostRead) -> bool:
    """Whether the array goes on into a loss, so that detaching the tensor would silently stop its gradient."""
    if not (read.has_graph or (is_weight(read.tensor) and read.tensor.graph is not False)):
        return False

    def carries_fractions(one: Value) -> bool:
        is_total = one.derivation in SAME_OBJECT or (one.call is not None and _gives_fractions(one.call))
        return one.dtype not in INTEGERS and (one.kind in _FRACTIONS or (one.kind is Kind.UNKNOWN and is_total))

    later = walk([read.call.result], lambda one: filter(carries_fractions, influence.results(one)))
    return any(use.op == "backward" for one in later for use in one.uses)


def _is_from(value: Value | None, library: str) -> bool:
    sources = value.upstream(lambda one: one.kind is Kind.UNKNOWN) if value else ()
    return any(one.call is not None and one.call.name.startswith(library) for one in sources)


def converts_to_numpy(call: Call) -> bool:
    name, op = call.name, call.op
    if call.body is not None:
        return False
    if op == "numpy":
        return call.receiver is not None and flag(call, None, "force") is False
    if call.failure is not None and call.failure.operation in ("numpy", "__array__"):
        return not call.name.startswith("torch.")
    if name.startswith("numpy."):
        return op in _NUMPY
    if op in ops.PLOTS:
        return name.startswith("matplotlib.") or _is_from(call.receiver, "matplotlib.")
    if name.startswith("sklearn.metrics."):
        # After `from sklearn.metrics import *`, any unknown name is taken for a part of it.
        return op[:1].islower() and name.rpartition(".")[0] in _METRICS
    return name in _OTHERS or (name.startswith("sklearn.") and op in _ESTIMATOR_METHODS)


@shared
def _freezes_something(program: Program) -> bool:
    """With frozen weights, a layer's output may have no graph though gradients are on."""
    switched_off = (call for call in program.ops("requires_grad_", "requires_grad") if call.inputs[1:])
    has_fixed_norm = any({"affine", "elementwise_affine"} & call.keywords.keys() for call in program.all_calls)
    return has_fixed_norm or any(switched_off) or any(store.name == "requires_grad" for store in program.stores)


def _is_from_an_unread_table(tensor: Value) -> bool:
    """Whether it is an entry of one of several things that an unread model returns, such as its detached metrics."""
    for pick in (one.call for one in influence.upstream(tensor) if one.call and one.call.name == "operator.getitem"):
        table, key = pick.args
        wholes = (whole for part in table.origins() for parent in part.parents for whole in parent.origins())
        is_entry = table.kind is Kind.UNKNOWN and key.kind in (Kind.STR, Kind.UNKNOWN)
        if is_entry and any(whole.call and whole.call.name == "Module.forward" for whole in wholes):
            return True
    return False


def items_of(value: Value) -> list[Value]:
    """A value, or what it holds at any depth if it is a container or one of several."""
    held = contained_in(*options_of(value)) if value.kind is not Kind.TENSOR else [value]
    return [item for item in held if container_of(item) is None]


def _is_indexed_scalar(tensor: Value) -> bool:
    """`loss.data[0]` fails before numpy sees it, and its own repair makes a number of it and of sums over it."""
    for origin in tensor.origins(SAME_OBJECT | {Derivation.MATH}) if not tensor.seen else tensor.origins():
        call = origin.call
        if call is not None and call.name == "operator.getitem" and call.args[1].kind is Kind.INT:
            owner = call.args[0]
            if owner.rank == 0 or (owner.rank is None and owner.call is not None and owner.call.op == "data"):
                return True
    return False


def _converted(call: Call, argument: Value) -> list[Value]:
    """pandas converts a whole table or column. What is in a list, it keeps as objects."""
    if not call.name.startswith("pandas.") or call.failure is not None:
        return items_of(argument)
    held = container_of(argument)
    parts = held.parts() if held else [argument]
    is_of_rows = held is not None and argument.kind is not Kind.DICT
    return [part for part in parts if part.rank or not is_of_rows]


def _arguments(call: Call) -> list[Value]:
    if call.op == "numpy":
        return call.inputs[:1]
    return [value for value in (*call.args, *call.keywords.values()) if value.is_written]


@shared
def host_reads(program: Program) -> list[HostRead]:
    """The tensors that such a call cannot take."""
    found = []
    for call in program.all_calls if program.run else _candidates(program):
        is_array_index = call.name == "operator.getitem" and call.args[0].kind is Kind.ARRAY
        if not (is_array_index or converts_to_numpy(call)):
            continue
        for argument in _arguments(call):
            for tensor in _converted(call, argument):
                is_tensor = tensor.kind is Kind.TENSOR or (call.op == "numpy" and is_data(tensor))
                if not is_tensor or (is_array_index and not tensor.rank) or _comes_later(tensor, call):
                    continue
                has_graph = tensor.graph is True and call.grad_enabled is not False
                if has_graph and not (tensor.seen or call.failure):
                    has_graph = not _freezes_something(program) and not _is_from_an_unread_table(tensor)
                if is_surely_on_gpu(tensor) or (has_graph and (call.grad_enabled or call.failure)):
                    found.append(HostRead(call, argument, tensor, tensor.device == GPU, has_graph))
    return [read for read in found if not (may_be_cpu_path(program, read.call) or _is_indexed_scalar(read.tensor))]


def _comes_later(item: Value, call: Call) -> bool:
    """A list is known by all that it ever holds, which includes what is added after this call."""
    origins = [one for one in item.origins() if one.is_written]
    is_repeated = any(within(one, loop) for one in origins for loop in call.loops)
    return bool(origins) and not is_repeated and all(one.time > call.end for one in origins)


def _candidates(program: Program) -> list[Call]:
    """The calls whose names alone say that they may convert a tensor."""
    names = {
        "numpy",
        "getitem",
        *_NUMPY,
        *ops.PLOTS,
        *_ESTIMATOR_METHODS,
        *(name.rpartition(".")[2] for name in _OTHERS),
    }
    return program.ops(*names, *(call.op for call in sklearn_metrics(program)))
