"""## Why it matters

A GAN's generator learns by having its samples taken for real ones. If its loss has the label that the discriminator is
taught for fakes, both want the fakes to be found out. The losses fall to zero, and the samples move away from the data.

## Example

```
train.py:48  generator-given-fake-labels  `generator` is trained to have its samples scored as 0, which is what
    `discriminator` is taught for fakes (line 42); give it the label of the real samples, 1
```

## When it holds back

The three labels must be constants, and each loss be added with a plus sign. The minimax loss, `-bce(score, fake)`, is
right. So is an optimizer with `maximize`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from codemods.facts.library.arrays import subject
from codemods.facts.model.trace import blocks_around
from codemods.facts.model.values import SAME_NUMBERS
from codemods.facts.queries.identity import modules_behind
from codemods.facts.training.model_calls import training_calls
from codemods.facts.training.updates import Update, backward_roots
from codemods.remedies.copies import is_written_after, writes_before
from codemods.rules import (
    Finding,
    LossCall,
    ModelCall,
    Note,
    Program,
    backwards,
    line_of,
    loss_calls,
    model_calls,
    rule,
    same_numbers,
    updates,
)

from ._terms import added_terms

_LOSSES = ("binary_cross_entropy", "binary_cross_entropy_with_logits", "mse_loss")


class _Verdict(NamedTuple):
    """A loss that holds a model's score against one label, and the update that follows from it."""

    loss: LossCall
    label: float
    judge: ModelCall
    update: Update


@rule
def generator_given_fake_labels(program: Program) -> Iterator[Finding]:
    """A GAN's generator is trained towards the label of fakes."""
    verdicts = list(_verdicts(program)) if updates(program)[1:] and not program.has_word("maximize") else []
    taught = [one for one in verdicts if one.judge.modules & modules_behind(program, one.update.optimizer)]
    for one in (one for one in verdicts if one not in taught):
        stepped = modules_behind(program, one.update.optimizer)
        generator = _maker(program, one.judge)
        if generator is None or stepped.isdisjoint(generator.modules):
            continue
        lessons = [
            (other, _maker(program, other.judge)) for other in taught if other.judge.modules == one.judge.modules
        ]
        fakes = [other for other, maker in lessons if maker and maker.modules == generator.modules]
        real = {other.label for other, maker in lessons if maker is None}
        if {other.label for other in fakes} == {one.label} and len(real) == 1 and one.label not in real:
            message = (
                f"{generator.name} is trained to have its samples scored as {one.label:g}, which is what "
                f"{one.judge.name} is taught for fakes ({line_of(fakes[0].loss.call, one.loss.call)}); give it the "
                f"label of the real samples, {real.pop():g}"
            )
            yield Finding(one.loss.call, message, causes=(Note(fakes[0].loss.call, "fakes get that label here"),))


def _verdicts(program: Program) -> Iterator[_Verdict]:
    losses = {loss.call: loss for loss in loss_calls(program, _LOSSES)}
    for backward in backwards(program) if len(losses) > 2 else ():
        update = next((update for update in updates(program) if update.time > backward.time), None)
        for loss in (losses[term.call] for term in added_terms(backward_roots(backward)) if term.call in losses):
            scores = set(same_numbers.upstream(loss.input))
            judge = next((one for one in training_calls(program) if one.call.result in scores), None)
            if update and judge and (label := _label(loss)) is not None:
                yield _Verdict(loss, label, judge, update)


def _maker(program: Program, judge: ModelCall) -> ModelCall | None:
    """The last pass of another model that its input comes from."""
    others = (one for one in model_calls(program) if one.time < judge.time and one.call.result in judge.data)
    return max(others, key=lambda one: one.time, default=None)


def _label(loss: LossCall) -> float | None:
    """The one number that its target is filled with."""
    target = loss.target
    makers = [origin.call for origin in target.origins(SAME_NUMBERS)]
    last = max(writes_before(target), key=lambda write: write.time, default=None) or makers[0]
    if last is None or makers[1:] or last.block not in (None, *blocks_around(loss.call.block)):
        return None
    if last.loops != loss.call.loops and is_written_after(target, last.time):
        return None  # a later pass finds what the one before has written
    if last.op in ("full", "full_like", "fill_"):
        is_whole = last.op != "fill_" or subject(last).shape == target.shape
        fill = last.operand(1, "value", "fill_value") if is_whole else None
        return fill.constant if fill and isinstance(fill.constant, (int, float)) else None
    contents = last.result.contents if last is makers[0] else None
    return contents.minimum if contents and contents.minimum == contents.maximum else None
