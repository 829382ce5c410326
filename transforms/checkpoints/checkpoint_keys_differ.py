"""## Why it matters

`DataParallel` puts `module.` before every key, and `torch.compile` puts `_orig_mod.`. A checkpoint and a model that
differ in that do not fit. Nor does a bundle with the weights inside it, a whole model, or a path.

## Example

```diff
-model.load_state_dict(torch.load(path))
+model.load_state_dict({key.removeprefix("module."): value for key, value in torch.load(path)["model"].items()})
```

## When it holds back

- It needs a run. It edits only if every key then matches, and never adds `strict=False`.
- Of several entries that fit, such as weights and their average, `fix --interactive` asks which to load.
- The fix is unsafe where the bundle has other tensors that nothing reads, or such numbers that went into the inputs.
- The prefix is that of the script's own wrapper, which also scales its input or its output.
- The same line also serves other models, or one that is wrapped only under some option.
- The script saves checkpoints in another form, to the same path or to one that an option may pick.
"""

from collections.abc import Iterator

from codemods.facts.model.objects import container_of, made_by
from codemods.facts.queries.contexts import is_always_this_model
from codemods.facts.queries.failures import last_seen
from codemods.facts.queries.identity import is_module
from codemods.facts.queries.phrases import kind_of, listing
from codemods.facts.training.model_calls import training_calls
from codemods.remedies.renaming import string_literal
from codemods.remedies.spelling import library_spelling
from codemods.rules import (
    HOLE,
    Alternative,
    Call,
    Edit,
    Finding,
    Fix,
    Kind,
    Note,
    Program,
    Value,
    Wrap,
    failed_with,
    inside,
    instance_of,
    line_of,
    ops,
    quoted,
    rule,
)
from codemods.smoke.result import Seen
from codemods.smoke.scene import FailedLoad

from ._loads import failed_load, reads_files_of_one_form, saves_in, unwrapped


@rule
def checkpoint_keys_differ(program: Program) -> Iterator[Finding]:
    """A checkpoint's keys are not the model's: they have a prefix, lack one, or lie inside a bundle."""
    if (failed := failed_load(program)) is None:
        return
    call, load = failed
    given, model = call.argument(0, "state_dict"), call.receiver
    wanted, keys = dict(load.wanted), dict(load.given)
    if given is None or model is None or not given.is_written or keys.keys() == wanted.keys():
        return
    if load.given_kind != "dict":
        yield _not_a_mapping(program, call, given, load)
        return
    entries = ((None, load.given), *load.nested)
    repairs = [
        found for key, sizes in entries if (found := _repair(program, model, given, load, key, set(dict(sizes))))
    ]
    causes = tuple(saves_in(program))
    if len(repairs) == 1 and (load.fits_deeper or _has_several_sets(load)):
        message = f"{repairs[0].label}; another entry holds a further set of weights, so pick one"
        yield Finding(call, message, crash=call, causes=causes)
    elif len(repairs) == 1:
        message, edits = repairs[0].label, repairs[0].edits
        if unread := _unread_entries(program, load):
            message += f"; nothing reads its {_some(unread)}, which the model may need too"
        yield Finding(call, message, Fix(edits, is_safe=not unread) if edits else None, crash=call, causes=causes)
    elif repairs:
        names = [key for key, sizes in load.nested if _repair(program, model, given, load, key, set(dict(sizes)))]
        choices = tuple(Alternative(f"load `[{key!r}]`", one.edits) for key, one in zip(names, repairs, strict=False))
        yield Finding(
            call, f"{given} is a bundle with several sets of weights", crash=call, causes=causes, choices=choices
        )
    elif not failed_with(program, "size mismatch") or failed_with(program, r"key\(s\)"):
        made = [Note(one, "the model is made here") for one in filter(None, [made_by(model)])]
        yield Finding(call, _difference(list(wanted), list(keys)), crash=call, causes=(*made, *causes))


def _unread_entries(program: Program, load: FailedLoad) -> list[str]:
    """What a bundle holds beside its weights, such as the mean of the inputs."""
    beside = [key for key, shape in load.given if shape] if load.nested else []
    beside += [key for key in _statistics_saved(program) if load.nested and key in dict(load.given)]
    read = {call.inputs[1].constant for call in program.ops("getitem", "get", "pop") if call.inputs[1:]}
    return [key for key in dict.fromkeys(beside) if key not in read]


def _statistics_saved(program: Program) -> list[str]:
    """The keys of saved floats with which a model's inputs were computed, and of arrays that are saved as lists."""
    data = {value for one in training_calls(program) for value in one.data}
    bundles = (container_of(call.argument(0, "obj")) for call in program.calls("torch.save"))
    entries = (entry for bundle in bundles if bundle for entry in bundle.keys.items())
    return [
        str(key)
        for key, one in entries
        if (one.kind is Kind.FLOAT and not data.isdisjoint(one.origins())) or (one.call and one.call.op == "tolist")
    ]


