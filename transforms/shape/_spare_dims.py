"""Pairs of tensors that should line up, but for a dim of size 1 that one of them has."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from codemods.facts.library.arrays import is_data
from codemods.facts.model.sizes import Shape, alike, could_match, typical, without
from codemods.facts.model.values import SAME_LAYOUT, SAME_NUMBERS, SAME_OBJECT
from codemods.facts.operations import CLASS_INDEX_LOSSES, comes_from_batch
from codemods.facts.queries.layouts import (
    axis_asked,
    comes_from_model,
    data_of,
    keeps_shape,
    readers_of,
    shaped_by,
    step_name,
    sums_each_sample,
)
from codemods.facts.tables import layer_table as table
from codemods.facts.training.updates import gradient_roots
from codemods.rules import (
    Call,
    Derivation,
    Kind,
    LossCall,
    Program,
    Value,
    exact_items,
    influence,
    loss_calls,
    ops,
    readers,
    same_rows,
)

from ._batch_dims import batch_axis, drawn_part
from ._misfits import has_many_rows

_PAIRWISE = ("sub", "subtract", "mul", "eq", "ne", "equal", "and_", "or_", "logical_and", "logical_or")
_MEET_ITSELF = ("T", "t", "cdist", "pdist")
_GRIDS = ("arange", "linspace")
_ELEMENT_WISE = (*_PAIRWISE, "multiply", "add", "truediv", "div")


@dataclass(frozen=True)
class SpareDim:
    call: Call
    value: Value  # it has the dim
    axis: int
    other: Value
    crashes: bool
    is_class_target: bool = False
    after_crash: Call | None = None  # where the same two have met before, and were refused


def spare_dims(program: Program) -> list[SpareDim]:
    """With those that meet again: mending only the loss would leave an overlap or a metric broadcasting."""
    found = list(_evident(program))
    known = {one.call for one in found}
    pairs = [(one, _sources(one.value), _sources(one.other)) for one in found if not one.is_class_target]
    for call, operand in _meetings(program) if pairs else ():
        again = _mismatch(call, call.operands[0], operand, crashes=False)
        if again is None or call in known or _is_spread_on_purpose(again):
            continue
        longer, shorter = _sources(again.value), _sources(again.other)
        firsts = [first for first, one, other in pairs if longer & one and shorter & other]
        if firsts and (_are_maps(again) or not _is_read_as_table(call)):
            found.append(replace(again, after_crash=next((one.call for one in firsts if one.crashes), None)))
    return found


def _meetings(program: Program) -> Iterator[tuple[Call, Value]]:
    """Each operand that is broadcast against its call's first."""
    for call in program.ops(*_ELEMENT_WISE, "where"):
        yield from ((call, operand) for operand in call.operands[1 : 3 if call.op == "where" else 2])


def _is_read_as_table(call: Call) -> bool:
    uses = (use for use, _ in readers_of(call.result))
    return any(
        axis_asked(use) is not None or use.op in ("getitem", "topk", "argsort", "diag", "diagonal") for use in uses
    )


def _sources(value: Value) -> set[Value]:
    """What `value` is worked out from, number by number."""
    sources = value.upstream(lambda one: keeps_shape(one) and one.rank == value.rank)
    return {one for one in sources if one.rank == value.rank}


def is_read_by_axis(found: SpareDim) -> bool:
    """Whether a later step counts on the result's number of dims, as `sum(dim=(2, 3))` does."""
    if not _are_maps(found) or found.call.op not in _ELEMENT_WISE or _is_only_totalled(found.call):
        return False
    return not any(sums_each_sample(use, found.other.rank or 0) for use, _ in readers_of(found.call.result))


def _are_maps(found: SpareDim) -> bool:
    """(N, 1, H, W) against a batch of (N, H, W): nobody wants every map against every other."""
    return found.axis == 1 and (found.value.rank or 0) >= 4 and batch_axis(found.other) == 0


def _evident(program: Program) -> Iterator[SpareDim]:
    for loss in loss_calls(program, CLASS_INDEX_LOSSES):
        if (axis := _spare_in_target(loss)) is not None:
            yield SpareDim(loss.call, loss.target, axis, loss.input, crashes=True, is_class_target=True)
    for loss in loss_calls(program, table.PAIRED_LOSSES):
        found = _mismatch(loss.call, loss.input, loss.target, crashes=loss.name in table.STRICT_LOSSES, is_loss=True)
        is_reduced = loss.call.result.rank == 0
        if found and (found.crashes or is_reduced or not (_is_spread_on_purpose(found) or _wants_pairs(found))):
            yield found
    for call in program.ops(*_PAIRWISE):
        found = _mismatch(call, *call.operands[:2], crashes=False) if len(call.operands) > 1 else None
        if not found or not _compares_prediction(found) or _is_spread_on_purpose(found):
            continue
        # A column of gates times a vector of class weights is a product whose sizes agree only by chance.
        if call.op == "mul" and drawn_part(found.value) and not drawn_part(found.other):
            continue
        if _is_only_totalled(call) or _are_maps(found):
            yield found
    yield from _picks_by_row(program)
    yield from _counts_by_cell(program)
    yield from _totals_by_sample(program)
    yield from _seen_in_a_loss(program)


