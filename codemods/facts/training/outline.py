"""What a program has arranged for its model calls and its steps, in words by which two versions can be compared."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from ..model.trace import Call
from ..program import Program
from ..queries.contexts import is_reached
from ..queries.order import backwards_from
from .gradients import gradient_timeline
from .model_calls import ModelCall, model_calls
from .modes import last_switches, written_switches
from .states import State
from .updates import Update, updates

TRAINS = "train in training mode"


def outline(program: Program) -> Iterator[tuple[Call, str]]:
    """An evaluation has words only if the program has set its mode, and a step only if it clears the gradients."""
    modes = ((one.call, _mode(program, one)) for one in model_calls(program))
    steps = ((one.call, _passes(program, one)) for one in updates(program))
    return ((call, words) for call, words in (*modes, *steps) if words and is_reached(call.frame))


def _mode(program: Program, one: ModelCall) -> str | None:
    lasts = last_switches(program, one.model, one.call, written_switches(program, one.model))
    if one.trains and all(last is None or last.state is State.TRAINING for last in lasts):
        return TRAINS
    first = next((last for last in lasts if last and last.state is not State.TRAINING), lasts[0])
    if first is None or (first.state is None and not first.frozen):
        return None
    mode = "with a part in eval" if first.frozen else "in training" if first.state is State.TRAINING else "in eval"
    return f"run {mode} mode"


def _passes(program: Program, update: Update) -> str | None:
    if not update.call.loops:
        return None
    earlier = list(backwards_from(gradient_timeline(program, update.optimizer, update.call.loops[0]), update.time))
    kept = list(takewhile(lambda one: one.state is State.DIRTY, earlier))
    if len(kept) == len(earlier) or earlier[len(kept)].state is None:
        return None
    return f"apply the gradients of {len(kept)} backward pass{'es' * (len(kept) != 1)}"
