"""Errors that a program provokes on purpose."""

from __future__ import annotations

import ast

from ..model.trace import Block, Event, blocks_around
from ..project.syntax import parent_of

_UNRELATED = {"KeyboardInterrupt", "SystemExit", "StopIteration", "OSError", "FileNotFoundError", "OutOfMemoryError"}


def is_meant_to_raise(event: Event) -> bool:
    """A test's `with raises(...)`, or a lesson's one attempt inside `try`. A handler round training is neither."""
    blocks = list(blocks_around(event.block))
    if _is_second_attempt(event):
        return True
    if any(block.kind == "with" and _is_assertion(block) for block in blocks):
        return True
    return not event.loops and any(block.kind == "try" and _swallows_errors(block.node) for block in blocks)


def _is_second_attempt(event: Event) -> bool:
    """Whether a handler sets the variable that its `try` failed to set. It is for what the first way refuses."""
    handler = parent_of(event.source, event.statement)
    attempt = parent_of(event.source, handler) if isinstance(handler, ast.ExceptHandler) else None
    match attempt, event.statement:
        case ast.Try([ast.Assign([ast.Name(first)])]), ast.Assign([ast.Name(second)]):
            return first == second and getattr(event, "failure", None) is None
    return False


def _is_assertion(block: Block) -> bool:
    call = block.subject.call if block.subject else None
    return call is not None and (call.name == "pytest.raises" or call.op.startswith("assertRaises"))


def _swallows_errors(statement: ast.AST) -> bool:
    for handler in getattr(statement, "handlers", ()):
        caught = ast.unparse(handler.type).rpartition(".")[2] if handler.type else ""
        if caught not in _UNRELATED and not any(isinstance(node, ast.Raise) for node in ast.walk(handler)):
            return True
    return False
