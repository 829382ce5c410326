"""The parts of a training step, and which of them are missing."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from codemods.facts.model.objects import made_by
from codemods.facts.model.slices import may_hold_graph
from codemods.facts.project.syntax import names_read, walk_statements
from codemods.facts.queries.escapes import is_unread
from codemods.facts.queries.identity import modules_behind
from codemods.facts.queries.order import backwards_from, during, innermost_loop
from codemods.facts.training.health import trainings_of
from codemods.facts.training.model_calls import losses_on
from codemods.facts.training.updates import Update, differentiations, gradient_roots
from codemods.rules import (
    Block,
    Call,
    Program,
    Store,
    Value,
    gradient_flow,
    influence,
    inside,
    model_calls,
    readers,
    shared,
    updates,
)

from ._places import is_named_but_not_called

CLIPS = ("clip_grad_norm_", "clip_grad_norm", "clip_grad_value_")


def clips(program: Program) -> list[Call]:
    return [call for call in program.ops(*CLIPS) if call.name.startswith("torch.nn.utils.")]


def scalings(program: Program) -> list[Call]:
    """`scaler.scale(loss)`, unless the scaler is switched off."""
    calls = (call for call in program.ops("scale") if "GradScaler" in call.name and call.args)
    return [call for call in calls if not _is_disabled(call)]


def scaling_of(program: Program, backward: Call) -> Call | None:
    origins = backward.receiver.origins() if backward.receiver else []
    return next((call for call in scalings(program) if call.result in origins), None)


def _is_disabled(scaling: Call) -> bool:
    made = made_by(scaling.receiver)
    return made is not None and "enabled" in made.keywords and made.keywords["enabled"].constant is False


@shared
def steps_without_backward(program: Program) -> dict[Update, list[Store]]:
    """Each step that no gradient reaches, with the losses that are worked out before it and never differentiated."""
    found = {}
    for update in updates(program):
        loop, trainings = innermost_loop(update.call), trainings_of(program, update.optimizer)
        if loop is None or update.call.name not in ("Optimizer.step", *(one.name for one in _scaler_steps(program))):
            continue
        if update.call.name == "Optimizer.step" and update.call.inputs[1:]:
            continue  # it has a closure
        if trainings:
            is_proven = all(one.steps and not one.has_gradients for one in trainings)
        else:
            is_proven = not differentiations(program) and not program.has_word("backward", "grad")
        losses = _unused_losses(program, update, loop) if is_proven else []
        is_handed_on = any(map(is_unread, readers(gradient_flow.downstream(*(loss.value for loss in losses)))))
        if losses and (trainings or not is_handed_on) and not is_named_but_not_called(program, "backward"):
            found[update] = losses
    return found


def _scaler_steps(program: Program) -> list[Call]:
    return [call for call in program.ops("step") if "GradScaler" in call.name]


def _unused_losses(program: Program, update: Update, loop: Block) -> list[Store]:
    """The variables that hold a whole loss of the optimizer's model when it steps."""
    trained = modules_behind(program, update.optimizer)
    passes = [one for one in during(model_calls(program), loop.start, update.time) if one.modules & trained]
    outputs = set(gradient_flow.downstream(*(one.call.result for one in passes if one.call.grad_enabled is not False)))
    of_losses = set(gradient_flow.downstream(*(loss.call.result for loss in losses_on(program, outputs))))
    earlier = [one for one in inside(updates(program), loop) if one.time < update.time]
    stores: Sequence[Store] = during(program.stores, earlier[-1].time if earlier else loop.start, update.time)
    latest = {
        store.name: store
        for store in stores
        if store.frame is update.call.frame and isinstance(store.node, ast.Name) and store.value in outputs
        if may_hold_graph(store.value)
        and (store.value.rank == 0 or (store.value.rank is None and store.value in of_losses))
        if not _is_a_total(store, stores)
    }
    # A loss that reaches a backward pass as a plain number is cut off. A second pass would train on it twice.
    if not set(influence.upstream(*gradient_roots(program))).isdisjoint(store.value for store in latest.values()):
        return []
    terms = {term for store in latest.values() for term in list(store.value.upstream(_is_a_weighted_sum))[1:]}
    return [store for store in latest.values() if store.value not in terms]


def _is_a_total(store: Store, stores: Sequence[Store]) -> bool:
    adds = isinstance(store.statement, ast.AugAssign) or store.name in names_read(store.statement)
    return adds and all(other.name != store.name for other in backwards_from(stores, store.time))


def _is_a_weighted_sum(value: Value) -> bool:
    """Whether it is a loss if its parents are. A perplexity or a score that is made of one is not."""
    return (
        value.call is None
        or value.call.body is not None
        or value.call.op in ("add", "iadd", "mul", "truediv", "mean", "sum")
    )


def can_end_early(loop: ast.AST) -> bool:
    body: list[ast.stmt] = loop.body if isinstance(loop, (ast.For, ast.While)) else []
    return any(isinstance(statement, (ast.Break, ast.Return)) for statement in walk_statements(body))
