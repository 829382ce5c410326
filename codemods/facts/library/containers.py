"""Lists, tuples, dicts and the built-in iterators."""

from __future__ import annotations

from collections.abc import Callable

from ..model.joining import any_item, join
from ..model.machine import Machine, Node
from ..model.objects import Container, Lazy, container_of, exact_items, instance_of, length_of, sequence, unknown
from ..model.trace import Call
from ..model.values import ARRAYS, Derivation, Kind, Value, constant
from .registry import models

MAX_EXACT = 256
_MADE_BY = {"list": Kind.LIST, "tuple": Kind.TUPLE, "set": Kind.SET}


def known_items(value: Value) -> list[Value] | None:
    """What iterating gives, in order, if all of it is known."""
    obj = instance_of(value)
    if obj is not None:
        return obj.layers.items if obj.layers and obj.layers.exact and not obj.layers.keys else None
    entries = container_of(value)
    if value.kind is Kind.DICT and entries is not None and entries.exact:
        return [constant(key) for key in entries.keys]
    return exact_items(value)


def collect(m: Machine, iterable: Value, node: Node) -> Container:
    """A new container with the items of `iterable`."""
    if (items := known_items(iterable)) is not None:
        return Container(list(items), born=m.block)
    held = container_of(iterable)
    items = list(held.items) if held and iterable.kind is not Kind.DICT else [m.element(iterable, node)]
    return Container(items, exact=False, length=length_of(iterable), born=m.block)


def add_items(m: Machine, container: Container, items: list[Value], *, exact: bool = True) -> None:
    container.items += items
    sure = exact and not m.is_conditional(container.born) and not m.is_repeated(container.born)
    if not sure or len(container.items) > MAX_EXACT:
        container.exact = False
    container.length = None


def concatenate(m: Machine, left: Value, right: Value, node: Node) -> Value:
    first, second = collect(m, left, node), collect(m, right, node)
    return sequence(left.kind, first.items + second.items, exact=first.exact and second.exact, born=m.block)


def repeat(m: Machine, repeated: Value, times: Value) -> Value:
    held, count = container_of(repeated) or Container(exact=False), times.integer
    if held.exact and count is not None and count * len(held.items) <= MAX_EXACT:
        return sequence(repeated.kind, held.items * count, born=m.block)
    return sequence(repeated.kind, held.items, exact=False, born=m.block)


def held_in(value: Value | None) -> Container | None:
    """The items of a list or dict, or the layers of a Sequential, ModuleList or ModuleDict."""
    obj = instance_of(value)
    return obj.layers if obj else container_of(value)


@models("collections.deque")
def _deque(m: Machine, call: Call) -> Value:
    """It is no list to the rules, since it may drop its oldest items."""
    held = collect(m, call.args[0], call.node) if call.args else Container(born=m.block)
    held.exact, held.length = False, None
    return Value(Kind.ITERATOR, parents=tuple(call.inputs), object=held)


@models("list.append set.add Module.append iterator.append iterator.appendleft")
def _append(m: Machine, call: Call) -> Value:
    if (held := held_in(call.receiver)) is not None:
        add_items(m, held, call.args[:1])
    return _module_or_none(call)


def _module_or_none(call: Call) -> Value:
    """A container of layers gives itself back, so that calls can be chained."""
    return call.receiver.alias() if call.receiver and call.receiver.kind is Kind.MODULE else constant(None)


@models("list.extend set.update Module.extend iterator.extend")
def extend(m: Machine, call: Call) -> Value:
    if (held := held_in(call.receiver)) is not None and call.args:
        more = collect(m, call.args[0], call.node)
        add_items(m, held, more.items, exact=more.exact)
    return _module_or_none(call)


@models("list.insert list.pop list.remove list.clear list.sort list.reverse random.shuffle numpy.random.shuffle")
@models("Module.insert")
def _reorder(m: Machine, call: Call) -> Value:
    held = held_in(call.receiver or call.argument(0))
    if held is None:
        return unknown(*call.inputs)
    add_items(m, held, call.args[1:2] if call.op == "insert" else [], exact=False)
    return any_item(held) if call.op == "pop" else constant(None)


