"""Statements and control flow. Both arms of a branch are followed, and a loop's body once."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from ..library.autograd import grad_mode_of
from ..library.scalars import asks_for_tensor, truth
from ..model.joining import join, join_variables
from ..model.machine import Machine
from ..model.objects import Container, defines, unknown
from ..model.slices import same_binding
from ..model.trace import Call
from ..model.values import NUMBERS, Derivation, Kind, Value, constant
from ..project.syntax import names_bound, walk_statements
from . import definitions, effort, iteration, names, operators

Variables = dict[str, Value]
_JUMPS = (ast.Return, ast.Continue, ast.Break)


def execute(m: Machine, suite: Sequence[ast.stmt]) -> bool:
    frame = m.frame
    guards = []
    try:
        for statement in suite:
            frame.statement, jumps = statement, frame.jumps
            handler = _HANDLERS.get(type(statement))
            if handler is not None and handler(m, statement) is False:
                return False
            if frame.jumps > jumps and isinstance(statement, (ast.If, ast.Try, ast.With)):
                # After `if done: continue`, the rest of the suite is conditional too.
                test = m.values_at.get(statement.test, [None])[-1] if isinstance(statement, ast.If) else None
                taken = isinstance(statement, ast.If) and not any(isinstance(s, _JUMPS) for s in statement.body)
                guards.append(m.inside("branch", statement, test, taken=taken, certain=False))
        return True
    finally:
        while guards:
            guards.pop().__exit__(None, None, None)


def _either(m: Machine, *paths: Callable[[], bool]) -> bool:
    """Follow each path from the same start, and merge those that come out."""
    start, ends = m.frame.variables, []
    for path in paths:
        m.frame.variables = dict(start)
        if path():
            ends.append(m.frame.variables)
    m.frame.variables = join_variables(ends, m.time) if ends else start
    return bool(ends)


def _tests_a_type(value: Value) -> bool:
    return value.call is not None and value.call.op in ("isinstance", "is_tensor")


def _no_tensor_if(m: Machine, node: ast.expr, test: Value, outcome: bool) -> str | None:
    """The variable that is taken for a tensor, and is none where a test of its type has this outcome."""
    match node, test.call:
        case ast.UnaryOp(ast.Not(), inner), _ if test.parents:
            return _no_tensor_if(m, inner, test.parents[0], not outcome)
        case ast.Call(_, [ast.Name(name), *_]), Call() as call if not outcome and asks_for_tensor(call):
            value = m.frame.variables.get(name)
            return name if value and (value.kind is Kind.TENSOR or value.device) else None
    return None


def _without_tensor(value: Value) -> Value:
    rest = value.alias()
    rest.kind, rest.device, rest.graph, rest.time = Kind.UNKNOWN, None, None, value.time
    return rest


def _if(m: Machine, node: ast.If) -> bool:
    test = m.evaluate(node.test)
    known = truth(test)
    if known is not None and any(_tests_a_type(one) for one in same_binding.upstream(test)):
        m.specialised.add(m.frame.node)

    def arm(taken: bool) -> bool:
        suite, other = (node.body, node.orelse) if taken else (node.orelse, node.body)
        name = _no_tensor_if(m, node.test, test, taken) if known is None else None
        with m.inside("branch", node, test, taken=taken, certain=known is not None):
            if name is None:
                return m.execute(suite)
            before = m.frame.variables[name]
            narrowed = m.frame.variables[name] = _without_tensor(before)
            goes_on = m.execute(suite)
            is_only_way_on = bool(other) and isinstance(other[-1], _JUMPS)
            if m.frame.variables.get(name) is narrowed and not is_only_way_on:
                m.frame.variables[name] = before
            return goes_on

    return arm(known) if known is not None else _either(m, lambda: arm(True), lambda: arm(False))


def _match(m: Machine, node: ast.Match) -> bool:
    subject = m.evaluate(node.subject)

    def arm(case: ast.match_case) -> Callable[[], bool]:
        def run() -> bool:
            for pattern in ast.walk(case.pattern):
                if name := getattr(pattern, "name", None):
                    names.bind(m, name, Value(parents=(subject,)), node)
            with m.inside("branch", node, subject, certain=False):
                return m.execute(case.body)

        return run

    return _either(m, lambda: True, *map(arm, node.cases))


def _pass_over(m: Machine, body: list[ast.stmt]) -> list[Variables]:
    """One pass over a loop's body. Returns the variables at each `break`."""
    frame = m.frame
    outer = frame.continues, frame.breaks
    frame.continues, frame.breaks = [], []
    ends = [frame.variables] if m.execute(body) else []
    if ends or frame.continues:
        frame.variables = join_variables([*ends, *frame.continues], m.time)
    breaks = frame.breaks
    frame.continues, frame.breaks = outer
    return breaks


