"""Backward passes and optimizer steps."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model.objects import Instance, Object, contained_in, exact_items, instance_of
from ..model.slices import gradient_flow, influence, may_hold_graph
from ..model.trace import Block, Call, Event, blocks_around
from ..model.values import Kind, Value
from ..program import Program, shared
from ..queries.identity import ByWeights, as_written, objects_of
from ..queries.index import Index, shared_for_each
from ..queries.order import backwards_from, conditions, during, in_order, inside, repeats
from .modes import is_ruled_out_by_mode

_DIFFERENTIATE = ("torch.autograd.grad", "torch.autograd.functional.", "torch.func.", "functorch.")


class Update(NamedTuple):
    """`optimizer.step()`, or `scaler.step(optimizer)`."""

    call: Call
    optimizer: Value

    @property
    def time(self) -> int:
        return self.call.time


@shared
def backwards(program: Program) -> list[Call]:
    """`loss.backward()`, and a framework's `backward(loss)`."""
    calls = (call for call in program.ops("backward", "manual_backward") if call.body is None and call.inputs)
    return [call for call in calls if not is_ruled_out_by_mode(program, call)]


@shared
def differentiations(program: Program) -> list[Call]:
    """Every call that needs a graph: backward passes, `autograd.grad`, Jacobians and so on."""
    others = [call for call in program.all_calls if call.name.startswith(_DIFFERENTIATE)]
    return in_order([*backwards(program), *(call for call in others if not call.name.startswith("functorch.compile."))])


def _is_output(value: Value) -> bool:
    """Whether an unknown object is what a model gave, and so a tensor, not a framework with a `backward(loss)`."""
    sources = value.upstream(lambda one: one.kind in (Kind.UNKNOWN, Kind.TENSOR))
    return any(one.call is not None and one.call.op == "forward" for one in sources)


def backward_roots(backward: Call) -> list[Value]:
    """What is differentiated."""
    receiver = backward.receiver
    if receiver is not None and (receiver.kind is Kind.TENSOR or not backward.args or _is_output(receiver)):
        return [receiver]
    return list(contained_in(*backward.args, *backward.keywords.values()))


@shared
def gradient_roots(program: Program) -> set[Value]:
    return {root for call in differentiations(program) for root in backward_roots(call)}


@shared
def differentiated(program: Program) -> set[Value]:
    """The values that some gradient flows through."""
    calls = differentiations(program)
    return graph_of(program, calls[0]) if len(calls) == 1 else set(gradient_flow.upstream(*gradient_roots(program)))


@shared_for_each
def graph_of(_: Program, backward: Call) -> set[Value]:
    """The values that this backward pass may reach."""
    return set(gradient_flow.upstream(*backward_roots(backward)))


@shared
def _zeroed(program: Program) -> set[Object | None]:
    return {call.receiver.object for call in program.ops("zero_grad") if call.receiver} - {None}


def _is_optimizer(program: Program, stepped: Value) -> bool:
    """An unknown object that has both `step` and `zero_grad` is one too."""
    return stepped.kind is Kind.OPTIMIZER or (stepped.kind is Kind.UNKNOWN and stepped.object in _zeroed(program))


def _own_steps(program: Program) -> Iterator[Call]:
    """Those of the project's optimizers that change the weights themselves, and not through another optimizer."""
    if backwards(program):
        for call in program.ops(""):
            is_step = call.body is not None and getattr(call.body.node, "name", "") == "step"
            is_own = is_step and call.receiver is not None and call.receiver.kind is Kind.OPTIMIZER
            if is_own and all(inner.op != "step" for inner in inside(program.all_calls, call)):
                yield call


@shared
def updates(program: Program) -> list[Update]:
    found = []
    for call in [*program.ops("step", "optimizer_step"), *_own_steps(program)]:
        optimizer = next((value for value in call.inputs if _is_optimizer(program, value)), None)
        if optimizer is not None and not is_ruled_out_by_mode(program, call):
            found.append(Update(call, as_written(program, call, optimizer)))
    # A step on one of several optimizers was followed once for each.
    return in_order({(one.call.node, one.optimizer): one for one in found}.values())


@shared
def _by_optimizer(program: Program) -> Index[Update]:
    return Index(updates(program), lambda update: objects_of(update.optimizer))


def steps_of(program: Program, optimizer: Value) -> list[Call]:
    return [update.call for update in _by_optimizer(program).about(objects_of(optimizer))]


@shared
def _by_weights(program: Program) -> ByWeights[Update]:
    return ByWeights(program, updates(program), lambda update: update.optimizer)


def steps_on(program: Program, model: Value) -> list[Call]:
    """The steps that may change this model's weights."""
    return [update.call for update in _by_weights(program).touching(model)]


def makers_of_listed_weights(optimizer: Value) -> list[Call | None]:
    """The calls that made the tensors of `SGD([a, b])`. An optimizer of `model.parameters()` has none."""
    given = (instance_of(optimizer) or Instance()).attributes.get("params")
    return [origin.call for item in (given and exact_items(given)) or () for origin in item.origins()]


def step_loop(program: Program, event: Event) -> Block | None:
    """The innermost loop that holds both this event and a backward pass."""
    return next((loop for loop in repeats(event) if inside(backwards(program), loop)), None)


@shared
def training_loops(program: Program) -> list[Block]:
    """The outermost loops that hold a backward pass."""
    return list(dict.fromkeys(loop for call in backwards(program) for loop in repeats(call)[-1:]))


def backwards_for(program: Program, step: Call, loop: Block) -> Sequence[Call]:
    """The backward passes whose gradients this step applies: those in its closure, or since the previous update."""
    if in_closure := inside(backwards(program), step):
        return in_closure
    earlier = during(backwards(program), loop.start, step.time)
    previous = next(backwards_from(updates(program), earlier[-1].time), None) if earlier else None
    return during(earlier, previous.time, step.time) if previous else earlier


def waits_for_more(program: Program, step: Call, backward: Call) -> bool:
    """Whether the step is left out after some backward passes by a count, and not because of their numbers."""
    tests = (block.subject for block in conditions(step, backward.block) if not backward.time > block.start)
    managers = (block.subject for block in blocks_around(step.block) if block.kind == "with" and block.subject)
    if any(manager.call is not None and manager.call.op == "accumulate" for manager in managers):
        return True

    def looks_at_numbers(test: Value) -> bool:
        return any(
            (value.graph and value in graph_of(program, backward))
            or (value.call is not None and "clip_grad" in value.call.op)
            for value in influence.upstream(test)
        )

    return any(test is None or not looks_at_numbers(test) for test in tests)


def is_periodic_test(test: Value | None) -> bool:
    """Whether a test is true every so many passes, as `(i + 1) % n == 0` is."""
    nodes = (value.node for value in influence.upstream(test) if value.is_written) if test else ()
    return any(isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod) for node in nodes)


@shared
def learned_from(program: Program) -> set[Call]:
    """The calls that some gradient flows back through."""
    flowing = (value for value in differentiated(program) if _may_pass_gradient(value))
    return {value.call for value in flowing if value.call is not None}


def _may_pass_gradient(value: Value) -> bool:
    return may_hold_graph(value) and not (value.call and value.call.grad_enabled is False)
