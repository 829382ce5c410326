"""A ledger for each optimizer: its steps and losses, and which of its weights had a gradient and moved."""

from __future__ import annotations

import contextlib
import functools
import weakref
from collections.abc import Callable
from typing import Any

import torch
from torch.optim.optimizer import register_optimizer_step_pre_hook

from .. import frames, record
from ..events import Data
from ..observe.contents import can_be_read
from ..simulator.patching import Function, wrap
from . import layers

_MOST_LEDGERS, _MOST_LOSSES = 32, 2000
_FIRST_LOOKS = 4


def _is_due(count: int) -> bool:
    """Reading every weight costs as much as a step, so it is done at first and then ever more rarely."""
    return count <= _FIRST_LOOKS or count & (count - 1) == 0


def _quietly(function: Callable[..., None]) -> Callable[..., None]:
    """Lazy, sharded and sparse weights cannot all be read, and the script must not hear of that."""

    @functools.wraps(function)
    def quiet(*args: Any) -> None:
        with contextlib.suppress(Exception), torch._C.DisableTorchFunction():
            function(*args)

    return quiet


def _total(tensor: Any) -> float:
    return float(tensor.detach().double().sum() if tensor.is_cpu else tensor.detach().float().sum())


def _state_of(gradient: Any) -> tuple[int, int] | None:
    return None if gradient is None else (id(gradient), gradient._version)


class _Gradient:
    """Whether a backward pass has added to one weight's gradient since a step applied it, with nothing between."""

    def __init__(self, weight: Any) -> None:
        self._state = _state_of(weight.grad)
        self.is_piling = False

    def is_untouched(self, weight: Any) -> bool:
        if self._state is None or self._state != _state_of(weight.grad):
            return False
        # A write through `.data` leaves the version as it was.
        return weight.grad.is_sparse or not can_be_read(weight.grad) or bool(weight.grad.any())

    def after_backward(self, weight: Any) -> None:
        before, self._state = self._state, _state_of(weight.grad)
        self.is_piling = self.is_piling or before != self._state


class _Weight:
    def __init__(self, weight: Any) -> None:
        self.facts: Data = {"size": weight.numel(), "rank": weight.dim()}
        self.total: float | None = None

    def name(self, named: layers.Named) -> None:
        birth = layers.birth_of(named.layer, named.name.rpartition(".")[2])
        self.facts.update(name=named.name, model=id(named.model), made=birth.stack, time=birth.time)
        self.facts["is_random"] = birth.is_random and bool(named.model.training)

    @_quietly
    def look(self, weight: Any) -> None:
        facts = self.facts
        facts["is_trainable"] = facts.get("is_trainable", False) or weight.requires_grad
        facts["is_leaf"] = weight.is_leaf
        if not (weight.requires_grad and can_be_read(weight)):
            return
        if not facts.get("moved"):
            before, self.total = self.total, _total(weight)
            facts["is_zero"] = self.total == 0
            facts["moved"] = before is not None and before != self.total
        if weight.grad is not None and not facts.get("has_signal"):
            facts["has_gradient"] = True
            facts["has_signal"] = weight.grad.is_sparse or bool(weight.grad.any())


