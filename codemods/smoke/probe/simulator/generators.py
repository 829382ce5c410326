"""Random number generators of the device. Its default one draws from the CPU's."""

from __future__ import annotations

from typing import Any

import torch

from . import context
from .marks import on_device
from .patching import Function, Kwargs, replace, returning, wrap

_HostGenerator = torch.Generator


class _DeviceGenerator(_HostGenerator):  # type: ignore[misc, valid-type]
    @property
    def device(self) -> Any:
        return context.device()

    def clone_state(self) -> Any:
        return _restore(self.get_state())

    def __reduce__(self) -> Any:
        return _restore, (self.get_state(),)


def _restore(state: Any) -> Any:
    generator = _DeviceGenerator()
    generator.set_state(state)
    return generator


class _EitherSide(type):
    def __call__(cls, device: Any = "cpu") -> Any:
        return _DeviceGenerator() if context.names_cuda(device) else _HostGenerator(device)

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, _HostGenerator)

    def __getattr__(cls, name: str) -> Any:
        return getattr(_HostGenerator, name)


class Generator(metaclass=_EitherSide):
    """Stands in for ``torch.Generator``."""


def check(kwargs: Kwargs, side: str) -> None:
    generator = kwargs.get("generator")
    if generator is not None and generator.device.type != side:
        raise RuntimeError(f"Expected a '{side}' device type for generator but found '{generator.device.type}'")


def _check_state(state: Any, device: Any = None) -> None:
    if state in on_device or state.dtype != torch.uint8:
        raise TypeError("RNG state must be a torch.ByteTensor")


def _set_host_state(original: Function, new_state: Any) -> None:
    _check_state(new_state)
    original(new_state)


def install() -> None:
    torch.Generator = Generator
    torch.cuda.default_generators = (_DeviceGenerator(),)
    for module in (torch, torch.random):
        wrap(module, "set_rng_state", _set_host_state)
    for module in (torch.cuda, torch.cuda.random):
        replace(module, dict.fromkeys(("manual_seed", "manual_seed_all", "seed", "seed_all"), returning(None)))
        replace(
            module,
            {
                "initial_seed": torch.initial_seed,
                "get_rng_state": lambda device="cuda": torch.zeros(16, dtype=torch.uint8, device="cpu"),
                "set_rng_state": lambda new_state, device="cuda": _check_state(new_state),
            },
        )
