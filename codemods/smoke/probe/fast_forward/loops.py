"""Watch each of the user's loops, and jump to its last round once it shows that it trains or evaluates for long."""

from __future__ import annotations

import builtins
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any

import torch

from .. import events, hooks, parts, swallowed
from ..importer import locate
from . import activity, budget, loaders, milestones, outlook, pace, schedules
from .padding import Growth, fits
from .skipping import NOTHING, Counter, Items

_IDLE_ROUNDS, _IDLE_ENTRIES = 2000, 200  # after so many without a model, a loop is left alone
_FEW_CHOICES = 8
_COLLECTIONS: tuple[type, ...] = (list, tuple, dict, type({}.items()), type({}.values()), type({}.keys()))


class _History:
    """What earlier entries into one loop have shown."""

    def __init__(self) -> None:
        self.idle_entries = 0
        self.spent = 0.0
        self.step_counter = milestones.StepCounter()
        self.gains: dict[object, int] = {}  # for an entry that is cut before it can measure them
        self.has_worked = self.was_cut = self.was_whole = False


class _Thread(threading.local):
    def __init__(self) -> None:
        self.loops: list[Loop] = []
        self.skipped = 0  # by the comprehension that has just ended


_thread = _Thread()


class Loop:
    """One entry into a loop. A round works if a model ran or learned in it."""

    def __init__(self, key: str, history: _History, *, watched: bool) -> None:
        self.key, self.history = key, history
        self.watched, self.idle = watched, not watched

    def __enter__(self) -> None:
        _thread.loops.append(self)
        if self.watched:
            self.begin()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _thread.loops.pop()
        if self.watched and error is not None:
            swallowed.note(self.key, error)
        if self.watched:
            self.end()

    def begin(self) -> None:
        self.work = self.work_at_entry = activity.work()
        self.backwards, self.parameters = activity.backwards, activity.parameters_made
        self.began = self.round_began = budget.now()
        self.quickest = float("inf")
        self.rounds = self.working_rounds = self.skipped = 0
        self.holds_training = self.holds_epochs = self.reads_loader = False
        self.growth: Growth | None = None
        self.counter: Counter | None = None
        self.schedules = schedules.Tally()

    def end(self) -> None:
        if self.growth is not None:
            self.history.gains.update(self.growth.gains())
        self.growth = self.counter = None
        if activity.work() == self.work_at_entry:
            self.history.idle_entries += 1
            return
        self.history.has_worked = True
        self.history.spent += budget.now() - self.began
        self.history.was_whole = not self.history.was_cut
        if _thread.loops and self.rounds > 1 and self.trains:
            _thread.loops[-1].holds_training = True
            _thread.loops[-1].holds_epochs |= self.holds_training

    @property
    def trains(self) -> bool:
        return activity.backwards > self.backwards

    def _has_done_enough(self, frame: FrameType) -> bool:
        """Take stock at the end of a round."""
        self.rounds += 1
        self.schedules.measure()
        work = activity.work()
        if work == self.work:
            self.idle = not self.working_rounds and self.rounds > _IDLE_ROUNDS
            return False
        now = budget.now()
        self.quickest = min(self.quickest, now - self.round_began)
        self.work, self.round_began = work, now
        self.working_rounds += 1
        if self.growth is None:
            self.growth = Growth(frame)
        else:
            self.growth.measure()
        if not self.trains and activity.parameters_made > self.parameters:
            return False  # It builds a model, and tries each layer as it goes.
        if self.holds_training:
            return self.working_rounds >= budget.EPOCHS
        is_costly = self.quickest > budget.SLOW_BATCH and (self.history.was_cut or budget.is_hurried())
        return self.working_rounds >= budget.steps or pace.decide("costly", is_costly)

    def _is_long(self, remaining: int | None) -> bool:
        if remaining is not None and remaining <= 1:
            return False
        if self.history.was_cut:
            return True
        quick, spent = self._allowance(remaining), self.round_began - self.began
        if remaining is None:
            is_long = spent > quick
        else:
            # The quickest round is the measure, since the first ones also pay for imports and caches.
            in_all = self.quickest * self.working_rounds * (1 + remaining / self.rounds)
            is_long = in_all > quick or (spent > 3 * quick and self.working_rounds > 2 * budget.steps)
        return pace.decide("long", is_long and not self._is_warming_up())

    def _allowance(self, remaining: int | None) -> float:
        if not self.holds_training:
            return (budget.QUICK_BATCHES if self.trains else budget.QUICK_EVALUATION) * (1 + 2 * self.history.was_whole)
        if self.holds_epochs and self.rounds + (remaining or 0) <= budget.MOST_FOLDS and not budget.is_hurried():
            return budget.QUICK_FOLDS - self.history.spent
        # A search runs the same epochs again and again.
        return budget.QUICK_EPOCHS if self.history.spent < budget.QUICK_EPOCHS else 0.0

    def _is_warming_up(self) -> bool:
        if activity.backwards or self.reads_loader or not torch.is_grad_enabled() or budget.is_hurried():
            return False
        spent = self.history.spent + self.round_began - self.began
        return spent < budget.WARM_UP and outlook.may_train(*locate(self.key))

    def _has_no_time(self) -> bool:
        return self.holds_training and pace.decide("slow", self.quickest > budget.SLOW_EPOCH or budget.is_hurried())

    def _cut(self) -> None:
        self.history.was_cut = True
        budget.mark_shortened(locate(self.key))

    def _pad(self, rounds: int) -> None:
        if self.growth is not None and self.working_rounds == self.rounds:
            self.growth.pad(rounds, {**self.history.gains, **self.growth.gains()})

    def _skip(self, rounds: int) -> None:
        """Make up for an exact number of rounds that are not run."""
        self._pad(rounds)
        self.schedules.skip(rounds, locate(self.key))

    def _note_coverage(self, ran: int, remaining: int | None) -> None:
        total = None if remaining is None else self.rounds + remaining
        if total is not None:
            events.emit("loop length", total)
        # A loop over epochs is the one that is reported only if the training loop in it ran whole.
        trains = self.trains and not self.holds_training
        budget.note_coverage(ran, total, "batches" if self.reads_loader else "rounds", trains=trains)

    def items(self, source: Items, tests: Sequence[milestones.Test] = ()) -> Iterator[Any]:
        """The items of a `for` loop."""
        # Handing an item over from a box frees a batch as soon as the script lets go of it.
        while (box := [source.fetch()])[0] is not NOTHING:
            has_layer, self.reads_loader = _is_layer(box[0]), bool(source.loaders)
            yield box.pop()
            if self.idle or (has_layer and not self.trains):
                yield from source.rest()
                return
            if self._has_done_enough(sys._getframe(1)) and self._is_long(source.remaining(self.rounds)):
                break
        else:
            return
        self._cut()
        frame = sys._getframe(1)
        variables = [] if self.holds_training else list({**frame.f_globals, **frame.f_locals}.values())
        rare = source.rare_rounds(self.rounds, variables)
        del frame, variables
        yield from self._rest(source, tests, rare)

    def _rest(self, source: Items, tests: Sequence[milestones.Test], rare: list[int]) -> Iterator[Any]:
        """The rounds that are kept after the first few: those with rare rows, milestones, and the last."""
        counts, remaining = source.counts(self.rounds), source.remaining(self.rounds)
        used = numbered = ran = self.rounds
        for item, taken in source.rare_batches(self.rounds):
            used, numbered, ran = used + taken, numbered + 1, ran + 1
            yield item
        for position in sorted({*rare, *milestones.among(counts, numbered, tests)}):
            if self._has_no_time():
                break
            item, taken = source.skip_to(counts[position] if counts else position, position - numbered)
            if item is NOTHING:
                return
            self._skip(position - numbered)
            used, numbered, ran = used + taken, position + 1, ran + 1
            yield item
        last, skipped = source.skip_to_last(used)
        skipped -= numbered - used
        self._note_coverage(ran + 1, remaining)
        if self._has_no_time():
            self._skip(skipped + 1)
        elif last is not NOTHING:
            self._skip(skipped)
            self.skipped = skipped
            yield last

    def comprehension(self, source: Items) -> Iterator[Any]:
        self.begin()
        yield from self.items(source)
        self.end()
        _thread.skipped = self.skipped

    def is_over(self, frame: FrameType) -> bool:
        """Asked at the top of each round of a `while` loop."""
        if self.idle:
            return False
        if self.counter is None:
            self.counter = Counter()
            return False
        if self.counter.has_jumped:
            return self.counter.has_overrun()
        if not self._has_done_enough(frame):
            return False
        remaining = self.counter.remaining()
        if not self._is_long(remaining):
            return False
        self._cut()
        self._note_coverage(self.rounds + (remaining is not None), remaining)
        if remaining is None:
            return True
        self.counter.skip(remaining - 1)
        self._pad(remaining - 1)
        return False


