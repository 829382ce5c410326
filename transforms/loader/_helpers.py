"""What a helper that a loop calls builds again and again, as `train(epoch)` may build its loader."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from codemods.facts.model.trace import blocks_since
from codemods.facts.project.syntax import ancestors, names_bound, names_read, walk_statements
from codemods.facts.project.text_search import has_word
from codemods.facts.queries.library_names import imports_of, name_index
from codemods.rules import Block, Call, Frame, Kind, Program, Store

from ._dependencies import Reader, are_read_half_built, feeders, free_names, is_movable, rebound_names
from ._epochs import other_users, steps_in
from ._invariance import Work, variable_stores
from ._reachability import is_grad_mode, with_its_alternatives
from ._results import stays_as_built


class Rebuilt(NamedTuple):
    """Statements of a helper, and perhaps a call inside one that must stay, that give the same in every pass."""

    loop: Block
    site: Call  # of the helper, in the loop or in a function that the loop calls
    helper: Frame
    function: ast.FunctionDef
    statements: list[ast.stmt]
    extracted: Call | None
    work: Work

    @property
    def parts(self) -> list[ast.AST]:
        return [*self.statements, *([self.extracted.node] if self.extracted else [])]


def rebuilt_in_helper(
    program: Program, loop: Block, calls: Sequence[Call], check: Callable[[Work], bool]
) -> Rebuilt | None:
    """The part of a helper that makes `calls`, if `check` holds for it and its arguments are the same in each pass."""
    sites = [site for site in calls[0].frame.callers() if loop in site.loops]
    found = next(filter(None, (_in_helper(program, loop, site, calls, check) for site in reversed(sites))), None)
    others = other_users(program, loop) if found else []
    if found is None or others is None or _serves_several_datasets(found.site, loop):
        return None
    twins = ((other, call) for other in others for call in other.all_calls if call.node is found.site.node)
    return found if all(call.body and at_site(other, found, call, check) for other, call in twins) else None


def _serves_several_datasets(site: Call, loop: Block) -> bool:
    """As in `[train(client) for client in clients]`, where the analysis has followed each by itself."""
    twins = (call for call in loop.calls if call.node is site.node)
    return len({tuple(given.object for given in call.inputs) for call in twins}) > 1


def _in_helper(
    program: Program, loop: Block, site: Call, calls: Sequence[Call], check: Callable[[Work], bool]
) -> Rebuilt | None:
    if site.body is None or not isinstance(site.body.node, ast.FunctionDef):
        return None
    helper, function = site.body, site.body.node
    own = [event for call in calls if isinstance(event := call.seen_from(helper), Call)]
    if len(own) < len(calls) or helper.is_generator or not _is_always_called(site, loop):
        return None
    is_whole = all(_only_builds(one) for one in own)
    if not is_whole and (len(own) > 1 or own[0].result.object is not calls[0].result.object):
        return None
    wanted = [with_its_alternatives(program, loop, one) if is_whole else one.statement for one in own]
    readers: list[Reader] = [(one, one) for one in wanted] if is_whole else [(wanted[0], own[0].node)]
    if not all(_always_runs(one, part, site) for one, (_, part) in zip(own, readers, strict=True)):
        return None
    bindings = (event for event in loop.events if isinstance(event, Store) and event.scope is helper)
    stores = [
        store
        for store in bindings
        if isinstance(store.node, ast.Name) and store.source is helper.source and store.node.id == store.name
    ]
    changing = rebound_names(stores) | (names_bound(function.body) - {store.name for store in stores})
    needed = feeders(helper.source, function, readers, changing & _set_in(function))
    if needed is None or not all(map(is_movable, wanted if is_whole else ())):
        return None
    statements = sorted({*needed, *(wanted if is_whole else ())}, key=helper.source.lines.span)
    extracted = None if is_whole else own[0]
    work = Work(program, loop, [*statements, *([extracted.node] if extracted else [])], helper)
    found = Rebuilt(loop, site, helper, function, statements, extracted, work)
    return None if are_read_half_built(function, statements, work.parts) else at_site(program, found, site, check)


def _is_always_called(site: Call, loop: Block) -> bool:
    """Once the loop has made its own call. A helper further down must do more than build, or its caller would do."""
    own = site.seen_from(loop.frame)
    if own is None or own is site:
        return own is site
    trains = any(step.seen_from(site.body) for step in steps_in(loop) if site.body)
    return trains and not blocks_since(site.block, own.block)


def at_site(program: Program, found: Rebuilt, site: Call, check: Callable[[Work], bool] | None) -> Rebuilt | None:
    """The same part of the helper, as this call runs it. `check` is None for a call outside the loop."""
    assert site.body is not None
    if site is not found.site:
        loop = next((loop for loop in site.loops if loop.node is found.loop.node), found.loop)
        found = found._replace(loop=loop, site=site, helper=site.body, work=Work(program, loop, found.parts, site.body))
    if not parameters_used(found) <= arguments_of(found).keys():
        return None
    if check is None:
        return found
    is_same = check(found.work) and _has_same_arguments(program, found.loop, site, parameters_used(found), check)
    return found if is_same and all(stays_as_built(found.work, store) for store in found.work.results) else None


def _only_builds(call: Call) -> bool:
    """Its statement is an assignment of it, or a call of a method that keeps what it builds."""
    statement = call.statement
    if isinstance(statement, ast.Expr):
        return statement.value is call.node and (call.body is not None or call.op == "shuffle")
    wrappers = (above for above in ancestors(call.source, call.node) if isinstance(above, ast.Call))
    return isinstance(statement, (ast.Assign, ast.AnnAssign)) and not any(wrappers)


def _always_runs(call: Call, part: ast.AST, site: Call) -> bool:
    assert site.body is not None
    statements = walk_statements(getattr(site.body.node, "body", ()))
    if any(isinstance(one, ast.Return) and one.lineno < call.statement.lineno for one in statements):
        return False
    inside = set(ast.walk(part))
    return all(b.node in inside or (b.kind == "with" and is_grad_mode(b)) for b in blocks_since(call.block, site.block))


def _set_in(function: ast.FunctionDef) -> set[str]:
    return {node.id for node in ast.walk(function) if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)}


def parameters_used(found: Rebuilt) -> set[str]:
    return {name for part in found.parts for name in free_names(part)} & set(parameters_of(found.function))


def parameters_of(function: ast.FunctionDef) -> list[str]:
    return [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]


def arguments_of(found: Rebuilt) -> dict[str, ast.expr]:
    """The expression that the loop gives for each of the helper's parameters, where that is plain."""
    return _arguments_at(found.site)


