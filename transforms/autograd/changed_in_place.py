"""## Why it matters

Backward needs some tensors as the forward pass left them. If one is changed in place first, by `+=`, a method that ends
in `_`, `inplace=True` or an optimizer's step, it raises far from the line that did it. A second run finds that line.

## Example

```diff
 out = self.relu(self.conv(x))
-out += shortcut
+out = out + shortcut
```

## When it holds back

- It needs a run.
- A step, an assignment to an item, and a write that other code reads through another name, as in a hook or
  in another call of a helper, are explained.
"""

import ast
import re
from collections.abc import Iterator

from codemods.facts.model.objects import container_of, made_by
from codemods.facts.model.slices import are_numbers_read
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.contexts import is_from_an_unseen_caller
from codemods.facts.queries.failures import scene_of
from codemods.facts.queries.layouts import data_of, step_name
from codemods.facts.queries.order import innermost_loop, stands_alone
from codemods.facts.queries.run_places import calls_at, place_at
from codemods.remedies.spelling import unindented
from codemods.rules import (
    Call,
    Edit,
    Finding,
    Fix,
    Located,
    Note,
    Program,
    Replace,
    SetKeyword,
    Value,
    contained_in,
    crash_site,
    failed_with,
    instance_of,
    line_of,
    ops,
    quoted,
    rule,
    same_memory,
)
from codemods.smoke.scene import GraphFault

_HAVE_PLAIN_FORMS = ops.POINTWISE | ops.VIEWS | {"masked_fill", "scatter", "scatter_add", "index_add", "cumsum"}


@rule
def changed_in_place(program: Program) -> Iterator[Finding]:
    """A tensor that backward needs is changed in place, or by an optimizer's step."""
    fault = scene_of(program).graph
    if fault is None or not fault.written or not failed_with(program, "modified by an inplace operation"):
        return
    crash, forward = crash_site(program), place_at(program, fault.stack)
    causes = (Note(forward, f"`{fault.operation}` keeps the tensor for backward here"),)
    calls = calls_at(program, fault.written)
    if step := next((call for call in calls if call.op == "step"), None):
        yield Finding(step, _about_a_step(step, forward, crash), crash=crash, causes=causes)
        return
    writes = _writes(calls, fault)
    place = (_layer_of(writes[0]) or writes[0]) if writes else place_at(program, fault.written)
    code = quoted(place.source.segment(place.node))
    message = (
        f"{code} changes a tensor in place that the backward pass ({line_of(crash, place)}) needs as "
        f"`{fault.operation}` ({line_of(forward, place)}) had it"
    )
    edits = [edit for call in writes if (edit := _out_of_place(call))]
    edits = [] if any(_is_relied_on(program, call) for call in writes) else edits
    # The edit is also made for every other call of its function.
    twins = [twin for call in writes for twin in program.ops(call.op) if twin.node is call.node and twin not in writes]
    edits = [] if any(_is_read_otherwise(program, twin) for twin in twins if _has_an_argument_changed(twin)) else edits
    if any(map(_is_for_the_caller, writes)):
        advice = "the change reaches this function's caller only in place, so make a new tensor and return it"
        yield Finding(place, f"{message}; {advice}", crash=crash, causes=causes)
    elif edits and len(edits) == len(writes) and not any(_is_read_otherwise(program, call) for call in writes):
        yield Finding(place, message, Fix.safe(*dict.fromkeys(edits)), crash=crash, causes=causes)
    else:
        advice = "write to a `clone()`, or build a new tensor with `torch.stack` or `torch.where`"
        if any(map(_layer_of, writes)):
            advice = "give it `inplace=False`, and use its result wherever the changed input was read"
        yield Finding(place, f"{message}; {advice}", crash=crash, causes=causes)


def _about_a_step(step: Call, forward: Located, crash: Located) -> str:
    if isinstance(crash, Call) and crash.time < step.time:
        return (
            f"{step} has changed the weights since the forward pass at {line_of(forward, step)}, whose graph the next "
            f"round's backward pass ({line_of(crash, step)}) still goes through; `detach()` what is kept from round to "
            "round, or work it out anew in each, and drop any `retain_graph=True`"
        )
    return (
        f"{step} changes weights that the backward pass at {line_of(crash, step)} still needs, as their forward pass "
        f"({line_of(forward, step)}) ran before the step; run that forward pass again after it, or take every backward "
        "pass before the first step"
    )


