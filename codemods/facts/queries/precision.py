"""Weights that some of a program's options make float64."""

from __future__ import annotations

from collections.abc import Iterable

from ..library.dtypes import dtype_named
from ..model.objects import Instance, instance_of
from ..model.trace import Call
from ..model.values import Kind, Value
from ..program import Program, shared


def _may_ask_for_double(call: Call) -> bool:
    named = (origin for given in (*call.args, *call.keywords.values()) for origin in given.origins())
    return call.op == "double" or any(
        one.kind is Kind.LIBRARY and (dtype_named(one) == "float64" or str(one.constant).endswith("DoubleTensor"))
        for one in named
    )


@shared
def _doubled(program: Program) -> dict[Instance, Call]:
    casts = program.calls("Module.double", "Module.to", "Module.type")
    layers = [call for call in program.all_calls if "dtype" in call.keywords and call.result.kind is Kind.MODULE]
    return {
        module: call
        for call in filter(_may_ask_for_double, (*casts, *layers))
        for module in (instance_of(call.result) or Instance()).submodules()
    }


def double_precision_switch(program: Program, values: Iterable[Value]) -> Call | None:
    """A call that, on some path, makes float64 the weights that are among these values or behind them."""
    defaults = program.calls("torch.set_default_dtype", "torch.set_default_tensor_type")
    for default in defaults:
        if _may_ask_for_double(default) or not all(
            one.is_constant for given in default.args for one in given.origins()
        ):
            return default
    doubled = _doubled(program)
    for value in values if doubled else ():
        for one in value.upstream(lambda one: one.kind not in (Kind.INT, Kind.MODULE)):
            module = instance_of(one.call.receiver if one.call and one.call.op == "forward" else one)
            if module is not None and module in doubled:
                return doubled[module]
    return None
