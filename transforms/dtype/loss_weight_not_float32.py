"""## Why it matters

Class weights must have the dtype of the scores. scikit-learn's `compute_class_weight` and numpy's arithmetic give
float64, and a list of whole numbers gives int64, so the loss raises "expected scalar type Float but found Double".

## Example

```diff
-criterion = nn.CrossEntropyLoss(weight=torch.tensor(weights))
+criterion = nn.CrossEntropyLoss(weight=torch.tensor(weights, dtype=torch.float32))
```

## When it holds back

- The model is float64 too, or its dtype is unknown.
- The binary losses, and `CrossEntropyLoss` with probabilities as targets, accept weights of any dtype.
- Counts or shares of the classes are explained: their inverse is what balances them.
- So are weights in the order of `value_counts` or of a `Counter`, which need not be that of the classes.
- Weights that have other readers, such as a sampler or a `print`, are cast only where the loss is given them.
"""

from collections.abc import Iterable, Iterator

from codemods.facts.library.dtypes import INTEGERS
from codemods.facts.model.values import walk
from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.phrases import dtype_origin
from codemods.rules import (
    Call,
    Cast,
    Fault,
    Finding,
    Kind,
    Program,
    Value,
    line_of,
    loss_calls,
    name_of,
    readers,
    remedies,
    rule,
    same_numbers,
    same_object,
    suits_any_operand,
)

_COUNT = ("bincount", "value_counts")


@suits_any_operand
@rule
def loss_weight_not_float32(program: Program) -> Iterator[Finding]:
    """Class weights are float64 or integers, and the scores are float32."""
    faults = []
    for loss in loss_calls(program, CLASS_INDEX_LOSSES):
        weight = loss.settings.get("weight")
        has_indices = loss.name != "cross_entropy" or loss.target.dtype in INTEGERS
        if weight is None or weight.kind is not Kind.TENSOR or weight.dtype not in ("float64", *INTEGERS):
            continue
        if not has_indices or loss.input.dtype != "float32":
            continue
        if _grows_with_the_counts(weight):
            message = f"{weight} holds the count or share of each class, which favours the common ones; divide by it"
            yield Finding(weight, message, crash=loss.call)
        elif counting := _counted_by_frequency(weight):
            where = line_of(counting, weight)
            message = f"{weight} is in the order of `value_counts` ({where}), the commonest first; add `.sort_index()`"
            yield Finding(weight, f"{message}, and make it float32", crash=loss.call)
        elif counter := _counted_as_met(weight):
            order = f"the order in which {counter} ({line_of(counter, weight)}) first met each class"
            yield Finding(weight, f"{weight} is in {order}; sort it by class, and make it float32", crash=loss.call)
        else:
            faults.append(Fault(loss.call, weight, Cast(weight.dtype or "", "float32")))

    for remedy in remedies(program, faults):
        value, call = remedy.values[0], remedy.faults[0].call
        message = (
            f"{name_of(value)} is {value.dtype}{dtype_origin(value, value)}; it weights float32 scores in {call} "
            f"({line_of(call, value)})"
        )
        yield Finding(value, message + remedy.why_not, remedy.fix(), crash=call)


def _grows_with_the_counts(weight: Value) -> bool:
    def sources(value: Value) -> Iterable[Value]:
        is_share = value.call is not None and value.call.op == "truediv" and not value.call.args[1].rank
        return value.call.args[:1] if value.call and is_share else same_numbers.sources(value)

    return any(map(_is_a_count, walk([weight], sources)))


def _is_a_count(value: Value) -> bool:
    if value.call is not None:
        return value.call.op in _COUNT
    return any(
        pair.call and pair.call.op == "unique" and "return_counts" in pair.call.keywords for pair in value.parents
    )


def _counted_by_frequency(weight: Value) -> Call | None:
    """A `value_counts` whose numbers are taken by position, without being put in the order of the classes."""
    calls = [one.call for one in weight.upstream(lambda one: one.kind is not Kind.INT) if one.call]
    if any(call.op in ("sort_index", "reindex", "to_dict") for call in calls):
        return None
    for call in (call for call in calls if call.op == "value_counts"):
        if all(use.op != "getitem" for use in readers(same_object.downstream(call.result))):
            return call
    return None


def _counted_as_met(weight: Value) -> Call | None:
    """A `Counter` of unsorted labels, whose counts are taken in its own order."""
    calls = [one.call for one in weight.upstream() if one.call]
    if any(call.op in ("sorted", "sort", "ImageFolder") for call in calls):
        return None
    for call in (call for call in calls if call.name == "collections.Counter"):
        uses = {use.op for use in readers(same_object.downstream(call.result))}
        if "values" in uses and uses.isdisjoint(("getitem", "get", "items", "sorted")):
            return call
    return None
