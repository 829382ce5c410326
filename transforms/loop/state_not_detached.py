"""## Why it matters

A recurrent state that is carried into the next step still holds the graph of the last one. The next `backward()`
runs into that graph, which has been freed, and raises "Trying to backward through the graph a second time".
`retain_graph=True` only trades that for another error, or for steps that get slower and slower.

## Example

```diff
 for inputs, targets in windows:
     outputs, state = model(inputs, state)
     ...
     optimizer.step()
+    state = tuple(part.detach() for part in state)
```

Where `backward()` comes only every few steps, the state is detached there. With `retain_graph=True` the script may run
as it is, so the fix is then unsafe.

## When it holds back

- The state is detached or made anew anywhere in the loop, in a helper too.
- One backward pass follows the whole sequence.
- It is not known to be a tensor or a tuple of tensors for every caller: that is reported and not fixed.
- The fix is unsafe where sequences stand apart: they are shuffled, are a loader's rows, each have one label, are
  the same in every step, or each get a new state in the evaluation.
- So it is where the weights are stepped only after the whole sequence.
- Its first value is learned, and is made only once, before the training. A `detach` would leave that untrained, so it
  is explained.
- The loop sets an attribute that nothing reads, which may be a misspelt reset. That is explained.
- It starts as data, is no recurrent layer's state, and takes in nothing new from step to step. It may be an input that
  is overwritten by mistake, as in `features = encoder(features)`, so it is explained.
"""

import ast
from collections.abc import Iterator

from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.attributes import attribute_reads
from codemods.facts.queries.phrases import listing
from codemods.facts.queries.provenance import number_in
from codemods.facts.training.model_calls import calls_of_same_model, loader_of
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Kind,
    Program,
    Store,
    contained_in,
    influence,
    inside,
    instance_of,
    line_of,
    loss_calls,
    model_calls,
    ops,
    quoted,
    rule,
    updates,
    within,
)

from ._recurrence import Carried, carried_graphs, may_be_overwritten_data, starts_from_weights, takes_in_news
from ._stepping import detach_state

_SHUFFLED = "the batches are shuffled"


@rule
def state_not_detached(program: Program) -> Iterator[Finding]:
    """A recurrent state carries its graph into the next step."""
    by_backward: dict[Call, list[Carried]] = {}
    for carried in carried_graphs(program):
        is_update = isinstance(carried.store.statement, ast.AugAssign) and starts_from_weights(program, carried)
        if not is_update:  # `leaf-changed-in-place` has that
            by_backward.setdefault(carried.backward, []).append(carried)
    for backward, states in by_backward.items():
        first = states[0]
        crashes = "retain_graph" not in backward.keywords
        edits, why = detach_state(program, states), None
        names = listing(quoted(one.store.source.segment(one.store.node)) for one in states)
        message = (
            f"the graph of one step is carried into the next by {names}, so {backward} "
            f"({line_of(backward, first.store)}) goes through it a second time"
        )
        if any(starts_from_weights(program, one) for one in states):
            edits = None
            message += "; its first value is learned, so make it anew for each sequence, and detach it only within one"
        elif all(may_be_overwritten_data(program, one) for one in states):
            edits = None
            message += "; detach it if it is a state, but if it is the input, give the result another name"
        elif reset := _idle_reset(program, first):
            edits = None
            message += f"; nothing reads `{reset.name}` ({line_of(reset, first.store)}), which may be meant to reset it"
        elif _is_within_one_update(program, first):
            why = "the weights are stepped only after the whole sequence"
            message += f"; {why}, so add up its losses for one backward pass, unless gradients are to stop at each step"
        elif why := (
            _why_batches_stand_apart(backward)
            or _why_by_evaluation(program, first)
            or _why_by_labels(program, first)
            or (None if any(map(takes_in_news, states)) else "every step goes over the same data")
        ):
            message += f"; {why}, so it may have to start anew for each"
        fix = Fix(tuple(edits), is_safe=crashes and not why) if edits else None
        yield Finding(first.store, message, fix, crash=backward if crashes else None)


def _is_within_one_update(program: Program, carried: Carried) -> bool:
    return not inside(updates(program), carried.loop) and any(
        inside(updates(program), outer) for outer in carried.loop.loops[1:]
    )


def _idle_reset(program: Program, carried: Carried) -> Store | None:
    """A new state that the loop puts into the same module, under a name that is never read."""
    owner, kind = instance_of(carried.store.owner), carried.store.value.kind
    stores = (one for one in inside(program.stores, carried.loop) if owner and instance_of(one.owner) is owner)
    return next(
        (one for one in stores if one.name and one.value.kind is kind and not attribute_reads(program, one.name)), None
    )


def _why_by_evaluation(program: Program, carried: Carried) -> str | None:
    """An evaluation that gives the model a new state for each of its batches shows that they are separate."""
    trained = [one for one in inside(model_calls(program), carried.loop) if one.trains]
    for other in calls_of_same_model(program, trained[0]) if trained and carried.store.owner is None else ():
        loops = [loop for loop in other.call.loops if not within(carried.backward, loop)]
        given = [origin for value in contained_in(*other.call.inputs[2:]) for origin in value.origins()]
        if loops and not other.trains and all(one.kind is Kind.NONE or within(one.written, loops[-1]) for one in given):
            return f"the evaluation at {line_of(other.call, carried.store)} carries no state from batch to batch"
    return None


def _why_by_labels(program: Program, carried: Carried) -> str | None:
    """A step that goes through a whole sequence, and scores only its last output, is about that sequence alone."""
    steps = next((loop for loop in carried.store.loops if loop.start > carried.loop.start), None)
    losses = [loss for loss in loss_calls(program, CLASS_INDEX_LOSSES) if within(loss.call, carried.loop)]
    if steps is None or not losses or any(within(loss.call, steps) for loss in losses):
        return None
    makers = (origin.call for loss in losses for origin in loss.input.origins())
    return "each sequence has one label" if any(call and within(call, steps) for call in makers) else None


def _why_batches_stand_apart(backward: Call) -> str | None:
    loader = instance_of(loader_of(backward.loops[0])) if backward.loops else None
    if loader is not None:
        if loader.setting("shuffle") is True:
            return _SHUFFLED
        size = loader.attributes.get("batch_size")
        is_by_row = size is None or size.kind is Kind.NONE or number_in(size) == 1
        return None if is_by_row else "a loader's rows do not go on in the next batch"
    picks = (call for loop in backward.loops[:1] for call in loop.calls if call.name == "operator.getitem")
    positions = influence.upstream(*(pick.args[1] for pick in picks if pick.args[0].kind is not Kind.DICT))
    return _SHUFFLED if any(one.call and one.call.op in ops.RANDOM_POSITIONS for one in positions) else None
