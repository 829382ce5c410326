"""Softmax and sigmoid: where they are applied, and who needs the probabilities that they give."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from codemods.facts.library.arrays import axis_of, subject
from codemods.facts.model.trace import blocks_since
from codemods.facts.model.values import SAME_OBJECT
from codemods.facts.project.syntax import parent_of
from codemods.facts.tables.layer_table import CONVOLUTIONS
from codemods.rules import Call, Derivation, Instance, Kind, Program, Value, instance_of, ops, shared

_LAYERS = {"Softmax": "softmax", "Softmax2d": "softmax", "Sigmoid": "sigmoid", "LogSoftmax": "log_softmax"}
_HAND_ON = ("builtins.zip", "builtins.enumerate", "builtins.reversed")
SCORING_LAYERS = ("Linear", *CONVOLUTIONS)
"""The layers that give raw scores."""
SAME_DIMS = SAME_OBJECT | {Derivation.COPY, Derivation.MOVE, Derivation.CAST, Derivation.CONVERT}
SAME_SCORES = SAME_DIMS | {Derivation.RESHAPE, Derivation.ROWS, Derivation.ITEM, Derivation.STACK}


@dataclass(frozen=True)
class Activation:
    call: Call
    name: str  # "softmax", "log_softmax" or "sigmoid"
    input: Value
    layer: Instance | None  # None for a function or a method

    @property
    def place(self) -> Call:
        """The call to edit: a Sequential's layer is written where it is made."""
        return self.layer.made if self.layer and self.layer.made and not self.is_called_directly else self.call

    @property
    def is_called_directly(self) -> bool:
        node, receiver = self.call.node, self.call.receiver
        if self.layer is None:
            return True
        return (
            isinstance(node, ast.Call) and receiver is not None and receiver.is_written and receiver.node is node.func
        )

    def is_optional(self, at: Call) -> bool:
        """Whether it is a layer of a Sequential that may have been left out, or not be last, when `at` is reached."""
        blocks = () if self.is_called_directly else blocks_since(self.place.block, at.block)
        return any(not block.certain or (block.kind == "loop" and not block.unrolled) for block in blocks)

    @property
    def axis(self) -> int | None:
        if self.call.op == "exp":
            return last_activations(self.input)[0].axis
        if self.layer is None:
            given = self.call.operand(1, "dim")
        elif self.layer.type.endswith("2d"):
            return -3
        else:
            given = self.layer.attributes.get("dim")
        if given is None or given.kind is Kind.NONE:
            return {2: 1, 3: 0, 4: 1}.get(self.input.rank or 0)  # torch's old default
        return given.integer


def activation_of(call: Call | None) -> Activation | None:
    if call is None or not call.name.startswith(("torch.", "Tensor.")):
        return None
    if call.op == "forward":
        name, given = _LAYERS.get(call.name.split(".")[-2]), call.argument(0, "input")
        return Activation(call, name, given, instance_of(call.receiver)) if name and given else None
    if call.op == "exp":
        logs = last_activations(subject(call))
        return Activation(call, "softmax", subject(call), None) if logs and logs[0].name == "log_softmax" else None
    return Activation(call, call.op, subject(call), None) if call.op in _LAYERS.values() else None


@shared
def activations(program: Program) -> list[Activation]:
    return [found for call in program.ops("forward", *_LAYERS.values()) if (found := activation_of(call))]


def last_activations(scores: Value) -> list[Activation]:
    """The activations that gave these numbers, on every path; empty if any path ends otherwise."""
    found = [activation_of(origin.call) for origin in scores.origins(SAME_SCORES)]
    names = {one.name if one else None for one in found}
    return [one for one in found if one] if len(names) == 1 else []


def carries_scores(child: Value) -> bool:
    return child.derivation in SAME_SCORES and child.kind in (Kind.TENSOR, Kind.ARRAY, Kind.UNKNOWN)


def needs_probabilities(use: Call, value: Value, name: str) -> bool:
    """Whether `use` would be wrong with the scores from before the activation `name`."""
    if use.op in ops.METADATA or use.op in ops.LIKE or use.name in ("torch.nn.Sequential.forward", "operator.unpack"):
        return False
    if use.name in _HAND_ON and use.modelled:
        return False  # those who draw from it are readers in their turn
    if any(carries_scores(child) and child.call is use for child in value.children):
        return False
    if activation_of(use) is not None:
        return False  # it takes them for raw scores already
    if use.op in ("gt", "ge", "lt", "le") and use.operands[1:] and use.operands[1].constant == 0:
        return False  # so does a threshold of zero
    return not _only_ranks(use, value, name)


def _only_ranks(use: Call, value: Value, name: str) -> bool:
    if use.op not in ops.RANKINGS or subject(use) is not value:
        return False
    axis = axis_of(use, 2, -1) if use.op == "topk" else axis_of(use, 1, -1 if "sort" in use.op else None)
    is_one_row = value.shape is not None and all(size == 1 for size in value.shape[:-1])
    # Softmax keeps the order within a row, not across rows.
    if name == "softmax" and axis in (None, 0) and not is_one_row:
        return False
    if use.op.startswith("arg"):
        return True
    tops = [child for child in value.children if child.call is use and child.dtype != "int64"]
    return use.result.kind is Kind.TUPLE and not any(
        later.uses or is_handed_out(later) for top in tops if top.kind is Kind.TENSOR for later in top.downstream()
    )


def is_handed_out(value: Value) -> bool:
    """Whether it is returned from a function, other than `forward`, whose callers are out of sight."""
    frame = value.frame
    if frame is None or not value.is_written or frame.function is None or frame.caller is not None:
        return False
    above = parent_of(value.source, value.node)
    if isinstance(above, (ast.Tuple, ast.List, ast.Dict)):
        above = parent_of(value.source, above)
    return isinstance(above, (ast.Return, ast.Yield)) and getattr(frame.node, "name", "") != "forward"
