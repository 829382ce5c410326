"""## Why it matters

`Linear` works on the last dim alone. Given feature maps or images as they are, it sees rows of one image's width, and
raises "mat1 and mat2 shapes cannot be multiplied".

## Example

```diff
 maps = self.features(images)
-return self.classifier(maps)
+return self.classifier(maps.flatten(1))
```

Inside a `Sequential`, the fix is an `nn.Flatten()` before the layer. Images that a loss compares with a flat
reconstruction are flattened too.

## When it holds back

- A `Linear` that fits the last dim is left alone: that is how sequences are handled.
- Where a branch chooses the layer's size, the other choice may fit the last dim. That is explained.
- If the layer's size is the number of channels, or fits nothing, the model may lack a pooling step. That is explained.
- After a norm along the last dim alone, which may be meant for the flat rows, the fix is unsafe.
- A new layer renumbers the others, and so changes the keys of the state dict. A `Sequential` gets none if any
  script loads saved weights into it, or finds its layers by position (`model[2]`, `list(model.children())[:4]`) or by
  name (`"2.weight"`). Elsewhere that fix is unsafe without a run.
"""

from collections.abc import Iterator
from dataclasses import replace

from codemods.facts.queries.layouts import shaped_by, steps_by_axis
from codemods.facts.queries.phrases import layer_name
from codemods.facts.tables.layer_table import PAIRED_LOSSES
from codemods.rules import Call, Finding, Fix, Located, Program, Spot, Value, line_of, loss_calls, rule, shape_of

from ._flattening import flatten_before, flatten_for_loss, flattening_fix, may_load_weights, numbered_at
from ._misfits import ShapeCause, misfits
from ._regrouping import unflattened_side


@rule
def missing_flatten(program: Program) -> Iterator[Finding]:
    """Images or feature maps reach a `Linear` layer without being flattened."""
    for misfit in misfits(program, ShapeCause.NOT_FLAT):
        used = misfit.used
        edit = None if misfit.doubt else flatten_before(program, used)
        place: Located = Spot(edit.source, edit.node) if edit else used.call
        message = (
            f"{layer_name(used, place)} takes {used.size('in_features')} features, but gets {shape_of(used.input)}"
        )
        message += f"; {misfit.doubt}" if misfit.doubt else " unflattened"
        if edit is None and not misfit.doubt and may_load_weights(program, used):
            message += "; a new `nn.Flatten()` would renumber the layers, whose saved weights would then not load"
        elif edit is None and not misfit.doubt and (reader := numbered_at(program, used)):
            message += f"; add an `nn.Flatten()`, and allow for the layers' new numbers at {line_of(reader, place)}"
        fix = flattening_fix(program, edit) if edit else None
        if fix and (step := _step_for_flat_rows(used.input)):
            message += f"; {step} ({line_of(step, place)}) works along a dim, and may be meant for the flat rows"
            fix = replace(fix, is_safe=False)
        yield Finding(place, message, fix, crash=used.call)

    for loss in loss_calls(program, PAIRED_LOSSES):
        if (images := unflattened_side(loss)) is not None:
            message = f"{images} is {shape_of(images)}, but {loss.call} compares it with flat rows"
            flatten = flatten_for_loss(program, loss, images)
            yield Finding(images, message, Fix.safe(flatten) if flatten else None, crash=loss.call)


def _step_for_flat_rows(maps: Value) -> Call | None:
    """A norm or the like along the last dim alone, after the last layer that shaped the maps."""
    since = made.end if (made := shaped_by(maps)) else maps.time
    return next((step for step, axes in steps_by_axis(maps, since) if axes == {-1}), None)
