"""State that a model carries from one step into the next."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from codemods.facts.library.modules import is_parameter
from codemods.facts.model.slices import gradient_flow_since, may_hold_graph
from codemods.facts.model.values import NUMBERS, SAME_NUMBERS, SAME_OBJECT, walk
from codemods.facts.queries.escapes import is_unread
from codemods.facts.queries.index import shared_for_each
from codemods.facts.queries.indirect import is_intercepted, is_rewrapped, may_be_without_gradients
from codemods.facts.queries.layouts import step_name
from codemods.facts.queries.order import backwards_from, conditions, innermost_loop, repeats, stands_alone
from codemods.facts.queries.trained_weights import further_inputs
from codemods.facts.tables.layer_table import CELLS, RECURRENT
from codemods.facts.training.model_calls import varies_with
from codemods.facts.training.updates import backward_roots, is_periodic_test
from codemods.rules import (
    Aspect,
    Block,
    Call,
    Derivation,
    Instance,
    Kind,
    Program,
    Store,
    Value,
    backwards,
    contained_in,
    gradient_flow,
    influence,
    inside,
    instance_of,
    layer_calls,
    may_affect,
    ops,
    options_of,
    same_numbers,
    same_object,
    updates,
    within,
)

_SAVE_INPUTS = ops.PRODUCTS | {"forward"}
_BLANKS = ("zeros", "ones", "full", "zeros_like", "ones_like", "new_zeros", "zero_")


class Carried(NamedTuple):
    store: Store
    loop: Block
    backward: Call
    end: Call  # of the step: the update, or else the backward pass


def _outlives(store: Store, loop: Block) -> bool:
    if store.scope is not None:
        return store.scope is loop.frame or store.scope.caller is None or store.scope.caller.time < loop.start
    return store.name is not None and any(one.made is None or one.made.time < loop.start for one in _owners(store))


def _owners(store: Store) -> list[Instance]:
    """An attribute of one of several models is set on each."""
    return list(filter(None, map(instance_of, options_of(store.owner)))) if store.owner else []


def _is_cut(loop: Block, carrier: Store, states: list[Value]) -> bool:
    """Whether the loop detaches any of these, or an item of one, however it does so."""

    def same(value: Value) -> Iterator[Value]:
        yield from (
            child for child in value.children if child.derivation in SAME_OBJECT or child.derivation is Derivation.ITEM
        )
        yield from (use.result for use in value.uses if use.op in ("getitem", "iterate"))
        yield from contained_in(value)

    def cuts(use: Call) -> bool:
        if is_unread(use) or any(value.kind is Kind.FUNCTION for value in use.args):
            return True
        # A detached copy that is only logged leaves the state as it was.
        if use.op not in ("detach", "data"):
            return False
        match use.statement:
            case ast.Assign([ast.Name(name)]) if use.frame is carrier.frame and carrier.owner is None:
                return name == carrier.name or bool(conditions(use, loop))
        return isinstance(use.statement, (ast.Assign, ast.Return))

    if any(call.op == "detach_" for call in loop.calls):
        return True
    held = list(walk(states, same))
    return any(cuts(use) for value in held for use in value.uses if within(use, loop)) or any(
        getattr(child.node, "attr", "") == "data" for value in held for child in value.children if child.is_written
    )


@shared_for_each
def _multiplied(_: Program, loop: Block) -> set[Value]:
    """What a loop's layers and matrix products are given, and all that it comes from: they save it for backward."""
    layers = (call for call in loop.calls if call.op in _SAVE_INPUTS and call.grad_enabled is not False)
    return set(gradient_flow_since(loop.start).upstream(*(value for call in layers for value in call.inputs)))


def carried_graphs(program: Program) -> Iterator[Carried]:
    """Variables and attributes that bring the graph of one step into the backward pass of the next."""
    for backward in backwards(program):
        loop = innermost_loop(backward)
        if loop is None:
            continue
        steps = inside(updates(program), loop)
        if not steps and not {"retain_graph", "create_graph"}.isdisjoint(backward.keywords):
            continue  # with no change to the weights, going through the graph again is sound
        by_place: dict[tuple[object, str | None], list[Store]] = {}
        for event in inside(program.stores, loop):
            if _outlives(event, loop):
                for holder in [event.scope] if event.scope else _owners(event):
                    by_place.setdefault((holder, event.name), []).append(event)
        for stores in by_place.values():
            if (store := _carrier(program, stores, loop, backward)) is not None:
                yield Carried(store, loop, backward, steps[-1].call if steps else backward)


def _runs_once(store: Store, loop: Block) -> bool:
    """Whether it is in a branch that sets the flag which its test reads."""
    for branch in (block.node for block in conditions(store, loop) if block.taken and isinstance(block.node, ast.If)):
        tested = {ast.unparse(node) for node in ast.walk(branch.test) if isinstance(node, (ast.Name, ast.Attribute))}
        for statement in branch.body:
            match statement:
                case ast.Assign([flag], ast.Constant(bool())) if ast.unparse(flag) in tested:
                    return True
    return False


