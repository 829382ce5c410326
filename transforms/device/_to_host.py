"""Bring a tensor to the CPU, without its graph, for numpy."""

from __future__ import annotations

import ast

from codemods.facts.model.objects import container_of
from codemods.facts.queries.additions import began_as_a_number
from codemods.facts.queries.collecting import is_collected
from codemods.facts.queries.contexts import in_every_context
from codemods.remedies.copies import bases_of, is_written_by, lost_write
from codemods.remedies.readers import SHOWS, is_indifferent
from codemods.rules import (
    CPU,
    HOLE,
    Call,
    Edit,
    Kind,
    Program,
    Replace,
    Value,
    Wrap,
    ops,
    options_of,
    readers,
    same_memory,
    same_object,
    updates,
)

from ._host_reads import NUMPY_REDUCTIONS, HostRead, converts_to_numpy, is_weight

_HOLDING = ("list.", "dict.", "builtins.list", "builtins.zip", "builtins.enumerate", "builtins.len", "operator.iterate")
_TAKE_NUMBERS = ("builtins.min", "builtins.max", "builtins.sum", "builtins.float", "builtins.sorted")


def _steps(reads: list[HostRead]) -> str:
    may_have_graph = any(
        read.has_graph or (read.tensor.graph is not False and read.call.grad_enabled is not False) for read in reads
    )
    may_be_on_gpu = any(read.tensor.device != CPU for read in reads)
    return ".detach()" * may_have_graph + ".cpu()" * may_be_on_gpu


def write_through(read: HostRead) -> Call | None:
    """The write that needs the array to be a view of the tensor, which it is not after `.cpu()`."""
    call, tensor = read.call, read.tensor
    if tensor.device == CPU or read.argument is not tensor:
        return None
    if is_written_by(call, tensor):
        return call
    return lost_write(tensor, [call.result], call.time) if call.op in ops.VIEWS - {"getitem"} else None


def write_into_a_weight(read: HostRead) -> Call | None:
    """On the CPU the array of a weight is a view of it."""
    if not _is_view_of_a_weight(read):
        return None
    arrays = same_memory.downstream(read.call.result)
    return next((use for array in arrays for use in array.uses if is_written_by(use, array)), None)


def _is_view_of_a_weight(read: HostRead) -> bool:
    return read.call.op in ("numpy", "asarray") and any(map(is_weight, bases_of(read.tensor)))


def step_seen_through(program: Program, read: HostRead) -> Call | None:
    """The step that would change the array before it is read. On the CPU it is a view of the weight."""
    call = read.call
    if not _is_view_of_a_weight(read):
        return None
    arrays = list(same_memory.downstream(call.result))
    reads = [use for use in readers(arrays) if use.op not in ops.METADATA]
    weights = same_memory.around(read.tensor)
    by_hand = [use for weight in weights for use in weight.uses if ops.mutates(use.op) and is_written_by(use, weight)]
    for step in (*(update.call for update in updates(program)), *(use for use in by_hand if use not in reads)):
        is_kept = not set(step.loops).isdisjoint(call.loops) and is_collected(program, arrays)
        if is_kept or any(call.time < step.time < use.time for use in reads):
            return step
    return None


def _collected_at(tensor: Value) -> Value | None:
    """The expression that put `tensor` in its list: `x` in `append(x)`, `extend(x)` or `[x for ...]`."""
    for value in tensor.upstream(lambda one: not one.is_written):
        if value.is_written:
            return value if value.kind is Kind.TENSOR and not isinstance(value.node, ast.Starred) else None
    return None


def _readers(place: Value, tensor: Value) -> list[tuple[Call, Value]]:
    held = (alias for start in {place, tensor} for alias in same_object.downstream(start))
    reads = ((use, alias) for alias in held for use in alias.uses)
    return [(use, alias) for use, alias in reads if not use.name.startswith(_HOLDING) and not converts_to_numpy(use)]


def _is_always_tensor(program: Program, value: Value) -> bool:
    """Another caller, or another script, may bring an array or a number here, which has no `.cpu()`."""
    contexts = in_every_context(program, value)
    return contexts is not None and all(twin.kind is Kind.TENSOR or twin.device is not None for twin in contexts)


def _where_collected(program: Program, reads: list[HostRead], tensor: Value) -> tuple[Value, Edit] | None:
    """Convert it as it is collected, which also frees the device's memory, if nothing else needs the tensor."""
    place = _collected_at(tensor)
    if place is None or not _is_always_tensor(program, place) or lost_write(place, [place], place.time):
        return None
    reading = [reader for twin in program.values_at(place.node) for reader in _readers(twin, tensor)]
    others = [use for use, alias in reading if use.name not in SHOWS and not is_indifferent(use, alias)]
    if any(not use.name.startswith(_TAKE_NUMBERS) for use in others) or (others and _feeds_backward(place)):
        return None
    is_number = place.rank == 0 and not any(use.result.children and use.op == "sum" for use in others)
    if is_number and began_as_a_number(program, place):
        return place, Wrap(place.source, place.node, f"float({HOLE})")
    steps = ".item()" if is_number else _steps(reads)
    if not is_number and reads[0].call.name.startswith("numpy.") and not others:
        steps += ".numpy()"
    if isinstance(place.node, ast.Name):
        # A replacement waits for any other rule's edit of the same name, which may make it needless.
        return place, Replace(place.source, place.node, place.node.id + steps)
    return place, Wrap(place.source, place.node, HOLE + steps)


def _feeds_backward(value: Value) -> bool:
    return any(use.op == "backward" for later in value.downstream() for use in later.uses)


def to_host(program: Program, reads: list[HostRead]) -> tuple[Value, list[Edit]]:
    """For one argument of one call: where to report it, and the edits, which may be none."""
    argument, call = reads[0].argument, reads[0].call
    if argument is reads[0].tensor:
        if call.op != "numpy" and not _is_always_tensor(program, argument):
            return argument, []
        if step := step_seen_through(program, reads[0]):
            # One that is taken in each pass is a snapshot. One from before the loop may be meant to follow.
            steps = _steps(reads) + ".clone()"
            return argument, [Wrap(argument.source, argument.node, HOLE + steps)] * bool({*step.loops} & {*call.loops})
        is_reduction = call.name.startswith("numpy.") and call.op in NUMPY_REDUCTIONS
        return argument, [Wrap(argument.source, argument.node, HOLE + _steps(reads) + ".numpy()" * is_reduction)]
    contexts = in_every_context(program, argument)
    if contexts is None or any(twin.kind is not argument.kind for twin in contexts):
        return argument, []
    placed = [_where_collected(program, reads, tensor) for tensor in dict.fromkeys(read.tensor for read in reads)]
    if all(placed):
        sites = [site for site in placed if site is not None]
        return sites[0][0], list(dict.fromkeys(edit for _, edit in sites))
    lists = [container_of(option) for option in options_of(argument)]
    is_flat = all(held and all(item.kind is Kind.TENSOR for item in held.items) for held in lists)
    if argument.kind is Kind.DICT or not is_flat:
        return argument, []
    return argument, [Wrap(argument.source, argument.node, f"[t{_steps(reads)} for t in {HOLE}]")]
