"""## Why it matters

A model that was written for batches takes the first dim for the batch. Given one (C, H, W) image, batch norm raises
"expected 4D input", and a flatten makes one row of each channel, which the next `Linear` refuses.

## Example

```diff
 image, label = test_set[0]
-scores = model(image)
+scores = model(image.unsqueeze(0))
```

## When it holds back

- A model that works on one sample as it is, as plain convolutions and `Linear` layers do, is left alone.
- Training on single samples is explained: it needs a `DataLoader`, and the batch size is yours to choose. A
  loop over a dataset itself is left to `dataset-without-loader`.
- So is a sequence for a recurrent layer without `batch_first`, whose batch dim is the second.
- A call whose result is then read along dim 0, which would become the batch dim, is explained. So is one whose result
  is indexed, looped over, stacked, written into a name or a file, or handed to other code, unless a reader such as
  `argmax(1)` shows that it was meant to be a batch.
"""

from collections.abc import Iterator

from codemods.facts.queries.layouts import is_trained_on, reader_of_first_axis
from codemods.facts.queries.unbatched import training_loop_over_dataset
from codemods.facts.tables.layer_table import RECURRENT, TRANSFORMERS
from codemods.remedies.placement import is_binding
from codemods.rules import (
    HOLE,
    Call,
    Derivation,
    Finding,
    Fix,
    Instance,
    Kind,
    Program,
    Value,
    Wrap,
    instance_of,
    layer_calls,
    line_of,
    ops,
    rule,
    shape_of,
)

from ._lone_samples import lone_samples
from ._one_result import reader_of_one_sample

_TIME_FIRST = (*RECURRENT, *TRANSFORMERS, "MultiheadAttention")


@rule
def missing_batch_dim(program: Program) -> Iterator[Finding]:
    """One sample goes into a model that needs a batch."""
    for lone in lone_samples(program):
        if training_loop_over_dataset(lone.call):
            continue
        sample = next(iter(lone.missing))
        message = f"{sample} is one sample, {shape_of(sample)}, but {lone.call} takes a batch"
        fix = None
        if is_trained_on(lone.call.result):
            message += "; draw batches with a `DataLoader`, or add a batch dim to both the input and the target"
        elif layer := _time_first_reader(program, lone.call, sample):
            message += f"; {layer} ({line_of(layer, sample)}) has no `batch_first`, so the new dim may belong second"
        elif reader := reader_of_first_axis(lone.call.result) or reader_of_one_sample(lone.call):
            message += f"; add a batch dim, and allow for it in {reader} ({line_of(reader, sample)})"
        elif places := {_place(program, value): count for value, count in lone.missing.items()}:
            edits = [Wrap(at.source, at.node, HOLE + ".unsqueeze(0)" * count) for at, count in places.items() if at]
            fix = Fix.safe(*edits) if len(edits) == len(lone.missing) else None
        yield Finding(sample, message, fix, crash=lone.crash)


def _time_first_reader(program: Program, model_call: Call, sample: Value) -> Call | None:
    """A recurrent or attention layer that gets the sample's dims in their order, and takes the second for the batch."""
    in_order = set(sample.downstream(lambda one: one.call is None or one.call.op not in ops.REORDERS))
    layers = (used for used in layer_calls(program, _TIME_FIRST) if model_call.includes(used.call))
    return next((one.call for one in layers if one.input in in_order and not _is_batch_first(one.layer)), None)


def _is_batch_first(layer: Instance) -> bool:
    stacked = (instance_of(layer.attributes.get(name)) for name in ("encoder_layer", "decoder_layer"))
    return any(one.setting("batch_first") for one in (layer, *stacked) if one)


def _place(program: Program, sample: Value) -> Value | None:
    """The nearest expression that never holds a batch: a helper may be given batches by its other callers."""
    for value in sample.upstream(lambda one: one.derivation in (Derivation.ALIAS, Derivation.MOVE, Derivation.CAST)):
        is_expression = value.is_written and value.derivation is not Derivation.SPREAD and not is_binding(value)
        if is_expression and all(twin.rank == sample.rank for twin in program.values_at(value.node)):
            return value if value.kind is Kind.TENSOR else None
    return None
