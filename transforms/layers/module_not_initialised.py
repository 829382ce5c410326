"""## Why it matters

`nn.Module.__init__` sets up the tables in which layers are registered. A subclass that assigns a layer before it, or
never calls it, fails there or at its first use.

## Example

```diff
 def __init__(self):
+    super().__init__()
     self.fc = nn.Linear(8, 2)
```

## When it holds back

It needs a run. A class with another base than `nn.Module` is explained, since that base may take arguments.
"""

import ast
import re
from collections.abc import Iterator

from codemods.facts.model.objects import Class
from codemods.rewrite.edits import Move
from codemods.rules import (
    Edit,
    Finding,
    Fix,
    Insert,
    Located,
    Program,
    Replace,
    Spot,
    crash_site,
    failed_with,
    quoted,
    rule,
    suits_any_operand,
)

from ._classes import built_classes, methods_of


@suits_any_operand
@rule
def module_not_initialised(program: Program) -> Iterator[Finding]:
    """A module calls `super().__init__()` late, or not at all."""
    found = failed_with(
        program,
        r"before Module.__init__\(\) call|'(\w+)' object has no attribute '_(modules|parameters|buffers|\w+_hooks)'",
    )
    if found is None or program.failure is None:
        return
    crash = crash_site(program)
    for cls in built_classes(program):
        for method in (one for one in methods_of(cls) if one.name == "__init__"):
            lines = range(method.lineno, (method.end_lineno or 0) + 1)
            last = program.failure.stack[-1]
            if cls.node.name == found[1] or (
                found[1] is None and last.path == cls.frame.source.path and last.line in lines
            ):
                yield _finding(cls, method, crash)


def _finding(cls: Class, method: ast.FunctionDef, crash: Located) -> Finding:
    source = cls.frame.source
    attempts = [
        one
        for one in method.body
        if isinstance(one, ast.Expr) and re.match(r"super\b|[\w.]*Module\.__init__", ast.unparse(one))
    ]
    first = method.body[ast.get_docstring(method) is not None and len(method.body) > 1]
    right = rf"super\((\)|{cls.node.name}, \w+\))\.__init__\(\)|[\w.]*Module\.__init__\(\w+\)"
    edit: Edit = Insert(source, first, "super().__init__()")
    how = "never calls"
    if attempts and re.fullmatch(right, ast.unparse(attempts[0])):
        edit, how = Move(source, (attempts[0],), first), "assigns a layer before it calls"
    elif attempts:
        edit, how = (
            Replace(source, attempts[0], "super().__init__()"),
            f"has {quoted(ast.unparse(attempts[0]))} in place of",
        )
    is_plain = cls.library_base == "torch.nn.Module" and len(cls.order) == len(cls.node.bases) == 1
    message = f"`{cls.node.name}.__init__` {how} `super().__init__()`, which has to come first"
    return Finding(
        Spot(source, attempts[0] if attempts else method), message, Fix.safe(edit) if is_plain else None, crash=crash
    )
