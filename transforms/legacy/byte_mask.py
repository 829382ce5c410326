"""## Why it matters

Masks were once bytes. `masked_fill`, `masked_select`, `masked_scatter` and the attention layers now raise an error
unless they are bools.

## Example

```diff
-future = torch.ones(length, length).triu(1).byte()
+future = torch.ones(length, length).triu(1).bool()
 scores = scores.masked_fill(future, -1e9)
```

The cast itself changes where the mask is used for nothing else. Otherwise `.bool()` goes at the use.
`~` no longer negates bytes, but makes 254 and 255 of them, so `~valid` becomes `~valid.bool()`.

## When it holds back

- The call is a fallback for old versions of torch, or follows a test of the mask's dtype.
- Bytes that were inverted with `~` before they got to the call are explained: as bools, they would all be true.
- So is a padding mask that marks the real tokens, since attention ignores what is marked.
- A `.byte()` that may cut fractions off stays.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.dtypes import FLOATS
from codemods.facts.model.values import SAME_NUMBERS
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.contents import contents_of, keeps_numbers
from codemods.facts.queries.library_names import name_index, reads_after
from codemods.remedies.lost_numbers import inversion_behind
from codemods.rules import (
    HOLE,
    Call,
    Edit,
    Finding,
    Fix,
    Kind,
    Program,
    Release,
    Replace,
    Value,
    Wrap,
    line_of,
    rule,
    since,
)

from ._version_tests import follows_test, is_fallback

_MASKING = ("masked_fill", "masked_fill_", "masked_select", "masked_scatter", "masked_scatter_")
_KEEP_WHOLE = ("triu", "tril", "triu_", "tril_")
_MAKE_WHOLE = ("ones", "zeros", "eye", "ones_like", "zeros_like", "new_ones", "new_zeros", "bernoulli", "bernoulli_")


@since("torch", "1.2")
@rule
def byte_mask(program: Program) -> Iterator[Finding]:
    """A mask of bytes is given where torch now takes only bools."""
    masks = [(call, mask) for call in program.ops(*_MASKING, "forward") for mask in _masks_of(call)]
    faults = [(call, mask) for call, mask in masks if mask.kind is Kind.TENSOR and mask.dtype == "uint8"]
    places = {_negated(mask).node for _, mask in faults}
    for call, mask in faults:
        is_guarded = is_fallback(call.source, call.node) or follows_test(call, "dtype", "type")
        if mask.is_written and mask.frame is call.frame and not is_guarded:
            message, given = f"{mask} is uint8, but {call} takes a mask of bools", _negated(mask)
            if inverted := next(filter(None, map(inversion_behind, program.values_at(given.node))), None):
                message += f"; {inverted} ({line_of(inverted, mask)}) gives 254 and 255, so make its operand bool"
                yield Finding(mask, message, crash=call)
            elif _marks_what_to_keep(call, mask):
                message += "; this one marks the real tokens, and the layer ignores what is marked, so negate it too"
                yield Finding(mask, message, crash=call, since=Release("torch", "2.0"))
            else:
                edits = _recast(program, given, places) or [Wrap(given.source, given.node, f"{HOLE}.bool()")]
                refused = Release("torch", "2.0") if given is mask else None  # until then, bytes only warned
                yield Finding(mask, message, Fix.safe(*edits), crash=call, since=refused)


def _marks_what_to_keep(call: Call, mask: Value) -> bool:
    """`ids != padding` or `positions < lengths`, given to an attention layer as its padding."""
    if not any(given is mask and name.endswith("padding_mask") for name, given in call.keywords.items()):
        return False
    tests = [origin.call for origin in mask.origins(SAME_NUMBERS)]
    return all(test is not None and (test.op == "ne" or (test.op == "lt" and _counts_up(test))) for test in tests)


def _counts_up(test: Call) -> bool:
    return any(origin.call and origin.call.op == "arange" for origin in test.operands[0].origins(SAME_NUMBERS))


def _negated(mask: Value) -> Value:
    """`valid`, for `~valid`; any other mask itself."""
    call = mask.call
    return call.args[0] if call and call.name == "operator.invert" and call.node is mask.node else mask


def _has_fractions(value: Value) -> bool:
    """Whether it may have numbers that are 0 as bytes and true as bools."""
    if value.dtype not in FLOATS:
        return False
    steps = value.upstream(lambda one: keeps_numbers(one) or (one.call is not None and one.call.op in _KEEP_WHOLE))
    return not any(contents_of(one).whole or (one.call and one.call.op in _MAKE_WHOLE) for one in steps)


def _masks_of(call: Call) -> list[Value]:
    if call.op != "forward":
        return [mask] if (mask := call.operand(1, "mask")) else []
    is_attention = call.name.startswith(("torch.nn.MultiheadAttention", "torch.nn.Transformer"))
    return [value for name, value in call.keywords.items() if is_attention and name.endswith("mask")]


def _recast(program: Program, mask: Value, places: set[ast.expr]) -> list[Edit] | None:
    """Turn its `.byte()` into `.bool()`, if that is in the argument, or in a variable that serves only as a mask."""
    source, node = mask.source, mask.node
    if isinstance(node, ast.Name):
        stores = [one for one in name_index(source).names[node.id] if isinstance(one.ctx, ast.Store)]
        statement = parent_of(source, stores[0]) if len(stores) == 1 else None
        if not isinstance(statement, ast.Assign) or source.path != mask.origins()[0].source.path:
            return None
        reads = reads_after(source, stores[0])
        node = statement.value if node in reads and places.issuperset(reads) and len(statement.targets) == 1 else node
    match node:
        case ast.Call(ast.Attribute(inner, "byte") as method, [], []) if not any(
            map(_has_fractions, program.values_at(inner))
        ):
            return [Replace(source, method, inner), Wrap(source, inner, f"{HOLE}.bool")]
    return None
