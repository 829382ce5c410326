"""Data that the program never reads, or reads without a repair. A crash may be the only sign of that slip."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from ..library.dtypes import FLOATS, INTEGERS
from ..model.objects import contained_in, exact_items
from ..model.slices import influence, readers, same_numbers, same_object
from ..model.trace import Call, Event
from ..model.values import ARRAYS, SAME_NUMBERS, Derivation, Kind, Value, walk
from ..operations import layer_calls
from ..program import Program, shared
from ..project.syntax import parent_of
from ..tables import ops
from ..tables.layer_table import RECURRENT
from .layouts import data_of
from .library_names import reads_after
from .order import stands_alone
from .scaling import PREPARERS


def lost_step(program: Program, values: list[Value], crash: Event) -> Value | None:
    """A scaled, transformed or reordered form of these numbers, made before `crash` and then passed over."""
    lost = [made for made in _unread_arrays(program) if made.time < crash.time]
    compared = (side for one in values if one.call and one.call.op in ops.COMPARISONS for side in one.call.operands)
    own = set(same_numbers.upstream(*values, *compared)) if lost else set()
    for made in lost:
        steps = list(walk([made], lambda one: () if one in own else _prepared_from(one)))
        if not own.isdisjoint(steps) and any(_changes_numbers(step) for step in steps if step not in own):
            return made
    return None


def discarded_table(program: Program, values: list[Value]) -> Call | None:
    """`frame.drop(...)` as a statement, which changes nothing, on a table that these numbers come from."""
    calls = (call for call in program.ops(*ops.NEW_TABLES) if call.name.startswith("DataFrame."))
    idle = [call for call in calls if stands_alone(call) and "inplace" not in call.keywords and not _is_shown(call)]
    sources = set(influence.upstream(*values)) if idle else set()
    return next((call for call in idle if not sources.isdisjoint(same_object.upstream(data_of(call)))), None)


def unread_neighbour(program: Program, values: Iterable[Value]) -> Value | None:
    """Integers that are unpacked beside these floats, and never read. The two may be swapped."""
    for value in same_numbers.upstream(*values):
        names = parent_of(value.source, value.node) if value.is_written else None
        if not isinstance(names, ast.Tuple) or not isinstance(names.ctx, ast.Store):
            continue
        for name in (name for name in names.elts if isinstance(name, ast.Name) and not name.id.startswith("_")):
            for other in program.values_at(name):
                is_alike = other.frame is value.frame and other.kind is value.kind and other.rank == value.rank
                is_other_kind = other.dtype in INTEGERS and value.dtype in FLOATS
                if is_alike and is_other_kind and not reads_after(value.source, name):
                    return other
    return None


def state_never_updated(program: Program, crash: Call) -> Value | None:
    """A recurrent layer's state from before the loop, whose successor is in the tuple that `crash` is given."""
    pairs = [value for value in crash.inputs if value.kind is Kind.TUPLE]
    held = set(same_object.upstream(*contained_in(*pairs))) if pairs else set()
    held -= set(same_object.upstream(*pairs))  # An LSTM's state is itself a tuple.
    for used in layer_calls(program, RECURRENT) if held else ():
        if not held.isdisjoint((exact_items(used.call.result) or [])[1:]) and (
            given := same_state_each_time(used.call)
        ):
            return given
    return None


def same_state_each_time(layer: Call) -> Value | None:
    """The state from before its loop that a recurrent layer is given."""
    given = layer.argument(1, "hx")
    if given is None or not layer.loops:
        return None
    starts = (origin for part in contained_in(given) for origin in part.origins(SAME_NUMBERS))
    return given.written if all(origin.time < layer.loops[0].start for origin in starts) else None


def column_left_as_lists(program: Program, mended: list[Value]) -> Call | None:
    """Where a column becomes Python lists, beside one that is mended. scikit-learn's metrics take those."""
    columns = list(filter(_is_column, mended))
    if not columns or any(call.name.startswith("sklearn.metrics.") for call in program.all_calls):
        return None
    repaired = set(influence.downstream(*columns))
    listings = (call for call in program.ops("tolist", "numpy") if call.op == "tolist" or _extends_a_list(call.result))
    lists = (call for call in listings if _is_column(data_of(call)) and data_of(call) not in repaired)
    return next((call for call in lists if not _is_printed(call.result)), None)


def _extends_a_list(value: Value) -> bool:
    return any(use.name == "list.extend" for use in value.uses)


def _is_column(value: Value) -> bool:
    return value.rank == 2 and (value.shape or ())[-1:] == (1,)


def _is_printed(value: Value) -> bool:
    return any(use.name == "builtins.print" for use in value.uses)


@shared
def _unread_arrays(program: Program) -> list[Value]:
    dropped = [call.result for call in program.all_calls if stands_alone(call) and not _is_shown(call)]
    for store in program.stores:
        match store.statement:
            case ast.Assign([ast.Name(name) as target], value) if store.value.kind in ARRAYS and name != "_":
                if store.node is target and not reads_after(store.source, target):
                    dropped += [one for one in program.values_at(value) if one.frame is store.frame]
    return [made for made in dropped if made.kind in ARRAYS and not readers(same_object.downstream(made))]


def _is_shown(event: Event) -> bool:
    return event.source.is_notebook and event.statement in event.source.tree.body


def _is_library_preparation(value: Value) -> bool:
    return value.call is not None and value.call.name.startswith(PREPARERS)


def _prepared_from(value: Value) -> Iterable[Value]:
    """The arrays that it is another form of. What works in place is not lost, and a few rows are no such form."""
    call = value.call
    if value.derivation in (Derivation.ROWS, Derivation.ITEM) or (call and ops.mutates(call.op)):
        return ()
    if call and _is_library_preparation(value):
        return call.args[:1]
    is_same_layout = value.derivation in (*SAME_NUMBERS, Derivation.MATH) and not (call and call.op in ops.COMPARISONS)
    arrays = [parent for parent in value.parents if parent.kind in ARRAYS]
    return (arrays[:1] if value.derivation is Derivation.MATH else arrays) if is_same_layout else ()


def _changes_numbers(value: Value) -> bool:
    is_reordered = value.call is not None and value.call.op in ops.REORDERS
    return value.derivation is Derivation.MATH or is_reordered or _is_library_preparation(value)
