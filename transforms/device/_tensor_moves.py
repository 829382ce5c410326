"""Move a tensor to the device of a model or of another tensor."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from codemods.facts.library.arrays import is_data
from codemods.facts.library.dtypes import FLOATS
from codemods.facts.model.values import SAME_OBJECT
from codemods.facts.operations import is_batch_part, method_of
from codemods.facts.project.syntax import statement_of
from codemods.facts.training.placement import last_move
from codemods.remedies.copies import lost_write
from codemods.remedies.placement import Remedy, Site, Spelling, is_binding, readers_agree
from codemods.remedies.readers import SHOWS
from codemods.remedies.spelling import unindented
from codemods.rules import (
    CPU,
    GPU,
    HOLE,
    Call,
    Cast,
    Change,
    Derivation,
    Edit,
    Fault,
    Kind,
    Program,
    Replace,
    SetKeyword,
    State,
    Value,
    Violation,
    contained_in,
    instance_of,
    ops,
    remedies,
    shared,
)

from ._clash_causes import FACTORIES, DeviceCause, blamed_on, is_made_by_loader
from ._clashes import clashes
from ._cpu_sources import cpu_lineage, cpu_origins, cpu_sources, sent_to_cpu
from ._device_spelling import DeviceSpeller
from ._host_reads import converts_to_numpy
from ._other_callers import (
    for_every_caller,
    goes_into_cpu_model,
    has_weights_on_cpu,
    in_other_scripts,
    meets_cpu_model,
    serves_other_scripts,
)

_WORK_ANYWHERE = ops.METADATA | ops.MOVES | {"item", "tolist", "backward"}
_APPLY_THE_MODEL = ("torchinfo.", "pytorch_model_summary.", "thop.", "fvcore.nn.")
_TAKE_ANY_DEVICE = (
    "builtins.int", "builtins.float", "builtins.bool", "torchvision.utils.", "torch.nn.parallel.data_parallel",
    "torch.utils.tensorboard.", "collections.", "torch.optim.", *SHOWS,
)  # fmt: skip
_KEEP_SIZE = (Derivation.COPY, Derivation.CAST, Derivation.MATH, Derivation.RESHAPE)
_TORCH = ("torch.", "Tensor.", "operator.")
_END_ON_THE_CPU = ("pin_memory", "save")  # a file records the device
_NEED_THE_CPU = ("pack_padded_sequence", "multinomial", "tensor_split", *_END_ON_THE_CPU)


@shared
def _bound_for_gpu(program: Program) -> set[Value]:
    """The tables and weights that other findings put on the device."""
    blames = (blame for cause in (DeviceCause.MADE, DeviceCause.ATTRIBUTE) for blame in blamed_on(program, cause))
    return {root for blame in blames for root in cpu_origins(blame.clash.operand)}


class MoveToDevice(Change):
    idempotent = True

    def __init__(self, program: Program, clash: Violation, together: Sequence[Value] = ()) -> None:
        """`together` are tensors that will be made on the device."""
        self.program, self.speller = program, DeviceSpeller(program, clash)
        self.called, self.against = instance_of(clash.call.receiver), clash.against
        self.callers = {call.source for call in (clash.call, *clash.call.frame.callers())}
        self.together, self.makes_leaves = {*together, *_bound_for_gpu(program)}, bool(together)

    def is_needed(self, value: Value) -> bool:
        return value.device == CPU and value.kind in (Kind.TENSOR, Kind.UNKNOWN)

    def is_harmless(self, value: Value) -> bool:
        return value.device == GPU and is_data(value)

    def spell(self, value: Value) -> Spelling | None:
        if belongs_to_loader(self.program, value) or _would_stop_being_a_leaf(value) or _is_being_fetched(value):
            return None
        if sent_to_cpu(value):
            return None
        if method_of(value.frame, Kind.MODULE):
            # A module follows its input, of which its constructor knows nothing.
            if borrowed := self.speller.of_tensor(value):
                return Spelling(f"{HOLE}.to({borrowed})")
            if value.frame is not None and getattr(value.frame.node, "name", "") == "__init__":
                return None
        elif value.source not in self.callers:
            return None  # another file's data helper should not have to know of the device
        if not self._suits_other_scripts(value):
            return None
        if self._meets_an_unknown_device_elsewhere(value) and (borrowed := self.speller.of_tensor(value)):
            return Spelling(f"{HOLE}.to({borrowed})")
        return self.speller.move(value, may_guard=is_binding(value))

    def _meets_an_unknown_device_elsewhere(self, value: Value) -> bool:
        """Then only a tensor at hand says where it belongs for that script too."""
        other = self.against
        is_shared = other.is_written and other.frame is value.frame and other.source is value.source
        return is_shared and any(twin.device != GPU for twin in in_other_scripts(self.program, other) or ())

    def _suits_other_scripts(self, value: Value) -> bool:
        twins = in_other_scripts(self.program, value)
        return twins is not None and not any(goes_into_cpu_model(one) or meets_cpu_model(one) for one in twins)

    def passes(self, child: Value) -> bool:
        if child.derivation is Derivation.MOVE or not self.is_needed(child):
            return False
        if child.call is not None and child.call.op in _END_ON_THE_CPU:
            return False
        if child.derivation not in SAME_OBJECT and has_weights_on_cpu(child.call):
            return False
        return child.derivation in SAME_OBJECT or self._move_as_one(cpu_sources(child) or child.parents[:1])

    def _move_as_one(self, tensors: Sequence[Value]) -> bool:
        with_dims = [tensor for tensor in tensors if tensor.rank != 0]
        if len(with_dims) <= 1:
            return all(map(is_data, tensors))
        return len({frozenset(cpu_origins(tensor)) - self.together for tensor in with_dims} - {frozenset()}) <= 1

    def climbs(self, child: Value) -> bool:
        parent, sources = child.parents[0], cpu_sources(child)
        if sources[:1] != [parent] or any(other.rank != 0 for other in sources[1:]) or not self.passes(child):
            return False
        is_selection = (
            child.call is not None and child.call.op == "getitem" and child.derivation is not Derivation.ALIAS
        )
        if child.derivation in SAME_OBJECT or (child.derivation in _KEEP_SIZE and not is_selection):
            return True
        # The whole data set, or the container of a batch, is not what should go to the device.
        is_tensor = parent.kind is Kind.TENSOR or child.kind is Kind.TENSOR
        in_model = method_of(child.written.frame, Kind.MODULE) is not None
        return (
            is_tensor
            and child.derivation is not Derivation.CONVERT
            and (in_model or any(map(is_batch_part, cpu_origins(parent))))
        )

    def tolerates(self, use: Call, value: Value) -> bool:
        if (use.op in _WORK_ANYWHERE and use.receiver is value) or use.name.startswith(_TAKE_ANY_DEVICE):
            return not use.name.startswith("torch.optim.") or self.makes_leaves
        if use.op == "grad":
            return self.makes_leaves or not all(root.graph for root in cpu_origins(value))
        if use.op == "forward" and use.receiver_device == GPU:
            return True
        if self.called is not None and use is self.called.made:
            # A loss only keeps its weights, so it is its calls that read them.
            failing = {clash.call for clash in clashes(self.program)}
            calls = (call for call in self.program.ops("forward") if instance_of(call.receiver) is self.called)
            return failing.issuperset(calls)
        given = [instance_of(one) for one in use.args if one.kind is Kind.MODULE]
        if use.name.startswith(_APPLY_THE_MODEL) and any(
            model and last_move(self.program, model, use.time, State.ON_GPU) for model in given
        ):
            return True
        is_torch = use.name.startswith(_TORCH) or (use.receiver is value and (use.modelled or use.op.endswith("_")))
        if not is_torch or converts_to_numpy(use) or use.op in _NEED_THE_CPU or "generator" in use.keywords:
            return False
        if any(model and last_move(self.program, model, use.time, State.ON_CPU) for model in given):
            return False  # as when it is traced or exported
        operands = [one for one in contained_in(*use.inputs) if is_data(one)]
        if any(one.kind is not Kind.TENSOR and one.device is None for one in operands):
            return False
        meets_gpu = any(one.device == GPU for one in operands)
        is_copy = use.op == "setitem" and use.args[1] not in operands
        stays_in_torch = not use.name.startswith("torch.utils.data.") and use.receiver_device != CPU
        return meets_gpu or is_copy or (stays_in_torch and not use.modelled and self._move_as_one(operands))

    def edits(self, site: Site) -> Sequence[Edit] | None:
        """`torch.zeros(n, device=device)` in place of `torch.zeros(n).to(device)`."""
        root, *others = cpu_origins(site.value)
        if others or not _takes_device(self.program, root, site.value) or root.frame is not site.value.frame:
            return None
        if root.call is not None and root.call.op.startswith("rand"):
            return None  # the GPU would draw other data from the same seed
        is_inline = statement_of(root.source, root.node) is statement_of(site.value.source, site.value.node)
        device = self._device_at(root) if is_inline and ".to(" in site.spelling.template else None
        return (
            [SetKeyword(root.source, root.node, "device", device)]
            if device and isinstance(root.node, ast.Call)
            else None
        )

    def _device_at(self, place: Value) -> str | None:
        return self.speller.expression(place)


def belongs_to_loader(program: Program, value: Value) -> bool:
    """Whether a loader makes it or is given it. A loader's workers cannot use the device."""
    if is_made_by_loader(program, value):
        return True
    later = value.downstream(lambda one: one.device == CPU and one.derivation is not Derivation.MOVE)
    return any(use.name.startswith("torch.utils.data.") for one in later for use in one.uses)


