"""`def`, `lambda` and `class`."""

from __future__ import annotations

import ast

from ..model.machine import Machine
from ..model.objects import Class, Function
from ..model.trace import Frame
from ..model.values import Kind, Value
from ..project.syntax import FUNCTIONS, walk_statements
from . import effort, names
from .on_demand import OnDemand, Setters, split_class

_NEUTRAL_BASES = ("builtins.object", "abc.", "typing.Generic", "typing.Protocol")


def _decorator_name(m: Machine, node: ast.expr) -> str:
    if isinstance(node, ast.Attribute) and node.attr in ("setter", "deleter"):
        return node.attr
    value = m.evaluate(node.func if isinstance(node, ast.Call) else node)
    return str(value.constant) if value.kind is Kind.LIBRARY else ""


def make_function(m: Machine, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> Value:
    parameters = node.args
    positional = [*parameters.posonlyargs, *parameters.args]
    defaults = [
        *zip(reversed(positional), reversed(parameters.defaults), strict=False),
        *zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True),
    ]
    in_class = isinstance(m.frame.node, ast.ClassDef) and m.frame.enclosing is not None
    function = Function(
        node,
        m.frame.enclosing if in_class and m.frame.enclosing else m.frame,
        {parameter.arg: d if isinstance(d, ast.Constant) else m.evaluate(d) for parameter, d in defaults if d},
        tuple(_decorator_name(m, decorator) for decorator in getattr(node, "decorator_list", ())),
    )
    m.functions.append(function)
    return Value(Kind.FUNCTION, object=function)


def define_function(m: Machine, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    value = make_function(m, node)
    function = m.functions[-1]
    decorators = function.decorators
    if "setter" in decorators:
        m.frame.variables[f"{node.name}.setter"] = value  # beside the getter, under a name that no code can write
    elif "deleter" not in decorators:
        own = [decorator for decorator, name in zip(node.decorator_list, decorators, strict=True) if not name]
        for decorator in reversed(own):
            wrapped = _decorated(m, value, decorator)
            function.has_unseen_wrapper |= wrapped is value
            value = wrapped
        names.bind(m, node.name, value, node)


def _decorated(m: Machine, function: Value, decorator: ast.expr) -> Value:
    """The project's decorators are applied where they wrap a function, and not where they only register it."""
    maker = m.values_at[decorator.func if isinstance(decorator, ast.Call) else decorator][-1].object
    if not isinstance(maker, Function) or isinstance(maker.node, ast.Lambda):
        return function
    if not any(isinstance(statement, FUNCTIONS) for statement in walk_statements(maker.node.body)):
        return function
    wrapped = m.invoke(m.evaluate(decorator), [function], {}, decorator)
    return wrapped if isinstance(wrapped.object, Function) else function


def define_class(m: Machine, node: ast.ClassDef) -> None:
    bases = [m.evaluate(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases]
    decorators = [_decorator_name(m, decorator) for decorator in node.decorator_list]
    cls = Class(node, Frame(m.frame.source, node, m.frame))
    cls.order = [cls]
    for base in bases:
        if isinstance(base.object, Class):
            cls.order = [known for known in cls.order if known not in base.object.order] + base.object.order
            cls.library_base = cls.library_base or base.object.library_base
            if base.object.fields is not None:
                cls.fields = list(base.object.fields)
        elif base.kind is not Kind.LIBRARY:
            cls.library_base = cls.library_base or "?"
        elif not base.constant.startswith(_NEUTRAL_BASES):
            cls.library_base = cls.library_base or base.constant
    if "dataclasses.dataclass" in decorators or cls.library_base == "typing.NamedTuple":
        annotated = (statement.target for statement in node.body if isinstance(statement, ast.AnnAssign))
        own = [target.id for target in annotated if isinstance(target, ast.Name)]
        cls.fields = list(dict.fromkeys([*(cls.fields or ()), *own]))

    at_once, methods = node.body, Setters()
    if isinstance(m.frame.node, ast.Module) and effort.is_read_elsewhere(m, m.frame.source):
        at_once, methods = split_class(m.frame.source, node)
    if methods:
        cls.frame.variables = OnDemand(methods, lambda waiting: _run_later(m, cls, waiting))
    _run_in_class(m, cls, at_once)
    names.bind(m, node.name, Value(Kind.CLASS, object=cls), node)


def _run_in_class(m: Machine, cls: Class, statements: list[ast.stmt]) -> None:
    outer, m.frame, first_method = m.frame, cls.frame, len(m.functions)
    try:
        m.execute(statements)
    finally:
        m.frame = outer
    for function in m.functions[first_method:]:
        if function.node in statements:
            function.owner = cls


def _run_later(m: Machine, cls: Class, statements: list[ast.stmt]) -> None:
    with names.at_import_time(m, cls.frame):
        _run_in_class(m, cls, statements)
