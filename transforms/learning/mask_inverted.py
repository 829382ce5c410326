"""## Why it matters

`masked_fill` and the masks of `nn.MultiheadAttention` and `nn.Transformer` hide the places that are True.
`scaled_dot_product_attention` keeps them. A mask in the other convention raises nothing: each position sees only its
future, or only the padding.

## Example

```diff
-encoded = self.encoder(embedded, src_key_padding_mask=tokens != PAD)
+encoded = self.encoder(embedded, src_key_padding_mask=tokens == PAD)
```

The fix is unsafe, since it changes the training.

## When it holds back

- The mask must come from `tril` or `triu` of ones, or from a comparison of an embedding's tokens with its
  `padding_idx`, or with 0 if it has none.
- A triangle that lets a position see itself may be meant to look backwards. So may any triangle in a program that also
  has the other one.
- `masked_fill` counts only where it fills with a large negative number, for a softmax over the last dim, or where it
  blanks vectors that are then pooled.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from codemods.facts.library.arrays import subject
from codemods.facts.model.values import SAME_NUMBERS
from codemods.facts.queries.layouts import axis_asked, readers_of, step_name
from codemods.facts.tables.layer_table import TRANSFORMERS
from codemods.remedies.copies import writes_before
from codemods.rules import (
    HOLE,
    Call,
    Derivation,
    Edit,
    Finding,
    Fix,
    Kind,
    Note,
    Program,
    Replace,
    Value,
    Wrap,
    layer_calls,
    line_of,
    ops,
    rule,
    same_numbers,
    same_object,
)

_LAYERS = (*TRANSFORMERS, "Transformer", "MultiheadAttention")


class _Triangle(NamedTuple):
    maker: Call
    is_lower: bool
    has_diagonal: bool

    def inverted(self) -> "_Triangle":
        return _Triangle(self.maker, not self.is_lower, not self.has_diagonal)


class _Tokens(NamedTuple):
    maker: Call
    are_padding: bool

    def inverted(self) -> "_Tokens":
        return _Tokens(self.maker, not self.are_padding)


@rule
def mask_inverted(program: Program) -> Iterator[Finding]:
    """A mask hides what it should show."""
    hidden = [
        (call, mask, marked if hides else marked.inverted())
        for call, mask, hides in _attention_masks(program)
        if (marked := _marked_by(program, mask))
    ]
    has_both_ways = any(isinstance(places, _Triangle) and not places.is_lower for _, _, places in hidden)
    for call, mask, places in hidden:
        match places:
            case _Triangle(is_lower=True, has_diagonal=True) if not has_both_ways and not _pools(call):
                effect = "each position sees only its future"
            case _Tokens(are_padding=False):
                effect = f"the {'pooling' if _pools(call) else 'attention'} sees only the padding"
            case _:
                continue
        message = f"{mask} is the wrong way round for {call} ({line_of(call, mask)}), so {effect}"
        fix = Fix.unsafe(_inversion(mask)) if mask.dtype == "bool" and _has_one_source(program, mask) else None
        yield Finding(mask, message, fix, causes=(Note(places.maker, "the mask is made here"),))


def _attention_masks(program: Program) -> Iterator[tuple[Call, Value, bool]]:
    """Each with the call that takes it, and whether that hides the places that are True."""
    for call in program.ops("masked_fill", "masked_fill_"):
        mask, fill = call.operand(1, "mask"), call.operand(2, "value")
        if (
            mask
            and mask.is_written
            and fill
            and ((_is_very_negative(fill) and _goes_into_softmax(call)) or _pools(call))
        ):
            yield call, mask, True
    given = [
        (used.call, mask, True)
        for used in layer_calls(program, _LAYERS)
        for keyword, mask in used.call.keywords.items()
        if keyword.endswith("mask")
    ]
    for call in program.ops("scaled_dot_product_attention"):
        given += [(call, mask, False) for mask in filter(None, [call.argument(3, "attn_mask")])]
    yield from ((call, mask, hides) for call, mask, hides in given if mask.dtype == "bool" and mask.is_written)


def _is_very_negative(fill: Value) -> bool:
    return fill.constant <= -1000 if isinstance(fill.constant, (int, float)) else _sign_of_infinity(fill) < 0


def _sign_of_infinity(number: Value) -> int:
    """0 if it is not known to be infinite."""
    origin, *others = number.origins()
    if others or not origin.parents:
        return 0
    source = origin.parents[0]
    if isinstance(origin.node, ast.UnaryOp) and isinstance(origin.node.op, ast.USub):
        return -_sign_of_infinity(source)
    is_spelt = source.kind is Kind.LIBRARY or (origin.call is not None and origin.call.name == "builtins.float")
    return {"inf": 1, "-inf": -1}.get(str(source.constant).rpartition(".")[2].lower(), 0) if is_spelt else 0


def _pools(call: Call) -> bool:
    """Whether it blanks some of a sequence's vectors, for nothing but a sum, a mean or a maximum over the sequence."""
    fill = call.operand(2, "value") if call.op == "masked_fill" and call.result.rank == 3 else None
    if fill is None or not (fill.constant == 0 or _is_very_negative(fill)):
        return False
    uses = [use for value in same_object.downstream(call.result) for use in value.uses]
    return bool(uses) and all(use.op in ("sum", "mean", "max") and axis_asked(use) == 1 for use in uses)


