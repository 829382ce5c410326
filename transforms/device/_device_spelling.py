"""Name a device the way this file does: `device`, `.cuda()` under its `if cuda:`, `.type(Tensor)`, `x.device`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from codemods.facts.library.arrays import is_data
from codemods.facts.library.devices import names_a_device
from codemods.facts.model.trace import blocks_around, blocks_since
from codemods.facts.model.values import SAME_OBJECT
from codemods.facts.operations import method_of
from codemods.facts.project.syntax import names_bound, names_read, statement_of
from codemods.facts.queries.identity import holders_of
from codemods.facts.tables.layer_table import CONVOLUTIONS
from codemods.facts.training.placement import last_move
from codemods.remedies.placement import Spelling
from codemods.remedies.spelling import reachable
from codemods.rules import (
    GPU,
    HOLE,
    Block,
    Call,
    Derivation,
    Frame,
    Instance,
    Kind,
    Program,
    State,
    Value,
    Violation,
    failing_calls,
    instance_of,
    ops,
    same_binding,
    same_object,
)

from ._device_switches import is_device_switch

_PACK = ("pack_padded_sequence", "pack_sequence")
_HAVE_A_WEIGHT = ("Linear", "Embedding", *CONVOLUTIONS)
_GPU_TYPES = {"float32": "torch.cuda.FloatTensor", "int64": "torch.cuda.LongTensor"}


def mover_of(program: Program, on_gpu: Value, time: int) -> Call | None:
    """The call that put this module on the GPU, or the model or tensor that this tensor comes from."""
    moves = []
    for value in on_gpu.upstream(lambda one: is_data(one) and one.derivation is not Derivation.MOVE):
        module = instance_of(value.call.receiver if value.call and value.kind is not Kind.MODULE else value)
        move = last_move(program, module, time, State.ON_GPU) if module else None
        if move is not None:
            return move
        if (
            value.device == GPU
            and value.call
            and (value.derivation is Derivation.MOVE or "device" in value.call.keywords)
        ):
            moves.append(value.call)
    return moves[0] if moves else None


def _mover_of_owner(program: Program, call: Call) -> Call | None:
    """What moved the module whose method makes `call`, or else a model that holds the layer that is called."""
    own, layer = method_of(call.frame, Kind.MODULE), instance_of(call.receiver)
    owners = [own] if own else holders_of(program, layer) if layer else []
    # A run may have found the layer inside a library's model, whose call is then at the same place.
    around = (one.receiver for one in failing_calls(program) if one.node is call.node and one.op == "forward")
    owners = [*owners, *filter(None, map(instance_of, around))]
    return next(filter(None, (last_move(program, owner, call.time, State.ON_GPU) for owner in owners)), None)


class DeviceSpeller:
    """Spells the device of a clash's GPU side at other places."""

    def __init__(self, program: Program, clash: Violation) -> None:
        self._program = program
        self._modules = {frame.source.path: frame for frame in program.modules}
        self._on_gpu = clash.against
        self._move = move = mover_of(program, clash.against, clash.call.time) or _mover_of_owner(program, clash.call)
        self._given = move.argument(0 if move.op in ("to", "cuda") else None, "device") if move else None

    def _reachable(self, place: Value) -> Iterator[tuple[str, Value]]:
        if place.frame is not None:
            found = reachable(place.frame, place.time, lambda namespace: self._modules.get(namespace.path))
            hidden = self._only_in_a_script(place.frame)
            yield from ((code, value) for code, value in found if re.split(r"\W", code)[0] not in hidden)

    def _only_in_a_script(self, frame: Frame) -> set[str]:
        """The globals that a function lacks when another file imports it: those set under `__name__ == "__main__"`."""
        if frame.function is None or not self._program.workspace.graph.importers(frame.source.path):
            return set()
        body = frame.source.tree.body
        guards = [one for one in body if isinstance(one, ast.If) and "__name__" in names_read(one.test)]
        own = {name for scope in frame.scopes() if scope.function is not None for name in scope.history}
        return names_bound(guards) - names_bound(one for one in body if one not in guards) - own

    def _named(self, place: Value) -> str | None:
        """The device by a name that the program has for it: `device`, `self.device`, `cfg["device"]`, `"cuda"`."""
        given = self._given
        if given is None or not (names_a_device(given) or given.kind is Kind.UNKNOWN):
            return None
        written = given.source.segment(given.node)
        if isinstance(given.node, ast.Constant):
            return written
        is_lookup = isinstance(given.node, (ast.Attribute, ast.Subscript)) and given.time < place.time
        if (
            is_lookup
            and given.frame
            and place.frame
            and _means_the_same(given.node, given.frame.visible(given.time), place.frame.visible(place.time))
        ):
            return written
        same = []
        for code, value in self._reachable(place):
            if _is_same_device(value, given):
                if code == written:
                    return code
                same.append(code)
        # `self.settings.device` for `settings.device`, rather than the default on the class.
        return min(same, key=lambda code: not code.endswith(f".{written}"), default=None)

    def of_tensor(self, place: Value) -> str | None:
        """`x.device`, for an argument or a variable of the function that is on the GPU."""
        frame = place.frame
        if frame is None or frame.function is None:
            return None
        around = {None, *blocks_around(place.block)}
        optional = _default_to_none(frame.function.node.args)
        for name, value in frame.visible(place.time).items():
            is_local = name in frame.history and name not in optional and value.block in around
            if is_local and is_data(value) and value.device == GPU and not value.maybe_none and _is_tensor(value):
                return f"{name}.device"
        return None

    def of_model(self, place: Value) -> str | None:
        related = self._on_gpu.upstream(lambda one: is_data(one) or one.derivation in SAME_OBJECT)
        layers = {instance_of(value.call.receiver if value.call and is_data(value) else value) for value in related}
        if self._move is not None and self._move.time > place.time:
            return None
        for code, value in self._reachable(place):
            module = instance_of(value)
            if (
                value.kind is Kind.MODULE
                and module
                and not layers.isdisjoint(module.submodules())
                and _is_at_hand(place, code)
            ):
                return self._of_weights(place, code, module)
        return None

    def _of_weights(self, place: Value, code: str, module: Instance) -> str | None:
        """A replica that `DataParallel` makes has no `parameters()`, but its layers have their `weight`."""
        is_in_a_pass = place.frame is not None and any(call.op == "forward" for call in place.frame.callers())
        scripts = (self._program, *(self._program.others_using(place.source) or ())) if is_in_a_pass else ()
        if not any(script.has_word("DataParallel") for script in scripts):
            return f"next({code}.parameters()).device"
        layers = ((name, instance_of(held)) for name, held in module.attributes.items())
        weighted = (name for name, layer in layers if layer and layer.type.rpartition(".")[2] in _HAVE_A_WEIGHT)
        return next((f"{code}.{name}.weight.device" for name in weighted), None)

    def _borrowed(self, place: Value) -> str | None:
        return self.of_tensor(place) or self.of_model(place)

    def _guards(self, place: Value) -> list[Block]:
        """The conditions that decide whether the move is made, and that do not hold at `place` already."""
        move = self._move
        if move is None or (self._given is not None and _adapts(self._given)):
            return []
        module = instance_of(move.receiver)
        made_in = set(blocks_around(module.made.block)) if module and module.made else None
        return [
            block
            for block in blocks_since(move.block, place.block)
            if block.kind == "branch"
            and (
                is_device_switch(self._program, block)
                or (made_in is not None and block not in made_in and not block.certain)
            )
        ]

    def expression(self, place: Value) -> str | None:
        """What to give `device=`. A module follows its input, so that it works wherever it is moved."""
        if method_of(place.frame, Kind.MODULE) and (borrowed := self.of_tensor(place)):
            return borrowed
        if self._guards(place):
            return self._borrowed(place)
        is_bare_cuda = self._move is not None and self._move.op == "cuda" and self._given is None
        return self._named(place) or self._borrowed(place) or ('"cuda"' if is_bare_cuda else None)

    def _as_the_move(self, place: Value) -> str | None:
        if self._move is None:
            return None
        op = "cuda" if self._move.op == "cuda" else "to"
        if (name := self._named(place)) is not None:
            return f"{HOLE}.{op}({name})"
        return f"{HOLE}.cuda()" if op == "cuda" and len(self._move.inputs) == 1 else None

    def _by_type(self, place: Value) -> str | None:
        """`.type(Tensor)`, where the file has such a name and it leaves the dtype as it is."""
        wanted = _GPU_TYPES.get(place.dtype or "") if place.kind is Kind.TENSOR else None
        visible = place.frame.visible(place.time) if wanted and place.frame else {}
        names = (name for name, value in visible.items() if value.kind is Kind.LIBRARY and value.constant == wanted)
        return next((f"{HOLE}.type({name})" for name in names), None)

    def move(self, place: Value, *, may_guard: bool, may_borrow: bool = True) -> Spelling | None:
        """How to move the value at `place` to the device."""
        if place.frame is None:
            return None
        call, guards = self._as_the_move(place), self._guards(place)
        if call and not guards:
            return Spelling(call)
        if typed := self._by_type(place):
            return Spelling(typed)
        hidden = self._only_in_a_script(place.frame)
        if call and may_guard and len(guards) == 1 and (test := _condition(guards[0], place.frame, place.time, hidden)):
            return Spelling(call, guard=test)
        borrowed = self._borrowed(place) if may_borrow else None
        return Spelling(f"{HOLE}.to({borrowed})") if borrowed else None


