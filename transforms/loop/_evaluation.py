"""The passes that only measure a model or predict with it."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from codemods.facts.library.data import DRAW
from codemods.facts.model.slices import are_numbers_read, parts_of
from codemods.facts.model.values import SAME_LAYOUT
from codemods.facts.operations import is_batch_part
from codemods.facts.project.syntax import COMPREHENSIONS, names_read
from codemods.facts.queries.escapes import is_unread
from codemods.facts.queries.identity import creations, is_same
from codemods.facts.queries.index import Index, shared_for_each, stores_by_value
from codemods.facts.queries.layouts import step_name
from codemods.facts.queries.order import Timed, innermost_loop, is_run_by_framework, repeats, statements_around
from codemods.facts.tables.layer_table import DROPOUTS, WEIGHTED
from codemods.facts.training.learned import is_finished
from codemods.facts.training.model_calls import (
    FORWARDS,
    calls_of_same_model,
    draws_from,
    loader_of,
    losses_of,
    training_calls,
    training_calls_of_same_model,
    varies_with,
)
from codemods.facts.training.updates import differentiations, gradient_roots
from codemods.rules import (
    Block,
    Call,
    Derivation,
    Event,
    Kind,
    ModelCall,
    Program,
    Value,
    backwards,
    contained_in,
    gradient_flow,
    influence,
    inside,
    model_calls,
    ops,
    readers,
    same_object,
    shared,
    updates,
    within,
)

from ._measures import counts_hits, is_measured, is_scored
from ._uncalled_methods import forgets_to_call

_SAMPLES = {"multinomial", "Categorical", "Normal", "Bernoulli", "choice", "save_image", "make_grid", "imshow"}
_FEW = 64  # samples: an 8 by 8 grid of pictures
_SPREAD = {"std", "var", "std_mean", "var_mean"}


class Evaluation(NamedTuple):
    of: ModelCall
    loop: Block | None  # over its batches

    @property
    def span(self) -> Block | Call:
        return self.loop or self.of.call

    def statements(self) -> Iterator[tuple[Event, ast.stmt]]:
        """The statements that hold all of it, innermost first."""
        found = list(statements_around(self.of.call))
        if self.loop is None:
            return iter(found)
        is_expression = isinstance(self.loop.node, COMPREHENSIONS)
        own = (
            n
            for n, (link, s) in enumerate(found)
            if link.frame is self.loop.frame and (is_expression or s is self.loop.node)
        )
        return iter(found[next(own, len(found)) :])


def _learns(program: Program, loop: Block) -> bool:
    marks: list[Sequence[Timed]] = [differentiations(program), updates(program), forgets_to_call(program, "backward")]
    return any(inside(events, loop) for events in marks)


def feeds_learning(program: Program, one: ModelCall) -> bool:
    """Targets, pseudo-labels and actions are made without a graph, but are part of the training."""
    roots = (gradient_roots(program), set(forgets_to_call(program, "backward")))
    return any(some and not some.isdisjoint(one.consequences) for some in roots)


@shared_for_each
def as_evaluation(program: Program, one: ModelCall) -> Evaluation | None:
    """None for a pass that has a part in the training, or only shows that the model runs."""
    if one.trains or is_run_by_framework(one.call) or feeds_learning(program, one) or _is_a_trial(program, one):
        return None
    feeding = [loop for loop in repeats(one.call) if not _learns(program, loop) and draws_from(one, loop)]
    return Evaluation(one, next(filter(is_over_loader, feeding), next(iter(feeding), None)))


def _is_a_trial(program: Program, one: ModelCall) -> bool:
    """It is one batch through a model that has yet to learn, or one pass on noise."""
    if loops := repeats(one.call):
        return all(map(_ends_at_once, loops)) and not is_finished(program, one, parts_count=False)
    makers = [origin.call for given in one.call.args for origin in given.origins(SAME_LAYOUT)]
    is_read = any(use.time >= one.call.end and use.op not in ops.METADATA for use in one.readers)
    return bool(makers) and all(made and made.op in (*ops.NOISE, "randint") for made in makers) and not is_read


def _ends_at_once(loop: Block) -> bool:
    return isinstance(loop.node, ast.For) and isinstance(loop.node.body[-1], ast.Break)


def is_over_loader(loop: Block) -> bool:
    return loader_of(loop) is not None


def _is_before_the_training(program: Program, one: ModelCall) -> bool:
    times = (other.time for other in training_calls_of_same_model(program, one))
    return not is_finished(program, one) or one.time < min(times, default=0)


def is_judged(program: Program, evaluation: Evaluation) -> bool:
    """Whether the quality of its output matters: it is measured, or it is a finished model's prediction."""
    one = evaluation.of
    if not repeats(one.call) and (_is_before_the_training(program, one) or _is_only_sized(one)):
        return False  # a check of shapes, or of the first loss
    if is_measured(program, one):
        return True
    # An agent that acts between its updates explores, and may do so with dropout.
    if evaluation.loop is None and any(_learns(program, loop) for loop in repeats(one.call)[:1]):
        return is_scored(program, one) and _is_fixed_data(one)
    return is_scored(program, one) or _is_prediction(program, one)


