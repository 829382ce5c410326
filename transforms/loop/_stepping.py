"""Put `zero_grad`, `step` and `detach` where they belong in a training step."""

from __future__ import annotations

import ast
import sys
from collections.abc import Sequence

from codemods.facts.library.arrays import subject
from codemods.facts.library.modules import parameters_behind
from codemods.facts.model.joining import agreed
from codemods.facts.model.objects import container_of
from codemods.facts.project.syntax import ancestors, statement_in, suite_of, walk_statements
from codemods.facts.project.text_search import words_in
from codemods.facts.queries.contexts import programs_reading
from codemods.facts.queries.identity import is_same, may_share_weights
from codemods.facts.queries.order import (
    between,
    conditions,
    during,
    root_frame,
    siblings,
    stands_alone,
    statements_around,
)
from codemods.facts.training.gradients import gradient_reads, zeroings
from codemods.facts.training.updates import Update, step_loop, waits_for_more
from codemods.remedies.spelling import name_for
from codemods.rewrite.edits import Enclose, Move
from codemods.rules import (
    Aspect,
    Block,
    Call,
    Delete,
    Edit,
    Event,
    Insert,
    Instance,
    Kind,
    Program,
    Store,
    Value,
    backwards,
    inside,
    instance_of,
    may_affect,
    mode_at,
    model_calls,
    ops,
    options_of,
    updates,
    within,
)

from ._holdout import Leak
from ._phases import switching_test
from ._recurrence import Carried
from ._shared_passes import learns_from_an_earlier_head
from ._wrong_modes import is_in_eval_mode, switch_before

_UPDATING = {"backward", "step", "zero_grad", "clip_grad_norm_", "clip_grad_value_", "clip_grad_norm", "unscale_"}


def _is_statement(call: Call) -> bool:
    return not isinstance(call.frame.node, ast.Lambda) and isinstance(call.statement, (ast.Expr, ast.Assign))


def clear_gradients(program: Program, update: Update, applied: Sequence[Call]) -> list[Edit] | None:
    """`zero_grad()` before the first of the backward passes; after the step where gradients are accumulated."""
    step, first = update.call, applied[0]
    if _takes_a_gradient_for_itself(program, update, applied):
        return None
    if not within(first, step) and (
        _may_follow_an_unseen_pass(program, update, first)
        or _has_a_late_pass(program, update)
        or learns_from_an_earlier_head(program, update, applied)
    ):
        return _clear_after(program, update)
    if any(loop.unrolled and loop.node in {own.node for own in step.loops} for loop in first.loops) and applied[1:]:
        return _clear_after(program, update)  # the step waits for the last round of a short loop
    if within(first, step):
        places = list(statements_around(first))
        in_closure = [place for place in places if place[0].frame.caller and place[0].frame.caller.node is step.node]
        link, anchor = in_closure[-1] if in_closure else places[0]
    elif not waits_for_more(program, step, applied[-1]) and (pair := siblings(first, step)) and pair[1] is not pair[2]:
        link, anchor = pair[:2]
    else:
        return _clear_after(program, update)
    name = name_for(update.optimizer.object, link.frame, link.time)
    if name is None:
        return None if within(first, step) else _clear_after(program, update)
    return [Insert(link.source, anchor, f"{name}.zero_grad()")]


def _has_a_late_pass(program: Program, update: Update) -> bool:
    """Whether a backward pass follows the loop's last step, and so is meant for the next."""
    loop = step_loop(program, update.call)
    later = during(backwards(program), update.call.end, loop.end) if loop else []
    return loop is not None and any(not during(updates(program), call.time, loop.end) for call in later)


def _may_follow_an_unseen_pass(program: Program, update: Update, first: Call) -> bool:
    """Whether unread code comes before it in the step, and may have made gradients that a clearing would lose."""
    if (loop := step_loop(program, update.call)) is None:
        return False
    unfollowed = (call for call in during(loop.calls, loop.start, first.time) if not (call.modelled or call.body))
    given = (value for call in unfollowed for value in call.inputs)
    has_callback = any(value.kind is Kind.FUNCTION for value in given)
    return has_callback or bool(may_affect(program, update.optimizer, Aspect.GRADIENTS, (loop.start, first.time)))


