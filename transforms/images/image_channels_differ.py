"""## Why it matters

An image file may be grey, have a palette or have an alpha channel, and `Image.open` and `read_image` give it as it is.
One such file among thousands fails in `Normalize`, in the loader's stacking or in the first convolution.

## Example

```diff
-image = Image.open(path)
+image = Image.open(path).convert("RGB")
```

## When it holds back

- It needs a run, except for a `Normalize` of three channels after `Grayscale`, or on MNIST and its kin.
- Where the images come from a library's dataset, where grey ones meet a model of the script's own, and where the same
  line reads masks too, the choices are explained.
- Images of 16 bits, those that are drawn in their alpha channel, and those whose mode the script reads are explained.
- If every image that was seen has four channels, or an option or the data sets their number, the fix is unsafe.
"""

from collections.abc import Iterator

from codemods.facts.library.data import DRAW
from codemods.facts.library.modules import MODEL_LIBRARIES
from codemods.facts.library.vision import transform_steps
from codemods.facts.model.values import constant
from codemods.facts.queries.attributes import attribute_reads
from codemods.facts.queries.failures import calls_on_the_way, scene_of
from codemods.facts.queries.provenance import sizes_of, transforms_behind
from codemods.facts.queries.run_places import place_at
from codemods.facts.tables.transforms import KEEP_IMAGES, KEEP_THE_SHAPE, PICTURES
from codemods.rules import (
    Alternative,
    Call,
    Finding,
    Fix,
    Instance,
    Kind,
    Note,
    Program,
    Release,
    Value,
    crash_site,
    exact_items,
    failed_with,
    failing_calls,
    instance_of,
    line_of,
    loss_calls,
    model_calls,
    rule,
    same_object,
)

from ._readers import image_reads, keeps_its_mode, read_as, sources_of

_EIGHT_BITS = {"1", "L", "LA", "P", "RGB", "RGBA", "CMYK"}
_MODES = {1: "grey", 2: "grey with alpha", 3: "RGB", 4: "RGBA, with alpha"}


@rule
def image_channels_differ(program: Program) -> Iterator[Finding]:
    """Images have another number of channels than a transform, a batch or a model takes."""
    if (found := _mismatch(program)) is None:
        if program.run is None or not program.run.ran_through:
            yield from _grey_images_normalised_as_rgb(program)
        return
    taker, got, wanted, values = found
    crash, file = crash_site(program), scene_of(program).file
    subject = f"`{file}` has" if file else "an image has"
    message = f"{subject} {got} channel{'s' * (got != 1)} ({_MODES[got]}), but {taker} {wanted}"
    reads = [read for read in image_reads(*values) if keeps_its_mode(read, *values)]
    makers = [step for value in values for step in transforms_behind(value) if step.op == "Normalize"]
    causes = [Note(step, "`Normalize` is set up here") for step in makers[:1] if "Normalize" in taker]
    layers = scene_of(program).modules[-1:]
    causes += [Note(place_at(program, one.made), "the convolution is made here") for one in layers if one.made]
    mode = "RGB" if wanted == 3 else "L"
    edit = read_as(reads[0], mode) if len(reads) == 1 else None
    is_settled = wanted == 3 and (got != 1 or "convolution" not in taker or _is_from_a_library(program))
    modes = {dict(seen.settings).get("mode") for read in reads for seen in read.result.seen} - {None}
    if not modes <= _EIGHT_BITS:
        advice = "it has more than 8 bits, which `convert` would clip, so scale it and repeat the channel as a tensor"
        yield Finding(reads[0], f"{message}; {advice}", crash=crash, causes=tuple(causes))
        return
    if any(("drawn_in_alpha", True) in seen.settings for read in reads for seen in read.result.seen):
        advice = "its picture is in the alpha channel, which `convert` would drop, so paste it on a background first"
        yield Finding(reads[0], f"{message}; {advice}", crash=crash, causes=tuple(causes))
        return
    if asked := _question_of_mode(program, reads):
        advice = f"{asked} ({line_of(asked, reads[0])}) asks for the file's own mode, so convert it after that"
        yield Finding(reads[0], f"{message}; {advice}", crash=crash, causes=tuple(causes))
        return
    if edit is not None and is_settled and not _reaches_a_target(program, reads[0]):
        # A fourth channel that every file has may be a measurement.
        is_safe = (got != 4 or "RGB" in modes or "batch" in taker) and not _takes_any_channels(program)
        yield Finding(reads[0], message, Fix((edit,), is_safe), crash=crash, causes=tuple(causes))
        return
    other = (
        "give `Normalize` a mean and a deviation for each channel"
        if "Normalize" in taker
        else f"build the model with `in_channels={got}`"
    )
    label = f'convert them to {_MODES[wanted]} with `.convert("{mode}")` or `Grayscale({wanted})`'
    place = reads[0] if reads else causes[0].at if causes else crash
    choices = Alternative(label, (edit,) if edit else ()), Alternative(f"{other} if all are alike", ())
    yield Finding(
        place,
        message,
        crash=crash,
        causes=tuple(causes),
        choices=choices,
        is_fallback=not reads and "convolution" in taker,
    )


