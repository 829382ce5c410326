"""## Why it matters

Recurrent and attention layers take (time, batch, features) unless `batch_first=True`. Given a batch the other way
round, they run along the samples: each sample's output depends on the others, and not on its own sequence.

## Example

```diff
-self.lstm = nn.LSTM(width, hidden)
+self.lstm = nn.LSTM(width, hidden, batch_first=True)
```

## When it holds back

- It needs a run, and a batch whose size differs from the length of its sequences. The text is enough where
  `pad_sequence` puts time first for a `batch_first` layer. That is explained, since either may be the one to change.
- The layer's time dim must have as many rows as the model's input and output, and the batch must come from a loader
  or lose the other dim on its way through the model.
- A layer that is given a first state is explained, since the state has the old batch size.
"""

import ast
from collections.abc import Iterator

from codemods.facts.operations import is_batch_part
from codemods.facts.queries.layouts import data_of, padding_with_time_first, step_name
from codemods.facts.queries.run_places import calls_at, is_on_stack, place_at
from codemods.facts.training.health import health_of
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Instance,
    Kind,
    Note,
    Program,
    SetKeyword,
    instance_of,
    line_of,
    model_calls,
    rule,
    same_rows,
)
from codemods.smoke.health import SequenceLayer, Stack

_STACKS = ("TransformerEncoder", "TransformerDecoder")
_LAYERS = (
    "RNN",
    "GRU",
    "LSTM",
    "MultiheadAttention",
    "TransformerEncoderLayer",
    "TransformerDecoderLayer",
    "Transformer",
)


@rule
def batch_first_mismatch(program: Program) -> Iterator[Finding]:
    """A recurrent or attention layer takes the batch for time."""
    padded = dict(_padded_the_other_way(program))
    for call, padding in padded.items():
        message = (
            f"{call.receiver} has `batch_first=True`, but {padding} ({line_of(padding, call)}) puts time first, "
            "so the layer runs along the samples, and mixes them"
        )
        yield Finding(call, message, causes=(Note(padding, "this lacks `batch_first=True`"),))
    if not padded:
        yield from _seen_in_a_run(program)


def _padded_the_other_way(program: Program) -> Iterator[tuple[Call, Call]]:
    for call in program.ops("forward") if program.ops("pad_sequence") else ():
        layer = instance_of(call.receiver)
        takes_batch_first = step_name(call) in _LAYERS and layer is not None and layer.setting("batch_first") is True
        if takes_batch_first and (padding := padding_with_time_first(data_of(call))):
            yield call, padding


def _seen_in_a_run(program: Program) -> Iterator[Finding]:
    by_layer: dict[tuple[Stack, Stack], list[SequenceLayer]] = {}
    for call in health_of(program).sequence_layers:
        by_layer.setdefault((call.made, call.stack[-1:]), []).append(call)
    for calls in by_layer.values():
        telling = [one for one in calls if one.time != one.batch and one.time > 1]
        one = next((each for each in telling if _runs_along_samples(program, each)), None)
        if one is None or any(each.model_output[:1] == (each.batch,) for each in telling):
            continue
        made = _constructor(program, one)
        used = place_at(program, one.stack)
        setting = "has `batch_first=True`" if one.batch_first else "lacks `batch_first=True`"
        message = (
            f"{made or 'this layer'} {setting}, so at {line_of(used, made)} it takes the batch of {one.time} samples "
            "for one sequence, and mixes them"
        )
        has_state = any(step_name(call) in _LAYERS[:3] and call.inputs[2:] for call in calls_at(program, one.stack))
        is_shared = sum(key[0] == one.made for key in by_layer) > 1
        fix = None
        if made is not None and isinstance(made.node, ast.Call) and not (has_state or is_shared or made.unplaced):
            fix = Fix.unsafe(SetKeyword(made.source, made.node, "batch_first", None if one.batch_first else "True"))
        yield Finding(made or used, message, fix, causes=(Note(used, "it is called here"),))


def _runs_along_samples(program: Program, one: SequenceLayer) -> bool:
    given, output = one.model_input, one.model_output
    if not given or not output or not one.stack:
        return False
    if given[0] == one.time and _is_a_loaders_batch(program, one):
        return True
    # One row for each step, and none for each of what the layer took for samples.
    is_pooled = len(output) <= 2 and output[0] == one.time and one.batch > 1
    return is_pooled and given[:2] in ((one.time, one.batch), (one.batch, one.time)) and output[1:] != (one.batch,)


def _is_a_loaders_batch(program: Program, one: SequenceLayer) -> bool:
    """Whether the model's first argument is as the default collation made it, with the samples first."""
    stacks = [one.stack[: depth + 1] for depth in range(len(one.stack))]
    for call in (found.call for found in model_calls(program)):
        if call.args and any(is_on_stack(call, stack) for stack in stacks):
            draws = (value.call for value in same_rows.upstream(call.args[0]) if is_batch_part(value))
            loaders = [instance_of(draw.receiver) for draw in draws if draw is not None]
            return bool(loaders) and all(map(_stacks_samples, loaders))
    return False


def _stacks_samples(loader: Instance | None) -> bool:
    collate = loader.attributes.get("collate_fn") if loader else None
    size = loader.attributes.get("batch_size") if loader else None
    return (collate is None or collate.kind is Kind.NONE) and size is not None and size.constant not in (None, 1)


def _constructor(program: Program, one: SequenceLayer) -> Call | None:
    made = [call for call in calls_at(program, one.made) if call.name.startswith("torch.nn.") and call.op != "forward"]
    stacked = (instance_of(call.argument(0, "encoder_layer", "decoder_layer")) for call in made if call.op in _STACKS)
    made += [layer.made for layer in stacked if layer is not None and layer.made is not None]
    found = {call.node: call for call in made if call.op in _LAYERS}
    return next(iter(found.values())) if len(found) == 1 else None
