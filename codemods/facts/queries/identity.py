"""Which objects are one, and whose weights a model, an optimizer or a list of parameters holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from ..model.objects import Choice, Container, Instance, Lazy, Object, instance_of, options_of
from ..model.trace import Call
from ..model.values import Derivation, Kind, Value, walk
from ..program import Program, shared
from .index import Index, shared_for_each
from .order import backwards_from

T = TypeVar("T")
_ANY = "weights of any model"


def objects_of(value: Value) -> list[Object]:
    """The objects that it may be."""
    return [option.object for option in options_of(value) if option.object is not None]


def is_same(first: Value, second: Value) -> bool:
    """Whether they may be one object."""
    return not set(objects_of(first)).isdisjoint(objects_of(second))


def is_module(value: Value | None) -> bool:
    """By its kind, or by how the program goes on to use it."""
    obj = instance_of(value)
    return value is not None and (value.kind is Kind.MODULE or (obj is not None and obj.acts_as is Kind.MODULE))


@shared_for_each
def modules_in(_: Program, model: Object | None) -> frozenset[Instance]:
    """A model and its submodules; for one of several models, those of each."""
    objects = [option.object for option in model.options] if isinstance(model, Choice) else [model]
    return frozenset(part for obj in objects if isinstance(obj, Instance) for part in obj.submodules())


@shared_for_each
def modules_behind(program: Program, value: Value) -> frozenset[Instance]:
    """The modules that an optimizer, a list of weights or a wrapper was made from, with their submodules."""

    def sources(one: Value) -> Iterable[Value]:
        if one.derivation is Derivation.COPY and one.kind in (Kind.MODULE, Kind.OPTIMIZER):
            return ()
        return [*one.parents, *one.object.parts()] if isinstance(one.object, (Container, Lazy, Choice)) else one.parents

    additions = program.ops("add_param_group") if value.kind is Kind.OPTIMIZER else ()
    groups = [group for call in additions if call.receiver and is_same(call.receiver, value) for group in call.args]
    objects = {instance_of(one) for one in walk([value, *groups], sources) if is_module(one)}
    found = [modules_in(program, obj) for obj in objects]
    return found[0] if len(found) == 1 else frozenset[Instance]().union(*found)


def may_share_weights(program: Program, first: Value, second: Value) -> bool:
    if is_same(first, second):
        return True
    ours, theirs = modules_behind(program, first), modules_behind(program, second)
    return not ours or not theirs or not ours.isdisjoint(theirs)


class ByWeights(Generic[T]):
    """Items by the weights that each may touch."""

    def __init__(self, program: Program, items: Iterable[T], owner: Callable[[T], Value]) -> None:
        self._program, self._all = program, list(items)
        self._index = Index(self._all, lambda item: self._keys(owner(item)))

    def _keys(self, value: Value) -> list[object]:
        return [*objects_of(value), *(modules_behind(self._program, value) or [_ANY])]

    def touching(self, value: Value) -> list[T]:
        """Those for which `may_share_weights` holds."""
        keys = self._keys(value)
        return self._all if _ANY in keys else self._index.about([*keys, _ANY])


def creations(program: Program, model: Value) -> list[Call]:
    """The calls that made a model and the layers in it."""
    return [module.made for module in modules_in(program, model.object) if module.made is not None]


def as_written(program: Program, call: Call, receiver: Value) -> Value:
    """The receiver as the text has it. A call on one of several objects was followed once for each."""
    owner = getattr(getattr(call.node, "func", None), "value", None)
    written = next(backwards_from(program.values_at(owner) if owner else [], call.time), receiver)
    return written if is_same(written, receiver) else receiver


def copied_from(model: Value) -> tuple[Value, Call] | None:
    """The model that this one is a deep copy of, and the call that copied it."""
    obj = instance_of(model)
    made = obj.made if obj is not None else None
    return (made.args[0], made) if made is not None and made.name == "copy.deepcopy" else None


@shared
def all_modules(program: Program) -> list[Instance]:
    made = (instance_of(call.result) for call in program.all_calls if call.result.kind is Kind.MODULE)
    used = (instance_of(call.receiver) for call in program.ops("forward"))
    return [module for module in dict.fromkeys((*made, *used)) if module is not None]


@shared
def _parents(program: Program) -> dict[Instance, list[Instance]]:
    parents: dict[Instance, list[Instance]] = {}
    for module in all_modules(program):
        for part in module.submodules():
            parents.setdefault(part, []).append(module)
    return parents


def holders_of(program: Program, module: Instance) -> list[Instance]:
    """This module and those in which it is registered."""
    return _parents(program).get(module, [module])