def _is_layer(item: Any) -> bool:
    return any(issubclass(type(part), torch.nn.Module) for part in (item[:4] if type(item) is tuple else (item,)))


def _are_choices(iterable: Any) -> bool:
    """A few names, settings or models, each of which may take the script down another path."""
    return type(iterable) in _COLLECTIONS and len(iterable) <= _FEW_CHOICES


class _Hook:
    """What instrumented loops call. Loops that suspend are not instrumented, so the innermost is always the latest."""

    def __init__(self) -> None:
        self.histories: dict[str, _History] = {}
        self.unwatched = Loop("", _History(), watched=False)

    def __call__(self, key: str) -> Loop:
        history = self.histories.get(key) or self.histories.setdefault(key, _History())
        if (history.idle_entries > _IDLE_ENTRIES and not history.has_worked) or activity.thread.in_forward:
            return self.unwatched
        return Loop(key, history, watched=True)

    def iterate(self, iterable: Any, *tests: milestones.Test) -> Any:
        loop = _thread.loops[-1]
        if loop.idle:
            return iterable
        if _are_choices(iterable):
            loop.rounds = len(iterable)
            return iterable
        return loop.items(Items(iterable), tests)

    def comprehend(self, iterable: Any, key: str) -> Any:
        loop = self(key)
        if loop.idle or _are_choices(iterable):
            return iterable
        return loop.comprehension(Items(iterable))

    def padded(self, result: Any) -> Any:
        skipped, _thread.skipped = _thread.skipped, 0
        if skipped and type(result) is list and len(result) > 1 and fits(result[-2], skipped):
            result[-1:-1] = [result[-2]] * skipped
        return result

    def is_over(self) -> bool:
        return _thread.loops[-1].is_over(sys._getframe(1))

    def advance(self, count: Any, goes_on: Callable[[int], object]) -> Any:
        loop = _thread.loops[-1]
        if loop.idle or loop.counter is None or type(count) is not int:
            return count
        return loop.counter.advance(count, goes_on)

    def catch_up(self, count: Any, *tests: milestones.Test) -> Any:
        loop, outer = _thread.loops[-1], _thread.loops[-2:-1]
        if not loop.watched or loop.idle or type(count) is not int:
            return count
        epochs = outer[0].skipped if outer and outer[0].watched and loop.skipped else 0
        return loop.history.step_counter.visit(count, tests, loop.skipped + epochs * (loop.rounds + loop.skipped))


def install() -> None:
    with parts.optional("a loader's batches are loaded even if they are skipped"):
        loaders.install()
    with parts.optional("the steps of a schedule are not counted", ["OneCycleLR"]):
        schedules.install()
    setattr(builtins, hooks.LOOP, _Hook())
