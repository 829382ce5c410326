"""## Why it matters

`.data`, `.detach()`, `.item()`, `torch.tensor(...)`, numpy, `argmax` and `no_grad` all give numbers without their
graph. No gradient flows back through them, nor through a reentrant `checkpoint` of inputs that need none. If the
whole loss is cut off, `backward()` raises. Setting `requires_grad = True` afterwards silences the error and restores
nothing.

## Example

```diff
     def forward(self, tokens):
-        return self.head(self.encoder(tokens)).data
+        return self.head(self.encoder(tokens))
 ...
-loss.requires_grad = True
 loss.backward()
```

## When it holds back

- The text alone shows only a loss that is cut off whole with `requires_grad` pasted on, and a term that is added
  as a plain number. The rest needs a run.
- Only some layers get no gradient, and they are frozen, were trained or loaded before, or give a target.
- A number that is also returned or kept for a log is explained, if the script runs as it is.
- A cut through numpy, or one of several, is explained. So is an `argmax`, unless a cross-entropy can take its scores.
"""

import ast
from collections.abc import Iterator

from codemods.facts.queries.collecting import is_collected
from codemods.facts.queries.layouts import data_of, step_name
from codemods.facts.queries.order import during, innermost_loop, stands_alone
from codemods.facts.training.cuts import REWRAPS, Cut, no_grad_notes
from codemods.facts.training.updates import gradient_roots
from codemods.rules import (
    Call,
    Delete,
    Edit,
    Finding,
    Fix,
    Kind,
    Note,
    Program,
    Replace,
    Store,
    Value,
    contained_in,
    influence,
    line_of,
    loss_calls,
    name_of,
    ops,
    quoted,
    readers,
    rule,
    same_numbers,
    same_object,
)

from ._cuts import CutOff, cut_offs, pastes


@rule
def graph_cut(program: Program) -> Iterator[Finding]:
    """The graph is cut between the weights and the loss."""
    for one in cut_offs(program):
        cut = one.cuts[0]
        call = cut.call
        how = "runs under `no_grad`, which cuts" if call.grad_enabled is False else "cuts"
        code = quoted(call.source.segment(call.node))
        message = f"{code} {how} the graph before {one.backward} ({line_of(one.backward, call)}), so {one.what}"
        if pasted := pastes(program, cut):
            message += f"; `requires_grad` ({line_of(pasted[0], call)}) only hides the error"
        if one.raises and (other := _other_loss(program, one)) is not None:
            message = (
                f"{one.backward} is given {code} ({line_of(call, one.backward)}), which has no graph, while "
                f"{name_of(other)} "
                f"({line_of(other, one.backward)}) has one; check which is the loss, and the order in which they are "
                "unpacked"
            )
            causes = Note(call, "this number has no graph"), Note(other, "this one has")
            yield Finding(one.backward, message, crash=one.backward, causes=causes)
            continue
        # A target is cut off on purpose. It is then the prediction that should have had a graph.
        predictions = same_numbers.upstream(*(loss.input for loss in loss_calls(program)))
        may_be_target = one.raises and cut.given.rank != 0 and call.result not in predictions
        edits = _rejoin(program, one) if len(one.cuts) == 1 and not may_be_target else None
        fix = Fix(tuple(edits), is_safe=one.raises) if edits else None
        edit = _scores_for_classes(program, cut) if one.raises and not edits else None
        notes = tuple(no_grad_notes(call))
        yield Finding(
            call, message, Fix.unsafe(edit) if edit else fix, one.backward if one.raises else None, causes=notes
        )


def _other_loss(program: Program, one: CutOff) -> Value | None:
    """A scalar with a graph, from the same pass, that no backward pass is given."""
    loop = innermost_loop(one.backward)
    used = set(influence.upstream(*gradient_roots(program)))
    scalars = (call.result for call in during(program.all_calls, loop.start if loop else 0, one.backward.time))
    others = [value for value in scalars if value.rank == 0 and value.graph and value.is_written and value not in used]
    others.sort(key=lambda value: not readers(same_object.downstream(value)))  # A metric has been read by now.
    return others[-1] if others and one.cuts[0].call.grad_enabled is not False else None


def _scores_for_classes(program: Program, cut: Cut) -> Edit | None:
    """Give a cross-entropy the scores, in place of the classes that were picked from them."""
    picked = set(same_numbers.downstream(cut.call.result)) if cut.call.op == "argmax" else set()
    losses = [loss for loss in loss_calls(program, ["cross_entropy"]) if loss.input in picked]
    scores = cut.given
    while (call := scores.origins()[0].call) is not None and step_name(call).lower() in ("softmax", "log_softmax"):
        scores = data_of(call)
    if len(losses) != 1 or not isinstance(scores.node, ast.Name) or not losses[0].input.is_written:
        return None
    loss = losses[0]
    is_visible = loss.call.frame.visible(loss.call.time).get(scores.node.id) in scores.parents
    return Replace(loss.call.source, loss.input.node, scores.node.id) if is_visible else None


def _rejoin(program: Program, one: CutOff) -> list[Edit] | None:
    cut = one.cuts[0]
    on_the_way = set(influence.downstream(cut.call.result)) & set(influence.upstream(*one.backward.inputs))
    later = {value.call for value in on_the_way if value.call is not None and value.call is not cut.call}
    pasted = [event for event in pastes(program, cut) if event is not cut.call]
    if any(call.op in (*ops.CUTS_GRAPH, *REWRAPS) and call not in pasted for call in later):
        return None
    if not one.raises and _is_handed_on_as_a_number(program, cut):
        return None
    edits = [_without(cut), *map(_without_paste, pasted)]
    return [edit for edit in edits if edit] if all(edits) else None


def _is_handed_on_as_a_number(program: Program, cut: Cut) -> bool:
    """Whether its function also returns it, or keeps it in a list, for readers that get a number today."""
    same = set(same_object.downstream(cut.call.result)) if cut.call.op in ("item", "float") else set()
    is_returned = not same.isdisjoint(contained_in(*cut.call.frame.returns))
    return is_returned or is_collected(program, same)


def _without(cut: Cut) -> Edit | None:
    call, given = cut
    if call.grad_enabled is False or given not in call.operands[:1] or not given.is_written:
        return None
    is_plain_rewrap = call.op in ("tensor", "Variable") and set(call.keywords) <= {"requires_grad"}
    is_removable = is_plain_rewrap or call.op in ("data", "detach", "item") or call.name == "builtins.float"
    return Replace(call.source, call.node, given.node) if is_removable else None


def _without_paste(event: Call | Store) -> Edit | None:
    if isinstance(event, Store) or stands_alone(event):
        return Delete(event.source, event.statement)
    given = event.operands[0]
    is_plain = given.kind in (Kind.TENSOR, Kind.FLOAT) and set(event.keywords) <= {"requires_grad"}
    return Replace(event.source, event.node, given.node) if is_plain and isinstance(event.node, ast.Call) else None
