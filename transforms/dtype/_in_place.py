"""Let arithmetic that is done in place on integers give floats, without anyone missing the result."""

from __future__ import annotations

import ast

from codemods.facts.library.arithmetic import cannot_hold_result, is_in_place
from codemods.facts.library.arrays import subject
from codemods.facts.library.dtypes import FLOATS, INTEGERS, dtype_of
from codemods.facts.model.trace import blocks_since
from codemods.facts.model.values import SAME_OBJECT, walk
from codemods.facts.operations import method_of
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.contents import keeps_numbers
from codemods.facts.queries.layouts import step_name
from codemods.facts.queries.order import conditions
from codemods.facts.tables.layer_table import EMBEDDINGS, FLOAT_LAYERS, PAIRED_LOSSES
from codemods.remedies.copies import is_read_through_a_view, picks_of_other_parts
from codemods.remedies.placement import Remedy, Site, Spelling, is_binding, readers_agree
from codemods.remedies.readers import is_a_key
from codemods.rules import (
    HOLE,
    Call,
    Cast,
    Derivation,
    Edit,
    Event,
    Insert,
    Kind,
    Program,
    Replace,
    Store,
    Value,
    Wrap,
    contained_in,
    inside,
    ops,
    readers,
    same_memory,
    same_numbers,
)

_TAKE_FRACTIONS = FLOAT_LAYERS.union(PAIRED_LOSSES, ops.PRODUCTS, ["mean", "std", "normalize"])


def make_room_for_floats(program: Program, call: Call) -> list[Edit]:
    """A new result where only this name needs it; else float data from the start. Empty if neither will do."""
    given = subject(call)
    twins = [other for other in program.ops(call.op) if other.node is call.node]
    if not given.is_written:
        return []
    if not any(_is_relied_on(program, twin) for twin in twins):
        return _new_result(call, given)
    return _float_from_the_start(program, call, given)


def reader_of_bytes(call: Call) -> Call | None:
    """A later step that takes bytes for pixels of 0 to 255, and floats for pixels that are scaled already."""
    if subject(call).dtype != "uint8" or "div" in call.op:
        return None
    uses = (use for use in readers(same_numbers.downstream(call.result, *_holders_after(call))) if use.time > call.time)
    return next((use for use in uses if use.name.startswith(("torchvision.transforms.", "PIL.Image.fromarray"))), None)


def may_be_floor_division(call: Call) -> bool:
    """torch once divided integers as `//` does. Only what the numbers are, or where they go, can rule that out."""
    given, divisor = subject(call), call.operand(1, "other")
    if "div" not in call.op or divisor is None or dtype_of(divisor) in FLOATS:
        return False
    if _is_own_total(divisor, given):
        return False  # `//` would leave nothing but zeros
    later = list(walk(_holders_after(call), lambda value: filter(_has_the_quotient, value.children)))
    reads = [(use, value) for value in later for use in value.uses if use.time > call.time]
    if any(map(is_a_key, later)) or any(_takes_positions(use, value) for use, value in reads):
        return True
    if any(use.op in ("eq", "ne") and _meets_integers(use, value) for use, value in reads):
        return True
    compared = (side for use, _ in reads if use.op in ops.COMPARISONS for side in use.operands)
    if any(one.call and one.call.op == "arange" for one in same_numbers.upstream(*compared)):
        return True
    makers = {one.call.op for one in given.upstream(_has_the_quotient) if one.call}
    if not makers.isdisjoint(ops.POSITIONS):
        return True
    if any(step_name(use) in _TAKE_FRACTIONS for use, _ in reads):
        return False
    # Bytes are scaled, and totals averaged. numpy has refused this for as long as it has had Python 3.
    return given.kind is Kind.TENSOR and given.dtype != "uint8" and "sum" not in makers and divisor.integer != 255


def _is_own_total(divisor: Value, counts: Value) -> bool:
    totals = [origin.call for origin in divisor.origins()]
    return all(call and call.op in ("sum", "max") and subject(call).origins() == counts.origins() for call in totals)


def _meets_integers(comparison: Call, value: Value) -> bool:
    return any(one is not value and one.kind is Kind.TENSOR and one.dtype in INTEGERS for one in comparison.operands)


def _holders_after(call: Call) -> list[Value]:
    """The result, and whatever else has its memory."""
    return [call.result, *same_memory.around(subject(call))]


def _has_the_quotient(value: Value) -> bool:
    is_recast = value.derivation is Derivation.CAST and value.dtype not in FLOATS
    return not is_recast and value.dtype != "bool" and (keeps_numbers(value) or value.derivation is Derivation.MATH)


def _takes_positions(use: Call, value: Value) -> bool:
    if use.op in ("getitem", "setitem"):
        return value in contained_in(use.args[1])
    return step_name(use) in EMBEDDINGS or (use.op in ("gather", "index_select") and subject(use) is not value)


def _to_float(value: Value) -> str:
    return f"{HOLE}.float()" if value.kind is Kind.TENSOR else f"{HOLE}.astype(float)"


