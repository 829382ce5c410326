"""## Why it matters

`np.float`, `np.int` and their like were other names for Python's own types, and NumPy 1.24 removed them. NumPy 2
removed more, such as `np.Inf` and `np.product`. Each now raises `AttributeError`. `np.sum` of a generator raises too.

## Example

```diff
-labels = np.zeros(n, dtype=np.int)
+labels = np.zeros(n, dtype=int)
```

The replacements work on old versions of NumPy too.

## When it holds back

- `np.bool` and `np.long` are back in NumPy 2.
- The project uses a version that still has the name.
- The program puts the name back itself, or tests NumPy's version first.
"""

import ast
from collections.abc import Iterator

from codemods.remedies.renaming import spelled
from codemods.rules import Finding, Fix, Program, Release, Replace, rule, suits_any_operand

from ._dead_names import REMOVED_ALIASES
from ._successors import outdated_uses
from ._version_tests import is_fallback


@suits_any_operand
@rule
def removed_numpy_alias(program: Program) -> Iterator[Finding]:
    """A name that NumPy has removed, such as `np.float`."""
    yield from outdated_uses(program, REMOVED_ALIASES, removed=True)
    for call in program.calls("numpy.sum"):
        match call.node:
            case ast.Call(function, [ast.GeneratorExp()], []) if not is_fallback(call.source, call.node):
                builtin = spelled(call.source, function, "sum")
                fix = Fix.safe(Replace(call.source, function, builtin[0])) if builtin else None
                message = f"{call} no longer takes a generator; it used to pass one on to Python's own `sum`"
                yield Finding(call, message, fix, crash=call, since=Release("numpy", "2.4"))
