"""## Why it matters

`async` has been a reserved word since Python 3.7, so `.cuda(async=True)` is a syntax error, and nothing in its file
runs. torch calls that parameter `non_blocking` now. The rest of the file is checked and repaired as usual.

## Example

```diff
-target = target.cuda(async=True)
+target = target.cuda(non_blocking=True)
```

## When it holds back

- In a notebook, or in any other call than `cuda`, `to`, `type` and `copy_`, it is only a syntax error.
- The project uses Python 3.6 or earlier.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.text_search import nodes_at, offsets_of
from codemods.facts.queries.library_names import keyword_of
from codemods.remedies.spelling import unindented
from codemods.rules import Finding, Fix, Program, SetKeyword, Spot, rule, since, suits_any_operand
from codemods.sources.reserved import ASYNC


@since("python", "3.7")
@suits_any_operand
@rule
def async_keyword(program: Program) -> Iterator[Finding]:
    """`async=True` is passed to a move, which is a syntax error now."""
    for source in (source for source in program.sources if source.hides_reserved_word):
        for node in nodes_at(source, offsets_of(source, ASYNC)):
            if isinstance(node, ast.Call) and (given := keyword_of(node, ASYNC)):
                renamed = SetKeyword(source, node, "non_blocking", unindented(source, given))
                fix, at = Fix.safe(SetKeyword(source, node, ASYNC, None), renamed), Spot(source, given)
                yield Finding(at, "`async` is a reserved word now; the parameter is `non_blocking`", fix, crash=at)
