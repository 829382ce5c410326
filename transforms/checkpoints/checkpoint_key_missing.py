"""## Why it matters

A checkpoint is read under another key than it was saved with, or as a bundle when it is only the weights.

## Example

```diff
 torch.save({"model_state": model.state_dict(), "epoch": epoch}, path)
-model.load_state_dict(torch.load(path)["state_dict"])
+model.load_state_dict(torch.load(path)["model_state"])
```

## When it holds back

- It needs a run.
- It edits only what goes straight into `load_state_dict`, where one entry alone can be of that kind. Otherwise it lists
  the keys.
- The script keeps a copy of the weights, or works on those of the model to be filled, or trains another like it,
  and never saves them.
- Another of its checkpoints has the key, or the entry is another optimizer's, or is from before the training.
- An entry that is no state dict has nearly that key.
- The script loads several models, or saves checkpoints in several forms and lets an option pick the file.
"""

import ast
from collections.abc import Iterator

from codemods.facts.model.objects import container_of, made_by
from codemods.facts.queries.failures import calls_on_the_way, failing_expression, failing_value, last_seen
from codemods.facts.queries.phrases import listing
from codemods.facts.training.model_calls import training_calls
from codemods.remedies.renaming import string_literal
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Kind,
    Program,
    Replace,
    Spot,
    Value,
    contained_in,
    failed_with,
    line_of,
    quoted,
    readers,
    rule,
    same_object,
    updates,
)
from codemods.smoke.result import Seen

from ._loads import holds_weights, load_of, reads_files_of_one_form, saves_in


@rule
def checkpoint_key_missing(program: Program) -> Iterator[Finding]:
    """A checkpoint is asked for a key that it does not have."""
    node = failing_expression(program)
    found = failed_with(program, "^KeyError: '(.*)'")
    bundle = failing_value(program, node.value) if found and isinstance(node, ast.Subscript) else None
    seen = last_seen(bundle)
    if (
        found is None
        or bundle is None
        or not isinstance(node, ast.Subscript)
        or load_of(bundle) is None
        or not seen.keys
    ):
        return
    place = Spot(bundle.source, node)
    takers = (
        call
        for call in calls_on_the_way(program)
        if call.op == "load_state_dict" and call.args and call.args[0].node is node
    )
    taker = next((call.receiver for call in takers), None)
    edit = None
    if holds_weights(seen) and all("." in str(key) or key in ("weight", "bias") for key in seen.keys):
        message = f"{bundle} is a bare state dict, with no key `{found[1]}`; it was not saved as a bundle"
        edit = Replace(bundle.source, node, bundle.node) if taker and taker.kind is Kind.MODULE else None
    else:
        message = (
            f"{bundle} has no key `{found[1]}`; it was saved with {listing(quoted(str(key)) for key in seen.keys[:8])}"
        )
        fits = {Kind.MODULE: holds_weights, Kind.OPTIMIZER: _is_optimizer_state}.get(taker.kind) if taker else None
        keys = [str(key) for key, item in zip(seen.keys, seen.items, strict=False) if fits and fits(item)]
        # With several models to fill, the entry may be another's.
        has_rivals = (
            len(
                {
                    call.node
                    for call in program.ops("load_state_dict")
                    if taker and call.receiver and call.receiver.kind is taker.kind
                }
            )
            > 1
        )
        has_rivals |= taker is not None and taker.kind is Kind.MODULE and any(map(_is_weights_otherwise, seen.items))
        if idle := _unread_copy(program):
            message += f"; nothing saves the weights that {idle} ({line_of(idle, place)}) keeps"
        elif other := _saved_under(program, found[1]):
            message += f"; the checkpoint at {line_of(other, place)} has that key"
        elif taker is not None and _has_unsaved_weights(program, taker):
            message += f"; nothing saves the weights of {taker}"
        elif taker is not None and (twin := _unsaved_twin(program, taker)):
            message += f"; nothing saves the weights of {twin}, which is built and trained alike"
        elif taker is not None and _is_another_optimizer(program, taker):
            message += f"; nothing saves the state of {taker}"
        elif len(keys) == 1 and (early := _saved_untrained(program, keys[0])):
            message += f"; {line_of(early, place)} saves that before the training"
        elif len(keys) == 1 and keys[0].isidentifier() and isinstance(node.slice, ast.Constant) and not has_rivals:
            edit = Replace(bundle.source, node.slice, string_literal(bundle.source, keys[0]))
    namesakes = [str(key) for key, item in zip(seen.keys, seen.items, strict=False) if not holds_weights(item)]
    namesakes = [key for key in namesakes if key.startswith(found[1]) or found[1].startswith(key)]
    if edit and namesakes and taker is not None and taker.kind is Kind.MODULE and not holds_weights(seen):
        message, edit = f"{message}; {quoted(namesakes[0])} may be meant, which is no state dict", None
    is_settled = len(program.values_at(node)) == 1 and reads_files_of_one_form(program, bundle)
    # Checkpoints from elsewhere may have the key, unless the script saves its own.
    fix = Fix((edit,), is_safe=bool(saves_in(program))) if edit and is_settled else None
    yield Finding(place, message, fix, crash=place, causes=tuple(saves_in(program)))


