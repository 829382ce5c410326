"""Tensors at which a graph begins."""

from __future__ import annotations

from codemods.facts.queries.trained_weights import makes_a_leaf
from codemods.rules import Value


def is_made_a_leaf(value: Value) -> bool:
    return value.call is not None and (value.call.op == "Variable" or makes_a_leaf(value.call))
