"""## Why it matters

A recurrent layer returns a pair: its output at every step, and its last state. The next layer takes only one of them,
so an `LSTM` or a `GRU` cannot stand in the middle of a `Sequential`.

## Example

```diff
-steps = self.lstm(x)
+steps, _ = self.lstm(x)
 return self.fc(steps[:, -1])
```

An LSTM's state is a pair too: `_, state = self.lstm(x)` becomes `_, (state, _) = ...` where its one use needs a tensor.

## When it holds back

It needs a run. In a `Sequential`, where an option picks the layer, or where it is also used as a pair or read as
the state, it is explained. So it is in a loop over chunks that gives each the same state.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.syntax import names_read, parent_of
from codemods.facts.queries.failures import failing_expression, failing_value, failing_values
from codemods.facts.queries.library_names import reads_after
from codemods.facts.queries.lost_steps import same_state_each_time
from codemods.facts.queries.phrases import layer_name
from codemods.facts.tables import layer_table as table
from codemods.remedies.spelling import unindented
from codemods.rules import (
    HOLE,
    Call,
    Finding,
    Fix,
    Kind,
    LayerCall,
    Program,
    Replace,
    Value,
    Wrap,
    backwards,
    crash_site,
    exact_items,
    failed_with,
    failing_calls,
    inside,
    layer_calls,
    line_of,
    ops,
    readers,
    rule,
    same_object,
)

from ._classes import is_always_this_layer


@rule
def recurrent_pair_as_tensor(program: Program) -> Iterator[Finding]:
    """The pair that a recurrent layer returns is used as a tensor."""
    if not failed_with(program, "tuple"):
        return
    failed = failing_calls(program)
    given = {value for call in failed for value in call.inputs} | set(failing_values(program))
    for used in layer_calls(program, (*table.RECURRENT, "MultiheadAttention")):
        yield from _state_as_tensor(program, used) if used.name == "LSTM" else ()
        call, aliases = used.call, list(same_object.downstream(used.call.result))
        takers = [one for one in failed if one is not call and not set(aliases).isdisjoint(one.inputs)]
        is_read = (
            isinstance(node := failing_expression(program), (ast.Attribute, ast.Subscript))
            and failing_value(program, node.value) in aliases
        )
        if given.isdisjoint(aliases) or not (takers or is_read):
            continue
        crash = takers[-1] if takers else crash_site(program)
        pair = "(output, weights)" if used.name == "MultiheadAttention" else "(output, hidden state)"
        message = f"{layer_name(used, call)} returns the tuple {pair}, which {line_of(crash, call)} uses as a tensor"
        statement = call.statement
        is_direct = call.receiver is not None and call.receiver.node is getattr(call.node, "func", None)
        is_indexed = any(use.op == "getitem" and use.args[1].kind is Kind.INT for use in readers(aliases))
        is_unpacked = any(
            isinstance(above := parent_of(one.source, one.node), ast.Assign) and isinstance(above.targets[0], ast.Tuple)
            for one in aliases
            if one.is_written
        )
        if not is_direct:
            advice = "a `Sequential` passes on the whole pair, so write a `forward` that takes the first"
            yield Finding(used.layer.made or call, f"{message}; {advice}", crash=crash)
        elif any(_picks_a_layer(program, one, used) for one in aliases if one.is_written):
            yield Finding(call, f"{message}; that use suits the state, which is its second item", crash=crash)
        elif used.name in table.RECURRENT and (state := _state_of_every_chunk(program, call)):
            yield Finding(
                call, f"{message}; take its first item, and keep the second if {state} is to go on", crash=crash
            )
        elif is_indexed or is_unpacked or not is_always_this_layer(program, used):
            yield Finding(call, f"{message}; take its first item", crash=crash)
        elif isinstance(statement, ast.Assign) and statement.value is call.node and "_" not in call.frame.history:
            code = f"{call.source.segment(statement.targets[0])}, _ = {unindented(call.source, call.node)}"
            yield Finding(call, message, Fix.safe(Replace(call.source, statement, code)), crash=crash)
        elif isinstance(call.node, ast.Call):
            yield Finding(call, message, Fix.safe(Wrap(call.source, call.node, f"{HOLE}[0]")), crash=crash)


def _state_of_every_chunk(program: Program, layer: Call) -> Value | None:
    """A loop within one pass that gives the same state each time is meant to carry it on."""
    state = same_state_each_time(layer)
    return state if state and not inside(backwards(program), layer.loops[0]) else None


def _state_as_tensor(program: Program, used: LayerCall) -> Iterator[Finding]:
    """An LSTM's state is a pair in its turn, where a GRU's is a tensor."""
    call, node = used.call, failing_expression(program)
    aliases = list(same_object.downstream(*(exact_items(call.result) or ())[1:]))
    if not isinstance(node, ast.Attribute) or failing_value(program, node.value) not in aliases:
        return
    crash, fix = crash_site(program), None
    match call.statement:
        case ast.Assign([ast.Tuple([_, ast.Name(name) as target])], assigned) if assigned is call.node:
            is_only_use = reads_after(call.source, target) == [node.value] and "_" not in names_read(call.frame.node)
            may_want_both = node.attr in ops.MOVES | ops.DETACHES | ops.COPIES
            if is_only_use and not may_want_both and is_always_this_layer(program, used):
                fix = Fix.safe(Replace(call.source, target, f"({name}, _)"))
    state = f"the state of {layer_name(used, call)} is the pair (hidden, cell)"
    yield Finding(call, f"{state}, which {line_of(crash, call)} uses as a tensor", fix, crash=crash)


def _picks_a_layer(program: Program, pair: Value, used: LayerCall) -> bool:
    """`[1, :, :]` and `view(layers, ...)` suit the state. So do `[-1, :, :]` and `.mean(0)`, unless time is first."""
    match parent_of(pair.source, pair.node):
        case ast.Subscript(owner, ast.Tuple([first, *_])) if owner is pair.node:
            numbers = [index.integer for index in program.values_at(first) if index.kind is Kind.INT]
            return any(number != -1 or used.layer.setting("batch_first") for number in numbers)
        case ast.Attribute(_, "view" | "reshape") as method:
            sizes = getattr(parent_of(pair.source, method), "args", [])
            layers = used.layer.setting("num_layers") or 1
            stacked = (layers, 2 * layers) if used.layer.setting("bidirectional") else (layers,)
            return len(sizes) > 2 and any(size.integer in stacked for size in program.values_at(sizes[0]))
        case ast.Attribute() as method if used.layer.setting("batch_first"):
            call = parent_of(pair.source, method)
            given = [*call.args, *(one.value for one in call.keywords)] if isinstance(call, ast.Call) else []
            is_along_a_dim = method.attr in (*ops.REDUCTIONS, "squeeze", "transpose")
            return is_along_a_dim and any(axis.integer == 0 for node in given[:1] for axis in program.values_at(node))
    return False
