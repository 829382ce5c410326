"""## Why it matters

A tensor that requires gradients and comes from no operation, such as a weight, may change in place only under
`no_grad`.

## Example

```diff
-w -= rate * w.grad
+with torch.no_grad():
+    w -= rate * w.grad
```

## When it holds back

- It needs a run.
- In a `forward`, and where the change is neither an update from `.grad` nor a fill or a clamp, gradients may be meant
  to flow through it. That is explained.
- So is a leaf that shares its memory with data that is read again, and an update of weights that an optimizer
  also steps, or that the loop, or the helper's caller, gives a second name.
"""

import ast
from collections.abc import Iterator
from itertools import takewhile

from codemods.facts.library.modules import births
from codemods.facts.model.values import SAME_OBJECT
from codemods.facts.project.syntax import parent_of, suite_of
from codemods.facts.queries.failures import calls_on_the_way
from codemods.facts.queries.identity import modules_behind
from codemods.facts.queries.provenance import binding_trail
from codemods.remedies.copies import lost_write
from codemods.remedies.no_grad import under_no_grad
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Program,
    Value,
    failed_with,
    inside,
    line_of,
    ops,
    rule,
    same_binding,
    same_memory,
    updates,
    within,
)

from ._leaves import is_made_a_leaf

_KEEP_THE_MEMORY = (*ops.DETACHES, "Variable", "Parameter", "requires_grad_")


@rule
def leaf_changed_in_place(program: Program) -> Iterator[Finding]:
    """A weight, or another leaf that requires gradients, is changed in place with gradients on."""
    if not failed_with(program, "leaf Variable that requires grad"):
        return
    for call in [one for one in calls_on_the_way(program) if ops.mutates(one.op) and one.operands][-1:]:
        leaf = call.operands[0]
        message = f"{leaf} is a leaf that requires gradients, and is changed in place while they are on"
        is_update = _reads_gradient(call.statement) or call.op in (*ops.FILLS, "clamp_", "setitem")
        is_whole = isinstance(call.statement, (ast.AugAssign, ast.Expr)) or call.op == "setitem"
        is_in_forward = any(above.name == "Module.forward" for above in call.frame.callers())
        edits = None
        if (original := _shares_memory_with(leaf)) is not None:
            message += f"; that would also change {original} ({line_of(original, call)}), so work on a `clone()`"
            yield Finding(call, message, crash=call)
            continue
        is_update &= not _is_a_second_name(call, leaf)
        is_update &= not (_is_update(call.statement) and _is_also_stepped(program, call, leaf))
        if is_update and is_whole and not is_in_forward and not any(one.graph for one in call.operands[1:]):
            suite = suite_of(call.source, call.statement)
            following = takewhile(_is_update, suite[suite.index(call.statement) + 1 :])
            edits = under_no_grad(call.frame, call.time, [call.statement, *following])
        advice = "" if edits else "; do it under `torch.no_grad()` if it is an update, or else work on a `clone()`"
        causes = tuple(binding_trail(leaf, "a leaf")[-1:])
        yield Finding(call, message + advice, Fix.safe(*edits) if edits else None, crash=call, causes=causes)


def _shares_memory_with(leaf: Value) -> Value | None:
    """The tensor that it was made of, if that is read after the change."""
    views = same_memory.upstream(*leaf.upstream(lambda one: one.derivation in SAME_OBJECT or is_made_a_leaf(one)))
    for view in sorted(views, key=lambda one: one.time):
        if view.call and view.call.op in _KEEP_THE_MEMORY and view.call.operands:
            original = view.call.operands[0]
            if lost_write(original, [view], view.time):
                return original
    return None


def _is_a_second_name(call: Call, leaf: Value) -> bool:
    """`fast = w` in each pass reads as a fresh copy, which the update would then not be."""
    bound = (one for one in same_binding.upstream(leaf) if one.is_written and one.frame is call.frame)
    for name in (one for one in bound if any(within(one, loop) for loop in call.loops)):
        match parent_of(name.source, name.node):
            case ast.Assign([ast.Name()], ast.Name()):
                return True
    return _is_returned_to_another_name(call, leaf)


def _is_returned_to_another_name(call: Call, leaf: Value) -> bool:
    """`new = step(old)` reads as if the two then differed."""
    caller = call.frame.caller
    match caller and caller.statement:
        case ast.Assign([ast.Name(name)], node) if caller and node is caller.node:
            given = set(same_binding.upstream(leaf)).intersection(caller.args)
            is_returned = not set(births(leaf)).isdisjoint(births(caller.result))
            return is_returned and any(getattr(one.node, "id", name) != name for one in given)
    return False


def _is_also_stepped(program: Program, call: Call, leaf: Value) -> bool:
    """Weights that an optimizer steps in the same loop may be meant to be copied first, as in meta-learning."""
    steps = (step for loop in call.loops for step in inside(updates(program), loop))
    own = modules_behind(program, leaf)
    return any(not own.isdisjoint(modules_behind(program, one.optimizer)) for one in steps)


def _reads_gradient(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Attribute) and node.attr == "grad" for node in ast.walk(statement))


def _is_update(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.AugAssign) and _reads_gradient(statement)
