"""## Why it matters

Libraries remove names, and old code then fails at the first one that it meets, one run after another. One `check` lists
them all: those of torch, torchvision, transformers, datasets, Lightning, pandas, Pillow, scipy, scikit-learn,
scikit-image and gym, and Python's own, such as `xrange` and `collections.Mapping`. A name is repaired if it has one
exact successor. Those in `torch.linalg` and `torch.fft` often take their arguments in another order, or give other
results, so renaming them is not enough.

After a run has failed on a missing name, any other that the installed libraries lack is listed too. CIFAR's
`train_labels` and `train_data` are found only by a run.

## Example

```diff
-from sklearn.externals import joblib
+import joblib
-weights, _ = torch.solve(moments, gram)
+weights = torch.linalg.solve(gram, moments)
-small = image.resize((64, 64), Image.ANTIALIAS)
+small = image.resize((64, 64), Image.LANCZOS)
```

## When it holds back

- Renaming a builtin of Python 2 is unsafe in a file that divides whole numbers with `/`, which used to round down,
  or makes a tensor with `round`, which used to take halves up,
  or that takes a `filter`, `map` or `zip` as a condition.
- The project uses a version that still has the name.
- Where the successor's arguments or results differ (complex eigenvectors, residual rows, floats that are no longer
  stretched to bytes), the finding says how, and edits nothing.
- The code is a fallback for old versions: behind a test of the version, or in a `try`.
- The program puts the name back itself, or the project has a module of that library's name.
"""

import ast
import re
from collections.abc import Iterator

from codemods.facts.project.syntax import parent_of
from codemods.facts.project.text_search import nodes_at, offsets_of, per_source
from codemods.facts.queries.failures import failing_expression, scene_of
from codemods.facts.queries.library_names import (
    Mention,
    defines_function,
    has_star_import,
    imports_named,
    mentions,
    name_index,
)
from codemods.remedies.renaming import spelled
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Kind,
    Program,
    Release,
    Rename,
    Replace,
    Source,
    Spot,
    Value,
    crash_site,
    influence,
    line_of,
    rule,
    same_binding,
    suits_any_operand,
)

from ._dead_names import CIFAR_ATTRIBUTES, DEAD_BUILTINS, DEAD_METHODS, REMOVED, REMOVED_ALIASES
from ._successors import complaint, outdated_uses, release_of, rewritten
from ._version_tests import is_fallback

_TENSOR_METHODS = ("solve", "symeig", "eig", "lstsq", "rfft", "irfft", "fft", "ifft")
_METHODS = {name: (library, new) for library, rows in DEAD_METHODS.items() for name, new in rows.items()}
_HAVE_OTHER_RULES = REMOVED.names | REMOVED_ALIASES.names | {"transformers.AdamW", "transformers.optimization.AdamW"}


@suits_any_operand
@rule
def removed_function(program: Program) -> Iterator[Finding]:
    """A name that its library has removed, such as `torch.solve` or `Image.ANTIALIAS`."""
    yield from outdated_uses(program, REMOVED, removed=True)
    yield from _tensor_methods(program)
    yield from _other_methods(program)
    yield from _cifar_attribute(program)
    for source in program.sources:
        yield from _builtins(program, source)
    yield from _not_installed(program)


def _tensor_methods(program: Program) -> Iterator[Finding]:
    for call in program.calls(*(f"Tensor.{name}" for name in _TENSOR_METHODS)):
        method = getattr(call.node, "func", None)
        if isinstance(method, ast.Attribute) and not is_fallback(call.source, call.node):
            new = REMOVED.table[f"torch.{call.op}"]
            advice = new.advice or "whose arguments and results differ"
            edits = rewritten(program, Mention(call.source, method, call.name), new, is_method=True)
            message = f"`{call.name}` has been removed; use `{new.name}`, {advice}"
            fix = Fix.safe(*edits) if edits else None
            yield Finding(call, message, fix, crash=call, since=release_of("torch", new.since))


def _other_methods(program: Program) -> Iterator[Finding]:
    for call in program.calls(*_METHODS):
        (library, new), source, method = _METHODS[call.name], call.source, getattr(call.node, "func", None)
        if is_fallback(source, call.node) or _may_be_the_projects_own(program, call):
            continue
        fix = None
        if isinstance(method, ast.Attribute) and not new.advice and not (new.parameters and call.inputs[1:]):
            fix = Fix.safe(Rename(source, method, new.name))
        name = call.name if call.name.count(".") == 1 else call.op
        yield Finding(call, complaint(name, new), fix, crash=call, since=Release(library, new.since))


def _may_be_the_projects_own(program: Program, call: Call) -> bool:
    """`gym.make` builds whatever class was registered, which may still have the method."""
    return call.name.startswith("gym.make.") and defines_function(program, call.op)


def _cifar_attribute(program: Program) -> Iterator[Finding]:
    lookup = scene_of(program).lookup
    if lookup is None or lookup.owner is None or lookup.name not in CIFAR_ATTRIBUTES:
        return
    node = failing_expression(program)
    if not isinstance(node, ast.Attribute) or "torchvision.datasets.cifar.CIFAR10" not in lookup.owner.types:
        return
    at, new = Spot(crash_site(program).source, node), CIFAR_ATTRIBUTES[lookup.name]
    message, fix = complaint(lookup.name, new), None
    if any(map(_defines_a_cifar_attribute, program.sources)):
        message += ", also where the program sets it, since the dataset no longer reads the old names"
    else:
        fix = Fix.safe(Rename(at.source, node, new.name))
    yield Finding(at, message, fix, crash=at)


