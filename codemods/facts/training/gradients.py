"""The timeline of an optimizer's gradients: what clears them, and what adds to them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ...sources.source import Source
from ..model.objects import contained_in, instance_of
from ..model.slices import influence, same_memory
from ..model.trace import Block, Call, Event, Store
from ..model.values import Kind, Value
from ..program import Program, shared
from ..project.text_search import nodes_at, offsets_of
from ..queries.attributes import attribute_reads
from ..queries.effects import may_affect, unread_changes
from ..queries.identity import is_same, may_share_weights, modules_behind
from ..queries.indirect import is_decorated_out_of_sight, is_in_generator
from ..queries.library_names import attributes_named
from ..queries.order import during, in_order, inside, is_interleaved
from ..tables.effects import Aspect
from .states import State, Transition
from .updates import Update, backward_roots, backwards

_WIPES = ("zero_", "zeros_", "fill_", "mul_", "_foreach_zero_", "_foreach_mul_", "masked_fill_", "setitem")


@shared
def gradient_writes(program: Program) -> list[Event]:
    """`p.grad = None`, `p.grad.zero_()` and any other change to a gradient by hand."""

    def is_write(event: Event) -> bool:
        if isinstance(event, Store) and event.owner is not None and isinstance(event.node, ast.expr):
            target = event.node
        elif isinstance(event, Call) and event.op.endswith("_") and isinstance(event.node, ast.Call):
            target = event.node.func
        else:
            return False
        return any(isinstance(node, ast.Attribute) and node.attr == "grad" for node in ast.walk(target))

    sources = reading_gradients(program)
    direct = [event for event in program.events if event.frame.source in sources and is_write(event)] if sources else []
    by_name = [c for c in program.calls("builtins.setattr") if any(value.constant == "grad" for value in c.args)]
    return in_order([*direct, *by_name, *filter(_is_given_a_gradient, program.ops(*_WIPES))])


@shared
def reading_gradients(program: Program) -> set[Source]:
    """The files whose code has a `.grad`."""
    return {source for source in program.sources if attributes_named(source, "grad")}


def gradient_reads(program: Program, start: int, end: int) -> list[tuple[Value, Value]]:
    """What reads a gradient between two times, by `.grad` or to take a norm, and whose it is."""
    norms = ((call.args[0], call.result) for call in program.ops("clip_grad_norm_", "clip_grad_norm") if call.args)
    return [(owner, read) for owner, read in (*attribute_reads(program, "grad"), *norms) if start < read.time < end]


def _is_given_a_gradient(call: Call) -> bool:
    given = list(influence.upstream(*call.operands[:1]))
    if "zero" not in call.op:  # a momentum buffer is computed from gradients too
        given = [value for one in contained_in(*call.operands[:1]) for value in same_memory.upstream(one)]
    return any(value.is_written and getattr(value.node, "attr", "") == "grad" for value in given)


@shared
def zero_grad_calls(program: Program) -> list[Call]:
    return program.ops("zero_grad")


def zeroings(program: Program, optimizer: Value, loop: Block) -> Iterator[Call]:
    """This loop's calls of `zero_grad` that may reach the optimizer's weights."""
    for call in inside(zero_grad_calls(program), loop):
        if call.body is None and (call.receiver is None or may_share_weights(program, call.receiver, optimizer)):
            yield call


def clears_all_of(program: Program, zeroing: Call, optimizer: Value) -> bool:
    if zeroing.receiver is None or zeroing.receiver.kind is not Kind.MODULE:
        return zeroing.receiver is not None and is_same(zeroing.receiver, optimizer)
    weights = modules_behind(program, optimizer)
    return bool(weights) and weights <= modules_behind(program, zeroing.receiver)


def gradient_timeline(program: Program, optimizer: Value, period: Block) -> list[Transition]:
    """What happens to this optimizer's gradients in a loop."""
    found = []
    for call in inside(backwards(program), period):
        is_plain = backward_roots(call) == [call.receiver] or call.name.startswith("accelerate.")
        found.append(Transition(call, State.DIRTY if is_plain else None))  # A framework's may clear them too.
    for call in zeroings(program, optimizer, period):
        found.append(Transition(call, State.CLEAN if clears_all_of(program, call, optimizer) else None))
    writes = inside(gradient_writes(program), period)
    if during(gradient_writes(program), 0, period.start):  # They may have been made views of one buffer.
        writes = [*writes, *inside(program.ops("zero_", "fill_"), period)]
    unread = (reason.event for reason in inside(unread_changes(program, optimizer, Aspect.GRADIENTS), period))
    return in_order([*found, *(Transition(event, None) for event in (*writes, *unread))])


def may_be_cleared_off_the_trace(program: Program, update: Update, loop: Block) -> bool:
    """Whether the optimizer itself, a hook, a decorator or a generator may clear them, at no known time."""
    obj = instance_of(update.optimizer)
    if obj is not None and ("Distributed" in obj.type or (obj.cls is not None and update.call.body is None)):
        return True
    if may_affect(program, update.optimizer, Aspect.GRADIENTS, (0, 0)):
        return True
    is_wrapped = is_in_generator(update.call) or is_decorated_out_of_sight(update.call, loop.start)
    return _is_cleared_out_of_order(program) or (is_wrapped and program.has_word("zero_grad"))


@shared
def _is_cleared_out_of_order(program: Program) -> bool:
    """Whether `zero_grad` is called where the trace does not show when: by name, as a value, or in a generator."""
    if any(is_interleaved(program, call) for call in zero_grad_calls(program)):
        return True
    nodes = [node for source in program.sources for node in nodes_at(source, offsets_of(source, r"zero_grad\b(?!\()"))]
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    names = (getattr(node, "attr", None) or getattr(node, "value", None) for node in nodes if node not in called)
    return "zero_grad" in names
