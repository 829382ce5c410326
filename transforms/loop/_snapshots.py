"""State dicts and models that are kept, with no copy, while the training goes on."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from codemods.facts.model.objects import Choice, Container, container_of
from codemods.facts.model.values import SAME_OBJECT, walk
from codemods.facts.project.syntax import parent_of, walk_statements
from codemods.facts.queries.identity import copied_from, is_same, objects_of
from codemods.facts.queries.index import Index, stores_by_value
from codemods.facts.queries.indirect import is_intercepted, is_rewrapped
from codemods.facts.queries.order import (
    between,
    conditions,
    during,
    ends_its_loop,
    exclude_each_other,
    repeats,
    stands_alone,
)
from codemods.facts.queries.trained_weights import are_plain_leaves
from codemods.facts.training.model_calls import is_by_score, varies_with
from codemods.facts.training.updates import is_periodic_test, makers_of_listed_weights, steps_on, training_loops
from codemods.rules import (
    CPU,
    Aspect,
    Block,
    Call,
    Derivation,
    Event,
    Instance,
    Kind,
    Program,
    Store,
    Value,
    backwards,
    contained_in,
    influence,
    inside,
    may_affect,
    options_of,
    readers,
    same_object,
    shared,
    updates,
    within,
)

from ._holders import is_library_object

_SHALLOW_COPIES = ("copy.copy", "builtins.dict", "collections.OrderedDict")
# These give out the very tensors that they were given.
_PICKS = {"getitem", "iterate", "items", "values", "get", "pop", "detach", "data"}
_STORES_AWAY = ("load_state_dict", "save", "dump", "save_file")
_READS_NUMBERS = {"deepcopy", "clone", "stack", "sum", "add", "iadd", "sub", "mul", "copy_"}


class Snapshot(NamedTuple):
    at: Event  # the call of `state_dict`, or the assignment of a model
    original: ast.expr  # what should be copied
    whole: ast.expr  # the same, with a shallow copy around it if there is one
    use: Call | Value


def _is_shallow_copy(call: Call) -> bool:
    return call.name in _SHALLOW_COPIES or (call.op == "copy" and call.receiver is not None)


def _is_seen_entry(value: Value) -> bool:
    """Whether it stands for an entry that only a run has shown, of the dict or list that is its parent."""
    is_made_up = value.derivation is Derivation.OTHER and value.call is None and not value.is_written
    return is_made_up and any(parent.kind in (Kind.DICT, Kind.LIST, Kind.TUPLE) for parent in value.parents)


def _same_tensors(value: Value) -> Iterator[Value]:
    yield from (child for child in value.children if child.derivation in SAME_OBJECT or _is_seen_entry(child))
    for use in value.uses:
        if use.op == "getitem" and isinstance(use.node, ast.Tuple) and use.args[1].constant == 0:
            continue  # the name, of `for name, weights in ...`
        if use.op == "iterate" and any(one.call and one.call.op == "state_dict" for one in value.origins()):
            continue  # the name, of `for name in state`
        is_view = use.op in _PICKS and use.inputs[0] is value and not use.name.startswith("torch.")
        if is_view or _is_shallow_copy(use) or use.name in ("builtins.min", "builtins.max"):
            yield use.result


@shared
def _consumers(program: Program) -> Index[Call]:
    """The calls that save or load weights, by all that their arguments may hold."""

    def parts(value: Value) -> Iterable[Value]:
        held = value.object.parts() if isinstance(value.object, (Container, Choice)) else ()
        return [*held, *value.parents] if value.derivation in SAME_OBJECT else held

    return Index(program.ops(*_STORES_AWAY), lambda call: walk([*call.args, *call.keywords.values()], parts))


def is_read_as_weights(program: Program, call: Call) -> bool:
    """Whether a call's result is saved, loaded, copied or searched as a state dict is."""
    held = list(walk([call.result], _same_tensors))
    if any(use.op in ("items", "keys", "values", "deepcopy") or _is_read_by_name(use) for use in readers(held)):
        return True
    return bool(_consumers(program).about(held))


def _is_read_by_name(use: Call) -> bool:
    return use.op == "getitem" and use.args[1].kind is Kind.STR


def _may_stop(loop: Block) -> bool:
    statements = walk_statements(getattr(loop.node, "body", ()))
    return isinstance(loop.node, ast.While) or any(isinstance(statement, ast.Break) for statement in statements)


