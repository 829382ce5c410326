"""Totals and histories that outlive the step which made their values."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemods.facts.library.arrays import subject
from codemods.facts.model.objects import container_of
from codemods.facts.model.slices import may_hold_graph, parts_of
from codemods.facts.model.values import NUMBERS, SAME_OBJECT, SEQUENCES, walk
from codemods.facts.project.syntax import parent_of
from codemods.facts.project.text_search import code_offsets
from codemods.facts.queries.additions import additions
from codemods.facts.queries.contexts import in_every_context, in_importing_scripts, programs_reading
from codemods.facts.queries.index import shared_for_each
from codemods.facts.queries.indirect import is_rewrapped, may_be_without_gradients
from codemods.facts.queries.order import backwards_from, chain, ends_its_loop, innermost_loop, repeats
from codemods.facts.queries.picked_code import goes_to_picked_code
from codemods.facts.queries.trained_weights import makes_a_leaf
from codemods.facts.training.model_calls import loader_of
from codemods.facts.training.updates import (
    backward_roots,
    differentiated,
    gradient_roots,
    graph_of,
    step_loop,
    training_loops,
)
from codemods.remedies.copies import is_written_after
from codemods.rules import (
    Block,
    Call,
    Derivation,
    Event,
    Frame,
    Instance,
    Kind,
    Program,
    Store,
    Value,
    backwards,
    contained_in,
    gradient_flow,
    inside,
    instance_of,
    model_calls,
    ops,
    readers,
    same_binding,
    same_object,
    shared,
    updates,
    within,
)

from ._evaluation import is_over_loader
from ._holders import is_for_other_types, is_let_go, is_type_tested, may_convert

_ARITHMETIC = {f"operator.{i}{op}" for i in ("", "i") for op in ("add", "sub", "mul", "truediv", "neg", "pow")}
_RAISE_FOR_FLOATS = {f"operator.{i}{op}" for i in ("", "i") for op in ("truediv", "pow")}
_PASS_NUMBERS_ON = {f"builtins.{name}" for name in ("abs", "sum", "min", "max", "list")}
_OF_CONTAINERS = {"getitem", "iterate", "unpack", "items", "values", "keys", "append", "appendleft", "clear"}
_TAKES_FLOATS = (
    "operator.", "builtins.", "list.", "dict.", "str.", "math.", "numpy.", "matplotlib.", "seaborn.", "pandas.",
    "statistics.", "logging.", "json.", "wandb.", "tqdm.", "torch.utils.tensorboard.", "Scheduler.step",
    "torch.tensor", "collections.deque", "collections.defaultdict", "collections.OrderedDict",
    "iterator.",
)  # fmt: skip


class Kept(NamedTuple):
    """`term` goes into `holder`, which outlives the passes of a loop."""

    event: Event
    holder: ast.expr
    term: Value
    backward: Call
    earlier: Value  # the holder, as it was before


def _began_before(program: Program, holder: Value, loop: Block) -> bool:
    def is_same_total(value: Value) -> bool:
        return value.derivation in SAME_OBJECT or (
            value.call is not None and value.call.op in ("iadd", "getitem", "get", "setdefault")
        )

    if (held := container_of(holder)) is not None:
        is_entry = any(value.call is not None and value.call.op == "setdefault" for value in holder.origins())
        return is_entry or held.born is None or not loop.start <= held.born.start < loop.end
    queue = [holder]
    for value in queue:
        if not is_same_total(value) or not value.parents:
            # A piece that a loop takes from a tensor has no time of its own.
            made = value.written if value.kind is Kind.TENSOR else value
            if made.time < loop.start and value.kind is not Kind.LIBRARY:  # a name that is not yet bound
                return True
            # An entry that was never set, as in a `defaultdict`, is as old as its table.
            if isinstance(entry := value.node, ast.Subscript):
                table = next(backwards_from(program.values_at(entry.value), value.written.time), None)
                if table is not None and table.kind is Kind.DICT and _began_before(program, table, loop):
                    return True
        else:
            queue += [
                p for p in (value.parents if value.derivation in SAME_OBJECT else value.parents[:1]) if p not in queue
            ]
    return False


def _outlives_steps(program: Program, event: Event, holder: Value, loop: Block) -> bool:
    if not _began_before(program, holder, loop):
        return False
    if ends_its_loop(event) and loop is event.loops[0] and len(repeats(event)) > 1:
        loop = repeats(event)[1]
    elif not is_over_loader(loop):
        # A loop over the terms of a loss, the chunks of a batch or a few critics is part of a step.
        steps = (outer for outer in repeats(event) if outer.start < loop.start and _takes_steps(program, outer))
        loop = next(steps, loop)
    caller = event.scope.caller if isinstance(event, Store) and event.scope is not None else None
    if caller is not None and within(caller, loop) and not _is_passed_back(event, caller):
        return False
    return _began_before(program, holder, loop)


@shared_for_each
def _takes_steps(program: Program, loop: Block) -> bool:
    own = (call for call in inside(backwards(program), loop) if innermost_loop(call) is loop)
    closures = (update for update in inside(updates(program), loop) if inside(backwards(program), update.call))
    return is_over_loader(loop) or any(own) or any(closures)


def _is_passed_back(event: Event, caller: Call) -> bool:
    """Whether a function's own variable is updated in place, or goes back to its caller."""
    if not isinstance(event, Store) or isinstance(event.statement, ast.AugAssign):
        return True
    return not set(contained_in(caller.result)).isdisjoint(same_object.downstream(event.value))


