"""## Why it matters

`step()` applies the gradients that `backward()` left. A `zero_grad()` between the two wipes them, so the loop runs
and the weights never move. The same happens when `step()` comes between `zero_grad()` and `backward()`.
Between two backward passes of one step, it loses the first.

Where the step is taken only every few batches, a `zero_grad()` for each batch undoes the accumulation, and is moved
below the step. A step that is outside the loop over the batches is reported and not fixed.

## Example

```diff
+optimizer.zero_grad()
 loss.backward()
-optimizer.zero_grad()
 optimizer.step()
```

The fix is unsafe, since it changes the training.

## When it holds back

- It clears another model's gradients, as in a GAN.
- A further backward pass and step follow, so what it wipes may only have been looked at.
- It runs only under a condition, such as a loss that is not finite.
- The gradients are then set by hand, by a closure or by code that cannot be read.
- A generator or a `@contextmanager` makes the calls around its `yield`.
- The call is moved below any code that reads the gradients after the step. If that code is outside the step's own
  block, the finding edits nothing.
"""

from collections.abc import Iterator

from codemods.facts.queries.identity import is_same
from codemods.facts.queries.order import between, during
from codemods.facts.training.updates import Update, backwards_for, step_loop
from codemods.rules import Block, Finding, Fix, Program, Stakes, backwards, line_of, rule, updates

from ._clearing import early_zeroing, late_backward, wiped_pass, wiping, zeroing_of_batches
from ._stepping import move_after, move_zeroing


@rule
def zero_grad_before_step(program: Program) -> Iterator[Finding]:
    """`zero_grad()` wipes the gradients before `step()` has applied them."""
    for update in updates(program):
        step = update.call
        if (loop := step_loop(program, step)) is None:
            continue
        applied = backwards_for(program, step, loop)
        if applied and (zeroing := wiping(program, update, applied)):
            if _steps_again(program, update, loop):
                continue
            edits = move_zeroing(program, zeroing, update, applied, loop)
            message = (
                f"{zeroing} wipes the gradients of {applied[-1]} ({line_of(applied[-1], zeroing)}) before "
                f"{step} ({line_of(step, zeroing)}) applies them, so the weights never move"
            )
            yield Finding(
                zeroing,
                message,
                Fix.unsafe(*edits) if edits else None,
                symptom="no gradients",
                stakes=Stakes.SPOILS_TRAINING,
            )
        elif applied and (wiped := wiped_pass(program, update, applied, loop)):
            zeroing, lost = wiped
            edits = move_zeroing(program, zeroing, update, applied, loop)
            message = f"{zeroing} wipes the gradients of {lost} ({line_of(lost, zeroing)}), so no step applies them"
            yield Finding(zeroing, message, Fix.unsafe(*edits) if edits else None)
        elif applied and (zeroing := early_zeroing(program, update, applied, loop)):
            edits = move_zeroing(program, zeroing, update, applied, loop)
            message = (
                f"{zeroing} runs for each batch, but {step} ({line_of(step, zeroing)}) only every few, "
                "so the gradients of the others are wiped, not accumulated"
            )
            yield Finding(zeroing, message, Fix.unsafe(*edits) if edits else None)
        elif applied and (zeroing := zeroing_of_batches(program, update, applied)):
            message = (
                f"{step} is outside the loop in which {zeroing} ({line_of(zeroing, step)}) wipes the gradients of "
                "each batch, so only the last batch is learned"
            )
            yield Finding(step, message)
        elif not applied and (backward := late_backward(program, update, loop)):
            edits = move_after(program, step, backward)
            message = (
                f"{step} comes after the gradients are cleared and before {backward} ({line_of(backward, step)}), "
                "so the weights never move"
            )
            yield Finding(
                step,
                message,
                Fix.unsafe(*edits) if edits else None,
                symptom="no gradients",
                stakes=Stakes.SPOILS_TRAINING,
            )


def _steps_again(program: Program, update: Update, loop: Block) -> bool:
    for later in during(updates(program), update.time + 1, loop.end):
        applied = list(between(backwards(program), update, later))
        if is_same(later.optimizer, update.optimizer) and applied and not wiping(program, later, applied):
            return True
    return False
