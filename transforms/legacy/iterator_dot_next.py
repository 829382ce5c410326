"""## Why it matters

`.next()` is Python 2's spelling. A `DataLoader`'s iterator kept it until torch 1.13, and now raises `AttributeError`.

## Example

```diff
-images, labels = batches.next()
+images, labels = next(batches)
```

## When it holds back

- The object has a `next` method of its own, as prefetchers and `tf.data` do, or nothing shows that it is an iterator.
  If a run fails there on a loader's, that is explained.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.syntax import ancestors, parent_of
from codemods.facts.project.text_search import has_word
from codemods.facts.queries.failures import failing_expression
from codemods.facts.queries.library_names import assigned_to, attributes_named, defines_function, name_index
from codemods.rules import (
    Finding,
    Fix,
    Kind,
    Program,
    Replace,
    Source,
    Spot,
    Value,
    failed_with,
    instance_of,
    options_of,
    rule,
    since,
)

from ._version_tests import is_fallback


@since("torch", "1.13")
@rule
def iterator_dot_next(program: Program) -> Iterator[Finding]:
    """An iterator is advanced with `.next()`, which it no longer has."""
    for source in program.sources:
        for method in attributes_named(source, "next", r"\(\)"):
            call = parent_of(source, method)
            if not isinstance(call, ast.Call) or call.func is not method or call.args:
                continue
            if _is_in_a_shim(source, call):
                continue
            if is_fallback(source, call) and not _restarts_on_error(source, call):
                continue
            if _is_plain_iterator(program, source, method.value):
                code = f"next({source.segment(method.value)})"
                is_hidden = any(isinstance(name.ctx, ast.Store) for name in name_index(source).names.get("next", ()))
                fix = None if is_hidden else Fix.safe(Replace(source, call, code))
                at = Spot(source, call)
                yield Finding(at, f"iterators have no `.next()`; write `{code}`", fix, crash=at)
            elif failing_expression(program) is method and failed_with(program, "DataLoaderIter' object has no attr"):
                at = Spot(source, call)
                advice = f"write `next({source.segment(method.value)})`, if all that it may be has a `__next__`"
                yield Finding(at, f"a loader's iterator has no `.next()`; {advice}", crash=at)


def _is_in_a_shim(source: Source, call: ast.Call) -> bool:
    """A class's `next` is there for Python 2, if its `__next__` does without it."""
    match [above for above in ancestors(source, call) if isinstance(above, (ast.FunctionDef, ast.ClassDef))]:
        case [ast.FunctionDef("next"), ast.ClassDef(body=body), *_]:
            twins = [one for one in body if isinstance(one, ast.FunctionDef) and one.name == "__next__"]
            return bool(twins) and all(getattr(node, "attr", "") != "next" for node in ast.walk(twins[0]))
    return False


def _restarts_on_error(source: Source, call: ast.Call) -> bool:
    """A handler that is meant for the end of the data hides the error, and takes the first batch every time."""
    attempt = next((above for above in ancestors(source, call) if isinstance(above, ast.Try)), None)
    if attempt is None or not any(call in ast.walk(statement) for statement in attempt.body):
        return False
    return any(_starts_iterator(node) for one in attempt.handlers for node in ast.walk(one))


def _is_plain_iterator(program: Program, source: Source, node: ast.expr) -> bool:
    values = [option for value in program.values_at(node) for option in options_of(value)]
    known = [value for value in values if value.kind not in (Kind.UNKNOWN, Kind.NONE)]
    if known:
        return all(value.kind is Kind.ITERATOR and not _may_have_next(program, value) for value in known)
    assigned = assigned_to(source, node)
    return not defines_function(program, "next") and bool(assigned) and all(map(_starts_iterator, assigned))


def _may_have_next(program: Program, iterator: Value) -> bool:
    """`iter(x)` may give an object of the project's, or of another library."""
    starts = (origin.call for origin in iterator.origins() if origin.call and origin.call.name == "builtins.iter")
    for given in (call.args[0] for call in starts if call.args):
        obj = instance_of(given)
        if obj is not None and obj.cls is not None and obj.cls.find("__iter__") and defines_function(program, "next"):
            return True
        if given.kind is Kind.UNKNOWN and (defines_function(program, "next") or _is_tensorflow_code(given.source)):
            return True
    return False


def _is_tensorflow_code(source: Source) -> bool:
    """The iterators of `tf.data` still have the method."""
    return has_word(source, "tensorflow") and not has_word(source, "torch")


def _starts_iterator(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("iter" | "enumerate" | "zip") | ast.Attribute(attr="__iter__")):
            return True
    return False
