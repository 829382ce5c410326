"""Which calls of unread code can reach an object: through arguments, closures, holders and callbacks."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence

from ...sources.source import Source
from ..library.modules import MODEL_LIBRARIES
from ..model.objects import Function, Instance, Method, Object, contained_in, held_by
from ..model.slices import readers, same_object
from ..model.trace import Call, Frame
from ..model.values import ARRAYS, SAME_OBJECT, Kind, Value, walk
from ..program import Program, shared
from ..project.syntax import names_read
from ..project.text_search import per_source, words_in
from ..tables.effects import TRAINING_ASPECTS, Aspect
from .identity import modules_behind, objects_of
from .index import Index, shared_for_each
from .order import in_order, stands_alone

_METHODS = ("train", "eval", "zero_grad", "step")


@per_source
def _free_names(_: Source, function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> set[str]:
    return names_read(function) - {parameter.arg for parameter in function.args.args}


@shared
def unread_calls(program: Program) -> list[Call]:
    """The calls that were neither followed nor modelled, and may change something."""
    return [call for call in program.all_calls if call.effects]


def is_unread(call: Call) -> bool:
    """Whether it runs code that may train a model, switch its mode or detach a tensor."""
    return bool(call.effects & (TRAINING_ASPECTS | Aspect.GRAPH))


def _held_by(obj: Object) -> Iterable[Value]:
    if isinstance(obj, Function):
        scopes, names = list(obj.closure.scopes()), _free_names(obj.closure.source, obj.node)
        # Every binding counts, since the function may run before the name is deleted or bound anew.
        found = (value for name in names for scope in scopes for value in scope.history.get(name, ()))
        return (value for value in found if value.kind not in (Kind.CLASS, Kind.NAMESPACE))
    if isinstance(obj, Method):
        return [obj.function, *obj.parts()]
    made = obj.made if isinstance(obj, Instance) and obj.cls is None else None
    if made is not None and not made.modelled and made.op != "forward":
        return [*obj.parts(), *made.args, *made.keywords.values()]
    return obj.parts()


def _objects_in(value: Value) -> Iterator[Object]:
    """Its object; for an item of an unknown table or a bound method such as `model.train`, the owner's too."""

    if value.kind is not Kind.UNKNOWN:
        return iter([] if value.object is None or value.kind in ARRAYS else [value.object])

    def wholes(one: Value) -> Sequence[Value]:
        if one.kind is not Kind.UNKNOWN:
            return ()
        if one.call is not None and one.call.op in ("getitem", "iterate"):
            return one.call.inputs[:1]
        return one.parents if is_bound or one.derivation in SAME_OBJECT else ()

    is_bound = value.is_written and getattr(value.node, "attr", "") in _METHODS
    return (part.object for part in walk([value], wholes) if part.object is not None and part.kind not in ARRAYS)


def _given_to(call: Call) -> list[Object]:
    objects = [obj for value in call.inputs for obj in _objects_in(value)]
    return [*objects, call.skipped] if call.skipped else objects


@shared
def _holders(program: Program) -> dict[Object, list[Object]]:
    """For each object that unread code can reach, those that hold it."""
    holders: dict[Object, list[Object]] = {obj: [] for call in unread_calls(program) for obj in _given_to(call)}
    queue = list(holders)
    for obj in queue:
        for part in (part for value in _held_by(obj) for part in _objects_in(value)):
            if part not in holders:
                queue.append(part)
            holders.setdefault(part, []).append(obj)
    # An unknown object may keep what it is given: `events.add(callback)`.
    for call in unread_calls(program):
        if call.receiver is not None and call.receiver.kind is Kind.UNKNOWN:
            for obj in (obj for value in (*call.args, *call.keywords.values()) for obj in _objects_in(value)):
                holders[obj] += _objects_in(call.receiver)
    return holders


@shared
def _by_input(program: Program) -> Index[Call]:
    return Index(unread_calls(program), _given_to)


