"""## Why it matters

`torch.load` gives back what was saved. A state dict is only the weights, which go into a model through
`load_state_dict`. That method returns a report on the keys, and not the model.

## Example

```diff
-model = torch.load(path)
+model = Net(hidden=64)
+model.load_state_dict(torch.load(path))
 model.eval()
```

## When it holds back

- It needs a run.
- The script does not show which model the weights belong to, or the file is a bundle. That is explained.
- The script builds models with several settings, or changes the settings before the load.
- The model was altered after it was built, or its old weights are used under another name or by a caller.
- An optimizer of the old model goes on, where the repair would need a new model.
- A list or another module keeps the model, or a new one would draw a random tensor that no state dict holds.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.objects import held_by, made_by
from codemods.facts.model.values import ARRAYS
from codemods.facts.project.syntax import names_read
from codemods.facts.queries.collecting import changes_of_objects, collectings
from codemods.facts.queries.failures import failing_values, last_seen
from codemods.facts.queries.identity import holders_of, modules_in
from codemods.facts.queries.library_names import reads_after
from codemods.facts.queries.order import conditions
from codemods.facts.training.model_calls import varies_with
from codemods.remedies.spelling import unindented
from codemods.rules import (
    Call,
    Edit,
    Finding,
    Fix,
    Insert,
    Instance,
    Kind,
    Located,
    Program,
    Replace,
    Store,
    Value,
    crash_site,
    failed_with,
    influence,
    instance_of,
    line_of,
    ops,
    rule,
    same_object,
    updates,
)

from ._loads import holds_weights, saves_in

_MODULE_METHODS = (
    r"attribute '(to|cuda|cpu|eval|train|float|half|parameters|named_parameters|state_dict|load_state_dict|forward)'"
)


@rule
def state_dict_as_model(program: Program) -> Iterator[Finding]:
    """A loaded state dict, or the result of `load_state_dict`, is used as a model."""
    if not failed_with(
        program, r"(dict|Dict|_IncompatibleKeys)' object (has no attribute|is not callable)|values to unpack"
    ):
        return
    crash = crash_site(program)
    for value in failing_values(program):
        seen = last_seen(value)
        for call in (one.call for one in same_object.upstream(value) if one.call):
            if call.op == "load_state_dict" and seen.kind == "tuple":
                yield _report_kept(call, crash)
                return
            is_used = not failed_with(program, "attribute") or failed_with(program, _MODULE_METHODS)
            if (
                call.name == "torch.load"
                and seen.kind == "dict"
                and is_used
                and any(map(holds_weights, (seen, *seen.items)))
            ):
                edits = _loaded_into_a_model(program, call) if holds_weights(seen) else None
                what = "a state dict" if holds_weights(seen) else "a bundle with a state dict in it"
                message = f"{call} gives {what}, but {line_of(crash, call)} uses it as a model"
                advice = "" if edits else "; build the model, and give the weights to its `load_state_dict`"
                yield Finding(
                    call,
                    message + advice,
                    Fix.safe(*edits) if edits else None,
                    crash=crash,
                    causes=tuple(saves_in(program)),
                )
                return


def _report_kept(call: Call, crash: Located) -> Finding:
    message = f"{call} returns a report on the keys, but {line_of(crash, call)} uses that as the model"
    match call.statement:
        case ast.Assign([target], ast.Call(ast.Attribute(owner)) as load) if load is call.node:
            if ast.unparse(target) == ast.unparse(owner):
                return Finding(
                    call, message, Fix.safe(Replace(call.source, call.statement, unindented(call.source, load))), crash
                )
    return Finding(call, f"{message}; it loads in place, so go on with the model itself", crash=crash)


def _loaded_into_a_model(program: Program, load: Call) -> list[Edit] | None:
    source, statement = load.source, load.statement
    if not isinstance(statement, ast.Assign) or statement.value is not load.node or len(statement.targets) != 1:
        return None
    target, *others = getattr(statement.targets[0], "elts", statement.targets)
    if not isinstance(target, ast.Name) or any(
        not isinstance(one, ast.Name) or reads_after(source, one) for one in others
    ):
        return None
    if any(_is_one_of_a_sweep(call.receiver, load) for call in program.ops("state_dict")):
        return None
    loading = Replace(source, statement, f"{target.id}.load_state_dict({unindented(source, load.node)})")
    visible = load.frame.visible(load.time)
    if target.id in load.frame.history and visible.get(target.id, Value()).kind is Kind.MODULE:
        # The old weights may still be wanted under another name.
        aliases = {
            store.name
            for store in program.stores
            if store.value.object is visible[target.id].object and store.scope is load.frame
        }
        holders = (store for store in program.stores if store.owner and store.value.object is visible[target.id].object)
        is_shared = aliases != {target.id} or any(holders) or _is_collected(program, load, visible[target.id])
        old = instance_of(visible[target.id])
        is_shared = is_shared or _is_used_by_a_caller(program, load, visible[target.id])
        is_part = old is not None and any(one is not old for one in holders_of(program, old))
        return None if is_shared or is_part or _saves_another_build(program, visible[target.id]) else [loading]
    weights = (
        origin.call for call in program.calls("torch.save") for origin in (call.argument(0, "obj") or Value()).origins()
    )
    makers = {made_by(call.receiver) if call and call.op == "state_dict" else None for call in weights}
    made = makers.pop() if len(makers) == 1 else None
    if made is None or made.source is not source or made.name.endswith("DataParallel"):
        return None
    parts = modules_in(program, made.result.object)
    later = (store for store in program.stores if store.time > made.end and store.owner)
    if any(store.owner and store.owner.object in parts and not _is_scratch(store) for store in later):
        return None  # It was altered after it was built.
    if any(_draws_what_is_not_saved(program, part) for part in parts) or _is_stepped_again(program, load):
        return None
    if _has_other_settings_by(program, made, load):
        return None
    then = made.frame.visible(made.time)
    names = names_read(made.node)
    if any(
        name not in then or then[name] is not visible.get(name) or (then[name].kind is Kind.MODULE) for name in names
    ):
        return None
    return [Insert(source, statement, f"{target.id} = {unindented(source, made.node)}"), loading]


def _is_used_by_a_caller(program: Program, load: Call, old: Value) -> bool:
    """Binding a parameter anew leaves the caller's model as it was, and loading into it would not."""
    callers = {call.frame for call in load.frame.callers()}
    loops = {loop for loop in load.loops if loop.frame in callers}
    return any(
        one.time > load.time or (one.block is not None and not loops.isdisjoint(one.block.loops))
        for one in program.values()
        if one.object is old.object and one.frame in callers
    )


