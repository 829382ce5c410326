"""The peak of the device's memory: torch's own figure on a GPU, and a count on the simulated device."""

from __future__ import annotations

import math
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import torch

from .. import frames
from ..events import Data
from ..simulator.marks import on_device, tensors_in
from .count import Storages
from .graph import Graph

WEIGHTS, GRADIENTS, STATE, ACTIVATIONS = "weights", "gradients", "optimizer_state", "activations"
_RESIDENT = "resident"  # reported with the activations, but a smaller batch would not shrink it
_FIRST_STEPS, _FEWEST_GROWING_STEPS, _MOST_GROWING_STEPS = 2, 4, 200
_LEAST_GROWTH = 4096


class Meter:
    """Asks torch, after each piece of work."""

    def __init__(self, limit: int | None) -> None:
        self.limit = limit
        self.models: weakref.WeakSet[Any] = weakref.WeakSet()
        self.optimizers: weakref.WeakSet[Any] = weakref.WeakSet()
        self.batch: int | None = None  # of the latest call of a model
        self.is_stepping = False
        self.peak = 0
        self.account: Data = {}
        self._at_peak: tuple[Counter[str], int | None] = Counter(), None  # the sizes, and the batch

    def holdings(self) -> Iterator[tuple[str, Any]]:
        weights = {weight for model in self.models for weight in (*model.parameters(), *model.buffers())}
        for optimizer in self.optimizers:
            weights.update(weight for group in optimizer.param_groups for weight in group["params"])
            yield from ((STATE, tensor) for tensor in tensors_in(list(optimizer.state.values())))
        for weight in weights:
            yield WEIGHTS, weight
            if weight.is_leaf and weight.grad is not None:
                yield GRADIENTS, weight.grad

    def note(self, sizes: Counter[str]) -> None:
        if (total := sum(sizes.values())) > self.peak:
            self.peak, self._at_peak = total, (sizes, self.batch)
            parts = {role: sizes[role] for role in (WEIGHTS, GRADIENTS, STATE)}
            self.account.update(parts, peak=total, activations=total - sum(parts.values()), stack=frames.users_lines())
        self._note_largest_batch(total, sizes[ACTIVATIONS], self.batch)

    def _note_largest_batch(self, total: int, scaling: int, batch: int | None) -> None:
        if self.limit is not None and total > self.limit and batch:
            fitting = max(0, math.floor(batch * (self.limit - total + scaling) / scaling)) if scaling else 0
            if fitting < self.account.get("largest_batch", math.inf):
                self.account.update(batch=batch, largest_batch=fitting)

    def measure(self) -> None:
        if torch.cuda.is_initialized() and (total := torch.cuda.max_memory_allocated()) > self.peak:
            storages = {
                tensor.untyped_storage().data_ptr(): (role, tensor.untyped_storage().nbytes())
                for role, tensor in self.holdings()
                if tensor.is_cuda and tensor.layout is torch.strided
            }
            sizes: Counter[str] = Counter()
            for role, size in storages.values():
                sizes[role] += size
            sizes[ACTIVATIONS] = total - sum(sizes.values())
            self.note(sizes)

    def finish(self) -> None:
        """torch tells how much cuBLAS keeps for itself only by freeing it, so that waits until the script has ended."""
        self.measure()
        if not self.peak:
            return
        held, (sizes, batch) = torch.cuda.memory_allocated(), self._at_peak
        torch._C._cuda_clearCublasWorkspaces()
        workspaces = min(held - torch.cuda.memory_allocated(), sizes[ACTIVATIONS])
        self.account.update(workspaces=workspaces, activations=sizes[ACTIVATIONS] - workspaces)
        self._note_largest_batch(self.peak, sizes[ACTIVATIONS] - workspaces, batch)

    def before_backward(self, roots: list[Any]) -> None:
        pass

    def after_work(self) -> None:
        self.measure()

    def after_step(self, optimizer: Any) -> None:
        self.measure()


class SimulatedMeter(Meter):
    """Counts the marked storages, and adds what the graph of a backward pass holds besides."""

    def __init__(self, limit: int | None, on_rise: Callable[[], None]) -> None:
        super().__init__(limit)
        self.storages = Storages(self._role_now, on_rise)
        self._graph: tuple[Graph, Counter[str]] | None = None
        self._highest_before_backward = self._passes = self._steps = 0
        self._leader: int | None = None  # the optimizer whose steps are counted
        self._growing: dict[frames.Line, tuple[int, int]] = {}  # the bytes after the first steps, and after the latest

    def _role_now(self) -> str:
        if self.is_stepping and not torch.is_grad_enabled():
            return STATE
        return ACTIVATIONS if self.batch else _RESIDENT

    def _labelled(self) -> Counter[str]:
        self.storages.relabel(self._marked_holdings())
        return self.storages.by_role()

    def _marked_holdings(self) -> Iterator[tuple[str, Any]]:
        owner = None
        for role, tensor in self.holdings():
            if role == GRADIENTS and owner in on_device:  # Each follows its weight.
                on_device.add(tensor)
            owner = tensor
            yield role, tensor

    def measure(self) -> None:
        level = min(self.peak, self.limit or self.peak)
        if (total := sum(self.storages.by_role().values())) > level:
            self.note(self._labelled())
        self.storages.wait_for(min(self.peak, self.limit or self.peak), total)

    def finish(self) -> None:
        self.measure()

    def before_backward(self, roots: list[Any]) -> None:
        self._passes += 1
        if not any(root in on_device for root in roots):
            return
        total = sum(self.storages.by_role().values())
        if self._passes <= _FIRST_STEPS or total > 1.02 * self._highest_before_backward:
            self._highest_before_backward = max(total, self._highest_before_backward)
            self._graph = Graph(roots), self._labelled()

    def after_work(self) -> None:
        if self._graph is not None:
            (graph, before), self._graph = self._graph, None
            for gradients, weight_copies, activations in graph.moments(on_device.is_alive):
                sizes = before.copy()
                sizes.update({GRADIENTS: gradients, _RESIDENT: weight_copies, ACTIVATIONS: activations})
                self.note(sizes)
            self.measure()
        elif not self.peak:
            self.measure()

    def after_step(self, optimizer: Any) -> None:
        self._leader = self._leader or id(optimizer)
        if id(optimizer) != self._leader or not self.storages.notes_lines:
            return
        self._steps += 1
        self.note(self._labelled())
        self.measure()
        sizes = self.storages.by_line(ACTIVATIONS)
        if self._steps <= _FIRST_STEPS:  # A line that comes after the step has made nothing before the first.
            self._growing = {line: (size, size) for line, size in sizes.items()}
        else:
            grown = ((line, first, sizes[line], last) for line, (first, last) in self._growing.items())
            self._growing = {line: (first, now) for line, first, now, last in grown if now >= last + _LEAST_GROWTH}
        is_open = bool(self._growing) or self._steps < _FIRST_STEPS
        self.storages.notes_lines = is_open and self._steps < _MOST_GROWING_STEPS
        has_grown = self._growing.items() if self._steps >= _FEWEST_GROWING_STEPS else ()
        self.account["growth"] = [
            {"stack": [line], "size": (last - first) // (self._steps - _FIRST_STEPS)}
            for line, (first, last) in has_grown
        ]
