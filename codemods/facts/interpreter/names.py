"""Variables, imports and the project's modules."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from ...sources.source import Source
from ..library.registry import named
from ..model.joining import join
from ..model.machine import Machine, Node
from ..model.objects import Class, Function, Namespace, held_by, instance_of, unknown
from ..model.trace import Frame
from ..model.values import ARRAYS, NUMBERS, Derivation, Kind, Value, constant
from ..project.syntax import FUNCTIONS, targets_of, walk_statements
from ..project.text_search import per_source
from . import effort
from .on_demand import OnDemand, split_top_level

_DEFINITION = re.compile(r"^(?:class|def) +([A-Za-z]\w*)", re.M)
_BUILTINS = frozenset(dir(builtins))
_PLACED = ARRAYS | {Kind.MODULE}
_CARRY = Derivation.CARRY  # Python 3.11 is slow to look up a member


def widened(value: Value) -> Value:
    """What is left of the facts about a variable that a loop may have changed."""
    if value.kind is Kind.NONE:
        return unknown(value)
    if value.kind in NUMBERS or (value.kind is Kind.STR and value.device is None):
        return Value(value.kind, Derivation.CARRY, (value,))
    return value.alias(Derivation.CARRY) if value.kind in ARRAYS or value.kind is Kind.TUPLE else value.alias()


def read_variable(m: Machine, name: str) -> Value:
    scope: Frame | None = m.frame
    while scope is not None:
        value = scope.variables.get(name)
        if scope.starred if value is None else type(value.object) is Namespace:
            value = _in_scope(m, scope, name)
        if value is not None:
            if value.derivation is _CARRY and value.kind in ARRAYS and m.is_conditional(value.block):
                return Value(value.kind, Derivation.CARRY, (value,))  # the branch may wait for a later pass
            if m.speculating and scope.enclosing is None and _had_other_meanings(scope, name, value):
                return unknown(value)  # nothing says when this function runs
            changes = name in m.rebound and scope.source.path in m.rebound[name]
            return widened(value) if changes and (m.speculating or m.is_repeated(value.block)) else value.alias()
        scope = scope.enclosing
    name = "range" if name == "xrange" else name  # as it will be once repaired
    return named(f"builtins.{name}") if name in _BUILTINS else unknown()


def _had_other_meanings(scope: Frame, name: str, latest: Value) -> bool:
    bindings = scope.history.get(name, ())
    if len(bindings) < 2 or latest.kind not in _PLACED:
        return False
    held = {part.object for part in held_by(latest, depth=1)}  # a wrapper still stands for its model
    return latest.object is None or any(earlier.object and earlier.object not in held for earlier in bindings)


def _in_scope(m: Machine, scope: Frame, name: str) -> Value | None:
    value = scope.variables.get(name)
    if value is None:
        return _from_starred(m, scope, name) if scope.starred else None
    if isinstance(value.object, Namespace) and value.object.member:
        namespace, value.object = value.object, None  # cleared first, so that an import cycle ends
        value.become(member(m, namespace.path, namespace.member or "") or unknown())
    return value


def _from_starred(m: Machine, scope: Frame, name: str) -> Value | None:
    searched = [scope]
    if (found := _search_starred(m, name, searched)) is not None:
        return found
    # What a library exports is not known, so that is a guess, made last and only where there is one candidate.
    libraries = ([one.constant for one in frame.starred if one.kind is Kind.LIBRARY] for frame in searched)
    nearest: list[str] = next(filter(None, libraries), [])
    return named(f"{nearest[0]}.{name}") if len(nearest) == 1 and name not in _BUILTINS else None


def _search_starred(m: Machine, name: str, searched: list[Frame]) -> Value | None:
    """Look in the project's modules that the last of `searched` imports with `*`, and add them to it."""
    graph = m.workspace.graph
    for path in [
        module.object.path for module in reversed(searched[-1].starred) if isinstance(module.object, Namespace)
    ]:
        inner = load(m, path) if path.suffix == ".py" and graph.may_define(path, name) else None
        if inner is None or inner in searched:
            continue
        searched.append(inner)
        is_here = name in inner.variables or graph.submodule(path, name)
        if (found := member(m, path, name) if is_here else _search_starred(m, name, searched)) is not None:
            return found
    return None


