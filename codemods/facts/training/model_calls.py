"""The passes of data through a model, and which of them train it."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from functools import cached_property

from ..library.data import DRAW
from ..model.objects import Instance, instance_of, options_of
from ..model.slices import influence, parts_of, readers
from ..model.trace import Block, Call
from ..model.values import Derivation, Kind, Value
from ..operations import LossCall, is_batch_part, loss_calls
from ..program import Program, shared
from ..project.syntax import statement_of
from ..queries.identity import is_module, is_same, modules_behind, modules_in
from ..queries.index import Index, shared_for_each
from ..queries.order import backwards_from, innermost_loop, inside, statements_around, within
from ..tables.layer_table import WEIGHTED
from .updates import backwards_for, differentiated, differentiations, graph_of, step_loop, updates

FORWARDS = ("forward", "__call__", "?")
_DRAWS = {"next", "__next__", "randint", "randperm", "choice"}
_ORCHESTRATES = {"backward", "step", "eval", "train", "zero_grad", "__next__"}
_WITHOUT_WEIGHTS = ("torchmetrics", "torchaudio.transforms", "torchvision.transforms")


class ModelCall:
    """The outermost call of a model, or of one of its methods that applies layers."""

    def __init__(self, program: Program, call: Call, model: Value, inner: list[Call]) -> None:
        self._program, self.call, self.model, self.time = program, call, model, call.time
        self.inner = inner  # itself, and every call that it makes

    @property
    def modules(self) -> frozenset[Instance]:
        return modules_in(self._program, self.model.object)

    @property
    def name(self) -> str:
        """The model, for a message. A call of one of several models was followed once for each."""
        callee = getattr(self.call.node, "func", None)
        written = next(backwards_from(self._program.values_at(callee) if callee else [], self.time), self.model)
        return str(written if is_same(written, self.model) else self.model)

    @cached_property
    def consequences(self) -> set[Value]:
        return set(influence.downstream(*parts_of(self.call.result)))

    @cached_property
    def readers(self) -> list[Call]:
        """The calls that are given its consequences."""
        return readers(self.consequences)

    @cached_property
    def data(self) -> list[Value]:
        """All that its arguments are computed from."""
        return list(influence.upstream(*self.call.args, *self.call.keywords.values(), *self.call.unplaced))

    @cached_property
    def trains(self) -> bool:
        """Whether a gradient flows through it."""
        return self.call.grad_enabled is not False and self.reaches(differentiated(self._program))

    def reaches(self, values: set[Value]) -> bool:
        parts = (part for call in self.inner for part in parts_of(call.result))
        return bool(values) and any(part in values and part.kind is not Kind.MODULE for part in parts)


def _may_have_weights(call: Call) -> bool:
    if call.name.startswith("torch.nn.") and call.op == "forward":
        return call.name.split(".")[-2] in WEIGHTED
    obj = instance_of(call.receiver)
    if obj is not None and call.name == "Module.forward" and call.body is not None:
        return any(obj.attributes[name].graph for name in obj.buffers & obj.attributes.keys())
    return _is_forward(call) and not (obj and obj.type.startswith(_WITHOUT_WEIGHTS))


def _is_forward(call: Call) -> bool:
    return call.op in FORWARDS and is_module(call.receiver)


@shared
def model_calls(program: Program) -> list[ModelCall]:
    found: list[ModelCall] = []
    end = 0
    for forward in program.ops(*FORWARDS):
        if forward.time < end or not is_module(forward.receiver):
            continue
        for call in (*reversed(list(forward.frame.callers())), forward):
            if call.receiver is None or not is_module(call.receiver):
                continue
            if _is_forward(call) or not inside(_orchestration(program), call):
                inner = [call, *inside(program.all_calls, call)]
                end = call.end
                # A loss, a metric or an activation has no weights.
                if any(map(_may_have_weights, inner)):
                    found.append(ModelCall(program, call, call.receiver, inner))
                break
    return found


@shared
def _orchestration(program: Program) -> list[Call]:
    return program.ops(*_ORCHESTRATES)


@shared
def _by_module(program: Program) -> Index[ModelCall]:
    return Index(model_calls(program), lambda one: one.modules)


@shared_for_each
def _passes_through(program: Program, modules: frozenset[Instance]) -> list[ModelCall]:
    return _by_module(program).about(modules)


def calls_of_same_model(program: Program, one: ModelCall) -> list[ModelCall]:
    """The passes through this one's model or a part of it, itself included."""
    return _passes_through(program, one.modules)


def training_calls_of_same_model(program: Program, one: ModelCall) -> Iterator[ModelCall]:
    return (other for other in calls_of_same_model(program, one) if other.trains)


@shared
def training_calls(program: Program) -> list[ModelCall]:
    return [one for one in model_calls(program) if one.trains] if differentiations(program) else []