def _widen(m: Machine, changing: set[str], *, constants_only: bool = False) -> None:
    variables = m.frame.variables
    for name in changing & variables.keys():
        old = variables[name]
        if not constants_only or old.is_constant:
            variables[name] = names.widened(old)
            variables[name].time, variables[name].block = old.time, m.block


def _allow_fractions(m: Machine, loop: ast.For | ast.AsyncFor | ast.While) -> None:
    """`weight = 1` is no integer in the later passes of a loop with `weight *= decay`."""
    for statement in loop.body:
        match statement:
            case ast.AugAssign(_, ast.Mult(), ast.Constant(int())):
                pass
            case ast.AugAssign(ast.Name(name), ast.Mult() | ast.Div()):
                if (carried := m.frame.variables.get(name)) and carried.kind is Kind.INT:
                    carried.kind = Kind.UNKNOWN


def _settle(m: Machine, stand_ins: Variables) -> None:
    """A variable that was None before a loop that sets it to numbers is one of those, or still None."""
    for name, stand_in in stand_ins.items():
        value = m.frame.variables.get(name, stand_in)
        paths = value.upstream(lambda one: one.derivation is Derivation.JOIN)
        others = [one for one in paths if one.derivation is not Derivation.JOIN and one is not stand_in]
        if value.derivation is Derivation.JOIN and others and all(one.kind in NUMBERS for one in others):
            settled = m.frame.variables[name] = join([constant(None), *others])
            settled.time = value.time


def _comes_from(new: Value, old: Value) -> bool:
    return old in new.upstream(lambda one: one.time > old.time or not one.time)


def _forget_growing_sizes(m: Machine, entering: Variables) -> None:
    """One pass was read. A size that it changes, as `x = cat([x, more])` does, is not known after them all."""
    for name, old in entering.items():
        new = m.frame.variables.get(name, old)
        if not old.shape or not new.shape or old.shape == new.shape:
            continue
        if _comes_from(new, old):
            grown = m.frame.variables[name] = new.alias()
            sizes = zip(old.shape, new.shape, strict=False)
            grown.shape = tuple(a if a == b else None for a, b in sizes) if old.rank == new.rank else None
            grown.time, grown.block = new.time, new.block


def _loop(m: Machine, node: ast.For | ast.AsyncFor | ast.While) -> None:
    subject = None if isinstance(node, ast.While) else m.evaluate(node.iter)
    items = iteration.unrollable(m, subject) if subject else None
    changing = names_bound(node.body)
    breaks: list[Variables] = []
    with m.inside("loop", node, subject, unrolled=items is not None) as block:
        if items is None:
            unset = [name for name in changing if m.frame.variables.get(name, Value()).kind is Kind.NONE]
            _widen(m, changing)
            _allow_fractions(m, node)
            entering = {name: m.frame.variables[name] for name in changing & m.frame.variables.keys()}
            stand_ins = {name: m.frame.variables[name] for name in unset}
        if isinstance(node, ast.While):
            block.subject = m.evaluate(node.test)
            breaks = _pass_over(m, node.body)
        elif subject is not None:
            for item in [m.element(subject, node.iter)] if items is None else items:
                m.frame.statement = node
                m.assign(node.target, item)
                breaks += _pass_over(m, node.body)
    if breaks:
        m.frame.variables = join_variables([m.frame.variables, *breaks], m.time)
    if items is None:
        _settle(m, stand_ins)
        _forget_growing_sizes(m, entering)
        _widen(m, changing, constants_only=True)
    if node.orelse:
        with m.inside("branch", node, certain=not breaks):
            _either(m, lambda: m.execute(node.orelse), lambda: bool(breaks))


def _jump(m: Machine, node: ast.Break | ast.Continue) -> bool:
    (m.frame.breaks if isinstance(node, ast.Break) else m.frame.continues).append(m.frame.variables)
    m.frame.variables = dict(m.frame.variables)
    m.frame.jumps += 1
    return False


def _return(m: Machine, node: ast.Return) -> bool:
    m.frame.returns.append(m.evaluate(node.value) if node.value else constant(None))
    m.frame.jumps += 1
    return False


