"""Edits as data. Rules describe them on `ast` nodes; `apply` carries them out."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from ..sources.source import Source

HOLE = "__value__"
"""Stands for the wrapped expression in a `Wrap` template."""


@dataclass(frozen=True)
class Wrap:
    """Put an expression into a template such as `__value__.float()`, with parentheses where they are needed."""

    source: Source
    node: ast.expr
    template: str


@dataclass(frozen=True)
class Replace:
    """Replace an expression or a statement with other code, or with a part of itself (`f(x)` with `x`)."""

    source: Source
    node: ast.expr | ast.stmt
    code: str | ast.expr


@dataclass(frozen=True)
class Rename:
    """Give an attribute another name, and keep what comes before it, such as the line break in a chain of calls."""

    source: Source
    node: ast.Attribute
    name: str


@dataclass(frozen=True)
class SetKeyword:
    """Add or change a keyword argument of a call; `code=None` removes it, or with `new_name`, only renames it."""

    source: Source
    node: ast.Call
    keyword: str
    code: str | None
    new_name: str = ""


@dataclass(frozen=True)
class Insert:
    """Insert statements next to another. `code` is unindented, and nests by four spaces."""

    source: Source
    node: ast.stmt
    code: str
    after: bool = False


@dataclass(frozen=True)
class Delete:
    """Remove a statement, leaving `pass` only where its block would be empty."""

    source: Source
    node: ast.stmt


@dataclass(frozen=True)
class Move:
    """Move statements, with their comments, next to `anchor`, which may be in another block."""

    source: Source
    nodes: tuple[ast.stmt, ...]
    anchor: ast.stmt
    after: bool = False


@dataclass(frozen=True)
class Enclose:
    """Indent consecutive statements under a header such as `with torch.no_grad():`."""

    source: Source
    nodes: tuple[ast.stmt, ...]
    header: str


@dataclass(frozen=True)
class Decorate:
    """Give a function a decorator such as `torch.no_grad()`, below any that it has."""

    source: Source
    node: ast.FunctionDef
    code: str


@dataclass(frozen=True)
class AddParameters:
    """Give a function more parameters, after the last positional one that has no default.

    The positional parameters in `instead_of` go, and those with no default give their places to the first new ones.
    """

    source: Source
    node: ast.FunctionDef
    names: tuple[str, ...]
    instead_of: tuple[str, ...] = ()


@dataclass(frozen=True)
class AddImport:
    """Add an import statement to the file's imports, unless it is there.

    It goes below any `import *`. The fix is refused if the file has another use for a name that it binds.
    """

    source: Source
    code: str


@dataclass(frozen=True)
class RemoveImport:
    """Remove one name from an import statement, and the statement with its last name."""

    source: Source
    node: ast.Import | ast.ImportFrom
    alias: ast.alias


Edit = (
    Wrap
    | Replace
    | Rename
    | SetKeyword
    | Insert
    | Delete
    | Move
    | Enclose
    | Decorate
    | AddParameters
    | AddImport
    | RemoveImport
)


@dataclass(frozen=True)
class Fix:
    """Edits that are applied together or not at all."""

    edits: tuple[Edit, ...]
    is_safe: bool
    prevents_a_broadcast: bool = False  # it also reshapes what the mended value meets later

    @classmethod
    def safe(cls, *edits: Edit) -> Fix:
        """The one sensible repair of a certain crash, or a change that keeps the results as they were."""
        return cls(edits, is_safe=True)

    @classmethod
    def unsafe(cls, *edits: Edit) -> Fix:
        """Changes what a running script computes, a layer's size or what a label means."""
        return cls(edits, is_safe=False)
