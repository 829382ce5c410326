"""Write codemods/facts/tables/from_timm.py from the installed timm's widely used families of classifiers."""

import textwrap
from pathlib import Path

import timm
import torch

TARGET = Path(__file__).resolve().parent.parent / "codemods/facts/tables/from_timm.py"
FAMILIES = (
    "resnet resnext wide_resnet seresne densenet efficientnet tf_efficientnet mobilenet tf_mobilenet vit_ deit"
).split()


def head_of(name):
    """The attribute and the input width of the layer whose output is the model's, in training mode too."""
    with torch.device("meta"):
        model = timm.create_model(name, num_classes=7)
        head, given = model.get_classifier(), []
        path = next((path for path, child in model.named_children() if child is head), None)
        if path is None or not isinstance(head, torch.nn.Linear):
            return None
        head.register_forward_hook(lambda _, inputs, scores: given.append((inputs[0], scores)))
        scores = model(torch.empty(2, *model.pretrained_cfg["input_size"]))
    is_last = len(given) == 1 and given[0][1] is scores and given[0][0].dim() == 2
    return (path, head.in_features) if is_last else None


def wrapped(names):
    return textwrap.indent(textwrap.fill(" ".join(names), 112), " " * 8)


def table():
    groups = {}
    for name in timm.list_models([f"{family}*" for family in FAMILIES], pretrained=True):
        architecture = name.partition(".")[0]
        if not any(architecture in names for names in groups.values()):
            groups.setdefault(head_of(architecture), []).append(architecture)
    rows = [
        f'    ("{head[0]}", {head[1]}): """\n{wrapped(names)}\n    """,\n'
        for head, names in sorted(item for item in groups.items() if item[0])
    ]
    return (
        '"""The last layer of timm\'s common classifiers, and its input width. Written by scripts/timm_table.py."""\n\n'
        f"_MODELS = {{\n{''.join(rows)}}}\n"
        "TIMM_HEADS = {name: head for head, names in _MODELS.items() for name in names.split()}\n"
    )


if __name__ == "__main__":
    TARGET.write_text(table(), encoding="utf-8")