def _takes_a_gradient_for_itself(program: Program, update: Update, applied: Sequence[Call]) -> bool:
    """Whether a pass gives a gradient for another pass to start from, as in an attack or a sharpness-aware step."""
    start = applied[0].time
    end = max([applied[-1].time, *(one.time for one in between(model_calls(program), applied[0], update))])
    owners = [owner for owner, _ in gradient_reads(program, start, end)]
    writes = (call for call in during(program.all_calls, start, end) if ops.mutates(call.op) and call.operands)
    moves_weights = any(_is_weight(subject(call)) for call in writes)
    return bool(owners) and (moves_weights or not all(map(_is_weight, owners)))


def _is_weight(value: Value) -> bool:
    is_listed = any(parent.kind is Kind.MODULE for origin in value.origins() for parent in origin.parents)
    return is_listed or bool(parameters_behind(value))


def _after_last_read(program: Program, update: Update, anchor: ast.stmt) -> ast.stmt | None:
    """`anchor`, or the last statement below it that reads the step's gradients. None if one is read further on."""
    step, suite = update.call, suite_of(update.call.source, anchor)
    end = next((call.time for call in backwards(program) if call.time > step.end), sys.maxsize)
    last = suite.index(anchor)
    for owner, read in gradient_reads(program, step.end, end):
        if read.frame is None or not may_share_weights(program, owner, update.optimizer):
            continue
        links: list[Call | Value] = [read, *read.frame.callers()]
        if links[-1].frame is not root_frame(step):
            continue  # a function that nothing calls
        own = next((link for link in links if link.frame is step.frame), None)
        if own is None or (statement := statement_in(suite, step.source, own.node)) is None:
            return None
        last = max(last, suite.index(statement))
    passed = walk_statements(suite[suite.index(anchor) + 1 : last + 1])
    return None if any(isinstance(one, (ast.Continue, ast.Return)) for one in passed) else suite[last]


def _after_other_passes(program: Program, update: Update) -> ast.stmt:
    """The step's statement, or the last step below it of a model that learns through this one, as a generator does."""
    step, anchor = update.call, update.call.statement
    for other in (one for one in updates(program) if one.call.time > step.time and one.call.block is step.block):
        passes = between(model_calls(program), step, other.call)
        if other.call.frame is step.frame and not may_share_weights(program, other.optimizer, update.optimizer):
            is_through = any(may_share_weights(program, one.model, update.optimizer) for one in passes)
            anchor = other.call.statement if is_through else anchor
    return anchor


def _clear_after(program: Program, update: Update) -> list[Edit] | None:
    step, optimizer = update.call, update.optimizer
    if not _is_statement(step) or not optimizer.is_written or optimizer.frame is not step.frame:
        return None
    anchor = _after_last_read(program, update, _after_other_passes(program, update))
    code = f"{step.source.segment(optimizer.node)}.zero_grad()"
    return None if anchor is None else [Insert(step.source, anchor, code, after=True)]


def clear_by_hand(update: Event, weight: str) -> Edit:
    """`weight.grad.zero_()`, below the last statement of the update's suite that reads a gradient."""
    suite = suite_of(update.source, update.statement)
    last = [statement for statement in suite if "grad" in words_in(statement)][-1]
    return Insert(update.source, last, f"{weight}.grad.zero_()", after=True)


def _with_its_helper(program: Program, call: Call) -> Call:
    """The call of a function that does nothing but this, such as `reset_gradients()`; else the call itself."""
    caller = call.frame.caller
    while caller is not None and all(inner.op in (call.op, "") for inner in inside(program.all_calls, caller)):
        call, caller = caller, caller.frame.caller
    return call


def _end_of(program: Program, step: Call) -> ast.stmt:
    """The step's statement, or a `scaler.update()` that follows it."""
    suite = suite_of(step.source, step.statement)
    following = suite[suite.index(step.statement) + 1 :][:1]
    updating = (call.statement for call in program.ops("update") if "GradScaler" in call.name)
    return next((statement for statement in updating if statement in following), step.statement)


