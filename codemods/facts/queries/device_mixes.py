"""Operations whose operands are on different devices."""

from __future__ import annotations

from collections.abc import Iterator

from ..library.arrays import flag, is_data
from ..library.modules import AUDIO_TRANSFORMS, GRAPH_LAYERS, MODEL_LIBRARIES
from ..model.objects import contained_in, exact_items, instance_of
from ..model.slices import same_object, same_rows
from ..model.trace import Call, Requirement, Violation
from ..model.values import CPU, GPU, SAME_LAYOUT, Derivation, Kind, Value
from ..operations import comes_from_batch, is_batch_part, layer_calls, loss_calls
from ..program import Program
from ..tables import layer_table, ops
from .layouts import axis_asked

SIZED_FACTORIES = frozenset(
    f"torch.{name}"
    for name in "zeros ones empty full rand randn randint randperm arange linspace logspace eye tril_indices "
    "triu_indices hann_window hamming_window nn.Transformer.generate_square_subsequent_mask".split()
) | {"Module.generate_square_subsequent_mask"}

_WITHOUT_WEIGHTS = (
    "torchvision.models.detection.transform.",
    "torchvision.models.detection.anchor_utils.",
    "segmentation_models_pytorch.losses.",
    "segmentation_models_pytorch.utils.",
)

# Where these take the gradient to start from, which belongs on its output's device.
_SEEDED = {
    "torch.autograd.grad": (2, "grad_outputs"),
    "torch.autograd.backward": (1, "grad_tensors"),
    "Tensor.backward": (1, "gradient"),
}


def _tensors(*values: Value) -> list[Value]:
    return [value for value in contained_in(*values) if value.device and value.kind in (Kind.TENSOR, Kind.UNKNOWN)]


def _has_dims(value: Value) -> bool:
    if value.rank is not None:
        return value.rank > 0
    # With no shape to go by: it has dims if it is a batch, or is laid out or sized after one.
    keeps = SAME_LAYOUT - {Derivation.ITEM} | {Derivation.MATH, Derivation.RESHAPE}
    chain = list(value.upstream(lambda one: one.derivation in keeps or _is_item_of_batch(one)))
    if any(map(_may_be_one_entry, chain)):
        return False
    if any(one.call is not None and one.call.op == "unsqueeze" for one in chain):
        return True
    looped = (one.call.args[0] for one in chain if one.call is not None and one.call.name == "operator.iterate")
    if not all(any(map(is_batch_part, whole.origins())) for whole in looped):
        return False  # a row of a part of a batch, such as one label
    return any(is_batch_part(one) or bool(one.rank) or _is_sized_like_batch(one) for one in chain if one.device == CPU)


def _may_be_one_entry(value: Value) -> bool:
    """A vector's item at an index that may be a number, such as a dict's key."""
    if value.call is None or value.call.name != "operator.getitem" or value.rank is not None:
        return False
    vector, index = value.call.args
    return vector.rank == 1 and index.kind is Kind.UNKNOWN and not comes_from_batch(index)


def _is_item_of_batch(value: Value) -> bool:
    return (
        value.kind is Kind.UNKNOWN
        and value.derivation is Derivation.OTHER
        and value.device == CPU
        and (value.call is None or value.call.op == "getitem")
    )


def _is_sized_like_batch(value: Value) -> bool:
    """`torch.rand(images.shape)`."""
    if value.call is None or value.call.name not in SIZED_FACTORIES:
        return False
    asked = (origin.call for size in value.call.inputs for origin in size.upstream(lambda one: not is_data(one)))
    measured = [call.receiver for call in asked if call and call.op in ("size", "shape") and call.receiver]
    return any(comes_from_batch(tensor) or _goes_into_layer(tensor) for tensor in measured)


def _goes_into_layer(tensor: Value) -> bool:
    alike = (one for origin in tensor.origins(SAME_LAYOUT) for one in same_rows.downstream(origin))
    return any(
        use.name.split(".")[-2] in layer_table.WEIGHTED for one in alike for use in one.uses if use.op == "forward"
    )


def _among(call: Call, tensors: list[Value], *, scalars_mix: bool) -> Iterator[Violation]:
    on_gpu = next((value for value in tensors if value.device == GPU), None)
    for value in tensors:
        if on_gpu is not None and value.device == CPU and (not scalars_mix or _has_dims(value)):
            yield _mix(call, value, on_gpu)


def _parameters_of(distributions: list[Value]) -> Iterator[Value]:
    for made in (origin.call for value in distributions for origin in value.origins()):
        if made is not None and made.name.startswith("torch.distributions.") and made.op[:1].isupper():
            yield from made.inputs


