"""When gradients are cleared: never, or too soon."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from itertools import pairwise

from codemods.facts.library.modules import births
from codemods.facts.model.values import NUMBERS, SAME_LAYOUT
from codemods.facts.queries.escapes import is_unread
from codemods.facts.queries.identity import is_same, modules_behind
from codemods.facts.queries.index import Index
from codemods.facts.queries.order import (
    between,
    conditions,
    during,
    exclude_each_other,
    innermost_loop,
    is_interleaved,
    repeats,
)
from codemods.facts.queries.trained_weights import are_plain_leaves
from codemods.facts.training.gradients import (
    clears_all_of,
    gradient_timeline,
    gradient_writes,
    may_be_cleared_off_the_trace,
    reading_gradients,
    zero_grad_calls,
    zeroings,
)
from codemods.facts.training.model_calls import is_by_score, varies_with
from codemods.facts.training.updates import (
    Update,
    backward_roots,
    is_periodic_test,
    makers_of_listed_weights,
    step_loop,
    steps_of,
    steps_on,
    waits_for_more,
)
from codemods.rules import (
    Block,
    Call,
    Derivation,
    Event,
    Kind,
    ModelCall,
    Program,
    State,
    Store,
    Value,
    backwards,
    influence,
    inside,
    model_calls,
    ops,
    updates,
    within,
)

from ._evaluation import is_over_loader
from ._uncalled_methods import forgets_to_call


def is_ever_cleared(program: Program, update: Update, applied: Sequence[Call], loop: Block) -> bool:
    """Whether anything may clear the gradients between two of these steps."""
    for one in gradient_timeline(program, update.optimizer, _cycle_of(program, update, applied, loop)):
        if one.state is State.DIRTY or (within(one, loop) and _is_elsewhere(program, one.event, update)):
            continue
        if not _serves_one_setting(program, one.event, applied, loop):
            return True
    made = [module.made for module in modules_behind(program, update.optimizer) if module.made is not None]
    is_remade = (bool(made) and all(within(call, loop) for call in made)) or _has_new_leaves(update.optimizer, loop)
    return (
        is_remade or bool(forgets_to_call(program, "zero_grad")) or may_be_cleared_off_the_trace(program, update, loop)
    )


def _has_new_leaves(optimizer: Value, loop: Block) -> bool:
    """Whether each pass gives it new tensors, as `SGD([x.detach().clone()])` does."""
    makers = makers_of_listed_weights(optimizer)
    return bool(makers) and all(call is not None and within(call, loop) and call.op != "getitem" for call in makers)


def _cycle_of(program: Program, update: Update, applied: Sequence[Call], loop: Block) -> Block:
    """The loop that goes from one step to the next. A step that waits may be the only one in its own loop."""
    is_within_batch = any(map(is_over_loader, repeats(update.call)[1:]))
    is_repeated = _is_periodic(update.call, applied[-1]) and within(applied[-1], repeats(update.call)[0])
    waits = waits_for_more(program, update.call, applied[-1]) and (is_within_batch or not is_repeated)
    return repeats(update.call)[-1] if waits else loop


def _is_elsewhere(program: Program, zeroing: Event, update: Update) -> bool:
    """Whether it only serves a batch that is dropped, or the step that another setting takes."""
    branch = next(reversed(conditions(zeroing, update.call.block)), None)
    if branch is None or branch.subject is None or not exclude_each_other(zeroing, update.call):
        return False
    if is_periodic_test(branch.subject) or not isinstance(branch.node, ast.If):
        return False
    if inside(steps_of(program, update.optimizer), branch):
        sources = list(influence.upstream(branch.subject))
        return not any(
            value.derivation is Derivation.CARRY or (value.call and value.call.op == "random") for value in sources
        ) and not any(varies_with(sources, around) for around in repeats(zeroing))
    drops = branch.taken and isinstance(branch.node.body[-1], ast.Continue)
    return drops and is_by_score(branch.subject)


def _serves_one_setting(program: Program, zeroing: Event, applied: Sequence[Call], loop: Block) -> bool:
    """Whether it is the loop's only one, in an arm of a fixed test whose other arm computes the loss in its place."""
    branch = next(reversed(conditions(zeroing, applied[-1].block)), None)
    if (
        branch is None
        or branch.subject is None
        or {call.node for call in inside(zero_grad_calls(program), loop)} != {zeroing.node}
    ):
        return False
    sources = list(influence.upstream(branch.subject))
    if any(value.derivation is Derivation.CARRY for value in sources) or varies_with(sources, loop):
        return False
    losses = (origin.call for root in backward_roots(applied[-1]) for origin in root.origins())
    arms = {block.taken for call in losses if call for block in conditions(call, loop) if block.node is branch.node}
    return len(arms) == 2


