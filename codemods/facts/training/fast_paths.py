"""The passes that give other numbers once gradients are off."""

from __future__ import annotations

import ast

from ...sources.source import Source
from ..model.objects import Instance, instance_of
from ..model.trace import Call
from ..model.values import Kind, Value
from ..program import Program, shared
from ..queries.contexts import programs_reading
from ..queries.order import statements_around
from .model_calls import ModelCall, model_calls

# The place of `batch_first` among each one's arguments, and how many inputs come before its masks.
_ENCODERS = {
    "torch.nn.TransformerEncoder": (None, 1),
    "torch.nn.TransformerEncoderLayer": (6, 1),
    "torch.nn.Transformer": (10, 2),
}
_MASKS = ("mask", "src_mask", "src_key_padding_mask")


def may_take_fast_path(program: Program, source: Source, statement: ast.stmt) -> bool:
    """Whether a statement, in any script, runs a transformer encoder that is masked or altered.

    Without gradients its fused kernels give zeros at padded positions, and read a mask of floats as one of bools.
    """
    return any(statement in _statements(one) for one in programs_reading(program, source) or [program])


@shared
def _statements(program: Program) -> set[ast.stmt]:
    passes = (one.call for one in model_calls(program) if _is_masked_encoding(one) or _is_altered(program, one))
    return {statement for call in passes for _, statement in statements_around(call)}


def _is_altered(program: Program, one: ModelCall) -> bool:
    """Whether it has an encoder layer that is subclassed or assigned to. The fused kernels know nothing of that."""
    layers = {part for part in one.modules if part.type == "torch.nn.TransformerEncoderLayer" and _has_fast_path(part)}
    is_subclassed = any(layer.cls is not None and not layer.cls.find("forward") for layer in layers)
    return is_subclassed or (bool(layers) and any(_may_alter(owner, layers) for owner in _assignments(program)))


def _assignments(program: Program) -> list[Value]:
    """The modules that get a new attribute, also by `setattr`."""
    by_name = (call.args[0] for call in program.calls("builtins.setattr") if call.args)
    owners = (store.owner for store in program.stores)
    return [owner for owner in (*owners, *by_name) if owner is not None and owner.kind is Kind.MODULE]


def _may_alter(owner: Value, layers: set[Instance]) -> bool:
    """Whether it is one of these layers, or any part of a model that holds one, as `modules()` gives them."""
    module = instance_of(owner)
    while module is not None and "?" in module.attributes:
        module = instance_of(module.attributes["?"])
        if module is not None and not layers.isdisjoint(module.submodules()):
            return True
    return module in layers


def _is_masked_encoding(one: ModelCall) -> bool:
    for call in one.inner:
        layer = instance_of(call.receiver)
        if layer and call.op == "forward" and call.body is None and _has_fast_path(layer) and _is_masked(call, layer):
            return True
    return any(call.skipped for call in one.inner) and any(map(_has_fast_path, one.modules))


def _has_fast_path(layer: Instance) -> bool:
    if layer.type not in _ENCODERS:
        return False
    if layer.made is None or layer.made.unplaced or layer.cls is not None:
        return True
    if layer.type == "torch.nn.TransformerEncoder":
        repeated = instance_of(layer.made.argument(0, "encoder_layer"))
        return repeated is None or (repeated.cls is None and not repeated.type) or _has_fast_path(repeated)
    batch_first = layer.made.argument(_ENCODERS[layer.type][0], "batch_first")
    return batch_first is not None and batch_first.constant is not False


def _is_masked(call: Call, layer: Instance) -> bool:
    masks = [*call.args[_ENCODERS[layer.type][1] :], *(call.keywords[key] for key in _MASKS if key in call.keywords)]
    return bool(call.unplaced) or any(mask.kind is not Kind.NONE for mask in masks)