def _layer_of(call: Call) -> Call | None:
    return made_by(call.receiver) if call.op == "forward" else None


def _flag(call: Call) -> Value | None:
    layer = instance_of(call.receiver) if call.op == "forward" else None
    flag = (layer.attributes if layer else call.keywords).get("inplace")
    return flag if flag is not None and flag.constant is True and flag.is_written else None


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def _writes(calls: list[Call], fault: GraphFault) -> list[Call]:
    writes = [call for call in calls if ops.mutates(call.op) or _flag(call)]
    named = [call for call in writes if _letters(step_name(call)) == _letters(fault.writer)] or writes
    makers = {call: (origin.call for origin in data_of(call).origins()) for call in named if call.op == "forward"}
    after = [
        call for call in makers if any(_letters(step_name(one)) == _letters(fault.operation) for one in makers[call])
    ]
    return after or named


def _out_of_place(call: Call) -> Edit | None:
    if (flag := _flag(call)) is not None:
        holder = _layer_of(call) or call
        if stands_alone(call) or not isinstance(flag.node, ast.Constant) or not isinstance(holder.node, ast.Call):
            return None
        is_named = "inplace" in holder.keywords
        return (
            SetKeyword(holder.source, holder.node, "inplace", None)
            if is_named
            else Replace(flag.source, flag.node, "False")
        )
    source, statement = call.source, call.statement
    if isinstance(call.node, ast.AugAssign) and isinstance(call.node.target, ast.Name):
        name = call.node.target.id
        return Replace(
            source, statement, f"{name} = {ast.unparse(ast.BinOp(ast.Name(name), call.node.op, call.node.value))}"
        )
    if not isinstance(call.node, ast.Call) or call.op.removesuffix("_") not in _HAVE_PLAIN_FORMS or not call.receiver:
        return None
    # A chain of such methods is rewritten as one.
    chain, root = call.node, call.node
    while isinstance(above := parent_of(source, chain), ast.Attribute) and isinstance(
        outer := parent_of(source, above), ast.Call
    ):
        chain = outer
    code = re.sub(
        r"\.(\w+)_\(",
        lambda found: f".{found[1]}(" if found[1] in _HAVE_PLAIN_FORMS else found[0],
        unindented(source, chain),
    )
    if not isinstance(statement, ast.Expr) or statement.value is not chain:
        return Replace(source, chain, code)
    owner = getattr(root.func, "value", None)
    return Replace(source, statement, f"{owner.id} = {code}") if isinstance(owner, ast.Name) and chain is root else None


def _memory_written_by(write: Call) -> list[Value]:
    return list(same_memory.upstream(data_of(write) if write.op == "forward" else write.operands[0]))


def _is_read_otherwise(program: Program, call: Call) -> bool:
    """Whether code may see the write through another name or a container, or in a later pass."""
    if not are_numbers_read(call.result.downstream()):
        return True  # nothing reads it by this name, so it is there for another
    earlier = _memory_written_by(call)
    loop = innermost_loop(call)
    is_old = loop is not None and any(one.is_written and one.time < loop.start for one in earlier)
    own = set(call.result.downstream())
    later = (one for one in same_memory.downstream(*earlier) if one.is_written and one.time > call.end)
    holders = (one for one in program.values() if one.time > call.end and container_of(one) is not None)
    is_held = not set(earlier).isdisjoint(contained_in(*holders))
    return is_old or is_held or any(one not in own for one in later)


def _has_an_argument_changed(write: Call) -> bool:
    caller = write.frame.caller
    return caller is not None and any(one.time < caller.time for one in _memory_written_by(write))


def _is_for_the_caller(write: Call) -> bool:
    """Whether a hook, or another function that nothing is seen to call, changes its argument and does not return it."""
    is_returned = not set(write.result.downstream()).isdisjoint(contained_in(*write.frame.returns))
    return write.op != "forward" and is_from_an_unseen_caller(write.operands[0]) and not is_returned


def _is_relied_on(program: Program, call: Call) -> bool:
    """Whether another call of the same layer needs it to work in place."""
    made = _layer_of(call)
    others = (one for one in program.ops("forward") if made and getattr(_layer_of(one), "node", None) is made.node)
    return any(map(stands_alone, others))