def _shares_graph(program: Program, term: Value, backward: Call) -> bool:
    """Whether `term` surely has a graph, and one that this backward pass goes through."""
    if not may_hold_graph(term) or term.kind not in (Kind.TENSOR, Kind.UNKNOWN):
        return False
    if term.graph:
        trained = graph_of(program, backward)
        return any(value.graph and value in trained and _is_inner(value) for value in gradient_flow.upstream(term))
    losses = {origin for root in backward_roots(backward) for value in _up_to_scale(root) for origin in value.origins()}
    return not any(losses.isdisjoint(_up_to_scale(origin)) for origin in term.origins())


def _up_to_scale(value: Value) -> Iterator[Value]:
    """The tensors, and results of unknown calls, that a value is made of by plain arithmetic."""

    def is_plain(one: Value) -> bool:
        scales = one.call is not None and (one.call.name in _ARITHMETIC or one.call.op in ("scale", "mean", "cpu"))
        return may_hold_graph(one) and (one.derivation in SAME_OBJECT or scales)

    for one in filter(may_hold_graph, value.upstream(is_plain)):
        if one.kind is Kind.TENSOR or (one.call is not None and one.call.op in ("forward", "?", "__call__", "")):
            yield one


def _is_for_later(program: Program, kept: Kept) -> bool:
    """Whether the holder, or what is in it, goes on to a backward pass."""
    holders = same_object.around(kept.earlier)
    later = (one for holder in holders for use in holder.uses for one in same_object.downstream(use.result))
    if any(use.name.startswith("torch.optim.") for use in readers([*holders, *later])):
        return True  # They are weights.
    if container_of(kept.earlier) is None:
        return not gradient_roots(program).isdisjoint(gradient_flow.downstream(*parts_of(kept.term, *holders)))
    # A list that is read before the backward pass may feed it in a way that the text does not show.
    reads = [value for value in holders if value.is_written and value.node is not kept.holder]
    is_read = any(kept.event.time < value.time < kept.backward.time for value in reads)
    if "retain_graph" in kept.backward.keywords:  # Only then can the next pass go through what this one adds.
        is_read |= any(within(value, loop) for value in reads for loop in repeats(kept.backward)[:1])
    return is_read or not differentiated(program).isdisjoint([kept.term, *holders])


def _is_collection(holder: ast.expr, value: Value) -> bool:
    """A deque, or an entry of a table."""
    is_entry = isinstance(holder, ast.Subscript) or getattr(getattr(holder, "func", None), "attr", "") == "setdefault"
    return is_entry or value.kind is Kind.ITERATOR or (instance_of(value) or Instance()).type.startswith("collections.")


def _is_spare_graph(program: Program, term: Value) -> bool:
    """Whether it is a tensor on every path, with a graph that no backward pass takes from it."""
    if not _is_inner(term) or term in differentiated(program):
        return False
    same = same_object.upstream(term)
    return all(map(may_hold_graph, term.origins())) and not any(map(is_rewrapped, same))


def _is_inner(value: Value) -> bool:
    """Whether a graph leads up to it: a weight or an optimised input has none."""
    is_leaf = any(makes_a_leaf(one.call) for one in same_object.upstream(value))
    return may_hold_graph(value) and not is_leaf


