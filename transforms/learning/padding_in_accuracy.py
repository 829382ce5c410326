"""## Why it matters

The loss skips the targets that are its `ignore_index`, so the model never learns to predict them. An accuracy over
every position counts each of them as a miss, and falls with the amount of padding.

## Example

```diff
 loss = F.cross_entropy(logits.transpose(1, 2), targets, ignore_index=-100)
-accuracy = (logits.argmax(-1) == targets).float().mean()
+accuracy = (logits.argmax(-1) == targets)[targets != -100].float().mean()
```

## When it holds back

- It needs a run that saw the ignored value among the targets. It only explains.
- Anything but a cast or a view stands between the comparison and its mean, such as a mask, or the mean is
  divided by something that a mask gives.
"""

from collections.abc import Iterator

from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.classes import ignored_class
from codemods.facts.queries.layouts import axis_asked
from codemods.rules import (
    Call,
    Finding,
    Program,
    Stakes,
    Value,
    influence,
    line_of,
    loss_calls,
    ops,
    readers,
    rule,
    same_numbers,
)


@rule
def padding_in_accuracy(program: Program) -> Iterator[Finding]:
    """An accuracy counts the positions that the loss ignores."""
    ignoring = {
        index: loss
        for loss in (loss_calls(program, CLASS_INDEX_LOSSES) if program.run else ())
        if (index := ignored_class(loss)) is not None and _was_seen_to_hold(loss.target, index)
    }
    for test in program.ops("eq") if ignoring else ():
        sides = test.operands[:2]
        targets = [side for side in sides if not _is_predicted(side)]
        if len(sides) != 2 or len(targets) != 1 or (mean := _overall_mean(test.result)) is None:
            continue
        for index, loss in ignoring.items():
            if targets[0].rank and _was_seen_to_hold(targets[0], index):
                message = (
                    f"{targets[0]} holds {index}, which {loss.call} ({line_of(loss.call, mean)}) ignores, but this "
                    "mean counts those positions as misses; take it over the others"
                )
                yield Finding(mean, message, stakes=Stakes.SPARES_TRAINING, misreports=test.result)


def _was_seen_to_hold(targets: Value, index: int) -> bool:
    seen = (one.contents for one in targets.seen if one.contents)
    return any(index in (contents.minimum, contents.maximum) for contents in seen)


def _is_predicted(value: Value) -> bool:
    return any(one.call and one.call.op in ops.RANKINGS for one in same_numbers.upstream(value))


def _overall_mean(hits: Value) -> Call | None:
    same = set(same_numbers.downstream(hits))
    whole = hits.downstream(lambda one: one in same and not (one.call and one.call.op == "getitem"))
    means = (use for use in readers(whole) if use.op == "mean" and axis_asked(use) is None)
    return next((mean for mean in means if not _is_rescaled(mean)), None)


def _is_rescaled(mean: Call) -> bool:
    """Divided by the share of real positions, it is right."""
    quotients = (use for use in readers(same_numbers.downstream(mean.result)) if "div" in use.op)
    return any(one.dtype == "bool" for use in quotients for one in influence.upstream(*use.operands[1:2]))
