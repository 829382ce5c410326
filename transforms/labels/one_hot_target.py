"""## Why it matters

`CrossEntropyLoss` and `NLLLoss` take one class index for each row. Integer one-hot labels, as `get_dummies` or
`np.eye` make them, raise "Expected floating point type for target with class probabilities". A line that compares
predicted classes with them fails too, or broadcasts.

## Example

```diff
-labels = torch.tensor(pd.get_dummies(species).values)
+labels = torch.tensor(pd.get_dummies(species).values).long().argmax(dim=1)
 loss = criterion(model(features), labels)
 correct = (predicted == labels).sum()
```

The same goes for segmentation masks with a plane for each class, whether the planes come first or last.

## When it holds back

- Float one-hot and soft targets, which `CrossEntropyLoss` accepts, are left alone.
- Labels that something else needs as they are become indices only where the loss takes them.
- Labels in which any row has several classes, or none, or fractions, are explained: `argmax` would lose some.
- So are labels that are one-hot along two dims.
- So are tables of different widths, as when each split is encoded by itself.
- If only some rows could be scanned, the fix is unsafe, and the message says how many.
- So it is where an encoder sorted the classes, and predictions are looked up in an unsorted list of names.
"""

from collections.abc import Iterator

from codemods.facts.library.dtypes import FLOATS
from codemods.facts.model.sizes import differ, typical
from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.classes import class_comparisons, names_in_another_order, output_layer
from codemods.facts.queries.contents import sample_note
from codemods.remedies.class_indices import ToIndices, is_one_hot
from codemods.rules import (
    Call,
    Fault,
    Finding,
    Fix,
    Kind,
    LossCall,
    Program,
    line_of,
    loss_calls,
    name_of,
    remedies,
    rule,
    shape_of,
)


@rule
def one_hot_target(program: Program) -> Iterator[Finding]:
    """One-hot labels go to a loss that takes class indices."""
    faults = []
    for loss in loss_calls(program, CLASS_INDEX_LOSSES):
        target, contents, depths = loss.target, loss.target.contents, _refused_class_axes(loss)
        if not depths or contents is None or contents.one_hot_axes is None:
            continue
        start = f"{target} is {shape_of(target)}"
        possible = {depth for depth in depths if is_one_hot(target, depth)}
        if len(possible) == 1:
            faults.append(Fault(loss.call, target, ToIndices(target, *possible)))
        elif possible:
            message = f"{start} and one-hot along two dims, but {loss.call} takes class indices, from one of them"
            yield Finding(loss.call, message, crash=loss.call)
        elif contents.whole and (contents.minimum, contents.maximum) == (0, 1) and not contents.one_hot_axes:
            message = (
                f"{start} and not every row has exactly one class, but {loss.call} takes one class index a row; "
                "leave out the rows with none, and for several, use `BCEWithLogitsLoss` with float labels"
            )
            yield Finding(loss.call, message, crash=loss.call)
        elif contents.whole is False and loss.name == "nll_loss" and not target.graph:
            message = f"{start} and holds fractions, but {loss.call} takes class indices; `CrossEntropyLoss` takes both"
            yield Finding(loss.call, message, crash=loss.call)

    for remedy in remedies(program, [*faults, *_compared_with_classes(program)]):
        value, call = remedy.values[0], remedy.faults[0].call
        sampled = sample_note(fault.value.contents for fault in remedy.faults)
        message = f"{name_of(value)} is one-hot, but {call} ({line_of(call, value)}) takes class indices{sampled}"
        message += remedy.why_not
        is_crash = any(fault in faults for fault in remedy.faults) or _cannot_broadcast(remedy.faults[0])
        if names := names_in_another_order(program, value):
            message += f"; the encoder sorts the classes, but {names} ({line_of(names, value)}) has another order"
        fix = Fix(tuple(remedy.edits()), is_safe=is_crash and not sampled and not names)
        crash = call if is_crash else _failed_metric(program, remedy.faults[0])
        yield Finding(value, message, fix if remedy.sites else None, crash=crash)


def _refused_class_axes(loss: LossCall) -> list[int]:
    """Where, counted from the end, the target may have an entry for each class, if the loss cannot take it so."""
    scores, target = loss.input.shape, loss.target.shape
    if loss.target.kind is not Kind.TENSOR or not target:
        return []
    takes_floats = loss.name == "cross_entropy" and loss.target.dtype in (*FLOATS, None)
    if len(target) == 1:
        return [1] if _is_one_sample(loss) and not takes_floats else []
    if scores is None:
        is_proved = loss.target.contents is not None and loss.target.contents.rows is None
        return [len(target) - 1] if is_proved and not takes_floats and target[1] != 1 else []
    if len(scores) != len(target):
        return []
    if not any(map(differ, scores[1:], target[1:])):
        return [] if takes_floats else [depth for depth in (len(target) - 1, 1) if target[-depth] != 1]
    has_classes_last = not any(map(differ, (*scores[2:], scores[1]), target[1:]))
    return [1] if has_classes_last and target[-1] != 1 else []


def _is_one_sample(loss: LossCall) -> bool:
    """The one dim of the scores is that of the classes, and not of a batch with one score a row."""
    layer, shape = output_layer(loss.input), loss.input.shape
    count = layer.attributes["out_features"].dim if layer and "out_features" in layer.attributes else 1
    return shape is not None and len(shape) == 1 and count != 1 and not differ(count, shape[0])


def _compared_with_classes(program: Program) -> Iterator[Fault]:
    """`predicted == labels`, and scikit-learn's metrics, where `predicted` has no dim for the classes."""
    for compared in class_comparisons(program):
        call, labels, scores = compared.call, compared.labels, compared.scores
        reshaped = labels.call
        if compared.is_distance:
            continue
        if reshaped is not None and reshaped.op in ("view_as", "reshape_as"):
            call, labels = reshaped, reshaped.operands[0]
        elif compared.predicted.rank is None or labels.rank != compared.predicted.rank + 1:
            continue
        depths = dict.fromkeys(((labels.rank or 0) - 1, 1))
        depth = next((depth for depth in depths if depth > 0 and is_one_hot(labels, depth)), None)
        if (
            depth
            and labels.shape
            and scores.rank in (None, labels.rank)
            and not differ(compared.classes, labels.shape[-depth])
        ):
            yield Fault(call, labels, ToIndices(labels, depth))


def _cannot_broadcast(fault: Fault) -> bool:
    shape = fault.value.shape or ()
    if fault.call.failure is not None or fault.call.op.endswith("_as") or fault.call.name.startswith("sklearn."):
        return True
    return fault.call.op in ("eq", "ne") and len(shape) == 2 and differ(*map(typical, shape)) and shape[0] != 1


def _failed_metric(program: Program, fault: Fault) -> Call | None:
    """The metric that raised, where the labels were gathered in a list for it."""
    later = (call for call in program.all_calls if call.failure and call.time > fault.call.time)
    return next((call for call in later if call.name.startswith("sklearn.metrics.")), None)
