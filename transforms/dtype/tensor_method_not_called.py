"""## Why it matters

Without its parentheses, `x.cuda` or `x.float` is a method and not a tensor. The error comes where it is first used.

## Example

```diff
-noise = torch.randn(size, 10).cuda
+noise = torch.randn(size, 10).cuda()
```

## When it holds back

It needs a run that fails on that very method. One that may take a dim, such as `mean`, is explained.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.failures import failing_values, last_seen
from codemods.rules import HOLE, Finding, Fix, Program, Wrap, crash_site, failed_with, ops, rule, same_object

_TAKE_NOTHING = (
    ops.CASTS | {"cuda", "cpu", "detach", "clone", "item", "numpy", "contiguous", "size", "parameters"}
) - {"astype"}
_MAY_TAKE_A_DIM = ops.REDUCTIONS | ops.RANKINGS | {"squeeze", "flatten"}


@rule
def tensor_method_not_called(program: Program) -> Iterator[Finding]:
    """A tensor's method is written without its parentheses, and used as a tensor."""
    if not failed_with(program, r"builtin_function_or_method|'method' object|not method"):
        return
    for value in same_object.upstream(*failing_values(program)):
        node = value.expression
        if (
            not isinstance(node, ast.Attribute)
            or node.attr not in _TAKE_NOTHING | _MAY_TAKE_A_DIM
            or getattr(parent_of(value.source, node), "func", None) is node
        ):
            continue
        if (
            any(last_seen(owner).kind in ("tensor", "module") for owner in program.values_at(node.value))
            and last_seen(value).kind == "object"
        ):
            fix = Fix.safe(Wrap(value.source, node, f"{HOLE}()")) if node.attr in _TAKE_NOTHING else None
            more = "" if fix else ", and perhaps a dim"
            yield Finding(
                value,
                f"{value} is a method that is never called; it lacks its parentheses{more}",
                fix,
                crash=crash_site(program),
            )
