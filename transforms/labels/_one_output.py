"""Take one element of a model's tuple, wherever the program treats the tuple as a tensor."""

from __future__ import annotations

import ast

from codemods.facts.model.values import SAME_OBJECT
from codemods.facts.project.syntax import parent_of, statement_of
from codemods.facts.queries.layouts import step_name
from codemods.facts.tables.layer_table import LOSSES
from codemods.remedies.placement import is_binding
from codemods.rules import (
    HOLE,
    Call,
    Derivation,
    Edit,
    Kind,
    Program,
    Replace,
    Value,
    Wrap,
    exact_items,
    influence,
    ops,
    readers,
    same_object,
)

_TENSOR_LIBRARIES = ("torch.", "Tensor.", "operator.", "numpy.")
_EXPORTS = ("numpy", "tolist", "cpu", "detach")
_SCORE = {*LOSSES.values(), *ops.RANKINGS, *ops.COMPARISONS, "softmax", "log_softmax", "sigmoid", "sub"}
_NEUTRAL = ("torch.nn.Sequential.", "torch.nn.DataParallel.", "torch.nn.DistributedDataParallel.", "torch.save")


def take_element(program: Program, given: Value, position: int) -> list[Edit]:
    edits: list[Edit] = []
    for result in _results_like(program, given):
        reads = [one for one in result.downstream(_is_same_tuple) if one.is_written and not is_binding(one)]
        as_tensor = [read for read in reads if _is_used_as_tensor(read)]
        if not as_tensor:
            continue
        if not any(map(_is_taken_apart, reads)) and _all_alike(program, result):
            edits.append(_at_the_call(result, position))
        elif all(_all_alike(program, read) for read in as_tensor):
            edits += [Wrap(read.source, read.node, f"{HOLE}[{position}]") for read in as_tensor]
        else:
            return []
    return list(dict.fromkeys(edits))


def combined_elsewhere(program: Program, given: Value, position: int) -> Call | None:
    """Where the program adds or multiplies this element and another of the same result."""
    for result in _results_like(program, given):
        items = exact_items(result) or []
        own = set(same_object.downstream(*items[position : position + 1]))
        others = set(same_object.downstream(*items[:position], *items[position + 1 :])) - own
        for use in readers(own):
            if use.op in ("add", "mul") and use.time > result.time and not others.isdisjoint(use.operands):
                return use
    return None


def exported_elsewhere(program: Program, given: Value, position: int) -> Value | None:
    """Another result of the same model that is exported or never scored, where an element holds this one's features."""
    items = exact_items(given) or []
    behind = set(items[position].upstream())
    if all(item is items[position] or behind.isdisjoint(item.origins()) for item in items):
        return None
    for result in _results_like(program, given):
        reads = [one for one in result.downstream(_is_same_tuple) if one.is_written]
        is_exported = any(getattr(parent_of(one.source, one.node), "attr", "") in _EXPORTS for one in reads)
        is_scored = any(step_name(use).lower() in _SCORE for use in readers(influence.downstream(result)))
        if is_exported or (any(map(_is_used_as_tensor, reads)) and not is_scored and given not in reads):
            return result
    return None


def _is_same_tuple(value: Value) -> bool:
    return value.derivation in SAME_OBJECT


def _results_like(program: Program, given: Value) -> list[Value]:
    """The result of each call of the function that made this tuple."""
    made = [one for one in given.upstream(_is_same_tuple) if one.is_written and isinstance(one.node, ast.Call)]
    maker = next((one.call for one in made if one.call is not None), None)
    if maker is None:
        return [given] if given.is_written and given.derivation is not Derivation.SPREAD else []
    calls = (call for call in program.all_calls if call is maker or _runs_the_same(call, maker))
    results = (call.result.written for call in calls)
    return [result for result in results if len(exact_items(result) or ()) == len(exact_items(given) or ())]


def _runs_the_same(call: Call, maker: Call) -> bool:
    if maker.body is not None:
        return call.body is not None and call.body.node is maker.body.node
    return call.name == maker.name and bool(
        call.receiver and maker.receiver and call.receiver.object is maker.receiver.object
    )


def _all_alike(program: Program, value: Value) -> bool:
    return all(twin.kind is value.kind and not _is_taken_apart(twin) for twin in program.values_at(value.node))


def _is_used_as_tensor(read: Value) -> bool:
    above = parent_of(read.source, read.node)
    if isinstance(above, ast.Attribute):
        return above.attr not in ("index", "count", "append", "extend")
    return any(
        use.name.startswith(_TENSOR_LIBRARIES) and not use.name.startswith(_NEUTRAL) and use.op not in ("cat", "stack")
        for use in read.uses
        if read in use.inputs and use.op not in ("unpack", "getitem", "iterate")
    )


def _is_taken_apart(read: Value) -> bool:
    above = parent_of(read.source, read.node)
    if isinstance(above, ast.Assign):
        return any(not isinstance(target, (ast.Name, ast.Attribute)) for target in above.targets)
    is_passed = bool(read.uses) and not _is_used_as_tensor(read)
    return is_passed or isinstance(above, (ast.Subscript, ast.Starred, ast.For, ast.comprehension))


def _at_the_call(result: Value, position: int) -> Edit:
    source, statement = result.source, statement_of(result.source, result.node)
    count = len(exact_items(result) or ())
    match statement:
        case ast.Assign([ast.Name(name)], assigned) if assigned is result.node and 1 < count < 4:
            is_taken = result.frame is None or any(
                isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Load)
                for node in ast.walk(source.tree)
            )
            if not is_taken and result.kind is Kind.TUPLE and "\n" not in source.segment(statement):
                names = ", ".join(name if index == position else "_" for index in range(count))
                return Replace(source, statement, f"{names} = {source.segment(assigned)}")
    return Wrap(source, result.node, f"{HOLE}[{position}]")
