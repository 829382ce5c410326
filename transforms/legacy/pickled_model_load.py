"""## Why it matters

Since torch 2.6, `torch.load` reads only tensors and plain containers unless it is told otherwise. A file that holds a
whole model, or another object such as parsed arguments, raises `UnpicklingError`.

## Example

```diff
-torch.save(model, path)
-model = torch.load(path)
+torch.save(model.state_dict(), path)
+model.load_state_dict(torch.load(path))
```

`weights_only=False` also works, but lets the file run any code. Only the author knows whether the file can be trusted,
so this is explained, and never switched off.

## When it holds back

- `weights_only` is given, or the program lists safe classes with `add_safe_globals` or `safe_globals`.
- Nothing shows that the file holds more than tensors.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.objects import container_of
from codemods.facts.model.values import SAME_OBJECT
from codemods.rules import (
    Call,
    Derivation,
    Finding,
    Kind,
    Program,
    Value,
    contained_in,
    instance_of,
    line_of,
    rule,
    since,
    suits_any_operand,
)

from ._version_tests import follows_test, is_fallback

_ADVICE = (
    "`torch.load` now refuses all but tensors and plain containers; save and load a `state_dict()`, or pass "
    "`weights_only=False` if you trust the file, which can then run any code"
)


@since("torch", "2.6")
@suits_any_operand
@rule
def pickled_model_load(program: Program) -> Iterator[Finding]:
    """`torch.load` is given a pickled model, which it refuses by default."""
    loads = program.calls("torch.load")
    if not loads or program.has_word("safe_globals", "add_safe_globals", "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"):
        return
    for load in loads:
        is_told = not {"weights_only", "pickle_module"}.isdisjoint(load.keywords) or load.unplaced or load.args[2:]
        if not is_told and (reason := _why_pickled(program, load)) and not is_fallback(load.source, load.node):
            yield Finding(load, f"{reason}, but {_ADVICE}", crash=load)


def _why_pickled(program: Program, load: Call) -> str | None:
    path = load.argument(0, "f")
    saves = [save for save in program.calls("torch.save") if _is_same_file(save.argument(1, "f"), path)]
    saves = [save for save in saves if save.time < load.time][-1:] if _is_in_plain_order(load, saves) else saves
    objects = [_object_in(save) for save in saves]
    if objects and all(objects):
        return f"the file holds {objects[0]} as a whole ({line_of(saves[0], load)})"
    weights = (origin.call for save in saves for origin in (save.argument(0, "obj") or Value()).origins())
    if load.result.seen or any(call and call.op == "state_dict" for call in weights):
        return None
    if _is_used_as_model(program, load.result):
        return "the file holds a whole model"
    failure = load.failure
    is_refused = failure is not None and "UnpicklingError" in failure.error and "weights_only" in failure.message
    return "the file holds pickled objects" if is_refused else None


def _is_in_plain_order(load: Call, saves: list[Call]) -> bool:
    """Whether the last save before the load surely wrote what it reads."""
    return (
        bool(saves) and saves[0].time < load.time and all(call.block is load.block for call in saves) and not load.loops
    )


def _object_in(save: Call) -> Value | None:
    for value in contained_in(save.argument(0, "obj") or Value()):
        obj = instance_of(value)
        is_object = obj is not None and (obj.cls is not None or obj.type == "argparse.Namespace")
        is_mistake = value.call is not None and value.call.op == "load_state_dict"  # another rule's
        if not is_mistake and (is_object or value.kind in (Kind.MODULE, Kind.OPTIMIZER, Kind.ARRAY)):
            return value
    return None


def _is_same_file(one: Value | None, other: Value | None) -> bool:
    if one is None or other is None:
        return False
    if one.is_constant and other.is_constant:
        return bool(one.constant == other.constant)
    built = [{ast.dump(origin.node) for origin in path.origins() if origin.is_written} for path in (one, other)]
    return not set(one.origins()).isdisjoint(other.origins()) or (bool(built[0]) and built[0] == built[1])


def _is_used_as_model(program: Program, loaded: Value) -> bool:
    """It is, or one of its entries: `checkpoint["model"].eval()`."""
    steps, obj = (SAME_OBJECT - {Derivation.JOIN}) | {Derivation.MOVE}, instance_of(loaded)
    entries, state_dicts = obj.presumed.items() if obj else (), _keys_of_state_dicts(program)
    wholes = [loaded, *(entry for key, entry in entries if key not in state_dicts)]
    same = [value for whole in wholes for value in whole.downstream(lambda one: one.derivation in steps)]
    methods = ("eval", "parameters", "state_dict", "load_state_dict", "forward", "__call__")
    uses = (use for value in same for use in value.uses if use.receiver is value and use.op in methods)
    return any(not follows_test(use, "isinstance", "hasattr", "type") for use in uses)


def _keys_of_state_dicts(program: Program) -> set[object]:
    """Those under which the program itself saves one, in the form that `presumed` has for items."""
    bundles = (container_of(save.argument(0, "obj") or Value()) for save in program.calls("torch.save"))
    entries = (entry for bundle in bundles if bundle for entry in bundle.keys.items())
    return {(key,) for key, held in entries if all(one.call and one.call.op == "state_dict" for one in held.origins())}