@shared
def kept_graphs(program: Program) -> list[Kept]:
    """Values that are kept with the graph of a step, which no backward pass will use."""
    found: list[Kept] = []
    passed_on: set[Value] = set()
    for event, holder, earlier, terms in (one for loop in training_loops(program) for one in additions(program, loop)):
        terms = [term for term in terms if _is_spare_graph(program, term)]
        loop = step_loop(program, event) if terms else None
        if loop is None or _shares_one_graph(program, loop) or _is_over_epochs(program, loop):
            continue
        is_sum = not isinstance(event, Call) or event.op == "add_"
        if is_sum and (
            event.grad_enabled is False or may_be_without_gradients(event, inside(backwards(program), loop)[0])
        ):
            continue
        if holder is not loop.node and (
            not _outlives_steps(program, event, earlier, loop)
            or may_convert(event, earlier)
            or is_let_go(program, event, holder, loop)
        ):
            continue
        if isinstance(event, Call) and earlier.kind not in (Kind.LIST, Kind.TENSOR):
            if not _is_collection(holder, earlier):
                continue
            # Only the loss itself has surely had its last use: a deque may be a rollout buffer.
            terms = [term for term in terms if not _scalar_losses(program).isdisjoint(term.origins())]
        for term in terms:
            if term in passed_on or is_for_other_types(event, term, loop):
                continue
            backward = next(
                (call for call in inside(backwards(program), loop) if _shares_graph(program, term, call)), None
            )
            if backward is not None and not _is_for_later(
                program, kept := Kept(event, holder, term, backward, earlier)
            ):
                found.append(kept)
                passed_on.update(list(gradient_flow.downstream(*parts_of(term))))
    return found


def _is_over_epochs(program: Program, loop: Block) -> bool:
    """Whether all its steps are in loops over a loader. What it keeps is then one freed graph for each epoch."""
    innermost = [inner for call in inside(backwards(program), loop) for inner in repeats(call)[:1]]
    return bool(innermost) and all(inner is not loop and loader_of(inner) is not None for inner in innermost)


def _shares_one_graph(program: Program, loop: Block) -> bool:
    """Whether the loop only differentiates an earlier pass again and again, whose graph is alive anyway."""
    retains = all("retain_graph" in call.keywords for call in inside(backwards(program), loop))
    return retains and not inside(model_calls(program), loop) and not inside(updates(program), loop)


def where_kept(program: Program, kept: Kept) -> Value:
    """The expression to detach: the loss in `loss * n`, and the argument of a helper that does the adding."""
    value = kept.term
    frames = {link.frame for link in chain(kept.backward)}
    while True:
        if value.is_written and isinstance(value.node, ast.BinOp) and isinstance(value.node.op, (ast.Mult, ast.Div)):
            sides = [side for side in value.parents if may_hold_graph(side)]
            sides = [side for side in sides if side.graph] or [
                s for s in sides if _shares_graph(program, s, kept.backward)
            ]
            if len(sides) != 1 or not sides[0].is_written:
                return value
            value = sides[0]
        elif value.frame not in frames and value.frame is not None and (caller := value.frame.caller) is not None:
            same = set(same_binding.upstream(value))
            given = next((one for one in caller.inputs if one in same and one.is_written), None)
            if given is None or not differentiated(program).isdisjoint([given]):
                return value
            value = given
        else:
            return value


@shared
def _scalar_losses(program: Program) -> set[Value]:
    """`backward()` with no argument takes only a single number."""
    roots = (root for call in backwards(program) if not call.args for root in backward_roots(call))
    return {origin for root in roots for origin in root.origins()}


def can_be_float(program: Program, kept: Kept, place: Value) -> bool:
    """Whether `place` is one number, and all that comes of it is used in ways that suit a float."""
    # What a bare `squeeze` leaves depends on the sizes, which other settings change.
    is_squeezed = any(one.call and one.call.op == "squeeze" for one in place.origins())
    if (place.rank != 0 or is_squeezed) and _scalar_losses(program).isdisjoint(place.origins()):
        return False
    if in_importing_scripts(program, place):
        return False  # they may use the result as a tensor
    if isinstance(kept.event, Call) and is_written_after(place, kept.event.end):
        return False  # the list holds the tensor itself, and so sees a later `loss += penalty`
    # Each caller, and each script, does its own things with what is kept.
    if (runs := in_every_context(program, place)) is None:
        return False
    programs = programs_reading(program, kept.event.source) or [program]
    nodes = (kept.holder, kept.holder.value) if isinstance(kept.holder, ast.Subscript) else (kept.holder,)
    holders = (kept.earlier, *(holder for one in programs for node in nodes for holder in one.values_at(node)))
    starts = [*runs, *same_object.around(*(table for one in holders for table in _tables_around(one)))]
    is_for_tensor = kept.earlier.kind is Kind.TENSOR and isinstance(
        parent_of(place.source, place.node), (ast.List, ast.Tuple)
    )
    if is_for_tensor or any(value.kind in NUMBERS for value in program.values_at(place.node)):
        return False
    results = _plainly_computed(starts)
    if any(_differs_for_a_float(use, value) for value in results for use in value.uses):
        return False
    for value in results:
        frame = value.frame
        if frame and frame.function and frame.caller is None and value in set(contained_in(*frame.returns)):
            return False
        is_number = value.kind not in (*SEQUENCES, Kind.DICT, Kind.STR)
        if is_number and (is_type_tested(value) or (value.is_written and _has_attribute_read(value))):
            return False
        if goes_to_picked_code(program, value):
            return False
    holds_them = ("pandas.", "builtins.map") if program.ops("map", "apply", "applymap") else ()
    if any(use.name.startswith(holds_them) for use in readers(results)):
        return False  # a table or a `map` hands the tensors to a function that may not be followed
    return all(
        use.name.startswith(_TAKES_FLOATS)
        or (use.op in _OF_CONTAINERS and use.receiver and use.receiver.kind is Kind.UNKNOWN)
        for use in readers(results)
    )


