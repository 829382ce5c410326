"""Take a softmax or a sigmoid out of the text, or make it another function."""

from __future__ import annotations

import ast
from collections.abc import Collection

from codemods.facts.operations import outermost_model_call
from codemods.facts.project.syntax import parent_of, statement_of
from codemods.remedies.aliases import reads_to_rename
from codemods.remedies.spelling import library_spelling
from codemods.rules import Call, Delete, Derivation, Edit, Program, Replace, Source, same_object

from ._activations import Activation, activations


def removal_of(program: Program, activation: Activation, edited: Collection[ast.AST] = ()) -> list[Edit]:
    """`edited` is what the same fix changes besides."""
    if not activation.is_called_directly:
        return [] if _is_applied_twice(program, activation) else _without_layer(activation.place)
    call, given = activation.call, activation.input
    if not given.is_written or given.derivation is Derivation.SPREAD or not isinstance(call.node, ast.expr):
        return []
    # One line may apply whatever layer it is given, as a loop over a ModuleList does.
    results = (value.call for value in program.values_at(call.node))
    if any(other is None or other.name != call.name for other in results):
        return []
    unused = _unused_layer(activation)
    match call.statement:
        case ast.Assign([ast.Name(name)], assigned) if assigned is call.node and getattr(given.node, "id", "") == name:
            return [Delete(call.source, call.statement), *unused]
        case ast.Assign([target], assigned) if assigned is call.node and isinstance(given.node, ast.Name):
            reads = reads_to_rename(program, call.source, call.statement, target, given.node, edited)
            if reads is not None:
                renames = (Replace(call.source, read, given.node.id) for read in reads)
                return [Delete(call.source, call.statement), *renames, *unused]
    return [Replace(call.source, call.node, given.node), *unused]


def _is_applied_twice(program: Program, activation: Activation) -> bool:
    """Whether the same layer also serves at another place in a model, such as between its hidden layers."""
    calls = [call for call in program.ops("forward") if call.receiver and call.receiver.object is activation.layer]
    passes = [outermost_model_call(call) for call in calls]
    # A loop's body is read once, so a layer that each pass adds seems to be there once.
    own = {loop for call in (activation.place, *calls) for loop in call.loops}
    mentions = (value.block for value in same_object.downstream(activation.place.result) if value.block)
    return len(set(passes)) < len(passes) or any(not own.issuperset(block.loops) for block in mentions)


def _unused_layer(activation: Activation) -> list[Edit]:
    """The line `self.softmax = nn.Softmax()`, if nothing else mentions that attribute."""
    made = activation.layer.made if activation.layer else None
    match made and made.statement:
        case ast.Assign([ast.Attribute(attr=name)], assigned) as statement if made and assigned is made.node:
            mentions = [
                node
                for node in ast.walk(made.source.tree)
                if isinstance(node, ast.Attribute) and node.attr == name and getattr(node.value, "id", "") == "self"
            ]
            return (
                [Delete(made.source, statement)] if len(mentions) == 2 and made.source is activation.call.source else []
            )
    return []


def _without_layer(made: Call) -> list[Edit]:
    source, node = made.source, made.node
    if not isinstance(node, ast.Call):
        return []
    entry: ast.AST = node
    if isinstance(pair := parent_of(source, node), ast.Tuple) and isinstance(pair.elts[0], ast.Constant):
        entry = pair  # ("name", layer), for an OrderedDict
    holder = parent_of(source, entry)
    items = holder.args if isinstance(holder, ast.Call) else holder.elts if isinstance(holder, ast.List) else []
    statement = statement_of(source, node)
    if isinstance(holder, ast.Call) and isinstance(statement, ast.Expr) and statement.value is holder:
        is_added = getattr(holder.func, "attr", "") in ("append", "add_module")
        return [Delete(source, statement)] if is_added else []
    is_sequential = any(use.name == "torch.nn.Sequential" and use.node is holder for use in made.result.uses)
    is_last = len(items) > 1 and items[-1] is entry
    if is_last and isinstance(holder, ast.expr) and (is_sequential or isinstance(holder, ast.List)):
        return [Replace(source, holder, _without_last(source, holder, items))]
    identity = library_spelling(made.frame, made.time, "torch.nn.Identity")
    return [Replace(source, node, f"{identity}()")] if identity else []


def _without_last(source: Source, holder: ast.expr, items: list[ast.expr]) -> str:
    """The text of a call or a list without its last item, unindented."""
    text, (start, end) = source.text, source.lines.span(holder)
    cut_from, (first, cut_to) = source.lines.span(items[-2])[1], source.lines.span(items[-1])
    line_start, line_end = text.rfind("\n", 0, first) + 1, text.find("\n", cut_to)
    if not text[line_start:first].strip() and 0 <= line_end < end:
        cut_from, cut_to = line_start, line_end + 1  # it has lines of its own, and its comment goes with it
    elif "#" in text[cut_from:first] or ")" in text[cut_from:first]:
        cut_from = first
    opening = text[text.rfind("\n", 0, start) + 1 : start]
    indentation = opening[: len(opening) - len(opening.lstrip())]
    head, *rest = (text[start:cut_from] + text[cut_to:end]).split("\n")
    return "\n".join([head, *(line.removeprefix(indentation) if line.strip() else line for line in rest)])


def renamed(call: Call, name: str) -> Edit | None:
    """The same call of another function of the same module, or another method."""
    if not isinstance(call.node, ast.Call):
        return None
    function = call.node.func
    if isinstance(function, ast.Attribute):
        owner = call.source.segment(function.value)
        is_simple = isinstance(function.value, (ast.Name, ast.Attribute, ast.Call, ast.Subscript)) and "\n" not in owner
        return Replace(call.source, function, f"{owner if is_simple else f'({owner})'}.{name}")
    spelled = library_spelling(call.frame, call.time, f"{call.name.rpartition('.')[0]}.{name}")
    is_imported = isinstance(function, ast.Name) and function.id == call.op
    return Replace(call.source, function, spelled) if spelled and is_imported else None


def to_log_softmax(program: Program, activation: Activation) -> list[Edit]:
    if activation.layer is None:
        edit = renamed(activation.call, "log_softmax")
    elif (made := activation.layer.made) is not None and made.op == "Softmax":
        users = {one.place.node for one in activations(program) if one.layer and one.layer.made is made}
        edit = renamed(made, "LogSoftmax") if len(users) == 1 else None
    else:
        edit = None
    return [edit] if edit else []
