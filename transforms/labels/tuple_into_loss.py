"""## Why it matters

A `forward` that returns several things, such as scores and a hidden state, gives a tuple. A loss takes one tensor, and
raises "argument 'input' must be Tensor, not tuple" or "'tuple' object has no attribute 'size'".

## Example

```diff
-scores = model(tokens)
+scores, _ = model(tokens)
 loss = criterion(scores, labels)
```

Other calls of the same model whose result is treated as one tensor, as in an evaluation loop, get the same element.

## When it holds back

- Several elements fit the target, as with two heads, or none does. Which to train, and with what weights, is the
  author's choice.
- Another element is the order into which the model has sorted the rows, or the mean or scale that it took off
  its input, or other code adds the two up.
- If an element fits only because the others are the features that it is computed from, or because the labels have
  exactly its number of classes, the fix is unsafe.
- So it is where the model also returns its features, and another call's result is exported, or never scored.
- So it is where the loss may lack a term: another element is a scalar with a graph, such as a penalty, the mean or
  spread of a sample, as in a VAE, or the output of a head that would never be trained.
"""

from collections.abc import Iterator

from codemods.facts.queries.phrases import listing
from codemods.rules import Finding, Fix, Kind, Program, Value, exact_items, line_of, loss_calls, rule, shape_of

from ._one_output import combined_elsewhere, exported_elsewhere, take_element
from ._outputs import fitting, likeliest, offset_among, order_among, terms_left_out


@rule
def tuple_into_loss(program: Program) -> Iterator[Finding]:
    """A model returns several outputs, and the whole tuple goes to a loss."""
    for loss in loss_calls(program):
        given, items = loss.input, exact_items(loss.input)
        if given.kind not in (Kind.TUPLE, Kind.LIST) or not items:
            continue
        contents = f"{given.kind.name.lower()} of {', '.join(map(_shown, items))}"
        start = f"{given} is a {contents}, but {loss.call} takes one tensor"
        fits = fitting(loss, items)
        chosen = fits if fits is None or len(fits) < 2 else likeliest(loss, items, fits)
        if fits and chosen and len(chosen) == 1:
            edits = take_element(program, given, chosen[0])
            message = f"{start}; element {chosen[0]} fits {loss.target}"
            if terms := terms_left_out(items, chosen[0]):
                which = "elements" if terms[1:] else "element"
                message += f", but the loss may be meant to have a term for {which} {listing(terms)} too"
            if (order := order_among(items, chosen[0])) is not None:
                edits = []
                message += f", but its rows are in the order of element {order}, which the target must follow"
            if (offset := offset_among(items, chosen[0])) is not None:
                edits = []
                message += f", but element {offset} was taken off the input, and may be meant to go back on"
            elif combined := combined_elsewhere(program, given, chosen[0]):
                edits = []
                message += f", but {line_of(combined, loss.call)} combines it with another, as the loss may need"
            if other := exported_elsewhere(program, given, chosen[0]):
                message += f"; {other} ({line_of(other, loss.call)}) may want the features instead"
            fix = Fix(tuple(edits), is_safe=len(fits) == 1 and not terms and not other) if edits else None
            yield Finding(loss.call, message, fix, crash=loss.call)
        else:
            which = f"elements {listing(fits)} fit {loss.target} alike, so " if fits else ""
            yield Finding(loss.call, f"{start}; {which}pick one, or add up a loss for each", crash=loss.call)


def _shown(item: Value) -> str:
    if item.kind is Kind.TENSOR and item.shape is not None:
        return shape_of(item)
    return "?" if item.kind is Kind.UNKNOWN else f"a {item.kind.name.lower()}"