def _has_several_sets(load: FailedLoad) -> bool:
    """A wrapper's entry has a prefix, and keys of its own, as an `AveragedModel`'s count."""
    wanted = dict(load.wanted)
    held = ({key for key, _ in sizes} | {key.partition(".")[2] for key, _ in sizes} for _, sizes in load.nested)
    return sum(wanted.keys() <= keys for keys in held) > 1


def _prefix(longer: set[str], shorter: set[str]) -> str | None:
    """What each of the longer keys has before one of the shorter, if that is all that differs."""
    parts = min(longer, default="").split(".")
    prefixes = ("".join(f"{part}." for part in parts[:depth]) for depth in range(len(parts)))
    return next((prefix for prefix in prefixes if shorter and {prefix + key for key in shorter} == longer), None)


def _repair(
    program: Program, model: Value, given: Value, load: FailedLoad, entry: str | None, keys: set[str]
) -> Alternative | None:
    source, wanted = given.source, set(dict(load.wanted))
    spare, lacking = _prefix(keys, wanted), _prefix(wanted, keys)
    if spare is None and lacking is None:
        return None
    code = HOLE if entry is None else f"{HOLE}[{string_literal(source, entry)}]"
    faults = [] if entry is None else [f"{given} is a bundle, with the weights under the key `{entry}`"]
    edits: list[Edit] = []
    is_settled = entry is None or (
        entry.isidentifier() and len(program.values_at(given.node)) == 1 and reads_files_of_one_form(program, given)
    )
    if spare:
        faults.append(f"the checkpoint's keys have the prefix `{spare}`, which those of {model} lack")
        code = f"{{key.removeprefix({string_literal(source, spare)}): value for key, value in {code}.items()}}"
        is_settled &= is_always_this_model(program, model) and spare.replace(".", "_").isidentifier()
        if step := _step_of_a_wrapper(program, spare.partition(".")[0]):
            faults.append(f"the model that was saved also does {step} ({line_of(step, given)})")
            is_settled = False
    elif lacking:
        faults.append(
            f"the keys of {model} have the prefix `{lacking}`, which the checkpoint's lack, as it is of the model "
            "inside"
        )
        edits.append(unwrapped(program, model, lacking[:-1]))
        is_settled &= lacking == f"{load.wrapped}." and load.wrapped.isidentifier()
    if code != HOLE:
        edits.append(Wrap(source, given.node, code))
    return Alternative(", and ".join(faults), tuple(edits) if is_settled else ())


def _step_of_a_wrapper(program: Program, attribute: str) -> Call | None:
    """What the program's own wrapper computes around the model that it holds under this name."""
    for call in program.ops("forward"):
        wrapper = instance_of(call.receiver)
        if call.body is not None and wrapper is not None and is_module(wrapper.attributes.get(attribute)):
            own = (step for step in inside(program.all_calls, call) if step.frame is call.body)
            if step := next((one for one in own if one.op in ops.POINTWISE and one.result.kind is Kind.TENSOR), None):
                return step
    return None


def _not_a_mapping(program: Program, call: Call, given: Value, load: FailedLoad) -> Finding:
    what = (
        "a whole model"
        if load.given_kind == "module"
        else kind_of(last_seen(given) if given.seen else Seen(load.given_kind))
    )
    code = f"{HOLE}.state_dict()" if load.given_kind == "module" else None
    if load.given_kind == "str" and (spelled := library_spelling(call.frame, call.time, "torch.load")):
        what, code = "a path", f"{spelled}({HOLE})"
    message = f"{given} is {what}, but `load_state_dict` takes the dict that `state_dict()` returns"
    is_settled = len(program.values_at(given.node)) == 1 and reads_files_of_one_form(program, given)
    fix = Fix.safe(Wrap(given.source, given.node, code)) if code and is_settled else None
    return Finding(call, message, fix, crash=call, causes=tuple(saves_in(program)))


def _some(keys: list[str]) -> str:
    return listing(map(quoted, keys)) if len(keys) < 3 else f"{len(keys)} keys, such as `{keys[0]}` and `{keys[-1]}`"


def _difference(wanted: list[str], given: list[str]) -> str:
    common = set(wanted) & set(given)
    missing, spare = ([key for key in keys if key not in common] for keys in (wanted, given))
    sides = [
        f"{verb} {_some(keys)}" for verb, keys in (("lacks", missing), ("has, beyond the model's,", spare)) if keys
    ]
    advice = "rename those keys if the layers were renamed, or build" if missing and spare else "build"
    return (
        f"the checkpoint {', and '.join(sides)}, so it is of another architecture; {advice} the model as it was saved. "
        "`strict=False` would leave the missing weights random"
    )
