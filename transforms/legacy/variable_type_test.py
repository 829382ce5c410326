"""## Why it matters

Since torch 0.4 the type of a `Variable` is `Tensor`, so `type(h) == Variable` is never true. The helper that old
language models detach their hidden state with then takes the tensor apart, until it raises "iteration over a 0-d
tensor".

## Example

```diff
 def repackage(hidden):
-    if type(hidden) == Variable:
+    if isinstance(hidden, torch.Tensor):
         return Variable(hidden.data)
     return tuple(repackage(part) for part in hidden)
```

## When it holds back

- The function does not call itself, or has another test for tensors. The test is then idle, but does no harm.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.syntax import names_read, parent_of
from codemods.facts.project.text_search import offsets_of, words_in
from codemods.facts.queries.library_names import mentions, scope_of
from codemods.remedies.renaming import spelled
from codemods.rules import Finding, Fix, Program, Replace, Source, Spot, rule, since, suits_any_operand

from ._variables import VARIABLE


@since("torch", "0.4")
@suits_any_operand
@rule
def variable_type_test(program: Program) -> Iterator[Finding]:
    """A recursion is meant to end at `type(x) == Variable`, which is never true."""
    for mention in mentions(program, frozenset([VARIABLE])) if _may_test_types(program) else ():
        source = mention.source
        match parent_of(source, mention.node):
            case ast.Compare(ast.Call(ast.Name("type"), [tested]), [ast.Eq() | ast.Is()]) as test:
                if _ends_recursion(source, test) and (spelling := spelled(source, mention.node, "torch.Tensor")):
                    code = f"isinstance({source.segment(tested)}, {spelling[0]})"
                    fix, at = Fix.safe(Replace(source, test, code), *spelling[1]), Spot(source, test)
                    yield Finding(at, f"the type of a tensor is never `Variable`; write `{code}`", fix, crash=at)


def _may_test_types(program: Program) -> bool:
    return any(offsets_of(source, r"type\(.*\)\s*(==|is\b)") for source in program.sources)


def _ends_recursion(source: Source, test: ast.Compare) -> bool:
    function = scope_of(source, test)
    words = words_in(function) | names_read(function)
    knows_tensors = any(word.endswith("Tensor") or word in ("is_tensor", "isinstance") for word in words)
    if not isinstance(function, ast.FunctionDef) or knows_tensors:
        return False
    callees = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
    return any(function.name in (getattr(callee, "id", ""), getattr(callee, "attr", "")) for callee in callees)
