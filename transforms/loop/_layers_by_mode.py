"""The layers that act differently in training mode: dropout and batch norm, in library models too."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from codemods.facts.operations import method_of
from codemods.facts.queries.layouts import step_name
from codemods.facts.queries.order import conditions
from codemods.facts.tables.layer_table import BATCH_NORMS, DROPOUTS, RECURRENT, TRANSFORMERS
from codemods.facts.training.model_calls import FORWARDS
from codemods.rules import Block, Call, Instance, Kind, ModelCall, Value, influence, instance_of, ops

_FAMILIES_WITH_DROPOUT = re.compile(r"bert|gpt-?2|t5|bart|electra|xlm|xlnet|marian|resnet|wav2vec|mpnet", re.IGNORECASE)
_FAMILIES_WITH_BATCH_NORM = re.compile(r"res(ne|2ne)|efficientnet|mobilenet|densenet|regnet|ception")
_VISION_WITH_NO_KNOWN_MODE = re.compile(
    r"\.vit_|VisionTransformer|\.\?|\.(alexnet|vgg\d+|squeezenet1_\d)\.features|\.(fc|conv1|relu|maxpool|avgpool)$"
)
_MASK_DRAWS = ("rand", "bernoulli", "bernoulli_")


def _follows_mode(value: Value) -> bool:
    return any(one.is_written and getattr(one.node, "attr", "") == "training" for one in value.upstream())


def _asks_for_mode(branch: Block) -> bool:
    return branch.subject is not None and _follows_mode(branch.subject)


def _given_modules(one: ModelCall) -> set[Instance]:
    """Those of the models that it gets as arguments, which have a mode of their own."""
    models = filter(None, (instance_of(value) for value in one.call.args if value.kind is Kind.MODULE))
    return {part for model in models for part in model.submodules()} - one.modules


def _dependences(one: ModelCall, since_creation: bool = False, but_for: Collection[Instance] = ()) -> Iterator[str]:
    but_for = {*but_for, *_given_modules(one)}
    for call in one.inner:
        layer = instance_of(call.receiver)
        if layer in but_for or instance_of(call.frame.receiver) in but_for:
            continue
        if call.name.startswith("torch.nn.functional.dropout"):
            training = call.argument(2, "training")
            if training and _follows_mode(training):
                yield "dropout"
        elif call.op in _MASK_DRAWS and any(map(_asks_for_mode, conditions(call, one.call.block))):
            yield "dropout"  # written by hand, as stochastic depth often is
        elif layer is not None and call.body is None and call.op in FORWARDS:
            is_pretrained = layer.type.startswith("transformers.") and layer.type.endswith("from_pretrained")
            if not (since_creation and is_pretrained) and (found := _in_layer(layer)):
                yield found


def mode_dependence(one: ModelCall, *, since_creation: bool = False, but_for: Collection[Instance] = ()) -> str | None:
    """What in this pass acts differently in training mode.

    With `since_creation`, pretrained transformers do not count, since they are loaded in eval mode.
    """
    return next(_dependences(one, since_creation, but_for), None)


def reordering_by_mode(one: ModelCall) -> Call | None:
    """A change of layout that the pass makes in one mode alone, so that the other may not work."""
    reorderings = (call for call in one.inner if call.op in ops.REORDERS)
    by_arm = {
        block.taken: call for call in reorderings for block in conditions(call, one.call.block) if _asks_for_mode(block)
    }
    return next(iter(by_arm.values())) if len(by_arm) == 1 else None


def may_have_batch_norm(one: ModelCall) -> bool:
    """Freezing batch norm is the usual reason to train in eval mode, and adapting it, to evaluate in training mode."""
    libraries = (module.type for module in one.modules if module.cls is None)
    return any("batch norm" in found for found in _dependences(one)) or not all(
        name.startswith("torch.nn.") for name in libraries
    )


def stuck_dropouts(one: ModelCall) -> list[Call]:
    """Its dropouts that are not told the mode, and so drop in eval mode too."""
    stuck = (call for call in one.inner if is_stuck_dropout(call) or is_new_dropout_layer(call))
    return [call for call in stuck if not conditions(call, one.call.block)]


def is_new_dropout_layer(call: Call) -> bool:
    """`nn.Dropout(p)(x)`: a new layer starts in training mode."""
    layer = instance_of(call.receiver)
    if step_name(call) not in DROPOUTS or layer is None or layer.made is None or layer.setting("p") == 0:
        return False
    is_local = layer.made.frame is call.frame and method_of(call.frame, Kind.MODULE) is not None
    return is_local or layer.made.node is getattr(call.node, "func", None)


def is_stuck_dropout(call: Call) -> bool:
    return (
        call.name.startswith("torch.nn.functional.dropout")
        and not (call.argument(2, "training") or call.unplaced)
        and (call.argument(1, "p") or Value()).constant != 0
    )


def _in_layer(layer: Instance) -> str | None:
    name = layer.type.rpartition(".")[2]
    if not layer.type.startswith("torch.nn."):
        return "dropout or batch norm" if _in_library_model(layer) else None
    if name in (*BATCH_NORMS, "SyncBatchNorm"):
        # With a momentum of 1 the running statistics are one batch's, so those of the batch at hand are meant.
        momentum = layer.made.argument(2, "momentum") if layer.made else None
        keeps_none = layer.setting("track_running_stats") is False or (momentum is not None and momentum.constant == 1)
        return None if keeps_none else "batch norm"
    if name in DROPOUTS:
        return None if layer.setting("p") == 0 else "dropout"
    if name in ("TransformerEncoder", "TransformerDecoder") and layer.made is not None:
        repeated = instance_of(layer.made.argument(0, "encoder_layer", "decoder_layer"))
        return _in_layer(repeated) if repeated else None
    if name in (*TRANSFORMERS, "Transformer") and layer.made is not None:
        rate = layer.made.argument(5 if name == "Transformer" else 3, "dropout")
        return None if rate is not None and rate.constant == 0 else "dropout"
    drops = name == "MultiheadAttention" or (name in RECURRENT and layer.setting("num_layers") != 1)
    return "dropout" if drops and layer.setting("dropout") else None


def _in_library_model(model: Instance) -> bool:
    if model.type.startswith("transformers."):
        given = list(influence.upstream(*model.made.inputs)) if model.made else []
        calls = [value.call for value in given if value.call is not None] + ([model.made] if model.made else [])
        if any("drop" in key and rate.constant == 0 for call in calls for key, rate in call.keywords.items()):
            return False
    if isinstance(seen := model.setting("has_train_mode"), bool):
        return seen
    first = model.made.argument(0, "model_name") if model.made else None
    named = f"{model.type} {first.constant if first is not None and first.is_constant else ''}"
    if model.type.startswith("transformers."):
        return bool(_FAMILIES_WITH_DROPOUT.search(named))
    if model.type.startswith("timm."):
        return bool(_FAMILIES_WITH_BATCH_NORM.search(named))
    is_vision = model.type.startswith(("torchvision.models.", "segmentation_models_pytorch."))
    return is_vision and not _VISION_WITH_NO_KNOWN_MODE.search(model.type)