def _is_fixed_data(one: ModelCall) -> bool:
    """Whether the same tensors come back in each epoch, as a validation set does."""
    epochs = repeats(one.call)[-1]
    calls = (value.call for value in one.data if value.call is not None and within(value.call, epochs))
    if any(call.name == DRAW or call.op in ops.NOISE or call.op in FORWARDS or is_unread(call) for call in calls):
        return False
    return not varies_with(one.data, repeats(one.call)[0])


def _is_only_sized(one: ModelCall) -> bool:
    outputs = list(same_object.downstream(*contained_in(one.call.result)))
    return any(use.op in ops.METADATA for use in readers(outputs)) and not are_numbers_read(outputs)


def _is_prediction(program: Program, one: ModelCall) -> bool:
    """Whether a trained classifier or regressor is applied to data, and its numbers are taken out or normalised."""
    layers = [
        call.name.split(".")[-2] for call in one.inner if call.name.startswith("torch.nn.") and call.op == "forward"
    ]
    if [name for name in layers if name in WEIGHTED][-1:] != ["Linear"] or one.call.result.kind is not Kind.TENSOR:
        return False
    is_noise = any(v.call is not None and v.call.op in ops.NOISE and v.call.frame is one.call.frame for v in one.data)
    uses = {use.op for use in one.readers}
    from_loader = any(map(is_batch_part, one.data))
    if is_stage(program, one):
        return False
    if (
        not is_finished(program, one)
        or (is_noise and not from_loader)
        or not uses.isdisjoint(_SAMPLES)
        or any(_twins(program, one))
    ):
        return False
    return not uses.isdisjoint(("softmax", "sigmoid", "numpy", "tolist", "item")) and not has_adversary(program, one)


def _input_of(one: ModelCall) -> set[object]:
    """What a pass is given: its origins, or for a batch the expression and its loader."""
    origins = [origin for value in one.call.args[:1] for origin in value.origins()]
    draws = [value.call for value in one.data if value.call is not None and value.call.name == DRAW]
    return {*origins, *((one.call.node, draw.receiver.object) for draw in draws if draw.receiver)}


def _twins(program: Program, one: ModelCall) -> Iterator[ModelCall]:
    """The other evaluations of the same model on the same input."""
    given = _input_of(one)
    others = (other for other in calls_of_same_model(program, one) if other is not one and not other.trains)
    return (other for other in others if not given.isdisjoint(_input_of(other)))


def _is_fed_back(program: Program, one: ModelCall, loop: Block) -> bool:
    """Whether each pass is given what the last one gave, as a decoder is."""
    given = names_read(*(value.node for value in one.call.args if value.is_written))
    stores = (store for store in inside(program.stores, loop) if store.frame is one.call.frame and store.owner is None)
    return any(store.name in given and store.value in one.consequences for store in stores)


def is_sampled(program: Program, one: ModelCall) -> bool:
    """Whether the same input is passed again and again, as in Monte Carlo dropout."""
    model = list(same_object.upstream(one.model))
    for loop in (loop for loop in one.call.loops if not isinstance(loop.node, ast.Call)):
        changes_model = any(call.op in ("load_state_dict", "load") for call in loop.calls) or varies_with(model, loop)
        if _learns(program, loop) or changes_model or any(within(made, loop) for made in creations(program, one.model)):
            break
        is_repeated = not loop.unrolled or any(within(twin, loop) for twin in _twins(program, one))
        if is_repeated and not draws_from(one, loop) and not _is_fed_back(program, one, loop):
            return True
    if _samples_itself(one):
        return True
    twins = (twin for twin in _twins(program, one) if twin.call.block is one.call.block)
    if any(_are_compared(one, twin) for twin in twins):
        return True
    is_tiled = any(v.call is not None and v.call.op in ops.TILES for v in one.data)
    return is_tiled and any(use.op in _SPREAD for use in one.readers)


def _samples_itself(one: ModelCall) -> bool:
    """Whether it is a method that calls its own model, or a dropout, in a loop, on one input."""
    for call in one.inner[1:]:
        is_own = call.op in FORWARDS and call.receiver is not None and is_same(call.receiver, one.model)
        loop = innermost_loop(call) if is_own or step_name(call) in DROPOUTS else None
        if loop is not None and loop.start > one.time:
            given = list(influence.upstream(*call.args))
            if not varies_with(given, loop) and not any(
                v.derivation is Derivation.CARRY and v.block is loop for v in given
            ):
                return True
    return False


