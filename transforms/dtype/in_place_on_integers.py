"""## Why it matters

`x /= 255` writes its result into `x`, and an integer tensor or array cannot hold fractions. torch raises "result type
Float can't be cast to the desired output type Byte", and numpy "Cannot cast ufunc 'divide' output".

## Example

```diff
-images /= 255
+images = images / 255
```

Where the change in place is the point, as in a helper that returns nothing or in `table[:, 0] /= 10`, the data is
made float where it is created instead.

## When it holds back

- A moving average over a whole `state_dict()` meets batch norm's integer counter. That is explained.
- Floor division, pandas columns and numpy scalars work as they are.
- If other names rely on the change in place and no one place can make the data float, it is explained: a new tensor
  would end the crash and leave them unscaled. That holds for a slice or a view whose base is read later, too,
  and for a table whose other columns are read as integers.
- Bytes whose arithmetic may have wrapped around are explained, as are numbers that float32 cannot tell apart.
- Bytes that go on to an image transform are explained: `ToTensor` would not scale floats.
- Old versions of torch divided integers by integers as `//=` does. That is explained, unless the numbers are bytes or
  totals, are divided by their own sum, or go on into a layer or a loss that takes floats.
  Positions, as from `argmax`, are explained in numpy too.
"""

from collections.abc import Iterator

from codemods.facts.library.arithmetic import cannot_hold_result
from codemods.facts.library.arrays import subject
from codemods.facts.queries.additions import began_as_a_number
from codemods.remedies.lost_numbers import why_a_cast_loses, wrapping_step
from codemods.rules import Finding, Fix, Kind, Program, line_of, rule

from ._counters import scales_batch_counter
from ._in_place import make_room_for_floats, may_be_floor_division, reader_of_bytes

OPERATIONS = "itruediv imul iadd isub ipow div_ divide_ mul_ add_ sub_ pow_".split()


@rule
def in_place_on_integers(program: Program) -> Iterator[Finding]:
    """Division, or other arithmetic with a float result, is done in place on integers."""
    for call in filter(cannot_hold_result, program.ops(*OPERATIONS)):
        given = subject(call)
        may_be_scalar = began_as_a_number(program, given) if given.rank is None else given.rank == 0
        if given.kind is Kind.ARRAY and may_be_scalar and not call.failure:
            continue  # arithmetic has made a numpy scalar of it, which is never changed in place
        edits = make_room_for_floats(program, call)
        message = f"{given} is {given.dtype} and cannot hold the float result of {call}"
        if not edits:
            message += "; other code relies on the change in place, so make it float where it is created"
        elif step := wrapping_step(given):
            edits = []
            message += f"; {step} ({line_of(step, call)}) may have wrapped around, so make it float before that"
        elif given.kind is Kind.TENSOR and (why := why_a_cast_loses(given, given.dtype or "", "float32")):
            edits = []
            message += f"; {why}"
        elif reader := reader_of_bytes(call):
            edits = []
            message += f"; {reader} ({line_of(reader, call)}) scales only bytes, so clip the result and cast it back"
        elif may_be_floor_division(call):
            edits = []
            message += "; old versions divided integers as `//=` does, so write that, or make it float first"
        yield Finding(call, message, Fix.safe(*edits) if edits else None, crash=call)
    for call in program.ops(*OPERATIONS) if program.calls("Module.state_dict") else ():
        if scales_batch_counter(call):
            message = (
                f"{subject(call)} is each entry of a `state_dict()` in turn, and batch norm's `num_batches_tracked` is "
                f"int64, which cannot hold the float result of {call}; copy or skip those that are not floating point"
            )
            yield Finding(call, message, crash=call)
