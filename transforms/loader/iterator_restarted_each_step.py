"""## Why it matters

`iter(loader)` starts again from the beginning. So `next(iter(loader))` in a training loop gives the first batch every
time, and the model never sees the rest. A shuffled loader gives other rows, but starts all its workers again for each
batch.

## Example

```diff
+batches = iter(loader)
 for step in range(steps):
-    inputs, labels = next(iter(loader))
+    inputs, labels = next(batches)
```

What should happen when the data runs out is the author's choice, so this is only explained.

## When it holds back

- The batch is only looked at, not trained on; or it is taken once, before the loop.
- The whole dataset is one batch.
- The iterator is renewed only when it runs out, or once per epoch.
- The loader shuffles or samples and has no workers, unless the loop counts to its length as an epoch would.
- Its dataset is a stream, and it has no workers.
"""

from collections.abc import Iterator

from codemods.facts.library.data import DRAW
from codemods.facts.model.objects import Function, held_by, length_of
from codemods.facts.model.sizes import typical
from codemods.facts.model.trace import blocks_since
from codemods.facts.project.syntax import names_read
from codemods.facts.queries.order import in_order
from codemods.facts.training.model_calls import may_be_model_call
from codemods.facts.training.updates import learned_from
from codemods.rules import (
    Block,
    Call,
    Event,
    Finding,
    Instance,
    Kind,
    Program,
    Value,
    backwards,
    contained_in,
    inside,
    instance_of,
    line_of,
    options_of,
    rule,
    updates,
)

from ._epochs import is_made_in, loop_around
from ._invariance import is_loop_invariant
from ._model_inputs import data_behind


@rule
def iterator_restarted_each_step(program: Program) -> Iterator[Finding]:
    """`next(iter(loader))` in a training loop starts the loader again for every batch."""
    for draw in program.ops("next", "__next__"):
        loop, iterator = loop_around(draw), draw.operand(0)
        starts = iterator.origins() if loop and iterator and draw.name != DRAW else []
        start = starts[0].call if len(starts) == 1 else None
        source = _loader_under(start) if start and loop_around(start) is loop else None
        loader = instance_of(source)
        if loop is None or start is None or source is None or loader is None or is_made_in(loop, source):
            continue
        reads = [call for call in loop.calls if any(value.object is start.result.object for value in call.inputs)]
        takes_one = reads == [draw] and draw.loops == start.loops
        is_certain = all(block.certain for block in blocks_since(start.block, loop))
        if not (takes_one and is_certain and _is_trained_on(program, draw, loop)):
            continue
        harm = _repeats_rows(loader, loop) if is_loop_invariant(source, loop) else None
        if harm := harm or _restarts_workers(source, loader, draw, loop):
            message = (
                f"{source} is started again in every pass of the loop at {line_of(loop, start)}, so {harm}; "
                "loop over the loader itself, or call `iter` once, before that loop, and again when it runs out"
            )
            yield Finding(draw, message)


def _loader_under(start: Call) -> Value | None:
    """The loader of `iter(loader)`, `enumerate(loader)`, `cycle(loader)` and their like."""
    given = start.receiver if start.op == "__iter__" else start.argument(0)
    if given is None or start.op not in ("iter", "__iter__", "enumerate", "cycle", "tqdm", "zip"):
        return None
    return given if given.kind is Kind.LOADER else _loader_under(given.call) if given.call else None


def _is_trained_on(program: Program, draw: Call, loop: Block) -> bool:
    # `autograd.grad` alone may only measure, as for a gradient penalty.
    steps = in_order([*backwards(program), *(update.call for update in updates(program))])
    if not any(step.time > draw.time for step in inside(steps, loop)):
        return False
    uses = (call for call in loop.calls if may_be_model_call(call) and call in learned_from(program))
    fed = data_behind(
        program, (value for call in uses for value in (*call.args, *call.keywords.values(), *call.unplaced))
    )
    return any(value.call and draw.time <= value.call.time < draw.end for value in fed)


def _repeats_rows(loader: Instance, loop: Block) -> str | None:
    choosers = [loader.attributes.get(name) for name in ("shuffle", "sampler", "batch_sampler")]
    is_in_order = all(given is None or (given.is_constant and not given.constant) for given in choosers)
    if is_in_order and not (loader.made and loader.made.unplaced) and _has_fixed_rows(loader):
        return None if _is_one_batch(loader) else "every step trains on its first batch"
    return _misses_rows(loader, loop)


def _restarts_workers(source: Value, loader: Instance, draw: Call, loop: Block) -> str | None:
    """New workers are needed only to show them a change that the loop makes to the dataset."""
    workers = loader.attributes.get("num_workers")
    if workers is None or not typical(workers.dim) or loader.setting("persistent_workers") or _is_one_batch(loader):
        return None

    def is_no_such_change(event: Event) -> bool:
        is_in_worker = draw.time <= event.time < draw.end
        if isinstance(event, Call) and event.effects and not is_in_worker:
            return not any(one.kind in (Kind.DATASET, Kind.LOADER) for one in contained_in(*event.inputs))
        return is_in_worker

    is_same = is_loop_invariant(source, loop, harmless=is_no_such_change)
    return "its workers are started again for every batch" if is_same else None


def _misses_rows(loader: Instance, loop: Block) -> str | None:
    """The loop counts to the length of its only loader or dataset, so it is meant as one pass over the data."""
    counts = (one.call for one in loop.subject.upstream() if one.call and one.call.op == "len") if loop.subject else ()
    wholes = {loader, instance_of(loader.attributes.get("dataset")) or loader}
    is_epoch = any(instance_of(count.argument(0)) in wholes for count in counts)
    is_alone = all(instance_of(call.receiver) is loader for call in loop.calls if call.name == DRAW)
    if is_epoch and is_alone and _has_fixed_rows(loader) and not _is_one_batch(loader):
        return "an epoch repeats some rows and never reaches others"
    return None


def _is_one_batch(loader: Instance) -> bool:
    """Its batch size is a count of rows, or at least all of them."""
    size, dataset = loader.attributes.get("batch_size"), loader.attributes.get("dataset")
    if size is None or dataset is None:
        return False
    tensors = [part for part in held_by(dataset, depth=2) if part.kind is Kind.TENSOR]
    rows = [count for part in tensors if isinstance(count := length_of(part), int)]
    is_counted = any(origin.call and origin.call.op in ("len", "size") for origin in size.origins())
    return is_counted or (size.integer is not None and bool(rows) and size.integer >= max(rows))


def _has_fixed_rows(loader: Instance) -> bool:
    """Its dataset is no stream, and does not make samples up whatever the index."""
    return all(_is_indexed(instance_of(one)) for one in options_of(loader.attributes.get("dataset") or Value()))


def _is_indexed(dataset: Instance | None) -> bool:
    if dataset is None or dataset.cls is None:
        return True
    method = dataset.cls.find("__getitem__")
    if method is None or not isinstance(method.object, Function):
        return False
    node = method.object.node
    return any(parameter.arg in names_read(node) for parameter in node.args.args[1:])
