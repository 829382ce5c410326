"""Iterators that can be gone through once."""

from __future__ import annotations

import ast

from codemods.facts.project.syntax import parent_of
from codemods.rules import HOLE, Fix, Replace, Value, Wrap

from ._steps import can_end_early

_ONE_SHOT = (
    *(f"builtins.{name}" for name in ("zip", "enumerate", "map", "filter", "iter")),
    *("Module.parameters", "Module.named_parameters", "itertools.chain"),
)
_DRAIN = {f"builtins.{name}" for name in ("list", "tuple", "set", "dict", "sum", "sorted", "min", "max")}


def is_one_shot(made: Value) -> bool:
    call = made.call
    if isinstance(made.node, ast.GeneratorExp):
        return True
    return call is not None and (call.name in _ONE_SHOT or (call.body is not None and call.body.is_generator))


def is_read_to_the_end(read: Value) -> bool:
    match parent_of(read.source, read.node):
        case ast.For(iter=node) as loop if node is read.node:
            return not can_end_early(loop)
        case ast.comprehension(iter=node) as clause if node is read.node:
            whole = parent_of(read.source, clause)
            taker = parent_of(read.source, whole) if isinstance(whole, ast.GeneratorExp) else None
            return taker is None or f"builtins.{getattr(getattr(taker, 'func', None), 'id', '')}" in _DRAIN
    return any(use.name in _DRAIN and use.args == [read] for use in read.uses)


def as_list(made: Value) -> Fix:
    if isinstance(made.node, ast.GeneratorExp):
        return Fix.unsafe(Replace(made.source, made.node, f"[{made.source.segment(made.node)[1:-1]}]"))
    return Fix.unsafe(Wrap(made.source, made.node, f"list({HOLE})"))
