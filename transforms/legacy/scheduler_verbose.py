"""## Why it matters

Learning-rate schedulers lost their `verbose` parameter in torch 2.7, so passing it raises `TypeError`.

## Example

```diff
-scheduler = ReduceLROnPlateau(optimizer, patience=2, verbose=True)
+scheduler = ReduceLROnPlateau(optimizer, patience=2)
```

To see the rate, print `scheduler.get_last_lr()`.

## When it holds back

- The scheduler is the project's own, and takes `verbose` itself.
- Where `verbose` comes out of a `**` dict that other code reads too, the finding edits nothing.
"""

import ast
import re
from collections.abc import Iterator

from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.library_names import calls_with_keyword, keyword_of, name_index
from codemods.rules import (
    Call,
    Edit,
    Finding,
    Fix,
    Program,
    Replace,
    SetKeyword,
    Source,
    Spot,
    instance_of,
    rule,
    since,
    suits_any_operand,
)

from ._version_tests import is_fallback

SCHEDULERS = "torch.optim.lr_scheduler."
_MESSAGE = "torch's schedulers no longer take `verbose`"


@since("torch", "2.7")
@suits_any_operand
@rule
def scheduler_verbose(program: Program) -> Iterator[Finding]:
    """`verbose=` is passed to a learning-rate scheduler, which no longer takes it."""
    if not program.has_word("verbose"):
        return
    written = [(mention.source, node) for mention, node in calls_with_keyword(program, "verbose", SCHEDULERS)]
    builds = [call for call in program.all_calls if (call.keywords or call.args[2:]) and _builds_scheduler(call)]
    given = [(call.source, call.node) for call in builds if "verbose" in call.keywords]
    for source, node in dict.fromkeys([*written, *given]):
        if isinstance(node, ast.Call) and not is_fallback(source, node):
            edit = (
                SetKeyword(source, node, "verbose", None) if keyword_of(node, "verbose") else _out_of_dict(source, node)
            )
            fix = Fix.safe(edit) if edit else None
            yield Finding(Spot(source, node), _MESSAGE, fix, crash=Spot(source, node))
    for call in filter(_passes_it_by_position, builds):
        if isinstance(node := call.node, ast.Call) and len(node.args) == 3 and not is_fallback(call.source, node):
            code = f"{call.source.segment(node.func)}({', '.join(map(call.source.segment, node.args[:2]))})"
            yield Finding(call, _MESSAGE, Fix.safe(Replace(call.source, node, code)), crash=call)


def _out_of_dict(source: Source, call: ast.Call) -> Edit | None:
    """For `**settings`, where that variable is set once and read nowhere else."""
    spread = [keyword.value for keyword in call.keywords if keyword.arg is None]
    if len(spread) != 1 or not isinstance(spread[0], ast.Name):
        return None
    others = [node for node in name_index(source).names[spread[0].id] if node is not spread[0]]
    match parent_of(source, others[0]) if len(others) == 1 else None:
        case ast.Assign([_], ast.Call(ast.Name("dict")) as settings) if keyword_of(settings, "verbose"):
            return SetKeyword(source, settings, "verbose", None)
        case ast.Assign([_], ast.Dict() as entries):
            code = source.segment(entries)
            new = re.sub(r"""(["'])verbose\1: *\w+,\s*|,\s*(["'])verbose\2: *\w+(?=\s*})""", "", code, count=1)
            return Replace(source, entries, new) if new != code else None
    return None


def _builds_scheduler(call: Call) -> bool:
    if call.receiver is None:
        return call.name.startswith(SCHEDULERS)
    obj = instance_of(call.receiver)
    return call.op == "__init__" and obj is not None and obj.type.startswith(SCHEDULERS)


def _passes_it_by_position(call: Call) -> bool:
    """`super().__init__(optimizer, last_epoch, verbose)`, in a scheduler of the project's."""
    obj = instance_of(call.receiver)
    return obj is not None and obj.type.endswith("LRScheduler") and len(call.args) == 3 and not call.keywords
