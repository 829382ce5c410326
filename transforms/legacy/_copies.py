"""Drop the assignments that only give a tensor a second name, once its `Variable` is gone."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from typing import NamedTuple

from codemods.remedies.aliases import reads_to_rename
from codemods.rules import HOLE, Delete, Edit, Program, Replace, Source


class Tidied(NamedTuple):
    edits: list[Edit]
    wrappers: set[ast.AST]  # those that need no edit of their own


def without_copies(program: Program, source: Source, statement: ast.stmt, templates: Mapping[ast.Call, str]) -> Tidied:
    """For `x = Variable(x)` and `y = Variable(x)`, alone or in a tuple. `templates` says what each wrapper becomes."""
    nothing = Tidied([], set())
    if not isinstance(statement, ast.Assign) or len(statement.targets) != 1:
        return nothing
    left, right = statement.targets[0], statement.value
    is_tuple = isinstance(left, ast.Tuple) and isinstance(right, ast.Tuple)
    targets, values = (getattr(side, "elts", []) if is_tuple else [side] for side in (left, right))
    if len(targets) != len(values) or any(isinstance(node, ast.Starred) for node in (*targets, *values)):
        return nothing
    edits: list[Edit] = []
    staying = []
    for target, value in zip(targets, values, strict=True):
        bare = value.args[0] if isinstance(value, ast.Call) and templates.get(value) == HOLE else value
        if ast.unparse(target) == ast.unparse(bare):
            continue
        reads = reads_to_rename(program, source, statement, target, bare, templates) if bare is not value else None
        if reads is None:
            staying.append((target, value, bare))
        else:
            edits += [Replace(source, read, source.segment(bare)) for read in reads]
    wrappers = {node for node in ast.walk(right) if node in templates}
    if not staying:
        return Tidied([*edits, Delete(source, statement)], set(wrappers))
    if len(staying) == len(targets):
        return nothing
    edits.append(Replace(source, left, ", ".join(source.segment(target) for target, _, _ in staying)))
    if len(staying) == 1:
        return Tidied([*edits, Replace(source, right, staying[0][1])], {*wrappers} - {*ast.walk(staying[0][1])})
    if any(node in templates for _, _, bare in staying for node in ast.walk(bare)):
        return nothing
    return Tidied(
        [*edits, Replace(source, right, ", ".join(source.segment(bare) for *_, bare in staying))], {*wrappers}
    )
