"""Whether a copy would come between a write in place and those who read it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, repeat, takewhile

from ..facts.library.arrays import subject
from ..facts.library.modules import parameters_behind
from ..facts.model.objects import Instance, contained_in, container_of, exact_items, instance_of, options_of
from ..facts.model.sizes import Dim
from ..facts.model.slices import Slice, readers, same_memory, same_numbers, same_object
from ..facts.model.trace import Block, Call, Event
from ..facts.model.values import ARRAYS, SAME_OBJECT, Kind, Value
from ..facts.program import Program
from ..facts.queries.attributes import attribute_reads
from ..facts.queries.order import in_order, stands_alone
from ..facts.tables import ops
from ..facts.tables.effects import ANYTHING, Aspect

_KEEP_NUMBERS = ("requires_grad_", "detach_", "share_memory_")
_NUMPY_WRITES = (
    "ndarray.sort",
    "ndarray.fill",
    "ndarray.put",
    "numpy.copyto",
    "numpy.put",
    "numpy.putmask",
    "numpy.fill_diagonal",
    "numpy.place",
    "numpy.put_along_axis",
)
_ARRAY_LIBRARIES = ("numpy.", "ndarray.", "scipy.", "cv2.")
_CHECK_OR_SAVE = ("numpy.testing.", "scipy.io.")
_WRITE_ELSEWHERE = ops.PLOTS | set("save savez savez_compressed savetxt tofile dump imwrite".split())
_HAND_OVER = ops.VIEWS | ops.MOVES | ops.CASTS | ops.METADATA | {"array", "to_numpy", "DataFrame", "Series"}
_LONG_AXIS = 1 << 30  # stands for a size that is not known
_ALWAYS_COPY = ops.JOINS | ops.TILES - {"expand"} | {"tensor", "array", "permutation", "train_test_split"}


def is_written_by(call: Call, value: Value) -> bool:
    """Whether the call may change the numbers of `value` in place."""
    if "out" in call.keywords:
        return value in contained_in(call.keywords["out"])
    if call.skipped is not None:
        return bool(call.effects & Aspect.CONTENTS)
    if call.op == "shuffle" and not call.name.startswith("sklearn."):
        return value in call.args[:1]
    if ops.mutates(call.op) or call.name in _NUMPY_WRITES:
        return call.op not in _KEEP_NUMBERS and subject(call) is value
    return _is_told_not_to_copy(call) or _is_called_for_its_effect(call)


def _is_told_not_to_copy(call: Call) -> bool:
    """`copy=False` or `inplace=True`, given to the call or to the scaler that it is a method of."""
    if call.op in _HAND_OVER:
        return False
    made = getattr(instance_of(call.receiver), "made", None) if call.name.startswith("sklearn.") else None
    options = {**(made.keywords if made else {}), **call.keywords}
    return any(
        given.constant is not (key == "copy")
        for key, given in options.items()
        if key in ("copy", "inplace") or (key.startswith("overwrite_") and call.name.startswith(_ARRAY_LIBRARIES))
    )


def _is_called_for_its_effect(call: Call) -> bool:
    """A call whose result is dropped is there to change something. Unless it shows or saves, that is its operand."""
    if not stands_alone(call) or call.body is not None or call.op in _HAND_OVER or call.op in _WRITE_ELSEWHERE:
        return False
    is_shown = call.source.is_notebook and call.statement in call.source.tree.body and call.modelled
    is_array_code = call.name.startswith(_ARRAY_LIBRARIES) and not call.name.startswith(_CHECK_OR_SAVE)
    return not is_shown and (is_array_code or (call.effects == ANYTHING and not _belongs_to_a_reader(call)))


def _belongs_to_a_reader(call: Call) -> bool:
    """Whether it is a method of something that came from a library which only reads, such as a figure's axes."""
    sources = call.receiver.upstream(lambda one: one.kind is Kind.UNKNOWN) if call.receiver else ()
    makers = (one.call for one in sources if one.call and not one.call.name.startswith(("operator.", "builtins.")))
    return any(maker.name and not maker.effects for maker in makers)


