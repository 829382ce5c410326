"""Which functions with no known caller are worth reading, in a file that trains nothing.

Nothing is known of such a function's arguments. If it only builds layers and applies them, every value in it is
unknown too, and most of a library's code is of that kind. It is read if it does anything else.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...sources.source import Source
from ..model.objects import Function
from ..model.trace import Frame
from ..model.values import Kind
from ..project.text_search import code_offsets, covers_any, lines_at, per_source
from ..tables import layer_table, ops
from .effort import is_about_training

# Libraries that say nothing about tensors, and the parts of torch that only build layers.
_SILENT = tuple(
    f"{name}."
    for name in "__future__ abc collections contextlib copy dataclasses enum functools inspect itertools logging math "
    "numbers operator re typing types warnings torch.jit torch.fx".split()
)
_PASS_ON = ops.POINTWISE | ops.VIEWS | ops.PRODUCTS | ops.JOINS | ops.TILES | ops.REDUCTIONS | ops.ALONG_A_DIM
_PLAIN_TORCH = (_PASS_ON | ops.LIKE | ops.CASTS).union(
    "nn jit fx Tensor Size device dtype float32 float16 int64 no_grad zeros ones empty full arange linspace rand "
    "randn tensor meshgrid _assert".split()
)
# Methods that settle a dtype or a device by themselves, leave torch, or belong to the training.
_TELLING = (ops.TO_PYTHON | ops.RANKINGS | ops.COMPARISONS | set(layer_table.LOSSES.values())).union(
    layer_table.LOSSES, "data bool byte cuda next step backward zero_grad state_dict load_state_dict".split()
) - {"max", "min"}
_ATTRIBUTE = re.compile(r"\.(\w+)")
_LOCAL_IMPORT = " import "
_COMPLEMENT = r"1(?:\.0?)? - "  # of a mask, which a comparison has made
_NO_DEVICE = r"torch\.(?:zeros|ones|empty|full|arange|linspace|rand|randn|eye|tensor)\((?!.*(?:device|\.to\(|\*\*)|\n)"
_BARE_SQUEEZE = r"\.squeeze\(\)"
_DROPOUT_WITH_NO_MODE = r"(?<!self)\.dropout(?:[123]d)?\((?!.*training|.*,\n|\n)"
_PROTOCOLS = ("__getitem__", "__len__")


def _is_plain(name: str) -> bool:
    """Whether a library's name is one that builds a layer or passes a tensor on."""
    package, _, rest = name.partition(".")
    if package == "torch" and not f"{name}.".startswith(_SILENT):
        return name.rpartition(".")[2] not in _TELLING and (not rest or rest.partition(".")[0] in _PLAIN_TORCH)
    return f"{name}.".startswith(_SILENT)


def _telling_lines(module: Frame) -> tuple[list[int], list[int]]:
    """The lines that call for reading any function, and those that do so only outside a model's class."""
    libraries = ((name, value.constant) for name, value in module.variables.items() if value.kind is Kind.LIBRARY)
    return _lines_in(module.source, tuple((name, str(meaning)) for name, meaning in libraries))


@per_source
def _lines_in(source: Source, libraries: tuple[tuple[str, str], ...]) -> tuple[list[int], list[int]]:
    foreign = [name for name, meaning in libraries if not _is_plain(meaning)]
    torches = [name for name, meaning in libraries if meaning == "torch"]
    attributes = set(_ATTRIBUTE.findall(source.text))
    rare = {word for name in torches for word in re.findall(rf"{name}\.(\w+)", source.text)} - _PLAIN_TORCH
    patterns = [rf"{name}\b" for name in foreign] + [rf"\.{word}\b" for word in attributes & _TELLING]
    patterns += [rf"{name}\.{word}\b" for name in torches for word in rare] + [
        _LOCAL_IMPORT,
        _COMPLEMENT,
        _BARE_SQUEEZE,
        _DROPOUT_WITH_NO_MODE,
    ]
    computing = [rf"\.{word}\(" for word in attributes & ops.REDUCTIONS]
    return lines_at(source, code_offsets(source, patterns)), lines_at(source, code_offsets(source, computing))


@per_source
def _made_on_cpu(source: Source) -> list[int]:
    return lines_at(source, code_offsets(source, [_NO_DEVICE]))


def is_worth_skimming(function: Function) -> bool:
    module = list(function.closure.scopes())[-1]
    if module.starred or getattr(function.node, "name", "") in _PROTOCOLS:
        return True
    telling, computing = _telling_lines(module)
    if getattr(function.node, "name", "") != "__init__" and covers_any(function.node, _made_on_cpu(module.source)):
        return True
    is_in_model = function.owner is not None and function.owner.find("forward") is not None
    return covers_any(function.node, telling) or (not is_in_model and covers_any(function.node, computing))


def has_nothing_to_skim(module: Frame, functions: Iterable[Function]) -> bool:
    """Whether analysing a module by itself adds nothing, once a script has imported it."""
    own = (function for function in functions if function.closure.source is module.source)
    return not is_about_training(module.source) and not any(map(is_worth_skimming, own))