class Ledger:
    def __init__(self, optimizer: Any) -> None:
        self.optimizer = weakref.ref(optimizer)
        self.facts: Data = {"kind": type(optimizer).__name__, "made": frames.users_lines(), "time": next(layers.clock)}
        self.facts["first_rate"] = 0.0
        self.steps = self.piled = 0
        self.highest_rate = 0.0
        self.losses: list[float] = []
        self.weights: dict[int, _Weight] = {}
        self._without_gradient: list[tuple[int, int]] = []  # by group and position
        self._witness: tuple[int, int] | None = None  # a weight whose gradient stands for them all
        self._gradient: tuple[int, int] | None = None  # its identity and version, when last seen
        self._pending: dict[frames.Line, list[float]] = {}  # the losses that its gradients hold, by their line
        self._applied: dict[int, _Gradient] = {}  # by weight: those of the last step that nothing has cleared

    def _groups(self) -> list[Any]:
        return getattr(self.optimizer(), "param_groups", [])

    def held(self) -> list[Any]:
        return [weight for group in self._groups() for weight in group["params"]]

    def _at(self, place: tuple[int, int]) -> Any:
        return self._groups()[place[0]]["params"][place[1]]

    def _state_of_gradient(self) -> tuple[int, int] | None:
        return _state_of(self._at(self._witness).grad) if self._witness else None

    def _still_applied(self) -> list[tuple[Any, _Gradient]]:
        held = self.held() if self._applied else ()
        return [(weight, self._applied[id(weight)]) for weight in held if id(weight) in self._applied]

    def _forget_cleared_gradients(self) -> None:
        self._applied = {id(weight): known for weight, known in self._still_applied() if known.is_untouched(weight)}

    def look(self, in_use: dict[int, layers.Named]) -> None:
        self._without_gradient = []
        for number, group in enumerate(self._groups()):
            for position, weight in enumerate(group["params"]):
                known = self.weights.get(id(weight)) or self.weights.setdefault(id(weight), _Weight(weight))
                known.look(weight)
                if id(weight) in in_use:
                    known.name(in_use[id(weight)])
                if not known.facts.get("has_gradient"):
                    self._without_gradient.append((number, position))
                elif weight.grad is not None:
                    self._witness = number, position

    @_quietly
    def before_backward(self) -> None:
        state = self._state_of_gradient()
        if state is None or (state != self._gradient and not self._at(self._witness).grad.any()):  # type: ignore[arg-type]
            self._pending = {}
        self._gradient = state
        self._forget_cleared_gradients()

    @_quietly
    def after_backward(self, line: frames.Line, loss: float | None) -> None:
        if any(self._at(place).grad is not None for place in self._without_gradient):
            self.look({})
        state = self._state_of_gradient()
        if state != self._gradient and loss is not None:
            self._pending.setdefault(line, []).append(loss)
        self._gradient = state
        for weight, known in self._still_applied():
            known.after_backward(weight)

    @_quietly
    def before_step(self) -> None:
        rate = max(float(group.get("lr") or 0) for group in self._groups())
        self.highest_rate = max(self.highest_rate, rate)
        if not self.steps:
            self.facts.update(stepped=frames.users_lines(), first_rate=rate)
            self.look({})

    @_quietly
    def after_step(self) -> None:
        self.steps += 1
        if _is_due(self.steps):
            self.look(layers.weights_in_use())
        if piling := [weight for weight, known in self._still_applied() if known.is_piling and weight.grad is not None]:
            self.piled += 1
            for facts in (self.weights[id(weight)].facts for weight in piling if id(weight) in self.weights):
                facts["piled"] = facts.get("piled", 0) + 1
            record.note_symptom("piled gradients")
        if self._pending and len(self.losses) < _MOST_LOSSES:
            self.losses.append(sum(sum(losses) / len(losses) for losses in self._pending.values()))
        self._pending, self._gradient = {}, self._state_of_gradient()
        self._applied = {id(weight): _Gradient(weight) for weight in self.held() if weight.grad is not None}
        if not self._applied:
            record.note_symptom("no gradients")

    def summary(self) -> Data:
        _quietly(self.look)(layers.weights_in_use())
        counts = {"steps": self.steps, "piled": self.piled, "highest_rate": self.highest_rate, "losses": self.losses}
        return {**self.facts, **counts, "weights": [weight.facts for weight in self.weights.values()]}


ledgers: list[Ledger] = []
_others: dict[tuple[int, int], _Weight] = {}  # weights that no optimizer has held, by their birth and their id
_ever_held: set[int] = set()
_backwards = 0


def _open() -> list[Ledger]:
    return [ledger for ledger in ledgers if ledger.optimizer() is not None]


def _ledger_of(optimizer: Any) -> Ledger | None:
    return next((ledger for ledger in ledgers if ledger.optimizer() is optimizer), None)


def before_backward() -> None:
    for ledger in _open():
        ledger.before_backward()


def after_backward(loss: float | None) -> None:
    global _backwards
    _backwards += 1
    line = next(reversed(frames.users_lines()), ("", 0))
    if _is_due(_backwards):
        _look_at_every_weight()
    for ledger in _open():
        ledger.after_backward(line, loss)


@_quietly
def _look_at_every_weight() -> None:
    in_use = layers.weights_in_use()
    for ledger in _open():
        ledger.look(in_use)
    for identity, named in in_use.items():
        if identity not in _ever_held and named.weight.grad is not None:
            key = layers.birth_of(named.layer).time, identity
            known = _others.get(key) or _others.setdefault(key, _Weight(named.weight))
            known.name(named)
            known.look(named.weight)
            known.facts["looks"] = known.facts.get("looks", 0) + 1


def left_out() -> list[Data]:
    """The weights that had gradients again and again, and that nothing changed."""
    _look_at_every_weight()
    others = (known.facts for (_, identity), known in _others.items() if identity not in _ever_held)
    return [facts for facts in others if facts.pop("looks", 0) > 2 and facts.get("has_signal") and not facts["moved"]]


def after_step(optimizer: Any) -> None:
    if (ledger := _ledger_of(optimizer)) is not None:
        ledger.after_step()


def _before_step(optimizer: Any, *_: object) -> None:
    if (ledger := _ledger_of(optimizer)) is not None:
        ledger.before_step()


def _add_group(add_param_group: Function, optimizer: Any, /, *args: Any, **kwargs: Any) -> Any:
    result = add_param_group(optimizer, *args, **kwargs)
    _ever_held.update(id(weight) for group in optimizer.param_groups for weight in group["params"])
    if _ledger_of(optimizer) is None and len(ledgers) < _MOST_LEDGERS:
        ledgers.append(Ledger(optimizer))
    return result


def install() -> None:
    wrap(torch.optim.Optimizer, "add_param_group", _add_group)
    register_optimizer_step_pre_hook(_before_step)