def _may_be_view(value: Value) -> bool:
    """Whether it may share the memory of its first parent."""
    call, parent = value.call, value.parents[0]
    if call is not None and call.body is None and ops.mutates(call.op):
        return parent is subject(call)
    if parent not in same_memory.sources(value) or not (parent.kind in ARRAYS or parent.kind is Kind.UNKNOWN):
        return False
    facts = ((value.dtype, parent.dtype), (value.device, parent.device))
    if any(new and old and new != old for new, old in facts):
        return False
    if call is not None and call.op == "getitem":
        return not any(index.kind is Kind.LIST or index.rank for index in contained_in(*call.args[1:]))
    return call is None or call.op not in _ALWAYS_COPY


def _bases(value: Value) -> Iterable[Value]:
    if value.derivation in SAME_OBJECT:
        return value.parents
    return value.parents[:1] if value.parents and _may_be_view(value) else ()


_views = Slice(_bases, lambda value: (child for child in value.children if value in _bases(child)))
"""`same_memory` without the steps that surely copy, and with the results of operations in place."""


def bases_of(value: Value) -> Iterable[Value]:
    """It, and all that it may be a view of."""
    return _views.upstream(value)


def _writes(values: Iterable[Value]) -> list[Call]:
    return [use for value in values for use in value.uses if is_written_by(use, value)]


def _reads(values: Iterable[Value]) -> list[Call]:
    return [use for value in values for use in value.uses if use.op not in ops.METADATA]


def _reads_with_layers(values: Iterable[Value]) -> list[Call]:
    """A layer or a loss keeps the tensor that it is built with, and reads it in each call."""
    reads = _reads(values)
    layers = (read.result for read in reads if read.result.kind is Kind.MODULE)
    return [*reads, *readers(same_object.downstream(*layers))]


def _loops_around(value: Value) -> set[Block]:
    block = value.written.block
    return set(block.loops) if block else set()


def is_written_after(value: Value, time: int) -> bool:
    """Whether its memory is changed in place later, through any alias."""
    return any(write.time > time for write in _writes(_views.around(value)))


def writes_before(value: Value) -> list[Call]:
    """The earlier changes in place to the numbers that it has, also to those that it is a copy of."""
    same = _views.around(*same_numbers.upstream(value))
    return [write for write in _writes(same) if write.time < value.time]


def lost_write(original: Value, copies: Iterable[Value], since: int) -> Call | None:
    """The write that a reader would miss if `copies` stopped sharing the memory of `original` at the time `since`."""
    copied = dict.fromkeys(_views.downstream(*copies))
    originals = [one for one in _views.around(original) if one not in copied]
    remade_in = {loop for one in list(copied)[:1] for loop in _loops_around(one)}
    for write in _writes(originals):
        # In a loop that does not make the copy again, a read at the top follows a write at the bottom.
        if write.time > since and _is_read_after(_reads_with_layers(copied), write, set(write.loops) - remade_in):
            return write
    roots = [one for one in _views.upstream(original) if one not in copied and not _bases(one)]
    for write in _writes(copied):
        # Memory that outlives a loop is read again in its next pass.
        loops = {loop for root in roots for loop in write.loops if loop not in _loops_around(root)}
        is_seen = any(map(_is_held_by_a_model, roots)) or _is_read_after(_reads(originals), write, loops)
        if write.time > since and is_seen:
            return write
    return None


