"""An edit that would leave `new = old` can delete that line, and have its readers read `old`."""

from __future__ import annotations

import ast
from collections.abc import Collection

from ..facts.program import Program
from ..facts.project.syntax import FUNCTIONS, ancestors, names_bound, statement_of, suite_of
from ..facts.queries.library_names import name_index, scope_of
from ..sources.source import Source


def reads_to_rename(
    program: Program, source: Source, statement: ast.stmt, new: ast.expr, old: ast.expr, edited: Collection[ast.AST]
) -> list[ast.Name] | None:
    """The reads of `new` after `new = old`, if `old` would do for all of them. The fix also changes `edited`."""
    if not isinstance(new, ast.Name) or not isinstance(old, ast.Name) or old.id in names_bound([statement]):
        return None
    scope = scope_of(source, statement)
    if _is_shared(program, source, scope, statement, {new.id, old.id}):
        return None
    later = _after(source, statement)
    same = [node for node in name_index(source).names[new.id] if node is not new and scope in ancestors(source, node)]
    reads = [node for node in same if any(above in later for above in ancestors(source, node))]
    if not all(_has_other_source(source, node, statement) for node in same if node not in reads):
        return None
    for read in reads:
        is_hidden = scope_of(source, read) is not scope or any(
            isinstance(above, (ast.JoinedStr, ast.GeneratorExp)) for above in ancestors(source, read)
        )
        holder = statement_of(source, read)
        around = ast.walk(holder) if isinstance(holder, ast.Assign) else (read, *ancestors(source, read))
        is_rewritten = any(node in edited for node in around)
        if is_hidden or is_rewritten or not isinstance(read.ctx, ast.Load):
            return None
    last = max((read.lineno for read in reads), default=0)
    between = (node for one in later if one.lineno <= last for node in ast.walk(one))
    is_rebound = any(isinstance(n, ast.Name) and n.id == old.id and not isinstance(n.ctx, ast.Load) for n in between)
    return None if is_rebound else reads


def _is_shared(program: Program, source: Source, scope: ast.AST, statement: ast.stmt, names: set[str]) -> bool:
    """Whether other code may read or set these variables."""
    holder = next(up for up in ancestors(source, statement) if isinstance(up, (*FUNCTIONS, ast.ClassDef, ast.Module)))
    declared = (node.names for node in ast.walk(source.tree) if isinstance(node, (ast.Global, ast.Nonlocal)))
    if holder is not scope or not all(map(names.isdisjoint, declared)):
        return True
    return scope is source.tree and bool(program.workspace.importers(source.path))


def _after(source: Source, statement: ast.stmt) -> list[ast.stmt]:
    suite = suite_of(source, statement)
    return suite[suite.index(statement) + 1 :]


def _has_other_source(source: Source, name: ast.Name, ours: ast.stmt) -> bool:
    """Whether this mention sets the variable, or follows an assignment that `ours` cannot come after."""
    if isinstance(name.ctx, ast.Store):
        return not isinstance(statement_of(source, name), ast.AugAssign)
    around = {ours, *ancestors(source, ours)}
    for above in ancestors(source, name):
        if isinstance(above, FUNCTIONS):
            break
        if isinstance(above, ast.stmt):
            suite = suite_of(source, above)
            setters = (one for one in suite[: suite.index(above)] if isinstance(one, ast.Assign))
            if any(name.id in names_bound([one]) and around.isdisjoint(_after(source, one)) for one in setters):
                return True
    return False
