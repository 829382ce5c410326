"""## Why it matters

A backward pass adds to the gradients of every model that it runs through. A generator's loss runs through its
discriminator, and an actor's through its critic. If the discriminator's gradients are cleared before that pass and not
after it, its own step also follows the generator's loss, which wants the opposite of it.

## Example

```diff
 generator_optimizer.zero_grad()
-discriminator_optimizer.zero_grad()
 generator_loss.backward()
 generator_optimizer.step()
+discriminator_optimizer.zero_grad()
 discriminator_loss.backward()
 discriminator_optimizer.step()
```

The fix is unsafe, since it changes the training.

## When it holds back

- The model is an encoder that several heads share, and its own loss does not run through the other head.
- The model is a decoder or a head, whose output the other loss compares with the data.
- Both backward passes come before both steps, so each step may be meant to follow their sum.
- The model's `requires_grad` is switched, or the backward pass is given `inputs`.
- Its gradients may be cleared on the way, by hand, under a condition or by code that cannot be read.
"""

from collections.abc import Iterator, Sequence

from codemods.facts.operations import comes_from_batch
from codemods.facts.queries.identity import may_share_weights, modules_behind
from codemods.facts.queries.order import exclude_each_other, repeats, siblings, stands_alone
from codemods.facts.training.gradients import gradient_timeline, may_be_cleared_off_the_trace
from codemods.facts.training.learned import freezings
from codemods.facts.training.states import Transition
from codemods.facts.training.updates import Update, backward_roots, backwards_for, graph_of, step_loop
from codemods.rewrite.edits import Move
from codemods.rules import (
    Block,
    Call,
    Edit,
    Finding,
    Fix,
    Program,
    State,
    Value,
    inside,
    line_of,
    loss_calls,
    rule,
    updates,
    within,
)

from ._shared_passes import outputs_of, runs_through
from ._stepping import clear_gradients


@rule
def gradients_from_another_loss(program: Program) -> Iterator[Finding]:
    """A step also applies the gradients that another model's loss left behind."""
    for update in updates(program):
        own = _passes_of(program, update)
        others = inside(updates(program), repeats(update.call)[-1]) if own else ()
        for other in (one for one in others if not may_share_weights(program, one.optimizer, update.optimizer)):
            loop = next(loop for loop in repeats(update.call) if within(other, loop))
            strays = (one for one in _passes_of(program, other) if one not in own)
            stray = next((one for one in strays if _is_kept(program, one, update, loop)), None)
            if stray is not None and _judges_or_is_judged(program, stray, other, own, update):
                message = (
                    f"{stray} ({line_of(stray, update.call)}), which is for {other.optimizer}, also adds to the "
                    f"gradients of {update.optimizer}; nothing clears them before {update.call} applies them"
                )
                edits = _clear_in_time(program, update, own, loop)
                yield Finding(update.call, message, Fix.unsafe(*edits) if edits else None)
                break


def _passes_of(program: Program, update: Update) -> Sequence[Call]:
    loop = step_loop(program, update.call)
    passes = backwards_for(program, update.call, loop) if loop else ()
    is_plain = all(backward_roots(one) == [one.receiver] and not within(one, update.call) for one in passes)
    return passes if is_plain else ()


def _clearings(program: Program, update: Update, loop: Block) -> list[Transition]:
    """What clears its gradients in the loop, or may."""
    return [one for one in gradient_timeline(program, update.optimizer, loop) if one.state is not State.DIRTY]


def _is_kept(program: Program, stray: Call, update: Update, loop: Block) -> bool:
    """Whether what this pass adds is still there at the step, in a loop that does clear at another time."""
    if "inputs" in stray.keywords or stray.unplaced or exclude_each_other(stray, update.call):
        return False
    clearings = _clearings(program, update, loop)
    if stray.time < update.time:
        is_cleared = any(stray.time < one.time < update.time for one in clearings)
    else:
        is_cleared = any(not update.time < one.time < stray.time for one in clearings)
    if is_cleared or not any(one.state is State.CLEAN for one in clearings):
        return False
    is_remade = any(one.made and within(one.made, loop) for one in modules_behind(program, update.optimizer))
    is_switched = bool(freezings(program).touching(update.optimizer))
    return not (is_remade or is_switched or may_be_cleared_off_the_trace(program, update, loop))


def _judges_or_is_judged(program: Program, stray: Call, other: Update, own: Sequence[Call], update: Update) -> bool:
    """Whether the one model scores the other's output. An encoder below two heads does want both their gradients."""
    if runs_through(program, stray, update.optimizer, into=other.optimizer):
        is_trained = any(outputs_of(program, backward_roots(one), update.optimizer) for one in own)
        feeds_back = any(runs_through(program, one, other.optimizer, into=update.optimizer) for one in own)
        return is_trained and not feeds_back and not _is_fitted_to_data(program, stray, update)
    return all(runs_through(program, one, other.optimizer, into=update.optimizer) for one in (stray, *own))


def _is_fitted_to_data(program: Program, stray: Call, update: Update) -> bool:
    """Whether that loss compares this model's output with the batch. A decoder or a head wants such a gradient."""
    losses = (loss for loss in loss_calls(program) if loss.call.result in graph_of(program, stray))
    return any(comes_from_batch(loss.target) and outputs_of(program, [loss.input], update.optimizer) for loss in losses)


def _clear_in_time(program: Program, update: Update, own: Sequence[Call], loop: Block) -> list[Edit] | None:
    """Move the loop's clearing to the step's own backward pass, or add one there."""
    match _clearings(program, update, loop):
        case [(Call(receiver=Value() as cleared) as zeroing, State.CLEAN, _)] if stands_alone(zeroing):
            pair = siblings(zeroing, own[0])
            is_its_own = modules_behind(program, cleared) == modules_behind(program, update.optimizer)
            if is_its_own and pair and pair[1] is zeroing.statement and pair[2] is own[0].statement:
                return [Move(zeroing.source, (zeroing.statement,), pair[2])]
    return clear_gradients(program, update, own)
