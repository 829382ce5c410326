"""A call that a fix inserts must not come ahead of the author's own test that its receiver is there."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from ..facts.project.syntax import FUNCTIONS, ancestors, suite_of, targets_of
from ..rewrite.edits import Edit, Fix, Insert


def with_none_guards(fix: Fix) -> Fix:
    """Turn `decoder.eval()` into `if decoder is not None: ...` where the code below it allows for None."""
    return replace(fix, edits=tuple(map(_guarded, fix.edits)))


def _guarded(edit: Edit) -> Edit:
    if not isinstance(edit, Insert) or (receiver := _receiver_in(edit.code)) is None:
        return edit
    suite = suite_of(edit.source, edit.node)
    below = suite[suite.index(edit.node) + edit.after :]
    if not any(receiver in _tested_by(node) for statement in below for node in ast.walk(statement)):
        return edit
    tests = (node.test for node in ancestors(edit.source, edit.node) if isinstance(node, ast.If))
    is_guarded = any(receiver in (ast.unparse(test), *_tested_by(part)) for test in tests for part in ast.walk(test))
    if is_guarded or any(_shows_it_is_there(statement, receiver) for statement in _run_before(edit)):
        return edit
    return replace(edit, code=f"if {receiver} is not None:\n    {edit.code}")


def _receiver_in(code: str) -> str | None:
    head, bracket, _ = code.partition("(")
    receiver = head.rpartition(".")[0]
    return receiver if bracket and "\n" not in code and all(map(str.isidentifier, receiver.split("."))) else None


def _tested_by(node: ast.AST) -> list[str]:
    """What it compares with None, or takes the truth of."""
    match node:
        case ast.Compare(left, [_], [ast.Constant(None)]):
            return [ast.unparse(left)]
        case ast.If(test) | ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
            return [ast.unparse(test)]
        case ast.BoolOp(_, values):
            return list(map(ast.unparse, values))
    return []


def _run_before(edit: Insert) -> Iterator[ast.stmt]:
    """The statements of its function that come before it, in its own suite or one around that."""
    for node in (edit.node, *ancestors(edit.source, edit.node)):
        if isinstance(node, FUNCTIONS):
            return
        if isinstance(node, ast.stmt):
            suite = suite_of(edit.source, node)
            yield from suite[: suite.index(node) + (edit.after and node is edit.node)]


def _shows_it_is_there(statement: ast.stmt, receiver: str) -> bool:
    match statement:
        case ast.Assign(value=ast.Call()) if receiver in map(ast.unparse, targets_of(statement)):
            return True
        case ast.Expr(ast.Call(ast.Attribute(owner))):
            return ast.unparse(owner) == receiver
    return False
