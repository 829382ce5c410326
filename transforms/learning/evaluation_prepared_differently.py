"""## Why it matters

A model only knows inputs that are prepared as those of its training were. A scaler that is fitted again on the
validation rows, or a normalisation that only the training has, gives it other numbers for the same things.

## Example

```diff
 train_rows = scaler.fit_transform(train_rows)
-valid_rows = scaler.fit_transform(valid_rows)
+valid_rows = scaler.transform(valid_rows)
```

Labels that `pandas.factorize` numbers in each split by itself are explained. So is a table that a run finds to have the
training's columns in another order, or other dummies.

## When it holds back

- The second fit is for other columns, such as the targets, or for another training.
- A step that the evaluation lacks is explained. It must be torchvision's `Normalize`, or a scaling without which a run
  saw inputs ten times as large.
"""

import ast
import re
from collections.abc import Iterator
from itertools import product

from codemods.facts.model.objects import held_by
from codemods.facts.model.values import SAME_NUMBERS
from codemods.facts.operations import method_of
from codemods.facts.queries.failures import last_seen
from codemods.facts.queries.layouts import data_of, step_name
from codemods.facts.training.model_calls import training_calls_of_same_model
from codemods.rules import (
    Call,
    Derivation,
    Finding,
    Fix,
    Kind,
    ModelCall,
    Note,
    Program,
    Replace,
    Stakes,
    Value,
    contained_in,
    influence,
    instance_of,
    line_of,
    model_calls,
    quoted,
    rule,
)

from ._inputs import first_inputs
from ._supervision import supervised_passes

_SCALER = re.compile(r"^sklearn\..*(Scaler|PCA|Vectorizer|(Power|Quantile)Transformer)\.")
_RATIO = 10
_SCALES = ("truediv", "itruediv", "div", "div_", "fit_transform", "transform", "normalize")


@rule
def evaluation_prepared_differently(program: Program) -> Iterator[Finding]:
    """The evaluation's inputs are scaled otherwise than the training's."""
    yield from _numbered_apart(program)
    if program.run is None and not program.ops("fit_transform", "fit", "Normalize"):
        return
    for one in model_calls(program):
        trained = None if one.trains else next(training_calls_of_same_model(program, one), None)
        if trained is not None and trained.model.object is one.model.object and trained.time < one.time:
            found = (
                _fitted_again(program, one, trained)
                or _lacks_normalize(one, trained)
                or _lacks_scaling(one, trained)
                or _has_other_columns(one, trained)
            )
            yield from [found] if found else ()


def _numbered_apart(program: Program) -> Iterator[Finding]:
    """`factorize` numbers the classes in the order in which it meets them."""
    calls = [call for call in program.calls("pandas.factorize", "Series.factorize") if "sort" not in call.keywords]
    learned = {value.call for one in supervised_passes(program) for value in one.target_data} if calls[1:] else set()
    for first, second in product(calls, repeat=2):
        if first in learned and second not in learned and _are_parts_of_one_column(data_of(first), data_of(second)):
            message = (
                f"{second} numbers the classes of each split in its own order, so the evaluation's labels are not the "
                "training's; number them once, before the split"
            )
            yield Finding(second, message, stakes=Stakes.SPARES_TRAINING, misreports=second.result)


def _are_parts_of_one_column(one: Value, other: Value) -> bool:
    picks = [origin.call for side in (one, other) for origin in side.origins()]
    if len(picks) != 2 or picks[0] is None or picks[1] is None or {picks[0].op, picks[1].op} != {"getitem"}:
        return False
    (table, key), (other_table, other_key) = picks[0].args, picks[1].args
    return key.is_constant and key.constant == other_key.constant and table.origins() != other_table.origins()


def _fits(program: Program, one: ModelCall) -> list[Call]:
    """The fits of scikit-learn's transformers that a pass's inputs depend on."""
    found = []
    for call in (value.call for value in one.data if value.call and _SCALER.search(value.call.name)):
        fits = (
            fit
            for fit in program.ops("fit", "fit_transform")
            if fit.receiver and call.receiver and fit.receiver.object is call.receiver.object
        )
        earlier = [fit for fit in fits if fit.time <= call.time]
        found += earlier[-1:] if call.op in ("transform", "fit_transform") else []
    return found


def _fitted_again(program: Program, one: ModelCall, trained: ModelCall) -> Finding | None:
    ours, theirs = _fits(program, one), _fits(program, trained)
    for fit in (fit for fit in ours if fit not in theirs and fit.receiver):
        first = next((other for other in theirs if other.name.rpartition(".")[0] == fit.name.rpartition(".")[0]), None)
        if (
            first is None
            or first in ours
            or _is_the_same_fit(first, fit, one)
            or first.receiver is None
            or fit.receiver is None
        ):
            continue
        message = (
            f"{fit} fits the scaler again on the rows that {one.name} is evaluated on, so they are not scaled as its "
            f"training rows were ({line_of(first, fit)}); use `transform` of that scaler"
        )
        fits = [
            other
            for other in program.ops("fit", "fit_transform")
            if other.receiver and other.receiver.object is fit.receiver.object
        ]
        is_next = fit.op == "fit_transform" and fits[: fits.index(fit)][-1:] == [first] and first.node is not fit.node
        fix = None
        if is_next and isinstance(fit.node, ast.Call) and len(fit.args) == 1 and len(program.values_at(fit.node)) == 1:
            fix = Fix.unsafe(Replace(fit.source, fit.node.func, f"{fit.source.segment(fit.receiver.node)}.transform"))
        return Finding(fit, message, fix, stakes=Stakes.SPARES_TRAINING, misreports=one.call.argument(0))
    return None


