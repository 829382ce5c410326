"""Operators. On arrays they are library calls such as `operator.add`; on plain values they are folded."""

from __future__ import annotations

import ast

from ..library import scalars
from ..library.containers import concatenate, extend, repeat
from ..library.devices import text
from ..library.dispatch import call_library
from ..library.dtypes import INTEGERS, dtype_named
from ..model.machine import Machine, Node
from ..model.objects import contained_in, defines, exact_items
from ..model.values import ARRAYS, NUMBERS, Kind, Value, constant
from .settings import settled_by_branch

_NAMES: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv", ast.Mod: "mod",
    ast.Pow: "pow", ast.MatMult: "matmul", ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor",
    ast.LShift: "lshift", ast.RShift: "rshift", ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip
_LISTS = (Kind.LIST, Kind.TUPLE)


def _may_be_array(value: Value) -> bool:
    return value.kind in ARRAYS or value.kind is Kind.UNKNOWN


def evaluate_binary(m: Machine, node: ast.BinOp) -> Value:
    # A long sum nests to the left, too deep for recursion.
    spine = [node]
    while isinstance(spine[-1].left, ast.BinOp):
        spine.append(spine[-1].left)
    value = m.evaluate(spine[-1].left)
    for step in reversed(spine):
        value = binary(m, step.op, value, m.evaluate(step.right), step)
        if step is not node:
            value = m.locate(value, step)
    return value


def binary(m: Machine, op: ast.operator, left: Value, right: Value, node: Node, *, in_place: bool = False) -> Value:
    name = _NAMES[type(op)]
    if (left.object or right.object) and (own := _overloaded(m, name.rstrip("_"), left, right, node, in_place)):
        return own
    if left.kind is Kind.STR:
        for part in contained_in(right):
            if _may_be_array(part):
                call_library(m, node, "builtins.format", None, [part])
        if name == "add" and left.is_constant and right.kind is Kind.STR and right.is_constant:
            return text(left.constant + right.constant, left, right, whole=True)
        return text(left.constant if left.is_constant else "", left, right)
    if left.kind is Kind.LIST and name == "add" and in_place:
        call = m.begin_call(node, "list.extend", left, [right])
        call.modelled = True
        extend(m, call)
        return left.alias()
    if left.kind in _LISTS and name == "add" and right.kind not in ARRAYS:
        return concatenate(m, left, right, node)
    # numpy and pandas multiply a list's items, but a tensor counts its repeats.
    kinds = {left.kind, right.kind}
    if name == "mul" and not kinds.isdisjoint(_LISTS) and kinds.isdisjoint(ARRAYS - {Kind.TENSOR}):
        return repeat(m, *((left, right) if left.kind in _LISTS else (right, left)))
    if left.kind in NUMBERS and right.kind in NUMBERS:
        return scalars.arithmetic(name, left, right)
    return call_library(m, node, f"operator.{'i' + name.rstrip('_') if in_place else name}", None, [left, right])


def _overloaded(m: Machine, name: str, left: Value, right: Value, node: Node, in_place: bool) -> Value | None:
    """The result of a method of the project's own, such as a meter's `__iadd__`."""
    tried = [(left, f"__i{name}__", right)] if in_place else []
    for owner, method, other in (*tried, (left, f"__{name}__", right), (right, f"__r{name}__", left)):
        if defines(owner, method):
            return m.call_method(owner, method, [other], node)
    return None


def evaluate_unary(m: Machine, node: ast.UnaryOp) -> Value:
    operand = m.evaluate(node.operand)
    if isinstance(node.op, ast.Not):
        return scalars.boolean(None if (known := scalars.truth(operand)) is None else not known, operand)
    if operand.kind in NUMBERS:
        negated = isinstance(node.op, ast.USub) and operand.is_constant
        return constant(-operand.constant, operand) if negated else Value(operand.kind, parents=(operand,))
    return call_library(m, node, f"operator.{_NAMES[type(node.op)]}", None, [operand])


def evaluate_comparison(m: Machine, node: ast.Compare) -> Value:
    left, *others = (m.evaluate(operand) for operand in (node.left, *node.comparators))
    op, right = node.ops[0], others[0]
    if len(others) > 1:
        return scalars.boolean(None, left, *others)
    if isinstance(op, (ast.Is, ast.IsNot, ast.Eq, ast.NotEq)) and (known := scalars.has_type(left, right)) is not None:
        return scalars.boolean(known == isinstance(op, (ast.Is, ast.Eq)), left, right)
    if isinstance(op, (ast.Is, ast.IsNot, ast.In, ast.NotIn)):
        known = scalars.identical(left, right) if isinstance(op, (ast.Is, ast.IsNot)) else _is_among(m, left, right)
        return scalars.boolean(None if known is None else known != isinstance(op, (ast.IsNot, ast.NotIn)), left, right)
    if isinstance(op, (ast.Eq, ast.NotEq)) and (known := settled_by_branch(m, left, right)) is not None:
        return scalars.boolean(known == isinstance(op, ast.Eq), left, right)
    if isinstance(op, (ast.Eq, ast.NotEq)) and (known := _is_dtype(left, right)) is not None:
        return scalars.boolean(known == isinstance(op, ast.Eq), left, right)
    if isinstance(op, (ast.Eq, ast.NotEq)) and right.kind is Kind.STR and _is_device_object(left):
        return scalars.boolean(isinstance(op, ast.NotEq), left, right)  # `torch.device("cuda") != "cuda"`
    name = _NAMES[type(op)]
    if Kind.STR not in (left.kind, right.kind) and (_may_be_array(left) or _may_be_array(right)):
        return call_library(m, node, f"operator.{name}", None, [left, right])
    return scalars.comparison(name, left, right)


def _is_among(m: Machine, item: Value, holder: Value) -> bool | None:
    """By their facts, or by an earlier test of the same setting."""
    if (known := scalars.contains(holder, item)) is not None:
        return known
    is_literal = isinstance(holder.expression, (ast.List, ast.Tuple, ast.Set))
    answers = [settled_by_branch(m, item, word) for word in (exact_items(holder) if is_literal else None) or [Value()]]
    return True if True in answers else None if None in answers else False


def _is_device_object(value: Value) -> bool:
    makers = (origin.call for origin in value.origins())
    return value.kind is Kind.DEVICE and all(call is not None and call.name == "torch.device" for call in makers)


def _is_dtype(asked: Value, named: Value) -> bool | None:
    """Whether `x.dtype == np.uint8`, for an array that is known to have integers."""
    if asked.kind is not Kind.OBJECT or asked.dtype not in INTEGERS or named.kind is not Kind.LIBRARY:
        return None
    return None if (dtype := dtype_named(named)) is None else dtype == asked.dtype
