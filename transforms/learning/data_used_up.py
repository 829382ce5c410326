"""## Why it matters

`zip`, `enumerate`, `map` and a generator can be gone through once, and so can a stream that keeps its position. Every
epoch after the first then has no batches, and the script only seems to train.

## Example

```
train.py:14  data-used-up  `pairs` (line 12) is an iterator that the first epoch uses up, so later epochs have no
    batches; make it anew in each epoch, or make it a list
```

## When it holds back

The inner loop can end early, and so takes the iterator in pieces. A loader's stream is judged only by a run.
"""

import ast
from collections.abc import Iterator

from codemods.facts.queries.order import repeats
from codemods.facts.training.health import health_of
from codemods.facts.training.model_calls import loader_of
from codemods.rules import Block, Finding, Note, Program, Value, backwards, inside, line_of, model_calls, rule

from ._one_shots import is_one_shot
from ._steps import can_end_early


@rule
def data_used_up(program: Program) -> Iterator[Finding]:
    """The training or validation data can be gone through once, so later epochs are empty."""
    nests = (repeats(call)[:2] for call in (*backwards(program), *(one.call for one in model_calls(program))))
    in_training = (tuple(loops) for loops in nests if len(loops) == 2 and inside(backwards(program), loops[1]))
    for batches, epochs in dict.fromkeys(in_training):
        if not isinstance(batches.node, ast.For) or batches.subject is None or can_end_early(batches.node):
            continue
        if made := _one_shot(batches, epochs):
            message = (
                f"{batches.subject} ({line_of(made, batches)}) is an iterator that the first epoch uses up, so later "
                "epochs have no batches; make it anew in each epoch, or make it a list"
            )
            yield Finding(batches, message, causes=(Note(made, "the iterator is made here"),))
        elif (loader := loader_of(batches)) and _was_seen_empty(program, batches):
            message = (
                f"{loader} has batches in the first epoch, and is empty after that: its stream is used up, so it must "
                "start again in `__iter__`"
            )
            yield Finding(batches, message)


def _one_shot(batches: Block, epochs: Block) -> Value | None:
    origins = batches.subject.origins() if batches.subject else []
    if len(origins) != 1 or not (made := origins[0]).is_written or made.time > epochs.start:
        return None
    return made if is_one_shot(made) else None


def _was_seen_empty(program: Program, batches: Block) -> bool:
    lines = (line for stack in health_of(program).used_up for line in stack[-1:])
    return any(line.path == batches.source.path and line.line == batches.node.lineno for line in lines)