def picking_tests(event: Event, loop: Block) -> list[Block]:
    """The tests that pick some passes of a loop, but for those that just name the last one, or every tenth."""

    def names_a_pass(block: Block) -> bool:
        test = getattr(block.node, "test", None)
        match test:
            case ast.Compare(ast.Name() | ast.Call(), _, [ast.Constant(float())]) if _may_stop(loop):
                return True  # a goal has been reached
        is_equality = isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)
        return (is_equality or is_periodic_test(block.subject)) and not is_by_score(block.subject)

    tests = [
        block for block in conditions(event, loop) if not names_a_pass(block) and not _asks_for_a_size(block, loop)
    ]
    return [] if not tests or ends_its_loop(event) else tests


def _asks_for_a_size(branch: Block, loop: Block) -> bool:
    """`if len(held_out) > 0` is the same in every pass."""
    sources = branch.subject.upstream(lambda one: one.call is None or one.call.op != "len") if branch.subject else ()
    ends = [one for one in sources if not one.is_constant and (one.call or not one.parents)]
    sized = [one.call.args[0] for one in ends if one.call and one.call.name == "builtins.len"]
    is_fixed = all(container_of(one) is None and all(made.time < loop.start for made in one.origins()) for one in sized)
    return len(sized) == len(ends) > 0 and is_fixed


def _changes(program: Program, model: Value) -> list[Call]:
    """Where its weights change. With no optimizer in sight, backward passes stand for the updates."""
    if not updates(program):
        return backwards(program)
    # As when an input is optimized: no model's state holds such a tensor.
    others = {one.call for one in updates(program) if are_plain_leaves(makers_of_listed_weights(one.optimizer))}
    return [step for step in steps_on(program, model) if step not in others]


def loops_that_train(program: Program, model: Value, event: Event, steps: list[Call]) -> list[Block]:
    """The loops around an event that go on training this one model."""
    loops = [loop for loop in repeats(event) if inside(steps, loop)]
    made = [obj.made for obj in objects_of(model) if isinstance(obj, Instance) and obj.made is not None]
    # What a finished loop made stands for many models.
    if any(not within(event, loop) for call in made for loop in repeats(call)):
        return []
    owners = program.values_at(model.node.value) if isinstance(model.node, ast.Attribute) else []
    picked = list(same_object.upstream(model, *(owner for owner in owners if owner.frame is model.frame)))
    return [loop for loop in loops if not any(within(call, loop) for call in made) and not varies_with(picked, loop)]


def stale_snapshots(program: Program, method: str = "state_dict") -> Iterator[Snapshot]:
    """A model's `state_dict()` that is restored or saved after the model has gone on to change.

    With another `method`, those of its calls that would be such if they were calls of `state_dict`.
    """
    for call in program.calls(f"Module.{method}") if backwards(program) else ():
        model = call.receiver
        if model is None or not isinstance(call.node, ast.Call) or stands_alone(call):
            continue
        if model.call is not None and model.call.op == "cpu":
            continue  # moving it back to the GPU leaves these tensors behind
        if (steps := _changes(program, model)) and (use := _late_use(program, call, model, steps)) is not None:
            uses = readers(same_object.downstream(call.result))
            copies = (use.node for use in uses if _is_shallow_copy(use) and isinstance(use.node, ast.Call))
            above = parent_of(call.source, call.node)
            around = (above, parent_of(call.source, above) if above else None)
            yield Snapshot(call, call.node, next((node for node in copies if node in around), call.node), use)
            # An optimizer's state in the same checkpoint is just as live.
            for other in _consumed_with(program, call, use):
                if isinstance(other.node, ast.Call):
                    yield Snapshot(other, other.node, other.node, use)


def _consumed_with(program: Program, call: Call, use: Call) -> Iterator[Call]:
    for other in program.calls(f"Optimizer.{call.op}"):
        if other.statement is call.statement and use in _consumers(program).about(
            list(walk([other.result], _same_tensors))
        ):
            yield other


