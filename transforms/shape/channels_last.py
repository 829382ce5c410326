"""## Why it matters

Images from numpy, PIL and Keras are (N, H, W, C), and embeddings are (N, L, C). A convolution takes the channels
right after the batch dim. `view` or `reshape` would stop the crash, but they scramble the pixels; only a permutation
keeps each number with its neighbours.

## Example

```diff
-embedded = self.embedding(tokens)
+embedded = self.embedding(tokens).transpose(1, 2)
 features = self.conv(embedded)
```

A `view` from (N, H, W, C) to (N, C, H, W) in front of a convolution becomes a `permute`. That fix is unsafe, since
the script ran before. A target that is channels-last while the prediction is channels-first is permuted too.

## When it holds back

- The output of another convolution is channels-first already, whatever its last size.
- Where several dims have the channels' size, the layout is ambiguous, and it is explained.
- So is an output that is read as if its channels were last, as by `reshape(-1, channels)` or `argmax(-1)`. It needs
  a permutation of its own.
- So is an input that the script has just permuted out of the right order. `in_channels` may be what is wrong.
- So is an input that is flipped or rolled along its last dim, which may be meant as the width, or that goes
  through a transform of torchvision's.
"""

from collections.abc import Iterator

from codemods.facts.queries.layouts import data_of, is_embedding_as_channels
from codemods.facts.queries.phrases import layer_name
from codemods.facts.tables.layer_table import CONVOLUTIONS, PAIRED_LOSSES
from codemods.remedies.reshaping import MoveChannels, permute_instead
from codemods.rules import (
    Fault,
    Finding,
    Fix,
    LayerCall,
    Program,
    Value,
    layer_calls,
    loss_calls,
    name_of,
    remedies,
    rule,
    shape_of,
)

from ._misfits import ShapeCause, misfits
from ._regrouping import has_channels_last_target, scrambling_view


@rule
def channels_last(program: Program) -> Iterator[Finding]:
    """A convolution gets its channels in the last dim."""
    layers = {}
    for misfit in misfits(program, ShapeCause.CHANNELS_LAST):
        used = misfit.used
        if misfit.doubt:
            yield Finding(used.input, f"{_message(used.input, used)}; {misfit.doubt}", crash=used.call)
        else:
            layers[used.call] = used
    faults = [Fault(call, u.input, MoveChannels(u.input, CONVOLUTIONS[u.name] + 1, call)) for call, u in layers.items()]
    for loss in filter(has_channels_last_target, loss_calls(program, PAIRED_LOSSES)):
        faults.append(Fault(loss.call, loss.target, MoveChannels(loss.target, (loss.target.rank or 0) - 1)))
    for remedy in remedies(program, faults):
        value, call = remedy.values[0], remedy.faults[0].call
        for_loss = f"{name_of(value)} is {shape_of(value)}, but {call} compares it with a channels-first prediction"
        message = (_message(value, layers[call]) if call in layers else for_loss) + remedy.why_not
        yield Finding(value, message, remedy.fix(), crash=call)
    for used in layer_calls(program, CONVOLUTIONS):
        yield from _silent_faults(program, used)


def _silent_faults(program: Program, used: LayerCall) -> Iterator[Finding]:
    if view := scrambling_view(used):
        old, edit = data_of(view), permute_instead(program, view)
        message = f"`{view.op}` scrambles {old}, {shape_of(old)}, instead of moving its channels to the front"
        yield Finding(view, message, Fix.unsafe(edit) if edit else None)
    elif is_embedding_as_channels(used.call):
        doubt = "the sizes coincide, so it slides along the embedding; `transpose(1, 2)` makes it slide along the text"
        yield Finding(used.input, f"{_message(used.input, used)}; {doubt}")


def _message(value: Value, used: LayerCall) -> str:
    return f"{name_of(value)} is {shape_of(value)}, but {layer_name(used, value)} takes the channels first"
