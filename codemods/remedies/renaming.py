"""Write another library name in a file's own spelling, and drop the import of the old one."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Collection, Mapping
from copy import copy

from ..facts.program import Program
from ..facts.project.syntax import parent_of
from ..facts.project.text_search import has_word, nodes_at, offsets_of
from ..facts.queries.library_names import Imported, imports_of, name_index
from ..rewrite.edits import AddImport, Edit, RemoveImport, Replace
from ..sources.source import Source

_SUBMODULES = ("collections.abc", "scipy.special", "scipy.signal.windows", "sklearn.model_selection", "skimage.metrics")


def spelled(source: Source, at: ast.expr, name: str) -> tuple[str, list[Edit]] | None:
    """How to write a full name at a place, with any import that this takes. None if the file hides the name."""
    index, top = name_index(source), name.partition(".")[0]
    imports = list(imports_of(source))
    root = next((node.id for node in ast.walk(at) if isinstance(node, ast.Name)), None)
    options = [
        one.variable + name[len(one.name) :]
        for one in imports
        if f"{name}.".startswith(f"{one.name}.")
        if one.variable == root or (one.variable not in index.defined and _runs_before(one, at))
    ]
    # `import collections` does not load `collections.abc`.
    unloaded = [one for one in _SUBMODULES if name.startswith(f"{one}.") and one not in source.text]
    if options:
        best = min(options, key=lambda option: option.count("."))
        return best, [AddImport(source, f"import {one}") for one in unloaded if best.startswith(one)]
    home, _, last = name.rpartition(".")
    is_beside = any(one.variable == root and one.name.rpartition(".")[0] == home for one in imports)
    is_free = last not in {*index.names, *index.defined, *dir(builtins), *(one.variable for one in imports)}
    if home and is_beside and is_free and isinstance(at, ast.Name):
        return last, [AddImport(source, f"from {home} import {last}")]
    if top in index.defined or any(one.variable == top and one.name != top for one in imports):
        return None
    return name, [] if hasattr(builtins, top) else [AddImport(source, f"import {next(iter(unloaded), top)}")]


def _runs_before(imported: Imported, node: ast.expr) -> bool:
    return isinstance(parent_of(imported.source, imported.node), ast.Module) and imported.node.lineno < node.lineno


def is_needed(program: Program, imported: Imported, *, without: Collection[ast.AST] = ()) -> bool:
    """Whether this file, or one that imports it, still reads an imported name once the nodes in `without` are gone."""
    source, variable = imported.source, imported.variable
    if any(node not in without for node in name_index(source).names.get(variable, ())):
        return True
    if source.path.name == "__init__.py" or _is_named_in_a_string(source, variable):
        return True
    users = (other for other in program.workspace.importers(source.path) if _may_read(other, variable))
    return any(all(one.name != imported.name for one in imports_of(other)) for other in users)


def drop_import(imported: Imported) -> Edit:
    return RemoveImport(imported.source, imported.node, imported.alias)


def import_from_elsewhere(source: Source, node: ast.Import | ast.ImportFrom, homes: Mapping[ast.alias, str]) -> Edit:
    """Import some of a statement's names under these full names instead. Each keeps its variable."""
    kept = copy(node)
    kept.names = [alias for alias in node.names if alias not in homes]
    by_module: dict[str, list[str]] = {}
    for alias, home in homes.items():
        module, _, name = home.rpartition(".")
        variable = alias.asname or alias.name
        by_module.setdefault(module, []).append(name if name == variable else f"{name} as {variable}")
    lines = [f"{f'from {module} ' if module else ''}import {', '.join(names)}" for module, names in by_module.items()]
    return Replace(source, node, "\n".join([ast.unparse(kept), *lines] if kept.names else lines))


def string_literal(source: Source, text: str) -> str:
    """In the quotes that the file uses most."""
    doubles = source.text.replace('"""', "").count('"')
    return f"'{text}'" if source.text.replace("'''", "").count("'") > doubles else f'"{text}"'


def _is_named_in_a_string(source: Source, name: str) -> bool:
    nodes = nodes_at(source, offsets_of(source, name))
    return any(isinstance(node, ast.Constant) and node.value == name for node in nodes)


def _may_read(source: Source, name: str) -> bool:
    return has_word(source, name) or (name in source.text and name in name_index(source).names)
