"""## Why it matters

Most tensor operations, and all layers, return a new tensor and leave their input as it was. If nothing keeps the
result, the mask, the activation or the layer has no effect.

## Example

```diff
-        scores.masked_fill(padding, -1e9)
+        scores = scores.masked_fill(padding, -1e9)
         weights = scores.softmax(dim=-1)
```

A layer's output that is overwritten before anything reads it is explained. So is a packed sequence that nothing
reads, while a recurrent layer takes the padded one.
A bare `map(...)`, as in Python 2, gets a `list`.

## When it holds back

- The operation works in place, or may be a function in a layer's place, or the tensor is not used afterwards.
- A function that goes on to change its argument in place is explained: a new tensor would not reach its caller.
  So is a tensor whose `.grad` is read.
- The statement may be there to be shown in a notebook, to raise an error, or to run a hook.
"""

import ast
from collections.abc import Iterator

from codemods.facts.operations import method_of
from codemods.facts.project.syntax import names_read, parent_of, suite_of
from codemods.facts.queries.attributes import attribute_reads
from codemods.facts.queries.layouts import step_name
from codemods.facts.queries.library_names import reads_after
from codemods.facts.queries.order import stands_alone
from codemods.facts.tables import layer_table
from codemods.rules import (
    HOLE,
    Call,
    Finding,
    Fix,
    Instance,
    Kind,
    Program,
    Release,
    Replace,
    Spot,
    Wrap,
    instance_of,
    layer_calls,
    line_of,
    ops,
    options_of,
    rule,
    same_memory,
    same_object,
)

_LAYERS = (*layer_table.ACTIVATIONS, *layer_table.DROPOUTS, *layer_table.NORMS)
_FUNCTIONS = {
    *(ops.POINTWISE - ops.COMPARISONS - ops.ARITHMETIC),
    *(ops.ALONG_A_DIM - {"batch_norm"}),
    *"masked_fill scatter index_fill relu leaky_relu gelu dropout add sub mul div".split(),
}


@rule
def result_discarded(program: Program) -> Iterator[Finding]:
    """An operation or a layer is applied, and its result is thrown away."""
    for call in program.ops("forward", *_FUNCTIONS):
        if stands_alone(call) and (name := _left_unchanged(program, call)):
            message = f"{call} returns a new tensor, which nothing keeps, so `{name}` goes on unchanged"
            code = f"{name} = {call.source.segment(call.node)}"
            can_assign = False
            if write := _later_write(call):
                message += f"; {write} ({line_of(write, call)}) changes it in place, so do that here too"
            elif _is_gradient_read(program, call):
                message += "; its `.grad` is read, so change it in place, under `no_grad`"
            else:
                can_assign = call.node.lineno == call.node.end_lineno
            yield Finding(call, message, Fix.unsafe(Replace(call.source, call.statement, code)) if can_assign else None)
        elif call.op == "forward" and (later := _overwriting(call)):
            where = line_of(Spot(call.source, later), call)
            is_idle = all(other.node is call.node for other in program.ops("forward") if _is_same_layer(other, call))
            effect = ", so that layer is skipped and never trained" if is_idle else ""
            yield Finding(call, f"the output of {call} is overwritten ({where}) before it is read{effect}")
    for packing, layer in _unread_packings(program):
        where = line_of(layer, packing)
        yield Finding(packing, f"nothing reads the packed sequence, so {layer} ({where}) also goes over the padding")
    for call in filter(stands_alone, program.calls("builtins.map")):
        if isinstance(call.node, ast.Call) and not (
            call.source.is_notebook and call.statement in call.source.tree.body
        ):
            message = "`map` calls nothing until its result is read, so this statement has no effect"
            fix = Fix.unsafe(Wrap(call.source, call.node, f"list({HOLE})"))
            yield Finding(call, message, fix, since=Release("python", "3.0"))