def _are_compared(one: ModelCall, twin: ModelCall) -> bool:
    """Whether one operation, and no mere `print`, takes the outputs of both."""
    return any(use.result.kind is Kind.TENSOR for use in set(one.readers).intersection(twin.readers))


@shared
def _by_input(program: Program) -> Index[ModelCall]:
    return Index(model_calls(program), lambda one: one.call.inputs)


def is_stage(program: Program, one: ModelCall) -> bool:
    """Whether its output goes on to another pass, as an encoder's does."""
    return any(other is not one for other in _by_input(program).about(one.consequences))


def is_whole(program: Program, one: ModelCall) -> bool:
    """Whether it is a prediction in one go, and no stage of a longer one such as decoding."""
    later = _by_input(program).about(one.consequences)
    is_at_once = all(other.call.frame is one.call.frame and other.call.block is one.call.block for other in later)
    return is_at_once and all(_learns(program, loop) for loop in repeats(one.call))


def is_peek(loop: Block) -> bool:
    """Whether it only covers one batch, or a few samples."""
    if _ends_at_once(loop):
        return True
    if loop.subject is None or is_over_loader(loop):
        return False
    made = loop.subject.call
    if made is not None and made.name == "builtins.range":
        count = made.args[0].integer if len(made.args) == 1 else None
        return count is not None and count <= _FEW
    return any(value.call is not None and value.call.name == DRAW for value in influence.upstream(loop.subject))


def _is_generator(program: Program, one: ModelCall) -> bool:
    """Whether it turns noise, made in each step, into another model's input."""
    loop = innermost_loop(one.call)
    made = (origin.call for value in one.call.args[:1] for origin in value.origins(SAME_LAYOUT))
    is_noise = loop is not None and any(call and call.op in ops.NOISE and within(call, loop) for call in made)
    return is_noise and is_stage(program, one)


def has_adversary(program: Program, one: ModelCall) -> bool:
    """Whether another model, with its own optimizer, is trained in the same loop: GANs stay in training mode."""
    if any(_is_generator(program, other) for other in training_calls_of_same_model(program, one)):
        return True
    return any(
        len({update.optimizer.object for update in inside(updates(program), loop)}) > 1
        and len(inside(backwards(program), loop)) > 1
        for other in training_calls_of_same_model(program, one)
        for loop in repeats(other.call)[:1]
    )


def _repeats_the_loss(program: Program, one: ModelCall, loop: Block) -> bool:
    """Whether it only takes the training's own loss again, on the same targets."""

    def targets(model_calls: Iterable[ModelCall]) -> set[Value]:
        return {
            origin for other in model_calls for loss in losses_of(program, other) for origin in loss.target.origins()
        }

    ours = targets([one])
    return bool(ours) and ours <= targets(inside(training_calls(program), loop)) and not counts_hits(one)


def shares_step_with_training(program: Program, evaluation: Evaluation) -> bool:
    """Whether it is a second look at the very batch that was drawn for this training step."""
    one = evaluation.of
    loop = innermost_loop(one.call)
    if loop is None:
        return False
    if _repeats_the_loss(program, one, loop):
        return True
    drawn = {value for value in one.data if value.is_written and value.time > loop.start}
    alongside = inside(training_calls(program), loop)
    return any(value in drawn and isinstance(value.node, ast.Name) for other in alongside for value in other.data)


def validates_each_epoch(program: Program, evaluation: Evaluation) -> bool:
    """Whether a single pass looks at other data in the loop that trains its model."""
    one, loop = evaluation.of, innermost_loop(evaluation.of.call)
    is_in_training = loop is not None and any(
        within(other, loop) for other in training_calls_of_same_model(program, one)
    )
    return is_in_training and _is_fixed_data(one) and not shares_step_with_training(program, evaluation)


def is_final_score(program: Program, one: ModelCall) -> bool:
    """Whether a model that has been trained is given other data, and a variable keeps the graph of that."""
    trained = [other for other in training_calls_of_same_model(program, one) if other.time < one.time]
    given = {origin for value in one.call.args[:1] for origin in value.origins()}
    if not trained or any(not given.isdisjoint(v.origins()) for other in trained for v in other.call.args[:1]):
        return False
    if any(innermost_loop(call) is loop for loop in repeats(one.call) for call in inside(backwards(program), loop)):
        return False
    stores = stores_by_value(program).about(gradient_flow.downstream(*parts_of(one.call.result)))
    return any(store.statement is one.call.statement and store.frame is one.call.frame for store in stores)


def is_dealt_with(one: ModelCall) -> bool:
    """Whether a pass outside any loop is detached in its own statement."""
    cuts = (use for use in one.readers if use.op in ("detach", "data"))
    return not repeats(one.call) and any(use.statement is one.call.statement for use in cuts)
