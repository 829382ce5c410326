"""Write things the way this file does: its name for torch, and for what else is in reach."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator

from ..facts.library.devices import names_a_device
from ..facts.model.objects import Class, Container, Instance, Namespace, Object, options_of
from ..facts.model.trace import Frame
from ..facts.model.values import CPU, GPU, Kind, Value
from ..facts.program import Program
from ..facts.project.syntax import statement_of
from ..facts.queries.library_names import name_index
from ..rewrite.bindings import UNMISTAKABLE, bindings, star_imports
from ..rewrite.edits import AddImport, Edit
from ..sources.source import Source


def library_spelling(frame: Frame, time: int, name: str) -> str | None:
    """How code in `frame` can write a library name such as `torch.nn.ModuleList`; None without a new import."""
    options = [
        variable + name[len(value.constant) :]
        for variable, value in frame.visible(time).items()
        if value.kind is Kind.LIBRARY and f"{name}.".startswith(f"{value.constant}.") and _lasts(frame, variable, value)
    ]
    return min(options, key=lambda option: option.count("."), default=None)


def _lasts(frame: Frame, variable: str, value: Value) -> bool:
    """Whether an import means the same whenever code in `frame` runs."""
    scope = next(scope for scope in frame.scopes() if variable in scope.history)
    later = (other for other in scope.history[variable] if other.time > value.time)
    if scope is not frame and any(
        other.kind is not Kind.LIBRARY or other.constant != value.constant for other in later
    ):
        return False
    # `from copy import copy`, in a module that is imported with `*` further down.
    if not scope.starred or variable != value.constant or variable in UNMISTAKABLE:
        return True
    tree = scope.source.tree
    return all(
        any(star.lineno < getattr(node, "lineno", 0) for node, _ in bindings(tree, variable))
        for star in star_imports(tree)
    )


def spelled_or_imported(program: Program, frame: Frame, time: int, name: str) -> tuple[str, list[Edit]] | None:
    """How to write a module's member, such as `copy.deepcopy`, with any import that this takes.

    None if the file has other uses for the names of both.
    """
    if spelled := library_spelling(frame, time, name):
        return spelled, []
    source, (module, _, member) = frame.source, name.rpartition(".")
    options = [(module, name, f"import {module}"), (member, member, f"from {module} import {member}")]
    has_star = bool(star_imports(source.tree))
    if has_star or any(star_imports(other.tree) for other in program.workspace.importers(source.path)):
        options.reverse()  # names travel between these files, and the member's is less likely to mean two things
    scopes = [scope.node for scope in frame.scopes()]
    for variable, code, line in options:
        if any(any(bindings(scope, variable)) for scope in scopes):
            continue
        reads = name_index(source).names.get(variable, []) if has_star else []
        if not reads:
            return code, [AddImport(source, line)]
        meanings = {
            value.constant if value.kind is Kind.LIBRARY else None for n in reads for value in program.values_at(n)
        }
        if meanings == {module if variable == module else name}:
            return code, []  # an `import *` gives it
    return None


def reachable(frame: Frame, time: int, modules: Callable[[Namespace], Frame | None]) -> Iterator[tuple[str, Value]]:
    """The expressions that code in `frame` could write at `time`, simplest first, with what they stand for."""
    level = [(name, _as_with_gpu(frame, name, value)) for name, value in frame.visible(time).items()]
    for _ in range(3):
        yield from level
        level = [found for code, value in level for found in _members(code, value, time, modules)]


def _as_with_gpu(frame: Frame, name: str, latest: Value) -> Value:
    """Of a device that is chosen by `if` and `else`, the arm for the GPU."""
    if latest.device != CPU or not names_a_device(latest) or latest.block is None or latest.block.certain:
        return latest
    history = next((scope.history[name] for scope in frame.scopes() if name in scope.history), [])
    return next((value for value in history if value.device == GPU and value.time < latest.time), latest)


def _members(
    code: str, value: Value, time: int, modules: Callable[[Namespace], Frame | None]
) -> Iterator[tuple[str, Value]]:
    obj = value.object
    members: dict[str, Value] = {}
    if isinstance(obj, Instance):
        members = {
            name: part
            for cls in reversed(obj.cls.order if obj.cls else [])
            for name, part in cls.frame.variables.items()
        }
        members |= {str(name): part for name, part in obj.presumed.items() if isinstance(name, str)} | obj.attributes
    elif isinstance(obj, Class):
        members = obj.frame.variables
    elif isinstance(obj, Namespace) and obj.member is None and (module := modules(obj)):
        members = module.variables
    elif isinstance(obj, Container) and value.kind is Kind.DICT:
        yield from ((f'{code}["{key}"]', part) for key, part in obj.keys.items() if str(key).isidentifier())
    yield from ((f"{code}.{name}", part) for name, part in members.items() if name.isidentifier() and part.time <= time)


def unindented(source: Source, node: ast.expr | ast.stmt) -> str:
    """A node's text, for use in a new statement: its later lines lose the indentation of the old one."""
    statement = statement_of(source, node)
    return re.sub(rf"\n[ \t]{{0,{statement.col_offset}}}(?=[ \t]*\S)", "\n", source.segment(node))


def name_for(obj: Object | None, frame: Frame, time: int) -> str | None:
    """An expression that gives `obj` in `frame` at `time`: `model` or `self.model`, by a local name if it can."""
    visible = frame.visible(time)
    local = {name: value for name, value in visible.items() if name in frame.history}
    return None if obj is None else _search(obj, local) or _search(obj, visible)


def _may_be(value: Value, obj: Object) -> bool:
    return any(option.object is obj for option in (value, *options_of(value)))


def _search(obj: Object, names: dict[str, Value]) -> str | None:
    level = list(names.items())
    for _ in range(3):
        if found := next((code for code, value in level if _may_be(value, obj)), None):
            return found
        owners = [
            (code, value.object) for code, value in level if isinstance(value.object, Instance) and value.object.cls
        ]
        level = [
            (f"{code}.{name}", part)
            for code, owner in owners
            for name, part in owner.attributes.items()
            if name.isidentifier()
        ]
    return None
