"""## Why it matters

`state_dict()` gives the model's own tensors, not copies. "Best" weights that are kept this way go on changing with the
model, so restoring or saving them later gives the last epoch's. A shallow `.copy()` does not help.
Nor is `best_model = model` a copy, and a list of snapshots holds the same weights again and again.

## Example

```diff
 if val_loss < best_loss:
-    best = model.state_dict()
+    best = copy.deepcopy(model.state_dict())
```

The fix is unsafe, since it changes which weights are restored.

## When it holds back

- It is saved or loaded before the model is trained any further.
- It is taken before the first step and loaded after the last: a copy would undo the training.
- It is a live view on purpose: a moving average, a target network, a checkpoint dict that is saved in each epoch.
- Each one belongs to a model of its own, or is taken every so many epochs whatever the score.
- A helper copies it on some path, as in `t.clone() if torch.is_tensor(t) else t`, or it goes through a setter.
- The finding edits nothing where the test picks the lowest accuracy or the highest loss: a copy would keep the worst
  weights in place of the last. Nor does it where the file has other uses for both `copy` and `deepcopy`.
"""

from collections.abc import Iterator

from codemods.remedies.spelling import spelled_or_imported
from codemods.rules import Call, Finding, Fix, Program, Replace, Stakes, line_of, quoted, rule

from ._rankings import picks_the_worst
from ._snapshots import aliased_models, stale_snapshots


@rule
def state_dict_not_copied(program: Program) -> Iterator[Finding]:
    """Weights are kept as `state_dict()`, which goes on changing with the model."""
    for at, original, whole, use in (*stale_snapshots(program), *aliased_models(program)):
        source = at.source
        if isinstance(at, Call):
            message = f"{at} gives the live weights, which have changed by the time of {use} ({line_of(use, at)})"
        else:
            name = quoted(source.segment(at.node))
            message = f"{name} is the live model and no copy, so its weights have changed by {line_of(use, at)}"
        fix = None
        if test := picks_the_worst(program, at):
            message += f"; {test} picks the worst score, so turn that test round before you keep a copy"
        elif spelling := spelled_or_imported(program, at.frame, at.time, "copy.deepcopy"):
            deepcopy, imports = spelling
            fix = Fix.unsafe(Replace(source, whole, f"{deepcopy}({source.segment(original)})"), *imports)
        yield Finding(at, message, fix, stakes=Stakes.SPARES_TRAINING)
