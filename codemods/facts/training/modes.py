"""The calls that put a model in training mode or eval mode, and which of them is in force."""

from __future__ import annotations

import ast

from ..library.scalars import truth
from ..model.objects import Instance, Object
from ..model.slices import same_binding
from ..model.trace import Call, Event, Store, blocks_around
from ..model.values import Kind, Value
from ..program import Program, shared
from ..project.text_search import has_word
from ..queries.effects import unread_changes
from ..queries.identity import ByWeights, as_written, copied_from, creations, modules_in
from ..queries.order import backwards_from, in_order, is_interleaved
from ..tables.effects import Aspect
from .states import State, Transition, in_force, state_at

# As in `getattr(model, phase)()` and `map(nn.Module.eval, models)`.
_INDIRECT_SWITCHES = (".eval.__call__", ".train.__call__", "nn.Module.eval", "nn.Module.train")


_MODES = {True: State.TRAINING, False: State.EVAL, None: None}


@shared
def _switch_calls(program: Program) -> ByWeights[tuple[Call, Value]]:
    calls = (call for call in program.ops("train", "eval") if call.body is None and _is_module(call.receiver))
    return ByWeights(program, ((call, call.receiver) for call in calls if call.receiver), lambda found: found[1])


@shared
def _blind_switches(program: Program) -> list[Transition]:
    """Those that may be for any model."""
    events: list[Event] = [c for c in program.ops("__call__", "eval", "train") if c.name.endswith(_INDIRECT_SWITCHES)]
    events += [store for store in program.stores if store.name in ("training", "p") and _sets_mode(store)]
    return [Transition(event, None) for event in events]


def _is_module(value: Value | None) -> bool:
    return value is not None and value.kind in (Kind.MODULE, Kind.UNKNOWN)


def _sets_mode(store: Store) -> bool:
    """`layer.training = ...`, or `dropout.p = 0`."""
    return (store.name == "training" or store.value.constant == 0) and _is_module(store.owner)


@shared
def _by_model(_: Program) -> dict[Object | None, list[Transition]]:
    return {}


def switches(program: Program, model: Value) -> list[Transition]:
    """The timeline of this model's mode."""
    known = _by_model(program)
    if model.object not in known:
        found = [Transition(reason.event, None) for reason in unread_changes(program, model, Aspect.MODE)]
        for call, receiver in _switch_calls(program).touching(model):
            given = call.argument(0, "mode")
            training = call.op == "train" and (True if given is None else truth(given))
            covers = _covers(program, as_written(program, call, receiver), model)
            training = None if is_interleaved(program, call) else training
            part = modules_in(program, receiver.object)
            is_freezing = not covers and training is False and part < modules_in(program, model.object)
            found.append(Transition(call, _MODES[training] if covers else None, part if is_freezing else frozenset()))
        known[model.object] = in_order([*_inherited(program, model), *found, *_blind_switches(program)])
    return known[model.object]


def _inherited(program: Program, model: Value) -> list[Transition]:
    """A copy begins in the mode of its original."""
    if (copied := copied_from(model)) is None:
        return []
    return [one for one in switches(program, copied[0]) if one.time < copied[1].time]


def whole_switches(program: Program, model: Value) -> list[Transition]:
    """Without the `eval()` calls that freeze a part."""
    return [one for one in switches(program, model) if not one.frozen]


def frozen_parts(program: Program, model: Value) -> set[Instance]:
    return {part for one in switches(program, model) for part in one.frozen}


def written_switches(program: Program, model: Value) -> list[Transition]:
    """Without what unread code may do. An edit cannot count on that to undo it."""
    blind = _blind_switches(program)
    return [
        one for one in switches(program, model) if getattr(one.event, "op", "") in ("train", "eval") or one in blind
    ]


def _covers(program: Program, receiver: Value, model: Value) -> bool:
    switched = modules_in(program, receiver.object)
    return bool(switched) and all(
        part.type.endswith("DataParallel") for part in modules_in(program, model.object) - switched
    )


def _birth(program: Program, model: Value) -> int:
    return min((call.time for call in creations(program, model)), default=0)


def last_switches(
    program: Program, model: Value, event: Event, known: list[Transition] | None = None
) -> list[Transition | None]:
    """The switches that are `in_force` at an event. `known` stands in for the model's timeline."""
    return in_force(switches(program, model) if known is None else known, event, _birth(program, model))


def mode_at(program: Program, model: Value, event: Event) -> bool | None:
    """True in training mode and False in eval mode, if a switch has set it and every pass of every loop agrees."""
    state = state_at(switches(program, model), event, _birth(program, model))
    return None if state is None else state is State.TRAINING


def tested_mode(program: Program, test: Value, event: Event) -> bool | None:
    """What a test such as `model.training` or `not self.training` gives at an event."""
    for value in same_binding.upstream(test):
        match value.node if value.is_written else None:
            case ast.Attribute(owner, "training"):
                model = next(backwards_from(program.values_at(owner), value.time), None)
                return mode_at(program, model, event) if model and model.kind is Kind.MODULE else None
            case ast.UnaryOp(ast.Not(), operand):
                inner = next(backwards_from(program.values_at(operand), value.time), None)
                mode = tested_mode(program, inner, event) if inner else None
                return None if mode is None else not mode
    return None


def is_ruled_out_by_mode(program: Program, event: Event) -> bool:
    """Whether it is under `if model.training:` while the model is in eval mode."""
    return any(
        tested_mode(program, block.subject, event) is (not block.taken)
        for block in blocks_around(event.block)
        if isinstance(block.node, ast.If) and block.subject is not None and has_word(block.source, "training")
    )
