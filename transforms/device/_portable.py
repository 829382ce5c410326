"""Code that is written for any device, and makes a tensor on the CPU, where no caller shows which device is used."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.facts.model.objects import Function
from codemods.facts.operations import method_of
from codemods.facts.project.text_search import per_source, words_in
from codemods.facts.queries.order import root_frame
from codemods.rules import (
    CPU,
    GPU,
    Call,
    Derivation,
    Kind,
    Program,
    Requirement,
    Source,
    Value,
    Violation,
    same_object,
    violations,
)

from ._clash_causes import FACTORIES, DeviceCause, blamed_on
from ._cpu_sources import cpu_origins

_MAKERS = (*FACTORIES, "torch.Tensor", "torch.FloatTensor", "torch.LongTensor")


def _is_moved_at_once(made: Call) -> bool:
    uses = [use for value in same_object.downstream(made.result) for use in value.uses]
    return bool(uses) and all(use.result.derivation is Derivation.MOVE for use in uses)


def _converts_an_argument(made: Call) -> bool:
    """`torch.LongTensor(x[:, 0])` refuses a tensor on the GPU, so `x` is an array or a list, and has no device."""
    if not made.op.endswith("Tensor") or not made.args:
        return False
    steps = made.args[0].upstream(lambda one: one.call is None or one.call.op == "getitem")
    return any(one.kind in (Kind.UNKNOWN, Kind.ARRAY) and not one.parents for one in steps)


def _entry_for(made: Call) -> ast.AST | None:
    """The `forward` of a module that is nowhere known to be, or a function that asks its tensors where they are."""
    function = made.frame.function
    if function is None or getattr(function.node, "name", "") == "__init__":
        return None
    if (module := method_of(made.frame, Kind.MODULE)) is not None:
        forward = module.cls.find("forward") if module.cls and module.device is None else None
        is_here = forward and isinstance(forward.object, Function) and forward.object.closure.source is made.source
        return getattr(forward and forward.object, "node", None) if is_here else None
    asks = method_of(made.frame, Kind.DATASET) is None and _names_a_device(made.source, function.node)
    return function.node if asks else None


@per_source
def _names_a_device(source: Source, function: ast.AST) -> bool:
    return "device" in source.segment(function) and "device" in words_in(function)


@per_source
def _without_clashes(_: Source) -> set[frozenset[ast.AST]]:
    """The groups of its functions whose reading showed none. Each script that imports the file would ask again."""
    return set()


def portable_clashes(program: Program) -> Iterator[tuple[Program, list[Violation]]]:
    """Each with the reading that shows it. A run, or a caller whose devices are known, outweighs that reading."""
    if program.ops("backward") and not program.has_word("cuda", "device", "to", "Accelerator", "Fabric"):
        return  # It trains, and only on the CPU.
    wanted: dict[Source, dict[ast.AST, ast.AST]] = {}
    from_arrays = {made.node for made in program.calls(*_MAKERS) if _converts_an_argument(made)}
    for made in (made for made in program.calls(*_MAKERS) if made.node not in from_arrays):
        is_open = made.result.device == CPU and not made.result.seen and made.result.rank != 0
        if is_open and not _is_moved_at_once(made) and (entry := _entry_for(made)):
            wanted.setdefault(made.source, {})[made.node] = entry
    for source, entries in wanted.items():
        functions = frozenset(entries.values())
        if functions in _without_clashes(source):
            continue
        reading = program.on_gpu(source, functions)
        if not any(violations(reading, Requirement.DEVICE)):
            _without_clashes(source).add(functions)
        found = [
            blame.clash
            for cause in (DeviceCause.MADE, DeviceCause.BATCH)
            for blame in blamed_on(reading, cause)
            if all(root.is_written and root.node in entries for root in cpu_origins(blame.clash.operand))
            if blame.clash.call.source is source and not _is_settled(program, blame.clash)
        ]
        if found and not (_project_settles_it(program, source) or _serves_the_cpu(program, source)):
            yield reading, found


def _project_settles_it(program: Program, source: Source) -> bool:
    graph = program.workspace.graph
    return graph.has_default_device(source.path) or graph.trains_on_the_cpu_alone(source.path)


def _serves_the_cpu(program: Program, source: Source) -> bool:
    """Whether scripts run its models, and none of them moves anything."""
    users = program.others_using(source) or []
    runs = any(call.source is source for user in users for call in user.calls(*_MAKERS) if call.frame.caller)
    return runs and not any(map(_may_move, (program, *users)))


def _may_move(script: Program) -> bool:
    given = (call.argument(0, "dtype") or Value() for call in script.ops("to"))
    is_moved = any(one.kind is not Kind.LIBRARY for one in given)  # `.to(torch.float32)` only casts
    return is_moved or script.has_word("cuda", "Accelerator", "Fabric", "Trainer")


def _is_settled(program: Program, clash: Violation) -> bool:
    for call in (call for call in program.ops(clash.call.op) if call.node is clash.call.node):
        for value in (value for value in call.inputs if value.node is clash.against.node):
            device = call.receiver_device if value.kind is Kind.MODULE else value.device
            # A function with no known caller may only have met its own defaults.
            if device == GPU or (device == CPU and isinstance(root_frame(call).node, ast.Module)):
                return True
            if value.kind not in (Kind.TENSOR, Kind.UNKNOWN, Kind.MODULE):
                return True
    return False
