"""## Why it matters

`backward()` adds to the gradients that are already there. If nothing clears them, each step applies the sum of all
the gradients so far, and the training drifts or diverges with no error.

## Example

```diff
 for inputs, labels in loader:
     loss = criterion(model(inputs), labels)
+    optimizer.zero_grad()
     loss.backward()
     optimizer.step()
```

Where the step is taken only every few batches, or an earlier backward pass may count too, as another head's does for
an encoder, the call goes after the step. An update by hand gets `weight.grad.zero_()`.
The fix is unsafe, since it changes the training.

## When it holds back

- A run saw the gradients cleared, or saw that the optimizer gets none. One that saw them pile up outweighs unread code,
  and only a run shows that a clearing leaves some weights out.
- The loop clears the gradients in another way: through the module, by another optimizer of the same weights, in a
  closure or a hook, or by setting or decaying `.grad`.
- Gradients are accumulated for one step in the whole loop, and cleared by an outer loop.
- Just before each step, the weights that the loop began with are loaded again, as in dual averaging.
- The loop has one pass, or only times a step, on inputs of `ones` or `zeros`.
- The optimizer or the model can be reached by code that cannot be read, such as a hook that is given the trainer.
- There is no fix where an earlier backward pass gives an input's gradient, as in adversarial training, or moves the
  weights for the next, or where the gradients are read after the step, outside its block.
- The optimizer belongs to a framework or to distributed autograd.
"""

import ast
from collections.abc import Iterator

from codemods.facts.queries.order import between, conditions, repeats
from codemods.facts.queries.run_places import is_on_stack
from codemods.facts.training.gradients import gradient_writes, zeroings
from codemods.facts.training.health import trainings_of
from codemods.facts.training.updates import Update, backwards_for, is_periodic_test, step_loop, steps_of
from codemods.rules import (
    Block,
    Call,
    Finding,
    Fix,
    Instance,
    Kind,
    Program,
    Stakes,
    inside,
    instance_of,
    line_of,
    rule,
    updates,
    within,
)

from ._clearing import is_ever_cleared, is_only_timed, presumed_updates, uncleared_weights
from ._stepping import clear_by_hand, clear_gradients
from ._uncalled_methods import forgets_to_call

_SET_BACK = ("copy_", "zero_", "zeros_", "constant_", "load_state_dict")


@rule
def missing_zero_grad(program: Program) -> Iterator[Finding]:
    """Gradients are never cleared between an optimizer's steps."""
    for update, is_optimizer in (*((known, True) for known in updates(program)), *presumed_updates(program)):
        loop = step_loop(program, update.call)
        applied = backwards_for(program, update.call, loop) if loop else []
        if loop is None or not applied or is_only_timed(program, loop) or _steps_once(update):
            continue
        if all(call.receiver and call.receiver.kind is Kind.INT for call in applied):
            continue  # an exercise that is yet to be filled in
        if _steps_from_the_start(program, update, applied[-1], loop):
            continue
        # A change to the gradients that this step cannot see, such as a decay, is meant for the next.
        is_carried = any(
            not applied[0].time < write.time < update.call.time for write in inside(gradient_writes(program), loop)
        )
        is_piled = None if is_carried else _seen_to_pile_up(program, update, loop)
        if is_piled is False or (is_piled is None and is_ever_cleared(program, update, applied, loop)):
            continue
        # The project's own optimizer may want the running sum, as may a loop that sets the weights back in each step.
        is_own = (instance_of(update.optimizer) or Instance()).cls is not None
        may_want_the_sum = is_own or any(call.op in _SET_BACK for call in loop.calls)
        may_want_the_sum |= _may_mean_to_accumulate(program, update, applied[-1])
        edits = clear_gradients(program, update, applied) if is_optimizer else None
        where = f"the loop at {line_of(loop, update.call)}"
        if left := is_piled and _left_by_a_clearing(program, update, loop):
            may_want_the_sum = True  # Or else the step is meant for the optimizer that is cleared.
            cause = f"{where} clears only some gradients of {update.optimizer}, and not those of {left}"
        else:
            cause = f"nothing in {where} clears the gradients of {update.optimizer}"
        message = f"{cause}, so each step also applies those of all earlier steps"
        yield Finding(
            update.call,
            message,
            Fix.unsafe(*edits) if edits else None,
            symptom="piled gradients",
            stakes=Stakes.MAY_BE_MEANT if may_want_the_sum else Stakes.SPOILS_TRAINING,
        )
    for event, weight in uncleared_weights(program):
        message = f"nothing clears `{weight}.grad`, so each update also applies the gradients of all earlier steps"
        yield Finding(event, message, Fix.unsafe(clear_by_hand(event, weight)), stakes=Stakes.SPOILS_TRAINING)


def _may_mean_to_accumulate(program: Program, update: Update, backward: Call) -> bool:
    """Whether the gradients are clipped only every so many passes, or the step is skipped only then."""
    clips = between(program.ops("clip_grad_norm_", "clip_grad_value_"), backward, update.call)
    is_clipped_seldom = any(
        is_periodic_test(block.subject) for one in clips for block in conditions(one, update.call.block)
    )
    tests = (getattr(block.node, "test", None) for block in conditions(update.call, backward.block) if block.taken)
    return is_clipped_seldom or any(isinstance(test, ast.BinOp) and isinstance(test.op, ast.Mod) for test in tests)


def _steps_once(update: Update) -> bool:
    match [loop.node for loop in repeats(update.call)]:
        case [ast.For(iter=ast.Call(ast.Name("range"), [ast.Constant(1)]))]:
            return True
    return False


def _steps_from_the_start(program: Program, update: Update, backward: Call, loop: Block) -> bool:
    """Dual averaging: each step is taken from the weights that the loop began with, so it wants the sum."""
    loads = (call for call in between(program.ops("load_state_dict"), backward, update.call) if call.args)
    return any(
        call.block is update.call.block and all(origin.time < loop.start for origin in call.args[0].origins())
        for call in loads
    )


def _seen_to_pile_up(program: Program, update: Update, loop: Block) -> bool | None:
    """What a run saw of this optimizer; None if that does not settle it."""
    trainings = [one for one in trainings_of(program, update.optimizer) if one.steps > 1]
    if not trainings:
        return None
    if not any(one.has_gradients for one in trainings):
        return False  # it trains nothing, and that is the fault
    if (
        not all(is_on_stack(update.call, one.stepped) for one in trainings)
        or len(steps_of(program, update.optimizer)) > 1
    ):
        return None
    if all(one.piled == one.steps - 1 > 1 for one in trainings):
        # A short run may not get to a clearing that comes only now and then.
        named = zeroings(program, update.optimizer, repeats(update.call)[-1])
        is_seldom = any(not within(one, loop) or conditions(one, update.call.block) for one in named)
        return None if is_seldom or forgets_to_call(program, "zero_grad") else True
    return None if any(one.piled for one in trainings) else False


def _left_by_a_clearing(program: Program, update: Update, loop: Block) -> str | None:
    """A weight whose gradient a run saw pile up, while those of others were cleared."""
    weights = [one for training in trainings_of(program, update.optimizer) for one in training.weights]
    if all(one.piled for one in weights if one.has_gradient) or not any(zeroings(program, update.optimizer, loop)):
        return None
    return next((f"`{one.name}`" if one.name else "some of its weights" for one in weights if one.piled), None)
