"""The mixes of devices that happen when there is a GPU, each reported once."""

from __future__ import annotations

from collections.abc import Iterator

from codemods.facts.library.arrays import is_data
from codemods.facts.operations import method_of
from codemods.rules import (
    CPU,
    GPU,
    Derivation,
    Kind,
    Program,
    Release,
    Requirement,
    Violation,
    instance_of,
    shared,
    violations,
)

from ._device_switches import is_cpu_along_with, is_in_cpu_arm, is_surely_on_gpu, may_be_cpu_path


@shared
def clashes(program: Program) -> list[Violation]:
    certain = [
        clash
        for clash in violations(program, Requirement.DEVICE)
        if not (may_be_cpu_path(program, clash.call) or _is_the_cpu_twin(program, clash))
        if not (_are_from_other_arms(clash) or _may_have_been_fetched(clash))
    ]
    return sorted(_first_causes(certain), key=lambda clash: clash.call.time)


def raises_since(clash: Violation) -> Release | None:
    """A tensor on the CPU once took indices from the GPU."""
    return Release("torch", "1.13") if clash.call.name == "operator.getitem" else None


def _may_have_been_fetched(clash: Violation) -> bool:
    """The GPU's side is brought to the CPU on some path, which may be the only one that leads here."""
    return clash.call.failure is None and is_data(clash.against) and not is_surely_on_gpu(clash.against)


def _is_the_cpu_twin(program: Program, clash: Violation) -> bool:
    """`net = Net().cuda() if use_gpu else Net()`: the second is built only where nothing is on the GPU."""
    module = (
        instance_of(clash.operand) if clash.operand.kind is Kind.MODULE else method_of(clash.call.frame, Kind.MODULE)
    )
    if module is None or module.made is None or module.device == GPU or clash.call.failure is not None:
        return False
    return is_in_cpu_arm(program, module.made)


def _are_from_other_arms(clash: Violation) -> bool:
    """Whether the `if` that made the CPU's side also chose the CPU for the other side."""
    # A tensor inside a module, such as its own weight, is wherever that module is.
    module = (
        instance_of(clash.operand) if clash.operand.kind is Kind.MODULE else method_of(clash.call.frame, Kind.MODULE)
    )
    makers = [module.made if module else None, *(origin.call for origin in clash.operand.origins())]
    return clash.call.failure is None and any(
        made is not None and is_cpu_along_with(clash.against, made, clash.call) for made in makers
    )


def _first_causes(found: list[Violation]) -> Iterator[Violation]:
    """Without those that only repeat another: inside a library's model, or after an index that is refused."""
    named = {clash.call.node for clash in found if not _is_inside_library(clash)}
    refused = {clash.call.result for clash in found if clash.call.op == "getitem"}
    for clash in found:
        follows = bool(refused) and not refused.isdisjoint(clash.operand.upstream(lambda one: one.device == CPU))
        if not follows and not (_is_inside_library(clash) and clash.call.node in named):
            yield clash


def _is_inside_library(clash: Violation) -> bool:
    return any(
        side.derivation is Derivation.SPREAD and side.node is clash.call.node for side in (clash.operand, clash.against)
    )