def _defines_a_cifar_attribute(source: Source) -> bool:
    """With only the read renamed, such a write would be lost, or a class of the project's would lack the new name."""
    for node in ast.walk(source.tree):
        match node:
            case ast.Attribute(_, name, ast.Store()) | ast.FunctionDef(name) | ast.Constant(str(name)):
                if name in CIFAR_ATTRIBUTES:
                    return True
    return False


@per_source
def _unbound_builtins(source: Source) -> list[ast.Name]:
    words = [word for word in DEAD_BUILTINS if word in source.text and re.search(rf"(?<![\w.]){word}\b", source.text)]
    nodes = nodes_at(source, (at for word in words for at in offsets_of(source, rf"{word}\b")))
    if not any(isinstance(node, ast.Name) and node.id in words for node in nodes) or has_star_import(source):
        return []
    variables = {one.asname or one.name for one in ast.walk(source.tree) if isinstance(one, ast.alias)}
    index = name_index(source)
    return [node for word in words if word not in variables | index.defined for node in index.names.get(word, ())]


def _builtins(program: Program, source: Source) -> Iterator[Finding]:
    dead = [node for node in _unbound_builtins(source) if not is_fallback(source, node)]
    quotient = _division_of_whole_numbers(program, source) if dead else None
    tested = _iterator_as_condition(program, source) if dead else None
    rounding = _rounding_of_data(program, source) if dead else None
    for node in dead:
        new, at = DEAD_BUILTINS[node.id], Spot(source, node)
        spelling, message = None if new.advice else spelled(source, node, new.name), complaint(node.id, new)
        fix = Fix.safe(Replace(source, node, spelling[0]), *spelling[1]) if spelling else None
        bounds = getattr(parent_of(source, node), "args", ()) if new.name == "range" else ()
        if any(isinstance(getattr(bound, "op", None), ast.Div) for bound in bounds):
            message, fix = f"{message}, and `//` for its `/`, which no longer gives a whole number", None
        elif fix and quotient:
            message += f"; Python 2 also rounded {quotient} ({line_of(quotient, at)}) down, which now takes `//`"
            fix = Fix.unsafe(*fix.edits)
        elif fix and tested:
            message += f"; {tested} ({line_of(tested, at)}) was a list in Python 2, and is now true even if empty"
            fix = Fix.unsafe(*fix.edits)
        elif fix and rounding:
            message += f"; {rounding} ({line_of(rounding, at)}) took halves up in Python 2, and now to the even number"
            fix = Fix.unsafe(*fix.edits)
        yield Finding(at, message, fix, crash=at, since=Release("python", "3.0"))


def _rounding_of_data(program: Program, source: Source) -> Call | None:
    """A `round` to whole numbers whose results go into a tensor."""
    for call in (one for one in program.calls("builtins.round") if one.source is source and len(one.inputs) == 1):
        if any(
            one.kind is Kind.TENSOR and one.call and one.call.op.endswith(("Tensor", "tensor"))
            for one in influence.downstream(call.result)
        ):
            return call
    return None


def _iterator_as_condition(program: Program, source: Source) -> Value | None:
    made = (call.result for call in program.calls("builtins.filter", "builtins.map", "builtins.zip"))
    for value in (one for one in same_binding.downstream(*made) if one.is_written and one.source is source):
        above = parent_of(source, value.node)
        if getattr(above, "test", None) is value.node or isinstance(above, (ast.BoolOp, ast.UnaryOp)):
            return value
    return None


def _division_of_whole_numbers(program: Program, source: Source) -> Value | None:
    if any(isinstance(one, ast.alias) and one.name == "division" for one in ast.walk(source.tree)):
        return None
    for node in ast.walk(source.tree):
        if not isinstance(node, (ast.BinOp, ast.AugAssign)) or not isinstance(node.op, ast.Div):
            continue
        left, right = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)
        shown = node if isinstance(node, ast.BinOp) else left
        # The target of `/=` stands for its new value too.
        sides = [program.values_at(left)[: 1 if shown is left else None], program.values_at(right)]
        if all(values and all(one.kind is Kind.INT for one in values) for values in sides):
            return next(iter(program.values_at(shown)), None)
    return None


def _not_installed(program: Program) -> Iterator[Finding]:
    missing = [name for name, keyword in scene_of(program).missing if not keyword]
    names = frozenset(
        name for name in missing if not any(f"{one}.".startswith(f"{name}.") for one in _HAVE_OTHER_RULES)
    )
    if not names:
        return
    imports = [one for source in program.sources for one in imports_named(source, names)]
    places = [(Spot(one.source, one.node), one.name) for one in imports]
    imported = {(one.source, one.name) for one in imports}
    places += [(Spot(*one[:2]), one.name) for one in mentions(program, names) if (one.source, one.name) not in imported]
    for at, name in places:
        if not is_fallback(at.source, at.node):
            library = name.partition(".")[0]
            yield Finding(at, f"`{name}` is not in the installed version of {library}", crash=at)
