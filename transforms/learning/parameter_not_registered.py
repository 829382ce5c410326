"""## Why it matters

`.to(device)` and `.cuda()` on an `nn.Parameter` give a plain tensor. On a GPU the module then has no such parameter: no
optimizer holds it, no checkpoint saves it, and it keeps its first values. On the CPU all is well, which hides it.

## Example

```diff
-        self.scale = nn.Parameter(torch.ones(width)).to(device)
+        self.scale = nn.Parameter(torch.ones(width).to(device))
```

The fix is unsafe: it trains more weights, and older checkpoints lack them.

## When it holds back

The parameter is frozen, or is no attribute of a module. One that is made after `__init__` is explained.
"""

import ast
from collections.abc import Iterator

from codemods.facts.operations import method_of
from codemods.facts.queries.order import chain
from codemods.rules import GPU, HOLE, Finding, Fix, Kind, Program, Replace, Wrap, quoted, rule


@rule
def parameter_not_registered(program: Program) -> Iterator[Finding]:
    """A parameter is moved to the GPU as it is made, which leaves a plain tensor that is never trained."""
    for made in program.calls("torch.nn.Parameter"):
        is_frozen = (flag := made.argument(1, "requires_grad")) is not None and flag.constant is not True
        move = next((use for use in made.result.uses if use.op in ("to", "cuda") and use.receiver is made.result), None)
        if is_frozen or move is None or move.result.device != GPU or made.result.device == GPU or not made.args:
            continue
        if made.loops and method_of(made.frame, Kind.MODULE) is None:
            continue  # set anew in each step from outside, it is an input whose gradient is wanted
        match move.statement:
            case ast.Assign([ast.Attribute(owner) as target], value) if value is move.node:
                if any(one.kind is Kind.MODULE for one in program.values_at(owner)):
                    segment = made.source.segment
                    moved = segment(move.node).removeprefix(segment(made.node))
                    message = (
                        f"`{move.op}` turns the parameter into a plain tensor on a GPU, so {quoted(segment(target))} "
                        "is not registered: no optimizer gets it, and it is never trained or saved"
                    )
                    edits = (
                        Replace(made.source, move.node, made.result.node),
                        Wrap(made.source, made.args[0].node, HOLE + moved),
                    )
                    fix = Fix.unsafe(*edits) if moved.startswith(".") and "\n" not in moved else None
                    if all(getattr(link.frame.node, "name", "") != "__init__" for link in chain(made)):
                        message, fix = f"{message}; make it in `__init__`, before the optimizer and any load", None
                    yield Finding(made, message, fix)
