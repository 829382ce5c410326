"""Which of a model's several outputs a loss can take."""

from __future__ import annotations

from codemods.facts.library.dtypes import FLOATS
from codemods.facts.model.sizes import Shape, differ, without
from codemods.facts.model.values import SAME_OBJECT
from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.trained_weights import layers_behind
from codemods.facts.tables.layer_table import WEIGHTED
from codemods.rules import Derivation, Instance, Kind, LossCall, Value, influence

from ._activations import last_activations

# The activation that each loss takes the result of; None for raw scores.
_TAKES = {
    "cross_entropy": (None, "log_softmax"),
    "nll_loss": ("log_softmax",),
    "binary_cross_entropy": ("sigmoid", "softmax"),
    "binary_cross_entropy_with_logits": (None,),
}
_SAMPLES = ("randn", "randn_like", "normal", "normal_", "rsample")

_PERMUTE = ("sort", "argsort", "randperm")


def fitting(loss: LossCall, items: list[Value]) -> list[int] | None:
    """The positions of the items whose shape suits the target; None if that is not known of all."""
    tensors = {
        position: item
        for position, item in enumerate(items)
        if item.kind in (Kind.TENSOR, Kind.UNKNOWN) and item.dtype in (*FLOATS, None)
    }
    target = loss.target.shape
    if len(tensors) == 1 and next(iter(tensors.values())).kind is Kind.TENSOR and target is None:
        return list(tensors)
    if target is None or any(item.shape is None for item in tensors.values()):
        return None
    fits = [position for position, item in tensors.items() if _suits(loss, item.shape or (), target)]
    suited = [position for position in fits if _activation(items[position]) in _TAKES.get(loss.name, ())]
    has_features = any(_feeds(items[one], items[other]) for one in fits for other in fits)
    return fits if has_features else suited or fits


def _feeds(feature: Value, scores: Value) -> bool:
    is_other_size = not _same(feature.shape or (), scores.shape or ())
    return is_other_size and not set(feature.origins()).isdisjoint(scores.upstream())


def _activation(item: Value) -> str | None:
    return next((found.name for found in last_activations(item)), None)


def _same(one: Shape, other: Shape) -> bool:
    return len(one) == len(other) and not any(map(differ, one, other))


def _suits(loss: LossCall, scores: Shape, target: Shape) -> bool:
    """But for a spare dim or the place of the classes, which other rules mend."""
    if loss.name not in CLASS_INDEX_LOSSES:
        return _same(scores, target) or _same(scores, (*target, 1)) or _same((*scores, 1), target)
    contents = loss.target.contents
    if _same(scores, target):
        return len(target) > 1 and (loss.target.dtype in FLOATS or bool(contents and contents.one_hot_axes))
    if loss.target.dtype not in FLOATS and len(target) == len(scores) > 1 and 1 in (target[1], target[-1]):
        target = without(target, 1 if target[1] == 1 else len(target) - 1)
    highest = (contents.maximum if contents else None) or 0
    layouts = [(scores[:1] + scores[2:], scores[1]), (scores[:-1], scores[-1])] if len(scores) > 1 else []
    return any(
        _same(rest, target) and not (isinstance(count, int) and count < max(highest, 2)) for rest, count in layouts
    )


def likeliest(loss: LossCall, items: list[Value], fits: list[int]) -> list[int]:
    """Of several that fit, those left without the features that others are computed from."""
    left = [one for one in fits if not any(_feeds(items[one], items[other]) for other in fits if other != one)]
    contents = loss.target.contents
    if len(left) > 1 and loss.name in CLASS_INDEX_LOSSES and contents and contents.complete and contents.maximum:
        return [one for one in left if (items[one].shape or (0, 0))[1] == contents.maximum + 1] or left
    return left


def order_among(items: list[Value], chosen: int) -> int | None:
    """The item that is the permutation by which the chosen one's rows were reordered."""
    behind = set(influence.upstream(items[chosen]))
    for position, item in enumerate(items):
        makers = (one.call for one in item.upstream(lambda one: one.call is None or one.call.op not in _PERMUTE))
        is_order = item.graph is not True and any(call and call.op in _PERMUTE for call in makers)
        if position != chosen and is_order and not behind.isdisjoint(item.origins()):
            return position
    return None


def offset_among(items: list[Value], chosen: int) -> int | None:
    """The item that the model took off its input, or divided it by, on the way to the chosen one."""
    steps = (one.call for one in influence.upstream(items[chosen]) if one.call and one.call.op in ("sub", "truediv"))
    offsets = {origin for call in steps for operand in call.operands[1:2] for origin in operand.origins()}
    found = (at for at, item in enumerate(items) if item.kind is Kind.TENSOR and not offsets.isdisjoint(item.origins()))
    return next((at for at in found if at != chosen), None)


def terms_left_out(items: list[Value], chosen: int) -> list[int]:
    """The other items that a loss may be meant to have a term for: a penalty, another head, or a sample's source."""
    samples = filter(_is_sampled, influence.upstream(items[chosen]))
    behind = set(influence.upstream(*samples))
    trained = _weighted_layers(items[chosen])
    return [
        position
        for position, item in enumerate(items)
        if position != chosen and item.graph
        if item.rank == 0 or not behind.isdisjoint(item.origins()) or _weighted_layers(item) - trained
    ]


def _weighted_layers(value: Value) -> set[Instance]:
    return {layer for layer in layers_behind([value]) if layer.type.rpartition(".")[2] in WEIGHTED}


def _is_sampled(value: Value) -> bool:
    """Whether it is a draw, or arithmetic on one, as `mean + spread * noise` is."""
    return any(one.call and one.call.op in _SAMPLES for one in value.origins(SAME_OBJECT | {Derivation.MATH}))
