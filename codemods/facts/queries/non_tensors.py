"""Numbers, lists and other plain values that the program treats as tensors."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..model.objects import contained_in
from ..model.trace import Call
from ..model.values import NUMBERS, Kind, Value
from ..program import Program
from ..tables import ops

# A dict may be a library's subclass with a tensor's methods, as a tokenizer's output is.
_PLAIN: dict[Kind, tuple[type, str]] = {
    Kind.INT: (int, "a number"),
    Kind.FLOAT: (float, "a number"),
    Kind.BOOL: (bool, "a bool"),
    Kind.STR: (str, "a string"),
    Kind.NONE: (type(None), "None"),
    Kind.LIST: (list, "a list"),
    Kind.TUPLE: (tuple, "a tuple"),
    Kind.SET: (set, "a set"),
}
_READ_A_TENSOR = ops.REDUCTIONS | ops.RANKINGS | ops.JOINS | ops.LIKE | ops.POINTWISE - ops.ARITHMETIC


class NonTensor(NamedTuple):
    value: Value
    what: str  # "a number"
    use: str  # the attribute or function that needs a tensor


def non_tensors(program: Program) -> Iterator[NonTensor]:
    for node in program.attribute_nodes():
        for value in program.values_at(node.value):
            plain, what = _PLAIN.get(value.kind, (None, ""))
            if plain is not None and not hasattr(plain, node.attr):
                yield NonTensor(value, what, f".{node.attr}")
    for call in program.ops(*_READ_A_TENSOR):
        yield from _numbers_given_to(call)


def _numbers_given_to(call: Call) -> Iterator[NonTensor]:
    given = call.argument(0, "input", "tensors")
    if given is None or call.name != f"torch.{call.op}" or not given.is_written:
        return
    if given.kind in NUMBERS:
        yield NonTensor(given, "a number", call.name)
    elif call.op in ops.JOINS and any(item.kind in NUMBERS for item in contained_in(given)):
        yield NonTensor(given, "a list of numbers", call.name)