def _unread_packings(program: Program) -> Iterator[tuple[Call, Call]]:
    """Each with the recurrent layer that gets the padded rows in its place."""
    for packing in program.ops("pack_padded_sequence"):
        match packing.statement:
            case ast.Assign([ast.Name() as name], node) if node is packing.node:
                is_unread = not reads_after(packing.source, name)
            case _:
                is_unread = stands_alone(packing)
        padded = set(same_object.around(*packing.args[:1])) if is_unread else set()
        for used in layer_calls(program, layer_table.RECURRENT) if padded else ():
            if used.input in padded and used.call.frame is packing.frame and used.call.time > packing.time:
                yield packing, used.call


def _later_write(call: Call) -> Call | None:
    """A change in place to a parameter, which its caller would no longer see once the name has a new tensor."""
    given = call.operand(0, "input")
    same = same_object.around(given) if given else []
    if call.frame.function is None or any(one.call and one.call.frame is call.frame for one in same):
        return None
    writes = (use for one in same for use in one.uses if use.receiver is one and ops.mutates(use.op))
    return next((use for use in writes if use.frame is call.frame and use.time > call.time), None)


def _is_gradient_read(program: Program, call: Call) -> bool:
    """The new tensor would be no leaf, and have no `.grad`."""
    same = set(same_memory.around(*call.operands[:1]))
    return any(owner in same for owner, _ in attribute_reads(program, "grad"))


def _may_be_a_function(program: Program, call: Call) -> bool:
    """Another path puts one in the layer's place, which may work in place and return nothing."""
    callees = program.values_at(call.node.func) if isinstance(call.node, ast.Call) else ()
    return any(option.kind is not Kind.MODULE for callee in callees for option in options_of(callee))


def _is_same_layer(one: Call, other: Call) -> bool:
    return instance_of(one.receiver) is instance_of(other.receiver)


def _left_unchanged(program: Program, call: Call) -> str | None:
    given = call.operand(0, "input")
    if given is None or not given.is_written or not isinstance(given.node, ast.Name) or call.body is not None:
        return None
    if (
        not call.name.startswith(("Tensor.", "torch."))
        or ops.mutates(call.op)
        or {"out", "inplace"} & set(call.keywords)
    ):
        return None
    if call.op == "forward":
        made = (instance_of(call.receiver) or Instance()).made
        may_be_in_place = made is None or "inplace" in made.keywords or any(one.kind is Kind.BOOL for one in made.args)
        is_inside = method_of(call.frame, Kind.MODULE) is not None and not program.has_word("register_forward_hook")
        if step_name(call) not in _LAYERS or may_be_in_place or not is_inside or call.grad_enabled is False:
            return None
        if _may_be_a_function(program, call):
            return None
    elif call.name.startswith("torch.nn.functional.") and any(one.kind is Kind.BOOL for one in call.args[1:]):
        return None  # `inplace`, by its position
    above = parent_of(call.source, call.statement)
    if isinstance(above, (ast.Try, ast.With)) and len(above.body) == 1:
        return None
    if call.source.is_notebook and isinstance(above, ast.Module):
        return None
    suite = suite_of(call.source, call.statement)
    is_read = given.node.id in names_read(*suite[suite.index(call.statement) + 1 :]) or (
        isinstance(above, (ast.If, ast.For, ast.While)) and bool(reads_after(call.source, given.node))
    )
    return given.node.id if is_read and given.node.id in call.frame.history else None


def _overwriting(call: Call) -> ast.stmt | None:
    """The next statement, if it assigns to the same name without reading it."""
    if step_name(call) not in layer_table.WEIGHTED or method_of(call.frame, Kind.MODULE) is None:
        return None
    match call.statement:
        case ast.Assign([ast.Name(name)]) if name != "_":
            pass
        case _:
            return None
    if any(value.uses for value in same_object.downstream(call.result)):
        return None
    suite = suite_of(call.source, call.statement)
    match suite[suite.index(call.statement) + 1 :]:
        case [ast.Assign([ast.Name(again)], ast.Call()) as later, *_] if again == name and name not in names_read(
            later
        ):
            return later
    return None
