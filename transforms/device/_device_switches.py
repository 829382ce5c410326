"""Conditions that choose between the CPU and the GPU.

The analysis takes every optional move to be made. Code in the other arm of the same option runs only without them.
"""

from __future__ import annotations

import ast

from codemods.facts.library.devices import depends_on_gpu, device_named
from codemods.facts.model.trace import blocks_around, blocks_since
from codemods.rules import CPU, GPU, Block, Call, Derivation, Kind, Program, Value, shared

_OPTION_KINDS = (Kind.BOOL, Kind.INT, Kind.STR, Kind.UNKNOWN, Kind.DEVICE)


def _options_in(test: Value) -> set[Value]:
    """The settings that a condition is made from."""
    values = test.upstream(
        lambda one: one.kind is not Kind.UNKNOWN or one.derivation is not Derivation.OTHER or bool(one.call)
    )
    return {value for value in values if value.kind in _OPTION_KINDS and not value.is_constant}


def _wording(branch: Block) -> tuple[str, bool]:
    test = branch.node.test if isinstance(branch.node, (ast.If, ast.IfExp)) else branch.node
    return ast.dump(test), branch.taken


def _is_open(block: Block) -> bool:
    return block.kind == "branch" and not block.certain and block.subject is not None


@shared
def _switches(program: Program) -> list[Block]:
    """The branches that hold a move to the GPU, or choose the GPU by name."""
    blocks = {call.block for call in program.ops("cuda", "to") if call.op == "cuda" or _names_gpu(call)}
    blocks |= {
        value.block
        for value in program.values()
        if value.device == GPU and value.kind in (Kind.STR, Kind.DEVICE) and value.derivation is Derivation.OTHER
    }
    return [block for block in blocks if block is not None and _is_open(block)]


def _names_gpu(call: Call) -> bool:
    return any(value.device == GPU and value.is_constant for value in call.args)


def _is_set_by_gpu(test: Value) -> bool:
    """By `is_available()` itself, or by a flag that is set to a constant under it."""
    flags = (one for one in test.upstream(lambda one: one.kind is Kind.BOOL) if one.kind is Kind.BOOL)
    around = (block for flag in flags if flag.is_constant and not flag.parents for block in blocks_around(flag.block))
    return depends_on_gpu(test) or any(
        block.kind == "branch" and block.subject is not None and depends_on_gpu(block.subject) for block in around
    )


def is_device_switch(program: Program, branch: Block, apart_from: ast.AST | None = None) -> bool:
    """Whether a branch's condition has a say in which device is used."""
    if branch.subject is None:
        return False
    options = _options_in(branch.subject)
    return _is_set_by_gpu(branch.subject) or any(
        switch.subject is not None and not options.isdisjoint(_options_in(switch.subject))
        for switch in _switches(program)
        if switch.node is not apart_from
    )


def may_be_cpu_path(program: Program, call: Call) -> bool:
    """Whether `call` may run only in the configuration without a GPU."""
    if call.failure is not None:
        return False
    with_gpu = {_wording(switch) for switch in _switches(program)}
    return any(
        _is_open(block)
        and _wording(block) not in with_gpu
        and block not in _holding_model_moves(program)
        and is_device_switch(program, block)
        for block in blocks_around(call.block)
    )


@shared
def _holding_model_moves(program: Program) -> set[Block]:
    moves = (call for call in program.calls("Module.to", "Module.cuda") if call.op == "cuda" or _gpu_given(call))
    return {block for move in moves for block in blocks_around(move.block)}


def is_in_cpu_arm(program: Program, call: Call) -> bool:
    """Whether `call` is in one arm of an `if` whose other arm puts a model on the GPU."""
    with_moves = _holding_model_moves(program)
    arms = {(block.node, block.frame, not block.taken) for block in with_moves if _is_open(block)}
    return any(
        (block.node, block.frame, block.taken) in arms
        and block not in with_moves
        # Its test must also decide where other things go, as a choice between two architectures does not.
        and is_device_switch(program, block, apart_from=block.node)
        for block in blocks_around(call.block)
    )


def _gpu_given(call: Call) -> bool:
    return any(device_named(value) == GPU for value in call.inputs[1:])


def is_cpu_along_with(value: Value, made: Call, use: Call) -> bool:
    """Whether `value` is on the GPU only by paths that do not run `made`. Joins forget which arms go together."""
    arms = [block for block in blocks_since(made.block, use.block) if _is_open(block)]
    if not arms:
        return False

    def is_in(one: Value, *, same_arm: bool) -> bool:
        around = (block for block in blocks_around(one.block) if block.kind == "branch")
        return any(
            block.node is arm.node and (block.taken == arm.taken) == same_arm for block in around for arm in arms
        )

    moves = (
        one.call.inputs if one.call and one.derivation is Derivation.MOVE else [one]
        for one in value.upstream(_is_on_gpu)
    )
    joins = {
        one
        for inputs in moves
        for given in inputs
        for one in given.upstream(_is_on_gpu)
        if one.derivation is Derivation.JOIN
    }
    return any(
        any(path.device == CPU and is_in(path, same_arm=True) for path in join.parents)
        or (
            any(path.device == CPU for path in join.parents)
            and all(is_in(path, same_arm=False) for path in join.parents if path.device == GPU)
        )
        for join in joins
    )


def _is_on_gpu(value: Value) -> bool:
    return value.device == GPU


def is_surely_on_gpu(value: Value) -> bool:
    """False after `if on_gpu: x = x.cpu()`, where the analysis keeps the GPU."""
    if value.seen or value.device != GPU:
        return value.device == GPU
    joins = (one for one in value.upstream(lambda one: one.device == GPU and one.derivation is not Derivation.MOVE))
    paths = (
        parent
        for join in joins
        if join.derivation is Derivation.JOIN
        for parent in join.parents
        if parent.device != GPU
    )
    return not any(one.call and one.call.op == "cpu" for path in paths for one in path.upstream())
