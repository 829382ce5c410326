"""## Why it matters

A backward pass frees the graph that it goes through. A second one fails if it shares a tensor with the first: fakes
that both players of a GAN use, two losses on one forward pass, or a tensor that was made once, before the loop.
`retain_graph=True` ends the error, but is right only for two losses that go into one step.

## Example

```diff
-loss_d = bce(critic(fakes), zeros)
+loss_d = bce(critic(fakes.detach()), zeros)
```

## When it holds back

- It needs a run.
- The shared tensor comes from weights that both passes train, or that are trained while it is not made anew. Then the
  finding says what to work out again.
- The fix is unsafe where a discriminator's step would also take the generator's gradients, for want of a `zero_grad`.
- Two losses with separate heads and optimizers share it. Either may be meant to train the shared weights.
- The first loss is itself a term of the second, so keeping the graph would count it twice.
- One loss combines it with another network's output, where it may be meant as a constant, as an advantage is.
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace

from codemods.facts.model.values import SAME_OBJECT
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.failures import scene_of
from codemods.facts.queries.identity import modules_behind
from codemods.facts.queries.order import between, during, in_order, innermost_loop
from codemods.facts.queries.run_places import calls_at, place_at
from codemods.facts.queries.trained_weights import layers_behind
from codemods.facts.training.gradients import zeroings
from codemods.facts.training.updates import Update, backward_roots, graph_of
from codemods.rules import (
    HOLE,
    Call,
    Edit,
    Finding,
    Fix,
    Kind,
    Note,
    Program,
    SetKeyword,
    Value,
    Wrap,
    backwards,
    crash_site,
    failed_with,
    failing_calls,
    gradient_flow,
    inside,
    line_of,
    name_of,
    rule,
    same_binding,
    updates,
)

from ._leaves import is_made_a_leaf


@rule
def second_backward(program: Program) -> Iterator[Finding]:
    """A backward pass goes through a graph that an earlier one has freed."""
    fault = scene_of(program).graph
    if fault is None or not fault.freed or not failed_with(program, "through the graph a second time"):
        return
    crash, shared_at = crash_site(program), place_at(program, fault.shared)
    first = next((call for call in calls_at(program, fault.freed) if call in backwards(program)), None)
    second = next((call for call in failing_calls(program) if call in backwards(program)), None)
    found = None
    if first is not None and second is not None:
        found = (
            _in_the_next_round(program, second) if first.time >= second.time else _in_one_round(program, first, second)
        )
    freed = place_at(program, fault.freed)
    causes = Note(freed, "this backward pass frees the graph"), Note(shared_at, "both passes reach what is made here")
    if found is not None:
        yield replace(found, crash=crash, causes=(*causes, *found.causes))
        return
    lines = ", then ".join(dict.fromkeys(line_of(backward, shared_at) for backward in (freed, crash)))
    message = (
        f"what is made here is part of two backward passes ({lines}), and the first frees its graph; work it out anew "
        "for each pass, or `detach()` what is kept from an earlier one, such as a state or a running total"
    )
    yield Finding(shared_at, message, crash=crash, causes=causes, is_fallback=True)


def _may_train(program: Program, steps: Iterable[Update], shared: list[Value]) -> bool:
    layers = layers_behind(shared)
    is_by_hand = any(map(is_made_a_leaf, gradient_flow.upstream(*shared)))
    held = [modules_behind(program, step.optimizer) for step in steps]
    return any(is_by_hand or not layers or not modules or not modules.isdisjoint(layers) for modules in held)


def _entries(own: set[Value], shared: set[Value]) -> list[Value]:
    """The expressions at which a graph takes up tensors from the shared part."""
    found = (one for one in own - shared if one.is_written and one.graph and one.derivation in SAME_OBJECT)
    return in_order(one for one in found if any(parent in shared for parent in one.parents))


def _detached(program: Program, values: list[Value]) -> tuple[Edit, ...]:
    is_own = all(one.kind is Kind.TENSOR and len(program.values_at(one.node)) == 1 for one in values)
    is_read = all(not isinstance(getattr(one.node, "ctx", None), ast.Store) for one in values)
    return tuple(Wrap(one.source, one.node, f"{HOLE}.detach()") for one in values) if is_own and is_read else ()


def _in_the_next_round(program: Program, backward: Call) -> Finding | None:
    loop = innermost_loop(backward)
    if loop is None:
        return None
    graph = graph_of(program, backward)
    old = {one for one in graph if 0 < (one.time or (one.call.time if one.call else 0)) < loop.start}
    kept = [origin for one in _entries(graph, old) for origin in one.origins() if origin.graph and origin.call]
    kept = [one for one in dict.fromkeys(kept) if not is_made_a_leaf(one)]
    if not kept:
        return None
    made = [next(iter(_assigned(one)), one.written) for one in kept]
    message = (
        f"{name_of(made[0])} is worked out once, before the loop at {line_of(loop, made[0])}, and the first backward "
        "pass frees its graph"
    )
    is_fixed = inside(updates(program), loop) and not _may_train(program, updates(program), kept)
    edits = _detached(program, made) if is_fixed else ()
    if edits:
        return Finding(made[0], message, Fix.safe(*edits))
    return Finding(
        made[0], f"{message}; work it out inside the loop if its weights are to learn from it, or else `detach()` it"
    )


def _assigned(value: Value) -> list[Value]:
    """The expressions by which this very object is assigned, the last first."""
    aliases = (
        one for one in same_binding.downstream(value) if one.is_written and isinstance(one.node, (ast.Call, ast.BinOp))
    )
    return [one for one in reversed(in_order(aliases)) if isinstance(parent_of(one.source, one.node), ast.Assign)]


def _joins_two_networks(ours: set[Value], theirs: set[Value]) -> bool:
    """Whether one loss takes the shared tensor beside the output of other layers, as an actor's takes a critic's."""
    shared = ours & theirs
    onward = set(gradient_flow.downstream(*(one for one in shared if one.graph and one.kind is Kind.TENSOR)))
    apart = (one for one in (ours ^ theirs) - onward if one.graph and one.call and one.call.op == "forward")
    return bool(layers_behind(apart) - layers_behind(shared))


def _in_one_round(program: Program, first: Call, second: Call) -> Finding | None:
    ours, theirs = graph_of(program, first), graph_of(program, second)
    shared = ours & theirs
    entries = {first: _entries(ours, shared), second: _entries(theirs, shared)}
    loop = innermost_loop(second)
    if not entries[first] or loop is None:
        return None
    tensor = entries[first][0]
    message = (
        f"{tensor} is part of two backward passes ({line_of(first, tensor)} and {line_of(second, tensor)}), and the "
        "first frees its graph"
    )
    steps = {first: between(updates(program), first, second), second: during(updates(program), second.time, loop.end)}
    trains = {call: _may_train(program, steps[call], entries[first]) for call in steps}
    # As in a GAN. Otherwise the loss of one head may be meant to train the shared weights too, as an adversary's does.
    heads = [layers_behind(backward_roots(call)) - layers_behind(entries[first]) for call in steps]
    is_judged_twice = not heads[0].isdisjoint(heads[1])
    for onlooker, trainer in ((first, second), (second, first)):
        is_onlooker = steps[onlooker] and not trains[onlooker] and trains[trainer]
        if is_onlooker and is_judged_twice and entries[onlooker] and (edits := _detached(program, entries[onlooker])):
            # Whoever steps second may also hold the gradients that the first pass left in the judge.
            clears = (call for step in steps[second] for call in zeroings(program, step.optimizer, loop))
            is_mixed = onlooker is second and not any(first.time < call.time < second.time for call in clears)
            if is_mixed:
                message += f"; the step at {line_of(steps[second][0].call, tensor)} takes the gradients of both"
            return Finding(entries[onlooker][0], message, Fix(edits, is_safe=not is_mixed))
    is_one_step = not steps[first] and len(steps[second]) == 1 and not between(program.ops("zero_grad"), first, second)
    counts_twice = not theirs.isdisjoint(origin for root in backward_roots(first) for origin in root.origins())
    if (
        is_one_step
        and not counts_twice
        and not _joins_two_networks(ours, theirs)
        and isinstance(first.node, ast.Call)
        and first.name == "Tensor.backward"
    ):
        return Finding(first, message, Fix.safe(SetKeyword(first.source, first.node, "retain_graph", "True")))
    advice = "`detach()` it for the loss that is not to train its weights, or run its forward pass again for the second"
    return Finding(tensor, f"{message}; {advice}")
