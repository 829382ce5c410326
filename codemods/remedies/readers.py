"""What a call that reads a value cares about."""

from __future__ import annotations

import ast
from collections.abc import Callable

from ..facts.library.arrays import is_data
from ..facts.library.data import DRAW
from ..facts.model.objects import contained_in, exact_items
from ..facts.model.slices import same_binding, same_object
from ..facts.model.trace import Call
from ..facts.model.values import SAME_OBJECT, Kind, Value
from ..facts.project.syntax import parent_of

# These only hold a value or hand it on, so its readers are found downstream.
_CARRIERS = (
    "list.", "dict.", "torch.utils.data.", "tqdm.", "itertools.", "random.", DRAW, "torch.nn.Sequential.forward",
    "torch.nn.DataParallel.forward", "torch.nn.DistributedDataParallel.forward",
)  # fmt: skip
_CARRYING_BUILTINS = ("zip", "enumerate", "list", "tuple", "dict", "iter", "next", "reversed", "map", "unpack")
_ONLY_LOOK = ("builtins.isinstance", "builtins.type", "torch.is_tensor", "Tensor.device", "Tensor.is_cuda")
SHOWS = ("builtins.print", "builtins.format", "str.format")
_TAKE_MESSAGES = ("builtins.print", "logging.", "loguru.", "tqdm.", "warnings.", "matplotlib.")


def follows_into(use: Call, value: Value, passes: Callable[[Value], bool]) -> bool:
    """Whether all that `use` makes of `value` is something that a change passes on to."""
    if use.name.startswith(_CARRIERS) or (
        use.name.startswith(("builtins.", "operator.")) and use.op in _CARRYING_BUILTINS
    ):
        holders = use.result.downstream(
            lambda child: child.derivation in SAME_OBJECT or child.kind in (Kind.LOADER, Kind.DATASET)
        )
        escapes = use.result.kind in (Kind.LOADER, Kind.DATASET) and any(
            not reader.modelled and reader.name not in SHOWS for holder in holders for reader in holder.uses
        )
        return use.modelled and not escapes
    results = {one for made in contained_in(use.result) for one in same_binding.upstream(made)}
    return any(child in results and passes(child) for child in value.children)


def is_indifferent(use: Call, value: Value) -> bool:
    """Whether `use` sees no more of `value` than its type, its device or how many rows it has."""
    return use.name in _ONLY_LOOK or counts_rows(use, value)


def counts_rows(use: Call, value: Value) -> bool:
    """Whether `use` asks for the size of the first dim. It may print the others."""
    if use.name == "builtins.len":
        return True
    if use.op not in ("size", "shape") or use.receiver is not value:
        return False
    if (axis := use.operand(1, "dim")) is not None:
        return axis.integer == 0
    wholes = list(same_object.downstream(use.result))
    if any(reader.name not in SHOWS for whole in wholes for reader in whole.uses) or any(map(_counts_on_rank, wholes)):
        return False
    others = (exact_items(use.result) or [])[1:]
    return all(
        reader.name in SHOWS for size in others for alias in size.downstream() for reader in alias.uses
    ) and not any(child.children for size in others for child in size.children)


def _counts_on_rank(shape: Value) -> bool:
    """`shape[-1]` and `(rows,) = shape` may be the first size only while there is no other."""
    match parent_of(shape.source, shape.node) if shape.is_written else None:
        case ast.Subscript(slice=index):
            return not isinstance(index, ast.Constant)
        case ast.Assign([ast.Tuple() | ast.List()]) | ast.Compare() | ast.BinOp():
            return True
    return False


def is_only_shown(use: Call, value: Value) -> bool:
    """Whether `use` puts `value` in a message for a person, and not in a name or a record that a program reads."""
    if use.name == "builtins.print":
        return "file" not in use.keywords
    if use.name not in SHOWS:
        return False
    texts = [use.result, *(child for child in value.children if child.kind is Kind.STR)]
    later = [one for text in texts for one in text.downstream(lambda child: child.kind in (Kind.STR, Kind.UNKNOWN))]
    return not any(map(is_a_key, later)) and all(
        "file" not in reader.keywords and reader.name.startswith((*_TAKE_MESSAGES, "str.", *SHOWS))
        for one in later
        for reader in one.uses
    )


def is_a_key(value: Value) -> bool:
    """Whether it is a position in a list, or is looked up in a dict or a set. The trace has no call for those."""
    if not value.is_written or any(use.op in ("getitem", "setitem") for use in value.uses):
        return False
    match parent_of(value.source, value.node):
        case ast.Subscript(slice=key) | ast.DictComp(key=key) | ast.SetComp(elt=key):
            return key is value.node
        case ast.Dict(keys):
            return value.node in keys
        case ast.Compare(ops=tests):
            return any(isinstance(test, (ast.In, ast.NotIn)) for test in tests)
        case ast.Slice() | ast.Set():
            return True
    return False


def may_rightly_be_none(value: Value) -> bool:
    """Whether it may be None, and later code allows for that: it asks, or it is a library's optional argument."""
    for one in same_object.downstream(value) if value.maybe_none else ():
        if any(use.body is None and one in use.keywords.values() for use in one.uses):
            return True
        match parent_of(one.source, one.node) if one.is_written else None:
            case ast.Compare(_, [ast.Is() | ast.IsNot() | ast.Eq() | ast.NotEq()], [ast.Constant(None)]):
                return True
    return False


def is_a_score(use: Call) -> bool:
    """Whether it is a metric that gives only numbers. A report is keyed by the labels as they print."""
    return use.name.startswith("sklearn.metrics.") and use.op.endswith(
        ("_score", "_error", "_loss", "_curve", "_matrix", "_support", "corrcoef")
    )


def has_one_array_operand(child: Value) -> bool:
    """Whether `child` comes from its first parent and from nothing else but plain numbers."""
    first, *others = child.parents
    return is_data(first) and all(
        other is first or other.rank == 0 or other.kind in (Kind.INT, Kind.FLOAT, Kind.BOOL) for other in others
    )