def _goes_into_softmax(fill: Call) -> bool:
    scores = [fill.result, *(subject(fill).origins() if ops.mutates(fill.op) else ())]
    uses = (use for value in scores for use, _ in readers_of(value) if use.time > fill.time)
    last = (-1, (fill.result.rank or 0) - 1)
    return any(step_name(use).lower() == "softmax" and axis_asked(use) in last for use in uses)


def _marked_by(program: Program, mask: Value) -> _Triangle | _Tokens | None:
    """The places at which a mask is True."""
    if writes_before(mask):
        return None
    is_inverted = is_transposed = False
    while True:
        call = mask.call
        if call and (found := _triangle(call, is_transposed) or _tokens(program, call)):
            return found.inverted() if is_inverted else found
        if call and (step := _logical_step(call)):
            mask, is_inverted = step[0], is_inverted != step[1]
        elif call and call.op in ops.REORDERS and not _swaps_last_two(call):
            return None
        elif mask.parents and mask.derivation in SAME_NUMBERS - {Derivation.JOIN, Derivation.CARRY}:
            is_transposed ^= call is not None and call.op in ops.REORDERS
            mask = mask.parents[0]
        else:
            return None


def _swaps_last_two(call: Call) -> bool:
    rank = subject(call).rank or 0
    axes = {axis.integer % rank for axis in call.operands[1:] if axis.integer is not None and rank}
    return call.op in ("t", "T") or (call.op == "transpose" and axes == {rank - 2, rank - 1})


def _logical_step(call: Call) -> tuple[Value, bool] | None:
    """The mask that it takes, and whether it inverts that."""
    operands = call.operands
    match call.op, [operand.constant for operand in operands]:
        case "invert" | "logical_not", [_]:
            return operands[0], True
        case "eq" | "ne", [_, 0 | 1 as number]:
            return operands[0], (call.op == "eq") == (number == 0)
        case "sub", [1, _]:
            return operands[1], True
    return None


def _triangle(call: Call, is_transposed: bool) -> _Triangle | None:
    if call.op not in ("tril", "triu"):
        return None
    offset, contents = call.operand(1, "diagonal", "k"), subject(call).contents
    outwards = 0 if offset is None else offset.integer
    if contents is None or not contents.minimum == contents.maximum == 1:
        return None
    if outwards not in (0, -1 if call.op == "tril" else 1):
        return None
    return _Triangle(call, (call.op == "tril") != is_transposed, outwards == 0)


def _tokens(program: Program, call: Call) -> _Tokens | None:
    if call.op not in ("eq", "ne") or len(call.operands) != 2:
        return None
    tokens, number = set(same_numbers.upstream(call.operands[0])), call.operands[1].integer
    for used in layer_calls(program, ["Embedding"]):
        given = used.layer.made.argument(2, "padding_idx") if used.layer.made else None
        is_padding = number is not None and number == (0 if given is None else given.integer)
        if is_padding and not tokens.isdisjoint(used.input.origins()):
            return _Tokens(call, call.op == "eq")
    return None


def _has_one_source(program: Program, mask: Value) -> bool:
    """Whether every caller brings such a mask."""
    own = _marked_by(program, mask)
    others = (_marked_by(program, twin) for twin in program.values_at(mask.node))
    is_seen = mask.frame is not None and program.saw_every_call_of(mask.frame.node)
    return is_seen and own is not None and all(other and other[1:] == own[1:] for other in others)


def _inversion(mask: Value) -> Edit:
    source = mask.source
    match mask.node:
        case ast.UnaryOp(ast.Invert(), operand):
            return Replace(source, mask.node, operand)
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as test], [right]):
            sign = "!=" if isinstance(test, ast.Eq) else "=="
            return Replace(source, mask.node, f"{source.segment(left)} {sign} {source.segment(right)}")
    return Wrap(source, mask.node, f"~{HOLE}")
