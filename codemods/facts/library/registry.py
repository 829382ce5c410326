"""The tables of models. A model gives a call's result, or None if it cannot tell."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from ..model.machine import Machine
from ..model.objects import sequence
from ..model.trace import Call
from ..model.values import Kind, Value, library_name

Model = Callable[[Machine, Call], "Value | None"]
M = TypeVar("M", bound=Model)

BY_NAME: dict[str, Model] = {}
BY_OP: dict[str, Model] = {}
BY_PREFIX: dict[str, Model] = {}
PROPERTIES: dict[str, Model] = {}


def _registrar(table: dict[str, Model]) -> Callable[..., Callable[[M], M]]:
    def register(*keys: str) -> Callable[[M], M]:
        def add(model: M) -> M:
            table.update({key: model for words in keys for key in words.split()})
            return model

        return add

    return register


models = _registrar(BY_NAME)
"""By `Call.name`. Each argument may hold several, apart by spaces."""
array_op = _registrar(BY_OP)
"""By bare name, for a method of arrays and tensors and for the torch or numpy function of that name."""
family = _registrar(BY_PREFIX)
"""By the start of `Call.name`; the longest match is tried first."""
array_property = _registrar(PROPERTIES)
"""An attribute of arrays and tensors, by bare name; or of another object, as `Module.weight`."""

_INNER_PATHS = [
    (re.compile(r"^torch\.nn\.(?:modules\.(?:[a-z_]+\.)?|parameter\.|parallel\.(?:[a-z_]+\.)?)(?=[A-Z])"), "torch.nn."),
    (re.compile(r"^torch\.utils\.data\.[a-z_]+\.(?=[A-Z]|random_split|default_collate)"), "torch.utils.data."),
    (re.compile(r"^torch\.optim\.(?!lr_scheduler|swa_utils)[a-z_]+\.(?=[A-Z])"), "torch.optim."),
    (re.compile(r"^torch\.autograd\.(?:variable\.(?=V))"), "torch.autograd."),
    (
        re.compile(r"^torch\.autograd\.(?:grad_mode\.)?(?=no_grad|enable_grad|set_grad_enabled|inference_mode)"),
        "torch.",
    ),
    (re.compile(r"^torch\.nn\.utils\.clip_grad\."), "torch.nn.utils."),
    (re.compile(r"^tqdm\.(?:auto|autonotebook|notebook|std)\."), "tqdm."),
]
_FLOATS = {f"{module}.{name}" for module in ("math", "numpy", "torch") for name in ("pi", "e", "inf", "nan")}


@lru_cache(maxsize=4096)
def _public(name: str) -> str:
    for inner, public in _INNER_PATHS:
        name = inner.sub(public, name)
    return name


def named(name: str) -> Value:
    """Something in a library, under its usual name."""
    if name == "sys.argv":
        return sequence(Kind.LIST, [Value(Kind.STR, parents=(library_name(name),))], exact=False)
    if name in _FLOATS:
        return Value(Kind.FLOAT, parents=(library_name(name),))
    return Value(Kind.NONE, constant=None) if name == "numpy.newaxis" else library_name(_public(name))