def _picks_by_row(program: Program) -> Iterator[SpareDim]:
    """`scores[arange(n), labels]` with a column of labels gives every row's score for every row's label."""
    for call in program.calls("operator.getitem") if program.ops("arange") else ():
        parts = exact_items(call.args[1]) if call.args[1].kind is Kind.TUPLE and call.args[0].rank == 2 else None
        if parts is None or len(parts) != 2 or not _is_grid(parts[0]) or (parts[0].rank, parts[1].rank) != (1, 2):
            continue
        found = _mismatch(call, *parts, crashes=False)
        if found and not _is_spread_on_purpose(found) and _is_only_totalled(call):
            yield found


def _counts_by_cell(program: Program) -> Iterator[SpareDim]:
    """A confusion matrix that is indexed by a column of labels counts every label against every prediction."""
    for call in program.ops("setitem", "index_put", "index_put_"):
        index = call.operand(1, "indices")
        parts = exact_items(index) if index is not None and index.kind is Kind.TUPLE else None
        found = _mismatch(call, *parts, crashes=False) if parts and len(parts) == 2 else None
        if found and found.value.rank == 2 and _compares_prediction(found) and not _is_spread_on_purpose(found):
            yield found


def _seen_in_a_loss(program: Program) -> Iterator[SpareDim]:
    """A column and a vector that a run saw become a square, which is only averaged into what is trained on."""
    if program.run is None:
        return
    trained = set(influence.upstream(*gradient_roots(program)))
    for call in program.ops("add", "sub", "mul"):
        if call.result not in trained or not call.result.seen or call.result.rank != 2:
            continue
        found = _mismatch(call, *call.operands[:2], crashes=False) if len(call.operands) > 1 else None
        if (
            found is None
            or (call.op in _PAIRWISE and _compares_prediction(found))
            or _is_spread_on_purpose(found)
            or _is_sample(found.value, found.other)
            or _is_grid(found.other)
        ):
            continue
        has_own_square = not _sources(found.value).isdisjoint(
            found.other.upstream(lambda one: one.derivation in SAME_NUMBERS)
        )
        is_predicted = comes_from_model(found.value) or _compares_prediction(found)
        if is_predicted and not has_own_square and _is_only_totalled(call):
            yield found


def _totals_by_sample(program: Program) -> Iterator[SpareDim]:
    """A Dice term's parts: the sums of (N, 1, H, W) maps keep their channel, and those of (N, H, W) masks have none."""
    for call in program.ops("add", "truediv", "div") if program.ops("sum") else ():
        sides = call.operands[:2]
        if len(sides) < 2 or {sides[0].rank, sides[1].rank} != {1, 2}:
            continue
        found = _mismatch(call, *sides, crashes=False)
        if found is None or not all(_is_sum_of_maps(side) and batch_axis(side) == 0 for side in sides):
            continue
        if comes_from_model(found.value) and _is_only_totalled(call):
            yield found


def _is_sum_of_maps(value: Value) -> bool:
    total = shaped_by(value)
    if total is not None and total.op == "squeeze":
        total = shaped_by(data_of(total))
    if total is None or total.op != "sum" or total.operand(2, "keepdim", "keepdims") is not None:
        return False  # `keepdim` is how one asks for all pairs
    return (data_of(total).rank or 0) > (value.rank or 0)


def _spare_in_target(loss: LossCall) -> int | None:
    scores, target = loss.input.shape, loss.target.shape
    if scores is None or target is None or len(scores) != len(target) or len(target) < 2:
        return None
    if loss.target.kind is not Kind.TENSOR or (loss.target.contents and loss.target.contents.whole is False):
        return None
    # The classes may be last in the scores too, which is the next fault.
    for axis, classes in ((1, 1), (len(target) - 1, 1), (len(target) - 1, len(target) - 1)):
        has_classes = typical(scores[classes]) != 1 and (scores[classes] is not None or loss.target.dtype == "int64")
        if target[axis] == 1 and has_classes and could_match(without(target, axis), without(scores, classes)):
            return axis
    return None


def _mismatch(call: Call, one: Value, other: Value, *, crashes: bool, is_loss: bool = False) -> SpareDim | None:
    if not one.shape or not other.shape or {one.kind, other.kind} - {Kind.TENSOR, Kind.ARRAY}:
        return None
    longer, shorter = (one, other) if len(one.shape) > len(other.shape) else (other, one)
    # A loss over a number of rows that the text leaves open is not meant for one row alone.
    is_open = is_loss and all(value.shape and value.shape[0] is None and not value.seen for value in (one, other))
    if not crashes and not is_open and not has_many_rows(longer):
        return None  # with one row, broadcasting changes nothing
    axis = spare_axis(longer.shape or (), shorter.shape or ())
    is_settled = crashes or is_open or _same_rows(longer, shorter)
    return SpareDim(call, longer, axis, shorter, crashes) if axis is not None and is_settled else None


