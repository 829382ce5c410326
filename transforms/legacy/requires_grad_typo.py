"""## Why it matters

Any attribute can be set on a tensor, so `weight.require_grad = False` raises nothing and freezes nothing.

## Example

```diff
 for weight in backbone.parameters():
-    weight.require_grad = False
+    weight.requires_grad = False
```

The fix changes which weights are trained, so it is unsafe. As a keyword of a torch function the typo raises, and its
fix is safe. `layer.requires_grad = False` on a module does nothing either, and becomes `layer.requires_grad_(False)`.

## When it holds back

- The attribute is set on `self` or another object of the project's, or the program reads it back.
- It is set to `False` on a tensor that has no gradients anyway.
- It is set on a tensor that is computed from others, where the right name would raise. That is explained.
"""

import ast
import re
from collections.abc import Iterator

from codemods.facts.library.modules import births
from codemods.facts.project.syntax import FUNCTIONS, ancestors, parent_of
from codemods.facts.project.text_search import has_word, per_source
from codemods.facts.queries.library_names import (
    assigned_to,
    attributes_named,
    calls_with_keyword,
    defines_function,
    keyword_of,
)
from codemods.facts.training.updates import learned_from
from codemods.rules import (
    Edit,
    Finding,
    Fix,
    Kind,
    Program,
    Replace,
    SetKeyword,
    Source,
    Spot,
    Value,
    instance_of,
    ops,
    rule,
    suits_any_operand,
)

_TYPO = re.compile(r"require(?:d?_grads?_?|s_grads|s?_gradients?|sgrad|s_gard|s_grad_(?= *=[^=]))\b")
_PLAIN_TENSOR = re.compile(
    r"torch\.(zeros|ones|empty|eye|arange)\([^=]*\)(\.(float|double|half|long|to|cuda)\([^()]*\))*"
)


@suits_any_operand
@rule
def requires_grad_typo(program: Program) -> Iterator[Finding]:
    """`requires_grad` is misspelled, so it has no effect."""
    for typo in {typo: None for source in program.sources for typo in _typos_in(source)}:
        found = [(source, node) for source in program.sources for node in attributes_named(source, typo)]
        if typo == "requires_grad_":  # the method, set as if it were the attribute
            found = [(source, node) for source, node in found if isinstance(node.ctx, ast.Store)]
        if typo.endswith("_") and not defines_function(program, typo):
            for source, node in found:
                if isinstance(node.ctx, ast.Load):
                    fix, at = (
                        Fix.safe(Replace(source, node, f"{source.segment(node.value)}.requires_grad_")),
                        Spot(source, node),
                    )
                    yield Finding(at, f"`{typo}` is a misspelling of `requires_grad_`", fix, crash=at)
        if all(isinstance(node.ctx, ast.Store) for _, node in found):
            for source, node in found:
                if not _changes_nothing(program, source, node) and (edit := _corrected(program, source, node)):
                    message = f"`{typo}` is a misspelling of `requires_grad`, so setting it does nothing"
                    if _may_be_no_leaf(program, source, node):
                        why = "; the right name raises on a tensor that is computed with gradients, so use `.detach()`"
                        yield Finding(Spot(source, node), message + why)
                    else:
                        yield Finding(Spot(source, node), message, Fix.unsafe(edit))
        for mention, call in calls_with_keyword(program, typo, "torch."):
            source, code = mention.source, mention.source.segment(keyword_of(call, typo) or call)
            fix = Fix.safe(SetKeyword(source, call, typo, None), SetKeyword(source, call, "requires_grad", code))
            yield Finding(mention, f"`{typo}` is a misspelling of `requires_grad`", fix, crash=mention)
    for source in program.sources:
        for node in attributes_named(source, "requires_grad", " *= *False"):
            if (
                isinstance(node.ctx, ast.Store)
                and _is_trained_module(program, node.value)
                and (edit := _corrected(program, source, node))
            ):
                message = "a module has no `requires_grad`, so setting it freezes nothing; `requires_grad_` does"
                yield Finding(Spot(source, node), message, Fix.unsafe(edit))