def _raise(m: Machine, node: ast.Raise) -> bool:
    if node.exc:
        m.evaluate(node.exc)
    return False


def _with(m: Machine, node: ast.With | ast.AsyncWith) -> bool:
    grad_enabled, device = m.grad_enabled, m.default_device
    with ExitStack() as blocks:
        for item in node.items:
            manager = m.evaluate(item.context_expr)
            blocks.enter_context(m.inside("with", node, manager))
            m.grad_enabled = grad_mode_of(manager, m.grad_enabled)
            if manager.kind is Kind.DEVICE:
                m.default_device = manager.device
            is_own = defines(manager, "__enter__")
            entered = m.call_method(manager, "__enter__", [], node) if is_own else manager
            if is_own:
                blocks.callback(m.call_method, manager, "__exit__", [constant(None)] * 3, node)
            if item.optional_vars:
                m.assign(item.optional_vars, entered)
        ends = m.execute(node.body)
        m.frame.statement = node
    m.grad_enabled, m.default_device = grad_enabled, device
    return ends


def _try(m: Machine, node: ast.Try) -> bool:
    def body() -> bool:
        with m.inside("try", node):
            ends = m.execute(node.body)
        return ends and m.execute(node.orelse)

    def handler(clause: ast.ExceptHandler) -> Callable[[], bool]:
        def run() -> bool:
            if clause.name:
                names.bind(m, clause.name, Value(), node)
            with m.inside("branch", node, certain=False):
                return m.execute(clause.body)

        return run

    # What a failed import falls back to would only blur the name that it binds.
    only_imports = all(isinstance(s, (ast.Import, ast.ImportFrom)) for s in walk_statements(node.body))
    ends = body() if only_imports else _either(m, body, *map(handler, node.handlers))
    return m.execute(node.finalbody) and ends


def _assign(m: Machine, node: ast.Assign) -> None:
    value = unknown() if effort.is_long_table(m, node) else m.evaluate(node.value)
    for target in node.targets:
        m.assign(target, value)


def _annotated(m: Machine, node: ast.AnnAssign) -> None:
    if node.value is not None:
        m.assign(node.target, m.evaluate(node.value))


def _augmented(m: Machine, node: ast.AugAssign) -> None:
    before = m.evaluate(node.target)
    m.assign(node.target, operators.binary(m, node.op, before, m.evaluate(node.value), node, in_place=True))


def _delete(m: Machine, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Name):
            names.bind(m, target.id, Value(), target)
        elif isinstance(target, (ast.Attribute, ast.Subscript)):
            owner = m.evaluate(target.value)
            m.record_store(target, Value(), getattr(target, "attr", None), owner=owner)
            if isinstance(owner.object, Container):
                key = m.evaluate(target.slice) if isinstance(target, ast.Subscript) else Value()
                if owner.object.keys.pop(key.constant, None) is None or m.is_conditional(owner.object.born):
                    owner.object.exact = False


def _expression(m: Machine, node: ast.Expr) -> bool:
    if isinstance(node.value, ast.Constant):
        return True
    call = m.evaluate(node.value).call
    return call is None or call.name not in ("sys.exit", "builtins.exit", "builtins.quit")


def _assert(m: Machine, node: ast.Assert) -> None:
    m.evaluate(node.test)


def _outer(m: Machine, node: ast.Global | ast.Nonlocal) -> None:
    m.frame.outer_names.update(node.names)


_HANDLERS: dict[type, Callable[[Machine, Any], bool | None]] = {
    ast.Assign: _assign,
    ast.AnnAssign: _annotated,
    ast.AugAssign: _augmented,
    ast.Expr: _expression,
    ast.If: _if,
    ast.Match: _match,
    ast.For: _loop,
    ast.AsyncFor: _loop,
    ast.While: _loop,
    ast.Break: _jump,
    ast.Continue: _jump,
    ast.Return: _return,
    ast.Raise: _raise,
    ast.With: _with,
    ast.AsyncWith: _with,
    ast.Try: _try,
    getattr(ast, "TryStar", ast.Try): _try,
    ast.Delete: _delete,
    ast.Assert: _assert,
    ast.Global: _outer,
    ast.Nonlocal: _outer,
    ast.Import: names.run_import,
    ast.ImportFrom: names.run_import_from,
    ast.FunctionDef: definitions.define_function,
    ast.AsyncFunctionDef: definitions.define_function,
    ast.ClassDef: definitions.define_class,
}
