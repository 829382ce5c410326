"""Classification: how many classes a loss is given, and where labels meet predicted classes."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from ..library.arrays import axis_of, subject
from ..model.objects import Instance, container_of, exact_items, instance_of
from ..model.sizes import axis_in, differ
from ..model.slices import influence, same_numbers
from ..model.trace import Call
from ..model.values import ARRAYS, Kind, Value
from ..operations import LossCall, sklearn_metrics
from ..program import Program, shared
from ..project.syntax import parent_of
from ..tables import ops
from .contents import keeps_numbers, reaches_bounds
from .layouts import comes_from_model, data_of

_DISTANCES = ("sub", "l1_loss", "mse_loss")
_ITEM_READERS = ("tolist", "item", "iterate")


def takes_indices(loss: LossCall) -> bool:
    """Whether the target has one number for each row of scores, which the loss then reads as a class."""
    scores, target = loss.input.shape, loss.target.shape
    if target is None or loss.target.kind is not Kind.TENSOR:
        return False
    if scores is None:
        return len(target) == 1 and loss.name != "cross_entropy"
    return len(scores) == len(target) + 1


def class_count(loss: LossCall) -> int | None:
    """How many scores each row has, where the loss's two shapes fit."""
    scores, target = loss.input.shape, loss.target.shape
    if scores is None or target is None or len(scores) != len(target) + 1:
        return None
    axis = min(1, len(target))
    if any(map(differ, scores[:axis] + scores[axis + 1 :], target)):
        return None
    count = scores[axis]
    return count if isinstance(count, int) else None


def ignored_class(loss: LossCall) -> int | None:
    """The loss's `ignore_index`; None if it is unknown."""
    given = loss.settings.get("ignore_index")
    return (None if loss.call.unplaced else -100) if given is None else given.integer


def is_numbered_from_one(loss: LossCall) -> bool:
    """Whether the targets run from 1 to the number of scores, and the last is not just ignored."""
    count, contents = class_count(loss), loss.target.contents
    if count is None or count < 2 or contents is None or loss.target.dtype != "int64":
        return False
    if (contents.minimum, contents.maximum) != (1, count) or ignored_class(loss) != -100:
        return False
    # A sample that merely lacks class 0 must not pass for it, so it has to hold all the others.
    is_covered = contents.complete or (contents.distinct == count and (contents.rows or 0) >= 4 * count)
    return is_covered and (loss.call.failure is not None or reaches_bounds(loss.target))


def output_layer(scores: Value) -> Instance | None:
    """The layer with weights that gave these scores."""
    for value in scores.upstream(lambda one: one.kind is not Kind.MODULE):
        layer = instance_of(value.call.receiver) if value.call and value.call.op == "forward" else None
        if layer is not None and not {"out_features", "out_channels"}.isdisjoint(layer.attributes):
            return layer
    return None


@dataclass(frozen=True)
class Comparison:
    """Labels meet predicted classes, as in an accuracy line or a metric."""

    call: Call  # what reads the labels: the comparison, or what puts them in a list for it
    labels: Value
    predicted: Value
    pick: Call  # the `argmax`, `max` or `topk` that gave the classes
    is_distance: bool = False  # they are subtracted, not matched

    @property
    def scores(self) -> Value:
        return subject(self.pick)

    @property
    def classes(self) -> int | None:
        shape = self.scores.shape
        axis = axis_in(shape, axis_of(self.pick, 2, -1) if self.pick.op == "topk" else axis_of(self.pick, 1))
        count = None if shape is None or axis is None else shape[axis]
        return count if isinstance(count, int) else None


@shared
def class_comparisons(program: Program) -> list[Comparison]:
    if not program.ops(*ops.RANKINGS):
        return []
    # In `predicted - labels + 1`, the author has allowed for the numbering.
    distances = [
        call for call in program.ops(*_DISTANCES) if not any(use.op in ("add", "sub") for use in call.result.uses)
    ]
    found = []
    for call in (*program.ops("eq", "ne", "not_equal", "equal"), *sklearn_metrics(program), *distances):
        first, second = call.operand(0, "y_true", "input"), call.operand(1, "y_pred", "other")
        for labels, other in ((first, second), (second, first)) if first and second else ():
            for _, predicted in _arrays_in(call, other):
                if (pick := _pick_of(predicted)) is not None:
                    found += [
                        Comparison(reader, array, predicted, pick, call.op in _DISTANCES)
                        for reader, array in _arrays_in(call, labels)
                        if _pick_of(array) is None
                    ]
    return found


def _arrays_in(reader: Call, value: Value, depth: int = 0) -> Iterator[tuple[Call, Value]]:
    """The value, or the arrays whose rows were gathered into it, each with the call that read it."""
    if (held := container_of(value)) is not None and depth < 3:
        for item in held.items:
            yield from _arrays_in(reader, item, depth + 1)
        return
    for origin in value.origins():
        for parent in origin.parents[:1]:
            taker = next((use for use in parent.uses if use.op in _ITEM_READERS), None)
            if taker is not None and parent.kind in (*ARRAYS, Kind.UNKNOWN):
                yield taker, parent
                return
    yield reader, value


def _pick_of(value: Value) -> Call | None:
    picks = []
    for one in same_numbers.upstream(value):
        if not keeps_numbers(one) or not one.parents:
            is_pick = one.call is not None and one.call.op in ops.RANKINGS and one.dtype == "int64"
            if not is_pick or (one.call and one.call.op != "argmax" and one.contents is None):
                return None
            picks.append(one.call)
    return picks[0] if picks else None


def names_in_another_order(program: Program, labels: Value) -> Value | None:
    """An unsorted list of names in which predictions are looked up, where an encoder has sorted the classes."""
    makers = (one.call for one in labels.upstream() if one.call)
    if not any(call.name.startswith(("pandas.get_dummies", "sklearn.preprocessing.")) for call in makers):
        return None
    predicted = [call.result for call in program.ops(*ops.RANKINGS) if comes_from_model(data_of(call))]
    for index in (one for one in influence.downstream(*predicted) if one.is_written):
        lookup = parent_of(index.source, index.node)
        tables = program.values_at(lookup.value) if isinstance(lookup, ast.Subscript) else ()
        for table in tables:
            names = [str(item.constant) for item in exact_items(table) or () if item.kind is Kind.STR]
            if names != sorted(names):
                return table
    return None
