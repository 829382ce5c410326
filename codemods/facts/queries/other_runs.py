"""What other settings may bring to the same code: another branch, caller, layout or type."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from itertools import permutations

from ..library.arrays import may_be_tensor, subject
from ..library.data import DRAW
from ..model.objects import contained_in, instance_of, options_of
from ..model.slices import readers, same_binding, same_numbers, same_object, same_rows
from ..model.trace import Block, Call, Event, Store, blocks_around, blocks_since
from ..model.values import ARRAYS, NUMBERS, SAME_NUMBERS, SAME_OBJECT, Derivation, Kind, Value, walk
from ..operations import comes_from_batch, is_batch_part
from ..program import Program
from ..project.syntax import names_read
from ..tables import ops
from .contexts import varies_by_option
from .provenance import number_in

_PLAIN = NUMBERS | {Kind.STR, Kind.DEVICE}
_CONTAINERS = {"list", "tuple", "dict"}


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
    return next((block for block in branches if varies_by_option(program, *_deciders(program, block))), None)


def _deciders(program: Program, branch: Block) -> list[Value]:
    """Its test, or for one of the callees of `table[name](...)`, the name."""
    callee = getattr(branch.node, "func", None)
    if isinstance(callee, ast.Subscript):
        return program.values_at(callee.slice)
    return [branch.subject] if branch.subject else []


def _behind(values: Iterable[Value]) -> Iterator[Value]:
    """All that they come from, but for sizes, paths and devices."""

    def sources(value: Value) -> Iterable[Value]:
        yield from (parent for parent in value.parents if parent.kind not in _PLAIN or value.derivation in SAME_OBJECT)
        yield from _arguments_of(value)

    return walk(values, sources)


def _arguments_of(value: Value) -> list[Value]:
    """The indices, axes and sizes of the operation that gives an array."""
    call = value.call
    is_operation = call is not None and call.body is None and call.op not in (*ops.MOVES, "forward")
    if call is None or not is_operation or value.kind not in ARRAYS or subject(call).kind not in ARRAYS:
        return []
    return [one for one in contained_in(*call.inputs) if one.kind not in (*ARRAYS, Kind.STR, Kind.FLOAT)]


def list_from_an_option(program: Program, values: Iterable[Value]) -> Value | None:
    """Columns or axes that an option lists, such as `args.labels` in `table[args.labels]`. Their number may change."""
    given = (argument for value in _behind(values) for argument in _arguments_of(value) if argument.is_written)
    listed = (one for one in given if one.kind is Kind.LIST and isinstance(one.node, (ast.Attribute, ast.Subscript)))
    return next((one for one in listed if varies_by_option(program, one)), None)


def arithmetic_by_option(program: Program, values: Iterable[Value]) -> Value | None:
    """A number from an option that goes into these values, as a smoothing does into labels."""
    sums = (one for one in walk(values, _same_or_computed) if one.derivation is Derivation.MATH)
    numbers = (parent for one in sums for parent in one.parents if parent.kind not in ARRAYS)
    return next((number for number in numbers if varies_by_option(program, number)), None)


def _same_or_computed(value: Value) -> Iterable[Value]:
    return value.parents if value.kind in ARRAYS and value.derivation in (*SAME_NUMBERS, Derivation.MATH) else ()


def caller_under_a_setting(program: Program, node: ast.AST, crash: Event) -> Call | None:
    """A call that leads to this code only under a setting that the crash does not need, and brings no loader's data."""
    for frame in dict.fromkeys(value.frame for value in program.values_in(node) if value.frame is not None):
        callers = list(frame.callers())
        is_loaded = any(call.name == DRAW or any(map(comes_from_batch, call.inputs)) for call in callers)
        is_loaded = is_loaded or any(isinstance(call.statement, ast.For) for call in callers[:1])
        if callers and not is_loaded and _by_option(program, blocks_since(callers[0].block, crash.block)):
            return callers[-1]
    return None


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
    for value in values:
        if (
            isinstance(node := value.expression, ast.Call)
            and getattr(node.func, "attr", "") == "get"
            and not node.args[1:]
        ):
            return value  # None, for a key that its table lacks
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


def picked_collate(values: Iterable[Value]) -> Value | None:
    """The `collate_fn` that makes these values, if other settings give their loader another, or none."""
    loaders = (instance_of(one.call.receiver) for one in _behind(values) if one.call and is_batch_part(one))
    given = (loader.made.keywords.get("collate_fn") for loader in loaders if loader and loader.made)
    return next((one for one in given if one and (one.maybe_none or len(options_of(one)) > 1)), None)


def container_test(program: Program, tensors: list[Value]) -> Call | None:
    """`isinstance(batch, list)` further on, for a batch whose dataset depends on a setting."""
    draws = (one.call for one in same_rows.upstream(*tensors) if one.call and is_batch_part(one))
    loaders = filter(None, (instance_of(draw.receiver) for draw in draws))
    datasets = [loader.attributes["dataset"] for loader in loaders if "dataset" in loader.attributes]
    for use in readers(same_object.downstream(*tensors)) if datasets else ():
        if use.name == "builtins.isinstance" and not _CONTAINERS.isdisjoint(names_read(use.node)):
            made_of = walk(datasets, lambda one: (*one.parents, *(one.object.parts() if one.object else ())))
            return use if varies_by_option(program, *made_of) else None
    return None


def replaced_by_a_number(program: Program, values: list[Value]) -> Store | None:
    """`model.noise = 0.0`, later on, where one of these tensors is read from that attribute."""
    reads = [(value, value.node) for value in values if value.is_written and isinstance(value.node, ast.Attribute)]
    for value, node in reads:
        owners = {owner.object for owner in program.values_at(node.value)}
        for store in (store for store in program.stores if store.name == node.attr and store.time > value.time):
            if store.owner and store.owner.object in owners and store.value.kind in NUMBERS:
                return store
    return None


def set_by_name(program: Program, values: list[Value]) -> Call | None:
    """`setattr(model, name, ...)` with a name from a setting, where these values are computed from its attributes."""
    setters = [call for call in program.calls("builtins.setattr") if call.args[1:] and not call.args[1].is_constant]
    nodes = (node for value in values if setters for node in ast.walk(value.node) if isinstance(node, ast.Attribute))
    owners = {owner.object for node in nodes for owner in program.values_at(node.value) if owner.kind is Kind.MODULE}
    return next((call for call in setters if call.args[0].object in owners), None)


def checkpoint_from_elsewhere(program: Program, values: list[Value]) -> Call | None:
    """The `torch.load` at or behind these values, if a setting or a branch names its file."""
    named = (call for call in program.calls("torch.load") if _may_be_any_file(program, call.args[:1]))
    behind = set(same_object.upstream(*values))
    return next((call for call in named if call.result in behind), None)


def single_feature_by_option(program: Program, call: Call) -> Value | None:
    """The number of features or channels that this layer takes, if an option sets it and it is now 1."""
    layer = instance_of(call.receiver) if call.op == "forward" else None
    sizes = (layer.attributes.get(name) for name in ("in_features", "in_channels", "input_size")) if layer else ()
    by_option = (size for size in sizes if size and varies_by_option(program, size))
    return next((size for size in by_option if number_in(size) == 1), None)


def _may_be_any_file(program: Program, paths: list[Value]) -> bool:
    """A file with a fixed name, in a folder that an option names, is the script's own if that saves any."""
    origins = [origin for path in paths for origin in path.origins()]
    is_whole = any(origin.call is None and not origin.is_written for origin in origins)
    return len(origins) > 1 or (varies_by_option(program, *paths) and (is_whole or not program.calls("torch.save")))
