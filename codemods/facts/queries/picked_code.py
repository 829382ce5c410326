"""What a setting chooses, such as the code in `getattr(models, args.arch)`. A run shows only one of the choices."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..model.slices import parts_of
from ..model.trace import Call
from ..model.values import Kind, Value, walk
from ..program import Program, shared
from ..project.syntax import parent_of
from ..tables import ops
from .contexts import varies_by_option

_TAKE_A_NAME = {"builtins.getattr": 1, "builtins.eval": 0, "importlib.import_module": 0, "builtins.__import__": 0}
_TABLES_OF_NAMES = ("builtins.globals", "builtins.locals", "builtins.vars")


def _names_asked(program: Program) -> Iterator[tuple[Call, Value]]:
    for call in program.calls(*_TAKE_A_NAME):
        yield from ((call, name) for name in call.args[_TAKE_A_NAME[call.name] :][:1])
    for call in program.calls("operator.getitem"):
        table, name = call.args
        is_listing = any(origin.call and origin.call.name in _TABLES_OF_NAMES for origin in table.origins())
        if is_listing or getattr(table.expression, "attr", "") == "__dict__":
            yield call, name


def _called(program: Program, value: Value) -> list[Value]:
    """What calling it, or one of its methods, gives."""
    above = parent_of(value.source, value.node) if value.is_written else None
    is_callee = isinstance(above, ast.Call) and above.func is value.node
    if above is None or not isinstance(above, ast.expr) or not (is_callee or isinstance(above, ast.Attribute)):
        return []
    return [result for result in program.values_at(above) if result.frame is value.frame]


@shared
def picked_values(program: Program) -> dict[Value, Call]:
    """What such a name stands for and all that comes of it, each with the call that picks it."""

    def onward(value: Value) -> Iterator[Value]:
        if value.kind in (Kind.DEVICE, Kind.OPTIMIZER, Kind.SCHEDULER):
            return
        yield from (*value.children, *_called(program, value))
        yield from (part for use in value.uses if use.op not in ops.METADATA for part in parts_of(use.result))

    picks = [call for call, name in _names_asked(program) if not name.is_constant and varies_by_option(program, name)]
    return {value: pick for pick in picks for value in walk([pick.result], onward)}


def goes_to_picked_code(program: Program, value: Value) -> bool:
    """Whether it is given to a function that a setting names. A run follows one of them."""
    above = parent_of(value.source, value.node) if value.is_written else None
    call = parent_of(value.source, above) if isinstance(above, ast.keyword) else above
    return isinstance(call, ast.Call) and not picked_values(program).keys().isdisjoint(program.values_at(call.func))


def method_by_name(program: Program) -> Call | None:
    """`getattr(model, args.precision)()`, which may cast it."""
    picks = dict.fromkeys(picked_values(program).values())
    return next((pick for pick in picks if pick.op == "getattr" and pick.args[0].kind is Kind.MODULE), None)
