"""Every operation that is given what it cannot take."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.trace import Requirement, Violation, blocks_around
from ..model.values import Derivation, Kind, Value
from ..operations import layer_calls
from ..program import Program
from ..tables import layer_table
from .device_mixes import device_mixes
from .index import shared_for_each
from .layouts import keeps_shape
from .trained_weights import further_inputs, insists_on_its_dtype, products_with_weights


def _dtype_mixes(program: Program) -> Iterator[Violation]:
    """Inputs of another dtype than the weights that they meet. Half precision is left out: autocast may be on."""
    meetings = [(call, given, weight, weight.dtype) for call, given, weight in products_with_weights(program)]
    for used in layer_calls(program, layer_table.FLOAT_LAYERS):
        if used.call.receiver is not None and insists_on_its_dtype(used):
            inputs = (used.input, *further_inputs(used))
            meetings += [(used.call, given, used.call.receiver, used.call.receiver_dtype) for given in inputs]
    for call, given, weights, dtype in sorted(meetings, key=lambda meeting: meeting[0].time):
        is_known = given.kind is Kind.TENSOR and given.dtype not in (None, dtype, "float16", "bfloat16")
        if is_known and dtype in ("float32", "float64"):
            yield Violation(call, Requirement.DTYPE, given, weights, f"is {dtype}, but gets {given.dtype}")


@shared_for_each
def violations(program: Program, requirement: Requirement) -> list[Violation]:
    """A family's rules give each a cause and a repair. `mismatched-operands` reports a certain one that has none."""
    if requirement is Requirement.DEVICE:
        return device_mixes(program)
    if requirement is Requirement.DTYPE:
        return list(_dtype_mixes(program))
    return [call.violation for call in program.all_calls if call.violation is not None]


def is_proved(violation: Violation) -> bool:
    """Whether a run failed on it, or the text shows that every run would."""
    call = violation.call
    if call.failure is not None:
        return True
    if not violation.is_certain or any(b.kind == "branch" and not b.certain for b in blocks_around(call.block)):
        return False
    if any(map(is_placeholder, (*violation.operand.upstream(keeps_shape), *violation.against.upstream(keeps_shape)))):
        return False
    # A loop's body is read once, so what it has built up may have any size.
    sources = (one for side in (violation.operand, violation.against) for one in side.upstream())
    return not any(one.derivation is Derivation.CARRY and one.kind is not Kind.INT for one in sources)


def is_placeholder(value: Value) -> bool:
    """`torch.empty(0)` has no numbers to compute with, so something replaces it first."""
    return value.call is not None and value.call.name == "torch.empty" and value.shape == (0,)
