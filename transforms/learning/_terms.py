"""The terms that a loss adds up."""

from __future__ import annotations

from collections.abc import Iterable

from codemods.facts.model.values import NUMBERS, SAME_NUMBERS, walk
from codemods.rules import Value

_KEEP_THE_SIGN = ("sum", "mean", "gather", "getitem")


def added_terms(losses: Iterable[Value]) -> list[Value]:
    """Each goes into a loss with a plus sign."""
    return [value for value in walk(losses, _terms) if not _terms(value)]


def _terms(value: Value) -> list[Value]:
    """What it is a sum, a mean or a positive multiple of."""
    call = value.call
    if call is None or call.body is not None or value.derivation in SAME_NUMBERS:
        return list(value.parents)
    if call.op in ("add", "iadd"):
        return [one for one in call.operands if one.kind not in NUMBERS]
    is_scaled = call.op == "truediv" and call.operands[1].kind in NUMBERS
    return call.operands[:1] if call.op in _KEEP_THE_SIGN or is_scaled else []
