"""Give a loss raw scores, and everything else the probabilities that it had."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence

from codemods.facts.operations import outermost_model_call
from codemods.facts.queries.contexts import is_from_an_unseen_caller, is_loaded_unseen, is_reached, programs_reading
from codemods.facts.queries.escapes import calls_reaching
from codemods.facts.queries.identity import is_module
from codemods.remedies.placement import is_binding
from codemods.remedies.spelling import library_spelling
from codemods.rewrite.conflicts import subjects
from codemods.rules import (
    HOLE,
    Call,
    Derivation,
    Edit,
    Kind,
    LossCall,
    Program,
    Replace,
    Value,
    Wrap,
    instance_of,
    loss_calls,
)

from ._activation_edits import removal_of, renamed, to_log_softmax
from ._activations import SAME_DIMS, Activation, activations, carries_scores, is_handed_out, needs_probabilities

_EXPORTS = ("torch.onnx.", "torch.jit.trace", "torch.export.")
_WITHOUT_LOGITS = {"BCEWithLogitsLoss": "BCELoss", "binary_cross_entropy_with_logits": "binary_cross_entropy"}


def raw_scores(program: Program, activation: Activation, losses: Sequence[LossCall]) -> list[Edit]:
    """Take the activation out, or make it `log_softmax` for `NLLLoss`. Failing that, a sigmoid can have `BCELoss`."""
    kinds = {loss.name == "nll_loss" for loss in losses}
    place = activation.place
    # Taken out from under `if use_sigmoid:`, it would leave a setting that does nothing.
    is_setting = place.block is not None and place.block.kind == "branch" and place.block.frame is place.frame
    as_log = kinds == {True}
    if len(kinds) == 1 and not (is_setting and place.frame.function):
        repairs = _repairs_in_every_script(program, activation, losses, as_log=as_log)
        edited = {node for edit in repairs or () for node in subjects(edit)}
        removal = to_log_softmax(program, activation) if as_log else removal_of(program, activation, edited)
        if repairs != [] and not as_log and (bypass := _bypass(activation, losses)):
            return bypass
        if removal and repairs is not None:
            return [*removal, *repairs]
    edits = [_without_logits(program, loss) for loss in losses] if activation.name == "sigmoid" else []
    return list(dict.fromkeys(edit for edit in edits if edit)) if all(edits) else []


def _repairs_in_every_script(
    program: Program, activation: Activation, losses: Sequence[LossCall], *, as_log: bool
) -> list[Edit] | None:
    """The edits that give readers their probabilities back; None unless they serve the other scripts too."""
    source = activation.place.source
    others = program.others_using(source)
    if others is None or is_loaded_unseen(program, source):
        return None
    read = {known.path for one in (program, *others) for known in one.sources}
    if source is not program.script and not read.issuperset(program.workspace.graph.unpicklers_beside(source.path)):
        return None
    if any(_has_hidden_readers(one, activation) for one in (program, *others)):
        return None
    own = _Readers(program, _twins(program, activation), {loss.call for loss in losses}, as_log=as_log).repairs()
    if own is None:
        return None
    wraps = [edit for edit in own if isinstance(edit, Wrap)]
    for edit in wraps:
        users = program.others_using(edit.source)
        if users is None:
            return None
        others = [*others, *(user for user in users if user not in others)]
    for other in others:
        twins = [twin for twin in _twins(other, activation) if is_reached(twin.call.frame)]
        if _is_used_unseen(other, activation, twins):
            return None
        same = {loss.call for loss in loss_calls(other, {loss.name for loss in losses})}
        needed = _Readers(other, twins, same, as_log=as_log).repairs() if twins else []
        met = {edit for edit in wraps if any(one.frame and is_reached(one.frame) for one in other.values_at(edit.node))}
        if needed is None or set(needed) != met:
            return None
    return own


def _twins(program: Program, activation: Activation) -> list[Activation]:
    return [other for other in activations(program) if other.place.node is activation.place.node]


def _is_used_unseen(other: Program, activation: Activation, twins: Sequence[Activation]) -> bool:
    """Whether another script may make this model, and call it where the analysis does not follow."""
    place = activation.place
    owner = place.frame.function.owner if place.frame.function else None
    for call in other.all_calls:
        made = instance_of(call.result)
        classes = made.cls.order if made and made.cls and made.made is call else ()
        builds = call.node is place.node or any(owner and cls.node is owner.node for cls in classes)
        if builds and not twins and (call.source is not place.source or is_reached(call.frame)):
            return True
        loaded = call.result.downstream(lambda one: one.kind is Kind.UNKNOWN) if call.name == "torch.load" else ()
        if not twins and any(map(is_module, loaded)):
            return True  # A model that was pickled whole runs the class's code as it is today.
        # `getattr(models, name)()` may be any of them.
        sources = call.receiver.upstream() if call.name == "?" and call.receiver else ()
        if any(one.kind in (Kind.NAMESPACE, Kind.CLASS) for one in sources):
            return True
    return False


def _bypass(activation: Activation, losses: Sequence[LossCall]) -> list[Edit]:
    """Give each loss the raw scores by the name that they still have, and leave the probabilities as they are."""
    raw, call = activation.input, activation.call
    if not activation.is_called_directly or not raw.is_written or not isinstance(raw.node, ast.Name):
        return []
    for loss in losses:
        if loss.call.frame.node is not call.frame.node or not isinstance(loss.input.node, ast.Name):
            return []
        named = loss.call.frame.visible(loss.call.time).get(raw.node.id)
        origins = loss.input.origins()
        is_direct = len(origins) == 1 and origins[0].call is not None and origins[0].call.node is call.node
        if not is_direct or named is None or named.origins() != origins[0].parents[0].origins():
            return []
    return list(dict.fromkeys(Replace(call.source, loss.input.node, raw.node.id) for loss in losses))


def _has_hidden_readers(program: Program, activation: Activation) -> bool:
    """An exported graph, a hook, code that has the model and was not followed, or a call that may be of this model."""
    if not program.saw_every_call_of(activation.call.frame.node) or program.has_word("register_forward_hook"):
        return True
    models = (outermost_model_call(twin.call).receiver for twin in _twins(program, activation))
    if any(call.skipped for model in models if model for call in calls_reaching(program, model)):
        return True
    for call in program.all_calls:
        is_unknown_model = call.name in ("?", "Module.forward", "torch.load.__call__") and call.body is None
        from_file = call.receiver and any(
            one.call and one.call.op == "load"
            for one in call.receiver.upstream(lambda one: one.derivation is not Derivation.OTHER)
        )
        outermost = [call, *call.frame.callers()][-1].frame
        is_unreached = outermost.function and call.receiver and is_from_an_unseen_caller(call.receiver)
        if call.name.startswith(_EXPORTS) or (is_unknown_model and (from_file or is_unreached)):
            return True
    return False


class _Readers:
    """Finds the fewest places at which the activation must be applied again."""

    def __init__(self, program: Program, twins: list[Activation], losses: Collection[Call], *, as_log: bool) -> None:
        self.program, self.twins, self.losses, self.as_log = program, twins, losses, as_log
        self.name = twins[0].name
        self.scores = {value for twin in twins for value in twin.call.result.downstream(carries_scores)}
        takers = {loss.call for loss in loss_calls(program) if loss.call.name in {call.name for call in losses}}
        self.for_losses = self._leading_to({v for v in self.scores if not takers.isdisjoint(v.uses)})
        # Where scores are mixed with other numbers, the probabilities must be back already. So too where they are one
        # of several choices, if anything reads that as probabilities.
        needed = self._leading_to(set(filter(self._reads, self.scores)))
        mixed = {
            v
            for v in self.scores
            if v.derivation in (Derivation.ROWS, Derivation.STACK) or (v.derivation is Derivation.JOIN and v in needed)
            if set(v.parents) - self.scores
        }
        self.scores = {
            value
            for twin in twins
            for value in twin.call.result.downstream(lambda child: carries_scores(child) and child not in mixed)
        }
        self.readers = {v for v in self.scores if self._reads(v) or not mixed.isdisjoint(v.children)}
        self.for_readers = self._leading_to(self.readers)

    def _reads(self, value: Value) -> bool:
        uses = (use for use in value.uses if use not in self.losses)
        return is_handed_out(value) or any(needs_probabilities(use, value, self.name) for use in uses)

    def _leading_to(self, ends: set[Value]) -> set[Value]:
        return {one for end in ends for one in end.upstream(lambda one: one in self.scores) if one in self.scores}

    def repairs(self) -> list[Edit] | None:
        edits: dict[Edit, None] = {}
        for twin in self.twins:
            queue = [twin.call.result]
            for value in queue:
                if value not in self.for_readers:
                    continue
                if (template := self._template(value, twin)) is not None:
                    edits[Wrap(value.source, value.node, template)] = None
                elif value in self.readers:
                    return None
                else:
                    queue += [child for child in value.children if child in self.scores and child not in queue]
        wrapped = [edit.node for edit in edits if isinstance(edit, Wrap)]
        return list(edits) if len(set(wrapped)) == len(wrapped) and not self._is_applied_twice(wrapped) else None

    def _is_applied_twice(self, wrapped: list[ast.expr]) -> bool:
        return any(
            later.is_written and later.node is not node and later.node in wrapped
            for node in wrapped
            for value in self.program.values_at(node)
            for later in value.downstream(carries_scores)
        )

    def _template(self, value: Value, activation: Activation) -> str | None:
        if (
            not value.is_written
            or is_binding(value)
            or value.derivation is Derivation.SPREAD
            or value.kind is not Kind.TENSOR
        ):
            return None
        if value.node is activation.call.node and activation.is_called_directly:
            return None
        if any(twin not in self.scores or twin in self.for_losses for twin in self.program.values_at(value.node)):
            return None
        if self.as_log:
            return f"{HOLE}.exp()"
        if self.name == "sigmoid":
            function = value.frame and library_spelling(value.frame, value.time, "torch.sigmoid")
            return f"{function}({HOLE})" if function else f"{HOLE}.sigmoid()"
        keeps_dims = activation.call.result in value.upstream(lambda one: one.derivation in SAME_DIMS)
        return f"{HOLE}.softmax(dim={activation.axis})" if keeps_dims and activation.axis is not None else None


def _without_logits(program: Program, loss: LossCall) -> Edit | None:
    """Use the loss that takes probabilities, if every script gives it nothing else."""
    call = loss.call
    maker = call if call.op in _WITHOUT_LOGITS else _maker(call)
    if maker is None or maker.op not in _WITHOUT_LOGITS or "pos_weight" in loss.settings:
        return None
    programs = programs_reading(program, maker.source)
    for one in programs or ():
        squashed = {v for sigmoid in activations(one) if sigmoid.name == "sigmoid" for v in _scores_of(sigmoid)}
        users = (use for use in one.calls(call.name) if (_maker(use) or use).node is maker.node)
        if any(use.argument(0, "input") not in squashed for use in users):
            return None
        if any("autocast" in other.name for other in one.all_calls):
            return None
    return renamed(maker, _WITHOUT_LOGITS[maker.op]) if programs else None


def _maker(call: Call) -> Call | None:
    module = instance_of(call.receiver)
    return module.made if module else None


def _scores_of(activation: Activation) -> list[Value]:
    return list(activation.call.result.downstream(carries_scores))