@shared
def _blind_calls(program: Program) -> list[Call]:
    """Calls of an unknown function, where the project has an idle one that acts on its globals and may be it."""
    calls = [call for call in unread_calls(program) if is_unread(call) and stands_alone(call)]
    if not calls:
        return []
    modules = [module for module in program.modules if any(map(_is_trainable, module.variables.values()))]
    entered = {frame.node for frame in program.functions_entered()} if modules else set()
    for module in modules:
        for node in module.source.tree.body:
            if isinstance(node, ast.FunctionDef) and node not in entered and _acts_on_globals(module, node):
                return calls if getattr(node, "decorator_list", None) else [c for c in calls if c.name == "?"]
    return []


@shared
def _given_a_scope(program: Program) -> list[Call]:
    scopes = (call.result for call in program.calls("builtins.locals", "builtins.globals"))
    parts = (part for scope in scopes for part in scope.downstream(lambda child: child.kind is Kind.UNKNOWN))
    return list(filter(is_unread, readers(parts)))


def _acts_on_globals(module: Frame, function: ast.FunctionDef) -> bool:
    if not any(_is_trainable(module.variables.get(name)) for name in _free_names(module.source, function)):
        return False
    return not words_in(function).isdisjoint(("zero_grad", "grad", "train", "eval", "detach", "detach_"))


def _is_trainable(value: Value | None) -> bool:
    return value is not None and value.kind in (Kind.MODULE, Kind.OPTIMIZER)


def _is_on(call: Call, objects: set[Object]) -> bool:
    return call.receiver is not None and not objects.isdisjoint(objects_of(call.receiver))


@shared_for_each
def calls_reaching(program: Program, target: Value) -> list[Call]:
    """The calls of unread code that is given this object, a part of it, or something that holds or closes over it."""
    if not unread_calls(program):
        return []
    holders = _holders(program)
    parts = modules_behind(program, target)
    # A module's attribute of unknown kind may be a mere setting.
    layers = (
        part for part in parts if part.cls or part.acts_as or part.type.startswith(("torch.nn.", *MODEL_LIBRARIES))
    )
    queue: list[Object] = [*objects_of(target), *layers]
    reached = set(queue)
    # A method of an unknown model or layer, such as its `forward`, is taken to do only what it says.
    own = set() if target.kind is Kind.OBJECT else {*queue, *parts}
    for obj in queue:
        fresh = set(holders.get(obj, ())) - reached
        reached |= fresh
        queue += fresh
    calls = (call for call in _by_input(program).about(reached) if call.skipped or not _is_on(call, own))
    return in_order({*calls, *_blind_calls(program), *_given_a_scope(program)})


def within_reach(call: Call) -> list[Value]:
    """Its arguments, with all that they hold."""
    return list(held_by(*call.args, *call.keywords.values(), *call.unplaced))


def may_call_back(call: Call) -> bool:
    """Whether it may run any of the project's functions: it is picked by name, or was handed one to call back."""
    if not call.effects & Aspect.CONTENTS or any(above.op == "forward" for above in call.frame.callers()):
        return False
    if call.op in ("", "?", "__call__"):
        # A model or a criterion of unknown make is given data.
        given = list(contained_in(*call.args, *call.keywords.values(), *call.unplaced))
        return not any(value.kind in ARRAYS or value.kind is Kind.UNKNOWN for value in given)
    return any(map(_is_given_function, (call, *_earlier_calls_on(call.receiver))))


def _earlier_calls_on(receiver: Value | None) -> list[Call]:
    if receiver is None or receiver.kind is not Kind.UNKNOWN:
        return []
    origins = receiver.origins()
    same = (value for origin in origins for value in same_object.downstream(origin))
    return [
        *(use for value in same for use in value.uses if use.receiver is value),
        *(o.call for o in origins if o.call),
    ]


def _is_given_function(call: Call) -> bool:
    given = contained_in(*call.args, *call.keywords.values())
    return bool(call.effects & Aspect.CONTENTS) and any(isinstance(value.object, (Function, Method)) for value in given)
