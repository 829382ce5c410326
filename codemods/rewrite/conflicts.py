"""Which edits of different fixes must not share a pass, because one makes the other's reason stale."""

from __future__ import annotations

import ast

from .edits import (
    AddImport,
    AddParameters,
    Delete,
    Edit,
    Enclose,
    Insert,
    Move,
    RemoveImport,
    Rename,
    Replace,
    SetKeyword,
)


def subjects(edit: Edit) -> tuple[ast.expr | ast.stmt, ...]:
    """The nodes that an edit changes, or is placed by."""
    match edit:
        case AddImport():
            return ()
        case Move():
            return (*edit.nodes, edit.anchor)
        case Enclose():
            return edit.nodes
    return (edit.node,)


def conflict(first: Edit, second: Edit) -> bool:
    if first == second or first.source.path != second.source.path:
        return False
    if first.source is not second.source and first.source.text != second.source.text:
        return True
    if isinstance(first, SetKeyword) and isinstance(second, SetKeyword) and first.node is second.node:
        return first.keyword == second.keyword or _disturbs(first, second)
    return _disturbs(first, second) or _disturbs(second, first)


def _disturbs(edit: Edit, other: Edit) -> bool:
    nodes = subjects(other)
    match edit:
        case Replace(code=ast.expr() as kept):
            return any(_holds(edit.node, node) and not _holds(kept, node) for node in nodes)
        case Replace() | Delete():
            return any(_holds(edit.node, node) for node in nodes)
        case Rename():
            return isinstance(other, Rename) and other.node is edit.node
        case SetKeyword():
            values = [keyword.value for keyword in edit.node.keywords if keyword.arg == edit.keyword]
            return any(_holds(value, node) for value in values for node in nodes)
        case AddParameters():
            return isinstance(other, AddParameters) and other.node is edit.node
        case RemoveImport():
            return isinstance(other, Move | Enclose) and edit.node in nodes
        case Move() | Enclose():
            if isinstance(other, Move | Enclose):
                return any(_holds(carried, node) for carried in edit.nodes for node in nodes)
            # It is not known whether new code beside a statement should go along with it.
            return isinstance(other, Insert) and other.node in edit.nodes
    return False


def _holds(outer: ast.expr | ast.stmt, inner: ast.expr | ast.stmt) -> bool:
    first = (getattr(outer, "decorator_list", None) or [outer])[0]
    starts_before = (first.lineno, first.col_offset) <= (inner.lineno, inner.col_offset)
    return starts_before and _end(inner) <= _end(outer) and (isinstance(outer, ast.stmt) or isinstance(inner, ast.expr))


def _end(node: ast.expr | ast.stmt) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0