def _differs_for_a_float(use: Call, value: Value) -> bool:
    """A float raises where a tensor gives infinity or NaN, and `~True` is true."""
    if use.name in _RAISE_FOR_FLOATS:
        return use.args[1] is value or (use.op in ops.DIVISIONS and _may_count_nothing(use.args[1]))
    masks = use.result.downstream(lambda one: one.kind is Kind.BOOL or one.dtype == "bool")
    return use.op in ops.COMPARISONS and any(later.op == "invert" for later in readers(masks))


def _may_count_nothing(divisor: Value) -> bool:
    """Whether it counts the rows that pass a test, and not all of a batch."""
    if divisor.kind is Kind.TENSOR:
        return False
    steps = divisor.upstream(lambda one: not (one.call and one.call.op in ops.SIZES))
    return any(one.call and one.call.op == "sum" and subject(one.call).dtype == "bool" for one in steps)


def _tables_around(holder: Value) -> list[Value]:
    """The holder, and the tables of unknown layout that it is an entry of, such as a `defaultdict`."""

    def tables(value: Value) -> Iterable[Value]:
        calls = (origin.call for origin in value.origins()) if value.kind is Kind.UNKNOWN else ()
        return [call.inputs[0] for call in calls if call is not None and call.op in ("getitem", "setdefault")]

    return list(walk([holder], tables))


def _plainly_computed(starts: list[Value]) -> list[Value]:
    def onward(value: Value) -> Iterator[Value]:
        yield from (child for child in value.children if child.derivation in SAME_OBJECT)
        for use in value.uses:
            is_operator = use.name in _ARITHMETIC or (use.name.startswith("operator.") and use.op in ops.COMPARISONS)
            if is_operator or use.name in _PASS_NUMBERS_ON or use.op in _OF_CONTAINERS:
                yield from contained_in(use.result)

    return list(walk(starts, onward))


def _has_attribute_read(value: Value) -> bool:
    above = parent_of(value.source, value.node)
    return isinstance(above, ast.Attribute) and above.attr not in _OF_CONTAINERS


def always_a_tensor(program: Program, place: Value) -> Value | None:
    """`place`; where that is a number at other times, as in a loop over a dict, the expression that it came from."""
    for value in same_binding.upstream(place):
        if not value.is_written or isinstance(getattr(value.node, "ctx", None), ast.Store):
            continue
        runs = in_every_context(program, value)
        if runs is None or not differentiated(program).isdisjoint(runs):
            return None
        ours = _makers_of(value)
        if all(run.kind is Kind.TENSOR or (run.kind is Kind.UNKNOWN and ours <= _makers_of(run)) for run in runs):
            return value
    return None


def _makers_of(value: Value) -> set[ast.AST]:
    """The code that gives the terms which may have a graph. What other code gives may be a number, such as a time."""
    terms = (one for one in value.upstream(_is_computed) if not _is_computed(one))
    return {one.node for one in terms if one.is_written and may_hold_graph(one)}


def _is_computed(value: Value) -> bool:
    return value.derivation in SAME_OBJECT or bool(value.call and value.call.name in _ARITHMETIC)


def _has_ended(frame: Frame, before: Value) -> bool:
    return frame.caller is not None and frame.caller.end < before.time


def is_from_one_of_several_methods(place: Value) -> bool:
    """Whether a method returned it, or a term of it, that other classes define too. Theirs may return a number."""
    terms = place.upstream(lambda one: one.derivation is Derivation.ITEM or _is_computed(one))
    frames = {one.frame for one in terms if one.frame and _has_ended(one.frame, place)}
    methods = ((frame.source, getattr(frame.node, "name", "")) for frame in frames if frame.receiver is not None)
    return any(name != "forward" and len(code_offsets(source, [rf"def {name}\("])) > 1 for source, name in methods)