def bind(m: Machine, name: str, value: Value, node: Node) -> None:
    scope = m.frame
    if name in scope.outer_names:
        outer = list(scope.scopes())[1:] or [scope]
        scope = next((frame for frame in outer if name in frame.variables), outer[-1])
    previous = scope.variables.get(name)
    m.record_store(node, value, name, scope=scope, previous=previous)
    if scope is not m.frame and previous is not None and m.is_conditional(previous.block):
        value = join([previous, value])
    value.time = value.time or m.time
    scope.variables[name] = value
    scope.history.setdefault(name, []).append(value)


def _define(m: Machine, name: str, value: Value) -> None:
    value.time = m.tick()
    m.frame.variables[name] = value
    m.frame.history.setdefault(name, []).append(value)


def _module(m: Machine, name: str, level: int = 0) -> Value:
    path = m.workspace.graph.resolve(m.frame.source.path, name, level, m.script.path)
    if path is None:
        return unknown() if level else named(name)
    if m.workspace.graph.scan(path).sets_defaults:
        load(m, path)  # its effect on torch counts, whether or not anything in it is read
    return Value(Kind.NAMESPACE, object=Namespace(path))


def run_import(m: Machine, node: ast.Import) -> None:
    for alias in node.names:
        module = _module(m, alias.name)
        top = alias.name.partition(".")[0]
        _define(m, alias.asname or top, module if alias.asname or top == alias.name else _module(m, top))


def run_import_from(m: Machine, node: ast.ImportFrom) -> None:
    module = _module(m, node.module or "", node.level)
    for alias in node.names:
        if alias.name == "*":
            m.frame.starred.append(module)
            _replace_library_names(m, module)
        elif isinstance(module.object, Namespace):
            _define(m, alias.asname or alias.name, Value(object=Namespace(module.object.path, alias.name)))
        else:
            imported = named(f"{module.constant}.{alias.name}") if module.kind is Kind.LIBRARY else unknown()
            _define(m, alias.asname or alias.name, imported)


def _replace_library_names(m: Machine, module: Value) -> None:
    """`from helpers import *` rebinds a name that a library gave, if the module has a class or function of its own."""
    path = module.object.path if isinstance(module.object, Namespace) else None
    source = m.workspace.try_read(path) if path is not None and path.suffix == ".py" else None
    if source is None or "__all__" in source.text:
        return
    for name in _DEFINITION.findall(source.text):
        if name in m.frame.variables and m.frame.variables[name].kind is Kind.LIBRARY:
            _define(m, name, Value(object=Namespace(source.path, name)))


def member(m: Machine, path: Path, name: str) -> Value | None:
    """A name in one of the project's modules or packages."""
    frame = load(m, path) if path.suffix == ".py" else None
    if frame is not None and name not in frame.variables and (inner := m.workspace.graph.submodule(path, name)):
        return Value(Kind.NAMESPACE, object=Namespace(inner))
    found = _in_scope(m, frame, name) if frame else None
    is_cycle = found is not None and found.kind is Kind.UNKNOWN and found.object is None
    if (frame is None or is_cycle) and (inner := m.workspace.graph.submodule(path, name)):
        return Value(Kind.NAMESPACE, object=Namespace(inner))
    if found is not None and path in m.rebound.get(name, ()) and m.is_repeated(found.block):
        return widened(found)
    return found