def spare_axis(longer: Shape, shorter: Shape) -> int | None:
    axes = (axis for axis in range(len(longer) - 1, 0, -1) if longer[axis] == 1)
    return next((axis for axis in axes if could_match(without(longer, axis), shorter)), None)


def _same_rows(one: Value, other: Value) -> bool:
    seen = [{each.shape[0] for each in value.seen if each.shape} for value in (one, other)]
    return alike((one.shape or ())[0], (other.shape or ())[0]) or bool(seen[0] & seen[1] - {1})


def _compares_prediction(found: SpareDim) -> bool:
    """Whether one side is what a model made of some rows, and the other is data about those rows."""
    sides = sorted((found.value, found.other), key=comes_from_model)
    return (
        comes_from_model(sides[1])
        and not comes_from_model(sides[0])
        and not _is_grid(sides[0])
        and not _is_sample(sides[1], sides[0])
    )


def _is_grid(value: Value) -> bool:
    makers = (origin.call for origin in value.origins(SAME_LAYOUT))
    return any(call is not None and call.op in _GRIDS for call in makers)


def _is_sample(output: Value, data: Value) -> bool:
    """Whether a model made it from a grid or from fresh noise, so that its rows pair up with none of a batch."""
    sources = (one.call for one in influence.upstream(output) if one.kind is Kind.TENSOR and one.call)
    makers = [call for call in sources if call.name.startswith("torch.") and not any(map(is_data, call.inputs))]
    is_drawn = bool(makers) and all((call.op in ops.NOISE and call.loops) or call.op in _GRIDS for call in makers)
    return is_drawn and comes_from_batch(data) and not comes_from_batch(output)


def _is_spread_on_purpose(found: SpareDim) -> bool:
    """Whether the dim was added right there, which is how one asks for all pairs, or it is paired with itself too."""
    if found.call.op in _PAIRWISE and any(use.op in _MEET_ITSELF for use in _uses_of(found.value.origins()[0])):
        return True
    maker = shaped_by(found.value)
    if maker is None or maker.frame is not found.call.frame or (data_of(maker).rank or 0) >= (found.value.rank or 0):
        return False
    is_near = maker.statement is found.call.statement or maker.block is found.call.block
    is_also_target = any(step_name(use) in table.LOSSES.values() for use in _uses_of(maker.result))
    return is_near and not is_also_target and maker.op in ("unsqueeze", "getitem", "view", "reshape", "expand_dims")


def _uses_of(value: Value) -> Iterator[Call]:
    return (use for one in same_rows.downstream(value) for use in one.uses)


def _element_wise_results(call: Call) -> list[Value]:
    passes = SAME_OBJECT | {Derivation.MATH, Derivation.CAST, Derivation.MOVE, Derivation.COPY, Derivation.CONVERT}
    return list(call.result.downstream(lambda child: child.derivation in passes))


def _wants_pairs(found: SpareDim) -> bool:
    """Whether a loss that is not reduced is weighted pair by pair, or searched along an axis for the nearest."""
    results = _element_wise_results(found.call)
    searches = (use for use in readers(results) if use.op in ops.EXTREMES)
    return _meets_a_table(results, found.value.rank) or any(axis_asked(use) is not None for use in searches)


def _meets_a_table(results: list[Value], rank: int | None = None) -> bool:
    """`rank` is that of the results, where the analysis has lost it."""
    return any(
        parent.rank == (one.rank or rank)
        and parent not in results
        and (parent.shape or ())[-1:] != (1,)
        and not _is_a_broadcast(parent)
        for one in results[1:]
        if one.derivation is Derivation.MATH and (one.rank or rank)
        for parent in one.parents
    )


def _is_only_totalled(call: Call) -> bool:
    """Whether nothing treats the result as a table of pairs: it only ends up in a total."""
    results = _element_wise_results(call)
    ends = [use for one in results for use in one.uses if use.result not in results]
    is_total = [
        (use.op in ops.REDUCTIONS and len(use.operands) == 1 and not use.keywords) or _is_mean_loss(use) for use in ends
    ]
    return bool(ends) and all(is_total) and not _meets_a_table(results)


def _is_a_broadcast(square: Value) -> bool:
    """Whether it is itself a column against a vector, and so no table that the author built."""
    makers = [origin.call for origin in square.origins()]
    pairs = ((call, call.operands[:2]) for call in makers if call is not None and call.op in _PAIRWISE)
    found = (_mismatch(call, pair[0], pair[1], crashes=False) for call, pair in pairs if len(pair) == 2)
    return any(one is not None and not _is_spread_on_purpose(one) for one in found)


def _is_mean_loss(call: Call) -> bool:
    """Whether it is a loss that broadcasts a column against the square."""
    is_column = any((side.shape or ())[1:] in ((), (1,)) and side.rank for side in call.args[:2])
    return step_name(call) in table.PAIRED_LOSSES and call.result.rank == 0 and is_column
