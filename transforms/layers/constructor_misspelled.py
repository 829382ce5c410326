"""## Why it matters

Python calls only `__init__`, with two underscores on each side. Under any other spelling no layer is ever made, and the
error speaks of an empty list of parameters, a missing attribute or unexpected arguments.

## Example

```diff
 class Net(nn.Module):
-    def _init_(self):
+    def __init__(self):
```

## When it holds back

It needs a run that fails. A class that has a constructor, or a method that something calls by name, is left alone.
"""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

from codemods.facts.queries.library_names import attributes_named
from codemods.remedies.spelling import unindented
from codemods.rules import Finding, Fix, Program, Replace, Spot, crash_site, failed_with, rule, suits_any_operand

from ._classes import built_classes, methods_of


@suits_any_operand
@rule
def constructor_misspelled(program: Program) -> Iterator[Finding]:
    """A module's or a dataset's `__init__` is misspelled, so it never runs."""
    if not failed_with(program, "empty parameter list|has no attribute|takes no arguments|__init__\\(\\)"):
        return
    for cls in built_classes(program):
        source = cls.frame.source
        for method in methods_of(cls) if cls.find("__init__") is None else ():
            if not method.name.startswith("_") or not get_close_matches(
                method.name.strip("_").lower(), ["init"], cutoff=0.75
            ):
                continue
            own = set(ast.walk(method))
            uses = (node for one in program.sources for node in attributes_named(one, method.name))
            if all(node in own or ast.unparse(node).startswith("super(") for node in uses):
                code = re.sub(rf"\b{method.name}\b", "__init__", unindented(source, method))
                message = (
                    f"`{method.name}` is not the constructor `__init__`, so it never runs and `{cls.node.name}` is "
                    "left empty"
                )
                fix = None if method.decorator_list else Fix.safe(Replace(source, method, code))
                yield Finding(Spot(source, method), message, fix, crash=crash_site(program))