def recognise(m: Machine, value: Value) -> None:
    """A run has named the class of an object that the text did not, as with `getattr(models, args.arch)()`."""
    obj = instance_of(value)
    if obj is None or obj.cls is not None or not value.seen[-1].types or len({s.types for s in value.seen}) > 1:
        return
    found = _by_full_name(m, value.seen[-1].types[0])
    if found is not None and isinstance(found.object, Class):
        obj.cls, obj.type = found.object, found.object.library_base.strip("?")


def functions_seen(m: Machine, callee: Value) -> Value | None:
    """The project's functions that a run called here, where the text does not say, as with `getattr(metrics, name)`."""
    if any(seen.types != ("builtins.function",) for seen in callee.seen):
        return None
    found = [_by_full_name(m, name) for name in dict.fromkeys(str(seen.constant) for seen in callee.seen)]
    functions = [one for one in found if one is not None and isinstance(one.object, Function)]
    return join(functions) if len(functions) == len(found) else None


def _by_full_name(m: Machine, full_name: str) -> Value | None:
    module, _, name = full_name.rpartition(".")
    path = m.script.path if module == "__main__" else m.workspace.graph.resolve(m.script.path, module)
    return member(m, path, name) if path else None


def load(m: Machine, path: Path) -> Frame | None:
    if path not in m.modules and not m.skimming and (source := m.workspace.try_read(path)) is not None:
        run_module(m, source, name=path.stem)
    return m.modules.get(path)


def run_module(m: Machine, source: Source, *, name: str) -> None:
    frame = m.modules[source.path] = Frame(source, source.tree)
    frame.variables["__name__"] = constant(name)
    frame.variables["__file__"] = Value(Kind.STR)
    members, variables = _reassigned_in(source)
    m.reassigned |= members
    for variable in variables:
        m.rebound.setdefault(variable, set()).add(source.path)
    if effort.is_read_elsewhere(m, source):
        at_once, setters = split_top_level(source)
        known, frame.variables = frame.variables, OnDemand(setters, lambda waiting: _run_apart(m, frame, waiting))
        frame.variables.update(known)
        _run_apart(m, frame, at_once)
    else:
        # A cell that raises does not end its notebook.
        with at_import_time(m, frame):
            for _, suite in groupby(source.tree.body, key=lambda statement: source.cell_of(statement.lineno)):
                m.execute(list(suite))


@contextmanager
def at_import_time(m: Machine, frame: Frame) -> Iterator[None]:
    outer = m.frame, m.block, m.grad_enabled, m.speculating
    m.frame, m.block, m.grad_enabled, m.speculating = frame, None, True, False
    try:
        yield
    finally:
        m.frame, m.block, m.grad_enabled, m.speculating = outer


def _run_apart(m: Machine, module: Frame, statements: list[ast.stmt]) -> None:
    """Each in a frame of its own, since a branch replaces its frame's variables with a plain copy."""
    for statement in statements:
        part = Frame(module.source, module.node, module)
        part.history = module.history
        with at_import_time(m, part):
            m.execute([statement])
        module.variables.update(part.variables)
        module.starred += part.starred
        part.variables, part.history, part.starred = {}, {}, []


@per_source
def _reassigned_in(source: Source) -> tuple[set[object], set[str]]:
    """The attribute names and keys, and the outer variables, that a file changes after they are first set."""
    members: set[object] = set()
    variables: set[str] = set()
    scopes: list[ast.AST] = [source.tree]
    for scope in scopes:
        initialises = getattr(scope, "name", "") == "__init__"
        for statement in walk_statements(getattr(scope, "body")):  # noqa: B009 (its type has no `body`)
            if type(statement) is ast.Assign and type(statement.targets[0]) is ast.Name and len(statement.targets) == 1:
                continue
            if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
                scopes.append(statement)
            elif isinstance(statement, (ast.Global, ast.Nonlocal)):
                variables.update(statement.names)
            for target in targets_of(statement):
                if isinstance(target, ast.Attribute) and not initialises:
                    members.add(target.attr)
                elif isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Constant):
                    members.add(target.slice.value)
    return members, variables