def _arguments_at(site: Call) -> dict[str, ast.expr]:
    if site.body is None or not isinstance(site.body.node, ast.FunctionDef):
        return {}
    call, signature = site.node, site.body.node.args
    if not isinstance(call, ast.Call) or any(isinstance(argument, ast.Starred) for argument in call.args):
        return {}
    given = list(call.args)
    if site.body.receiver is not None:
        if not isinstance(call.func, ast.Attribute):
            return {}
        given.insert(0, call.func.value)
    positional = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
    arguments: dict[str, ast.expr] = {}
    if all(keyword.arg for keyword in call.keywords):
        defaults = zip(reversed(positional), reversed(signature.defaults), strict=False)
        arguments = {name: default for name, default in defaults if isinstance(default, ast.Constant)}
    arguments |= zip(positional, given, strict=False)
    return arguments | {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}


def _has_same_arguments(
    program: Program, loop: Block, site: Call, parameters: set[str], check: Callable[[Work], bool]
) -> bool:
    arguments, frame = _arguments_at(site), site.frame
    if not parameters <= arguments.keys():
        return False
    given = [arguments[name] for name in parameters]
    # What a plain name stands for has been judged by how the helper reads it.
    computed = [node for node in given if not isinstance(node, (ast.Name, ast.Constant))]
    if computed and not check(Work(program, loop, computed, frame)):
        return False
    names = names_read(*given)
    if frame is loop.frame or frame.caller is None or not isinstance(frame.node, ast.FunctionDef):
        return names.isdisjoint(rebound_names(variable_stores(loop)))
    own = names & set(parameters_of(frame.node))
    is_steady = names.isdisjoint(_set_in(frame.node)) and (names - own).isdisjoint(rebound_names(variable_stores(loop)))
    return is_steady and _has_same_arguments(program, loop, frame.caller, own, check)


def calls_of(program: Program, found: Rebuilt) -> list[Call] | None:
    """Every call of the helper, if nothing else can reach it, in this program or in another of the project's."""
    name, source = found.function.name, found.helper.source
    outsiders = (other for other in program.workspace.importers(source.path) if other not in program.sources)
    if any(has_word(other, name) or name in name_index(other).names for other in outsiders):
        return None
    definitions = (node for one in program.sources for node in walk_statements(one.tree.body, into_definitions=True))
    if sum(isinstance(node, ast.FunctionDef) and node.name == name for node in definitions) > 1:
        return None
    calls = [call for call in program.all_calls if call.body is not None and call.body.node is found.function]
    used = {getattr(call.node, "func", None) for call in calls}
    return calls if all(node in used for node in _references(program, found)) else None


def _references(program: Program, found: Rebuilt) -> Iterator[ast.expr]:
    name, receiver = found.function.name, found.helper.receiver
    for source in (source for source in program.sources if name in source.text):
        index, imported = name_index(source), {one.variable for one in imports_of(source)}
        if receiver is None:
            yield from index.names.get(name, ())
        for node in index.attributes.get(name, ()):
            owners = program.values_at(node.value)
            if receiver is None:
                is_module = isinstance(node.value, ast.Name) and node.value.id in imported
                may_be_it = is_module or any(owner.kind is Kind.NAMESPACE for owner in owners)
            else:
                may_be_it = not owners or any(o.kind is Kind.UNKNOWN or o.object is receiver.object for o in owners)
            if may_be_it:
                yield node