def _is_trained_module(program: Program, node: ast.expr) -> bool:
    """An optimizer is given all the weights of a model that holds it, and nothing else freezes any."""
    modules = {instance_of(value) if value.kind is Kind.MODULE else None for value in program.values_at(node)}
    if not modules or None in modules or program.ops("requires_grad_"):
        return False
    if any(store.name == "requires_grad" and instance_of(store.owner) not in modules for store in program.stores):
        return False
    layers = {layer for module in modules if module for layer in module.submodules()}
    is_own_flag = any(
        value.kind is Kind.MODULE and value.frame and instance_of(value.frame.receiver) is value.object
        for source in program.sources
        for flag in attributes_named(source, "requires_grad")
        for value in program.values_at(flag.value)
    )
    if is_own_flag or not any(instance_of(call.receiver) in layers for call in learned_from(program)):
        return False
    given = (call for call in program.ops("parameters") if any(map(_reaches_optimizer, call.result.downstream())))
    trained = (model for call in given if (model := instance_of(call.receiver)))
    return any(not modules.isdisjoint(model.submodules()) for model in trained)


def _reaches_optimizer(value: Value) -> bool:
    return any(use.result.kind is Kind.OPTIMIZER for use in value.uses)


@per_source
def _typos_in(source: Source) -> list[str]:
    return [typo for typo in _TYPO.findall(source.text) if has_word(source, typo)]


def _is_set_to_false(source: Source, target: ast.Attribute) -> bool:
    setting = getattr(parent_of(source, target), "value", None)
    return isinstance(setting, ast.Constant) and setting.value is False


def _changes_nothing(program: Program, source: Source, target: ast.Attribute) -> bool:
    """It is meant to switch off gradients that the tensor does not have."""
    is_off, tensors = _is_set_to_false(source, target), program.values_at(target.value)
    if is_off and tensors and all(one.kind is Kind.TENSOR and one.graph is False for one in tensors):
        return True
    # For code that the analysis did not reach.
    assigned = [value for value in assigned_to(source, target.value) if value.lineno < target.lineno]
    return is_off and bool(assigned) and all(_PLAIN_TENSOR.fullmatch(ast.unparse(value)) for value in assigned)


def _may_be_no_leaf(program: Program, source: Source, target: ast.Attribute) -> bool:
    """Switched off, a computed tensor either has no gradients anyway, or refuses."""
    is_off = _is_set_to_false(source, target)
    made = [one for value in program.values_at(target.value) for one in births(value)]
    if not made:  # The analysis did not reach it.
        return is_off and any(map(_is_spelt_as_computed, assigned_to(source, target.value)))
    return any(one.graph or (is_off and one.graph is None) for one in filter(_is_computed, made))


def _is_computed(value: Value) -> bool:
    if value.call is None or value.call.op in ops.MAY_GIVE_LEAVES:
        return False
    return value.kind is Kind.TENSOR and any(given.kind is Kind.TENSOR for given in value.parents)


def _is_spelt_as_computed(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) or getattr(getattr(node, "func", None), "attr", "") == "clone"


def _corrected(program: Program, source: Source, target: ast.Attribute) -> Edit | None:
    kinds = {value.kind for value in program.values_at(target.value)}
    owner, statement = source.segment(target.value), parent_of(source, target)
    if _is_self(source, target.value) or not isinstance(statement, ast.Assign):
        return None
    if kinds == {Kind.MODULE} and len(statement.targets) == 1:  # on a module, the attribute too would do nothing
        return Replace(source, statement, f"{owner}.requires_grad_({source.segment(statement.value)})")
    return Replace(source, target, f"{owner}.requires_grad") if kinds <= {Kind.TENSOR, Kind.UNKNOWN} else None


def _is_self(source: Source, node: ast.expr) -> bool:
    methods = (f for f in ancestors(source, node) if isinstance(f, FUNCTIONS))
    firsts = (f.args.args[0].arg for f in methods if f.args.args and isinstance(parent_of(source, f), ast.ClassDef))
    return isinstance(node, ast.Name) and node.id in firsts
