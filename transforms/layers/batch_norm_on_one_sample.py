"""## Why it matters

In training, batch norm needs more than one value for each channel. A last batch with a single row has only one, so the
script fails at the end of its first epoch.

## Example

```diff
-loader = DataLoader(train_set, batch_size=32, shuffle=True)
+loader = DataLoader(train_set, batch_size=32, shuffle=True, drop_last=True)
```

## When it holds back

- It needs a run.
- The fix is unsafe without shuffling, as the same row is then always dropped, and where an option sets the batch size.
  So too where the loop counts on the number of batches, or keeps a figure for each row.
- A loader that also serves an evaluation or has its `drop_last` read, a dataset that depends on an option, a batch size
  of 1, and a prediction in training mode are explained.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.data import DRAW
from codemods.facts.model.objects import made_by
from codemods.facts.model.values import NUMBERS, walk
from codemods.facts.operations import comes_from_batch
from codemods.facts.queries.attributes import attribute_reads
from codemods.facts.queries.contexts import varies_by_option
from codemods.facts.queries.failures import calls_on_the_way, scene_of
from codemods.facts.queries.provenance import number_in, setting_of
from codemods.facts.queries.run_places import place_at
from codemods.facts.training.model_calls import loader_of
from codemods.rules import (
    Block,
    Finding,
    Fix,
    Kind,
    Note,
    Program,
    SetKeyword,
    Value,
    backwards,
    contained_in,
    crash_site,
    failed_with,
    inside,
    instance_of,
    line_of,
    ops,
    readers,
    rule,
    same_object,
    within,
)


@rule
def batch_norm_on_one_sample(program: Program) -> Iterator[Finding]:
    """Batch norm is given a batch of one in training mode."""
    if not failed_with(program, "more than 1 value per channel when training"):
        return
    crash, layer = crash_site(program), scene_of(program).modules[-1:]
    calls = [call for call in calls_on_the_way(program) if call.op == "forward"]
    loop = next((one for call in calls[:1] for one in call.loops if loader_of(one) is not None), None)
    loader = instance_of(loader_of(loop)) if loop else None
    causes = tuple(Note(place_at(program, one.made), "the batch norm is made here") for one in layer if one.made)
    draws = (call.result for call in (loop.calls if loop else ()) if call.name == DRAW)
    batches = (
        seen
        for part in same_object.downstream(*contained_in(*draws))
        for one in part.seen
        for seen in (one, *one.items)
    )
    is_short = any(seen.shape and seen.shape[0] == 1 for seen in batches)
    if loop is None or loader is None or loader.made is None or not is_short or not inside(backwards(program), loop):
        message = (
            "batch norm gets a single sample in training mode; call `eval()` before a prediction, or give it more rows"
        )
        yield Finding(calls[0] if calls else crash, message, crash=crash, causes=causes, is_fallback=True)
        return
    made, size = loader.made, loader.attributes.get("batch_size") or Value()
    if number_in(size) == 1:
        message = (
            "with a batch size of 1, batch norm has one value for each channel; use larger batches, or `GroupNorm`"
        )
        yield Finding(made, message, crash=crash, causes=(*causes, *setting_of(program, size)))
        return
    message = f"the last batch of this loader has one sample, which batch norm ({line_of(crash, made)}) cannot train on"
    uses = [one for one in program.loops if getattr(made_by(loader_of(one)), "node", None) is made.node]
    is_own = all(inside(backwards(program), one) for one in uses) and len(program.values_at(made.result.node)) == 1
    drawn = (
        call for call in readers(same_object.downstream(made.result)) if call.op not in ("len", "enumerate", "tqdm")
    )
    is_own &= all(any(within(call, one) for one in uses) for call in drawn)
    is_own &= not varies_by_option(program, *contained_in(*made.args[:1]))  # A small dataset would lose every row.
    is_own &= not attribute_reads(program, "drop_last")  # Another loader may take the setting from it.
    if is_own and isinstance(made.node, ast.Call) and not made.unplaced and "batch_sampler" not in loader.attributes:
        edit = SetKeyword(made.source, made.node, "drop_last", "True")
        is_safe = loader.setting("shuffle") is True and not varies_by_option(program, *made.inputs)
        is_safe &= not any(_counts_on_every_row(program, one) for one in uses)
        yield Finding(made, message, Fix((edit,), is_safe), crash=crash, causes=causes)
    else:
        yield Finding(made, f"{message}; pass `drop_last=True` for the training alone", crash=crash, causes=causes)


def _counts_on_every_row(program: Program, loop: Block) -> bool:
    """Whether it waits for a batch whose number is worked out from the data's length, or fills a table by row."""
    tests = (value for value in program.values_in(loop.node) if value.kind is Kind.BOOL)
    behind = (one.call for one in walk(tests, lambda one: one.parents if one.kind in NUMBERS else ()) if one.call)
    lengths = (call.operands[0] for call in behind if call.op in ops.SIZES and call.operands and call.time < loop.start)
    rows = (call.args[1] for call in inside(program.ops("setitem"), loop))
    return any(one.kind is not Kind.LOADER for one in lengths) or any(map(comes_from_batch, rows))
