"""Questions about the text alone."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from ...sources.source import Source
from .text_search import per_source

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SUITES = ("body", "orelse", "finalbody")
# What holds the statements of each compound statement.
_PARTS = {
    kind: parts
    for kind in (*ast.stmt.__subclasses__(), ast.ExceptHandler, ast.match_case, ast.Module)
    if (parts := [name for name in (*_SUITES, "handlers", "cases") if name in getattr(kind, "_fields", ())])
}
_DEFINITIONS = (*FUNCTIONS, ast.ClassDef)


@per_source
def _parents(source: Source) -> dict[ast.AST, ast.AST]:
    """Filled one top-level statement at a time, since most questions are about a few places in a long file."""
    return dict.fromkeys(source.tree.body, source.tree)


def parent_of(source: Source, node: ast.AST) -> ast.AST | None:
    parents = _parents(source)
    if node not in parents and node is not source.tree:
        # Decorators come before their statement's line, and a few kinds of node have no line.
        line = getattr(node, "lineno", 0)
        for top in sorted(source.tree.body, key=lambda top: (top.end_lineno or line) < line):
            if next(ast.iter_child_nodes(top), top) not in parents:
                parents.update((child, above) for above in ast.walk(top) for child in ast.iter_child_nodes(above))
            if node in parents:
                break
    return parents.get(node)


def ancestors(source: Source, node: ast.AST) -> Iterator[ast.AST]:
    while (above := parent_of(source, node)) is not None:
        yield above
        node = above


def statement_of(source: Source, node: ast.AST) -> ast.stmt:
    return next(above for above in (node, *ancestors(source, node)) if isinstance(above, ast.stmt))


def statement_at(source: Source, line: int) -> ast.stmt | None:
    """The innermost statement that covers a line."""
    statements = walk_statements(source.tree.body, into_definitions=True)
    return next(reversed([s for s in statements if s.lineno <= line <= (s.end_lineno or s.lineno)]), None)


def suite_of(source: Source, statement: ast.stmt) -> list[ast.stmt]:
    """The list of statements that holds this one."""
    above = parent_of(source, statement)
    suites: Iterable[list[ast.stmt]] = (getattr(above, name, []) for name in _SUITES)
    return next(suite for suite in suites if statement in suite)


def statement_in(suite: list[ast.stmt], source: Source, node: ast.AST) -> ast.stmt | None:
    """The statement of `suite` that holds `node`, at any depth."""
    return next((a for a in (node, *ancestors(source, node)) if isinstance(a, ast.stmt) and a in suite), None)


def walk_statements(suite: Iterable[ast.AST], *, into_definitions: bool = False) -> Iterator[ast.stmt]:
    """Statements at any depth, without looking into expressions."""
    queue = list(suite)
    for node in queue:
        if isinstance(node, ast.stmt):
            yield node
        if type(node) in _PARTS and (into_definitions or not isinstance(node, _DEFINITIONS)):
            for name in _PARTS[type(node)]:
                queue += getattr(node, name)


def is_single_pass(loop: ast.AST) -> bool:
    """Whether every path through a loop's body ends by leaving the loop."""
    if not isinstance(loop, (ast.For, ast.While)) or not _ends_by_leaving(loop.body):
        return False
    return not any(isinstance(statement, ast.Continue) for statement in walk_statements(loop.body))


def _ends_by_leaving(suite: list[ast.stmt]) -> bool:
    match suite[-1:]:
        case [ast.If(body=body, orelse=orelse)]:
            return _ends_by_leaving(body) and _ends_by_leaving(orelse)
        case [ast.Return() | ast.Break() | ast.Raise()]:
            return True
    return False


def targets_of(statement: ast.stmt) -> Iterator[ast.expr]:
    """The names, attributes and items that a statement assigns to."""
    queue: list[ast.expr] = []
    if isinstance(statement, (ast.Assign, ast.Delete)):
        queue = list(statement.targets)
    elif isinstance(statement, (ast.AugAssign, ast.AnnAssign, ast.For, ast.AsyncFor)):
        queue = [statement.target]
    elif isinstance(statement, (ast.With, ast.AsyncWith)):
        queue = [item.optional_vars for item in statement.items if item.optional_vars]
    for target in queue:
        if isinstance(target, (ast.Tuple, ast.List)):
            queue.extend(target.elts)
        elif isinstance(target, ast.Starred):
            queue.append(target.value)
        else:
            yield target


def names_bound(suite: Iterable[ast.stmt]) -> set[str]:
    targets = (target for statement in walk_statements(suite) for target in targets_of(statement))
    return {target.id for target in targets if isinstance(target, ast.Name)}


def names_read(*nodes: ast.AST) -> set[str]:
    names = (name for node in nodes for name in ast.walk(node) if isinstance(name, ast.Name))
    return {name.id for name in names if not isinstance(name.ctx, ast.Store)}


def fresh_name(source: Source, wanted: str) -> str:
    """`wanted`, numbered if the file uses that name already."""
    taken = {getattr(node, key, None) for node in ast.walk(source.tree) for key in ("id", "arg", "name", "asname")}
    candidates = (wanted if number == 1 else f"{wanted}_{number}" for number in range(1, len(taken) + 3))
    return next(name for name in candidates if name not in taken)