@models("builtins.list builtins.tuple builtins.set torch.Size")
def _collection(m: Machine, call: Call) -> Value:
    held = collect(m, call.args[0], call.node) if call.args else Container(born=m.block)
    held.exact = held.exact and (call.op != "set" or not held.items)
    return Value(_MADE_BY.get(call.op, Kind.TUPLE), parents=tuple(call.args), object=held)


@models("builtins.sorted builtins.reversed random.sample random.choices list.copy")
def _rearranged(m: Machine, call: Call) -> Value:
    source = call.receiver or call.argument(0) or unknown()
    held = collect(m, source, call.node)
    if call.op == "reversed":
        held.items.reverse()
    elif call.op != "copy":
        held.exact, held.length = False, None
    return Value(Kind.LIST, parents=(source,), object=held)


@models("builtins.dict collections.OrderedDict dict.copy")
def _dict(m: Machine, call: Call) -> Value:
    made = Value(Kind.DICT, parents=tuple(call.inputs), object=Container(born=m.block))
    _update(m, call, made, call.receiver or call.argument(0))
    return made


@models("dict.update")
def _dict_update(m: Machine, call: Call) -> Value:
    _update(m, call, call.receiver, call.argument(0))
    return constant(None)


def put(m: Machine, entries: Container, key: Value, value: Value) -> None:
    """`entries[key] = value`, keeping the old value too wherever it may have stayed."""
    if not key.is_constant:
        entries.keys = {known: join([old, value]) for known, old in entries.keys.items()}
        entries.items, entries.exact = [join([*entries.items, value])], False
    elif key.constant in entries.keys and m.is_conditional(entries.born):
        entries.keys[key.constant] = join([entries.keys[key.constant], value])
    else:
        entries.keys[key.constant] = value


def _update(m: Machine, call: Call, target: Value | None, source: Value | None) -> None:
    entries = container_of(target)
    if entries is None:
        return
    other = container_of(source)
    if source is not None and other is not None and source.kind is Kind.DICT:
        pairs = [*((constant(key), value) for key, value in other.keys.items()), *((Value(), v) for v in other.items)]
    else:
        rows = [exact_items(row) for row in collect(m, source, call.node).items] if source else []
        pairs = [(row[0], row[1]) if row and len(row) == 2 else (Value(), unknown()) for row in rows]
    pairs += [(constant(key), value) for key, value in call.keywords.items()]
    for key, value in pairs:
        put(m, entries, key, value)
    entries.exact = entries.exact and not call.unplaced and (source is None or known_items(source) is not None)


@models("collections.defaultdict")
def _default_dict(m: Machine, call: Call) -> Value | None:
    if [given.constant for given in call.inputs] != ["builtins.list"]:
        return None
    return Value(Kind.DICT, object=Container(exact=False, born=m.block, makes_lists=True))


@models("dict.items dict.values dict.keys Module.items Module.values")
def _dict_view(_: Machine, call: Call) -> Value | None:
    entries = held_in(call.receiver)
    if entries is None:
        return None
    pairs = [(constant(key), value) for key, value in entries.keys.items()]
    if not entries.exact:
        unseen = [] if entries.makes_lists and pairs else [unknown()]
        pairs += [(unknown(), value) for value in entries.items or unseen]
    views = {
        "items": lambda pair: sequence(Kind.TUPLE, pair),
        "keys": lambda pair: pair[0],
        "values": lambda pair: pair[1],
    }
    view: Callable[[tuple[Value, Value]], Value] = views[call.op]
    return sequence(Kind.ITERATOR, map(view, pairs), exact=entries.exact)


@models("dict.get dict.pop dict.setdefault")
def _dict_get(m: Machine, call: Call) -> Value | None:
    entries = container_of(call.receiver)
    if entries is None or call.receiver is None or not call.args:
        return None
    key = call.args[0]
    found = m.subscript(call.receiver, key, call.node)
    if key.constant not in entries.keys:
        found = join([found, call.argument(1) or constant(None)])
        entries.exact = entries.exact and call.op == "get"
    elif call.op == "pop" and not m.is_conditional(entries.born):
        del entries.keys[key.constant]
    return found


