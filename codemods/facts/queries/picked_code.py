"""What a setting chooses, such as the code in `getattr(models, args.arch)`. A run shows only one of the choices."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from itertools import permutations

from ..library.arrays import may_be_tensor
from ..model.objects import instance_of, options_of
from ..model.slices import parts_of, same_binding, same_numbers, same_rows
from ..model.trace import Block, Call, blocks_around, blocks_since
from ..model.values import NUMBERS, SAME_OBJECT, Derivation, Kind, Value, walk
from ..operations import comes_from_batch, is_batch_part
from ..program import Program, shared
from ..project.syntax import parent_of
from ..tables import ops
from .contexts import varies_by_option

_TAKE_A_NAME = {"builtins.getattr": 1, "builtins.eval": 0, "importlib.import_module": 0, "builtins.__import__": 0}
_PLAIN = NUMBERS | {Kind.STR, Kind.DEVICE}
_TABLES_OF_NAMES = ("builtins.globals", "builtins.locals", "builtins.vars")


def _names_asked(program: Program) -> Iterator[tuple[Call, Value]]:
    for call in program.calls(*_TAKE_A_NAME):
        yield from ((call, name) for name in call.args[_TAKE_A_NAME[call.name] :][:1])
    for call in program.calls("operator.getitem"):
        table, name = call.args
        is_listing = any(origin.call and origin.call.name in _TABLES_OF_NAMES for origin in table.origins())
        if is_listing or getattr(table.expression, "attr", "") == "__dict__":
            yield call, name


def _called(program: Program, value: Value) -> list[Value]:
    """What calling it, or one of its methods, gives."""
    above = parent_of(value.source, value.node) if value.is_written else None
    is_callee = isinstance(above, ast.Call) and above.func is value.node
    if above is None or not isinstance(above, ast.expr) or not (is_callee or isinstance(above, ast.Attribute)):
        return []
    return [result for result in program.values_at(above) if result.frame is value.frame]


@shared
def picked_values(program: Program) -> dict[Value, Call]:
    """What such a name stands for and all that comes of it, each with the call that picks it."""

    def onward(value: Value) -> Iterator[Value]:
        if value.kind in (Kind.DEVICE, Kind.OPTIMIZER, Kind.SCHEDULER):
            return
        yield from (*value.children, *_called(program, value))
        yield from (part for use in value.uses if use.op not in ops.METADATA for part in parts_of(use.result))

    picks = [call for call, name in _names_asked(program) if not name.is_constant and varies_by_option(program, name)]
    return {value: pick for pick in picks for value in walk([pick.result], onward)}


def squeeze_by_option(program: Program, value: Value) -> Call | None:
    """A `squeeze` behind it whose operand is sized by an option, so that its rank is that option's to choose."""
    for call in (one.call for one in same_numbers.upstream(value) if one.call and one.call.op == "squeeze"):
        nodes = (node for node in ast.walk(call.node) if isinstance(node, (ast.Name, ast.Attribute)))
        if varies_by_option(
            program, *(one for node in nodes for one in program.values_at(node) if one.kind is Kind.INT)
        ):
            return call
    return None


def _by_option(program: Program, blocks: Iterable[Block]) -> Block | None:
    branches = (block for block in blocks if block.kind == "branch" and not block.certain)
    return next((block for block in branches if block.subject and varies_by_option(program, block.subject)), None)


def _behind(values: Iterable[Value]) -> Iterator[Value]:
    """All that they come from, but for sizes, paths and devices."""

    def sources(value: Value) -> Iterable[Value]:
        return (parent for parent in value.parents if parent.kind not in _PLAIN or value.derivation in SAME_OBJECT)

    return walk(values, sources)


def _have_one_layout(paths: Iterable[Value]) -> bool:
    layouts = {(path.kind, path.dtype, path.rank, path.object) for path in paths}
    kind, _, rank, obj = next(iter(layouts))
    return len(layouts) == 1 and (kind in _PLAIN or rank is not None or obj is not None)


def branch_of_other_layout(program: Program, values: Iterable[Value], edited: list[Value]) -> Block | None:
    """A branch that a setting picks, and that may give `values` another type, dtype or number of dims.

    One that holds all of `edited` does not count, since its other arm stays as it is.
    """
    around = [{block.node for block in blocks_around(value.block)} for value in edited]
    own = set.intersection(*around) if around else set()
    for joined in _behind(values):
        if joined.derivation is Derivation.JOIN and not _have_one_layout(joined.parents):
            made = (
                next((one for one in same_binding.upstream(path) if one.is_written), path) for path in joined.parents
            )
            for path, other in permutations(made, 2):
                apart = (block for block in blocks_since(path.block, other.block) if block.node not in own)
                if branch := _by_option(program, apart):
                    return branch
    return None


def other_than_a_tensor(values: list[Value]) -> Value | None:
    """What another path gives in place of one of these tensors, such as a list or an array."""
    joins = (one for one in same_rows.upstream(*values) if one.derivation is Derivation.JOIN)
    mixed = (one.parents for one in joins if any(map(may_be_tensor, one.parents)))
    paths = (path for paths in mixed for path in paths if path.kind not in (Kind.NONE, *NUMBERS))
    return next((path for path in paths if not may_be_tensor(path) and not _is_converted(path, values)), None)


def _is_converted(path: Value, values: list[Value]) -> bool:
    """Whether it becomes a tensor too on its way to these values, as arrays do in a loader."""
    is_collated = path.kind is Kind.ARRAY and any(map(comes_from_batch, values))
    kept = path.downstream(lambda one: one.derivation in SAME_OBJECT or one.derivation is Derivation.STACK)
    return is_collated or set(values).isdisjoint(kept)


def branch_between(program: Program, values: Iterable[Value], call: Call) -> Block | None:
    """A branch that a setting picks, which holds `call` but not these values: they are used without it too."""
    apart = [blocks_since(call.block, value.block) for value in values if value.time < call.time]
    nearest = min(apart, key=len) if apart else []
    return _by_option(program, nearest)


def picked_collate(program: Program, values: Iterable[Value]) -> Value | None:
    """The `collate_fn` that makes these values, if other settings give their loader another, or none."""
    loaders = (instance_of(one.call.receiver) for one in _behind(values) if one.call and is_batch_part(one))
    given = (loader.made.keywords.get("collate_fn") for loader in loaders if loader and loader.made)
    return next((one for one in given if one and (one.maybe_none or len(options_of(one)) > 1)), None)
