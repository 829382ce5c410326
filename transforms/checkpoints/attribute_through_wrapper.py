"""## Why it matters

`DataParallel` and `DistributedDataParallel` pass on calls, but not attributes or methods. Those are under `.module`,
which a model that is not wrapped lacks.

## Example

```diff
 model = nn.DataParallel(Net())
-features = model.encode(images)
+features = model.module.encode(images)
```

## When it holds back

A read needs a run. An assignment is reported if the model goes on to read its own old value, and that fix is unsafe.
Where the model is wrapped only under some option, the fix uses `getattr`, which suits both.
A method that would train a `DistributedDataParallel` model past its wrapper is explained: the processes would
drift apart.
A `hasattr` that asks the wrapper for the same name is mended too, which changes the results and makes the fix unsafe.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.objects import made_by
from codemods.facts.operations import method_of
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.attributes import attribute_reads
from codemods.facts.queries.contexts import is_always_this_model
from codemods.facts.queries.failures import failing_expression, failing_value, scene_of
from codemods.facts.queries.phrases import kind_of
from codemods.facts.training.updates import graph_of
from codemods.remedies.renaming import string_literal
from codemods.rules import (
    Finding,
    Fix,
    Instance,
    Kind,
    Note,
    Program,
    Replace,
    Spot,
    Value,
    backwards,
    instance_of,
    line_of,
    model_calls,
    options_of,
    rule,
)

from ._loads import unwrapped


@rule
def attribute_through_wrapper(program: Program) -> Iterator[Finding]:
    """A model's attribute is used on its `DataParallel` wrapper, or `.module` on a model that has none."""
    yield from _failed_lookup(program)
    yield from _lost_settings(program)


def _failed_lookup(program: Program) -> Iterator[Finding]:
    lookup, node = scene_of(program).lookup, failing_expression(program)
    model = failing_value(program, node.value) if isinstance(node, ast.Attribute) else None
    if lookup is None or lookup.owner is None or lookup.owner.kind != "module" or model is None or node is None:
        return
    place = Spot(model.source, node)
    if lookup.wrapped == "module":
        message = f"{model} is {kind_of(lookup.owner)}, a wrapper, and `{lookup.name}` belongs to its `.module`"
        causes = tuple(
            Note(made, "it is wrapped here")
            for one in options_of(model)
            if (made := made_by(one)) and made.op.endswith("Parallel")
        )
        # An assignment would still land on the wrapper, where the model never sees it.
        owners = [store.owner for store in program.stores if store.name == lookup.name and store.owner]
        wrappers = {one.node: one for one in (model, *filter(_is_wrapper, owners))}
        edits = [unwrapped(program, one, "module") for one in wrappers.values()]
        asking = (call for call in program.calls("builtins.hasattr", "builtins.getattr") if call.args[1:])
        tests = [call for call in asking if call.args[1].constant == lookup.name and _is_wrapper(call.args[0])]
        if tests:
            message += f"; {tests[0]} ({line_of(tests[0], place)}) asks the wrapper too, and so skips what it guards"
            edits += dict.fromkeys(unwrapped(program, call.args[0], "module") for call in tests)
        fix: Fix | None = Fix(tuple(edits), is_safe=not tests)
        if _trains_past_the_wrapper(program, model, node):
            message += "; but the processes share only the gradients of calls to the wrapper, so do this in `forward`"
            fix = None
        yield Finding(place, message, fix, crash=place, causes=causes)
    elif lookup.name == "module" and (method_of(model.frame, Kind.MODULE) or Instance()) is not model.object:
        code = model.source.segment(model.node)
        either = f"getattr({code}, {string_literal(model.source, 'module')}, {code})"
        edit = Replace(model.source, node, code if is_always_this_model(program, model) else either)
        yield Finding(
            place, f"{model} is not wrapped in `DataParallel` here, so it has no `.module`", Fix.safe(edit), crash=place
        )


def _trains_past_the_wrapper(program: Program, model: Value, attribute: ast.expr) -> bool:
    """Whether a loss comes from this method of a distributed model, and from no call of the wrapper itself."""
    makers = (made_by(one) for one in options_of(model))
    if not any(made and made.op == "DistributedDataParallel" for made in makers):
        return False
    call = parent_of(model.source, attribute)
    results = program.values_at(call) if isinstance(call, ast.Call) and call.func is attribute else ()
    passes = [
        one.call for one in model_calls(program) if one.model.object is model.object and one.call.node is not call
    ]
    graphs = (graph_of(program, backward) for backward in backwards(program))
    return any(not graph.isdisjoint(results) and graph.isdisjoint(one.result for one in passes) for graph in graphs)


def _lost_settings(program: Program) -> Iterator[Finding]:
    """Assignments that land on the wrapper, while the model reads its own attribute of that name."""
    for store in program.stores if program.ops("DataParallel", "DistributedDataParallel") else ():
        wrapper, name = store.owner, store.name
        if wrapper is None or name is None or store.value.kind is Kind.MODULE or len(options_of(wrapper)) != 1:
            continue
        inner = instance_of((instance_of(wrapper) or Instance()).attributes.get("module"))
        if not _is_wrapper(wrapper) or inner is None or name not in inner.attributes:
            continue
        made = (made_by(wrapper) or store).time
        is_set_inside = any(
            one.name == name and one.owner and one.owner.object is inner and one.time > made for one in program.stores
        )
        start = min((loop.start for loop in store.loops), default=store.time)
        reads = [(owner, read) for owner, read in attribute_reads(program, name) if read.time > start]
        if reads and not is_set_inside and all(owner.object is inner for owner, _ in reads):
            message = f"this sets `{name}` on the wrapper, and the model goes on with its own; set it on `.module`"
            yield Finding(store, message, Fix.unsafe(unwrapped(program, wrapper, "module")))


def _is_wrapper(model: Value) -> bool:
    return any((made := made_by(one)) and made.op.endswith("Parallel") for one in options_of(model))