def is_updated(program: Program, one: ModelCall) -> bool:
    """Whether its loop goes on to change the model's weights by a gradient that flows through it."""
    loop = step_loop(program, one.call)
    return loop is not None and any(
        one.reaches(graph_of(program, backward))
        for update in inside(updates(program), loop)
        if not one.modules.isdisjoint(modules_behind(program, update.optimizer))
        for backward in backwards_for(program, update.call, loop)
    )


@shared
def _losses(program: Program) -> Index[LossCall]:
    return Index(loss_calls(program), lambda loss: (loss.call, loss.input, loss.target))


def losses_on(program: Program, given: Iterable[Value | Call]) -> list[LossCall]:
    """The losses that are one of these calls, or take one of these values."""
    return _losses(program).about(given)


def losses_of(program: Program, one: ModelCall) -> list[LossCall]:
    """The losses that take its output. Where it trains, those that are only reported are left out."""
    losses = losses_on(program, one.consequences)
    return [loss for loss in losses if not one.trains or loss.call.result in differentiated(program)]


def is_supervised(program: Program, one: ModelCall) -> bool:
    """Whether it is trained towards a target that is no prediction itself."""
    predicted = one.consequences
    if "labels" in one.call.keywords:
        return True
    if losses := losses_of(program, one):
        return any((loss.input in predicted) != (loss.target in predicted) for loss in losses)
    uses = (use for use in one.readers if not one.trains or use.result in differentiated(program))
    return has_targets(one, (value for use in uses for value in use.inputs))


def has_targets(one: ModelCall, values: Iterable[Value]) -> bool:
    """Whether any of these comes from a part of the batch that the model was not given."""
    others = list(influence.upstream(*(value for value in values if value not in one.consequences)))
    given = set(one.data)
    return any(is_batch_part(value) and value.kind is Kind.TENSOR and value not in given for value in others)


def draws_from(one: ModelCall, loop: Block) -> bool:
    """Whether the pass is given new data by this loop."""
    calls = (value.call for value in one.data if value.call is not None and within(value.call, loop))
    if any(call.op in _DRAWS and innermost_loop(call) is loop for call in calls):
        return True
    return varies_with(one.data, loop)


def varies_with(values: Iterable[Value], loop: Block) -> bool:
    """Whether any of these is read from the loop's variables, or from a counter that it advances."""
    targets = [part.target for part in (loop.node, *getattr(loop.node, "generators", ())) if hasattr(part, "target")]
    if isinstance(loop.node, ast.While):
        targets += [step.target for step in loop.node.body if isinstance(step, ast.AugAssign)]
    names = {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}
    for value in values:
        if value.derivation is Derivation.CARRY and value.kind is Kind.INT and value.block is loop:
            return True
        is_fresh = value.is_written and value.frame is loop.frame and within(value, loop)
        if is_fresh and not names.isdisjoint(getattr(node, "id", "") for node in ast.walk(_expression_of(value))):
            return True
    return False


def _expression_of(value: Value) -> ast.expr:
    """For a name that is unpacked from a list's item, as in `x, y = batches[i]`, that item."""
    if isinstance(getattr(value.node, "ctx", None), ast.Store):
        match statement_of(value.source, value.node):
            case ast.Assign(value=ast.Subscript() as item):
                return item
    return value.node


@shared
def learning_statements(program: Program) -> set[ast.stmt]:
    """The statements that, on some occasion, build a graph that is used, or use one."""
    events = [*differentiations(program), *(one.call for one in training_calls(program))]
    return {statement for event in events for _, statement in statements_around(event)}


def asks_only_for_a_setting(program: Program, test: Value, loop: Block) -> bool:
    """Whether a test only asks which scheduler or option is in use: `scheduler is not None`, `policy == "step"`."""
    match test.node:
        case ast.Compare(left, [_], [ast.Constant(None | str() as other)]):
            asked = next(backwards_from(program.values_at(left), test.time), Value())
            is_old = not any(within(value, loop) and _is_assigned(value) for value in asked.upstream())
            is_setting = other is not None or any(option.kind is Kind.SCHEDULER for option in options_of(asked))
            return is_old and is_setting and not varies_with([asked], loop)
    return test.kind is Kind.SCHEDULER


def _is_assigned(value: Value) -> bool:
    return value.is_written and isinstance(getattr(value.node, "ctx", None), ast.Store)


def is_by_score(test: Value | None) -> bool:
    """Whether a test depends on what a model gave."""
    sources = list(influence.upstream(test)) if test else ()
    return any(value.call is not None and value.call.op in FORWARDS for value in sources)


def may_be_model_call(call: Call) -> bool:
    """A call of a whole model, or of something unknown that may be one; not of a layer in it, nor of a loss."""
    obj = instance_of(call.receiver)
    if call.op not in ("forward", "__call__", "?") or obj is None or obj.type.endswith("Loss"):
        return False
    return not any(above.name == "Module.forward" for above in call.frame.callers())


def loader_of(loop: Block) -> Value | None:
    own = (event for event in loop.events if event.block is loop)
    draws = (call.receiver for call in own if isinstance(call, Call) and call.name == DRAW)
    return next(draws, None)
