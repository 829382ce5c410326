"""## Why it matters

A last ReLU gives nothing below 0, a sigmoid nothing outside 0 to 1, and a tanh nothing outside -1 to 1. Targets out
there are never reached. Before `CrossEntropyLoss`, a ReLU leaves the classes that start below zero with no gradient. A
binary cross-entropy on targets outside 0 to 1 falls without bound.

## Example

```diff
 model = nn.Sequential(
     nn.Linear(32, 10),
-    nn.ReLU(),
 )
```

## When it holds back

- For a regression it needs a run, whose targets lie well outside the range. Whether to scale them or to drop the
  activation is the author's choice.
- A ReLU is removed only if no other script shares the model, and its output has no other trained reader.
"""

from collections.abc import Iterator
from math import inf

from codemods.facts.library.arrays import subject
from codemods.facts.queries.contexts import programs_reading
from codemods.facts.queries.layouts import step_name
from codemods.facts.tables.layer_table import PAIRED_LOSSES, STRICT_LOSSES, WEIGHTED
from codemods.facts.training.updates import differentiated
from codemods.rules import (
    Call,
    Finding,
    Fix,
    LossCall,
    Note,
    Program,
    instance_of,
    line_of,
    loss_calls,
    readers,
    rule,
    same_numbers,
)

from ._activation_edits import removal_of
from ._activations import SAME_SCORES, Activation

_RANGES = {
    "relu": (0.0, inf),
    "softplus": (0.0, inf),
    "sigmoid": (0.0, 1.0),
    "softmax": (0.0, 1.0),
    "tanh": (-1.0, 1.0),
}
_SLACK = 0.4


@rule
def output_cannot_reach_targets(program: Program) -> Iterator[Finding]:
    """A model's last activation keeps it from the values that its loss asks for."""
    for loss in loss_calls(program, ("cross_entropy", *PAIRED_LOSSES)):
        if loss.call.result not in differentiated(program):
            continue
        last, targets = _last_activation(loss), _bounds(loss)
        outputs = [seen.bounds for seen in loss.input.seen if seen.bounds]
        if last is not None and any(_is_outside(bounds, _RANGES[last.name]) for bounds in outputs):
            last = None  # Something has written to it since.
        if loss.name in STRICT_LOSSES and targets and _is_outside(targets, (0.0, 1.0)):
            message = (
                f"{loss.target} spans {targets[0]:.3g} to {targets[1]:.3g}, but {loss.call} takes targets in the range "
                "0 to 1, so the loss can go negative without bound; scale them"
            )
            makers = [value for value in same_numbers.upstream(loss.target) if value.is_written and value.call]
            yield Finding(
                loss.target, message, causes=tuple(Note(one, "the targets come from here") for one in makers[-3:])
            )
        elif last is not None and last.name == "relu" and loss.name in ("cross_entropy", STRICT_LOSSES[1]):
            message = (
                f"{last.place} cuts the negative scores to zero before {loss.call} ({line_of(loss.call, last.place)}), "
                "which takes raw logits; the classes that start below zero get no gradient"
            )
            yield Finding(last.place, message, _removal(program, last))
        elif last is not None and targets and loss.name != "cross_entropy" and _is_outside(targets, _RANGES[last.name]):
            low, high = _RANGES[last.name]
            reach = f"the range {low:g} to {high:g}" if high < inf else "no negative numbers"
            message = (
                f"{last.place} gives {reach}, and cannot reach the targets {loss.target} "
                f"({line_of(loss.target, last.place)}), which span {targets[0]:.3g} to {targets[1]:.3g}; drop it, or "
                "scale them"
            )
            yield Finding(last.place, message, causes=(Note(loss.call, "the output meets the targets here"),))


def _last_activation(loss: LossCall) -> Activation | None:
    calls = [origin.call for origin in loss.input.origins(SAME_SCORES)]
    if len(calls) != 1 or (call := calls[0]) is None or step_name(call).lower() not in _RANGES:
        return None
    if not call.name.startswith(("torch.", "Tensor.")):
        return None
    layer = instance_of(call.receiver) if call.op == "forward" else None
    found = Activation(call, step_name(call).lower(), call.args[0] if layer else subject(call), layer)
    return None if found.is_optional(loss.call) or _is_in_a_loop(call, loss) else found


def _is_in_a_loop(call: Call, loss: LossCall) -> bool:
    """A loop over layers may leave the activation out of its last pass."""
    return any(loop not in loss.call.loops for loop in call.loops)


def _bounds(loss: LossCall) -> tuple[float, float] | None:
    seen = [one.contents for one in loss.target.seen if one.contents and one.contents.minimum is not None]
    if not seen or ("reduction" in loss.settings and loss.settings["reduction"].constant == "none"):
        return None  # targets that are masked afterwards may be anything
    return min(one.minimum or 0.0 for one in seen), max(one.maximum or 0.0 for one in seen)


def _is_outside(targets: tuple[float, float], reach: tuple[float, float]) -> bool:
    slack = _SLACK if reach[1] < inf else _SLACK / 2 * max(map(abs, targets))
    return targets[0] < reach[0] - slack or targets[1] > reach[1] + slack


def _removal(program: Program, last: Activation) -> Fix | None:
    twins = [call for call in program.ops(last.call.op) if _place_of(call, last) is last.place.node]
    later = readers(same_numbers.downstream(*(call.result for call in twins)))
    if programs_reading(program, last.place.source) != [program] or any(step_name(call) in WEIGHTED for call in later):
        return None
    if any(step_name(call) in PAIRED_LOSSES and step_name(call) != STRICT_LOSSES[1] for call in later):
        return None
    edits = removal_of(program, last)
    return Fix.unsafe(*edits) if edits else None


def _place_of(call: Call, like: Activation) -> object:
    return Activation(call, like.name, like.input, instance_of(call.receiver) if like.layer else None).place.node
