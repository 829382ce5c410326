"""Bind values to names, attributes and items."""

from __future__ import annotations

import ast

from ..library.containers import known_items
from ..library.devices import note_setting
from ..library.mutation import set_attribute, set_item
from ..model.machine import Machine
from ..model.objects import Namespace, defines, exact_items, options_of, sequence, unknown
from ..model.slices import same_binding
from ..model.values import Kind, Value, constant
from . import names


def assign(m: Machine, target: ast.expr, value: Value) -> None:
    if isinstance(target, ast.Name):
        names.bind(m, target.id, m.locate(value.alias(), target), target)
    elif isinstance(target, (ast.Tuple, ast.List)):
        _unpack(m, target, value)
    elif isinstance(target, ast.Attribute):
        owner = m.evaluate(target.value)
        if defines(owner, setter := f"{target.attr}.setter"):
            m.call_method(owner, setter, [value], target)
            return
        for option in options_of(owner):
            if isinstance(option.object, Namespace) and (frame := names.load(m, option.object.path)):
                m.rebound.setdefault(target.attr, set()).add(option.object.path)
                frame.variables[target.attr] = names.widened(value) if m.is_conditional() else value
        set_attribute(m, owner, target.attr, value, target)
    elif isinstance(target, ast.Subscript):
        owner, index = m.evaluate(target.value), m.evaluate(target.slice)
        if defines(owner, "__setitem__"):
            m.call_method(owner, "__setitem__", [index, value], target)
        else:
            note_setting(m, owner, index, value)
            set_item(m, owner, index, value, target)


def _stands_for_a_tuple(value: Value, length: int) -> bool:
    """Whether it is a tensor from a function that returns as many things under another setting."""
    returned = same_binding.upstream(value) if value.kind is Kind.TENSOR else ()
    functions = {
        one.frame.node for one in returned if one.frame and one.frame is not value.frame and one in one.frame.returns
    }
    results = (one.value for node in functions for one in ast.walk(node) if isinstance(one, ast.Return))
    arms = (arm for one in results for arm in ((one.body, one.orelse) if isinstance(one, ast.IfExp) else (one,)))
    return any(isinstance(arm, ast.Tuple) and len(arm.elts) == length for arm in arms)


def _unpack(m: Machine, target: ast.Tuple | ast.List, value: Value) -> None:
    call = m.begin_call(target, "operator.unpack", None, [value])
    call.modelled = True
    targets = target.elts
    star = next((n for n, one in enumerate(targets) if isinstance(one, ast.Starred)), None)
    items = known_items(value) if value.kind is Kind.MODULE else exact_items(value)
    if items is None:
        value.uses += (call,)
    if items is not None and star is not None and len(items) >= len(targets) - 1:
        end = len(items) - (len(targets) - star - 1)
        parts = [*items[:star], sequence(Kind.LIST, items[star:end], born=m.block), *items[end:]]
    elif items is not None and len(items) == len(targets):
        parts = items
    elif (items and star is None) or _stands_for_a_tuple(value, len(targets)):
        parts = [unknown(value) for _ in targets]  # It raises, or the sequence is not what it seems.
    else:
        by_position = value.kind is Kind.UNKNOWN and star is None
        parts = [
            m.subscript(value, constant(n), target) if by_position else m.element(value, target)
            for n in range(len(targets))
        ]
        if star is not None:
            parts[star] = sequence(Kind.LIST, [parts[star]], exact=False, born=m.block)
    for one, part in zip(targets, parts, strict=True):
        assign(m, one.value if isinstance(one, ast.Starred) else one, part)
