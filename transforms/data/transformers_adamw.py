"""## Why it matters

transformers deprecated its own `AdamW`, and has since removed it, so the import fails. torch's has other defaults:
it decays weights by 0.01 where this one did not, and its `eps` is 1e-8 where this one's was 1e-6. Changing only the
import would change the training.

## Example

```diff
-from transformers import AdamW, BertModel
+from torch.optim import AdamW
+from transformers import BertModel

-optimizer = AdamW(model.parameters(), lr=2e-5)
+optimizer = AdamW(model.parameters(), lr=2e-5, eps=1e-6, weight_decay=0.0)
```

## When it holds back

- `correct_bias=False` has no counterpart in torch, so dropping it is unsafe.
- An import under `try` is left alone, as is a script that runs with an older transformers.
- Where the class is passed around, or called with `**options`, the defaults are explained and not written.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.syntax import ancestors, parent_of
from codemods.facts.project.text_search import nodes_at, offsets_of
from codemods.rewrite.edits import RemoveImport
from codemods.rules import (
    AddImport,
    Edit,
    Finding,
    Fix,
    Program,
    Replace,
    SetKeyword,
    Source,
    Spot,
    rule,
    since,
    suits_any_operand,
)

MODULES = ("transformers", "transformers.optimization")
DEFAULTS = {"eps": (3, "1e-6"), "weight_decay": (4, "0.0")}  # by position and value
GONE = ("correct_bias", "no_deprecation_warning")
_MESSAGE = "transformers no longer has `AdamW`; `torch.optim.AdamW` needs `eps=1e-6, weight_decay=0.0` to train alike"


@since("transformers", "4.50")
@suits_any_operand
@rule
def transformers_adamw(program: Program) -> Iterator[Finding]:
    """`AdamW` is taken from transformers, which no longer has it."""
    for source in program.sources:
        for node in nodes_at(source, offsets_of(source, "AdamW")):
            if isinstance(node, ast.ImportFrom) and node.module in MODULES and not node.level:
                for alias in (alias for alias in node.names if alias.name == "AdamW"):
                    yield from _finding(Spot(source, node), *_imported(program, source, node, alias))
            elif isinstance(node, ast.Attribute) and _is_old_class(program, node):
                edits: list[Edit] = [AddImport(source, "import torch"), Replace(source, node, "torch.optim.AdamW")]
                yield from _finding(Spot(source, node), edits, [node])


def _is_old_class(program: Program, node: ast.expr) -> bool:
    return any(value.constant in (f"{module}.AdamW" for module in MODULES) for value in program.values_at(node))


def _imported(
    program: Program, source: Source, node: ast.ImportFrom, alias: ast.alias
) -> tuple[list[Edit], list[ast.expr]]:
    name = alias.asname or alias.name
    mentions = [one for one in ast.walk(source.tree) if isinstance(one, ast.Name) and one.id == name]
    # A later import may have rebound the name to torch's class already.
    uses: list[ast.expr] = [one for one in mentions if _is_old_class(program, one) or not program.values_at(one)]
    code = f"from torch.optim import AdamW{f' as {alias.asname}' if alias.asname else ''}"
    if uses and len(node.names) == 1:
        return [Replace(source, node, code)], uses
    return [RemoveImport(source, node, alias), *([AddImport(source, code)] if uses else [])], uses


def _finding(place: Spot, edits: list[Edit], uses: list[ast.expr]) -> Iterator[Finding]:
    source = place.source
    if any(isinstance(above, ast.Try) for above in ancestors(source, place.node)):
        return
    message, is_safe = _MESSAGE, True
    for use in uses:
        call = parent_of(source, use)
        if not isinstance(call, ast.Call) or call.func is not use or not _is_spelled_out(call):
            yield Finding(place, message, crash=place)
            return
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        edits += [SetKeyword(source, call, name, None) for name in GONE if name in given]
        missing = [name for name, (position, _) in DEFAULTS.items() if name not in given and len(call.args) <= position]
        edits += [SetKeyword(source, call, name, DEFAULTS[name][1]) for name in missing]
        if "correct_bias" in given and getattr(given["correct_bias"], "value", None) is not True:
            message, is_safe = f"{_MESSAGE}, and always corrects the bias, which makes the first steps smaller", False
    yield Finding(place, message, Fix(tuple(edits), is_safe), crash=place)


def _is_spelled_out(call: ast.Call) -> bool:
    is_spread = any(isinstance(one, ast.Starred) for one in call.args) or any(one.arg is None for one in call.keywords)
    return not is_spread and len(call.args) <= 5