def _is_the_same_fit(first: Call, second: Call, evaluation: ModelCall) -> bool:
    """A dataset for each phase may fit a scaler of its own to the training rows, and then transform its part."""
    is_in_a_dataset = first.node is second.node or method_of(second.frame, Kind.DATASET) is not None
    has_same_rows = first.inputs[-1].origins() == second.inputs[-1].origins()
    steps = (value.call for value in evaluation.data if value.call and value.call.op == "transform")
    is_applied = second.op == "fit" or any(step.frame is second.frame for step in steps)
    return has_same_rows or (is_applied and is_in_a_dataset)


def _pipeline(one: ModelCall) -> tuple[Call, list[str]] | None:
    """The one `Compose` that its loader's dataset holds, with the names of its steps."""
    draws = (value.call.receiver for value in one.data if value.call and value.call.receiver)
    held = held_by(*(loader for loader in draws if loader.kind is Kind.LOADER), depth=3)
    made = {obj.made for value in held if (obj := instance_of(value)) and obj.made and obj.made.op == "Compose"}
    if len(made) != 1 or not (compose := made.pop()).args or not isinstance(compose.args[0].node, ast.List):
        return None
    steps = [instance_of(step) for step in contained_in(compose.args[0])[1:]]
    names = [step.type for step in steps if step is not None and step.type.startswith("torchvision.")]
    return (compose, [name.rpartition(".")[2] for name in names]) if len(names) == len(steps) else None


def _lacks_normalize(one: ModelCall, trained: ModelCall) -> Finding | None:
    ours, theirs = _pipeline(one), _pipeline(trained)
    if ours is None or theirs is None or ("Normalize" in ours[1]) == ("Normalize" in theirs[1]):
        return None
    if any(_scalings(each) for each in (one, trained)):
        return None
    (lacking, _), (having, _) = (theirs, ours) if "Normalize" in ours[1] else (ours, theirs)
    message = (
        f"these transforms lack the `Normalize` of those at {line_of(having, lacking)}, so {one.name} is evaluated on "
        "inputs of another scale than it is trained on"
    )
    return Finding(lacking, message, causes=(Note(having, "these transforms have it"),))


def _scalings(one: ModelCall) -> list[Value]:
    given = influence.upstream(*one.call.args[:1])
    return [
        value
        for value in given
        if value.kind is not Kind.INT and value.kind is not Kind.FLOAT and step_name(value.call) in _SCALES
    ]


def _lacks_scaling(one: ModelCall, trained: ModelCall) -> Finding | None:
    ours, theirs = next(first_inputs(one), None), next(first_inputs(trained), None)
    if ours is None or theirs is None:
        return None
    extent, usual = (max(map(abs, each.bounds)) for each in (ours, theirs))
    extra = [value for value in _scalings(trained) if value not in _scalings(one)]
    if not usual or extent < _RATIO * usual or len(_scalings(one)) >= len(_scalings(trained)):
        return None
    given = one.call.args[0]
    message = (
        f"{given} reaches {extent:.3g} where the training's inputs reach {usual:.3g}: it lacks the scaling that they "
        f"get from {extra[0]} ({line_of(extra[0], given)}), so it is not normalised in the same way"
    )
    own = [value for value in one.data if value.is_written and value.call and value not in trained.data]
    causes = (
        Note(extra[0], "the training's inputs are scaled here"),
        *(Note(value, "these come from here") for value in own[-2:]),
    )
    return Finding(given, message, causes=causes, stakes=Stakes.SPARES_TRAINING, misreports=given)


def _table_behind(one: ModelCall) -> tuple[Value, tuple[str, ...]] | None:
    """The one table whose columns are the input's, in their order, with their names."""

    def keeps_columns(value: Value) -> bool:
        is_pick = value.call is not None and value.call.op == "getitem" and value.derivation is Derivation.RESHAPE
        return value.kind is not Kind.FRAME and not is_pick and value.derivation in (*SAME_NUMBERS, Derivation.MATH)

    tables = [
        value for given in one.call.args[:1] for value in given.upstream(keeps_columns) if value.kind is Kind.FRAME
    ]
    names = dict(last_seen(tables[0]).settings).get("columns") if len(tables) == 1 else None
    return (tables[0], names) if isinstance(names, tuple) else None


def _has_other_columns(one: ModelCall, trained: ModelCall) -> Finding | None:
    ours, theirs = _table_behind(one), _table_behind(trained)
    if ours is None or theirs is None or ours[1] == theirs[1] or len(ours[1]) != len(theirs[1]):
        return None
    table, other = ours[0], theirs[0]
    if sorted(ours[1]) == sorted(theirs[1]):
        how = f"has the training's columns ({line_of(other, table)}) in another order"
    elif all(step_name(origin.call) == "get_dummies" for side in (table, other) for origin in side.origins()):
        how = f"has dummies for other values than the training's table ({line_of(other, table)})"
    else:
        return None
    given, wanted = next(pair for pair in zip(ours[1], theirs[1], strict=True) if pair[0] != pair[1])
    message = f"{table} {how}, so {one.name} is given {quoted(given)} where it was trained on {quoted(wanted)}"
    return Finding(table, message, stakes=Stakes.SPARES_TRAINING, misreports=one.call.args[0])