def _new_result(call: Call, given: Value) -> list[Edit]:
    node, source = call.node, call.source
    if isinstance(node, ast.AugAssign):
        name, operand = source.segment(node.target), source.segment(node.value)
        symbol = ast.unparse(ast.BinOp(ast.Name("a"), node.op, ast.Name("b"))).split()[1]
        is_atom = isinstance(node.value, (ast.Name, ast.Constant, ast.Attribute, ast.Call, ast.Subscript))
        return [Replace(source, node, f"{name} = {name} {symbol} {operand if is_atom else f'({operand})'}")]
    if isinstance(call.statement, ast.Expr) and isinstance(given.node, (ast.Name, ast.Attribute)):
        name = source.segment(given.node)
        return [Insert(source, call.statement, f"{name} = {name}.float()")]
    return [Wrap(source, given.node, _to_float(given))]


def _is_read(value: Value) -> bool:
    return value.is_written and not is_binding(value)


def _is_view(value: Value) -> bool:
    return value.derivation in SAME_OBJECT or (
        value.call is not None and value.call.op in ops.VIEWS and bool(value.parents)
    )


def _fetches_a_sample(at: Call | Value) -> bool:
    frame = at.frame
    return (
        frame is not None and bool(method_of(frame, Kind.DATASET)) and getattr(frame.node, "name", "") == "__getitem__"
    )


def _changes_its_dataset(event: Event) -> bool:
    if isinstance(event, Store):
        return event.owner is not None and event.owner.kind is Kind.DATASET
    if not isinstance(event, Call) or event.op not in (*ops.RETAINS, "setitem"):
        return False
    return isinstance(event.inputs[0].node, ast.Attribute)


def _is_relied_on(program: Program, call: Call) -> bool:
    """Whether the result is meant to be seen through anything but the name that it is done to."""
    given = subject(call)
    is_statement = isinstance(call.node, ast.AugAssign) or isinstance(call.statement, ast.Expr)
    if isinstance(given.node, ast.Subscript) and is_statement:
        owner = parent_of(given.source, given.node)
        if not isinstance(owner, ast.AugAssign) or (given.call is not None and given.call.node is given.node):
            return True
    if _fetches_a_sample(call):
        # A change to the stored sample would be made again in every epoch, unless its branch keeps track of it.
        branches = (block for block in conditions(call, None) if block.frame is call.frame and block.kind == "branch")
        return any(_changes_its_dataset(event) for block in branches for event in inside(program.events, block))
    if is_read_through_a_view(call):
        return True
    # A method rebinds its receiver to an alias of its result, so only other names are found here.
    for origin in given.origins():
        if origin.call is not None and is_in_place(origin.call) and _is_relied_on(program, origin.call):
            return True  # it is still the tensor that an earlier change was made to
        for other in origin.downstream(_is_same_object):
            if (_is_read(other) and other.time > call.end) or any(use.time > call.end for use in other.uses):
                return True
    is_used = any(_is_read(later) and later.time > call.end + 2 for later in call.result.downstream())
    return is_statement and not is_used and any(origin.parents and _is_view(origin) for origin in given.origins())


def _is_scaled_too(call: Call) -> bool:
    return ops.mutates(call.op) and (cannot_hold_result(call) or call.op == "setitem")


def _is_same_object(value: Value) -> bool:
    return value.derivation in SAME_OBJECT


def _float_from_the_start(program: Program, call: Call, given: Value) -> list[Edit]:
    chain = [given]
    while _is_view(chain[-1]) and chain[-1].parents:
        chain.append(chain[-1].parents[0])
    if any(one.derivation in (Derivation.JOIN, Derivation.CARRY) for one in chain):
        return []
    base = next(one for one in reversed(chain) if one.is_written)
    cast = Cast(given.dtype or "", "float32")
    picks_rows = any(one.call and one.call.op in ("getitem", "iterate") for one in chain)
    loops = sum(block.kind == "loop" and not block.unrolled for block in blocks_since(call.block, base.block))
    # One loop over the rows meets each of them once. Another around it, or a loader's epochs, would scale them again.
    is_sample = any(map(_fetches_a_sample, (call, *call.frame.callers()))) and not _fetches_a_sample(base)
    if base.kind is not given.kind or loops > picks_rows or is_sample:
        return []
    twins = program.values_at(base.node)
    if any(twin.dtype != given.dtype for twin in twins) or (is_binding(base) and not isinstance(base.node, ast.Name)):
        return []
    # The author meant it to be float from this call on, so only earlier readers have a say.
    if not readers_agree(base, cast, lambda use, _: use.time >= call.time or use.op in ops.VIEWS):
        return []
    # So have those who read the other columns, which become floats too.
    others = (pick.result for pick in picks_of_other_parts(given))
    if not all(
        readers_agree(other, cast, lambda use, _: step_name(use) in _TAKE_FRACTIONS or _is_scaled_too(use))
        for other in others
    ):
        return []
    return Remedy(sites=[Site(base, Spelling(_to_float(base)), cast)]).edits()