def _saves_another_build(program: Program, model: Value) -> bool:
    """Whether the file may be that of a model of the same class with other arguments, which may have the same keys."""
    ours = made_by(model)
    saved = (made_by(call.receiver) for call in program.ops("state_dict"))
    return ours is not None and any(
        made is not None and made.name == ours.name and ast.dump(made.node) != ast.dump(ours.node) for made in saved
    )


def _is_stepped_again(program: Program, load: Call) -> bool:
    """Whether an optimizer from before the load goes on. It would lack a new model's weights."""
    later = (one for one in updates(program) if one.time > load.time or not set(one.call.loops).isdisjoint(load.loops))
    return any((made := made_by(one.optimizer)) is None or made.time < load.time for one in later)


def _is_scratch(store: Store) -> bool:
    """Whether each forward pass sets it anew, with no regard to what it was."""
    is_in_a_pass = any(call.op == "forward" for call in store.frame.callers())
    is_conditional = any(block.frame is store.frame for block in conditions(store, None) if block.kind == "branch")
    return is_in_a_pass and not is_conditional and store.previous not in set(influence.upstream(store.value))


def _is_collected(program: Program, load: Call, old: Value) -> bool:
    """Whether a list or a table keeps the old model, or the loaded one while a later pass loads the next."""
    loaded = set(same_object.downstream(load.result)) if load.loops else set()
    kept = (item for one in collectings(program) for item in one.items)
    return any(one in loaded or one.object is old.object for one in kept)


def _has_other_settings_by(program: Program, made: Call, load: Call) -> bool:
    """Whether a table, a list or an object of options that it was built from is changed before the load."""
    given = {one.object for one in held_by(*made.args, *made.keywords.values(), *made.unplaced)} - {None}
    changes = changes_of_objects(program)
    return any(made.end < event.time < load.time and owner.object in given for event, owner in changes)


def _draws_what_is_not_saved(program: Program, module: Instance) -> bool:
    """The checkpoint lacks it, and a new model draws other numbers."""
    plain = [one for name, one in module.attributes.items() if name not in module.buffers and one.kind in ARRAYS]
    for call in (one for one in program.ops("register_buffer") if instance_of(one.receiver) is module):
        if (persistent := call.argument(2, "persistent")) and persistent.constant is not True:
            plain += filter(None, [call.argument(1, "tensor")])
    return any(one.call and one.call.op in ops.NOISE for value in plain for one in value.upstream())


def _is_one_of_a_sweep(model: Value | None, load: Call) -> bool:
    """Each pass of an earlier loop built it with other settings, so the file may hold any of them."""
    made = made_by(model)
    if made is None or set(made.loops) <= set(load.loops):
        return False
    ended = [loop for loop in made.loops if loop not in load.loops]
    return any(loop.unrolled and made.inputs for loop in ended) or any(
        varies_with(list(influence.upstream(*made.inputs)), loop) for loop in ended
    )
