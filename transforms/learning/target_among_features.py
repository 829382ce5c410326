"""## Why it matters

A table's label is easily left among its features: `get_dummies` makes a second column of it, or the wrong columns are
sliced off. The model copies the answer, scores 100%, and is of no use on rows whose label is not known.

## Example

```
train.py:21  target-among-features  in all 320 rows that were trained on, column 3 of `xb` gives the target `yb` away;
    take it out of the features
```

## When it holds back

It needs a run that trains on 150 different rows of at most 256 numbers, with one target each. The targets must
come from a table, and the input have other columns too. A column that is the target in other units counts only if the
table is read from a file, since made-up data is often such a line.
"""

from collections.abc import Iterator

from codemods.facts.queries.run_places import calls_at
from codemods.facts.training.health import health_of
from codemods.facts.training.updates import graph_of
from codemods.rules import Finding, Kind, Program, ops, rule
from codemods.smoke.health import TellingColumns

from ._supervision import Supervised, supervised_passes


@rule
def target_among_features(program: Program) -> Iterator[Finding]:
    """A column of the model's input is the target."""
    for leak in health_of(program).leaks:
        backwards = (call for call in calls_at(program, leak.stack) if call.op == "backward")
        graph = {value for call in backwards for value in graph_of(program, call)}
        for one in supervised_passes(program):
            loss = one.losses[0]
            if loss.call.result in graph and one.of.call.args and _is_unmeant(leak, one):
                numbers = ", ".join(map(str, leak.columns))
                subject, verb, them = ("columns", "give", "them") if leak.columns[1:] else ("column", "gives", "it")
                message = (
                    f"in all {leak.rows} rows that were trained on, {subject} {numbers} of {one.of.call.args[0]} "
                    f"{verb} the target {loss.target} away; take {them} out of the features"
                )
                yield Finding(one.of.call, message)


def _is_unmeant(leak: TellingColumns, one: Supervised) -> bool:
    sources = one.target_data
    is_read = any(value.call and value.call.op in ops.READS_A_TABLE for value in sources)
    is_made = any(value.kind is Kind.FRAME for value in sources) and not leak.is_rescaled
    return (is_read or is_made) and len(leak.columns) < leak.width
