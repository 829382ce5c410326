"""Report the uses of library names that have a successor, and rewrite those that a table settles."""

import ast
import builtins
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from codemods.facts.project.syntax import names_read, parent_of
from codemods.facts.queries.library_names import Mention, imports_named, imports_of, mentions, reads_after
from codemods.remedies.renaming import drop_import, import_from_elsewhere, is_needed, spelled, string_literal
from codemods.rules import Edit, Finding, Fix, Located, Program, Release, Replace, Source, Spot, Value
from codemods.smoke.probe.libraries import DISTRIBUTIONS

from ._version_tests import is_fallback


class Successor(NamedTuple):
    """With only a name, it is called just as the old one was."""

    name: str
    parameters: str = ""  # the old function's, in order
    arguments: str = ""  # the new call's: `{A}` is the old argument `A`; the others are passed on by keyword
    keeps: str = ""  # the old parameters that can be passed on, as `old:new` where the name changed
    drops: str = ""  # those that the new function has no need of
    advice: str = ""  # what the author has to see to; without `parameters`, there is no fix
    result_field: str = ""  # the first of the old results, where the new function gives only that
    form: str = "{}"  # what makes the new result into the old one
    is_padded: bool = False  # the old result had further rows, so it must be cut to length wherever it is read
    only_called: bool = False  # the old name lives on as a package
    is_older: bool = False  # the old name was only an alias of it
    since: str = ""  # the first version of its library without the old name


class Successors:
    """Old names in full, each with its successor."""

    def __init__(self, table: Mapping[str, Successor]) -> None:
        self.table, self.names = table, frozenset(table)


def release_of(name: str, version: str) -> Release | None:
    top = name.partition(".")[0]
    is_pythons = top in sys.stdlib_module_names or top not in DISTRIBUTIONS
    return Release("python" if is_pythons else top, version) if version else None


def complaint(name: str, new: Successor, state: str = "has been removed") -> str:
    advice = f", {new.advice}" if new.advice else ""
    return f"`{name}` {state}; use `{new.name if new.parameters else new.form.format(new.name)}`{advice}"


def outdated_uses(program: Program, successors: Successors, *, removed: bool) -> Iterator[Finding]:
    table = successors.table

    def finding(at: Located, name: str, edits: Sequence[Edit] | None, *, raises: bool) -> Finding:
        message = complaint(name, table[name], "has been removed" if removed else "is deprecated")
        fix, release = Fix.safe(*edits) if edits else None, release_of(name, table[name].since)
        is_new = not (table[name].is_older or hasattr(builtins, table[name].name))
        return Finding(at, message, fix, crash=at if raises else None, since=release, needs_that_release=is_new)

    relocated: set[tuple[Source, str]] = set()
    for source in program.sources:
        dead = [one for one in imports_named(source, successors.names) if not table[one.name].only_called]
        dead = [
            one for one in dead if not (is_fallback(source, one.node) or is_the_projects(program, source, one.name))
        ]
        for imported in dead:
            at, beside = Spot(source, imported.node), [one for one in dead if one.node is imported.node]
            if not is_needed(program, imported):
                # An import goes in the pass after its last use has.
                unused = [drop_import(one) for one in beside if not is_needed(program, one)]
                yield finding(at, imported.name, unused, raises=False)
            elif _has_only_moved(imported.name, table[imported.name]):
                relocated.add((source, imported.name))
                moved = {
                    one.alias: table[one.name].name for one in beside if _has_only_moved(one.name, table[one.name])
                }
                yield finding(at, imported.name, [import_from_elsewhere(source, imported.node, moved)], raises=removed)
            elif table[imported.name].advice and not table[imported.name].parameters and removed:
                relocated.add((source, imported.name))
                yield finding(at, imported.name, None, raises=True)
    for mention in mentions(program, successors.names):
        new = table[mention.name]
        if (mention.source, mention.name) in relocated or (new.only_called and not mention.call):
            continue
        if not (_is_guarded(mention) or is_the_projects(program, mention.source, mention.name)):
            yield finding(mention, mention.name, rewritten(program, mention, new), raises=removed)


def is_the_projects(program: Program, source: Source, name: str) -> bool:
    """Whether the project has a module of its own under that library's name, as many have a `datasets.py`."""
    return program.workspace.graph.resolve(source.path, name.partition(".")[0], 0, program.script.path) is not None


