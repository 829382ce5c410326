"""## Why it matters

An optimizer holds the weights that it was given when it was made. A head that is replaced afterwards, a model that is
built again and a second module that nobody added all get gradients, and keep their random weights.

## Example

```diff
-optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
 model.fc = nn.Linear(512, 10)
+optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
```

## When it holds back

- The text alone shows only a layer that is replaced between the optimizer's making and its steps. The rest needs a run.
- The optimizer was given a part of a model that was whole by then, as in fine-tuning.
- The other module is frozen, in eval mode, a copy, loaded from a checkpoint, made by a library, changed by hand as a
  moving average is, gives the loss its target, or is already in use before the optimizer is made.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.objects import made_by
from codemods.facts.project.syntax import names_bound, names_read, suite_of
from codemods.facts.queries.identity import copied_from, modules_behind, modules_in
from codemods.facts.queries.order import between, exclude_each_other
from codemods.facts.queries.run_places import is_on_stack, place_at
from codemods.facts.tables.layer_table import WEIGHTED
from codemods.facts.training.health import health_of, maker_of
from codemods.facts.training.model_calls import calls_of_same_model, training_calls
from codemods.facts.training.updates import learned_from
from codemods.remedies.spelling import name_for
from codemods.rewrite.edits import Move
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Kind,
    ModelCall,
    Program,
    Replace,
    Store,
    Value,
    instance_of,
    line_of,
    loss_calls,
    name_of,
    quoted,
    rule,
    updates,
)

from ._left_out import LeftOut, Oversight, left_out
from ._places import optimizer_name


@rule
def weights_not_optimized(program: Program) -> Iterator[Finding]:
    """Weights get gradients, and the optimizer does not hold them."""
    replacements = list(_replacements(program))
    if not health_of(program).optimizers:
        yield from (_made_too_soon(*pair) for pair in replacements)
    for one in left_out(program):
        made, weight = maker_of(program, one.training), one.weights[0]
        store = next((store for maker, store in replacements if maker is made), None)
        place = made or place_at(program, one.training.made)
        named = f"`{weight.name}` ({line_of(place_at(program, weight.made), place)}) has gradients"
        optimizer = optimizer_name(program, one.training, place)
        if made is not None and store is not None:
            yield _made_too_soon(made, store)
        elif one.why is Oversight.MADE_LATER:
            yield Finding(
                place,
                f"{named}, but {optimizer} was made before it and does not hold it, so the optimizer never updates it",
            )
        elif one.why is Oversight.OTHER_COPY:
            message = f"{named}, but {optimizer} holds other weights, which get none; the model that runs never moves"
            yield Finding(place, message, _given(program, made, one))
        elif not any(_is_taken_as_ready(program, call, made) for call in _passes_through(program, one)):
            message = f"{named}, but is not among the parameters of {optimizer}, so its module keeps its random weights"
            yield Finding(place, message, _given(program, made, one))


def _replacements(program: Program) -> Iterator[tuple[Call, Store]]:
    """Each optimizer of a whole model, with a new layer that takes another's place before its first step."""
    if not updates(program) or program.has_word("add_param_group", "param_groups"):
        return
    layers = [store for store in program.stores if store.owner and store.value.kind is Kind.MODULE]
    for made, step in {
        obj.made: one.call for one in reversed(updates(program)) if (obj := instance_of(one.optimizer))
    }.items():
        if made is None or _model_given(made) is None:
            continue
        held = modules_behind(program, made.result)
        for store in between(layers, made, step):
            parts = modules_in(program, store.value.object)
            is_new = any(
                part.type.rpartition(".")[2] in WEIGHTED and part.made and part.made.time > made.time for part in parts
            )
            owner = store.owner and next((one for one in store.owner.upstream() if instance_of(one) in held), None)
            is_old = (built := made_by(owner)) is not None and built.time < made.time
            is_alone = all(instance_of(one.optimizer) is made.result.object for one in updates(program))
            is_new &= not _is_a_snapshot(program, store.value)
            if is_new and is_old and is_alone and store.frame is made.frame and not exclude_each_other(made, store):
                yield made, store
                break


def _is_a_snapshot(program: Program, module: Value) -> bool:
    """A copy that no training pass goes through."""
    passes = (call for call in program.ops("forward") if call.receiver and call.receiver.object is module.object)
    return copied_from(module) is not None and learned_from(program).isdisjoint(passes)


def _model_given(made: Call) -> ast.expr | None:
    """The `model` of `SGD(model.parameters())`."""
    given = made.argument(0, "params")
    match given.node if given is not None and given.is_written else None:
        case ast.Call(ast.Attribute(model, "parameters"), [], []):
            return model
    return None


def _made_too_soon(made: Call, store: Store) -> Finding:
    layer = quoted(store.source.segment(store.node))
    message = (
        f"{name_of(made.result)} is made before {layer} is replaced ({line_of(store, made)}), so it does not hold "
        "the new layer's parameters, which never move"
    )
    suite, fix = suite_of(made.source, made.statement), None
    if store.statement in suite:
        passed = suite[suite.index(made.statement) + 1 : suite.index(store.statement) + 1]
        is_free = names_bound([made.statement]).isdisjoint(names_read(*passed))
        if is_free and names_read(made.statement).isdisjoint(names_bound(passed)):
            fix = Fix.unsafe(Move(made.source, (made.statement,), store.statement, after=True))
    return Finding(made, message, fix)


def _passes_through(program: Program, one: LeftOut) -> list[ModelCall]:
    born = one.weights[0].made
    stacks = [born[: depth + 1] for depth in range(len(born))]
    return [
        call
        for call in training_calls(program)
        if (obj := instance_of(call.model)) and obj.made and any(is_on_stack(obj.made, stack) for stack in stacks)
    ]


def _is_taken_as_ready(program: Program, one: ModelCall, optimizer: Call | None) -> bool:
    """Whether the module gives the loss its target, or already served before there was an optimizer."""
    if optimizer is not None and calls_of_same_model(program, one)[0].time < optimizer.time:
        return True
    return any(loss.target in one.consequences and loss.input not in one.consequences for loss in loss_calls(program))


def _given(program: Program, made: Call | None, one: LeftOut) -> Fix | None:
    """Give the optimizer the module that runs, in place of its own or beside it."""
    held = modules_behind(program, made.result) if made else frozenset()
    modules = {call.model.object for call in _passes_through(program, one) if not call.modules & held}
    model = _model_given(made) if made else None
    name = name_for(modules.pop(), made.frame, made.time) if len(modules) == 1 and made else None
    if made is None or model is None or name is None:
        return None
    if one.why is Oversight.OTHER_COPY:
        return Fix.unsafe(Replace(made.source, model, name))
    given = made.argument(0, "params")
    if given is None or sum(bool(training.steps) for training in health_of(program).optimizers) > 1:
        return None
    return Fix.unsafe(Replace(made.source, given.node, f"[*{made.source.segment(given.node)}, *{name}.parameters()]"))
