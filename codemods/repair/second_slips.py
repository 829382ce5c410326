"""A crash may be the only sign of another slip. Repairing it alone would let the script train on the wrong thing."""

from __future__ import annotations

from dataclasses import replace

from ..facts.library.dtypes import FLOATS
from ..facts.model.sizes import typical
from ..facts.model.slices import influence, same_numbers
from ..facts.model.trace import Call, Located
from ..facts.model.values import ARRAYS, Derivation, Value
from ..facts.operations import CLASS_INDEX_LOSSES, loss_calls
from ..facts.program import Program
from ..facts.queries.contents import contents_of
from ..facts.queries.identity import is_module
from ..facts.queries.lost_steps import (
    column_left_as_lists,
    discarded_table,
    lost_step,
    state_never_updated,
    unread_neighbour,
)
from ..facts.queries.phrases import line_of
from ..facts.queries.scaling import preparation_skipped, rescaled_target
from ..facts.tables import ops
from ..facts.training.learned import trained_twin
from ..rulebook.declaration import Finding, Rule
from .other_settings import edited_values


def allowing_for_slips(program: Program, rule: Rule, finding: Finding) -> Finding:
    fix, crash = finding.fix, finding.crash
    if fix is None or not isinstance(crash, Call):
        return finding
    edited = [value for value in edited_values(program, finding, fix) if value.kind in ARRAYS]

    def doubted(why: str, sign: Located, *, is_refuted: bool = False) -> Finding:
        message = f"{finding.message}; {why.format(f'{sign} ({line_of(sign, finding.at)})')}"
        return replace(finding, message=message, fix=None if is_refuted else replace(fix, is_safe=False))

    if edited and (lost := lost_step(program, edited, crash)) and lost not in edited:
        lacks_the_fault = any(_differ(lost, value) for value in edited)
        return doubted("nothing reads {}, which may be what was meant here", lost, is_refuted=lacks_the_fault)
    if neighbour := unread_neighbour(program, _refused_floats(program, crash)):
        return doubted("nothing reads {}, so the two may be swapped", neighbour)
    if state := state_never_updated(program, crash):
        return doubted("nothing in the loop updates {}, which may be meant to take the new state", state)
    if twin := trained_twin(program, crash):
        return doubted(
            "this model is neither trained nor loaded, so it may be meant to have the weights of {}", twin.call
        )
    # Without a GPU the script runs as it is, so a mix of devices points to nothing else.
    if not edited or rule.family == "device":
        return finding
    if rule.family == "shape" and (listed := column_left_as_lists(program, edited)):
        return doubted("{} still gives lists of one, which a metric may compare with plain numbers", listed)
    if loading := _loaded_model_replaced(program, crash):
        return doubted("the model's name held what {} gave, which may be the one to run", loading)
    if idle := discarded_table(program, edited):
        return doubted("{} gives a new table, which nothing keeps", idle)
    if target := _targets_that_lost_classes(program, crash):
        held = "nothing but zeros" if target.is_all_zero else "only 0 and 1"
        return doubted(f"{{}} holds {held}, so its classes may have been lost", target)
    if target := rescaled_target(program, edited):
        return doubted("another loss takes them scaled, as {}, which may be what was meant here", target)
    if step := preparation_skipped(program, crash):
        return doubted("the model's other inputs go through {}, which these may be meant to as well", step)
    return finding


def _loaded_model_replaced(program: Program, crash: Call) -> Call | None:
    """As where a notebook's cells are two ways to get its model, and only one is run."""
    if not (loaded := {call.result: call for call in program.calls("torch.load")}):
        return None
    receivers = filter(None, (call.receiver for call in (crash, *crash.frame.callers())))
    models = {receiver.object for receiver in receivers if is_module(receiver)}
    earlier = (store.previous for store in program.stores if store.previous and store.value.object in models)
    return next((loaded[origin] for value in earlier for origin in value.origins() if origin in loaded), None)


def _refused_floats(program: Program, crash: Call) -> list[Value]:
    losses = (loss for loss in loss_calls(program, CLASS_INDEX_LOSSES) if loss.call is crash)
    return [loss.target for loss in losses if loss.target.dtype in FLOATS]


def _targets_that_lost_classes(program: Program, crash: Call) -> Value | None:
    """Masks that went through `ToTensor` and `.long()` have. Zeros that are written so are meant, as in InfoNCE."""
    for loss in (loss for loss in loss_calls(program, CLASS_INDEX_LOSSES) if loss.call is crash):
        target, classes = loss.target, (loss.input.shape or ())[1:2]
        casts = (one for one in same_numbers.upstream(target) if one.derivation is Derivation.CAST)
        is_cut = any(contents_of(cast.parents[0]).whole is not True for cast in casts)
        has_too_few = contents_of(target).maximum == 1 and any((typical(count) or 0) > 2 for count in classes)
        if is_cut and (target.is_all_zero or (has_too_few and (target.rank or 0) > 2)):
            return target
    return None


def _differ(one: Value, other: Value) -> bool:
    facts = ((one.dtype, other.dtype), (one.device, other.device))
    return any(None not in pair and pair[0] != pair[1] for pair in facts)


def allowing_for_open_crashes(findings: list[tuple[Rule, Finding]]) -> list[tuple[Rule, Finding]]:
    """A change in place that refuses a dtype, and has no fix, leaves that dtype for the user to choose."""
    crashes = (one.crash for rule, one in findings if rule.family == "dtype" and one.fix is None)
    writes = (crash for crash in crashes if isinstance(crash, Call) and ops.mutates(crash.op))
    unsettled = {value: write for write in writes for value in same_numbers.downstream(write.result)}

    def allowing(rule: Rule, finding: Finding) -> Finding:
        given = finding.crash.inputs if isinstance(finding.crash, Call) and rule.family == "dtype" else []
        if finding.fix is None or (write := next((unsettled[one] for one in given if one in unsettled), None)) is None:
            return finding
        return replace(finding, message=f"{finding.message}; mend {line_of(write, finding.at)} first", fix=None)

    return [(rule, allowing(rule, finding)) for rule, finding in findings]


def allowing_for_misreports(findings: list[tuple[Rule, Finding]]) -> list[tuple[Rule, Finding]]:
    """Where a crash is all that keeps a wrong score from being printed, its repair waits with that of the score."""
    wrong = {value: one for _, one in findings if one.misreports for value in influence.downstream(one.misreports)}

    def allowing(rule: Rule, finding: Finding) -> Finding:
        fix, crash = finding.fix, finding.crash
        if not fix or not fix.is_safe or not isinstance(crash, Call) or rule.family == "device":
            return finding
        if (cause := next((wrong[value] for value in crash.inputs if value in wrong), None)) is None:
            return finding
        why = f"its numbers would then be wrong, for the fault at {line_of(cause.at, finding.at)}"
        return replace(finding, message=f"{finding.message}; {why}", fix=replace(fix, is_safe=False))

    return [(rule, allowing(rule, finding)) for rule, finding in findings] if wrong else findings