def _late_use(program: Program, call: Call, model: Value, steps: list[Call]) -> Call | None:
    held = list(walk([call.result], _same_tensors))
    if call.receiver_device == CPU and not program.ops("cuda", "is_available"):
        held = list(walk([*held, *(use.result for use in readers(held) if use.op == "cpu")], _same_tensors))
    use = (
        _use_of_one_of_many(program, call, model, held, steps)
        or _difference_from_now(call, model, held, steps)
        or _rewind(program, call, model, held, steps)
    )
    if use is None or _is_edited(held) or _is_copied_on_some_path(held):
        return None
    if any(
        "assign" in load.keywords and _restores(load, model)
        for load in between(program.ops("load_state_dict"), call, use)
    ):
        return None  # the model has taken other tensors, and left these behind
    stores = stores_by_value(program).about(held)
    owners = [store.owner for store in stores if store.owner is not None]
    if any(map(is_intercepted, stores)) or any(map(is_library_object, owners)) or any(map(is_rewrapped, held)):
        return None
    may_be_copied = any(may_affect(program, owner, Aspect.CONTENTS, (call.time, sys.maxsize)) for owner in owners)
    return None if may_be_copied else use


def _is_copied_on_some_path(held: list[Value]) -> bool:
    """Whether it meets something made from it, as in `t.clone() if is_tensor(t) else t`: then it only may be live."""
    live = set(held)
    others = [arm for value in held if value.derivation is Derivation.JOIN for arm in value.parents if arm not in live]
    return not live.isdisjoint(influence.upstream(*others))


def _use_of_one_of_many(
    program: Program, call: Call, model: Value, held: list[Value], steps: list[Call]
) -> Call | None:
    """For weights that a training loop picks or lists, their use after that loop, or after a setback in it."""
    for loop in loops_that_train(program, model, call, steps)[:1]:
        uses = (*_consumers(program).about(held), *(use for use in readers(held) if use.op in _READS_NUMBERS))
        late = (use for use in uses if use.time > loop.end)
        use = next(late, None) or next(_setbacks(program, call, model, held, loop), None)
        if use and (is_listed_in_each_pass(program, held, loop) or _is_picked(program, call, held)):
            return use
    return None


def _difference_from_now(call: Call, model: Value, held: list[Value], steps: list[Call]) -> Call | None:
    """`after[name] - before[name]`, as meta-learning and federated updates take it, which is always zero."""
    for use in (use for use in readers(held) if use.op == "sub" and between(steps, call, use)):
        for other in (value.call for value in walk(set(use.operands).difference(held), _viewed) if value.call):
            is_own = other.name == call.name and other.receiver is not None and is_same(other.receiver, model)
            if is_own and between(steps, call, other):
                return use
    return None


def _rewind(program: Program, call: Call, model: Value, held: list[Value], steps: list[Call]) -> Call | None:
    """The call that loads it back into its model, after more training."""
    for use in _consumers(program).about(held):
        later_loops = (loop for loop in repeats(use) if loop.start > call.time)
        is_late = between(steps, call, use) or any(inside(steps, loop) for loop in later_loops)
        if _restores(use, model) and is_late and not _would_undo_the_training(call, use, steps):
            return use
    return None


def _would_undo_the_training(snapshot: Call, load: Call, steps: list[Call]) -> bool:
    """A copy from before the first step, which is loaded after the last, leaves the model untrained."""
    is_repeated = any(inside(steps, loop) for loop in repeats(load))
    return not is_repeated and all(snapshot.time < step.time < load.time for step in steps)


def _viewed(value: Value) -> Sequence[Value]:
    if value.call is not None and value.call.op in _PICKS:
        return value.call.inputs[:1]
    return value.parents if value.derivation in SAME_OBJECT or _is_seen_entry(value) else ()


def _restores(use: Call, model: Value) -> bool:
    return use.op == "load_state_dict" and use.receiver is not None and is_same(use.receiver, model)


def _is_picked(program: Program, call: Call, held: list[Value]) -> bool:
    """Whether it is only taken in some passes, or a tracker only keeps it after a good score."""
    loop = repeats(call)[0]
    kept = [store for store in stores_by_value(program).about(held) if store.owner and within(store, loop)]
    return bool(picking_tests(call, loop)) or (
        bool(kept) and all(any(is_by_score(block.subject) for block in picking_tests(store, loop)) for store in kept)
    )


