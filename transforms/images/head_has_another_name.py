"""## Why it matters

Each family of library models has its own name for the last layer: `fc`, `classifier`, `heads.head`. Code for one family
fails on another.

## Example

```python
model = models.vgg16()
width = model.fc.in_features  # its head is `classifier[6]`
```

## When it holds back

It needs a run, and explains: the same code may serve other architectures, and a head of several layers can be replaced
in more than one way.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.modules import MODEL_LIBRARIES
from codemods.facts.library.vision import HEAD_NAMES
from codemods.facts.model.evidence import library_type
from codemods.facts.model.objects import made_by
from codemods.facts.queries.failures import failing_expression, failing_value, scene_of
from codemods.facts.queries.phrases import kind_of
from codemods.rules import Finding, Note, Program, Spot, rule


@rule
def head_has_another_name(program: Program) -> Iterator[Finding]:
    """A library model's head is looked for under the wrong name."""
    lookup, node = scene_of(program).lookup, failing_expression(program)
    model = failing_value(program, node.value) if isinstance(node, ast.Attribute) else None
    if lookup is None or lookup.owner is None or model is None or node is None or not lookup.head or lookup.wrapped:
        return
    place, code = Spot(model.source, node), model.source.segment(model.node)
    if lookup.name in HEAD_NAMES and lookup.owner.types[0].startswith(MODEL_LIBRARIES):
        message = (
            f"{model} is {kind_of(lookup.owner)}, which has no `{lookup.name}`; its head is `{code}.{lookup.head}`"
        )
        causes = tuple(Note(made, "the model is made here") for made in filter(None, [made_by(model)]))
        yield Finding(place, message, crash=place, causes=causes)
    elif lookup.name in ("in_features", "out_features") and library_type(lookup.owner) == "torch.nn.Sequential":
        message = (
            f"{model} is a `Sequential` of several layers, with no `{lookup.name}`; its last with weights is "
            f"`{code}{lookup.head}`"
        )
        yield Finding(place, message, crash=place)