def move_zeroing(
    program: Program, zeroing: Call, update: Update, applied: Sequence[Call], loop: Block
) -> list[Edit] | None:
    step, moved = update.call, _with_its_helper(program, zeroing)
    if not stands_alone(moved) or _takes_a_gradient_for_itself(program, update, applied):
        return None
    source, statement = moved.source, moved.statement
    others = (call for call in zeroings(program, update.optimizer, loop) if call.node is not zeroing.node)
    if moved is zeroing and any(
        not conditions(call, step.block)
        and (call.time > step.time or not conditions(step, call.block))
        and not applied[0].time < call.time < step.time
        and call.receiver is not None
        and is_same(call.receiver, update.optimizer)
        for call in others
    ):
        return [Delete(source, statement)]
    pair = siblings(moved, applied[0])
    if pair and pair[1] is statement and not waits_for_more(program, step, applied[-1]):
        return [Move(source, (statement,), pair[2])]
    if step.frame is moved.frame and _is_statement(step):
        anchor = _after_last_read(program, update, _end_of(program, step))
        return None if anchor is None else [Move(source, (statement,), anchor, after=True)]
    return None


def move_after(program: Program, call: Call, last: Call) -> list[Edit] | None:
    """Move a statement below the one that holds `last`, with the condition that it runs under."""
    if last.seen_from(call.frame) is None:
        call = _with_its_helper(program, call)
    pair = siblings(call, last)
    if pair is None or not stands_alone(call) or pair[1] is pair[2]:
        return None
    link, own, anchor = pair
    anchor = _end_of(program, last) if anchor is last.statement else anchor
    suite = suite_of(link.source, own)
    passed = suite[suite.index(own) + 1 : suite.index(anchor) + 1]
    if any(_leaves(link, jump, passed) for jump in walk_statements(passed) if isinstance(jump, ast.Continue)):
        return None
    if link is not call:
        return _out_of_helper(program, call, link, anchor) if own is link.statement else None
    simple = (s for s in walk_statements([own]) if not isinstance(s, (ast.If, ast.For)))
    if all(statement is call.statement for statement in simple):
        return [Move(call.source, (own,), anchor, after=True)]
    if isinstance(own, ast.If) and call.statement in own.body:
        code = f"if {call.source.segment(own.test)}:\n    {call.source.segment(call.node)}"
        return [Delete(call.source, call.statement), Insert(call.source, anchor, code, after=True)]
    return None


def _out_of_helper(program: Program, call: Call, link: Event, anchor: ast.stmt) -> list[Edit] | None:
    """Take a call out of a function that has one caller, and make it below `anchor` in that caller."""
    name = call.receiver and name_for(call.receiver.object, link.frame, link.time)
    runs = [other for other in program.ops(call.op) if other.node is call.node]
    if not name or len(runs) > 1 or call.inputs[1:] or conditions(call, link.block) or call.source is not link.source:
        return None
    return [Delete(call.source, call.statement), Insert(link.source, anchor, f"{name}.{call.op}()", after=True)]


def _leaves(event: Event, jump: ast.stmt, statements: list[ast.stmt]) -> bool:
    """Whether a `continue` belongs to the loop around these statements."""
    loop = next(node for node in ancestors(event.source, jump) if isinstance(node, (ast.For, ast.While)))
    return loop not in set(walk_statements(statements))


def detach_state(program: Program, carried: list[Carried]) -> list[Edit] | None:
    """Detach at the end of the step, where the state is never None and the loss has had its gradients."""
    first = carried[0]
    loop = first.loop
    latest = max((first.end, first.backward, *(one.store for one in carried)), key=lambda event: event.time)
    body = getattr(loop.node, "body", [])
    # Where a backward pass comes only every few steps, so must the cut.
    if conditions(first.backward, first.store.block):
        seen = first.backward.seen_from(loop.frame)
        if seen is None or first.store.time > seen.time or conditions(first.backward, seen.block):
            return None
        body = suite_of(seen.source, seen.statement)
    places = [(link, s) for link, s in statements_around(latest) if link.frame is loop.frame and s in body]
    names = [_state_name(one, loop) for one in carried]
    values = [
        _detached_in_every_run(program, name, one.store) if name else None
        for name, one in zip(names, carried, strict=True)
    ]
    if not places or None in values:
        return None
    link, anchor = places[0]
    skips = any(
        _leaves(link, jump, body)
        for jump in walk_statements(body[: body.index(anchor) + 1])
        if isinstance(jump, ast.Continue) and jump.lineno > first.store.node.lineno
    )
    code = f"{', '.join(filter(None, names))} = {', '.join(filter(None, values))}"
    return None if skips else [Insert(link.source, anchor, code, after=True)]


