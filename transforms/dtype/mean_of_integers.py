"""## Why it matters

Unlike numpy, torch takes no mean, deviation or norm of bools or integers. An accuracy line raises "could not infer
output dtype. Input dtype must be either a floating point or complex dtype".

## Example

```diff
-accuracy = (predicted == labels).mean()
+accuracy = (predicted == labels).float().mean()
```

## When it holds back

- numpy arrays, and calls with `dtype=`, work as they are.
- Statistics of a dataset's raw bytes are explained if its items are scaled: they would be 255 times too large for
  the items that they are meant to normalise.
- So are predicted classes that are averaged along a dim, as in a vote. For their overall mean, the fix is unsafe.
- So is an accuracy that compares probabilities, and not classes, with the labels.
- So is a sum of bools, as in a Dice score, which is their union.
- So are numbers such as timestamps, which float32 cannot tell apart.
- So is arithmetic on bytes, as in `(restored - truth) ** 2`: it has wrapped around before the mean is taken.
"""

from collections.abc import Iterator

from codemods.facts.library.arrays import subject
from codemods.facts.library.loss_dtypes import FLOAT_REDUCTIONS, NOT_FLOAT
from codemods.facts.model.values import SAME_NUMBERS
from codemods.facts.queries.layouts import axis_asked, step_name
from codemods.facts.queries.scaling import raw_read
from codemods.rules import (
    Call,
    Cast,
    Fault,
    Finding,
    Fix,
    Kind,
    Program,
    Value,
    line_of,
    name_of,
    ops,
    remedies,
    rule,
    same_numbers,
    suits_any_operand,
)


@suits_any_operand
@rule
def mean_of_integers(program: Program) -> Iterator[Finding]:
    """The mean, deviation or norm of a bool or integer tensor is taken."""
    faults = []
    for call in program.ops(*FLOAT_REDUCTIONS):
        given = subject(call)
        is_torch = call.name.startswith(("Tensor.", "torch.")) and given.kind is Kind.TENSOR
        if not is_torch or given.dtype not in NOT_FLOAT or "dtype" in call.keywords:
            continue
        if given.dtype == "uint8" and (raw := raw_read(program, given)):
            message = (
                f"{given} is uint8, but `{call.op}` takes floats; the raw data ({line_of(raw, given)}) is not "
                "scaled as the dataset's items are, so cast it and scale it the same way"
            )
            yield Finding(given, message, crash=call)
        elif axis_asked(call) is not None and _holds_positions(given):
            message = f"{given} holds class numbers, whose `{call.op}` is no class; for a vote, take their `mode`"
            yield Finding(given, message, crash=call)
        elif scores := _unrounded_scores(given):
            message = f"{given} asks whether the raw scores {scores} equal the labels; turn them into classes first"
            yield Finding(given, message, crash=call)
        elif given.dtype == "bool" and (total := _sum_of_bools(given)):
            message = (
                f"{total} adds bools, which gives their union; cast them first for a count, or else cast the union"
            )
            yield Finding(given, message, crash=call)
        else:
            faults.append(Fault(call, given, Cast(given.dtype or "", "float32")))

    for remedy in remedies(program, faults):
        value, call = remedy.values[0], remedy.faults[0].call
        message = f"{name_of(value)} is {value.dtype}, but `{call.op}` ({line_of(call, value)}) takes floats"
        fix = remedy.fix()
        if fix and _holds_positions(value):
            message, fix = f"{message}; these are predicted classes, and not hits", Fix.unsafe(*fix.edits)
        yield Finding(value, message + remedy.why_not, fix, crash=call)


def _sum_of_bools(value: Value) -> Call | None:
    return next((one.call for one in value.origins(SAME_NUMBERS) if one.call and one.call.op == "add"), None)


def _unrounded_scores(value: Value) -> Value | None:
    tests = (one.call for one in same_numbers.upstream(value) if one.call and one.call.op in ("eq", "ne"))
    sides = (side for test in tests if all(one.rank for one in test.operands[:2]) for side in test.operands[:2])
    return next((side for side in sides if all(map(_is_raw_score, side.origins(SAME_NUMBERS)))), None)


def _is_raw_score(value: Value) -> bool:
    return step_name(value.call).lower() in ("linear", "sigmoid", "softmax", "tanh")


def _holds_positions(value: Value) -> bool:
    makers = (one.call for one in same_numbers.upstream(value) if one.call)
    return value.dtype == "int64" and any(call.op in ops.RANKINGS for call in makers)