def _unread_copy(program: Program) -> Call | None:
    """A copy of the model or its weights that is not saved may be what the missing key was to hold."""
    for call in program.ops("AveragedModel", "deepcopy"):
        is_model = call.op == "AveragedModel" or call.result.kind is Kind.MODULE
        if is_model and _is_left_out(program, call.result):
            return call
        makers = (one.call for given in call.args[:1] for one in given.origins())
        if any(made and made.op == "state_dict" for made in makers):
            copies = set(same_object.downstream(call.result))
            if not readers(copies) and copies.isdisjoint(_saved(program)):
                return call
    return None


def _saved(program: Program) -> list[Value]:
    return contained_in(*(one for save in program.calls("torch.save") for one in save.inputs))


def _is_left_out(program: Program, model: Value) -> bool:
    """Whether the script saves checkpoints, and nothing of this model."""
    saved = _saved(program)
    behind = {one.object for value in saved for one in value.upstream()} - {None}
    return bool(saved) and model.object not in behind


def _has_unsaved_weights(program: Program, model: Value) -> bool:
    """A model whose weights were worked on before the save, such as a teacher, is no blank to be filled."""
    saves = program.calls("torch.save")
    uses = (call for call in program.ops("parameters", "named_parameters") if saves and call.time < saves[-1].time)
    return any(call.receiver and call.receiver.object is model.object for call in uses) and _is_left_out(program, model)


def _unsaved_twin(program: Program, taker: Value) -> Value | None:
    """A trained model that the same code has built as the one to be filled. The missing key may be for that."""
    made = made_by(taker)
    twins = (
        one.model for one in training_calls(program) if made and getattr(made_by(one.model), "name", None) == made.name
    )
    return next((model for model in twins if _is_left_out(program, model)), None)


def _is_another_optimizer(program: Program, taker: Value) -> bool:
    """Whether it has stepped before the save, which holds the state of another."""
    saves = program.calls("torch.save")
    earlier = (one.optimizer.object for one in updates(program) if saves and one.time < saves[-1].time)
    return taker.kind is Kind.OPTIMIZER and taker.object in earlier and _is_left_out(program, taker)


def _saved_untrained(program: Program, key: str) -> Call | None:
    """The save of that key before the first step, where another follows the training."""
    save, steps = _saved_under(program, key), updates(program)
    is_early = save and steps and not save.loops and save.time < steps[0].time < program.calls("torch.save")[-1].time
    return save if is_early else None


def _saved_under(program: Program, key: str) -> Call | None:
    bundles = ((save, container_of(save.argument(0, "obj") or Value())) for save in program.calls("torch.save"))
    return next((save for save, bundle in bundles if bundle is not None and key in bundle.keys), None)


def _is_optimizer_state(seen: Seen) -> bool:
    return "param_groups" in seen.keys


def _is_weights_otherwise(seen: Seen) -> bool:
    """A whole model, or a list of matrices such as a running average."""
    return seen.kind == "module" or (seen.kind in ("list", "tuple") and any(one.shape for one in seen.items))
