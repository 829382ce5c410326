"""## Why it matters

When each step overshoots, the loss grows by orders of magnitude and ends as NaN. The rate is too high for the scale of
the data, or for a loss that is summed.

## Example

```
train.py:14  loss-diverges  the loss grows from 412 to 3.1e+35 in 9 steps: the learning rate of `optimizer` (line 14),
    0.01, is too high for inputs as large as 4,100 (`x`, line 17); lower it, or standardise them
```

## When it holds back

It needs a run in which the loss ends 1,000 times above its first value, and no other finding that spoils the
gradients. A scheduler that raises the rate, as a search for one does, leaves it quiet while the loss stays finite.
"""

from collections.abc import Iterator

from codemods.facts.queries.run_places import place_at
from codemods.facts.training.health import maker_of
from codemods.facts.training.model_calls import training_calls
from codemods.rules import Finding, Note, Program, Value, line_of, loss_calls, rule

from ._divergence import diverged, finite_losses
from ._places import optimizer_name

_LARGE = 50


@rule
def loss_diverges(program: Program) -> Iterator[Finding]:
    """The loss grows without bound."""
    training = diverged(program)
    if training is None or training.piled:
        return
    made = maker_of(program, training)
    if len(finite_losses(training)) == len(training.losses) and training.highest_rate > 2 * training.first_rate:
        return
    place, losses = made or place_at(program, training.made), finite_losses(training)
    message = (
        f"the loss diverges, from {losses[0]:.3g} to {losses[-1]:.3g} in {len(losses)} steps: the learning rate of "
        f"{optimizer_name(program, training, place)}, {training.highest_rate:.3g}, is too high"
    )
    data = [
        *(given for one in training_calls(program) for given in one.call.args),
        *(loss.target for loss in loss_calls(program)),
    ]
    largest = max((value for value in data if value.is_written), key=_extent, default=None)
    if largest is not None and _extent(largest) > _LARGE:
        scale = f"{largest} ({line_of(largest, place)}) is not normalised and reaches {_extent(largest):,.0f}"
        yield Finding(
            place,
            f"{message} for this data; {scale}, so standardise it or lower the rate",
            causes=(Note(largest, "this is not normalised"),),
            is_fallback=True,
            explains_the_run=True,
        )
    else:
        yield Finding(place, f"{message}; lower it", is_fallback=True, explains_the_run=True)


def _extent(value: Value) -> float:
    contents = value.contents if value.dtype not in ("int64", "int32") else None
    return max(abs(contents.minimum or 0), abs(contents.maximum or 0)) if contents else 0.0
