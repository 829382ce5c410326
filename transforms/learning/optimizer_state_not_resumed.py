"""## Why it matters

Adam's moments and SGD's momentum are part of a training. A run that resumes with its weights and its epoch, and a new
optimizer, takes a few wild steps and loses ground.

## Example

```diff
 model.load_state_dict(checkpoint["model"])
+optimizer.load_state_dict(checkpoint["optimizer"])
 for epoch in range(checkpoint["epoch"], epochs):
```

## When it holds back

The program must save the optimizer's state, never load it, and take the start of its loop from the checkpoint.
Fine-tuning from saved weights is left alone.
"""

from collections.abc import Iterator

from codemods.facts.model.objects import made_by
from codemods.facts.model.trace import blocks_since
from codemods.facts.queries.identity import may_share_weights
from codemods.facts.queries.order import repeats
from codemods.facts.training.updates import Update
from codemods.remedies.spelling import name_for
from codemods.rules import Finding, Fix, Insert, Kind, Program, instance_of, name_of, rule, updates

from ._checkpoints import Restore, optimizer_keys, restores


@rule
def optimizer_state_not_resumed(program: Program) -> Iterator[Finding]:
    """A training resumes from a checkpoint without the optimizer's state, which the checkpoint holds."""
    loads = program.ops("load_state_dict")
    if not loads or any(
        call.receiver is None or call.receiver.kind not in (Kind.MODULE, Kind.SCHEDULER) for call in loads
    ):
        return
    keys = optimizer_keys(program)
    for restore in restores(program) if keys else ():
        later = [one for one in updates(program) if one.time > restore.call.time and _resumes(program, one, restore)]
        if later and not program.cut_short:
            made = made_by(later[0].optimizer)
            message = (
                "the training resumes from this checkpoint, but "
                f"{name_of(made.result) if made else later[0].optimizer} "
                f"starts afresh, though its state is saved as {' or '.join(sorted(map(repr, keys)))}"
            )
            yield Finding(restore.call, message, _insertion(restore, later[0], *keys) if len(keys) == 1 else None)


def _resumes(program: Program, update: Update, restore: Restore) -> bool:
    if restore.call.receiver is None or not may_share_weights(program, update.optimizer, restore.call.receiver):
        return False
    counts = (
        value
        for loop in repeats(update.call)
        if loop.subject
        for value in loop.subject.upstream(lambda one: one.kind not in (Kind.MODULE, Kind.LOADER))
    )
    return restore.load.result in counts


def _insertion(restore: Restore, update: Update, *keys: object) -> Fix | None:
    optimizer = instance_of(update.optimizer)
    if optimizer is None or optimizer.made is None:
        return None
    anchor = max(optimizer.made, restore.call, key=lambda call: call.time)
    name = name_for(optimizer, anchor.frame, anchor.end + 2)
    if name is None or anchor.frame is not restore.call.frame or blocks_since(restore.call.block, anchor.block):
        return None
    code = f'{name}.load_state_dict({anchor.source.segment(restore.checkpoint)}["{keys[0]}"])'
    return Fix.unsafe(Insert(anchor.source, anchor.statement, code, after=True))
