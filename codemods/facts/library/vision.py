"""The samples of torchvision's datasets, and the scores of its classifiers and of timm's."""

from __future__ import annotations

from ..model.machine import Machine
from ..model.objects import Instance, exact_items, instance_of, made_by, sequence
from ..model.sizes import Dim, Shape
from ..model.trace import Call
from ..model.values import CPU, Kind, Value
from ..tables import from_timm, from_torchvision
from ..tables.transforms import KEEP_THE_SHAPE, PICTURES, SET_THE_SIZE

HEAD_NAMES = ("fc", "classifier", "head", "heads", "last_linear", "_fc")
"""What the families of library models call their last layer."""
_IMAGENET_CLASSES = 1000
_PLAIN_TIMM_OPTIONS = {"model_name", "pretrained", "num_classes", "in_chans", "drop_rate"}


def transform_steps(transform: Value | None) -> list[Call] | None:
    """Where each step of a transform is made. None unless all are torchvision's own."""
    made = made_by(transform)
    if made is None or made.name != f"torchvision.transforms.{made.op}" or made.unplaced:
        return None
    if made.op != "Compose":
        return [made]
    parts = [transform_steps(step) for step in exact_items(made.argument(0, "transforms")) or [Value()]]
    return None if None in parts else [step for part in parts for step in part or ()]


def _after(step: Call, shape: Shape) -> Shape | None:
    channels, height, width = shape
    if step.op in KEEP_THE_SHAPE or (step.op == "RandomRotation" and len(step.inputs) == 1):
        return shape
    if step.op == "Grayscale":
        count = step.argument(0, "num_output_channels")
        return (count.dim if count else 1, height, width)
    size = step.argument(0, "size")
    if step.op not in SET_THE_SIZE or size is None:
        return None
    if len(pair := exact_items(size) or []) == 2:
        return (channels, pair[0].dim, pair[1].dim)
    # One number gives `Resize` only the shorter side.
    is_square = size.kind is Kind.INT and (step.op != "Resize" or (height is not None and height == width))
    return (channels, size.dim, size.dim) if is_square else (channels, None, None)


def picture_and_class(dataset: Value) -> Value | None:
    """One sample, if nothing but torchvision's own transforms has a say in it."""
    obj = instance_of(dataset) or Instance()
    made, name = obj.made, obj.type.removeprefix("torchvision.datasets.")
    if made is None or obj.cls or obj.disturbed or name not in PICTURES or made.unplaced or len(made.args) > 2:
        return None
    if obj.attributes.keys() != {"transform"} or "loader" in made.keywords:
        return None
    steps = transform_steps(obj.attributes["transform"]) or []
    shape: Shape | None = PICTURES[name]
    for step in steps:
        shape = shape and _after(step, shape)
    if shape is None or all(step.op != "ToTensor" for step in steps):
        return None
    picture = Value(Kind.TENSOR, parents=(dataset,), device=CPU, dtype="float32", shape=shape, graph=False)
    return sequence(Kind.TUPLE, [picture, Value(Kind.INT, parents=(dataset,))])


def _class_count(model: Instance, made: Call) -> Dim:
    """Of a model whose layers are as they were built."""
    given = made.keywords.get("num_classes")
    if made.name == "timm.create_model":  # with no count, it has that of its weights
        return given.integer or None if given and made.keywords.keys() <= _PLAIN_TIMM_OPTIONS else None
    return None if head_of(model, made) is None else given.dim if given else _IMAGENET_CLASSES


def head_of(model: Instance, made: Call) -> tuple[str, int] | None:
    """Where the model keeps its last layer, and how many features that gets."""
    if made.name != "timm.create_model":
        return from_torchvision.HEADS.get(model.type.removeprefix("torchvision.models."))
    name = made.argument(0, "model_name")
    if name is None or not name.is_constant or not made.keywords.keys() <= _PLAIN_TIMM_OPTIONS:
        return None
    return from_timm.TIMM_HEADS.get(str(name.constant).partition(".")[0])


def scores_of(m: Machine, call: Call) -> Value | None:
    """What a classifier gives: one row for each image, through its new head if the program has put one in."""
    model, images = instance_of(call.receiver) or Instance(), call.argument(0)
    made = model.made
    if made is None or images is None or call.receiver is None or model.cls or model.disturbed or made.unplaced:
        return None
    path, width = head_of(model, made) or ("", 0)
    rows = images.shape[0] if images.shape and len(images.shape) == 4 else None

    def tensor(columns: Dim, *parents: Value) -> Value:
        shape = (rows, columns)
        return Value(
            Kind.TENSOR, parents=parents, shape=shape, device=model.device, dtype=model.dtype, graph=m.grad_enabled
        )

    # The text may have changed any part that it has looked at.
    parts = {name for name, part in model.attributes.items() if not part.is_constant} | model.presumed.keys()
    if not parts and (count := _class_count(model, made)):
        return tensor(count, call.receiver, images)
    head = model.attributes.get(path)
    if head is None or parts != {path} or not isinstance(head.object, Instance) or head.kind is not Kind.MODULE:
        return None
    features = tensor(width, call.receiver, images)
    features.call = call
    return m.invoke(head, [features], {}, call.node).alias()