def _has_only_moved(old: str, new: Successor) -> bool:
    """Whether importing it from its new home is the whole repair."""
    is_plain = not (new.parameters or new.advice or hasattr(builtins, new.name)) and new.form == "{}"
    home = new.name.rpartition(".")[0]
    return is_plain and (not home or home != old.rpartition(".")[0]) and not home.rpartition(".")[2][:1].isupper()


def _is_guarded(mention: Mention) -> bool:
    """It is a fallback, or its import has one."""
    source, roots = mention.source, names_read(mention.node)
    imports = [one for one in imports_of(source) if one.variable in roots]
    has_other = len({one.name for one in imports}) > 1 or any(hasattr(builtins, name) for name in roots)
    return (has_other and any(is_fallback(source, one.node) for one in imports)) or is_fallback(source, mention.node)


def rewritten(program: Program, mention: Mention, new: Successor, *, is_method: bool = False) -> list[Edit] | None:
    source, call = mention.source, mention.call
    spelling = None if new.advice and not new.parameters else spelled(source, mention.node, new.name)
    if spelling is None:
        return None
    name, imports = spelling
    if not new.parameters:
        return [Replace(source, mention.node, new.form.format(name)), *imports]
    if call is None or (given := _given(mention, call, new, is_method)) is None:
        return None
    if (arguments := _arguments(mention, given, new)) is None:
        return None
    if new.is_padded and not all(value.rank == 2 for value in program.values_at(given["input"]) or [Value()]):
        return None
    code = new.form.format(f"{name}({arguments})", torch=name.partition(".")[0])
    edits = _first_result_only(mention, call, code, new) if new.result_field else [Replace(source, call, code)]
    return [*edits, *imports] if edits and ("{torch}" not in new.form or name.startswith("torch.")) else None


def _given(mention: Mention, call: ast.Call, new: Successor, is_method: bool) -> dict[str, ast.expr] | None:
    parameters = new.parameters.split()
    positional = (
        [mention.node.value, *call.args] if is_method and isinstance(mention.node, ast.Attribute) else call.args
    )
    if len(positional) > len(parameters) or any(isinstance(argument, ast.Starred) for argument in positional):
        return None
    return {**dict(zip(parameters, positional, strict=False)), **{k.arg or "**": k.value for k in call.keywords}}


def _arguments(mention: Mention, nodes: dict[str, ast.expr], new: Successor) -> str | None:
    given = {name: mention.source.segment(node) for name, node in nodes.items()}
    if "{UPLO}" in new.arguments:
        letter = {"True": "U", "False": "L"}.get(given.pop("upper", "True"))
        given |= {"UPLO": string_literal(mention.source, letter)} if letter else {}
    placed = set(re.findall(r"{(\w+)}", new.arguments))
    others = [name for name in given if name not in placed and name not in new.drops.split()]
    keywords = {old: renamed or old for old, _, renamed in (one.partition(":") for one in new.keeps.split())}
    if not placed <= given.keys() or not set(others) <= keywords.keys():
        return None
    return ", ".join([new.arguments.format(**given), *(f"{keywords[name]}={given[name]}" for name in others)])


def _first_result_only(mention: Mention, call: ast.Call, code: str, new: Successor) -> list[Edit] | None:
    source = mention.source
    match parent_of(source, call):
        case (ast.Subscript(slice=ast.Constant(0)) | ast.Attribute(attr=new.result_field)) as whole:
            return [Replace(source, whole, code)] if not new.is_padded or _is_cut(source, whole) else None
        case ast.Assign([ast.Tuple([first, ast.Name() as second])]) as statement:
            if not reads_after(source, second) and (not new.is_padded or _is_cut(source, first)):
                return [Replace(source, statement, f"{source.segment(first)} = {code}")]
    return None


def _is_cut(source: Source, node: ast.expr) -> bool:
    """Only its first so many rows are ever read: `solution[:n]`."""
    match parent_of(source, node):
        case ast.Subscript(rows, ast.Slice(None, upper, None) | ast.Tuple([ast.Slice(None, upper, None), *_])):
            return rows is node and upper is not None and not isinstance(upper, ast.UnaryOp)
        case ast.Assign([target], value) if value is node:
            return _is_cut(source, target)
    if not isinstance(node, ast.Name) or not isinstance(node.ctx, ast.Store):
        return False
    return all(_is_cut(source, read) for read in reads_after(source, node))
