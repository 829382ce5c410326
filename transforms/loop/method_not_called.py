"""## Why it matters

`optimizer.step` without parentheses looks the method up and throws it away. Python does not complain, and the model
does not learn. The same goes for `backward`, `zero_grad`, a scheduler's `step`, and a module's `train` and `eval`.

`model.parameters` given to an optimizer, `model.state_dict` saved or loaded, `loss.item` in a sum and
`with torch.no_grad:` are the same slip.

## Example

```diff
 loss.backward()
-optimizer.step
+optimizer.step()
```

The fix is unsafe, since it changes the training, unless the line raises as it is.

## When it holds back

- The name is a property of one of the project's own classes, or a method that takes arguments.
- The line only shows the method at the end of a notebook cell, or probes for it inside `try`.
- `ReduceLROnPlateau.step` and `LBFGS.step` need an argument, so they are reported and not fixed.
  So is a `backward` whose graph a later one needs.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.syntax import parent_of
from codemods.facts.training.updates import graph_of
from codemods.rules import (
    HOLE,
    Finding,
    Fix,
    Kind,
    Program,
    Spot,
    Stakes,
    Value,
    Wrap,
    backwards,
    gradient_flow,
    instance_of,
    quoted,
    rule,
)

from ._uncalled_methods import passed_uncalled, uncalled_methods


@rule
def method_not_called(program: Program) -> Iterator[Finding]:
    """`step`, `backward` or `zero_grad` is written without its parentheses."""
    for statement, method, owner in uncalled_methods(program):
        source, obj = owner.source, instance_of(owner)
        above = parent_of(source, statement)
        is_shown = source.is_notebook and isinstance(above, ast.Module) and method not in ("train", "eval")
        if is_shown or (isinstance(above, ast.Try) and above.body == [statement]):
            continue
        needs_argument = method == "step" and (
            owner.kind is Kind.UNKNOWN or (obj is not None and obj.type.endswith(("ReduceLROnPlateau", "LBFGS")))
        )
        frees_a_graph = method == "backward" and _is_differentiated_later(program, owner, statement)
        fix = None if needs_argument or frees_a_graph else Fix.unsafe(Wrap(source, statement.value, f"{HOLE}()"))
        message = f"{quoted(source.segment(statement.value))} has no parentheses, so it is never called"
        yield Finding(Spot(source, statement), message, fix, stakes=Stakes.SPOILS_TRAINING)
    for given, use, raises in passed_uncalled(program):
        edit = Wrap(given.source, given.node, f"{HOLE}()")
        message = f"{given} has no parentheses, so it is the function itself, not its result"
        yield Finding(given, message, Fix((edit,), is_safe=raises), crash=use if raises else None)


def _is_differentiated_later(program: Program, loss: Value, own_line: ast.stmt) -> bool:
    """Whether another backward pass goes through a part of its graph, which this one would free."""
    own = {one for one in gradient_flow.upstream(loss) if one.call and one.call.op == "forward" and one.graph}
    later = (call for call in backwards(program) if call.time > loss.time and call.statement is not own_line)
    return any(not own.isdisjoint(graph_of(program, call)) for call in later)
