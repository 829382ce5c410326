"""The passes whose graphs are too small, or too short-lived, to be worth a finding."""

from __future__ import annotations

import ast

from codemods.facts.model.slices import parts_of
from codemods.facts.project.syntax import names_bound, names_read, targets_of
from codemods.facts.queries.order import conditions
from codemods.remedies.readers import SHOWS
from codemods.rules import Block, Call, ModelCall, Program, gradient_flow, ops, readers, same_numbers, within

from ._measures import counts_hits

_USES = ops.TO_PYTHON | ops.RETAINS | {"iadd", "add_", "setitem"}


def _draws(call: Call) -> bool:
    return call.op in ops.PLOTS and not call.name.startswith(("torch.", "Tensor."))


def is_plotted(one: ModelCall) -> bool:
    """Whether the output itself is drawn, and not a score of it."""
    uses = readers(same_numbers.downstream(*parts_of(one.call.result)))
    return any(map(_draws, uses)) and not counts_hits(one)


def is_handed_out_detached(one: ModelCall) -> bool:
    """Whether its function returns the output without the graph, as a `predict` does, and so frees that at once."""
    output, returned = parts_of(one.call.result), set(parts_of(*one.call.frame.returns))
    is_returned = not returned.isdisjoint(same_numbers.downstream(*output))
    return is_returned and returned.isdisjoint(gradient_flow.downstream(*output))


def has_no_known_layer(one: ModelCall) -> bool:
    """Whether it is the project's own, and shows no layer of a library's, as a temperature that divides scores."""
    is_own = one.call.body is not None or one.call.skipped is not None
    return is_own and all(module.type in ("", "torch.nn.Module") or "Loss" in module.type for module in one.modules)


def is_timed_and_dropped(program: Program, one: ModelCall) -> bool:
    """Whether the clock is read before and after it, and its numbers are neither kept nor shown."""
    times = [call.time for call in program.ops(*ops.CLOCKS)]
    is_used = any(use.op in _USES or not use.modelled or use.name in SHOWS for use in one.readers)
    return bool(times) and min(times) < one.time < max(times) and not is_used


def is_for_one_batch(one: ModelCall, loop: Block) -> bool:
    """Whether the pass is under a test such as `if number == 0`, of the loop's own counter."""
    if not isinstance(loop.node, ast.For):
        return False
    counters = {target.id for target in targets_of(loop.node) if isinstance(target, ast.Name)}
    for block in conditions(one.call, loop):
        match block.node:
            case ast.If(ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(int())])) if name in counters:
                return block.taken
    return False


def is_by_sample(one: ModelCall, loop: Block) -> bool:
    """Whether a loop takes single samples, and draws or detaches each output at once."""
    if any(_draws(use) and within(use, loop) for use in one.readers):
        return True
    counter = loop.subject.call if loop.subject else None
    if counter is None or counter.name != "builtins.range" or not isinstance(loop.node, ast.For):
        return False
    changing = names_bound([loop.node])
    nodes = (node for value in one.data if value.is_written and within(value, loop) for node in ast.walk(value.node))
    takes_rows = any(isinstance(node, ast.Slice) and not changing.isdisjoint(names_read(node)) for node in nodes)
    takes_next = any(call.op in ("next", "__next__") for call in loop.calls)
    is_cut = any(use.op in ("detach", "data") and use.statement is one.call.statement for use in one.readers)
    return is_cut and len(counter.args) < 3 and not takes_rows and not takes_next