def lazy(draw: Callable[[Node], Value], *over: Value) -> Value:
    return Value(Kind.ITERATOR, parents=over, object=Lazy(draw, over, length_of(over[0]) if len(over) == 1 else None))


@models("builtins.range tqdm.trange itertools.count")
def _range(_: Machine, call: Call) -> Value:
    length = call.args[0].dim if len(call.args) == 1 and call.op != "count" else None
    if call.op != "count" and len(call.args) == 2 and all(one.integer is not None for one in call.args):
        length = len(range(*(one.constant for one in call.args)))
    numbers = Lazy(lambda _: Value(Kind.INT, parents=tuple(call.args)), tuple(call.args), length)
    return Value(Kind.ITERATOR, parents=tuple(call.args), object=numbers)


@models("builtins.enumerate")
def _enumerate(m: Machine, call: Call) -> Value | None:
    source, start = call.argument(0, "iterable"), call.argument(1, "start") or constant(0)
    if source is None:
        return None
    if (items := known_items(source)) and start.integer is not None:
        return sequence(
            Kind.ITERATOR, (sequence(Kind.TUPLE, [constant(n), v]) for n, v in enumerate(items, start.integer))
        )
    return lazy(lambda node: sequence(Kind.TUPLE, [Value(Kind.INT), m.element(source, node)]), source)


@models("builtins.zip")
def _zip(m: Machine, call: Call) -> Value | None:
    if call.unplaced:
        # zip(*rows) gives the columns.
        row = exact_items(join(call.unplaced)) if not call.args else None
        return (row and sequence(Kind.ITERATOR, (sequence(Kind.TUPLE, [cell], exact=False) for cell in row))) or None
    columns = [known_items(value) for value in call.args]
    if columns and all(columns):
        rows = zip(*(column for column in columns if column), strict=False)
        return sequence(Kind.ITERATOR, (sequence(Kind.TUPLE, row) for row in rows))
    return lazy(lambda node: sequence(Kind.TUPLE, [m.element(value, node) for value in call.args]), *call.args)


@models("builtins.map")
def _map(m: Machine, call: Call) -> Value | None:
    if len(call.args) < 2 or call.unplaced:
        return None
    held = collect(m, call.args[1], call.node)
    others = [m.element(source, call.node) for source in call.args[2:]]
    held.items = [m.invoke(call.args[0], [item, *others], {}, call.node) for item in held.items]
    return Value(Kind.ITERATOR, parents=tuple(call.args), object=held)


@models("builtins.iter itertools.cycle itertools.islice builtins.filter tqdm.tqdm tqdm.tqdm_notebook")
@models("rich.progress.track fastprogress.progress_bar")
def _same_items(m: Machine, call: Call) -> Value | None:
    source = call.argument(1 if call.op == "filter" else 0, "iterable")
    return source and lazy(lambda node: m.element(source, node), source)


@models("itertools.chain")
def _chain(m: Machine, call: Call) -> Value | None:
    return None if call.unplaced else lazy(lambda node: join([m.element(v, node) for v in call.args]), *call.args)


@models("builtins.next iterator.next iterator.__next__ random.choice")
def _next(m: Machine, call: Call) -> Value | None:
    source = call.receiver or call.argument(0)
    return source and join([m.element(source, call.node), *call.args[1:]])


@models("builtins.sum")
def _sum(m: Machine, call: Call) -> Value | None:
    if not call.args or call.args[0].kind is Kind.DICT or container_of(call.args[0]) is None:
        return None
    item = m.element(call.args[0], call.node)
    if item.kind in ARRAYS:
        return item.derive(Derivation.OTHER, contents=None, dtype="int64" if item.dtype == "bool" else item.dtype)
    totals = {Kind.BOOL: Kind.INT, Kind.INT: Kind.INT, Kind.FLOAT: Kind.FLOAT}
    return Value(totals.get(item.kind, Kind.UNKNOWN), parents=(item,))