def _is_being_fetched(value: Value) -> bool:
    """Whether this very statement brings it from the GPU, which a move back would only undo."""
    fetches = (one for one in cpu_lineage(value) if one.derivation is Derivation.MOVE and one.parents[0].device == GPU)
    return any(one.call is not None and one.call.statement is statement_of(value.source, value.node) for one in fetches)


def _would_stop_being_a_leaf(value: Value) -> bool:
    """A moved copy of a tensor that is trained gets no `.grad`, so such a tensor is only moved where it is read."""
    is_read = isinstance(value.node, (ast.Name, ast.Attribute, ast.Subscript)) and not is_binding(value)
    return (
        bool(value.graph) and not is_read and not any(source.graph for one in value.origins() for source in one.parents)
    )


def _takes_device(program: Program, root: Value, result: Value) -> bool:
    """Whether `device=` on the call that made `root` would put `result` there."""
    call = root.call
    if call is None or call.name not in FACTORIES or call.unplaced or not root.is_written:
        return False
    if call.op in ops.RANDOM and program.has_word("set_rng_state"):
        return False  # That restores only the CPU's generator.
    undone = any(
        one.derivation in (Derivation.MOVE, Derivation.CONVERT) for one in cpu_lineage(result) if one is not root
    )
    return not undone and {"generator", "device", "out", "pin_memory"}.isdisjoint(call.keywords)