def _is_periodic(step: Call, backward: Call) -> bool:
    """Whether the step is taken after every so many backward passes."""
    return any(
        is_periodic_test(block.subject) for block in conditions(step, backward.block) if block.start > backward.time
    )


def is_only_timed(program: Program, loop: Block) -> bool:
    """Whether a loop's models are only given `ones` or `zeros`, as when a step is timed: nothing is to be learned."""
    given = [value for one in inside(model_calls(program), loop) for value in one.call.args]
    made = [origin.call for value in given for origin in value.origins(SAME_LAYOUT) if origin.kind not in NUMBERS]
    is_blank = bool(made) and all(call is not None and call.name in ("torch.ones", "torch.zeros") for call in made)
    return is_blank and bool(program.ops(*ops.CLOCKS))


def early_zeroing(program: Program, update: Update, applied: Sequence[Call], loop: Block) -> Call | None:
    """A `zero_grad()` in each pass of a loop that steps only every so many, which undoes the accumulation."""
    step, backward = update.call, applied[0]
    if not _is_periodic(step, applied[-1]) or innermost_loop(backward) is not loop or conditions(backward, loop):
        return None
    if any(not is_same(other.optimizer, update.optimizer) for other in inside(updates(program), loop)):
        return None
    for zeroing in during(zero_grad_calls(program), loop.start, backward.time):
        if not conditions(zeroing, loop) and clears_all_of(program, zeroing, update.optimizer):
            is_watched = any(map(is_unread, between(program.all_calls, backward, step))) or reading_gradients(program)
            return None if is_watched else zeroing
    return None


def _may_refill(program: Program, start: int, end: int) -> bool:
    """Whether the gradients may be set between two times, by hand or by code that cannot be read."""
    calls = during(program.all_calls, start, end)
    is_refill = any(is_unread(call) or call.op == "backward" for call in calls)
    return is_refill or bool(during(gradient_writes(program), start, end))


def wiping(program: Program, update: Update, applied: Sequence[Call]) -> Call | None:
    """The `zero_grad()` that always comes between the last backward pass and this step."""
    step, optimizer = update
    for zeroing in reversed(between(zero_grad_calls(program), applied[-1], step)):
        if is_interleaved(program, zeroing):
            return None
        if zeroing.body is None and clears_all_of(program, zeroing, optimizer) and not conditions(zeroing, step.block):
            stepped = between(steps_of(program, optimizer), applied[-1], step)
            # After another optimizer's step, a new pass through the model means that its own `backward()` is missing.
            was_applied = bool(between(updates(program), applied[-1], zeroing))
            is_next_step = was_applied and bool(between(model_calls(program), zeroing, step))
            return None if stepped or is_next_step or _may_refill(program, zeroing.time, step.time) else zeroing
    return None


def wiped_pass(program: Program, update: Update, applied: Sequence[Call], loop: Block) -> tuple[Call, Call] | None:
    """A `zero_grad()` between two backward passes of one step, with the first, whose gradients nothing has read."""
    if len(inside(updates(program), loop)) > 1 or reading_gradients(program) or within(applied[0], update.call):
        return None
    for first, second in pairwise(applied):
        calls = between(program.all_calls, first, second)
        zeroing = next((call for call in calls if call.op == "zero_grad" and call.body is None), None)
        if zeroing is None or not first.block is zeroing.block is second.block or first.frame is not zeroing.frame:
            continue
        if clears_all_of(program, zeroing, update.optimizer) and not any(
            _may_read_gradients(call, zeroing) for call in calls
        ):
            return None if program.has_word("register_hook", "register_full_backward_hook") else (zeroing, first)
    return None


def _may_read_gradients(call: Call, zeroing: Call) -> bool:
    return call.time < zeroing.time and (
        is_unread(call) or call.op == "step" or call.name.startswith("torch.nn.utils.")
    )


def late_backward(program: Program, update: Update, loop: Block) -> Call | None:
    """The backward pass of a loop that goes round `zero_grad()`, `step()`, `backward()`, wherever it starts."""
    step, backward = update.call, inside(backwards(program), loop)[-1]
    if is_interleaved(program, step):
        return None
    if len(inside(steps_of(program, update.optimizer), loop)) > 1 or conditions(step, backward.block):
        return None
    for zeroing in zeroings(program, update.optimizer, loop):
        if conditions(zeroing, step.block) or not clears_all_of(program, zeroing, update.optimizer):
            continue
        if zeroing.time < step.time and not _may_refill(program, zeroing.time, step.time):
            return backward
        is_refilled = _may_refill(program, zeroing.time, loop.end) or _may_refill(program, loop.start, step.time)
        if zeroing.time > backward.time > step.time and not is_refilled:
            return backward
    return None