def _carrier(program: Program, stores: list[Store], loop: Block, backward: Call) -> Store | None:
    """Of a loop's assignments to one place, the one whose graph the next step goes through."""
    before = stores[0].previous
    last = next((store for store in reversed(stores) if _has_graph(store.value)), None)
    if before is None or last is None or not any(value.children for value in contained_in(before)):
        return None
    if last.value.origins() == before.origins():
        return None  # it is given the tensor that it has
    entering = {part for part in contained_in(before) if part.kind not in NUMBERS}
    entering &= set(gradient_flow_since(loop.start).upstream(last.value))
    if not entering or (entering & _multiplied(program, loop)).isdisjoint(_reached(program, backward)):
        return None
    for store in stores:
        is_reset = store.time > last.time or entering.isdisjoint(
            set(gradient_flow_since(loop.start).upstream(store.value))
        )
        if is_reset and not _is_first_use(store) and not _is_occasional(store, loop, backward):
            return None
    if is_intercepted(last) or _runs_once(last, loop):
        return None
    if any(map(is_rewrapped, same_object.upstream(last.value))):
        return None
    if last.time > backward.time and may_be_without_gradients(last, backward):
        return None
    if last.owner and (any(map(_may_reset_modules, loop.calls)) or may_affect(program, last.owner, Aspect.GRAPH, loop)):
        return None
    return None if _is_cut(loop, last, [before, last.value]) else last


def starts_from_weights(program: Program, carried: Carried) -> bool:
    """Whether its first value has a graph and is made only once. After a `detach`, no later step would train that."""
    before = _first_value(program, carried)
    began = repeats(carried.backward)[-1].start
    earlier = backwards_from(program.stores, carried.loop.start)
    start = next((one for one in earlier if _place_of(one) == _place_of(carried.store)), None)
    if start is not None and start.value.kind is Kind.NONE and start.time < began:
        return _has_learned_default(program, carried)
    firsts = (origin for part in (contained_in(before) if before else ()) for origin in part.origins())
    return any(origin.graph and origin.time < began for origin in firsts)


def may_be_overwritten_data(program: Program, carried: Carried) -> bool:
    """Whether nothing shows it to be a state: `features = encoder(features)` may only want another name.

    A state starts blank, or is a recurrent layer's, or takes in something new at each step.
    """
    store, loop = carried.store, carried.loop
    if store.owner is not None:
        return False  # nobody keeps a step's result on an object by mistake
    if takes_in_news(carried):
        return False
    before = _first_value(program, carried)
    parts = contained_in(before) if before else []
    held = set(same_numbers.downstream(*parts))
    if any(_takes_as_state(call, held) for call in loop.calls):
        return False
    firsts = [origin for part in parts if part.kind is Kind.TENSOR for origin in part.origins(SAME_NUMBERS)]
    return not all(origin.graph or (origin.call and origin.call.op in _BLANKS) for origin in firsts)


def takes_in_news(carried: Carried) -> bool:
    """Whether each step gives the state other data."""
    loop = carried.loop
    sources = [one for one in influence.upstream(*contained_in(carried.store.value)) if not 0 < one.time < loop.start]
    return varies_with(sources, loop) or any(one.call and _brings_news(one.call, loop) for one in sources)


def _has_learned_default(program: Program, carried: Carried) -> bool:
    """Whether a recurrent layer takes a parameter for its state while that is None."""
    sources = set(gradient_flow.upstream(*contained_in(carried.store.value)))
    layers = (used for used in layer_calls(program, (*RECURRENT, *CELLS)) if within(used.call, carried.loop))
    feeding = (used for used in layers if not sources.isdisjoint(contained_in(used.call.result)))
    states = (state for used in feeding for state in further_inputs(used))
    return any(is_parameter(one) for state in states for one in state.upstream(_is_passed_or_repeated))


def _is_passed_or_repeated(value: Value) -> bool:
    return value.derivation in SAME_NUMBERS or getattr(value.call, "op", "") in ops.TILES


def _first_value(program: Program, carried: Carried) -> Value | None:
    same = (one for one in inside(program.stores, carried.loop) if _place_of(one) == _place_of(carried.store))
    return next((one.previous for one in same), None)


def _brings_news(call: Call, loop: Block) -> bool:
    """A batch, or the next of something, as a `while` loop takes them."""
    is_drawn = call.op in ("next", "__next__", "iterate") or (call.op in ops.RANDOM and "dropout" not in call.op)
    return within(call, loop) and (is_drawn or is_unread(call)) and call.op != "forward"


def _takes_as_state(call: Call, held: set[Value]) -> bool:
    state = call.argument(1, "hx") if step_name(call) in (*RECURRENT, *CELLS) else None
    return state is not None and not held.isdisjoint(contained_in(state))


def _place_of(store: Store) -> tuple[object, str | None]:
    return store.scope or instance_of(store.owner), store.name


def _may_reset_modules(call: Call) -> bool:
    """As `for layer in net.modules(): layer.reset()` does."""
    return call.name == "Module.apply" or (call.name.startswith("Module.") and not call.modelled and stands_alone(call))


@shared_for_each
def _reached(_: Program, backward: Call) -> set[Value]:
    return set(gradient_flow_since(repeats(backward)[0].start).upstream(*backward_roots(backward)))


def _has_graph(value: Value) -> bool:
    return any(part.graph and any(map(may_hold_graph, part.origins())) for part in contained_in(value))


def _is_occasional(reset: Store, loop: Block, backward: Call) -> bool:
    """Whether a new state is made every so many steps, and every step has a backward pass."""
    tests = conditions(reset, loop)
    is_before = reset.time < backward.time and not conditions(backward, loop)
    return is_before and any(block.taken and is_periodic_test(block.subject) for block in tests)


def _is_first_use(store: Store) -> bool:
    """`if state is None: state = zeros(...)`."""
    test = getattr(store.block.node, "test", None) if store.block is not None and store.block.taken else None
    return isinstance(test, ast.Compare) and ast.unparse(test) == f"{ast.unparse(store.node)} is None"
