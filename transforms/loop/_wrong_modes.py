"""Passes that run in the wrong mode, because of a switch that was forgotten."""

from __future__ import annotations

import ast

from codemods.facts.queries.contexts import is_reached
from codemods.facts.queries.identity import copied_from, creations, is_same, modules_behind
from codemods.facts.queries.indirect import is_decorated_out_of_sight, is_in_generator
from codemods.facts.queries.order import backwards_from, between, during, repeats, root_frame, stands_alone
from codemods.facts.training.learned import freezings, is_loaded
from codemods.facts.training.model_calls import calls_of_same_model, is_updated, training_calls_of_same_model
from codemods.facts.training.modes import frozen_parts, last_switches, switches, whole_switches
from codemods.facts.training.states import Transition
from codemods.facts.training.updates import step_loop
from codemods.rules import Call, ModelCall, Program, State, backwards, inside, mode_at, model_calls, updates, within

from ._evaluation import as_evaluation, is_over_loader
from ._layers_by_mode import may_have_batch_norm, mode_dependence
from ._uncalled_methods import forgets_to_call


def is_in_eval_mode(program: Program, one: ModelCall) -> bool:
    return mode_at(program, one.model, one.call) is False


def switch_before(program: Program, one: ModelCall) -> Transition | None:
    return last_switches(program, one.model, one.call)[0]


def left_training(program: Program, one: ModelCall) -> str | None:
    """The layers that this pass runs in training mode, because nothing has switched them since they were trained."""
    if mode_dependence(one) is None:
        return None
    last = last_switches(program, one.model, one.call, whole_switches(program, one.model))[0]
    if last is None:
        root, made = root_frame(one.call), creations(program, one.model)
        is_made_here = any(root_frame(call) is root and isinstance(call.node, ast.Call) for call in made)
        is_left = (root.function is None or is_made_here) and _began_training(program, one)
    else:
        is_left = last.state is State.TRAINING and (
            _was_for_training(program, last, one) or is_mistaken(program, last, one)
        )
    if not is_left or forgets_to_call(program, "eval"):
        return None
    return mode_dependence(one, since_creation=last is None, but_for=frozen_parts(program, one.model))


def _began_training(program: Program, one: ModelCall) -> bool:
    """A copy begins in the mode of its original."""
    if (copied := copied_from(one.model)) is None:
        return True
    lasts = last_switches(program, *copied)
    return all(last is None or last.state is State.TRAINING for last in lasts) and copied_from(copied[0]) is None


def _was_for_training(program: Program, switch: Transition, one: ModelCall) -> bool:
    """Whether training followed this `train()`, or it only put back what another evaluation had switched off."""
    if between(backwards(program), switch, one):
        return True
    loop = step_loop(program, switch.event)
    if loop is not None and not within(one, loop):
        return True
    previous = next(backwards_from(switches(program, one.model), switch.time), None)
    if previous is None or previous.state is not State.EVAL or previous.event.frame is not switch.event.frame:
        return False
    return one.call.seen_from(switch.event.frame) is None and bool(
        between(calls_of_same_model(program, one), previous, switch)
    )


def is_mistaken(program: Program, switch: Transition, one: ModelCall) -> bool:
    """Whether `train()` stands where `eval()` belongs: in the function of a model's only evaluations, over a loader."""
    call = switch.event
    if not isinstance(call, Call) or call.inputs[1:] or not stands_alone(call) or call.frame.function is None:
        return False
    evaluation = as_evaluation(program, one)
    if evaluation is None or evaluation.loop is None or evaluation.loop.frame is not call.frame:
        return False
    run = call.frame.caller
    if (
        run is None
        or inside(backwards(program), run)
        or len({o.call.node for o in inside(model_calls(program), run)}) > 1
    ):
        return False
    is_ever_off = any(other.state is not State.TRAINING for other in switches(program, one.model))
    return is_over_loader(evaluation.loop) and not is_ever_off and not may_have_batch_norm(one)


def left_in_eval(program: Program, one: ModelCall) -> Transition | None:
    """The `eval()` of an evaluation, if it is still in force in this training pass."""
    known = whole_switches(program, one.model)
    first, *later = last_switches(program, one.model, one.call, known)
    if not any(last is not None and last.state is State.EVAL for last in (first, *later)):
        return None
    end = max((loop.end for loop in repeats(one.call)), default=one.time)
    since = min((loop.start for loop in repeats(one.call)), default=one.time)
    # A `train()` before the loop undoes whatever unread code did earlier.
    reset = first.time if first is not None and first.state is State.TRAINING and first.time < since else 0
    is_unsure = any(switch.state is None and switch.time > reset for switch in backwards_from(known, end))
    if is_unsure or forgets_to_call(program, "train"):
        return None
    # What draws from a generator runs between its passes, though the trace has that after them.
    if is_in_generator(one.call) and any(s.state is not State.EVAL and s.time > end for s in known):
        return None
    if any(is_decorated_out_of_sight(e, since) for e in (one.call, *(last.event for last in (first, *later) if last))):
        return None
    if first is None or first.state is State.TRAINING:
        left_on = (last for last in later if last is not None and last.state is State.EVAL)
        return next((last for last in left_on if _serves_another_use(program, last, one)), None)
    if not is_reached(first.event.frame) and root_frame(first.event) is not root_frame(one.call):
        return None  # Nothing calls that function, so it may as well come after the training.
    # An `eval()` in plain sight above the training is how batch norm is frozen.
    is_hidden = one.call.seen_from(first.event.frame) is None
    was_trained = any(other.time < first.time for other in training_calls_of_same_model(program, one))
    was_chosen = any(switch.state is State.TRAINING for switch in backwards_from(known, first.time))
    served = between(calls_of_same_model(program, one), first, one)
    if any(as_evaluation(program, other) for other in served):
        return first if is_hidden or was_trained or was_chosen or _has_nothing_to_freeze(program, one) else None
    # It may also have been for pseudo-labels or an attack.
    is_for_targets = any(not is_updated(program, other) for other in served)
    return first if is_for_targets and was_chosen and (is_hidden or _has_nothing_to_freeze(program, one)) else None


def _has_nothing_to_freeze(program: Program, one: ModelCall) -> bool:
    """Whether the whole model is trained, from scratch, and has no batch norm."""
    if may_have_batch_norm(one) or is_loaded(program, one) or freezings(program).touching(one.model):
        return False
    loop = step_loop(program, one.call)
    steps = inside(updates(program), loop) if loop else ()
    return any(one.modules <= modules_behind(program, update.optimizer) for update in steps)


def _serves_another_use(program: Program, switch: Transition, one: ModelCall) -> bool:
    """Whether the model is evaluated, sampled or saved after this `eval()`, which is thus not for the training."""
    loop = next((loop for loop in repeats(switch.event) if within(one, loop)), None)
    end = loop.end if loop else switch.time
    if following := during(calls_of_same_model(program, one), switch.time, end):
        return any(not other.trains for other in following)
    calls = (
        call for call in during(program.all_calls, switch.time, end) if call.op not in ("eval", "train", "parameters")
    )
    return any(is_same(value, one.model) for call in calls for value in call.inputs)