def _is_at_hand(place: Value, code: str) -> bool:
    """Whether the function at `place` is given this model or uses it already. A helper gains no tie to a global one."""
    frame, name = place.frame, code.partition(".")[0].partition("[")[0]
    return frame is None or frame.function is None or name in frame.history or name in names_read(frame.function.node)


def _default_to_none(signature: ast.arguments) -> set[str]:
    positional = zip(reversed([*signature.posonlyargs, *signature.args]), reversed(signature.defaults), strict=False)
    defaults = (*positional, *zip(signature.kwonlyargs, signature.kw_defaults, strict=True))
    return {name.arg for name, default in defaults if isinstance(default, ast.Constant) and default.value is None}


def _is_tensor(value: Value) -> bool:
    """Whether it is known to be one, or is used as one. A packed sequence and a dict have no `.device`."""
    if any(origin.call is not None and origin.call.op in _PACK for origin in value.origins()):
        return False
    aliases = same_object.downstream(value)
    uses = (use for alias in aliases for use in alias.uses if use.op not in ("to", "cuda", *ops.COMPARISONS))
    if any(origin.call is not None and origin.call.op == "unpack" for origin in value.origins()):
        uses = (use for use in uses if not use.name.startswith("operator."))  # It may be a flag, a count or a table.
    return value.kind is Kind.TENSOR or any(use.result.kind is Kind.TENSOR for use in uses)


