"""Register with a module what it keeps as a plain attribute: buffers, and lists and dicts of layers."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from codemods.facts.library.dtypes import CAST_METHODS, FLOATS, dtype_named
from codemods.facts.library.modules import is_parameter, parameters_behind
from codemods.facts.model.objects import Container, container_of
from codemods.facts.queries.attributes import attribute_reads
from codemods.facts.queries.contexts import programs_reading
from codemods.facts.queries.order import exclude_each_other, stands_alone
from codemods.remedies.copies import lost_by_moving
from codemods.remedies.placement import readers_agree
from codemods.remedies.spelling import library_spelling, unindented
from codemods.rules import (
    CPU,
    HOLE,
    AddImport,
    Call,
    Edit,
    Fix,
    Instance,
    Kind,
    Program,
    Replace,
    Store,
    Value,
    Violation,
    Wrap,
    instance_of,
    ops,
    options_of,
    same_object,
)

from ._clashes import clashes
from ._host_reads import converts_to_numpy
from ._other_callers import for_every_caller
from ._registration import Hidden
from ._tensor_moves import MoveToDevice

# A ModuleDict refuses a key that is one of its own attributes.
_RESERVED = frozenset(
    "train eval type to cpu cuda float double half apply forward keys values items update pop clear training "
    "children modules parameters buffers compile".split()
)
_MIX_TENSORS = ops.ONE_DEVICE | ops.POINTWISE
_MODULE_CASTS = ("half", "bfloat16", "float", "double", "to", "type")
_SHARED_METHODS = frozenset("append extend insert items keys values update".split())


def _follows_super_init(program: Program, store: Store) -> bool:
    owner = instance_of(store.owner)
    earlier = (call for call in program.ops("__init__") if call.time < store.time)
    return any(instance_of(call.receiver or call.argument(0)) is owner for call in earlier)


def stores_of(program: Program, store: Store) -> list[Store]:
    owner = instance_of(store.owner)
    return [other for other in program.stores if other.name == store.name and instance_of(other.owner) is owner]


def is_given_other_things_elsewhere(program: Program, store: Store) -> bool:
    """Whether another script assigns to the attribute what may be no tensor, which a buffer and a move refuse."""
    others = (programs_reading(program, store.source) or [program])[1:]
    stores = (other for one in others for other in one.stores if other.name == store.name and other.owner is not None)
    return any(other.node is not store.node and other.value.kind not in (Kind.TENSOR, Kind.NONE) for other in stores)


def _owners_of(program: Program, name: str) -> list[Value]:
    return [owner for owner, _ in attribute_reads(program, name)]


def _is_read_on_cpu(value: Value) -> bool:
    later = value.downstream(lambda one: one.device == CPU and one.kind is Kind.TENSOR)
    return any(converts_to_numpy(use) or use.name.startswith("torch.utils.data.") for one in later for use in one.uses)


def _may_be_cast_with_its_module(program: Program, store: Store, owner: Instance) -> bool:
    """`model.half()` casts the buffers that are floats, and leaves plain attributes as they are."""
    if store.value.dtype not in (*FLOATS, None) and not program.calls("Module.type"):
        return False
    for one in programs_reading(program, store.source) or [program]:
        for cast in one.ops(*_MODULE_CASTS):
            holder = instance_of(cast.receiver)
            if cast.receiver is None or holder is None or not _changes_dtype(cast, store.value):
                continue
            if cast.receiver.kind is Kind.UNKNOWN and stands_alone(cast):
                return True
            if any(part.cls and owner.cls and part.cls.node is owner.cls.node for part in holder.submodules()):
                return True
    return False


def _changes_dtype(cast: Call, held: Value) -> bool:
    if cast.op in CAST_METHODS:
        return CAST_METHODS[cast.op] != held.dtype
    named = (
        given for key, given in (*enumerate(cast.args), *cast.keywords.items()) if key not in ("device", "non_blocking")
    )
    return any(_may_name_a_dtype(given, cast) and dtype_named(given) != (held.dtype or "") for given in named)


def _may_name_a_dtype(given: Value, cast: Call) -> bool:
    is_second = cast.op == "type" or given is not cast.argument(0)  # `to` takes a device first
    return given.device is None and (is_second or any(map(dtype_named, given.origins())))


def _readers_follow(program: Program, store: Store, clash: Violation, since: int) -> bool:
    """Whether all who read the attribute off its module, once that is moved, can take it from the device."""
    failing = {one.call for one in clashes(program)}
    owner, change = instance_of(store.owner), MoveToDevice(program, clash)
    reads = (read for holder, read in attribute_reads(program, store.name or "") if instance_of(holder) is owner)
    later = (read for read in reads if read.time > since and read.device == CPU)

    def wants(use: Call, _: Value) -> bool:
        # A batch or a layer that it meets on the CPU is a fault of its own.
        return use in failing or use.op == "forward" or (use.result.kind is Kind.TENSOR and use.op in _MIX_TENSORS)

    return all(readers_agree(read, change, wants) for read in later)


def registering_fix(program: Program, edits: Sequence[Edit]) -> Fix:
    """It changes what a module holds, and so what is cast, trained or saved. The text alone cannot make that safe."""
    return Fix(tuple(edits), is_safe=program.run is not None)


def as_buffer(program: Program, store: Store, clash: Violation, moved_at: int) -> Edit | None:
    """`self.register_buffer(...)` for `self.name = tensor`. It is not persistent, so checkpoints keep their keys."""
    statement, target, owner = store.statement, store.node, instance_of(store.owner)
    if isinstance(statement, ast.Assign):
        is_plain = statement.targets == [target]
    else:
        is_plain = isinstance(statement, ast.AnnAssign)
    value = getattr(statement, "value", None)
    if not is_plain or value is None or not isinstance(target, ast.Attribute) or owner is None or owner.cls is None:
        return None
    stores = stores_of(program, store)
    is_repeated = any(loop.frame is store.frame for loop in store.loops)
    is_first = stores[0] is store and not owner.cls.find(target.attr) and not is_repeated
    always_tensor = all(one.kind in (Kind.TENSOR, Kind.NONE) for one in program.values_at(value)) and all(
        other.value.kind in (Kind.TENSOR, Kind.NONE) for other in stores
    )
    is_in_constructor = getattr(store.frame.node, "name", "") == "__init__" and _follows_super_init(program, store)
    if not (is_first and always_tensor and is_in_constructor) or target.attr.startswith("__"):
        return None
    if program.has_word("buffers", "named_buffers", "use_buffers"):
        return None  # code that walks the buffers, to average or export them, would meet one more
    listed = (*(call.argument(0) for call in program.calls("builtins.vars")), *_owners_of(program, "__dict__"))
    by_name = (
        call.args[0] for call in program.calls("builtins.setattr") if call.args[1:] and not call.args[1].is_constant
    )
    if any(instance_of(one) is owner for one in (*listed, *by_name)):
        return None  # and code that walks or sets its attributes would meet one less
    if _is_read_on_cpu(store.value) or lost_by_moving(program, owner, target.attr, store.value, moved_at):
        return None
    if _may_be_cast_with_its_module(program, store, owner) or not _readers_follow(program, store, clash, moved_at):
        return None
    # A buffer that is not persistent would take a parameter out of the checkpoint.
    given = [for_every_caller(program, one) for one in program.values_at(value)[:1]]
    if any(twins is None or any(map(parameters_behind, twins)) for twins in given):
        return None
    code = unindented(store.source, value)
    call = f'{store.source.segment(target.value)}.register_buffer("{target.attr}", {code}, persistent=False)'
    return Replace(store.source, statement, call)


def in_nn(store: Store, name: str) -> tuple[str, list[Edit]]:
    """How to write a class of torch.nn at this assignment, with the import that it needs."""
    spelled = library_spelling(store.frame, store.time, f"torch.nn.{name}")
    return (spelled, []) if spelled else (f"torch.nn.{name}", [AddImport(store.source, "import torch")])


def _has_valid_keys(program: Program, value: Value, held: Container) -> bool:
    keys = [call.args[1] for call in program.calls("operator.setitem") if call.args[0].object is held]
    for origin in value.origins():
        if origin.is_written and isinstance(origin.node, ast.DictComp):
            keys += program.values_at(origin.node.key)
    return all(key.kind is Kind.STR for key in keys) and all(
        isinstance(key, str) and key and "." not in key and key not in _RESERVED for key in held.keys
    )


def _is_used_as_container_only(program: Program, value: Value, since: int) -> bool:
    """Whether a ModuleList or ModuleDict can stand in for it. Being a copy, it misses changes by another name."""
    for call in program.all_calls:
        if call.time < since or not call.inputs or call.inputs[0].object is not value.object:
            continue
        changes = call.op in ("append", "extend", "insert", "update", "setitem")
        if changes and isinstance(call.inputs[0].node, ast.Name):
            return False
        if call.name.startswith(("list.", "dict.")) and call.op not in _SHARED_METHODS:
            return False
    return True


def _wrapped(program: Program, store: Store, value: Value) -> list[Edit] | None:
    held = container_of(value)
    if held is None or not value.is_written or not _is_used_as_container_only(program, value, value.time):
        return None
    if value.kind is Kind.DICT and not _has_valid_keys(program, value, held):
        return None
    parts = [option for part in held.parts() for option in options_of(part) if option.kind is not Kind.NONE]
    inner = [_wrapped(program, store, part) for part in parts if container_of(part)]
    if all(part.kind is Kind.MODULE or container_of(part) for part in parts) and None not in inner:
        name = "Module"
    elif all(map(is_parameter, parts)):
        name = "Parameter"
    else:
        return None
    if value.source is not store.source:
        return None
    spelled, edits = in_nn(store, name + ("Dict" if value.kind is Kind.DICT else "List"))
    if value.source.segment(value.node) in ("[]", "{}", "list()", "dict()"):
        edits.append(Replace(value.source, value.node, f"{spelled}()"))
    else:
        edits.append(Wrap(value.source, value.node, f"{spelled}({HOLE})"))
    return list(dict.fromkeys([*edits, *(edit for part in inner for edit in part or ())]))


def as_module_container(program: Program, hidden: Hidden) -> list[Edit] | None:
    """`ModuleList`, `ModuleDict` or their kin for parameters around the plain container; None if none fits."""
    store = hidden.store
    is_rebound = any(
        (other.time > store.time or exclude_each_other(other, store)) and other.value.object is not store.value.object
        for other in stores_of(program, store)
    )
    written = next((one for one in same_object.upstream(store.value) if one.is_written), None)
    if is_rebound or written is None or written.frame is not store.frame or not _follows_super_init(program, store):
        return None
    return _wrapped(program, store, written)