def lost_by_moving(program: Program, module: Instance, name: str, held: Value, since: int) -> Event | None:
    """The write that a reader would miss if the module swapped its attribute for a copy, as a move does to a buffer.

    Only what is read off the module after the time `since` is the copy. A name that was taken earlier keeps `held`.
    """
    reads = [value for owner, value in attribute_reads(program, name) if _may_be(owner, module)]
    copied = dict.fromkeys(_views.downstream(*(read for read in reads if read.time > since)))
    originals = {one for one in _views.around(held, *reads) if one not in copied}

    def writes(values: Collection[Value]) -> list[Event]:
        # Only the stores show an assignment to an item of what is not known to be a tensor.
        stores = (store for store in program.stores if store.name in (None, "data") and store.owner in values)
        return [write for write in in_order([*_writes(values), *stores]) if write.time > since]

    old_reads = _reads(originals)
    unseen = (write for write in writes(copied) if _is_read_after(old_reads, write, set()))
    return next(iter(writes(originals)), None) or next(unseen, None)


def _may_be(owner: Value, module: Instance) -> bool:
    """Whether it is the module, or an object of no known class, such as an item of `modules()`."""
    objects = [instance_of(option) for option in options_of(owner)]
    return any(obj is module or (obj is not None and obj.cls is None and not obj.type) for obj in objects)


def is_read_through_a_view(write: Call) -> bool:
    """Whether what a call writes in place is later read through its base, or through another view of that."""
    given = subject(write)
    apart = list(picks_of_other_parts(given))
    excluded = set(_views.downstream(write.result, *(pick.result for pick in apart)))
    others = (one for one in _views.around(given) if one not in excluded)
    return any(read.time > write.end and read not in apart for read in _reads(others))


def picks_of_other_parts(view: Value) -> Iterator[Call]:
    """`table[:, 0]`, for `table[:, 1:]`."""
    for own in (one.call for one in _views.upstream(view) if one.call and one.call.name == "operator.getitem"):
        whole, index = own.args
        for other in readers(same_object.around(whole)):
            if other.name == own.name and other.args[0].origins() == whole.origins():
                axes = zip(*(index_parts(one) for one in (index, other.args[1])), strict=False)
                sizes = chain(whole.shape or (), repeat(None))
                if any(_are_apart(a, b, size) for (a, b), size in zip(axes, sizes, strict=False)):
                    yield other


def index_parts(index: Value) -> Iterator[Value]:
    """One for each of the first axes, as long as that is plain."""
    parts = (exact_items(index) if index.kind is Kind.TUPLE else None) or [index]
    return takewhile(lambda part: part.kind in (Kind.INT, Kind.SLICE), parts)


def _are_apart(first: Value, second: Value, size: Dim) -> bool:
    one, other = positions_in(first, size), positions_in(second, size)
    if one is not None and other is not None:
        return one.stop <= other.start or other.stop <= one.start
    # `rows[:count]` and `rows[count:]`
    a, b = _slice_bounds(first), _slice_bounds(second)
    return bool(a and b) and (a[1].origins() == b[0].origins() or b[1].origins() == a[0].origins())


def _slice_bounds(index: Value) -> list[Value]:
    """Where a slice with no step starts and stops."""
    held = container_of(index) if index.kind is Kind.SLICE else None
    return held.items[:2] if held is not None and held.items[2].kind is Kind.NONE else []


def positions_in(index: Value, size: Dim) -> range | None:
    axis = range(size if isinstance(size, int) else _LONG_AXIS)
    if index.integer is not None:
        return axis[index.integer : index.integer + 1 or None]
    bounds = _slice_bounds(index)
    if not bounds or any(bound.integer is None and bound.kind is not Kind.NONE for bound in bounds):
        return None
    return axis[bounds[0].integer : bounds[1].integer]


def _is_read_after(reads: Iterable[Call], write: Event, again_in: set[Block]) -> bool:
    return any(read.time > write.time or not again_in.isdisjoint(read.loops) for read in reads)


def _is_held_by_a_model(root: Value) -> bool:
    is_gradient = root.call is not None and root.call.op == "grad"
    return is_gradient or any(parent.kind is Kind.MODULE for parent in root.parents) or bool(parameters_behind(root))
