"""The definitions of a module that another unit reads in full: each runs when a name that it sets is first read.

A program uses a few names of each module that it imports, and every base class or decorator would load more modules.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from typing import Any

from ...sources.source import Source
from ..model.values import Value
from ..project.syntax import targets_of, walk_statements
from ..project.text_search import per_source

Setters = dict[str, list[ast.stmt]]
_PLAIN = (ast.Assign, ast.AnnAssign, ast.Expr, ast.Pass)


class OnDemand(dict[str, Value]):
    """A frame's variables. Only those that were read so far are among its items."""

    def __init__(self, setters: Setters, run: Callable[[list[ast.stmt]], None]) -> None:
        self.waiting, self._run = dict(setters), run
        self._begun = set[ast.stmt]()

    def _catch_up(self, name: Any) -> None:
        statements = [statement for statement in self.waiting.pop(name) if statement not in self._begun]
        self._begun.update(statements)
        self._run(statements)

    def __contains__(self, name: object) -> bool:
        if name in self.waiting:
            self._catch_up(name)
        return super().__contains__(name)

    def __setitem__(self, name: str, value: Value) -> None:
        if name in self.waiting:
            self._catch_up(name)  # or its first value would later take this one's place
        super().__setitem__(name, value)

    def get(self, name: str, default: Any = None) -> Any:
        if name in self.waiting:
            self._catch_up(name)
        return super().get(name, default)


def _names_set(statement: ast.stmt) -> Iterator[str]:
    """With those whose attribute or item it sets."""
    for inner in walk_statements([statement]):
        if isinstance(inner, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield inner.name
        elif isinstance(inner, (ast.Import, ast.ImportFrom)):
            yield from (alias.asname or alias.name.partition(".")[0] for alias in inner.names)
        for target in targets_of(inner):
            while isinstance(target, (ast.Attribute, ast.Subscript)):
                target = target.value
            if isinstance(target, ast.Name):
                yield target.id


@per_source
def split_top_level(source: Source) -> tuple[list[ast.stmt], Setters]:
    """The statements that must run at once, since they set no name or any, and the others by the names they set."""
    at_once: list[ast.stmt] = []
    setters: Setters = {}
    for statement in source.tree.body:
        names = set(_names_set(statement))
        if not names or "*" in names:
            at_once.append(statement)
        else:
            for name in names:
                setters.setdefault(name, []).append(statement)
    return at_once, setters


@per_source
def split_class(_: Source, node: ast.ClassDef) -> tuple[list[ast.stmt], Setters]:
    """The same for a class, where only methods wait. None does if its body branches, or sets a method's name again."""
    others = [statement for statement in node.body if not isinstance(statement, ast.FunctionDef)]
    methods: Setters = {}
    for method in node.body:
        if isinstance(method, ast.FunctionDef):
            methods.setdefault(method.name, []).append(method)
            if any(getattr(decorator, "attr", "") == "setter" for decorator in method.decorator_list):
                methods[f"{method.name}.setter"] = methods[method.name]
    is_plain = all(
        isinstance(statement, _PLAIN) and methods.keys().isdisjoint(_names_set(statement)) for statement in others
    )
    return (others, methods) if is_plain else (node.body, {})
