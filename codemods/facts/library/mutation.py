"""Changes in place: attributes, items, and tensor methods that end in an underscore."""

from __future__ import annotations

import ast

from ...smoke.result import Contents
from ..model.joining import join
from ..model.machine import Machine, Node
from ..model.objects import Class, Container, Instance, exact_items, options_of, unknown
from ..model.slices import same_binding, same_memory
from ..model.trace import Call
from ..model.values import ARRAYS, CPU, Derivation, Kind, Value
from ..tables import ops
from .containers import put

ONE_HOT_ROWS = Contents(whole=True, minimum=0, maximum=1, one_hot_axes=frozenset({-1}))


def set_attribute(m: Machine, owner: Value, name: str, value: Value, node: Node) -> None:
    previous = owner.object.attributes.get(name) if isinstance(owner.object, Instance) else None
    m.record_store(node, value, name, owner=owner, previous=previous)
    if owner.kind in ARRAYS and name == "data":
        _rebind(m, owner, value.alias())
        for holder in (parent for origin in owner.origins() for parent in origin.parents if parent.kind is Kind.MODULE):
            _replace_weights(holder, value, old_shape_holds=True)
    elif name == "weight" and isinstance(owner.object, Instance) and owner.object.cls is None:
        _replace_weights(owner, value, old_shape_holds=False)
    for option in options_of(owner):
        obj = option.object
        if isinstance(obj, Class):
            obj.frame.variables[name] = join([old, value]) if (old := obj.find(name)) else value
        if not isinstance(obj, Instance):
            continue
        old = obj.attributes.get(name) or obj.presumed.get(name) or (obj.cls.find(name) if obj.cls else None)
        since = obj.written_in.get(name, obj.made.block if obj.made else None)
        stored = value.alias()
        stored.time = m.time
        if old is not None and (m.is_conditional(since) or option is not owner):
            new, stored = stored, join([old, stored])
            if option is owner and m.block is not None:
                m.within_branch[stored] = new, m.block
        else:
            obj.written_in[name] = m.block
        obj.attributes[name] = stored
        if any(one.call and one.call.name == "torch.nn.Parameter" for one in same_binding.upstream(value)):
            obj.buffers |= {name}


def maybe_moved(item: Value) -> Value:
    """What a container or a batch object holds, after code that was not read may have moved it."""
    if item.device != CPU or item.kind not in (Kind.TENSOR, Kind.UNKNOWN):
        return item
    moved = item.alias()
    moved.device = None
    return moved


def unsettle(m: Machine, value: Value) -> None:
    """Any of the object's methods may have run, so what they assign to is no longer known."""
    if isinstance(obj := value.object, Instance) and obj.cls is not None:
        for name in m.reassigned.intersection(obj.attributes):
            old = obj.attributes[str(name)]
            m.within_branch.pop(old, None)
            if old.kind in ARRAYS or old.is_constant:
                obj.attributes[str(name)] = unknown(old)


def _replace_weights(holder: Value, weights: Value, old_shape_holds: bool) -> None:
    """A module's weights were set by hand, so it is whatever they are."""
    for module in holder.object.submodules() if isinstance(holder.object, Instance) else ():
        module.device = module.device if module.device == weights.device else None
        module.dtype = module.dtype if module.dtype == weights.dtype else None
        for size in () if old_shape_holds else ("in_channels", "out_channels", "in_features", "out_features"):
            module.attributes.pop(size, None)


def set_item(m: Machine, owner: Value, index: Value, value: Value, node: Node) -> None:
    call = m.begin_call(node, "operator.setitem", None, [owner, index, value])
    m.record_store(node, value, None, owner=owner)
    call.modelled = isinstance(owner.object, Container) or owner.kind in ARRAYS
    if owner.kind in ARRAYS:
        for operand in call.args:
            operand.uses += (call,)
        _set_numbers(m, owner, index, value)
        return
    for option in options_of(owner):
        obj = option.object
        held = obj.layers if isinstance(obj, Instance) else obj
        if isinstance(held, Container) and (option.kind is Kind.DICT or index.kind is Kind.STR):
            put(m, held, index, value)
        elif isinstance(held, Container):
            _set_position(m, held, index, value)
        elif isinstance(obj, Instance):
            value.uses += (call,)
            if index.is_constant:
                old = obj.presumed.get((index.constant,))
                obj.presumed[(index.constant,)] = join([old, value]) if old and m.is_conditional(old.block) else value
            else:
                obj.presumed.clear()
                obj.disturbed = True


def _set_position(m: Machine, held: Container, index: Value, value: Value) -> None:
    position = index.integer
    if held.exact and position is not None and -len(held.items) <= position < len(held.items):
        held.items[position] = join([held.items[position], value]) if m.is_conditional(held.born) else value
    elif index.kind is Kind.SLICE:
        held.items, held.exact = [*held.items, Value(parents=(value,))], False
    else:
        held.items = [join([old, value]) for old in held.items] or [value]


def _set_numbers(m: Machine, owner: Value, index: Value, value: Value) -> None:
    was_zero = owner.is_all_zero
    forget_contents(owner)
    if owner.kind is Kind.FRAME:
        _rebind(
            m, owner, Value(Kind.FRAME, parents=(owner, value), shape=(owner.shape[0] if owner.shape else None, None))
        )
    elif was_zero and value.constant == 1 and _picks_one_per_row(owner, index):
        _rebind(m, owner, owner.derive(Derivation.OTHER, contents=ONE_HOT_ROWS))


def _picks_one_per_row(owner: Value, index: Value) -> bool:
    """`table[arange(n), classes]`, where `table` has n rows."""
    parts = exact_items(index) or []
    if len(parts) != 2 or owner.shape is None or len(owner.shape) != 2 or parts[1].rank != 1:
        return False
    counts = [origin.call for origin in parts[0].origins()]
    return all(
        call and call.op in ("arange", "range") and len(call.args) == 1 and call.args[0].dim == owner.shape[0]
        for call in counts
    )


def forget_contents(value: Value) -> None:
    """Its numbers are being overwritten, and with them those of every view of the same memory."""
    for base in same_memory.upstream(value):
        if base.contents is not None:
            for view in same_memory.downstream(base):
                view.contents = None


def rebind_receiver(m: Machine, call: Call, result: Value) -> None:
    if call.receiver is not None:
        forget_contents(call.receiver)
        _rebind(m, call.receiver, result.alias())
        if (earlier := call.receiver.call) is not None and ops.mutates(earlier.op):
            rebind_receiver(m, earlier, result)  # `x.unsqueeze_(0).unsqueeze_(0)`


def _rebind(m: Machine, old: Value, new: Value) -> None:
    """Let the variable or attribute that `old` was read from stand for `new` from here on."""
    node = old.node if old.is_written else None
    new.time = m.time
    if isinstance(node, ast.Name):
        scope = next((scope for scope in m.frame.scopes() if node.id in scope.variables), m.frame)
        scope.variables[node.id] = new
    elif isinstance(node, ast.Attribute) and node.value in m.values_at:
        obj = m.values_at[node.value][-1].object
        if isinstance(obj, Instance) and node.attr in obj.attributes:
            obj.attributes[node.attr] = new