def make_on_device(program: Program, clash: Violation) -> list[tuple[Value, Edit]] | None:
    """`device=` for each call that made the clash's tensor; None unless all their readers agree."""
    roots = cpu_origins(clash.operand)
    roots = [root for root in roots if root.rank != 0] or roots
    if not all(_takes_device(program, root, clash.operand) for root in roots):
        return None
    if any(belongs_to_loader(program, root) for root in roots):
        return None
    contexts = [twin for root in roots for twin in program.values_at(root.node)]
    change = MoveToDevice(program, clash, contexts)
    wanted = {(one.call, one.operand) for one in clashes(program)}
    edits: list[tuple[Value, Edit]] = []
    for root in roots:
        device = change.speller.expression(root)
        if device is None or not isinstance(root.node, ast.Call):
            return None
        follows_input = device == change.speller.of_tensor(root)
        follows_weights = re.fullmatch(r"next\(self\..*|self\..*\.weight\.device", device) is not None
        if not (follows_input or follows_weights) and serves_other_scripts(program, root):
            return None
        for twin in program.values_at(root.node):
            agrees = readers_agree(twin, change, lambda use, read: (use, read) in wanted)
            is_spelled = change.speller.expression(twin) == device
            if not (agrees and is_spelled) and (twin is root or not follows_input):
                return None
        edits.append((root, SetKeyword(root.source, root.node, "device", device)))
    return edits


