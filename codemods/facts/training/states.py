"""States along the trace. A timeline lists, in order, the events that set one thing about one object."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..model.joining import agreed
from ..model.objects import Instance
from ..model.trace import Event
from ..queries.order import backwards_from, exclude_each_other, is_in_last_pass, repeats, root_frame, within


class State(Enum):
    TRAINING = auto()
    EVAL = auto()
    CLEAN = auto()  # gradients have been cleared
    DIRTY = auto()  # a backward pass has added to them
    ON_CPU = auto()
    ON_GPU = auto()


class Transition(NamedTuple):
    event: Event
    state: State | None  # None if that is unknown, or differs between the object's parts
    frozen: frozenset[Instance] = frozenset()  # for `eval()` on a known part of a model, that part

    @property
    def time(self) -> int:
        return self.event.time


def in_force(timeline: Sequence[Transition], event: Event, born: int = 0) -> list[Transition | None]:
    """The latest transition before an event: at first, then in a later pass of each loop that began after `born`."""
    earlier = (one for one in backwards_from(timeline, event.time) if not exclude_each_other(one.event, event))
    first, root = next(earlier, None), root_frame(event)
    if first is not None and root.function is not None and root_frame(first.event) is not root:
        first = Transition(first.event, None)  # a function with no known caller may be called at any time
    found = [first]
    for loop in (loop for loop in repeats(event) if loop.start > born):
        carried = (one for one in backwards_from(timeline, loop.end) if not is_in_last_pass(one.event, loop))
        found.append(first if first and within(first, loop) else next(carried, None))
    return found


def state_at(timeline: Sequence[Transition], event: Event, born: int = 0) -> State | None:
    """The state at an event, if a transition has set it and every pass of every loop agrees."""
    return agreed(one and one.state for one in in_force(timeline, event, born))