def _with_module(call: Call) -> Iterator[Violation]:
    # Many of Hugging Face's models move the labels themselves.
    labels = call.keywords.get("labels") if call.failure is None and call.name == "Module.forward" else None
    tensors = _tensors(*call.inputs[1:])
    if call.failure is None and flag(call, None, "is_causal") is not False:
        tensors = [value for value in tensors if value is not call.keywords.get("attn_mask")]  # the hint may replace it
    if labels is not None and all(value.device == GPU for value in tensors if value is not labels):
        tensors = [value for value in tensors if value is not labels]
    for value in tensors:
        if call.receiver is not None and {call.receiver_device, value.device} == {CPU, GPU}:
            yield _mix(call, value, call.receiver) if value.device == CPU else _mix(call, call.receiver, value)


def _is_index_array(index: Value) -> bool:
    if index.kind is not Kind.TENSOR or index.rank is not None:
        return index.kind is Kind.TENSOR and bool(index.rank)
    # The position of a vector's maximum has no dims, and may index a tensor on any device.
    picks = (one.call for one in same_object.upstream(index) if one.call)
    is_position = any(pick.op in ("max", "min", "argmax", "argmin") and not axis_asked(pick) for pick in picks)
    return not is_position and not _is_picked_by_counter(index) and comes_from_batch(index)


def _is_picked_by_counter(value: Value) -> bool:
    """`labels[i][j]` may be one number."""
    picks = (origin.call for origin in value.origins() if origin.call and origin.call.name == "operator.getitem")
    return any(pick.args[1].kind is Kind.INT and not pick.args[1].is_constant for pick in picks)


def _failed_on_devices(call: Call) -> bool:
    operands = call.failure.operands if call.failure else ()
    return len({operand.seen.device for operand in operands if operand.seen.device and operand.seen.shape != ()}) > 1


def _mix(call: Call, on_cpu: Value, on_gpu: Value) -> Violation:
    return Violation(call, Requirement.DEVICE, on_cpu, on_gpu)


def device_mixes(program: Program) -> list[Violation]:
    """Those in any configuration, also one that never has a GPU."""
    found: list[Violation] = []
    for used in layer_calls(program, layer_table.WEIGHTED):
        has_weights = (
            used.layer.setting("affine") is not False and used.layer.setting("elementwise_affine") is not False
        )
        found += _with_module(used.call) if has_weights else ()
    for call in program.calls("Module.forward"):
        model = instance_of(call.receiver)
        # Any other model that cannot be read may move its inputs itself.
        if (
            call.body is None
            and model is not None
            and not model.type.startswith(_WITHOUT_WEIGHTS)
            and (
                model.type.startswith((*MODEL_LIBRARIES, *AUDIO_TRANSFORMS, *GRAPH_LAYERS)) or _failed_on_devices(call)
            )
        ):
            found += _with_module(call)
    models = {call.node for call in program.calls("Module.forward") if call.body is None and "labels" in call.keywords}
    for loss in (loss for loss in loss_calls(program) if loss.call.failure or loss.call.node not in models):
        weights = [loss.settings[name] for name in ("weight", "pos_weight") if name in loss.settings]
        found += _among(loss.call, _tensors(loss.input, loss.target, *weights), scalars_mix=False)
    for call in program.ops(*ops.ONE_DEVICE_BUT_SCALARS, *ops.ONE_DEVICE):
        if call.name.startswith(("torch.", "Tensor.", "operator.")) or (call.receiver and is_data(call.receiver)):
            found += _among(call, _tensors(*call.inputs), scalars_mix=call.op not in ops.ONE_DEVICE)
    for call in program.ops("kl_divergence", "log_prob"):
        if call.name.startswith("torch.distributions."):
            found += _among(call, _tensors(*call.args, *_parameters_of(call.inputs)), scalars_mix=True)
    for call in program.calls(*_SEEDED):
        outputs, seeds = call.operand(0, "outputs", "tensors"), call.operand(*_SEEDED[call.name])
        for output, seed in zip(_tensors(outputs), _tensors(seeds), strict=False) if outputs and seeds else ():
            if (output.device, seed.device) == (GPU, CPU) and (_has_dims(seed) or output.rank):
                found.append(_mix(call, seed, output))
    for call in program.calls("operator.getitem"):
        table = call.args[0]
        if table.kind is Kind.TENSOR and table.device == CPU:
            parts = (exact_items(call.args[1]) if call.args[1].kind is Kind.TUPLE else None) or call.args[1:]
            picks = (part for part in parts if part.kind is not Kind.SLICE)  # a slice's bounds are numbers
            indices = (index for index in _tensors(*picks) if index.device == GPU)
            found += [_mix(call, table, index) for index in indices if _is_index_array(index)][:1]
    known = {clash.call.node for clash in found}
    for call in program.all_calls if program.run else ():
        if call.node not in known and call.body is None and call.op != "forward" and _failed_on_devices(call):
            # An index on the CPU suits any tensor.
            positions = contained_in(*call.args[1:2]) if call.op == "setitem" else []
            given = [one for one in _tensors(*call.inputs) if one not in positions or one.device == GPU]
            found += _among(call, given, scalars_mix=True)
    return found