def presumed_updates(program: Program) -> Iterator[tuple[Update, bool]]:
    """With no `zero_grad` anywhere, each loop's first `step()` on an unknown object, and whether it is alone."""
    if not backwards(program) or updates(program) or program.has_word("zero_grad"):
        return
    by_receiver = Index(program.all_calls, lambda call: [call.receiver and call.receiver.object])
    by_loop: dict[Block, list[Update]] = {}
    for call in program.ops("step"):
        stepped, loop = call.receiver, step_loop(program, call)
        if loop is None or stepped is None or stepped.kind is not Kind.UNKNOWN or len(call.inputs) > 1:
            continue
        # An engine that also runs the model clears its own gradients.
        own = by_receiver.about([stepped.object])
        if stepped.object is not None and all(other.op in ("step", "state_dict", "load_state_dict") for other in own):
            by_loop.setdefault(loop, []).append(Update(call, stepped))
    for found in by_loop.values():
        yield found[0], len(found) == 1


def uncleared_weights(program: Program) -> Iterator[tuple[Event, str]]:
    """Updates by hand, such as `w -= rate * w.grad`, in a loop that never clears: each with its weight."""
    for backward in backwards(program):
        loops = repeats(backward)
        if not loops or not reading_gradients(program):
            continue
        if (
            inside(updates(program), loops[0])
            or forgets_to_call(program, "zero_grad")
            or forgets_to_call(program, "zero_")
        ):
            continue
        later = during(program.events, backward.time, loops[0].end)
        found = {event: weight for event in later if (weight := _updated_by_hand(event)) is not None}
        if clearings := inside(zero_grad_calls(program), loops[-1]):
            by_modules = all(one.receiver and one.receiver.kind is Kind.MODULE and not one.body for one in clearings)
            found = {event: weight for event, weight in found.items() if by_modules and _is_in_no_module(event)}
        # A write that does not name one of these weights may be for any of them.
        written = {e.source.segment(e.node).partition(".grad")[0] for e in inside(gradient_writes(program), loops[-1])}
        if not found or not written <= set(found.values()):
            continue
        rebound = {
            ast.unparse(e.node) for e in inside(program.stores, loops[-1]) if isinstance(e.statement, ast.Assign)
        }
        yield from ((event, weight) for event, weight in found.items() if weight not in rebound | written)


def _is_in_no_module(update: Event) -> bool:
    """Whether the tensor that it changes is no parameter, so that no module's `zero_grad()` reaches it."""
    changed = update.previous if isinstance(update, Store) else update.receiver if isinstance(update, Call) else None
    return changed is not None and are_plain_leaves([birth.call for birth in births(changed)])


def _updated_by_hand(event: Event) -> str | None:
    match event.statement:
        case ast.AugAssign(target, ast.Sub(), ast.BinOp(left, ast.Add())) if ast.unparse(left) == ast.unparse(target):
            return None  # The old weight cancels, so the new one is set from the sum of the gradients.
        case ast.AugAssign(target, ast.Sub(), change) if event.node is target:
            pass
        case ast.Assign([ast.Attribute(_, "data") as target], ast.BinOp(_, ast.Sub(), change)) if event.node is target:
            pass
        case ast.Expr(ast.Call(ast.Attribute(target, "sub_" | "add_")) as change) if event.node is change:
            pass
        case _:
            return None
    weight = ast.unparse(target).removesuffix(".data")
    reads = (ast.unparse(node) for node in ast.walk(change) if isinstance(node, ast.Attribute))
    return weight if f"{weight}.grad" in reads else None


def zeroing_of_batches(program: Program, update: Update, applied: Sequence[Call]) -> Call | None:
    """A `zero_grad()` in each pass of a loop over batches that has ended before the step."""
    batches = innermost_loop(applied[-1])
    if batches is None or within(update, batches) or inside(updates(program), batches) or not is_over_loader(batches):
        return None
    for zeroing in during(zero_grad_calls(program), batches.start, applied[-1].time):
        if not conditions(zeroing, batches) and clears_all_of(program, zeroing, update.optimizer):
            is_watched = any(map(is_unread, batches.calls)) or reading_gradients(program)
            return None if is_watched or within(applied[-1], update.call) else zeroing
    return None


def is_within_a_step(program: Program, one: ModelCall) -> bool:
    """Whether it runs between its model's `zero_grad()` and `step()`: perhaps a loss whose `backward()` is missing."""
    loop = innermost_loop(one.call)
    if loop is None:
        return False
    steps = inside(steps_on(program, one.model), loop)
    start = max((step.time for step in steps if step.time < one.time), default=loop.start)
    is_cleared = any(start < zeroing.time < one.time for zeroing in zeroings(program, one.model, loop))
    return is_cleared and any(step.time > one.time for step in steps)
