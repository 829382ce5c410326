"""What is known of a value's numbers, and how much of the data that rests on."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

from ...smoke.result import Contents
from ..library.dtypes import INTEGERS
from ..model.joining import join_contents
from ..model.slices import same_numbers
from ..model.trace import Call
from ..model.values import SAME_NUMBERS, Derivation, Kind, Value
from ..program import Program

_FILTERS = ("query", "dropna", "drop_duplicates", "index_select", "head", "tail")


def keeps_numbers(value: Value) -> bool:
    return value.derivation in SAME_NUMBERS


def contents_of(value: Value) -> Contents:
    """Its contents, allowing for numbers that were integers before they were cast."""
    known = value.contents
    if known is not None and known.whole is not None and (known.complete or not known.whole):
        return known
    chain = list(value.upstream(lambda one: keeps_numbers(one) and not _is_integral(one)))
    if all(_is_integral(one) for one in chain if not keeps_numbers(one) or not one.parents):
        return known if known is not None and known.complete and known.whole else Contents(whole=True)
    return known or Contents(complete=False)


def is_binary(value: Value) -> bool:
    """Whether whole numbers are known to be only 0 and 1."""
    sources = value.upstream(keeps_numbers)
    return any(one.dtype == "bool" or (one.contents is not None and one.contents.maximum in (0, 1)) for one in sources)


def likely_contents(program: Program, value: Value) -> Contents:
    """Its own contents or, if nothing has shown them, those of other callers at the same place, as a sample."""
    own = contents_of(value)
    if own.whole is not None or not value.is_written:
        return own
    seen = [twin.contents for twin in program.values_at(value.node) if twin.contents and twin.contents.rows]
    others = join_contents(seen)
    return replace(others, complete=False) if others else own


def _is_integral(value: Value) -> bool:
    return value.dtype in ("bool", *INTEGERS) or value.kind in (Kind.INT, Kind.BOOL)


def sample_note(contents: Iterable[Contents | None]) -> str:
    """` (judged from 32 rows)` if any of these rests on a sample; else empty."""
    rows = [part.rows for part in contents if part is not None and not part.complete and part.rows]
    return f" (judged from {max(rows)} row{'s' * (max(rows) > 1)})" if rows else ""


def span_of_values(contents: Contents) -> str:
    """`1..5`; empty if a bound is unknown."""
    bounds = [bound for bound in (contents.minimum, contents.maximum) if bound is not None]
    shown = [str(int(bound)) if bound % 1 == 0 else f"{bound:.3g}" for bound in bounds]
    return "..".join(shown) if len(shown) == 2 else ""


def awaits_run(program: Program, value: Value) -> bool:
    """An earlier crash kept the run from this value, so repairing that one will show what it holds."""
    return program.failure is not None and not any(twin.seen for twin in program.values_at(value.node))


def reaches_bounds(value: Value) -> bool:
    """Whether its minimum and maximum are its own, and not those of a larger set that it was picked from."""
    contents = value.contents
    if contents is None:
        return False
    if any(
        (seen.contents.minimum, seen.contents.maximum) == (contents.minimum, contents.maximum)
        for seen in value.seen
        if seen.contents is not None
    ):
        return True
    chain = list(value.upstream(_may_hand_on_contents))
    is_random = any(one.call and one.call.op in ("randint", "integers") for one in chain)
    return not any(_may_filter(one, is_random=is_random) for one in chain) and not any(
        one.derivation is Derivation.JOIN for one in chain
    )


def _may_hand_on_contents(value: Value) -> bool:
    """After a change in place, the steps before it have none any more."""
    return value.derivation is not Derivation.OTHER and (value.contents is not None or not value.seen)


def _may_filter(value: Value, *, is_random: bool) -> bool:
    call = value.call
    if call is None or call.op != "getitem":
        return call is not None and call.op in _FILTERS
    if not is_random:
        return True
    index = call.args[1]
    is_shuffle = any(one.call and "perm" in one.call.op for one in index.origins(SAME_NUMBERS))
    return not (is_shuffle or index.kind in (Kind.INT, Kind.SLICE, Kind.TUPLE))


def fractions_origin(value: Value) -> Value:
    """The expression where its numbers were last worked out."""
    chain = [one for one in same_numbers.upstream(value) if one.is_written]
    return next((one for one in chain if not keeps_numbers(one)), value)


def outside_of(size: int, ids: Value, call: Call, ignored: float | None = math.nan) -> Contents | None:
    """The contents of `ids`, if they show a value outside 0..size-1. `ignored` is allowed; None if it is unknown."""
    operands = [one.seen for one in (call.failure.operands if call.failure else ()) if one.seen.dtype == "int64"]
    # A loss's class weights may be integers too.
    failed_on = [seen.contents for seen in operands[:1]]
    is_own = call.failure is not None or (ignored is not None and reaches_bounds(ids))
    for contents in (ids.contents, *failed_on) if is_own else ():
        bounds = (contents.minimum, contents.maximum) if contents else (None,)
        if None not in bounds and any(bound != ignored and not 0 <= (bound or 0) < size for bound in bounds):
            return contents
    return None
