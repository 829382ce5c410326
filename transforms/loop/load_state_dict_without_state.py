"""## Why it matters

`load_state_dict` needs the weights to load. With no argument it raises `TypeError`, typically when the first
checkpoint is due. Where its result is used as weights, `state_dict()` was meant.

The opposite slip, `model.state_dict(torch.load(path))`, raises nothing and loads nothing. Nor does
`model.state_dict().update(weights)`. Their fixes are unsafe.

## Example

```diff
-torch.save(model.load_state_dict(), "best.pt")
+torch.save(model.state_dict(), "best.pt")
```

Weights that are kept while the training goes on get `copy.deepcopy(model.state_dict())`, since `state_dict()` alone
gives the live tensors.

## When it holds back

- The class has a `load_state_dict` of its own.
- The result is not saved, loaded, copied or read by key. Then it may be the argument that is missing, as in
  `print(model.load_state_dict())`: that is reported and not fixed.
- A copy is needed, but the test picks the worst score, or the file has other uses for `copy` and `deepcopy`.
"""

import ast
from collections.abc import Iterator

from codemods.facts.queries.order import stands_alone
from codemods.remedies.spelling import spelled_or_imported
from codemods.rules import Call, Finding, Fix, Program, Replace, SetKeyword, rule

from ._rankings import picks_the_worst
from ._snapshots import Snapshot, is_read_as_weights, stale_snapshots


@rule
def load_state_dict_without_state(program: Program) -> Iterator[Finding]:
    """`load_state_dict()` is called with no argument, where `state_dict()` was meant."""
    loads = program.calls("Module.load_state_dict", "Optimizer.load_state_dict", "Scheduler.load_state_dict")
    is_misused = any(len(call.inputs) == 1 for call in loads)
    kept = {one.at.node: one for one in stale_snapshots(program, "load_state_dict")} if is_misused else {}
    for call in loads:
        match call.node:
            case ast.Call(ast.Attribute() as method, args=[], keywords=[]) if not is_read_as_weights(program, call):
                yield Finding(call, f"{call} is given no weights to load", crash=call)
            case ast.Call(ast.Attribute() as method, args=[], keywords=[]):
                code = call.source.segment(method).removesuffix("load_state_dict") + "state_dict"
                message = f"{call} is given no weights to load; `state_dict()` reads them"
                if snapshot := kept.get(call.node):
                    message += ", and they need a copy, since the training goes on"
                    yield Finding(call, message, _copied(program, call, snapshot, f"{code}()"), crash=call)
                else:
                    yield Finding(call, message, Fix.safe(Replace(call.source, method, code)), crash=call)
    for call in program.ops("state_dict"):
        match call.node:
            case ast.Call(ast.Attribute() as method, args=[_], keywords=[]) if stands_alone(call) and call.body is None:
                if any(value.call is not None and value.call.name == "torch.load" for value in call.args[0].upstream()):
                    code = call.source.segment(method).removesuffix("state_dict") + "load_state_dict"
                    message = f"{call} loads nothing: it writes the present weights into its argument"
                    yield Finding(call, message, Fix.unsafe(Replace(call.source, method, code)))
    yield from _updates_of_a_dropped_dict(program)


def _updates_of_a_dropped_dict(program: Program) -> Iterator[Finding]:
    fresh = {call.result for call in program.calls("Module.state_dict")}
    for call in (one for one in program.ops("update") if one.receiver in fresh):
        match call.node:
            case ast.Call(ast.Attribute(ast.Call(ast.Attribute(model, "state_dict"), [], [])) as method, [_], []):
                load = Replace(call.source, method, f"{call.source.segment(model)}.load_state_dict")
                message = f"{call} loads nothing: it changes a new dict, which is then dropped"
                yield Finding(call, message, Fix.unsafe(load, SetKeyword(call.source, call.node, "strict", "False")))


def _copied(program: Program, call: Call, snapshot: Snapshot, state: str) -> Fix | None:
    spelling = spelled_or_imported(program, call.frame, call.time, "copy.deepcopy")
    if spelling is None or picks_the_worst(program, call):
        return None
    return Fix.safe(Replace(call.source, snapshot.whole, f"{spelling[0]}({state})"), *spelling[1])
