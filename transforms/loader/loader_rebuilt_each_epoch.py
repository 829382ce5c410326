"""## Why it matters

A `DataLoader` reshuffles each time it is iterated, so there is no need for a new one in every epoch. Building it
again repeats whatever work its dataset does, and throws persistent workers away.

## Example

```diff
+loader = DataLoader(dataset, batch_size=64, shuffle=True)
 for epoch in range(epochs):
-    loader = DataLoader(dataset, batch_size=64, shuffle=True)
     for inputs, labels in loader:
```

The statements that feed the loader move with it, as does a call of a helper that builds one. So do their comments,
except one that heads a whole section. A loader that a helper such as `train(epoch)` builds for its own use moves out
of it, if the loop's function is its only caller; otherwise the finding is explained. One that is built under a flag
takes that test along, and one for each of a few phases becomes a dict of loaders.

## When it holds back

- Anything that the loader is built from changes in the loop, by rebinding or in place, there or in a helper: growing
  data, a new or reseeded sampler, a growing batch size, a rewritten file.
- It holds something that use changes: an open file, an iterator, or a dataset or sampler that changes its own
  attributes as it is read, such as a cache or a record of what was drawn.
- It reads files that may come from outside: the loop has no set end, sleeps, or runs beside a thread or a process.
- The loop calls a hook that cannot be read, or hands unknown code an object that holds the data or its settings.
- Building it draws random numbers, runs the model, or calls something that cannot be read.
- The loop is over folds or settings, with a new model each time.
- A helper that does not train wraps whatever data it is given, as `evaluate(model, dataset)` may, and the loop
  rebuilds no other loader.
- The fix is unsafe with `persistent_workers=True`, where the order of the shuffles changes; where building prints;
  where the dataset may be `None`; where it reads files that a resumed run with `--epochs 0` does without; where it
  lists a folder, which another program may be filling; and where the helper gains a parameter.
"""

from collections.abc import Iterator

from codemods.facts.model.values import NUMBERS
from codemods.facts.project.syntax import names_read
from codemods.facts.queries.contexts import varies_by_branch, varies_by_option
from codemods.rules import Block, Call, Event, Finding, Fix, Kind, Program, Stakes, Value, instance_of, line_of, rule

from ._epochs import calls_in_training_loops, is_one_epoch, loop_around, steps_in, trains_one_model
from ._files import lists_folder, reads_files
from ._helpers import Rebuilt, parameters_of, rebuilt_in_helper
from ._hoisting import extract, hoist
from ._invariance import Work, is_invariant
from ._lifting import changes_signature, lift
from ._new_names import data_stem, new_name
from ._purity import only_prints


@rule
def loader_rebuilt_each_epoch(program: Program) -> Iterator[Finding]:
    """The same DataLoader is built again in every epoch."""
    findings: dict[Block, list[Finding]] = {}
    scorers: list[tuple[Block, Finding]] = []
    for build in filter(_builds_loader, calls_in_training_loops(program)):
        loop = loop_around(build)
        if loop is None or not trains_one_model(loop) or (own := build.seen_from(loop.frame)) is None:
            continue
        if plan := hoist(program, loop, [build]) or extract(program, loop, build):
            wanted = "loaders" if plan.phases else _name_for(plan.extracted)
            name = wanted and new_name(program, loop.source, wanted, own.node)
            fix = Fix(tuple(plan.edits(name)), _keeps_results(program, plan.work))
            findings.setdefault(loop, []).append(Finding(own, _message(loop, own), fix, stakes=Stakes.SPARES_TRAINING))
        elif is_one_epoch(loop) and (found := rebuilt_in_helper(program, loop, [build], is_invariant)):
            finding = _in_helper(program, found, build)
            if _scores_any_data(found):
                scorers.append((loop, finding))
            else:
                findings.setdefault(loop, []).append(finding)
    yield from (finding for found_in_loop in findings.values() for finding in found_in_loop)
    yield from (finding for loop, finding in scorers if loop in findings and finding.fix)


def _message(loop: Block, at: Event) -> str:
    return f"the same loader is built again in every pass of the loop at {line_of(loop, at)}"


def _in_helper(program: Program, found: Rebuilt, build: Call) -> Finding:
    at = build.seen_from(found.helper) or build
    if edits := lift(program, found, _name_for(found.extracted)):
        is_safe = _keeps_results(program, found.work) and not changes_signature(edits)
        return Finding(at, _message(found.loop, at), Fix(tuple(edits), is_safe), stakes=Stakes.SPARES_TRAINING)
    return Finding(at, f"{_message(found.loop, at)}; build it once, before that loop, and pass it in")


def _keeps_results(program: Program, work: Work) -> bool:
    # A loop that is given no data is not entered, as when a script only evaluates.
    datasets = [value for call in work.calls if _builds_loader(call) for value in call.args[:1]]
    if any(dataset.maybe_none for dataset in datasets) or _may_run_without_data(program, work, datasets):
        return False
    return not any(only_prints(call) or lists_folder(call) or _may_keep_workers(call) for call in work.calls)


def _may_run_without_data(program: Program, work: Work, datasets: list[Value]) -> bool:
    """With `--epochs 0`, a script that loads its weights only evaluates, and needs no data to train on."""
    loop = work.loop
    if loop.subject is None or not varies_by_option(program, loop.subject):
        return False
    resumes = any(call.time < loop.start for call in program.ops("load_state_dict"))
    return resumes and (any(map(reads_files, work.calls)) or varies_by_branch(*datasets))


def _scores_any_data(found: Rebuilt) -> bool:
    """`evaluate(model, dataset)`, which is meant to work on whatever it is given."""
    trains = any(step.seen_from(found.helper) for step in steps_in(found.loop))
    parameters = parameters_of(found.function)[found.helper.receiver is not None :]
    given = (found.helper.history[name][0] for name in names_read(*found.parts) if name in parameters)
    return not trains and any(value.kind not in NUMBERS for value in given)


def _builds_loader(call: Call) -> bool:
    loader = instance_of(call.result)
    return call.result.kind is Kind.LOADER and loader is not None and loader.made is call


def _may_keep_workers(call: Call) -> bool:
    """By the text, since a run shows only one choice of the options."""
    if not _builds_loader(call):
        return False
    given = call.keywords.get("persistent_workers")
    return bool(call.unplaced) if given is None else given.constant is not False


def _name_for(call: Call | None) -> str:
    """`val_loader` for a loader of `val_set`, or from `val_dataloader()`."""
    if call is None:
        return ""
    dataset, callee = call.argument(0, "dataset"), getattr(call.node, "func", call.node)
    return f"{(dataset and data_stem(dataset.node)) or data_stem(callee)}loader"
