"""What runs before what, and whether it surely does."""

from __future__ import annotations

import ast
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Protocol, TypeVar

from ..model.trace import Block, Call, Event, Frame, blocks_around, blocks_since
from ..model.values import Value
from ..program import Program
from ..project.syntax import FUNCTIONS, ancestors, is_single_pass, statement_in, suite_of


class Timed(Protocol):
    @property
    def time(self) -> int: ...


E = TypeVar("E", bound=Timed)
_TIME = attrgetter("time")


def in_order(events: Iterable[E]) -> list[E]:
    return sorted(events, key=_TIME)


def during(events: Sequence[E], start: int, end: int) -> Sequence[E]:
    """Those that come after `start` and before `end`. Here and below, `events` must be in order."""
    return events[bisect_right(events, start, key=_TIME) : bisect_left(events, end, key=_TIME)]


def within(event: Timed, span: Block | Call) -> bool:
    return (span.start if isinstance(span, Block) else span.time) < event.time < span.end


def inside(events: Sequence[E], span: Block | Call) -> Sequence[E]:
    return during(events, span.start if isinstance(span, Block) else span.time, span.end)


def between(events: Sequence[E], first: Timed, last: Timed) -> Sequence[E]:
    return during(events, first.time, last.time)


def backwards_from(events: Sequence[E], end: int) -> Iterator[E]:
    """Those before the time `end`, latest first."""
    return (events[place] for place in reversed(range(bisect_left(events, end, key=_TIME))))


def ends_its_loop(event: Event) -> bool:
    """Whether a `break` follows it, so that it happens once at most."""
    return isinstance(suite_of(event.source, event.statement)[-1], ast.Break)


def is_in_last_pass(event: Event, loop: Block) -> bool:
    """Whether it is under a test such as `i + 1 == len(rows)`, in a loop over `enumerate(rows)`."""
    match loop.node:
        case ast.For(
            ast.Tuple([ast.Name(index), _]), ast.Call(ast.Name("enumerate"), [rows] | [rows, ast.Constant(0)], [])
        ):
            size = f"len({ast.unparse(rows)})"
            forms = (f"{index} + 1 == {size}", f"{index} == {size} - 1", f"({index} + 1) % {size} == 0")
            branches = (block for block in conditions(event, loop) if block.taken and block.frame is loop.frame)
            return any(isinstance(one.node, ast.If) and ast.unparse(one.node.test) in forms for one in branches)
    return False


def repeats(event: Event) -> list[Block]:
    """The program's own loops of unknown length around it, innermost first."""
    own = (loop for loop in event.loops if not loop.unrolled and not isinstance(loop.node, ast.Call))
    return [loop for loop in own if not is_single_pass(loop.node)]


def is_run_by_framework(event: Event) -> bool:
    return any(isinstance(loop.node, ast.Call) for loop in event.loops)


def innermost_loop(event: Event) -> Block | None:
    return next(iter(repeats(event)), None)


def conditions(event: Event, since: Block | None) -> list[Block]:
    """The branches that may keep `event` from running, once `since` is reached."""
    return [block for block in blocks_since(event.block, since) if not block.certain and not _is_dispatch(block)]


def _is_dispatch(block: Block) -> bool:
    """One of the objects that a call may be made on: whichever it is, the call is made."""
    return block.kind == "branch" and isinstance(block.node, ast.Call)


def exclude_each_other(first: Event | Value, second: Event) -> bool:
    """Whether they are in the two arms of one branch."""
    arms = {(b.node, b.frame, b.subject, b.taken) for b in blocks_around(first.block) if b.kind == "branch"}
    return any((b.node, b.frame, b.subject, not b.taken) in arms for b in blocks_around(second.block))


def chain(event: Event) -> list[Event]:
    """The event and the calls that led to it, innermost first."""
    return [event, *event.frame.callers()]


def root_frame(event: Event) -> Frame:
    """The module, or the function with no known caller, that it runs in."""
    return chain(event)[-1].frame


def statements_around(event: Event) -> Iterator[tuple[Event, ast.stmt]]:
    """The statements that are running when it happens, innermost first, each with the event in its own frame."""
    for link in chain(event):
        if isinstance(link.frame.node, ast.Lambda):
            continue
        for node in (link.statement, *ancestors(link.source, link.statement)):
            if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                break
            if isinstance(node, ast.stmt):
                yield link, node


def siblings(first: Event, second: Event) -> tuple[Event, ast.stmt, ast.stmt] | None:
    """The statements of the innermost suite that holds both events, with `first` as that suite's frame sees it."""
    for link, statement in statements_around(first):
        other = second.seen_from(link.frame)
        found = other and statement_in(suite_of(link.source, statement), link.source, other.statement)
        if found:
            return link, statement, found
    return None


def stands_alone(call: Event) -> bool:
    """Whether the call is a statement of its own."""
    return isinstance(call.statement, ast.Expr) and call.statement.value is call.node


def is_interleaved(program: Program, event: Event) -> bool:
    """Whether it is in a generator that serves another loop. The trace has a generator's body where it was made."""
    runs = (link.frame.caller for link in chain(event) if link.frame.is_generator)
    return any(run and all(call.op != "backward" for call in inside(program.all_calls, run)) for run in runs)