def move_tensors(program: Program, found: Sequence[Violation]) -> Iterator[tuple[Remedy, Violation]]:
    """Where to move each clash's tensor, with the first clash that each remedy mends."""
    by_value = {clash.operand: clash for clash in reversed(found)}
    first = [clash for clash in found if by_value[clash.operand] is clash]
    faults = [Fault(clash.call, clash.operand, MoveToDevice(program, clash)) for clash in first]
    awkward = [fault for remedy in remedies(program, faults) if _is_awkward(remedy) for fault in remedy.faults]
    if awkward:
        following = [Fault(one.call, one.value, _FollowModel(program, by_value[one.value])) for one in awkward]
        better = {
            fault.value: fault
            for remedy in remedies(program, following)
            if not _is_awkward(remedy)
            for fault in remedy.faults
        }
        faults = [better.get(fault.value, fault) for fault in faults]
    for remedy in remedies(program, faults):
        yield remedy, by_value[remedy.faults[0].value]


class _FollowModel(MoveToDevice):
    """For a function that serves models on both devices: move the batch to wherever its model is."""

    def spell(self, value: Value) -> Spelling | None:
        device = None if belongs_to_loader(self.program, value) or sent_to_cpu(value) else self.speller.of_model(value)
        return Spelling(f"{HOLE}.to({device})") if device else None

    def _device_at(self, place: Value) -> str | None:
        return self.speller.of_model(place)

    def is_harmless(self, value: Value) -> bool:
        on_cpu = {clash.operand for clash in clashes(self.program)}
        return is_data(value) and on_cpu.isdisjoint(value.downstream(lambda one: one.device == CPU))


def _is_awkward(remedy: Remedy) -> bool:
    """Whether it has no place, or moves a batch inside the model that was given it."""
    inside = (site.value for site in remedy.sites if method_of(site.value.frame, Kind.MODULE))
    return not remedy.sites or any(is_batch_part(root) for value in inside for root in cpu_origins(value))


def _needs_the_original(named: Value) -> bool:
    moves = any(one.derivation is Derivation.MOVE and one.device == GPU for one in named.downstream())
    later = [read for bound in named.parents[:1] for read in bound.children if read.time > named.time]
    later = [read for read in later if read.derivation in SAME_OBJECT and read.frame is named.frame]
    return moves and (any(map(goes_into_cpu_model, later)) or lost_write(named, later, named.time) is not None)


def _casts_for_other_readers(move: Call, named: Value) -> bool:
    """Whether the statement also changes the dtype, which the later code has never been run with."""
    old, new = named.dtype, move.result.dtype
    if old is None or new is None or (old in FLOATS) == (new in FLOATS):
        return False
    later = (read for bound in named.parents[:1] for read in bound.children if read.time > move.time)
    return not all(readers_agree(read, Cast(old, new), lambda use, _: use.op == "forward") for read in later)


def keep_result(program: Program, move: Call, named: Value) -> Edit | None:
    """`x = x.to(device)` for `x.to(device)`; None for an item of a tuple or of a tensor, which cannot take it.

    Also None where some caller's model is on the CPU, the copy would lose a write, or its cast may not suit a reader.
    """
    if isinstance(named.node, ast.Subscript) and any(
        holder.kind in (Kind.TUPLE, Kind.TENSOR) for holder in program.values_at(named.node.value)
    ):
        return None
    twins = for_every_caller(program, named)
    if twins is None or any(map(_needs_the_original, twins)):
        return None
    if _casts_for_other_readers(move, named):
        return None
    source = move.source
    return Replace(source, move.statement, f"{source.segment(named.node)} = {unindented(source, move.statement)}")
