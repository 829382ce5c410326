"""Code that finds the layers of a `Sequential` by their numbers, which a new layer would change."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.contexts import programs_reading
from codemods.facts.queries.identity import modules_in
from codemods.rules import Call, Instance, Kind, Program, Value, contained_in, instance_of, readers, same_object

_LISTS_LAYERS = ("children", "named_children")
_LISTS_ALL_LAYERS = ("modules", "named_modules")
_GIVES_NAMES = ("named_parameters", "named_buffers", "named_children", "named_modules", "state_dict")
_TAKES_A_NAME = ("getattr", "setattr", "delattr", "get_submodule", "set_submodule", "get_parameter", "get_buffer")
_FINDS_A_NUMBER = ("int", "isdigit", "isdecimal", "isnumeric", "split", "partition", "getitem")
_ASKS_TYPE = ("isinstance", "type", "hasattr")
_PATH = re.compile(r"\.?(?:[A-Za-z_]\w*\.)*(\d+)(?:\.[\w.]*)?")  # `2`, `2.`, `head.2.weight`


def reader_of_numbers(program: Program, stack: Instance, layer: Instance) -> Value | None:
    """What may mean another layer, in any script, once a new one is put before `layer`."""
    made, layers = stack.made, stack.layers
    if made is None or layers is None:
        return None
    first = [one.object for one in layers.items].index(layer) if layers.exact else 0
    for one in programs_reading(program, made.source) or [program]:
        twins = (instance_of(call.result) for call in one.calls(made.name) if call.node is made.node)
        for twin in filter(None, twins):
            if found := next(_by_position(one, twin), None) or next(_by_name(one, twin, first), None):
                return found.written
    return None


def _holds(program: Program, value: Value | None, stack: Instance) -> bool:
    return value is not None and value.kind is Kind.MODULE and stack in modules_in(program, value.object)


def _by_position(program: Program, stack: Instance) -> Iterator[Value]:
    for value in (one for one in program.values() if one.object is stack):
        match parent_of(value.source, value.node):
            case ast.Subscript() | ast.Starred() | ast.Attribute(attr="_modules" | "insert" | "pop"):
                yield value
            case ast.For() | ast.comprehension() if not _picks_by_type(program, value):
                yield value
            case _ if any(map(_goes_over_layers, value.uses)):
                yield value
    own = [call for call in program.ops(*_LISTS_LAYERS) if instance_of(call.receiver) is stack]
    nested = [call for call in program.ops(*_LISTS_ALL_LAYERS) if _holds(program, call.receiver, stack)]
    yield from (call.result for call in (*own, *nested) if not _picks_by_type(program, call.result.written))


def _goes_over_layers(use: Call) -> bool:
    is_builtin = use.name.startswith("builtins.") and use.op in (
        "list",
        "tuple",
        "enumerate",
        "zip",
        "iter",
        "reversed",
    )
    return (is_builtin or use.name.startswith("itertools.")) and use.args[0].kind is Kind.MODULE if use.args else False


def _picks_by_type(program: Program, layers: Value) -> bool:
    """Whether a plain loop goes over them and asks each for its type, or only prints it. It then needs no order."""
    loop = parent_of(layers.source, layers.node)
    if not isinstance(loop, (ast.For, ast.comprehension)) or loop.iter is not layers.node:
        return False
    names = (node for node in ast.walk(loop.target) if isinstance(node, ast.Name))
    items = list(same_object.downstream(*(value for name in names for value in program.values_at(name))))
    uses = readers(items)
    reads = (parent_of(one.source, one.node) for one in items if one.is_written)
    asks_type = any(getattr(node, "attr", "") == "__class__" for node in reads) or any(
        use.op in _ASKS_TYPE for use in uses
    )
    return asks_type or (bool(uses) and all(use.op in ("print", "format") for use in uses))


def _by_name(program: Program, stack: Instance, first: int) -> Iterator[Value]:
    """A layer's name is its number, so `first` and those after it change."""

    def is_changed(text: Value) -> bool:
        path = _PATH.fullmatch(text.constant) if text.kind is Kind.STR and text.is_constant else None
        return path is not None and any(int(part) >= first for part in path[0].split(".") if part.isdecimal())

    for call in program.all_calls:
        if call.body is None and call.op != "print" and any(_holds(program, one, stack) for one in call.inputs):
            given = contained_in(*call.inputs)
            yield from (text for text in given if is_changed(text))
            if call.op in _TAKES_A_NAME:
                yield from (text for text in given if text.kind is Kind.STR and _is_numbered(text))
    if any(_holds(program, call.receiver, stack) for call in program.ops(*_GIVES_NAMES)):
        # The names end up as keys and in tests of any kind, so every text that spells one counts.
        yield from (text for text in program.values() if is_changed(text) or _is_numbered_path(text))
        names = (
            part
            for call in program.ops(*_GIVES_NAMES)
            if _holds(program, call.receiver, stack)
            for part in contained_in(call.result)
        )
        for name in (one for part in names if part.kind is Kind.STR for one in part.downstream()):
            yield from (use.result for use in name.uses if use.op in _FINDS_A_NUMBER)


def _is_numbered(text: Value) -> bool:
    """Whether a number that is worked out goes into it."""
    return not text.is_constant and any(one.kind is Kind.INT for one in text.upstream())


def _is_numbered_path(text: Value) -> bool:
    """`f"{place}.weight"` or `f"head.{place}"`."""
    if not isinstance(text.node, ast.JoinedStr) or not _is_numbered(text):
        return False
    spelled = "".join(str(part.value) if isinstance(part, ast.Constant) else "0" for part in text.node.values)
    return "." in spelled and _PATH.fullmatch(spelled) is not None
