"""Turn `AddImport` and `RemoveImport` into edits of statements."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Container, Iterator, Mapping

from ..sources.pieces import Authors
from .bindings import LOCAL_SCOPES, UNMISTAKABLE, bindings, star_imports, variable_of
from .comma_lists import CommaList
from .conflicts import subjects
from .edits import AddImport, Delete, Edit, Insert, RemoveImport, Replace
from .layout import Layout
from .snippets import Statements
from .splices import EditError, Keep, Layer, Splice, points_between

Import = ast.Import | ast.ImportFrom
ImportedName = tuple[str, str | None]

_BEFORE_NAMES = re.compile(r"(?:from\b[\s\S]*?)?\bimport\b(?:\s*\(|[\s\\]*)")


def lower_imports(layout: Layout, edits: Mapping[Edit, Authors]) -> dict[Edit, Authors]:
    """The same edits, except that those on imports are insertions, deletions, or changes to a list of names.

    What is left for `import_splices` is a `RemoveImport` of some names, or an `AddImport` that joins a `from` import.
    """
    lowered: dict[Edit, Authors] = {}
    others: dict[Edit, Authors] = {}
    removed = {edit.alias for edit in edits if isinstance(edit, RemoveImport)}
    added: set[ImportedName] = set()
    for edit, authors in edits.items():
        if isinstance(edit, AddImport):
            usable = _usable(layout, edits, authors)
            for statement in _parse(edit.code):
                _check_names(layout, edits, authors, statement)
                known = added.union(*(_names(each, without=removed) for each in usable))
                statement.names = [alias for alias in statement.names if _key(statement, alias) not in known]
                added.update(_names(statement))
                if statement.names:
                    star = _last_star(layout, edits, authors, statement)
                    joins = not star and _merge_target(usable, removed, statement)
                    missing = AddImport(edit.source, ast.unparse(statement))
                    below = _placed_below(star, layout, usable, statement) if star else None
                    lowered[missing if joins else below or _placed(layout, usable, statement)] = authors
        elif isinstance(edit, RemoveImport) and removed.issuperset(edit.node.names):
            deletion = Delete(edit.source, edit.node)
            others[deletion] = others.get(deletion, frozenset()) | authors
        else:
            others[edit] = authors
    return lowered | others  # an import goes above whatever else is inserted at its place


def import_splices(layout: Layout, edits: Mapping[Edit, Authors]) -> Iterator[Splice]:
    by_statement: dict[Import, dict[Edit, Authors]] = {}
    removed = {edit.alias for edit in edits if isinstance(edit, RemoveImport)}
    for edit, authors in edits.items():
        if isinstance(edit, RemoveImport):
            by_statement.setdefault(edit.node, {})[edit] = authors
        elif isinstance(edit, AddImport):
            target = _merge_target(_usable(layout, edits, authors), removed, _parse(edit.code)[0])
            if target is None:
                raise EditError("its edits overlap")
            by_statement.setdefault(target, {})[edit] = authors
    for statement, changes in by_statement.items():
        yield _edit_names(layout, statement, changes)


def _edit_names(layout: Layout, statement: Import, edits: Mapping[Edit, Authors]) -> Splice:
    start, end = layout.lines.span(statement)
    head = _BEFORE_NAMES.match(layout.text, start)
    first, last = head.end() if head else start, end - layout.text.endswith(")", start, end)
    names = CommaList(layout.text, first, last, [layout.lines.span(alias) for alias in statement.names])
    for index in sorted((statement.names.index(e.alias) for e in edits if isinstance(e, RemoveImport)), reverse=True):
        names.remove(index)
    for edit, authors in edits.items():
        if isinstance(edit, AddImport):
            for alias in _parse(edit.code)[0].names:
                names.set(None, ast.unparse(alias), authors)
    depth = layout.depths[statement]
    before, after = (Keep(points_between(*span, depth + 1, Layer.CONTENT)) for span in ((start, first), (last, end)))
    parts = [before, *names.parts(depth + 1, frozenset().union(*edits.values())), after]
    return Splice(points_between(start, end, depth, Layer.CORE), parts)


def _edited(edits: Mapping[Edit, Authors], authors: Authors) -> list[ast.expr | ast.stmt]:
    """The code that these authors edit, where their imports will be read."""
    own = (edit for edit in edits if edits[edit] & authors)
    return [node for edit in own for node in subjects(edit) if not isinstance(node, Import)]


def _check_names(layout: Layout, edits: Mapping[Edit, Authors], authors: Authors, new: Import) -> None:
    """Refuse an import whose variable has another meaning in the file, or in a function that will read it."""
    around = (above for node in _edited(edits, authors) for above in layout.ancestors(node))
    scopes = {layout.source.tree, *(above for above in around if isinstance(above, LOCAL_SCOPES))}
    gone = {edit.node for edit in edits if isinstance(edit, Delete | Replace)}
    removed = {edit.alias for edit in edits if isinstance(edit, RemoveImport)}
    for alias in new.names:
        variable = variable_of(alias)
        for binder, imported in (found for scope in scopes for found in bindings(scope, variable)):
            if binder in gone or imported in removed:
                continue
            if not (isinstance(binder, Import) and imported and _meaning(binder, imported) == _meaning(new, alias)):
                raise EditError(f"it needs to import `{variable}`, and the file has another use for that name")


def _last_star(layout: Layout, edits: Mapping[Edit, Authors], authors: Authors, new: Import) -> Import | None:
    """The `import *` that a new import must follow, since it may bind the same variable to something else."""
    tree, variables = layout.source.tree, {variable_of(alias) for alias in new.names} - UNMISTAKABLE
    stars = star_imports(tree) if variables else []
    nodes = _edited(edits, authors)
    if nodes and not any(isinstance(above, LOCAL_SCOPES) for node in nodes for above in layout.ancestors(node)):
        stars = [star for star in stars if star.lineno < max(node.lineno for node in nodes)]
    if not stars:
        return None
    read = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    is_taken = any(not any(bindings(tree, variable)) for variable in variables & read)
    if is_taken or stars[-1] not in _usable(layout, edits, authors):
        raise EditError(f"it needs `{ast.unparse(new)}`, and an `import *` may give that name another meaning")
    return stars[-1]


def _meaning(statement: Import, alias: ast.alias) -> str:
    return variable_of(alias) if isinstance(statement, ast.Import) and not alias.asname else _key(statement, alias)[0]


def _relatives(imports: list[Import], new: Import) -> list[Import]:
    return [
        statement for statement in imports if _module(statement).partition(".")[0] == _module(new).partition(".")[0]
    ]


def _placed_below(star: Import, layout: Layout, usable: list[Import], new: Import) -> Insert:
    if relatives := _relatives(usable[usable.index(star) + 1 :], new):
        return _placed(layout, relatives, new)
    return Insert(layout.source, star, ast.unparse(new), after=True)


def _placed(layout: Layout, usable: list[Import], new: Import) -> Insert:
    source, code = layout.source, ast.unparse(new)
    root = _module(new).partition(".")[0]
    relatives = _relatives(usable, new)
    body = layout.source.tree.body
    if usable and root != "__future__":
        if relatives:
            earlier = [statement for statement in relatives if _sort_key(statement) <= _sort_key(new)]
            return Insert(source, earlier[-1] if earlier else relatives[0], code, after=bool(earlier))
        opening = body.index(usable[0])
        leading = [statement for index, statement in enumerate(usable) if body[opening + index] is statement]
        if root in sys.stdlib_module_names:
            standard = [each for each in leading if _module(each).partition(".")[0] in sys.stdlib_module_names]
            ordinary = [each for each in leading if _module(each) != "__future__"]
            earlier = [each for each in standard if each in ordinary and _sort_key(each) <= _sort_key(new)]
            if earlier or not ordinary:
                return Insert(source, (earlier or leading)[-1], code, after=True)
            return Insert(source, ordinary[0], code)
        return Insert(source, leading[-1], code, after=True)
    magic_lines = {magic.line for magic in source.magics}
    has_docstring = ast.get_docstring(source.tree, clean=False) is not None
    # An import goes below `!pip install`, and never into a cell that is not Python.
    later = [each for each in body[has_docstring:] if not (isinstance(each, ast.Pass) and each.lineno in magic_lines)]
    if later:
        return Insert(source, later[0], f"{code}\n\n")
    if has_docstring:
        return Insert(source, body[0], f"\n{code}", after=True)
    raise EditError("there is no code to add an import to")


def _usable(layout: Layout, edits: Mapping[Edit, Authors], authors: Authors) -> list[Import]:
    """The top-level imports that run before the code that these authors edit, and that no edit deletes."""
    body = layout.source.tree.body
    nodes = _edited(edits, authors)
    first_use = min((layout.lines.span(node)[0] for node in nodes), default=len(layout.text))
    dropped = {edit.node for edit in edits if isinstance(edit, Delete | Replace)}
    return [each for each in body if isinstance(each, Import) and each not in dropped and layout.end(each) <= first_use]


def _merge_target(usable: list[Import], removed: set[ast.alias], new: Import) -> Import | None:
    """The `from` import of the same module, to which the new names can be added."""
    for statement in usable:
        is_same = isinstance(statement, ast.ImportFrom) and _sort_key(statement) == _sort_key(new)
        has_star = any(alias.name == "*" for alias in [*statement.names, *new.names])
        if is_same and not has_star and not removed.issuperset(statement.names):
            return statement
    return None


def _parse(code: str) -> list[Import]:
    statements = Statements.parse(code).nodes
    imports = [statement for statement in statements if isinstance(statement, Import)]
    if not imports or len(imports) < len(statements):
        raise EditError(f"`{code}` is not an import")
    return imports


def _module(statement: Import) -> str:
    if isinstance(statement, ast.Import):
        return statement.names[0].name
    return "." * statement.level + (statement.module or "")


def _sort_key(statement: Import) -> tuple[bool, str]:
    return isinstance(statement, ast.ImportFrom), _module(statement)


def _key(statement: Import, alias: ast.alias) -> ImportedName:
    """What is imported, and as what: `import torch.nn as nn` and `from torch import nn` are the same."""
    if isinstance(statement, ast.Import):
        return alias.name, alias.asname
    return f"{_module(statement)}.{alias.name}", alias.asname or alias.name


def _names(statement: Import, without: Container[ast.alias] = ()) -> Iterator[ImportedName]:
    for alias in statement.names:
        if alias not in without:
            yield _key(statement, alias)
            if isinstance(statement, ast.Import) and not alias.asname:
                yield alias.name.partition(".")[0], None  # `import torch.nn` binds `torch` too
