"""## Why it matters

`Normalize` and `RandomErasing` take only tensors, `ToTensor` takes none, and the other transforms take no numpy array.
So a list of transforms works in one order only.

## Example

```diff
-transforms.Compose([transforms.Normalize(mean, std), transforms.ToTensor()])
+transforms.Compose([transforms.ToTensor(), transforms.Normalize(mean, std)])
```

## When it holds back

- From the text alone it reports a tensor's transform before a `ToTensor`, in a list of torchvision's own transforms.
- A missing `ToTensor` or `ToPILImage` needs a run, and is unsafe to add. A `ToTensor` that is given a tensor is
  explained, since it would also have scaled it.
- It is unsafe to move `RandomErasing` past another augmentation, other than a flip, or to leave `Normalize`
  before one that expects 0 to 1, or to move it past one that fills in a border.
- A step that is set for pixels of 0 to 255 is not moved, nor is one in a list that other code reads by position.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.objects import made_by
from codemods.facts.model.values import NUMBERS
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.attributes import attribute_reads
from codemods.facts.queries.failures import scene_of
from codemods.facts.queries.phrases import kind_of
from codemods.facts.queries.provenance import is_transform
from codemods.facts.tables.transforms import FLIPS, KEEP_IMAGES, MAKE_TENSORS, SET_THE_SIZE, TAKE_ONLY_TENSORS
from codemods.remedies.spelling import library_spelling, unindented
from codemods.rules import (
    Call,
    Edit,
    Finding,
    Fix,
    Kind,
    Located,
    Program,
    Replace,
    Source,
    Value,
    contained_in,
    crash_site,
    exact_items,
    failed_with,
    ops,
    readers,
    rule,
    same_object,
)
from codemods.smoke.scene import FailedTransform

_TAKE_ANY_RANGE = TAKE_ONLY_TENSORS | SET_THE_SIZE | FLIPS | {"Lambda", ""}
_CONVERT = MAKE_TENSORS | {"ToImage"}


@rule
def transform_order(program: Program) -> Iterator[Finding]:
    """A transform is given a PIL image, an array or a tensor that it cannot take."""
    failed = scene_of(program).transform
    for compose in program.calls("torchvision.transforms.Compose", "torchvision.transforms.v2.Compose"):
        listed = compose.argument(0, "transforms")
        steps = [made_by(item) for item in exact_items(listed) or ()]
        names = [step.op if step and is_transform(step) else "" for step in steps]
        is_failed = (
            failed is not None
            and len(names) == len(failed.steps)
            and all(ours in ("", theirs) for ours, theirs in zip(names, failed.steps, strict=True))
        )
        crash = crash_site(program) if is_failed else None
        made = [step for step in steps if step is not None]
        if listed is None or len(made) < len(steps):
            continue
        if found := _too_early(program, compose, listed, made, names, crash):
            yield found
        elif failed is not None and crash is not None and failed_with(program, "^TypeError"):
            yield from _given_another_kind(made, names, failed, crash)


def _too_early(
    program: Program, compose: Call, listed: Value, steps: list[Call], names: list[str], crash: Located | None
) -> Finding | None:
    last = next((place for place, name in enumerate(names) if name in _CONVERT), None)
    early = [place for place, name in enumerate(names[:last]) if name in TAKE_ONLY_TENSORS] if last else []
    is_certain = ".v2." not in compose.name and all(name in KEEP_IMAGES | TAKE_ONLY_TENSORS for name in names[:last])
    if last is None or not early or not (is_certain or crash):
        return None
    first = steps[early[0]]
    message = (
        f"`{names[early[0]]}` takes only tensors, but comes before `{names[last]}`, so it gets a PIL image; put it "
        "after"
    )
    # An integer image has to become a float one first.
    last += names[last + 1 : last + 2] in (["ToDtype"], ["ConvertImageDtype"])
    order = [*(place for place in range(last + 1) if place not in early), *early]
    nodes = getattr(listed.node, "elts", None)
    fix = None
    levels = [level for place in early for level in _pixel_levels(steps[place])]
    if any(map(_is_for_bytes, contained_in(*levels))):
        settings = "mean and deviation" if first.op == "Normalize" else "value"
        message += f", and divide its {settings} by 255, as that step does the pixels"
    elif _is_taken_apart(program, compose):
        message += ", and see to the code that picks its steps by position"
    elif nodes == [step.node for step in steps] and all(node.lineno == node.end_lineno for node in nodes):
        moved = ((place, old) for place, old in enumerate(order) if place != old)
        edits = tuple(Replace(first.source, nodes[place], first.source.segment(nodes[old])) for place, old in moved)
        # `Normalize` belongs last. Any other step gives another image if it changes places with an augmentation.
        augments = [place for place in early if names[place] != "Normalize"]
        passed = (name for name in names[min(augments, default=last) : last] if name not in TAKE_ONLY_TENSORS)
        is_last = "Normalize" not in names[:last] or set(names[last + 1 :]) <= _TAKE_ANY_RANGE
        # What is filled in as black before `Normalize` would have been the mean colour after it.
        is_last &= not any(_fills_a_border(step) for step in steps[early[0] : last])
        fix = Fix(edits, is_safe=is_last and all(name in _CONVERT or name in FLIPS for name in passed))
    return Finding(first, message, fix, crash=crash or _first_use(compose))


def _fills_a_border(step: Call) -> bool:
    is_padded = step.op == "RandomCrop" and step.argument(1, "padding") is not None
    return is_padded or step.op in ("Pad", "RandomRotation", "RandomAffine")


def _is_taken_apart(program: Program, compose: Call) -> bool:
    lists = (read for owner, read in attribute_reads(program, "transforms") if owner.object is compose.result.object)
    later = (one for one in same_object.downstream(*lists) if one.is_written)
    return any(isinstance(parent_of(one.source, one.node), ast.Subscript) for one in later)


def _pixel_levels(step: Call) -> list[Value]:
    return step.inputs if step.op == "Normalize" else list(filter(None, [step.argument(3, "value")]))


def _is_for_bytes(level: Value) -> bool:
    """A number above 1, or one that is worked out from bytes with no division."""
    if level.kind in NUMBERS and level.is_constant:
        return bool(abs(level.constant) > 1)
    sources = level.upstream(lambda one: one.call is None or one.call.op not in ops.DIVISIONS | {"mul"})
    return any(one.kind is Kind.ARRAY and one.dtype == "uint8" for one in sources)


def _first_use(compose: Call) -> Located:
    return next(iter(readers(same_object.downstream(compose.result))), compose)


def _given_another_kind(
    steps: list[Call], names: list[str], failed: FailedTransform, crash: Located
) -> Iterator[Finding]:
    step, name, kind = steps[failed.position], names[failed.position], failed.given.kind
    message = f"`{name}` is given {kind_of(failed.given)}"
    is_image = "PIL.Image.Image" in failed.given.types
    missing = (
        "ToTensor"
        if name in TAKE_ONLY_TENSORS and is_image
        else "ToPILImage"
        if name in KEEP_IMAGES and kind == "array"
        else ""
    )
    if missing:
        takes = "only tensors" if missing == "ToTensor" else "a PIL image or a tensor"
        source, spelled = (
            step.source,
            library_spelling(step.frame, step.time, f"{step.name.rpartition('.')[0]}.{missing}"),
        )
        above = parent_of(source, step.node)
        is_exact = missing == "ToTensor" or (failed.given.dtype == "uint8" and not _CONVERT.isdisjoint(names))
        fix = None
        advice = f"put `{missing}()` before it"
        if missing == "ToTensor" and any(map(_is_for_bytes, contained_in(*_pixel_levels(step)))):
            advice, is_exact = f"{advice}, and divide its settings by 255, as that step does the pixels", False
        if spelled and is_exact and isinstance(above, ast.List) and isinstance(step.node, ast.Call):
            fix = Fix.unsafe(_inserted(source, above, step.node, f"{spelled}()"))
        yield Finding(step, f"{message}, but takes {takes}; {advice}", fix, crash=crash)
    elif name in MAKE_TENSORS and kind == "tensor":
        advice = "it is one already, so drop this step, and scale the pixels to 0..1 if they are not"
        yield Finding(step, f"{message}; {advice}", crash=crash)


def _inserted(source: Source, listed: ast.List, before: ast.expr, code: str) -> Edit:
    lines = unindented(source, listed)
    old = unindented(source, before)
    start = lines.index(old)
    indent = lines[:start].rpartition("\n")[2]
    gap = f"\n{indent}" if indent.isspace() else " "
    return Replace(source, listed, f"{lines[:start]}{code},{gap}{lines[start:]}")