def _adapts(device: Value) -> bool:
    """Whether the device is itself the CPU where there is no GPU."""
    sources = device.upstream(lambda one: one.kind in (Kind.STR, Kind.DEVICE))
    return any(
        one.derivation is Derivation.JOIN or (one.block and isinstance(one.block.node, ast.IfExp)) for one in sources
    )


def _is_same_device(value: Value, given: Value) -> bool:
    if value.object is not None and value.object is given.object:
        return True
    if value.kind is given.kind and set(value.origins()) == set(given.origins()):
        return True
    # Each module often works the device out for itself, with the same line.
    return (
        value.device == GPU
        and names_a_device(value)
        and _definition(value) is not None
        and _definition(value) == _definition(given)
    )


def _definition(device: Value) -> str | None:
    for value in same_binding.upstream(device):
        if value.is_written and isinstance(getattr(value.node, "ctx", None), ast.Store):
            statement = statement_of(value.source, value.node)
            if isinstance(statement, ast.Assign) and names_read(statement.value) <= {"torch"}:
                return ast.dump(statement.value)
    return None


def _means_the_same(code: ast.expr, there: dict[str, Value], here: dict[str, Value]) -> bool:
    """Whether each name in `code` stands for the same thing in both places."""
    for name in names_read(code):
        if name not in here or name not in there:
            return False
        same_library = here[name].kind is Kind.LIBRARY and here[name].constant == there[name].constant
        if not same_library and set(here[name].origins()).isdisjoint(there[name].origins()):
            return False
    return True


def _condition(branch: Block, frame: Frame, time: int, hidden: set[str]) -> str | None:
    """A branch's test, if it means the same in `frame`, which may lack the `hidden` names."""
    if not isinstance(branch.node, (ast.If, ast.IfExp)) or not branch.taken:
        return None
    is_same = _means_the_same(branch.node.test, branch.frame.visible(branch.start), frame.visible(time))
    is_at_hand = hidden.isdisjoint(names_read(branch.node.test))
    return branch.source.segment(branch.node.test) if is_same and is_at_hand else None
