"""## Why it matters

Inputs and labels that are kept side by side belong together only by their position. If one is shuffled without the
other, or each by a draw of its own, every row is trained on another's label, and the model stays at chance.
So does a score, where predictions from a shuffled loader are held against the labels in their first order.

## Example

```
train.py:25  shuffled-apart  `random.shuffle` reorders `questions`, the model's inputs, but not the labels `y_train`
                             (line 37) in the same way, so rows and labels no longer match; shuffle one list of indices
```

## When it holds back

- Both come from what was shuffled, or from one permutation, or the generator is seeded or restored between two
  shuffles.
- The labels are made after the shuffle, or only a part of the inputs is reordered, as in mixup.
- The shuffle only draws a sample, as of a graph's edges, and the labels are kept whole.
"""

import ast
from collections.abc import Iterator
from itertools import islice

from codemods.facts.library.arrays import is_data
from codemods.facts.model.objects import made_by
from codemods.facts.model.values import SAME_LAYOUT, walk
from codemods.facts.operations import sklearn_metrics
from codemods.facts.queries.order import between, repeats
from codemods.facts.training.model_calls import draws_from, loader_of
from codemods.remedies.copies import index_parts
from codemods.rules import (
    Call,
    Derivation,
    Finding,
    Kind,
    Note,
    Program,
    Stakes,
    Value,
    contained_in,
    influence,
    instance_of,
    line_of,
    model_calls,
    rule,
    same_object,
    same_rows,
)

from ._supervision import supervised_passes

_IN_PLACE = ("random.shuffle", "numpy.random.shuffle")
_SEEDS = ("seed", "manual_seed", "set_state", "setstate", "set_rng_state")
_PUT_IN_ORDER = ("setitem", "sort", "sorted", "argsort", "sort_values", "sort_index", "scatter_", "index_copy_", "zip")
_ROW_FOR_ROW = SAME_LAYOUT | {Derivation.RESHAPE, Derivation.MATH}


@rule
def shuffled_apart(program: Program) -> Iterator[Finding]:
    """Inputs and labels are not shuffled together."""
    shuffles = [
        *program.ops("shuffle", "randperm", "permutation", "sample"),
        *filter(_shuffles, program.ops("DataLoader")),
    ]
    for one in supervised_passes(program) if shuffles else ():
        given, target = next(iter(one.of.call.args), None), one.losses[0].target
        if given is None:
            continue
        sides = {
            "inputs": (_rows_of(given), {*one.of.data, *influence.upstream(one.losses[0].input)}),
            "labels": (_rows_of(target), one.target_data),
        }
        for side, other in (("inputs", "labels"), ("labels", "inputs")):
            rows, theirs = sides[side][0], sides[other]
            call = next((call for call in shuffles if _reorders(call, rows) and not _reaches(call, theirs[1])), None)
            if call is None or not _is_older(theirs[0], call) or _is_repeated(program, call, shuffles):
                continue
            if _is_within_one_row(call, rows) or (_is_cut(rows, call) and not _has_picks(theirs[0])):
                continue
            what = target if side == "inputs" else given
            message = (
                f"{call} shuffles the {side}, but the {other} {what} ({line_of(what, call)}) are not reordered in the "
                "same way, so rows and labels no longer match; shuffle one list of indices and use it for both"
            )
            others = (one for one in shuffles if one is not call and _reorders(one, theirs[0]))
            yield Finding(call, message, causes=tuple(Note(one, f"the {other} are shuffled here") for one in others))
            break
    yield from _scored_in_another_order(program)


def _scored_in_another_order(program: Program) -> Iterator[Finding]:
    """Predictions that are gathered from a shuffled loader, against labels that were there before its loop."""
    for one in model_calls(program):
        loop = next(iter(one.call.loops), None)
        made = made_by(loader) if loop and not one.trains and (loader := loader_of(loop)) else None
        if loop is None or made is None or not _shuffles(made) or not draws_from(one, loop):
            continue
        if any(use.op in _PUT_IN_ORDER for use in one.readers):
            continue
        for score in (use for use in one.readers if use.time > loop.end and _pairs_rows(program, use)):
            labels = [side for side in score.operands[:2] if side not in one.consequences and is_data(side)]
            rows = set(influence.upstream(*made.args[:1]))
            if labels and _is_among(labels[0], rows) and not _reaches(made, set(influence.upstream(labels[0]))):
                message = (
                    f"{made} shuffles the rows that {one.name} predicts, but {score} ({line_of(score, made)}) holds "
                    f"them against {labels[0]} in its first order; give it `shuffle=False`"
                )
                yield Finding(made, message, stakes=Stakes.SPARES_TRAINING, misreports=one.call.result)