def is_listed_in_each_pass(program: Program, held: list[Value], loop: Block) -> bool:
    """Whether each pass adds it to a list or a table that outlives the loop."""
    if isinstance(loop.node, ast.ListComp) and not set(held).isdisjoint(program.values_at(loop.node.elt)):
        return True
    for use in (use for use in loop.calls if use.op in ("append", "heappush") and use.inputs[0] not in held):
        if set(held).isdisjoint(contained_in(*use.inputs[1:])):
            continue
        born = (container_of(use.inputs[0]) or Container()).born
        if born is None or not loop.start <= born.start < loop.end:
            return True
    entries = (call for call in loop.calls if call.name == "operator.setitem" and call.args[1].kind is Kind.INT)
    return any(
        not call.args[1].is_constant and not set(held).isdisjoint(contained_in(call.args[2])) for call in entries
    )


def _setbacks(program: Program, call: Call, model: Value, held: list[Value], loop: Block) -> Iterator[Call]:
    """The calls that restore it in a later pass of its loop. The first pass may show only the name that they read."""
    stores = [store for store in stores_by_value(program).about(held) if within(store, loop)]
    places = {(store.frame.node, store.source.segment(store.node)) for store in stores}
    carried = list(walk([*held, *(store.previous for store in stores[:1] if store.previous)], _same_tensors))
    readers_of_it = set(_consumers(program).about(carried))
    for use in loop.calls:
        if _restores(use, model) and (exclude_each_other(call, use) or conditions(call, use.block)):
            names = ((use.frame.node, use.source.segment(value.node)) for value in use.args[:1])
            if use in readers_of_it or not places.isdisjoint(names):
                yield use


def _is_edited(held: list[Value]) -> bool:
    """Whether entries are put into it, as when weights are averaged or pruned through the live dict."""
    changes = (use for use in readers(held) if use.op in ("setitem", "update") or use.op.endswith("_"))
    return any(use.inputs[0] in held for use in changes) or any(
        isinstance(above := parent_of(value.source, value.node), (ast.Subscript, ast.Attribute))
        and isinstance(above.ctx, ast.Store)
        and getattr(above, "attr", "data") == "data"
        for value in held
        if value.is_written
    )


def aliased_models(program: Program) -> Iterator[Snapshot]:
    """`best = model` after a good score, where `best` is used once the training has gone on."""
    for outermost in training_loops(program):
        for store in inside(program.stores, outermost):
            if store.value.kind is Kind.MODULE and isinstance(store.statement, ast.Assign):
                yield from _aliased(program, store)


def _aliased(program: Program, store: Store) -> Iterator[Snapshot]:
    given = next((v for v in store.value.upstream() if v.is_written and v.node is not store.node), store.value)
    is_shallow = given.call is not None and given.call.name == "copy.copy"
    model = given.call.args[0] if given.call and is_shallow else given
    if model.frame is not store.frame or not isinstance(model.node, (ast.Name, ast.Attribute)):
        return
    options = options_of(model)
    if is_intercepted(store) or (len(options) > 1 and any(map(copied_from, options))):
        return
    loops = loops_that_train(program, model, store, _changes(program, model))
    if not loops or not any(is_by_score(block.subject) for block in picking_tests(store, loops[0])):
        return
    # A name that picks one of several models, or gets a checkpoint loaded into it, is a mere reference.
    place = (store.name, store.scope)
    rivals = (
        s.value for s in inside(program.stores, loops[0]) if (s.name, s.scope) == place and s.value.kind is Kind.MODULE
    )
    held = list(same_object.downstream(store.value))
    if any(not is_same(rival, store.value) for rival in rivals) or any(
        u.op == "load_state_dict" for u in readers(held)
    ):
        return
    late = (value for value in held if value.is_written and value.time > loops[0].end)
    read = next((value for value in late if isinstance(getattr(value.node, "ctx", None), ast.Load)), None)
    if read is not None and not _is_set_aside(program, store, model, loops[0], read):
        yield Snapshot(store, model.node, given.node, read)


def _is_set_aside(program: Program, store: Store, model: Value, loop: Block, read: Value) -> bool:
    """Whether the training goes on with another object, or a checkpoint is loaded into this one before it is read."""
    name = model.source.segment(model.node)
    later = (other for other in during(program.stores, store.time, loop.end) if other.frame is store.frame)
    if any(other.source.segment(other.node) == name and not is_same(other.value, model) for other in later):
        return True
    return any(_restores(load, model) for load in during(program.ops("load_state_dict"), loop.end, read.time))
