"""Code that is there for other versions of a library, and so is right to use what this one lacks."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from codemods.facts.model.trace import blocks_around
from codemods.facts.project.syntax import FUNCTIONS, ancestors, names_read, statement_of, suite_of
from codemods.facts.queries.library_names import name_index
from codemods.rules import Call, Source

_OLD_API_ERRORS = re.compile(
    r"\b(Base)?Exception|(Attribute|Name|Import|ModuleNotFound|Type|Runtime|Index|Unpickling)Error"
)
_ASKS_FOR_VERSION = re.compile(r"version|hasattr|getattr|torch_?\d|\bpy[23]\b|_[lg][te]_?\d", re.IGNORECASE)


def is_fallback(source: Source, node: ast.AST) -> bool:
    """Whether code is there for other versions of a library: behind a test of the version, or in a short `try`."""
    for above in (statement_of(source, node), *ancestors(source, node)):
        if isinstance(above, FUNCTIONS) and not isinstance(above, ast.Lambda):
            break
        if isinstance(above, ast.Try) and _tries_one_api(above, node):
            return True
        if isinstance(above, ast.BoolOp) and _asks_for_version(source, above.values[0]):
            return True
        if _is_only_for_a_failing_assertion(above, node):
            return True
        earlier = suite_of(source, above) if isinstance(above, ast.stmt) else []
        guards = [s for s in earlier if isinstance(s, ast.If) and isinstance(s.body[-1], ast.Return)]
        for test in (above, *(guard for guard in guards if guard.lineno < getattr(above, "lineno", 0))):
            if isinstance(test, (ast.If, ast.IfExp)) and _asks_for_version(source, test.test):
                return True
    return False


def _is_only_for_a_failing_assertion(above: ast.AST, node: ast.AST) -> bool:
    """`assert type(text) == str or type(text) == unicode`."""
    match above:
        case ast.Assert(ast.BoolOp(ast.Or(), [_, *_, last])):
            return node in ast.walk(last)
    return False


def follows_test(call: Call, *questions: str) -> bool:
    """Whether it runs only after such a question about its operands, as in `if mask.dtype == torch.bool:`."""
    tests = (getattr(block.node, "test", None) for block in blocks_around(call.block) if block.frame is call.frame)
    about = set()
    for node in (node for test in tests if test for node in ast.walk(test)):
        match node:
            case ast.Attribute(subject, word) | ast.Call(ast.Name(word), [subject, *_]) if word in questions:
                about.add(ast.dump(subject))
    return bool(about) and any(ast.dump(node) in about for node in ast.walk(call.node))


def _asks_for_version(source: Source, test: ast.expr) -> bool:
    """In so many words, or through the file's flags and helpers: `if OLD_TORCH:`."""
    parts: list[ast.AST] = [test]
    for part in parts:
        if _ASKS_FOR_VERSION.search(ast.unparse(part)) and (part is test or _probes_library(part)):
            return True
        for name in names_read(part):
            if _is_set_by_a_probe(source, name):
                return True
            parts += [meaning for meaning in _meanings_of(source, name) if meaning not in parts]
    return False


def _probes_library(node: ast.AST) -> bool:
    return re.search(r"__version__|version_info|\bversion\(|hasattr\((torch|np|numpy)\b", ast.unparse(node)) is not None


def _is_set_by_a_probe(source: Source, name: str) -> bool:
    """Whether it is a flag that is set in a `try` which names something, to learn if it exists."""
    stores = (node for node in name_index(source).names.get(name, ()) if isinstance(node.ctx, ast.Store))
    for store in stores:
        match statement_of(source, store), list(ancestors(source, store))[1:2]:
            case ast.Assign(value=ast.Constant(True)), [ast.Try() as attempt] if _tries_one_api(attempt, store):
                return True
    return False


def _meanings_of(source: Source, name: str) -> Iterator[ast.AST]:
    """What a variable that is set once stands for, or what a function of one line returns."""
    stores = [node for node in name_index(source).names.get(name, ()) if isinstance(node.ctx, ast.Store)]
    if len(stores) == 1 and isinstance(statement := statement_of(source, stores[0]), (ast.Assign, ast.AnnAssign)):
        yield from filter(None, [statement.value])
    for function in source.tree.body:
        if isinstance(function, ast.FunctionDef) and function.name == name:
            yield from (last.value for last in function.body[-1:] if isinstance(last, ast.Return) and last.value)


def _tries_one_api(attempt: ast.Try, node: ast.AST) -> bool:
    caught = " ".join(ast.unparse(handler.type) if handler.type else "Exception" for handler in attempt.handlers)
    is_short = len(attempt.body) <= 2 and not any(isinstance(inner, (ast.For, ast.While)) for inner in attempt.body)
    is_short |= all(map(_only_names, attempt.body))
    is_retry = ast.dump(attempt).count(ast.dump(node)) > 1
    return is_short and not is_retry and _OLD_API_ERRORS.search(caught) is not None


def _only_names(statement: ast.stmt) -> bool:
    is_alias = isinstance(statement, ast.Assign) and isinstance(statement.value, (ast.Name, ast.Attribute))
    return is_alias or isinstance(statement, (ast.Import, ast.ImportFrom))