def _pairs_rows(program: Program, call: Call) -> bool:
    return call.op in ("eq", "ne") or call in sklearn_metrics(program)


def _is_among(labels: Value, dataset: set[Value]) -> bool:
    return labels.rank != 0 and any(one in dataset and is_data(one) for one in same_rows.upstream(labels))


def _shuffles(loader: Call) -> bool:
    return (
        (obj := instance_of(loader.result)) is not None
        and obj.setting("shuffle") is True
        and ("generator" not in obj.attributes or obj.attributes["generator"].kind is Kind.NONE)
    )


def _rows_of(value: Value) -> set[Value]:
    """What it has its rows from, one for one, and the indices and loaders that picked them."""

    def sources(one: Value) -> list[Value]:
        call = one.call
        if call is not None and call.op == "getitem":
            return [*one.parents, *contained_in(*call.args)]
        if call is not None and call.receiver is not None and call.receiver.kind is Kind.LOADER:
            return [*one.parents, call.receiver.origins()[0]]
        if one.derivation is Derivation.MATH:
            arrays = [parent for parent in one.parents if parent.kind is one.kind and parent.rank == one.rank]
            return arrays if len(arrays) == 1 else []
        is_join = call is not None and call.op in ("cat", "concatenate", "where")
        if one.derivation not in _ROW_FOR_ROW or is_join:
            return []
        # The numbers of an array come from a list's items, and its order from the list.
        return [*one.parents, *(given for given in (call.args[:1] if call else ()) if given.kind is Kind.LIST)]

    return set(walk([value], sources))


def _shuffled(call: Call) -> list[Value]:
    """The values that are in this call's order."""
    is_in_place = call.name in _IN_PLACE or (call.op == "shuffle" and "default_rng" in call.name)
    if is_in_place and call.args:
        return [value for value in same_object.around(call.args[0]) if value.time > call.time]
    is_draw = (
        call.name in ("torch.randperm", "numpy.random.permutation", "sklearn.utils.shuffle")
        or "default_rng" in call.name
    )
    return contained_in(call.result) if is_draw or call.op == "DataLoader" or call.name == "DataFrame.sample" else []


def _reorders(call: Call, rows: set[Value]) -> bool:
    return not rows.isdisjoint(_shuffled(call))


def _reaches(call: Call, data: set[Value]) -> bool:
    shuffled = _shuffled(call)
    if call.op == "DataLoader":
        loaders = (value.call.receiver for value in data if value.call and value.call.receiver)
        return any(one.object is call.result.object for one in same_rows.upstream(*loaders))  # or it is a copy
    return not data.isdisjoint(influence.downstream(*contained_in(*shuffled)))


def _is_within_one_row(call: Call, rows: set[Value]) -> bool:
    """Whether each pass of a loop shuffles the parts of one sample, and the samples are stacked after it."""
    loops = repeats(call)[:1]
    return any(one.call and one.call.op == "stack" and one.call.time > loop.end for loop in loops for one in rows)


def _is_cut(rows: set[Value], shuffle: Call) -> bool:
    """A shuffle and a slice draw a sample, which has no row for each label unless those are picked too."""
    picks = (one.call for one in rows if one.call and one.call.op == "getitem" and one.call.time > shuffle.time)
    firsts = (part.expression for pick in picks for part in islice(index_parts(pick.args[1]), 1))
    return any(isinstance(first, ast.Slice) and (first.lower or first.upper) for first in firsts)


def _has_picks(rows: set[Value]) -> bool:
    return any(one.call and one.call.op in ("getitem", "iterate") for one in rows)


def _is_older(rows: set[Value], call: Call) -> bool:
    """Whether these rows were there before the shuffle, and are data rather than constants."""
    makers = {value.call.op for value in rows if value.call is not None}
    is_constant = not makers.isdisjoint(("ones", "zeros", "full", "ones_like", "zeros_like", "arange", "empty"))
    is_constant |= any(_repeats_one_item(given.node) for one in rows if one.call for given in one.call.args[:1])
    return not is_constant and any(0 < value.time < call.time and value.kind is not Kind.INT for value in rows)


def _repeats_one_item(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(items, ast.Mult()):
            return len(getattr(items, "elts", ())) == 1 or _repeats_one_item(items)
    return False


def _is_repeated(program: Program, call: Call, shuffles: list[Call]) -> bool:
    twins = [other for other in shuffles if other is not call and other.op == call.op]
    generators = [made_by(one.receiver) for one in (call, *twins)]
    if len({made for made in generators if made is not None and made.inputs}) > 1:
        return True  # each has a generator of its own, with a seed
    if "random_state" in call.keywords and any("random_state" in other.keywords for other in twins):
        return True
    return any(between(program.ops(*_SEEDS), *sorted((call, other), key=lambda one: one.time)) for other in twins)