def _grey_images_normalised_as_rgb(program: Program) -> Iterator[Finding]:
    """Where the text shows it: `Grayscale` comes first, or the dataset is one of torchvision's grey ones."""
    datasets = program.calls(*(f"torchvision.datasets.{name}" for name, shape in PICTURES.items() if shape[0] == 1))
    starts: list[tuple[Value | None, Call | None]] = [(one.argument(2, "transform"), one) for one in datasets]
    starts += [(compose.result, None) for compose in program.calls("torchvision.transforms.Compose")]
    for transform, grey in starts:
        for step in transform_steps(transform) or ():
            if step.op == "Grayscale":
                grey = step if (step.argument(0, "num_output_channels") or constant(1)).integer == 1 else None
            elif step.op == "Normalize" and grey and len(exact_items(step.argument(0, "mean")) or ()) == 3:
                message = (
                    f"{grey} ({line_of(grey, step)}) gives images with 1 channel, but `Normalize` is set for 3; "
                    "give it one mean and one deviation, or make the images RGB with `Grayscale(3)`"
                )
                yield Finding(step, message, since=Release("torchvision", "0.2.2"))
            elif step.op not in KEEP_IMAGES | KEEP_THE_SHAPE:
                grey = None


def _mismatch(program: Program) -> tuple[str, int, int, list[Value]] | None:
    """Who takes the images, how many channels they have and should have, and the values that hold them."""
    failure, step = program.failure, scene_of(program).transform
    calls = calls_on_the_way(program)
    found = None
    if (
        step is not None
        and step.steps[step.position] == "Normalize"
        and failed_with(program, r"broadcast shape \[3,|tensor b \(3\)")
    ):
        given = [value for call in failing_calls(program) for value in call.inputs]
        found = "`Normalize` is set for", (step.given.shape or (0,))[0], 3, given
    elif failure is not None and failure.operation == "collate":
        pair = failed_with(program, r"got \[(\d), (\d+), (\d+)\] at entry \d+ and \[(\d), \2, \3\]")
        counts = {int(pair[1]), int(pair[4])} if pair else set()
        samples = [one for call in calls if call.name == DRAW for one in call.args]
        found = (
            ("others in its batch have", (counts - {3}).pop(), 3, samples) if 3 in counts and len(counts) == 2 else None
        )
    elif sizes := failed_with(program, r"expected input\[\d+, \d+, \d+, \d+\] to have ([13]) channels, but got (\d) "):
        inputs = [
            call.args[0]
            for call in calls
            if call.op == "forward" and call.args and (sizes_of(call.args[0]) or (0, 0))[1:2] == (int(sizes[2]),)
        ][:1]
        is_image = any(
            one.kind is Kind.DATASET and "torchvision" in (instance_of(one) or Instance()).type
            for one in sources_of(*inputs)
        )
        found = (
            ("the first convolution takes", int(sizes[2]), int(sizes[1]), inputs)
            if is_image or image_reads(*inputs)
            else None
        )
    return (found[0], found[1] or 0, found[2], found[3]) if found and found[1] in _MODES else None


def _question_of_mode(program: Program, reads: list[Call]) -> Value | None:
    images = set(same_object.downstream(*(read.result for read in reads)))
    asked = (one for name in ("mode", "getbands") for one in attribute_reads(program, name))
    return next((read for owner, read in asked if owner in images), None)


def _takes_any_channels(program: Program) -> bool:
    """Whether the model is built for as many as an option or the data says."""
    first = next(iter(program.calls("torch.nn.Conv2d", "torch.nn.LazyConv2d")), None)
    if first is not None and first.op == "LazyConv2d":
        return True
    channels = first.argument(0, "in_channels") if first else None
    sources = channels.upstream() if channels else ()
    return any(not one.is_constant for one in sources if one.kind is not Kind.LIBRARY)


def _is_from_a_library(program: Program) -> bool:
    return any(module.seen.types[0].startswith(MODEL_LIBRARIES) for module in scene_of(program).modules)


def _reaches_a_target(program: Program, read: Call) -> bool:
    """Whether the same line also reads labels, which are no model's input."""
    twins = {call for call in program.calls(read.name) if call.node is read.node}
    inputs = set(image_reads(*(value for one in model_calls(program) for value in one.call.args)))
    return any(twin not in inputs for loss in loss_calls(program) for twin in image_reads(loss.target) if twin in twins)
