"""## Why it matters

Before torch 0.4 a loss had one dim, and `loss.data[0]` was its number. Now it has none, and indexing it raises
"invalid index of a 0-dim tensor".

## Example

```diff
-total += loss.data[0]
+total += loss.item()
```

The same goes for `loss[0]`, `loss.cpu().data[0]` and `loss.data.numpy()[0]`. With no `.data`, the old `loss[0]` was
still a tensor with a graph. Where that may matter, as in a term of the loss, or where torch goes on to work with it,
only the `[0]` goes.

## When it holds back

- `.data[0]` on anything that is not known to be a single number: a row of a weight, an item of a dataset.
- `scores.max()[0]` and `scores.mean()[0].item()` on a table are explained: it may be the dim that is missing.
- So is `losses[0].item()` in a statement that shows the first row of other tensors.
- So is `mask.nonzero().squeeze()[0]`, which works whenever several numbers match.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.arrays import subject
from codemods.facts.model.objects import Object
from codemods.facts.model.slices import may_hold_graph, parts_of
from codemods.facts.model.values import SAME_OBJECT, walk
from codemods.facts.project.syntax import parent_of, statement_of
from codemods.facts.queries.contexts import programs_reading
from codemods.facts.queries.escapes import is_unread
from codemods.facts.queries.library_names import assigned_to, attributes_named, scope_of
from codemods.facts.training.updates import differentiated
from codemods.rules import (
    HOLE,
    Call,
    Edit,
    Finding,
    Fix,
    Kind,
    Program,
    Replace,
    Source,
    Spot,
    Value,
    Wrap,
    gradient_flow,
    ops,
    quoted,
    readers,
    rule,
    shared,
    since,
)

from ._version_tests import is_fallback

_UNWRAPPING = ("cpu", "numpy", "detach", "tolist")
_ARITHMETIC = ("add", "iadd", "sub", "mul", "truediv", "neg")
_PICKS = ops.RANKINGS | {"median", "mode", "amax", "amin"}


@since("torch", "1.0")
@rule
def scalar_indexed(program: Program) -> Iterator[Finding]:
    """A tensor with no dims is indexed, as in `loss.data[0]`."""
    traced = [(call.source, call.node) for call in program.calls("operator.getitem") if call.args[0].rank == 0]
    written = [(source, _indexing_of(source, data)) for source in program.sources for data in _data_reads(source)]
    for source, node in dict.fromkeys([*traced, *written]):
        if not isinstance(node, ast.Subscript) or not _reads_first(node) or is_fallback(source, node):
            continue
        tensor = _unwrapped(node.value)
        if _is_scalar(program, source, node.value, tensor):
            message = f"{quoted(source.segment(tensor))} has no dims, so it cannot be indexed"
            if pick := _pick_without_dim(program, source, node):
                message += f"; give `{pick.op}` a dim for a result in each row, or use `.item()` for the one of all"
                yield Finding(Spot(source, node), message, crash=Spot(source, node))
                continue
            if _stands_beside_first_rows(program, source, node):
                message += "; its statement shows the first row of other tensors, so it may be meant to have rows too"
                yield Finding(Spot(source, node), message, crash=Spot(source, node))
                continue
            if any(map(_has_as_many_as_match, program.values_at(tensor))):
                message += "; it is so only when one number matches, so use `flatten()` in place of `squeeze()`"
                yield Finding(Spot(source, node), message, crash=Spot(source, node))
                continue
            if _stays_a_tensor(program, source, node):
                advice, edits = "use it as it is", list[Edit]([Replace(source, node, node.value)])
            else:
                advice, edits = "use `.item()`", _as_number(source, node, tensor)
            yield Finding(Spot(source, node), f"{message}; {advice}", Fix.safe(*edits), Spot(source, node))


def _data_reads(source: Source) -> list[ast.Attribute]:
    return attributes_named(source, "data", r"[.\w()]*\[0\]")


def _indexing_of(source: Source, node: ast.AST) -> ast.AST | None:
    """What is done to `x.data`, after any `.cpu()` or `.numpy()`."""
    above = parent_of(source, node)
    if isinstance(above, ast.Attribute) and above.attr in _UNWRAPPING and (call := parent_of(source, above)):
        return _indexing_of(source, call)
    return above


def _reads_first(node: ast.Subscript) -> bool:
    index = node.slice
    return isinstance(node.ctx, ast.Load) and isinstance(index, ast.Constant) and repr(index.value) == "0"


def _unwrapped(node: ast.expr) -> ast.expr:
    match node:
        case ast.Attribute(inner, "data"):
            return _unwrapped(inner)
        case ast.Call(ast.Attribute(inner, method), []) if method in _UNWRAPPING:
            return _unwrapped(inner)
    return node


def _is_scalar(program: Program, source: Source, indexed: ast.expr, tensor: ast.expr) -> bool:
    if any(value.rank for value in program.values_at(indexed)):
        return False
    values = program.values_at(tensor)
    if values and not (isinstance(tensor, ast.Attribute) and all(_is_mystery(value) for value in values)):
        return all(value.kind in (Kind.TENSOR, Kind.UNKNOWN) for value in values) and any(
            value.rank == 0 or _is_loss(program, value) or _is_reduced(value) for value in values
        )
    assigned = assigned_to(source, tensor)
    return _is_differentiated(source, tensor) or (bool(assigned) and all(map(_reduces, assigned)))


def _is_mystery(value: Value) -> bool:
    return value.kind is Kind.UNKNOWN and not any(origin.call for origin in value.origins())


def _is_reduced(value: Value) -> bool:
    return value.rank is None and all(origin.is_written and _reduces(origin.node) for origin in value.origins())


def _is_loss(program: Program, value: Value) -> bool:
    """`backward()` is called on it, on a sum that holds it, or on another result of the same criterion."""
    losses, criteria = _losses(program)
    return any(origin in losses or _criterion_of(origin) in criteria for origin in value.origins())


@shared
def _losses(program: Program) -> tuple[set[Value], set[Object | None]]:
    plain = (call.receiver for call in program.ops("backward") if call.receiver and not call.args)
    losses = {part for loss in plain for part in loss.upstream(_is_arithmetic)}
    return losses, {_criterion_of(loss) for loss in losses} - {None}


def _criterion_of(value: Value) -> Object | None:
    call = value.call
    is_applied = call is not None and call.op in ("forward", "__call__", "?") and len(call.args) == 2
    return call.receiver.object if call and is_applied and call.receiver else None


def _is_arithmetic(value: Value) -> bool:
    return value.derivation in SAME_OBJECT or (value.call is not None and value.call.op in _ARITHMETIC)


def _is_differentiated(source: Source, tensor: ast.expr) -> bool:
    backwards = attributes_named(source, "backward")
    same = (method for method in backwards if ast.dump(method.value) == ast.dump(tensor))
    scope = None if isinstance(tensor, ast.Attribute) else scope_of(source, tensor)
    calls = (parent_of(source, method) for method in same if scope in (None, scope_of(source, method)))
    return any(isinstance(call, ast.Call) and not call.args for call in calls)


def _reduces(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Attribute(_, method), [], []):
            return method in ops.REDUCTIONS
    return False


def _pick_without_dim(program: Program, source: Source, node: ast.Subscript) -> Call | None:
    """The `max` or the like whose `[0]` would be right if it had a dim, and would then give something else."""
    makers = [origin.call for value in program.values_at(node.value) for origin in value.origins()]
    # `argmax` came with torch 0.4, so its `.data[0]` is no old way to get a number.
    inner = (origin.call for value in program.values_at(_unwrapped(node.value)) for origin in value.origins())
    makers += [call for call in inner if call and call.op in ("argmax", "argmin")]
    # Code that has `.item()` is from after torch 0.4, so its `[0]` is no old way to get a number.
    is_modern = getattr(parent_of(source, node), "attr", "") == "item" and not _is_unwrapped(node.value)
    is_a_loss = any(_is_loss(program, value) for value in program.values_at(node.value))
    wanting = _PICKS | ops.REDUCTIONS if is_modern and not is_a_loss else _PICKS
    return next((call for call in makers if call and call.op in wanting and subject(call).rank not in (0, 1)), None)


def _stands_beside_first_rows(program: Program, source: Source, node: ast.Subscript) -> bool:
    if getattr(parent_of(source, node), "attr", "") != "item" or _is_unwrapped(node.value):
        return False
    firsts = (
        one for one in ast.walk(statement_of(source, node)) if isinstance(one, ast.Subscript) and _reads_first(one)
    )
    return any(value.kind is Kind.TENSOR and value.rank for one in firsts for value in program.values_at(one.value))


def _has_as_many_as_match(value: Value) -> bool:
    """`mask.nonzero().squeeze()`."""
    squeezed = (subject(origin.call) for origin in value.origins() if origin.call and origin.call.op == "squeeze")
    return any(
        origin.call and origin.call.op in ("nonzero", "argwhere") for one in squeezed for origin in one.origins()
    )


def _takes_only_tensors(use: Call, value: Value) -> bool:
    if use.receiver is value:
        return True
    is_function = use.name.startswith("torch.") and (use.op in ops.POINTWISE or use.op in ops.REDUCTIONS)
    return (is_function and subject(use) is value) or (use.op in ops.JOINS and use.name.startswith("torch."))


def _stays_a_tensor(program: Program, source: Source, node: ast.Subscript) -> bool:
    """Whether, in any script, a number would cut a gradient short or be given to what takes tensors."""
    for one in programs_reading(program, source) or [program]:
        results = one.values_at(node)
        is_tensor = all(value.kind is not Kind.ARRAY for value in one.values_at(node.value))
        # `_as_number` sees to a method that is called on the spot.
        later = walk(results, lambda value: filter(_is_plain_arithmetic, value.children))
        reads = ((use, value) for value in later for use in value.uses if use.receiver not in results)
        if is_tensor and any(_takes_only_tensors(use, value) for use, value in reads):
            return True
        if _is_unwrapped(node.value):
            continue
        graph = set(gradient_flow.downstream(*filter(may_hold_graph, results)))
        if not graph.isdisjoint(differentiated(one)) or any(map(is_unread, readers(graph))):
            return True
        uncalled = {value.frame for value in graph if value.frame and value.frame.function and not value.frame.caller}
        if any(not graph.isdisjoint(parts_of(*frame.returns)) for frame in uncalled):
            return True
    return False


def _is_plain_arithmetic(value: Value) -> bool:
    """Whether it is a number once its one tensor is."""
    tensors = [parent for parent in value.parents if parent.kind is Kind.TENSOR]
    return value.derivation in SAME_OBJECT or (_is_arithmetic(value) and len(tensors) == 1)


def _is_unwrapped(node: ast.expr) -> bool:
    """Whether its item was a plain number in old versions too, or at least had no graph."""
    match node:
        case ast.Call(ast.Attribute(inner, "cpu"), []):
            return _is_unwrapped(inner)
    return _unwrapped(node) is not node


def _as_number(source: Source, node: ast.Subscript, tensor: ast.expr) -> list[Edit]:
    above = parent_of(source, node)
    if isinstance(above, ast.Attribute):  # it goes on as a tensor: `loss.data[0].item()`
        return [Replace(source, node, tensor if above.attr == "item" else node.value)]
    return [Replace(source, node, tensor), Wrap(source, tensor, f"{HOLE}.item()")]
