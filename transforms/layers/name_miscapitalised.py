"""## Why it matters

The names of layers, losses, optimizers and transforms have capitals in odd places, and no other spelling exists.

## Example

```diff
-self.act = nn.Relu()
+self.act = nn.ReLU()
```

## When it holds back

It needs a run. Only a name in torch or torchvision that differs from a class's by its capitals alone is repaired.
"""

import ast
from collections.abc import Iterator

from codemods.facts.queries.failures import failing_expression, scene_of
from codemods.rules import Finding, Fix, Program, Replace, Spot, crash_site, failed_with, rule, suits_any_operand


@suits_any_operand
@rule
def name_miscapitalised(program: Program) -> Iterator[Finding]:
    """A class of torch's is written with the wrong capitals, as in `nn.Relu`."""
    lookup, node = scene_of(program).lookup, failing_expression(program)
    if lookup is None or not isinstance(node, ast.Attribute) or not failed_with(program, r"module 'torch(vision)?\."):
        return
    for name in lookup.similar[:1]:
        if name.lower() == lookup.name.lower() and name[0].isupper():
            place = Spot(crash_site(program).source, node)
            fix = Fix.safe(Replace(place.source, node, f"{place.source.segment(node.value)}.{name}"))
            yield Finding(place, f"there is no `{lookup.name}`; it is spelled `{name}`", fix, crash=place)
