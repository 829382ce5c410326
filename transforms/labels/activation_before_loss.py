"""## Why it matters

`CrossEntropyLoss` applies a softmax itself, and `BCEWithLogitsLoss` a sigmoid. Given probabilities, they squash them
again: nothing crashes, but the loss cannot fall far and the gradients fade. `NLLLoss` takes logarithms of
probabilities; given plain ones, it goes negative.

## Example

```diff
 def forward(self, x):
-    return torch.sigmoid(self.head(x))
+    return self.head(x)
 ...
 loss = F.binary_cross_entropy_with_logits(model(x), y)
-is_spam = model(mail) > 0.5
+is_spam = torch.sigmoid(model(mail)) > 0.5
```

Code that reads the probabilities gets them back. `argmax` needs none. For `NLLLoss`, softmax becomes `log_softmax`.

## When it holds back

- The fix changes what a running script computes, so it is unsafe.
- `log_softmax` before `CrossEntropyLoss` changes nothing, and is left alone. So is an activation that only some
  configurations apply, or whose result is scaled before the loss.
- So are scores that no model gave and that have no graph, as in a demonstration, and an evaluation's loss
  that nothing reads.
- Where another script needs the probabilities, the model is exported, or a setting asks for the activation, the model
  stays as it is. A sigmoid then gets `BCELoss`, if that suits every user of the loss; the rest is explained.
- Softmax before `BCEWithLogitsLoss` is explained: the labels decide which of the two is meant. So is a single
  score before `CrossEntropyLoss`, where the loss is the fault.
"""

import ast
from collections.abc import Iterator

from codemods.facts.queries.layouts import comes_from_model
from codemods.rules import (
    Finding,
    Fix,
    Kind,
    LossCall,
    Program,
    contained_in,
    influence,
    line_of,
    loss_calls,
    readers,
    rule,
)

from ._activations import Activation, carries_scores, last_activations
from ._raw_scores import raw_scores

COMPLAINTS = {
    ("softmax", "cross_entropy"): "applies its own",
    ("softmax", "nll_loss"): "takes log-probabilities",
    ("softmax", "binary_cross_entropy_with_logits"): "applies a sigmoid to raw scores",
    ("sigmoid", "binary_cross_entropy_with_logits"): "applies its own",
    ("sigmoid", "cross_entropy"): "applies a softmax to raw scores",
}

_TOTALLING = ("item", "add", "iadd", "mul", "truediv")


@rule
def activation_before_loss(program: Program) -> Iterator[Finding]:
    """A softmax or a sigmoid comes before a loss that applies its own."""
    found: dict[ast.AST, tuple[Activation, list[LossCall]]] = {}
    for loss in loss_calls(program):
        if loss.input.graph is False and not comes_from_model(loss.input):
            continue
        if loss.input.graph is False and _goes_nowhere(loss):
            continue
        # A criterion that is chosen by an option may be the right one whenever this path is taken.
        is_one_of_several = any(use.node is loss.call.node and use.name != loss.call.name for use in loss.input.uses)
        for activation in last_activations(loss.input):
            if (activation.name, loss.name) in COMPLAINTS and not (
                is_one_of_several or activation.is_optional(loss.call)
            ):
                found.setdefault(activation.place.node, (activation, []))[1].append(loss)

    for activation, losses in found.values():
        place, loss = activation.place, losses[0]
        message = (
            f"{place} gives probabilities to {loss.call} ({line_of(loss.call, place)}), which "
            f"{COMPLAINTS[activation.name, loss.name]}"
        )
        if activation.name == "softmax" and loss.name.endswith("logits"):
            yield Finding(place, f"{message}; drop the softmax, and use `CrossEntropyLoss` if a row has one class")
        elif loss.name == "cross_entropy" and any(map(_has_one_score, losses)):
            yield Finding(place, f"{message}; with one score for each sample, the loss to use is `BCELoss`")
        else:
            edits = None if activation.call.op == "exp" else raw_scores(program, activation, losses)
            if not edits:
                message += "; give the loss the scores from before it, and apply it only where probabilities are needed"
            yield Finding(place, message, Fix.unsafe(*edits) if edits else None, suits_other_scripts=True)


def _goes_nowhere(loss: LossCall) -> bool:
    """Whether it is at most added up, and never shown, returned or compared."""
    later = set(influence.downstream(loss.call.result))
    is_counted = all(use.body is not None or use.op in _TOTALLING for use in readers(later))
    is_shown = any(child.kind is Kind.STR for value in later for child in value.children)
    is_returned = not later.isdisjoint(contained_in(*loss.call.frame.returns))
    return loss.call.frame.function is not None and is_counted and not (is_shown or is_returned)


def _has_one_score(loss: LossCall) -> bool:
    """`CrossEntropyLoss` then compares the samples of a batch with each other, or has nothing to compare."""
    shapes = (origin.shape for origin in loss.input.upstream(carries_scores))
    return any(shape is not None and len(shape) == 2 and shape[1] == 1 for shape in shapes)