def _state_name(carried: Carried, loop: Block) -> str | None:
    store = carried.store
    if store.owner is None:
        return store.name if store.scope is loop.frame or store.name in loop.frame.outer_names else None
    owner = name_for(store.owner.object, loop.frame, loop.start)
    models = options_of(loop.frame.visible(loop.start).get(owner or "", store.owner))
    is_on_each = all(store.name in (instance_of(model) or Instance()).attributes for model in models)
    return f"{owner}.{store.name}" if owner and is_on_each else None


def _detached_in_every_run(program: Program, name: str, store: Store) -> str | None:
    """Other callers and other scripts may give this code a GRU's tensor where this one gives an LSTM's pair."""
    if (programs := programs_reading(program, store.source)) is None:
        return None
    runs = (other for one in programs for other in one.stores if other.node is store.node)
    forms = {_detached(name, other.value) for other in runs}
    single, pair = f"{name}.detach()", f"tuple(part.detach() for part in {name})"
    return f"{pair} if isinstance({name}, tuple) else {single}" if forms == {single, pair} else agreed(forms)


def _detached(name: str, value: Value, parts: tuple[str, ...] = ("part", "tensor")) -> str | None:
    if value.kind is Kind.TENSOR:
        return f"{name}.detach()"
    held = container_of(value)
    if held is None or not parts or value.kind not in (Kind.TUPLE, Kind.LIST):
        return None
    if (each := agreed(_detached(parts[0], item, parts[1:]) for item in held.items)) is None:
        return None
    items = f"{each} for {parts[0]} in {name}"
    return f"tuple({items})" if value.kind is Kind.TUPLE else f"[{items}]"


def stop_training(program: Program, leak: Leak) -> list[Edit] | None:
    """Take the backward pass and the update out of a validation; where training shares them, make them conditional."""
    calls = [c for c in leak.calls if c.body is None and (c.op in _UPDATING or "GradScaler.update" in c.name)]
    statements = {call.statement for call in leak.calls}
    reads = (node for statement in statements for node in ast.walk(statement) if isinstance(node, ast.Attribute))
    if any(node.attr == "grad" for node in reads) or not all(map(stands_alone, calls)):
        return None
    nodes, own = {call.node for call in calls}, set(calls)
    if not any(call.node in nodes and call not in own for call in program.ops(*(call.op for call in calls))):
        return list(dict.fromkeys(Delete(call.source, call.statement) for call in calls))
    return _only_in_training(program, leak, [call for call in calls if call.time >= leak.validation.backward.time])


def _only_in_training(program: Program, leak: Leak, calls: list[Call]) -> list[Edit] | None:
    backward, one = leak.validation.backward, leak.validation.model_calls[0]
    switch = switch_before(program, one)
    if switch is None or not is_in_eval_mode(program, one) or backward.node is not leak.training.backward.node:
        return None
    test = switching_test(switch) if switch.event.frame is backward.frame else None
    # Every other run of this code must be in the mode that the new test asks for.
    others = [call for call in backwards(program) if call.node is backward.node and call is not backward]
    if not all(mode_at(program, one.model, call) for call in others):
        return None
    if test is None and (name := name_for(one.model.object, backward.frame, backward.time)):
        test = f"{name}.training"
    suite = suite_of(backward.source, backward.statement)
    places = [statement_in(suite, call.source, call.node) if call.frame is backward.frame else None for call in calls]
    if test is None or None in places:
        return None
    run = suite[suite.index(backward.statement) : suite.index(places[-1] or backward.statement) + 1]
    if any(statement not in places for statement in run):
        return [Enclose(backward.source, (statement,), f"if {test}:") for statement in run if statement in places]
    above = suite[: suite.index(backward.statement)][-1:]
    is_cleared_above = any(call.op == "zero_grad" and [call.statement] == above for call in leak.calls)
    return [Enclose(backward.source, (*(above if is_cleared_above else ()), *run), f"if {test}:")]
