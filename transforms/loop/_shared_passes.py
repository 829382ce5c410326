"""Backward passes that reach the weights of more than one optimizer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from codemods.facts.model.values import walk
from codemods.facts.queries.identity import may_share_weights, modules_behind
from codemods.facts.queries.order import during
from codemods.facts.training.updates import Update, backward_roots, backwards_for, graph_of, step_loop
from codemods.rules import Call, Program, Value, gradient_flow, instance_of, updates


def runs_through(program: Program, backward: Call, first: Value, *, into: Value) -> bool:
    """Whether it surely goes through the layers of one optimizer, and on into those of another."""
    return bool(outputs_of(program, outputs_of(program, backward_roots(backward), first), into))


def outputs_of(program: Program, roots: Sequence[Value], optimizer: Value) -> list[Value]:
    """What the optimizer's layers gave, in the graph that these values surely have."""
    graph = (one for one in walk(roots, lambda one: gradient_flow.sources(one) if one.graph else ()) if one.graph)
    return _given_by_layers(program, graph, optimizer)


def _given_by_layers(program: Program, graph: Iterable[Value], optimizer: Value) -> list[Value]:
    layers = modules_behind(program, optimizer)
    return [one for one in graph if one.call and one.call.op == "forward" and instance_of(one.call.receiver) in layers]


def learns_from_an_earlier_head(program: Program, update: Update, own: Sequence[Call]) -> bool:
    """Whether its layers are an encoder, which the pass of another optimizer's head has reached in this round."""
    if (loop := step_loop(program, update.call)) is None:
        return False
    for head in during(updates(program), loop.start, own[0].time):
        is_judged = any(_given_by_layers(program, graph_of(program, one), head.optimizer) for one in own)
        if is_judged or may_share_weights(program, head.optimizer, update.optimizer):
            continue
        for backward in backwards_for(program, head.call, loop):
            below = gradient_flow.upstream(*_given_by_layers(program, graph_of(program, backward), head.optimizer))
            if _given_by_layers(program, below, update.optimizer):
                return True
    return False
